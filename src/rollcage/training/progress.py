"""The progress display: one live line in a terminal, plain lines anywhere else."""

import os
import shlex
import subprocess
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Self

from rollcage.play.notices import to_stderr

if TYPE_CHECKING:
    from rich.live import Live


class Progress:
    def __init__(self, total: int, quiet: bool = False) -> None:
        self.total, self._quiet = total, quiet
        self._live: Live | None = None
        self._began = self._shown_at = time.monotonic()

    def __enter__(self) -> Self:
        self._live = None if self._quiet else start_live()
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            self._live.stop()

    @property
    def is_due(self) -> bool:
        now = time.monotonic()
        interval = 0.2 if self._live else min(60.0, max(2.0, (now - self._began) / 10))
        return not self._quiet and now - self._shown_at >= interval

    def show(self, steps: int, facts: list[str]) -> None:
        self._shown_at, share = time.monotonic(), min(1.0, steps / self.total)
        if not self._live:
            to_stderr(" | ".join([f"{share:4.0%}", f"{steps:,} steps", *facts]))
            return
        from rich.text import Text

        text = "  ".join([f" {share:.0%}", f"{steps:,} steps", *facts])
        width = max(0, min(30, self._live.console.width - len(text) - 1))
        done = round(share * width)
        line = Text.assemble(("━" * done, "green"), ("━" * (width - done), "bright_black"), text, no_wrap=True)
        self._live.update(line, refresh=True)


def start_live() -> "Live | None":
    """A display that redraws in place, if stderr is a terminal. Messages written meanwhile appear above it."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        return None
    from rich.console import Console
    from rich.live import Live

    live = Live(console=Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False)
    live.start()
    return live


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    if seconds < 5400:
        return f"{seconds / 60:.0f} min"
    return f"{seconds / 3600:.1f} h" if seconds < 48 * 3600 else f"{seconds / 86400:.0f} days"


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def quoted(path: Path) -> str:
    """A path that can be pasted into this system's shell."""
    return subprocess.list2cmdline([str(path)]) if sys.platform == "win32" else shlex.quote(str(path))
