"""The stopwatch that both sides use."""

import time

WARM_UP_UPDATES = 3


class Stopwatch:
    """Times whole updates, after the first few."""

    def __init__(self, seconds: float) -> None:
        self.seconds, self.marks = seconds, list[tuple[float, int]]()

    def mark(self, steps: int) -> bool:
        """Call once per update. True when enough has been timed."""
        self.marks.append((time.perf_counter(), steps))
        return (
            len(self.marks) > WARM_UP_UPDATES and self.marks[-1][0] - self.marks[WARM_UP_UPDATES - 1][0] > self.seconds
        )

    def rate(self) -> float:
        (began, first), (ended, last) = self.marks[WARM_UP_UPDATES - 1], self.marks[-1]
        return (last - first) / (ended - began)
