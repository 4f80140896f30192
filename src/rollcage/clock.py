"""Time for deadlines, and for the ticks of a game that doesn't wait."""

import time

_LONGEST_GAP = 0.5  # seconds
_LATE = 0.5  # of a tick


class AwakeClock:
    """Seconds that passed while someone was looking, so that no deadline runs out while the machine sleeps.

    Read it several times a second: a longer gap counts as short.
    """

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


class TickClock:
    """Ticks at fixed times, so that small delays don't add up. After a delay of a whole tick it starts again."""

    def __init__(self, rate: float, clock: AwakeClock | None = None) -> None:
        self._period = 1 / rate
        self._clock = clock or AwakeClock()
        self._due = self._clock.wall()

    def wait(self) -> bool:
        """Until the next tick is due. True if it is late."""
        delay = self._clock.wall() - self._due
        if delay < 0:
            self._clock.sleep(-delay)
            delay = self._clock.wall() - self._due
        self._due += self._period + (delay if delay > self._period else 0)
        return delay > _LATE * self._period

    def excuse(self, ahead: float = 0.0) -> None:
        """The time so far went on something that may take long, such as a reset. The next tick is so far `ahead`."""
        self._due = max(self._due, self._clock.wall() + ahead)
