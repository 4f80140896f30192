"""Find the quickest way in which a game's state can be restored, and prove it in play."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rollcage.envs.game import Adapter, Game
from rollcage.envs.instance import OneCopy
from rollcage.envs.simulation import Actions, Simulation
from rollcage.envs.snapshots import has_hooks, snapshotter_for
from rollcage.errors import InputError
from rollcage.nets.distribution import Distribution
from rollcage.spaces.search import Way

_STEPS_BEFORE_SAVING = (0, 3, 12)  # in a match each
_STEPS_AFTER = 24


class _Step(NamedTuple):
    actions: Actions
    is_over: bool
    shown: bytes  # all that it led to


def make_restorable(simulation: Simulation) -> Way:
    """Gives it the first way that brings back the same play, from another match. Raises InputError if none does."""
    assert isinstance(simulation.instance, OneCopy)
    game = simulation.instance.game
    for way in _candidates(game):
        simulation.snapshotter = snapshotter = snapshotter_for(game, way)
        if all(_plays_alike(simulation, seed, steps) for seed, steps in enumerate(_STEPS_BEFORE_SAVING)):
            return way
        if snapshotter:
            snapshotter.abandon()
    problem = "The game's state can't be restored: one seed and the same actions give different play."
    raise InputError(f"{problem}\n  Draw its random numbers from the seed of reset(), or add get_state and set_state.")


def _candidates(game: Game) -> Iterator[Way]:
    if isinstance(game, Adapter):
        if has_hooks(game.env):
            yield "hooks"
        yield "attributes"
    yield "replay"


def _plays_alike(simulation: Simulation, seed: int, steps_before: int) -> bool:
    rng = np.random.default_rng(seed)
    simulation.reset(seed)
    before = _play(simulation, rng, steps_before)
    if before and before[-1].is_over:
        return _plays_alike(simulation, seed, len(before) // 2)
    try:
        state = simulation.save()
    except Exception:  # each kind of handle refuses to be pickled with an error of its own
        return False
    after = _play(simulation, rng, _STEPS_AFTER)
    simulation.reset(seed + len(_STEPS_BEFORE_SAVING))
    _play(simulation, rng, 2)
    try:
        simulation.restore(state)
        return all(_step(simulation, each.actions).shown == each.shown for each in after)
    except TimeoutError:
        raise
    except Exception:  # these moves worked before, so the state is another
        return False


def _play(simulation: Simulation, rng: np.random.Generator, steps: int) -> list[_Step]:
    """At random, and no further than the end of the match."""
    played: list[_Step] = []
    while len(played) < steps and not (played and played[-1].is_over):
        played.append(_step(simulation, random_actions(simulation, rng)))
    return played


def _step(simulation: Simulation, actions: Actions) -> _Step:
    is_over = simulation.step(actions)
    outcomes = b"".join(buffers.reward.tobytes() + buffers.ending.tobytes() for buffers in simulation.buffers)
    return _Step(actions, is_over, outcomes + simulation.shown())


def random_actions(simulation: Simulation, rng: np.random.Generator) -> Actions:
    actions = []
    for buffers in simulation.buffers:
        distribution = Distribution(buffers.codec)
        noise = distribution.draw_noise(rng, len(buffers.reward))
        actions.append(distribution.pick(np, np.zeros_like(noise), 1.0, buffers.mask, noise))
    return actions
