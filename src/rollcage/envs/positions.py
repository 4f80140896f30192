"""A game of turns as a search sees it: positions, and what a move makes of one."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

import numpy as np

from rollcage.spaces.spec import Arrays

TURN = "@turn"  # each row's `Turn` reaches an actor that searches as one more observation leaf


class Position(NamedTuple):
    """An agent is to move."""

    state: Any  # that only its `Lookahead` reads
    mover: int
    obs: Arrays
    mask: np.ndarray

    def seen(self) -> tuple[object, ...]:
        """All that the mover knows."""
        return self.mover, self.mask.tobytes(), *(array.tobytes() for array in self.obs.values())


class Outcome(NamedTuple):
    """Of one move."""

    rewards: list[float]  # by agent
    position: Position | None  # None once the match is over
    is_truncated: bool = False


class Lookahead(Protocol):
    """Plays moves that don't count. It never draws the dice that the real match will."""

    before_step: Callable[[], None] | None

    def note_reset(self, seed: int | None) -> None:
        """Of the real match, in a game with one copy. Replay needs to know how that goes."""

    def note_move(self, action: Any) -> None: ...

    def trying(self, copy: int, mover: int) -> AbstractContextManager[Any]:
        """Gives the state of a match that is under way, and afterwards leaves that as it was."""

    def begin(self, seed: int) -> Position:
        """A match of its own, for a game that has none under way."""

    def step(self, position: Position, option: int, dice: int | None) -> Outcome:
        """From any position that it has given. `dice` seeds whatever the move draws."""


class Turn(NamedTuple):
    """Where one seat is."""

    lookahead: Lookahead
    copy: int
    agent: int
    # Takes what the game raises in a search. Without it, that is raised.
    on_error: Callable[[BaseException], None] | None = None
