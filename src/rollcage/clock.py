"""Time for deadlines, which must not run out while the whole run is paused or the machine sleeps."""

import time

_LONGEST_GAP = 0.5  # seconds


class AwakeClock:
    """Seconds that passed while someone was looking. Read it several times a second: a longer gap counts as short."""

    def __init__(self) -> None:
        self._seconds = 0.0
        self._read_at = time.monotonic()

    def now(self) -> float:
        before = self._read_at
        self._read_at = time.monotonic()
        self._seconds += min(self._read_at - before, _LONGEST_GAP)
        return self._seconds

    def wall(self) -> float:
        """Seconds that pass whether or not anyone looks."""
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)
