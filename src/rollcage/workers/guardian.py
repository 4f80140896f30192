"""Ends a trainer's workers, and whatever they started, however the trainer itself ends.

Run as a script, it reads `watch PID TOKEN`, `forget PID` and `remove FOLDER` lines. Its input closes when the trainer
exits, even by `kill -9`. It is a process of its own because a hung worker can't be asked to clean up, and it imports
little so that it stays small.
"""

import contextlib
import os
import shutil
import signal
import sys

TOKEN_VARIABLE = "ROLLCAGE_WORKER"


def end_family(pid: int, token: str) -> None:
    """Kill a worker's process group, then any descendant that left the group, known by the token it inherited."""
    import psutil

    if hasattr(os, "killpg"):
        with contextlib.suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
    for other in psutil.pids():
        with contextlib.suppress(psutil.Error, OSError):
            process = psutil.Process(other)
            if process.environ().get(TOKEN_VARIABLE) == token:
                process.kill()


def _main() -> None:
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):  # a service manager signals everyone; the trainer goes first
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    workers, folders = {}, []
    for line in sys.stdin.buffer:
        verb, _, rest = os.fsdecode(line).rstrip("\r\n").partition(" ")
        if verb == "watch":
            pid, token = rest.split()
            workers[int(pid)] = token
        elif verb == "forget":
            workers.pop(int(rest), None)
        else:
            folders.append(rest)
    for worker, token in workers.items():
        end_family(worker, token)
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    _main()
