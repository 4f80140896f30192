"""From `screen:FILE` or `browser:FILE` to its game, its window, and the settings that suit it."""

import contextlib
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from rollcage.envs.loading.names import GameFileName, split_file_name
from rollcage.envs.unmodified.file import BrowserFile, GameFile, ScreenFile, read_game_file
from rollcage.envs.unmodified.game import UnmodifiedGame
from rollcage.envs.unmodified.window import Window
from rollcage.settings.algorithms import ALGORITHMS
from rollcage.settings.tree import Settings

_MOST_DISPLAYS = 64
_FRAME_STACK = 4
_A_DAY = 86_400.0  # seconds


class GameFactory:
    """Builds copies of one file's game. Its `env_args` stand in for keys of the file."""

    def __init__(self, name: GameFileName, args: Mapping[str, Any], real_time: float | None, in_window: bool) -> None:
        self._name = name
        self._real_time = real_time
        self._in_window = in_window
        file = read_game_file(name, args)
        self.max_copies = None
        if isinstance(file, ScreenFile):
            self.max_copies = _MOST_DISPLAYS if has_private_display(file, in_window) else 1

    def __call__(self, config: dict[str, Any], render_mode: str | None = None) -> UnmodifiedGame:
        file = read_game_file(self._name, config)
        copy = vars(config)["worker_index"] - 1
        with contextlib.ExitStack() as unless_built:
            window = open_window(file, self._name.path.parent, copy, self._real_time, self._in_window)
            unless_built.callback(window.close)
            game = UnmodifiedGame(file, window, render_mode)
            unless_built.pop_all()
        return game


def open_window(file: GameFile, folder: Path, copy: int, real_time: float | None, in_window: bool) -> Window:
    """Its game has yet to be launched. `in_window` is for a person to see it."""
    if isinstance(file, BrowserFile):
        from rollcage.envs.browser.window import BrowserWindow

        return BrowserWindow(file, folder, in_window)
    from rollcage.envs.screen.window import ScreenWindow

    assert isinstance(file, ScreenFile)
    return ScreenWindow(file, folder, copy, real_time or file.real_time, has_private_display(file, in_window))


def has_private_display(file: ScreenFile, in_window: bool = False) -> bool:
    usual = "private" if file.command and sys.platform == "linux" else "desktop"
    return (file.display or usual) == "private" and not in_window


def implied_settings(name: GameFileName, settings: Settings) -> dict[str, Any]:
    """Defaults, for a new run with these settings."""
    file = read_game_file(name, settings.env_args)
    implied: dict[str, Any] = {}
    has_memory = ALGORITHMS[settings.algo].memory == "always" or settings.net.memory != "none"
    if file.picture and not has_memory and not settings.start_from:  # one picture shows no motion
        implied["net.frame_stack"] = _FRAME_STACK
    if isinstance(file, ScreenFile):
        implied["real_time"] = file.real_time
        if not has_private_display(file):  # a reset waits for as long as a person uses another window
            implied |= {"faults.reset_timeout": _A_DAY, "faults.launch_timeout": _A_DAY}
    return implied


def files_of(name: GameFileName, args: Mapping[str, Any]) -> Iterator[Path]:
    """The game's file, those of its functions, and all that its page may load."""
    file = read_game_file(name, args)
    yield name.path
    yield from (named.path for each in file.functions() if (named := split_file_name(each.name)))
    if isinstance(file, BrowserFile) and not file.is_served:
        from rollcage.envs.browser.serving import Site

        yield from Site(file, name.path.parent).files()
