"""Whoever starts the game: we do, or a person in the editor."""

import os
import re
import sys
from pathlib import Path
from typing import Protocol

from rollcage.console.messages import say
from rollcage.envs.builds.finding import builds_in, executable, find_build
from rollcage.envs.builds.process import Disconnected, GameProcess
from rollcage.envs.unity.connection import Connection
from rollcage.envs.unity.options import PORT_FLAG, UnityOptions
from rollcage.errors import InputError, RollcageError, RunError, suggestion

EDITOR_PORT = 5004
_EXCEPTION = re.compile(r"[\w.]*Exception: ")
_NEEDS = "Its first scene needs an Agent whose Behavior Type is Default."


class Peer(Protocol):
    """The two `check` methods are given the seconds waited so far, and raise to give up."""

    connection: Connection

    def check_connecting(self, waited: float) -> None: ...

    def check_silence(self, waited: float) -> None: ...

    def new_warnings(self) -> list[str]: ...

    def explain(self, error: RollcageError) -> RollcageError:
        """The game has failed. Returns the error with whatever else is known."""

    def close(self) -> None: ...


class Build:
    """The `Peer` that launches one copy of a built game."""

    def __init__(self, program: str, options: UnityOptions, copy: int, has_graphics: bool) -> None:
        self.connection = Connection(options.port + copy if options.port else 0)
        words = [program, PORT_FLAG, str(self.connection.port)]
        if not options.show_window:
            words += ["-batchmode"] if has_graphics else ["-batchmode", "-nographics"]
        if "-logfile" not in map(str.lower, options.extra_args):
            words += ["-logFile", "-"]
        # The game's gRPC would send even `localhost` through a proxy.
        direct = {"no_proxy": ",".join(filter(None, ["localhost", os.environ.get("no_proxy")]))}
        try:
            self._process = GameProcess(words + options.extra_args, options, _EXCEPTION, os.environ | direct)
        except InputError:
            self.connection.close()
            raise

    def check_connecting(self, waited: float) -> None:
        self._process.check_connecting(waited, _NEEDS)

    def check_silence(self, waited: float) -> None:
        if self._process.has_ended:
            raise Disconnected
        self._process.check_silence(waited)

    def new_warnings(self) -> list[str]:
        return self._process.new_warnings()

    def explain(self, error: RollcageError) -> RollcageError:
        self.connection.hang_up()
        return self._process.with_output(self._process.end_after(error))

    def close(self) -> None:
        self.connection.hang_up()
        self._process.close()
        self.connection.close()


class Editor:
    """The `Peer` that waits on the editor's port for a person to press Play."""

    def __init__(self, options: UnityOptions) -> None:
        self.connection = Connection(options.port or EDITOR_PORT)
        say(f"Waiting for Unity on port {self.connection.port}. Press Play in the editor.")
        if self.connection.port != EDITOR_PORT:
            say("  Set that as the Editor Port, in Project Settings > ML-Agents.")

    def check_connecting(self, waited: float) -> None:
        pass

    def check_silence(self, waited: float) -> None:
        pass

    def new_warnings(self) -> list[str]:
        return []

    def explain(self, error: RollcageError) -> RollcageError:
        return RunError("The game in the editor was stopped.") if isinstance(error, Disconnected) else error

    def close(self) -> None:
        self.connection.close()


def find_program(path: Path, platform: str = sys.platform) -> str:
    """Of a build, or of the only one in a folder."""
    if build := find_build(path, platform):
        return executable(build)
    if (path / "ProjectSettings").is_dir():
        remedy = "Build it and name the build, or name the game `unity` and press Play in the editor."
        raise InputError(f"{path} is a project.\n  {remedy}")
    near = builds_in(path if path.is_dir() else path.parent, platform)
    near = [each for each in near if not each.name.startswith("UnityCrashHandler")]
    if path.is_dir() and len(near) == 1:
        return executable(near[0])
    if path.is_dir() and len(near) > 1:
        raise InputError(f"{path} has several builds.\n  Name one of: {', '.join(sorted(map(str, near)))}.")
    hint = suggestion(str(path), map(str, near))
    raise InputError(f"There is no Unity build at {path}.{hint}\n  Name its .exe, .app or .x86_64.")
