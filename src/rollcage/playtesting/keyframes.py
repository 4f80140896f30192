"""Snapshots along the routes that a worker has played, so that coming back to a state replays little."""

from collections import OrderedDict

from rollcage.envs.routes import Route
from rollcage.envs.snapshots import PickledState
from rollcage.playtesting.moments import Saved

INTERVAL = 16  # ticks between those that can be found from a longer route
_MOST_BYTES = 100_000_000


class Keyframes:
    """Once it is full, the least recently used goes."""

    def __init__(self) -> None:
        self._kept = OrderedDict[int, Saved]()
        self._bytes = 0

    def latest_on(self, route: Route) -> Saved | None:
        """That of the route's end, or else of the last multiple of `INTERVAL` that has one."""
        key = next(filter(self._kept.__contains__, reversed(_keys_along(route))), None) if self._kept else None
        if key is None:
            return None
        self._kept.move_to_end(key)
        return self._kept[key]

    def keep(self, saved: Saved) -> None:
        key = _keys_along(saved.route)[-1]
        if not saved.snapshot or key in self._kept:
            return
        self._kept[key] = saved
        self._bytes += bytes_in(saved)
        while self._bytes > _MOST_BYTES:
            self._bytes -= bytes_in(self._kept.popitem(last=False)[1])


def bytes_in(saved: Saved) -> int:
    snapshot = PickledState.bytes_in(saved.snapshot) if saved.snapshot else 0
    return snapshot + saved.route.actions.nbytes + len(saved.moment.shown)


def _keys_along(route: Route) -> list[int]:
    """Of its start, each multiple of `INTERVAL`, and its end."""
    keys = [hash((route.seed,))]
    for start in range(0, route.steps, INTERVAL):
        keys.append(hash((keys[-1], route.actions[start : start + INTERVAL].tobytes())))
    return keys
