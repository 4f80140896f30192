"""`train --watch`: the page runs in a process of its own, so that nothing it does can slow or end the run."""

import contextlib
import os
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from typing import Self

import psutil

from rollcage.console.messages import say
from rollcage.errors import RollcageError
from rollcage.processes import OWN_GROUP, start_python
from rollcage.signals import StopRequest
from rollcage.training.callbacks import Callback, Control
from rollcage.watching import require_page

_CLOSE_SECONDS = 10.0


class WatchProcess(Callback):
    """Opens the page at the run's first update, and closes it with the block."""

    def __init__(self) -> None:
        require_page()
        self._process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._process:
            try:
                self._process.communicate(timeout=_CLOSE_SECONDS)  # which closes its input
            except subprocess.TimeoutExpired:
                self._process.kill()
                self._process.wait()

    def on_update(self, run: Control, metrics: Mapping[str, float]) -> None:
        if not self._process:
            arguments = ["-m", __name__, str(run.path)]
            self._process = start_python(arguments, stdin=subprocess.PIPE, stdout=sys.stderr, **OWN_GROUP)

    def linger(self) -> None:
        """Keep the page open for someone at a terminal, until Ctrl-C. A script isn't kept waiting."""
        if self._process and sys.stdin and sys.stdin.isatty() and sys.stderr.isatty():
            say("The page stays open. Ctrl-C closes it.")
            with contextlib.suppress(KeyboardInterrupt):
                while self._process.poll() is None:
                    time.sleep(0.2)  # Windows doesn't interrupt a wait


def _main() -> None:
    from rollcage.watching.watch.api import watch

    def stop_with_trainer() -> None:
        os.read(sys.stdin.fileno(), 1)  # it returns when the trainer closes the pipe, or dies
        stop.make()

    with contextlib.suppress(psutil.Error):
        if sys.platform == "win32":
            psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        else:
            psutil.Process().nice(10)
    stop = StopRequest()
    threading.Thread(target=stop_with_trainer, daemon=True).start()
    try:
        watch([sys.argv.pop()], env=None, port=None, in_browser=True, stop=stop)
    except RollcageError as error:
        say(str(error))


if __name__ == "__main__":
    _main()
