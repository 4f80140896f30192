"""The programs that are launched for one copy: the game, and on Linux a display of its own."""

import contextlib
import os
import platform
import secrets
import shutil
import socket
import struct
import subprocess
import tempfile
import threading
from collections import deque
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import psutil

from rollcage.errors import InputError, RunError
from rollcage.processes import OWN_GROUP, describe_exit

_KEPT_LINES = 20
_LONGEST_LINE = 500
_LOCAL = 256  # the family of an address in an X11 authority file
_SECONDS_TO_END = 2.0


class Program:
    """A process, whatever it starts, and the last that they printed."""

    def __init__(
        self, words: Sequence[str], folder: Path, environment: Mapping[str, str], pass_fds: Sequence[int] = ()
    ) -> None:
        program = shutil.which(str(folder / Path(words[0]).expanduser())) or shutil.which(words[0])
        if not program:
            remedy = "Give its whole path, with quotes around one that has spaces, and check that it may be run."
            raise InputError(f"Can't find the program {words[0]!r}.\n  {remedy}")
        pipes: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        try:
            self._process = psutil.Popen(
                [program, *words[1:]], cwd=folder, env=environment, pass_fds=pass_fds, **pipes, **OWN_GROUP
            )
        except OSError as error:
            raise InputError(f"Can't run {program}: {error.strerror}.\n  Check the file's command.") from None
        self._family: set[psutil.Process] = {self._process}
        self._lines = deque[bytes](maxlen=_KEPT_LINES)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def status(self) -> int | None:
        return self._process.poll()

    @property
    def has_ended(self) -> bool:
        """With all that it started and that shares its output."""
        return self.status is not None and not self._reader.is_alive() and self.pids() == {self._process.pid}

    def pids(self) -> set[int]:
        """A launcher may end once it has started the game, so those that have been seen are kept."""
        for process in list(self._family):
            with contextlib.suppress(psutil.Error):
                self._family.update(process.children(recursive=True))
        return {process.pid for process in self._family}

    def last_words(self) -> str:
        self._reader.join(0.2)
        ending = [] if self.status is None else [f"It {describe_exit(self.status)}."]
        return "\n".join([*ending, *(line.decode(errors="replace").rstrip() for line in list(self._lines))])

    def end(self) -> None:
        self.pids()
        for stop in (psutil.Process.terminate, psutil.Process.kill):
            for process in self._family:
                with contextlib.suppress(psutil.Error):
                    stop(process)
            with contextlib.suppress(psutil.TimeoutExpired):
                self._process.wait(_SECONDS_TO_END)

    def _read(self) -> None:
        with self._process.stdout as output:
            self._lines.extend(iter(lambda: output.readline(_LONGEST_LINE), b""))


class PrivateDisplay:
    """An Xvfb that only this user can reach, and an empty home, so that play can't touch the person's saved games."""

    def __init__(self, size: tuple[int, int]) -> None:
        if platform.system() != "Linux":
            raise InputError("Only Linux has private displays.\n  Leave out `display: private`.")
        if not shutil.which("Xvfb"):
            remedy = "Install it, such as with `apt install xvfb`, or put `display: desktop` in the game's file."
            raise InputError(f"A private display needs the program Xvfb.\n  {remedy}")
        self._folder = tempfile.TemporaryDirectory(prefix="rollcage-display-", ignore_cleanup_errors=True)
        authority = Path(self._folder.name, "authority")
        fields = socket.gethostname().encode(), b"", b"MIT-MAGIC-COOKIE-1", secrets.token_bytes(16)
        authority.write_bytes(struct.pack(">H", _LOCAL) + b"".join(struct.pack(">H", len(f)) + f for f in fields))
        reading, writing = os.pipe()
        screen = "{}x{}x24".format(*size)
        options = ["-displayfd", str(writing), "-screen", "0", screen, "-nolisten", "tcp", "-auth", str(authority)]
        with os.fdopen(reading) as pipe:
            with os.fdopen(writing, "w"):
                self._server = Program(["Xvfb", *options, "-noreset"], Path(self._folder.name), os.environ, [writing])
            number = pipe.readline().strip()
        if not number:
            self.close()
            raise RunError(f"Xvfb didn't start.\n{self._server.last_words()}")
        self.variables = {"DISPLAY": f":{number}", "XAUTHORITY": str(authority)}

    def environment(self) -> dict[str, str]:
        """For a game that is about to be launched on it."""
        home = Path(self._folder.name, "home")
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir(exist_ok=True)
        usual = {name: value for name, value in os.environ.items() if not name.startswith(("WAYLAND_", "XDG_"))}
        return usual | self.variables | {"HOME": str(home), "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy"}

    def close(self) -> None:
        self._server.end()
        self._folder.cleanup()
