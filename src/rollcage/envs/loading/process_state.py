"""What a game shares with the rest of its process: the working directory and `sys.argv`."""

import contextlib
import os
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from rollcage.envs.loading.import_watch import PACKAGE_FOLDERS
from rollcage.errors import InputError

_USAGE_ERROR = 2  # the exit status of argparse, optparse and Click


class GameFolder:
    """The working directory of one game's copies in this process."""

    def __init__(self) -> None:
        self._start: str | None = None  # where the first copy was built
        self._current: str | None = None  # None while it is the caller's own

    @contextlib.contextmanager
    def entered(self) -> Iterator[None]:
        """Lend the game the process's working directory, and take it back afterwards."""
        ours = _current_folder()
        _go_to(self._current)
        try:
            yield
        finally:
            theirs = _current_folder()
            self._current = None if theirs == ours else theirs
            if theirs != ours:
                _go_to(ours)

    @contextlib.contextmanager
    def building(self) -> Iterator[None]:
        """Build each copy where the first was built, so that a relative `os.chdir` works again."""
        before = _current_folder()
        self._start = self._start or before
        if before == self._start:
            yield
            return
        _go_to(self._start)
        try:
            yield
        except Exception as error:
            _go_to(before)
            error.add_note(
                f"Every copy is built from {self._start}, though an earlier one went to {before}. "
                "Call os.chdir for each copy, or once at the top of the game's file."
            )
            raise
        if _current_folder() == self._start:
            _go_to(before)  # the earlier copies are still playing there


# They outlive a run, as an import that changed folder won't run again for the next.
_game_folders: defaultdict[tuple[str, str | None], GameFolder] = defaultdict(GameFolder)


def folder_of(game: str) -> GameFolder:
    """For this game, as started from the present working directory."""
    return _game_folders[game, _current_folder()]


def hide_our_arguments() -> None:
    """A game that parses `sys.argv` must not find the `rollcage` command's there. They are parsed by now."""
    main = getattr(sys.modules.get("__main__"), "main", None)
    if getattr(main, "__module__", "").startswith("rollcage.cli"):
        del sys.argv[1:]


@contextlib.contextmanager
def refusing_script_arguments(label: str) -> Iterator[None]:
    """Around the building of a game. A parser exits when it meets arguments that it doesn't know."""
    try:
        yield
    except SystemExit as error:
        if error.code != _USAGE_ERROR or not sys.argv[1:]:
            raise
        raise InputError(
            f"{label} exited while being built, as a parser does that is given another program's arguments.\n"
            "  It finds your script's in sys.argv. Have it call parse_known_args(), or `del sys.argv[1:]` in the "
            "script once you have read them."
        ) from None


@dataclass(frozen=True)
class ScriptArguments:
    """The `sys.argv` of the user's script. Unpickling it gives them to the worker."""

    argv: tuple[str, ...]

    @classmethod
    def of_this_process(cls) -> Self | None:
        """None where they belong to a tool, such as pytest or a notebook's kernel."""
        file = getattr(sys.modules.get("__main__"), "__file__", None)
        if file is None:
            return cls(tuple(sys.argv)) if sys.argv[:1] == ["-c"] else None
        path = Path(file).resolve()
        homes = (Path(sysconfig.get_path(kind)).resolve() for kind in ("stdlib", "scripts"))
        in_packages = PACKAGE_FOLDERS & set(path.parts)
        if in_packages or any(map(path.is_relative_to, homes)):
            return None
        return cls(tuple(sys.argv))

    def __reduce__(self) -> tuple[Any, ...]:
        return _adopt_arguments, (self.argv,)


def _adopt_arguments(argv: tuple[str, ...]) -> ScriptArguments:
    sys.argv[:] = argv
    return ScriptArguments(argv)


def _current_folder() -> str | None:
    try:
        return os.getcwd()  # noqa: PTH109, since a Path costs more than the call, twice for each rollout
    except OSError:  # it was deleted
        return None


def _go_to(folder: str | None) -> None:
    if folder:
        with contextlib.suppress(OSError):
            os.chdir(folder)
