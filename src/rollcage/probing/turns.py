"""Try a game of turns: whether it hides anything from its agents, and what a search needs to know of it."""

import itertools
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from rollcage.envs.instance import Instance, OneCopy
from rollcage.envs.loading.engines import engine_game
from rollcage.envs.lookahead import NotTurnBased
from rollcage.envs.positions import Lookahead, Position
from rollcage.envs.simulation import Simulation
from rollcage.errors import RollcageError
from rollcage.probing.hidden import hides_something
from rollcage.probing.playouts import Move, random_matches, returns_of, shown
from rollcage.probing.restoring import make_restorable
from rollcage.probing.symmetries import find_symmetries
from rollcage.rollouts.game import OpenGame
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import GameSpec
from rollcage.spaces.search import RecordedMove, SearchTraits, Way, checksum

_FEWEST_MOVES = 256
_MOST_MOVES = 1024  # of each kind of trial
_OPENING = 2  # moves
_MOST_SECONDS = 120.0
_RECORDED_MATCHES = 8
_RECORDED_MOVES = 64  # of each
_FEWEST_RESULTS = 8
_ONE_VIEW = 0.75  # one move changes about half as much of a shared board as two do
_HIDDEN = "it hides something from the agent who is to move, such as cards or dice that are drawn ahead"


class TurnFindings(NamedTuple):
    """What random play showed."""

    search: SearchTraits | str  # or why there can be none
    is_hidden: bool | None = None  # None if there is no telling
    # Each agent is shown the pieces by their colours, and not as its own and the others'.
    has_one_view: bool = False


def probe_turns(game: OpenGame, spare_steps: float, for_search: bool) -> TurnFindings:
    """Unless it is `for_search`, its traits are only enough to plan one."""
    if obstacle := _plain_obstacle(game):
        return TurnFindings(obstacle)
    moves = int(np.clip(spare_steps / 4, _FEWEST_MOVES, _MOST_MOVES))
    trial = partial(_in_worker, game.spec, game.settings.hidden_information, moves, for_search)
    try:
        found = game.calls.simulate(trial, _MOST_SECONDS)
    except RollcageError as error:
        problem, _, remedy = str(error).partition("\n")
        return TurnFindings(f"{problem[0].lower()}{problem[1:].rstrip('.')}. {remedy.strip()}".rstrip(". "))
    return found or TurnFindings("it failed while its moves were being tried")


def _plain_obstacle(game: OpenGame) -> str | None:
    spec = game.spec
    codec = ActionCodec(spec.roles[0].action)
    if engine_game(game.source.name) or spec.endless or spec.seeded_at_launch:
        return "its state is in another program"
    if spec.batch and not spec.batch.is_jax:
        return "a batch's state can't be restored"
    if len(spec.roles) > 1 or spec.spare_seats:
        return "its agents have different spaces, or come and go"
    if len(codec.counts) != 1 or codec.reals:
        return f"its action is {codec.space}, and not one choice"
    return "action_repeat is set" if game.source.action_repeat > 1 else None


def _in_worker(
    spec: GameSpec,
    is_hidden: bool | None,
    moves: int,
    for_search: bool,
    game: Instance,
    before_step: Callable[[], None],
) -> TurnFindings:
    if is_hidden is None:
        is_hidden = (getattr(game.environment, "metadata", None) or {}).get("hidden_information")
    if is_hidden:
        return TurnFindings(_HIDDEN, is_hidden=True)
    way: Way = "attributes"
    if isinstance(game, OneCopy):
        simulation = Simulation(game, spec)
        simulation.before_step = before_step
        way = make_restorable(simulation)
        simulation.reset(0)
    lookahead = game.lookahead(spec, way)
    assert lookahead
    lookahead.before_step = before_step
    try:
        with lookahead.trying(copy=0, mover=0):
            return _try(lookahead, spec, way, is_hidden, moves, for_search)
    except NotTurnBased:
        return TurnFindings("several of its agents decide at once")


def _try(
    lookahead: Lookahead, spec: GameSpec, way: Way, is_hidden: bool | None, moves: int, for_search: bool
) -> TurnFindings:
    matches = random_matches(lookahead, moves)
    if is_hidden is None:
        openings = random_matches(lookahead, moves, first_seed=len(matches), most=_OPENING)
        if hides_something(lookahead, matches + openings, moves):
            return TurnFindings(_HIDDEN, is_hidden=True)
    traits = SearchTraits(spec.agents, way)
    if not for_search:
        return TurnFindings(traits, is_hidden=False)
    played = itertools.chain.from_iterable(matches)
    has_dice = any(shown(lookahead.step(each.position, each.option, 1)) != shown(each.outcome) for each in played)
    ended = [match for match in matches if match[-1].outcome.position is None]
    coupling = _coupling(np.array([returns_of(match) for match in ended]))
    traits = replace(
        traits,
        has_dice=has_dice,
        coupling=coupling,
        outcomes=_outcomes(ended) if coupling < 0 else None,
        matches=tuple(_recorded(match[:_RECORDED_MOVES]) for match in matches[:_RECORDED_MATCHES]),
        symmetries=() if has_dice else find_symmetries(lookahead, spec.roles[0], matches),
    )
    return TurnFindings(traits, is_hidden=False, has_one_view=_has_one_view(matches))


def _coupling(returns: np.ndarray) -> float:
    """Of [match, agent]."""
    if returns.ndim < 2 or returns.shape[1] < 2 or not returns.any():
        return 0.0
    others = returns.shape[1] - 1
    if np.allclose(returns.sum(axis=1), returns[0].sum()) and np.ptp(returns):
        return -1 / others
    return float(np.allclose(returns, returns[:, :1]))


def _outcomes(ended: list[list[Move]]) -> tuple[float, float] | None:
    """Where nothing is paid before the end, and then only for a win, a draw or a loss."""
    if len(ended) < _FEWEST_RESULTS or any(any(move.outcome.rewards) for match in ended for move in match[:-1]):
        return None
    results = {each for match in ended for each in match[-1].outcome.rewards}
    lowest, highest = min(results), max(results)
    return (lowest, highest) if len(results - {lowest, highest}) <= 1 else None


def _recorded(match: list[Move]) -> list[RecordedMove]:
    def entry(option: int, scores: np.ndarray, position: Position | None) -> RecordedMove:
        if position is None:
            return RecordedMove(option, -1, scores.tolist(), 0.0, {})
        starts = itertools.accumulate((array.size for array in position.obs.values()), initial=0)
        leaves = {name: checksum(array, at) for (name, array), at in zip(position.obs.items(), starts, strict=False)}
        return RecordedMove(option, position.mover, scores.tolist(), checksum(position.mask), leaves)

    totals = np.cumsum([move.outcome.rewards for move in match], axis=0)
    later = (entry(move.option, scores, move.outcome.position) for move, scores in zip(match, totals, strict=True))
    return [entry(-1, np.zeros_like(totals[0]), match[0].position), *later]


def _has_one_view(matches: list[list[Move]]) -> bool:
    """Then a view is more like the one just before it than like its agent's own last."""
    to_others = to_own = 0
    for match in matches:
        positions = [move.position for move in match]
        for first, second, third in zip(positions, positions[1:], positions[2:], strict=False):
            if first.mover == third.mover != second.mover:
                to_others += _differences(third, second)
                to_own += _differences(third, first)
    return to_others < _ONE_VIEW * to_own


def _differences(one: Position, other: Position) -> int:
    return sum(int(np.count_nonzero(array != other.obs[name])) for name, array in one.obs.items())
