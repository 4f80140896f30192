"""Try a game before people play it: whether a move can be taken back, and where each move lies in its picture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import cast

from rollcage.console.messages import say
from rollcage.envs.instance import Instance, OneCopy
from rollcage.envs.loading.engines import engine_game
from rollcage.envs.simulation import Simulation
from rollcage.errors import RollcageError
from rollcage.probing.restoring import make_restorable
from rollcage.rollouts.game import OpenGame
from rollcage.spaces.game import GameSpec
from rollcage.spaces.search import Way
from rollcage.watching.play.board import Region, find_regions

_MOST_SECONDS = 30.0  # which only a game that is slow to step reaches


@dataclass(frozen=True)
class Survey:
    """What was proved."""

    way: Way | None = None  # in which the game is restored
    why_not: str = ""  # where there is none
    regions: dict[int, dict[int, Region]] = field(default_factory=dict)  # by agent and option


def survey(game: OpenGame, agents: Sequence[int], is_real_time: bool) -> Survey:
    """It plays matches of its own, so it learns nothing of those that people will play."""
    spec = game.spec
    if engine_game(game.source.name) or spec.endless or spec.seeded_at_launch:
        return Survey(why_not="This game's state can't be restored.")
    if spec.batch:
        return Survey(why_not="A batched game's state can't be restored.")
    if is_real_time:
        return Survey(why_not="This game is played in real time.")
    say("Trying the game's moves.")
    drawn_for = agents if game.source.render_mode else ()
    try:
        found = game.calls.simulate(partial(_in_worker, spec, drawn_for), _MOST_SECONDS)
    except RollcageError as error:
        return Survey(why_not=" ".join(str(error).split()))
    return found or Survey(why_not="The game failed while its moves were being tried.")


def _in_worker(spec: GameSpec, agents: Sequence[int], game: Instance, before_step: Callable[[], None]) -> Survey:
    simulation = Simulation(cast(OneCopy, game), spec)
    simulation.before_step = before_step
    way = make_restorable(simulation)
    return Survey(way, regions={agent: find_regions(simulation, spec, agent) for agent in agents})
