"""Take a collector's match back to an earlier tick, with all that its players remember."""

import contextlib
from typing import Any, NamedTuple

from rollcage.envs.instance import OneCopy
from rollcage.envs.simulation import Actions, SavedState, Simulation
from rollcage.envs.snapshots import snapshotter_for
from rollcage.workers.instance_runner import InstanceRunner
from rollcage.workers.messages import Job
from rollcage.workers.role_runner import RoleRunner

MOST_SAVED = 256  # ticks of a match; the oldest is forgotten


class _SavedTick(NamedTuple):
    game: SavedState
    shown: bytes
    roles: list[Any]
    generator: Any


class Rewinder:
    """For a job with one copy, from just after the reset of its only match."""

    def __init__(self, job: Job, instance: InstanceRunner, roles: list[RoleRunner], seed: int) -> None:
        assert job.restores_by and isinstance(instance.game, OneCopy)
        self.instance = instance
        self._roles = roles
        self._seed = seed
        self._first_clock = instance.clock
        self._simulation = Simulation(instance.game, job.spec, [role.buffers for role in roles])
        self._snapshotter = snapshotter_for(instance.game.game, job.restores_by)
        self._actions: list[Actions] = []
        self._saved: dict[int, _SavedTick] = {}

    def note_rollout(self, ticks: int) -> None:
        self._actions += [[role.tape["action"][tick].copy() for role in self._roles] for tick in range(ticks)]

    def save(self) -> None:
        snapshot = None
        with contextlib.suppress(Exception):  # it holds a handle just now, which leaves replay
            snapshot = self._snapshotter and self._snapshotter.take()
        game = SavedState(self._seed, tuple(self._actions), snapshot)
        roles = [role.save() for role in self._roles]
        generator = self.instance.rng.bit_generator.state
        self._saved[len(self._actions)] = _SavedTick(game, self._simulation.shown(), roles, generator)
        if len(self._saved) > MOST_SAVED:
            del self._saved[min(self._saved)]

    def restore(self, tick: int) -> bool:
        """To a tick that was saved. False if the seats don't see what they saw then."""
        saved = self._saved[tick]
        self._saved = {each: value for each, value in self._saved.items() if each <= tick}
        self._actions = list(saved.game.actions)
        for role in self._roles:
            role.buffers.clock = self._first_clock  # from which a replay counts
        self._simulation.snapshotter = self._snapshotter if saved.game.snapshot else None
        self._simulation.restore(saved.game)
        self._simulation.clear_outcomes()
        for role, state in zip(self._roles, saved.roles, strict=True):
            role.restore(state)
        self.instance.rng.bit_generator.state = saved.generator
        return self._simulation.shown() == saved.shown
