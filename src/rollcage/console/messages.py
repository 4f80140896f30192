"""Messages go to stderr, so that stdout holds only a command's result."""

import contextlib
import sys
from dataclasses import dataclass

from rollcage.console.text import printable


def say(text: str) -> None:
    with contextlib.suppress(OSError):  # a closed terminal or pipe is no reason to lose a run
        print(printable(text), file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Console:
    """One command's voice. `quiet` silences its news and its progress, but never a warning or a fault."""

    quiet: bool = False

    def tell(self, text: str) -> None:
        if not self.quiet:
            say(text)


QUIET = Console(quiet=True)
VERBOSE = Console()
