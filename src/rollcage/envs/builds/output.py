"""What a launched game prints. It must be read all the time, or a talkative game blocks on a full pipe."""

import re
import sys
import threading
import time
from collections import deque
from typing import IO

from rollcage.console.streams import ForgivingStream

_TAIL_LINES = 20
_LINE_BYTES = 1000
_MOST_ERRORS = 3
_ERROR_LINES = 6
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_NATIVE_FRAME = re.compile(r"\[\d+\] .*\[0x[\da-f]+\]")  # dozens follow a crash, and would crowd out its cause


def plain_text(printed: bytes) -> str:
    return _COLOUR.sub("", printed.decode(errors="replace"))


class GameOutput:
    """Reads a game's pipe on a thread, and keeps its last lines and its script errors."""

    def __init__(self, pipe: IO[bytes], errors: re.Pattern[str], echo: bool) -> None:
        self._begins_error = errors.match
        self.errors: list[list[str]] = []  # the first few distinct script errors, each with its backtrace
        self.last_error_at = -float("inf")
        self._tail = deque[str](maxlen=_TAIL_LINES)
        self._reader = threading.Thread(target=self._read, args=(pipe, echo), daemon=True)
        self._reader.start()

    @property
    def has_ended(self) -> bool:
        """No process holds the pipe any more."""
        return not self._reader.is_alive()

    def finish(self) -> None:
        """Once the game has ended, wait for its last words."""
        self._reader.join(2)

    def script_errors(self) -> list[str]:
        return ["\n".join(f"  | {line}" for line in list(error)) for error in list(self.errors)]

    def summary(self) -> str:
        """The last lines, after any script error that has scrolled out of them: the first is usually the cause."""
        tail = list(self._tail)
        earlier = [line for error in list(self.errors) if error[0] not in tail for line in error]
        lines = [*earlier, "…", *tail] if earlier else tail
        return "\n  | ".join(["  The game's own output:", *lines]) if lines else "  The game printed nothing."

    def _read(self, pipe: IO[bytes], echo: bool) -> None:
        error: list[str] | None = None
        with pipe:
            while data := pipe.readline(_LINE_BYTES):
                line = plain_text(data).rstrip()
                if echo:
                    print(line, file=ForgivingStream(sys.stderr))  # an error would end the reading
                if self._begins_error(line):
                    error = self._begin_error(line)
                elif error and line[:1].isspace() and len(error) < _ERROR_LINES:
                    error.append(line)
                else:
                    error = None
                if line and not _NATIVE_FRAME.match(line):
                    self._tail.append(line)

    def _begin_error(self, line: str) -> list[str] | None:
        """The list that its backtrace goes into; None if the error isn't kept."""
        self.last_error_at = time.monotonic()
        is_known = any(line == known[0] for known in self.errors)
        if is_known or len(self.errors) >= _MOST_ERRORS:
            return None
        error = [line]
        self.errors.append(error)
        return error
