"""A process that releases the keys which its owner held when it ended. A sent key stays down after `kill -9`.

It reads a line of the held keys at each change. It is nobody's child, or it would be ended along with its owner.
"""

import contextlib
import os
import subprocess
import sys
from collections.abc import Collection

from rollcage.envs.screen.desktop import open_desktop
from rollcage.errors import RunError
from rollcage.processes import NO_TERMINAL, start_python

_OPTIONS = dict(NO_TERMINAL)
if sys.platform == "win32":
    _OPTIONS["creationflags"] |= subprocess.CREATE_BREAKAWAY_FROM_JOB
_READY = b"ready\n"


class Releaser:
    """The owner's end."""

    def __init__(self) -> None:
        # Without the variable by which a worker's processes are found.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("ROLLCAGE_")}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        starter = start_python(["-P", "-m", __name__, "start"], environment, **pipes, **_OPTIONS)
        assert starter.stdin and starter.stdout
        self._pipe = starter.stdin
        with starter.stdout:
            is_ready = starter.stdout.readline() == _READY
        starter.wait()
        if not is_ready:
            self.close()
            raise RunError("The process that releases keys after a crash didn't start, so no key will be sent.")

    def note(self, keys: Collection[str]) -> None:
        self._pipe.write(" ".join(keys).encode() + b"\n")

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._pipe.close()


def _main() -> None:
    desktop = open_desktop()
    os.write(1, _READY)
    held: list[str] = []
    for line in sys.stdin.buffer:
        held = line.decode().split()
    for key in held:
        desktop.set_key(key, is_down=False)


if __name__ == "__main__":
    if sys.argv[1:]:
        start_python(
            ["-P", "-m", "rollcage.envs.screen.releaser"], stdin=0, stdout=1, stderr=subprocess.DEVNULL, **NO_TERMINAL
        )
    else:
        _main()
