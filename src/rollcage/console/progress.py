"""The progress display: one live line in a terminal, plain lines anywhere else."""

import contextlib
import os
import sys
import threading
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Self

from rollcage.console.messages import Console, say
from rollcage.console.streams import forgiving_output
from rollcage.console.text import duration

if TYPE_CHECKING:
    from rich.live import Live

_QUIET_SECONDS = 2.0  # work that is over sooner isn't worth a line
_displays: list["Live"] = []  # that are open; a terminal has room for one


class Progress:
    """Shows how far a run has come. While it is open, nothing that this process prints can fail."""

    def __init__(self, console: Console) -> None:
        self._quiet = console.quiet
        self._exits = contextlib.ExitStack()
        self._live: Live | None = None
        self._began = self._shown_at = time.monotonic()

    def __enter__(self) -> Self:
        self._exits.enter_context(forgiving_output())
        self._live = None if self._quiet else self._exits.enter_context(_display())
        return self

    def __exit__(self, *_: object) -> None:
        self._exits.close()

    @property
    def is_due(self) -> bool:
        now = time.monotonic()
        interval = 0.2 if self._live else min(60.0, max(2.0, (now - self._began) / 10))
        return not self._quiet and now - self._shown_at >= interval

    def show(self, steps: int, total: int, facts: list[str]) -> None:
        self._shown_at = time.monotonic()
        share = min(1.0, steps / total)
        if not self._live:
            say(" | ".join([f"{share:4.0%}", f"{steps:,} steps", *facts]))
            return
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        text = Text("  ".join([f" {share:.0%}", f"{steps:,} steps", *facts]), no_wrap=True)
        bar_width = max(1, min(30, self._live.console.width - len(text) - 1))
        line = Table.grid()
        line.add_row(ProgressBar(1.0, share, bar_width, complete_style="green"), text)
        self._live.update(line, refresh=True)


class Working:
    """Shows that one long piece of work goes on, from a thread, as the work may be a single call."""

    def __init__(self, what: str, console: Console) -> None:
        self.detail = ""  # how far it has come, where that is known
        self._what = what
        self._quiet = console.quiet
        self._is_done = threading.Event()
        self._exits = contextlib.ExitStack()

    def __enter__(self) -> Self:
        if not self._quiet:
            thread = threading.Thread(target=self._show, args=(self._exits.enter_context(_display()),), daemon=True)
            thread.start()
            self._exits.callback(thread.join)
        return self

    def __exit__(self, *_: object) -> None:
        self._is_done.set()
        self._exits.close()

    def _show(self, live: "Live | None") -> None:
        began = time.monotonic()
        pause = _QUIET_SECONDS
        while not self._is_done.wait(pause):
            seconds = time.monotonic() - began
            line = " | ".join(filter(None, (f"{self._what}…", self.detail, duration(seconds))))
            if live:
                live.update(line, refresh=True)
            else:
                say(line)
            pause = 0.5 if live else min(60.0, max(5.0, seconds / 2))


@contextlib.contextmanager
def _display() -> Iterator["Live | None"]:
    """The one that is open, or else a new one."""
    if _displays:
        yield _displays[-1]
    elif live := start_live():
        _displays.append(live)
        try:
            yield live
        finally:
            _displays.remove(live)
            live.stop()
    else:
        yield None


def start_live() -> "Live | None":
    """A display that redraws in place, if stderr is a terminal. Messages written meanwhile appear above it."""
    if sys.stderr is None or not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        return None
    import rich.console
    from rich.live import Live

    live = Live(console=rich.console.Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False)
    live.start()
    return live
