"""One copy of a game that is stepped directly, and can be taken back to any state that it has been in."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from rollcage.envs.buffers import Columns, SeatBuffers
from rollcage.envs.generators import Seeder
from rollcage.envs.instance import Instance
from rollcage.spaces.actions import numpy_choice
from rollcage.spaces.game import GameSpec

Actions = Sequence[np.ndarray]  # by role: [seat, width] rows, as policies make them


class SavedState(NamedTuple):
    """The way to a state and, where the game allows, a short cut."""

    seed: int
    actions: tuple[Actions, ...]
    snapshot: object = None


class Snapshotter(Protocol):
    """A way to copy all that a game and its adapter would go on from."""

    def take(self) -> object: ...

    def restore(self, snapshot: object) -> None: ...


class Simulation:
    """Each role's `buffers` show what the last call led to. With no `snapshotter`, a state is restored by replay."""

    def __init__(self, instance: Instance, spec: GameSpec, seated_at: Sequence[SeatBuffers] = ()) -> None:
        """A game that is `seated_at` a collector's buffers stays there."""
        self.instance = instance
        self.buffers = seated_at or [
            SeatBuffers(role, spec.copies_as_built * len(spec.seats(index))) for index, role in enumerate(spec.roles)
        ]
        self.before_step: Callable[[], None] | None = None
        self.snapshotter: Snapshotter | None = None
        self._path = SavedState(0, ())
        if not seated_at:
            instance.sit(spec, [Columns(each, slice(0, len(each.reward))) for each in self.buffers])

    def reset(self, seed: int) -> None:
        self._path = SavedState(seed, ())
        self.clear_outcomes()
        Seeder(is_needed=True).seed(self.instance.spaces, seed)
        self.instance.reset(seed)
        self._settle()

    def step(self, actions: Actions) -> bool:
        """True when the match is over. Only the rows of seats that are deciding are read."""
        if self.before_step:
            self.before_step()
        self._path = SavedState(self._path.seed, (*self._path.actions, actions))
        return self.advance(actions)

    def advance(self, actions: Actions) -> bool:
        """A `step` for a caller that keeps the way to its states itself."""
        self.clear_outcomes()
        for buffers, rows in zip(self.buffers, actions, strict=True):
            buffers.begin_tick()
            if buffers.actions:
                buffers.actions = buffers.codec.for_game(rows, numpy_choice)
            else:  # a batch
                buffers.rows[:] = rows
        is_over = bool(self.instance.step())
        self._settle()
        return is_over

    def save(self) -> SavedState:
        return self._path._replace(snapshot=self.snapshotter.take() if self.snapshotter else None)

    def restore(self, state: SavedState) -> None:
        """As often as is wanted, and from any match."""
        if self.snapshotter:
            self.snapshotter.restore(state.snapshot)
            self._path = state
            return
        self.reset(state.seed)
        for actions in state.actions:
            self.step(actions)

    def shown(self) -> bytes:
        """Which seats are deciding, and all that they see."""
        arrays: list[np.ndarray] = []
        for buffers in self.buffers:
            arrays += [buffers.deciding, *(array[buffers.deciding] for array in (*buffers.obs.values(), buffers.mask))]
        return b"".join(array.tobytes() for array in arrays)

    def clear_outcomes(self) -> None:
        for buffers in self.buffers:
            buffers.reward.fill(0)
            buffers.clear_endings()
            buffers.numbers.clear()
            buffers.withdrawn.clear()

    def _settle(self) -> None:
        for buffers in self.buffers:
            buffers.keep_finals()
            for _, error in buffers.bad_outcomes() + buffers.bad_turns():
                raise error
