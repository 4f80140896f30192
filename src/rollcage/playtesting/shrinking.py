"""Make a route shorter and plainer, for as long as it still shows the same."""

import time
from collections.abc import Callable, Sequence

import numpy as np

from rollcage.envs.routes import Route

_SMALL = 4  # blocks up to this size are tried at every tick

# Gives the route as far as it is needed, or None if it doesn't show what is wanted.
Check = Callable[[Route], Route | None]


class Shrinker:
    """`keys_along` gives a route's cells from its reset on, as far as it can."""

    def __init__(self, check: Check, keys_along: Callable[[Route], Sequence[int]], seconds: float) -> None:
        self._check = check
        self._keys_along = keys_along
        self._deadline = time.monotonic() + seconds

    def shrink(self, route: Route) -> Route:
        self._best = route
        steps = None
        while steps != self._best.steps and self._has_time:
            steps = self._best.steps
            self._drop_cycles()
            self._drop_blocks()
        self._calm()
        return self._best

    @property
    def _has_time(self) -> bool:
        return time.monotonic() < self._deadline

    def _try(self, actions: np.ndarray) -> bool:
        shown = self._check(Route(self._best.seed, actions)) if self._has_time else None
        self._best = shown or self._best
        return shown is not None

    def _try_without(self, start: int, stop: int) -> bool:
        return self._try(np.delete(self._best.actions, slice(start, stop), axis=0))

    def _drop_cycles(self) -> None:
        """All at once if that works, since a try that hangs is slow; and then each by itself."""
        keys = self._keys_along(self._best)
        last = {key: tick for tick, key in enumerate(keys)}
        ticks = []
        tick = 0
        while tick < self._best.steps:
            tick = last[keys[tick]] if tick < len(keys) else tick
            ticks.append(tick)
            tick += 1
        ticks = [each for each in ticks if each < self._best.steps]
        if len(ticks) == self._best.steps or self._try(self._best.actions[ticks]):
            return
        tick = 0
        while tick < len(keys) and self._has_time:
            later = [each for each in range(tick + 1, len(keys)) if keys[each] == keys[tick]]
            if any(self._try_without(tick, each) for each in later[:-3:-1]):
                keys = self._keys_along(self._best)
            tick += 1

    def _drop_blocks(self) -> None:
        halves = (self._best.steps >> shift for shift in range(1, self._best.steps.bit_length()))
        for size in [*(each for each in halves if each > _SMALL), *range(_SMALL, 0, -1)]:
            start = 0
            while start + size <= self._best.steps and self._has_time:
                if not self._try_without(start, start + size):
                    start += 1 if size <= _SMALL else size // 2

    def _calm(self) -> None:
        """Put zeros, which are usually the idle action, wherever they will do."""
        for tick in range(self._best.steps):
            if tick < self._best.steps and self._best.actions[tick].any() and self._has_time:
                actions = self._best.actions.copy()
                actions[tick] = 0
                self._try(actions)
