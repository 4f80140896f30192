"""The stopwatch that both sides use. It plays one turn for each line of its input, and waits in between."""

import sys
import time

WARM_UP_UPDATES = 3
TURN = "turn"  # begins each line that it prints


class Stopwatch:
    """Times whole updates. A turn's first isn't counted: caches are cold, and work may have run ahead in the pause."""

    def __init__(self) -> None:
        self._updates = 0
        self._seconds = 0.0  # that this turn should last
        self._start: tuple[float, int] | None = None

    def mark(self, steps: int) -> bool:
        """Call once per update. True when there are no more turns."""
        now = time.perf_counter()
        self._updates += 1
        if self._updates < WARM_UP_UPDATES:
            return False
        if self._updates == WARM_UP_UPDATES:
            return self._end_turn(0, 0.0)
        if self._start is None:
            self._start = now, steps
            return False
        began, first = self._start
        return now - began >= self._seconds and self._end_turn(steps - first, now - began)

    def _end_turn(self, steps: int, seconds: float) -> bool:
        print(TURN, steps, seconds, flush=True)
        line = sys.stdin.readline()
        self._seconds = float(line or 0)
        self._start = None
        return not line
