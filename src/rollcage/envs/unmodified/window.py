"""What a game's window gives, on a desktop or in a browser."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol

import numpy as np

from rollcage.envs.unmodified.file import Box


class View(NamedTuple):
    """How to make the picture."""

    box: Box
    size: tuple[int, int]  # width and height
    is_grey: bool


class Sight(NamedTuple):
    """One look at the game."""

    picture: np.ndarray | None  # [height, width, channel] bytes
    crop: Callable[[Box], np.ndarray]  # in full colour and size, until the game next moves
    values: Mapping[str, Any] = {}  # of the JavaScript expressions, or the exception of one that failed


class Pointer(NamedTuple):
    """A place in the window, or a movement."""

    x: int
    y: int
    is_relative: bool = False


class Window(Protocol):
    """Its methods raise RunError once the game is gone, and Stopped at the panic key."""

    size: tuple[int, int]
    step_seconds: float  # of the game's own time
    can_launch: bool  # else it is someone's open window
    takes_seed: bool

    @property
    def blocked(self) -> list[str]:
        """The hosts that the game has asked for in vain."""

    def now(self) -> float:
        """The game's own time, in seconds."""

    def launch(self, seed: int) -> None:
        """Start the game from its beginning, in place of any before, or else find its window."""

    def send(self, keys: frozenset[str], pointer: Pointer | None = None) -> None:
        """These are held from now on, and no others."""

    def wait(self, seconds: float) -> None:
        """Let so much of the game's time pass."""

    def tick(self) -> None:
        """Until the next step."""

    def look(self, view: View | None, expressions: Mapping[str, str]) -> Sight: ...

    def run(self, javascript: str) -> None: ...

    def has_lost_focus(self) -> bool:
        """At any time since `wait_for_focus`."""

    def wait_for_focus(self) -> None: ...

    def person(self) -> tuple[set[str], Pointer] | None:
        """The keys that someone has held or tapped since the last call, and their pointer. None if nobody can."""

    def close(self) -> None: ...
