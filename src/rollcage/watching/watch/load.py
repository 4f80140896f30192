"""Whether a page must show fewer frames, to leave the processor to a trainer."""

import time

import psutil

BUSY_RATE = 2  # frames a second
_WINDOW_SECONDS = 1.0
# In idle cores. A page at full rate takes about one, with its browser, so the limit is lifted only above that.
_FEWEST_IDLE = 0.8
_ENOUGH_IDLE = 1.8


class Load:
    """A frame costs as much as hundreds of training steps, and a browser can't be given a low priority."""

    def __init__(self) -> None:
        self.is_busy = False
        self._looked_at = time.monotonic()
        self._idle_seconds = psutil.cpu_times().idle

    def look(self, has_trainer: bool) -> None:
        now = time.monotonic()
        if now - self._looked_at < _WINDOW_SECONDS:
            return
        idle_seconds = psutil.cpu_times().idle
        idle_cores = (idle_seconds - self._idle_seconds) / (now - self._looked_at)
        self.is_busy = has_trainer and idle_cores < (_ENOUGH_IDLE if self.is_busy else _FEWEST_IDLE)
        self._looked_at = now
        self._idle_seconds = idle_seconds
