"""What is asked of each system's desktop, and finding a game's window on one."""

import contextlib
import re
import sys
from collections.abc import Collection
from typing import NamedTuple, Protocol

import psutil

from rollcage.envs.unmodified.file import Box
from rollcage.errors import InputError, import_extra

_MOST_LISTED = 20
# An editor or a terminal may have the game's name in its title, and must never be sent its keys.
_LIKE_A_TOOL = re.compile(r"\.ya?ml\b|rollcage|^\S+@\S+:", re.IGNORECASE)


class WindowInfo(NamedTuple):
    """A top-level window that is shown."""

    id: int
    title: str
    pid: int | None
    area: int

    @property
    def program(self) -> str:
        with contextlib.suppress(psutil.Error, OSError):
            return psutil.Process(self.pid).name() if self.pid else ""
        return ""

    def __str__(self) -> str:
        return f"{self.title!r} ({self.program})" if self.program else repr(self.title)


class Desktop(Protocol):
    """Places are in the screen's pixels. Only one thread uses it at a time."""

    def windows(self) -> list[WindowInfo]: ...

    def place_of(self, window: int) -> Box | None:
        """Of its content. None once it is closed."""

    def has_focus(self, window: int) -> bool: ...

    def focus(self, window: int) -> None:
        """The system may refuse."""

    def set_key(self, name: str, is_down: bool) -> None:
        """A key or a mouse button."""

    def keys_down(self, names: Collection[str]) -> set[str]: ...

    def pointer(self) -> tuple[int, int]: ...

    def move_pointer(self, x: int, y: int, is_relative: bool) -> None: ...

    def close(self) -> None: ...


def open_desktop() -> Desktop:
    """On Linux, that of `$DISPLAY`."""
    if sys.platform == "win32":
        import_extra("pydirectinput", "screen")
        from rollcage.envs.screen.windows import WindowsDesktop

        return WindowsDesktop()
    elif sys.platform == "darwin":  # noqa: RET505 (mypy follows only such a chain)
        import_extra("Quartz", "screen")
        from rollcage.envs.screen.macos import MacDesktop

        return MacDesktop()
    else:
        import_extra("Xlib", "screen")
        from rollcage.envs.screen.x11 import X11Desktop

        return X11Desktop()


def matching(windows: list[WindowInfo], wanted: str) -> list[WindowInfo]:
    """By their whole title or their program's name, or else by part of their title."""
    wanted = wanted.casefold()
    ours = {process.pid for process in psutil.Process().parents()}
    windows = [each for each in windows if each.pid not in ours]
    names = ((each, (each.title.casefold(), each.program.casefold())) for each in windows)
    exact = [each for each, both in names if wanted in both or f"{wanted}.exe" in both]
    return exact or [
        each for each in windows if wanted in each.title.casefold() and not _LIKE_A_TOOL.search(each.title)
    ]


def no_such_window(problem: str, windows: list[WindowInfo], remedy: str) -> InputError:
    listed = [f"  {each}" for each in sorted(windows, key=lambda each: -each.area)[:_MOST_LISTED]]
    return InputError("\n  ".join([f"{problem} {'These are open:' if listed else 'None is open.'}", *listed, remedy]))
