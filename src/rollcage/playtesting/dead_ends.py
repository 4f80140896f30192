"""In a worker: search from one state for a win or an ending, at random and then exhaustively."""

import itertools
import pickle
import random
from collections import deque
from collections.abc import Collection, Iterator
from numbers import Real
from typing import NamedTuple

import numpy as np

from rollcage.envs.game import Adapter
from rollcage.envs.generators import generators_of
from rollcage.envs.instance import OneCopy
from rollcage.envs.routes import Route
from rollcage.envs.rules import TERMINATED
from rollcage.envs.snapshots import GameState, games_in
from rollcage.playtesting.cells import are_clocks
from rollcage.playtesting.driver import Blocked, Driver, Saved, bytes_in
from rollcage.playtesting.kit import Kit
from rollcage.playtesting.moves import random_moves

_WALK_STEPS = 1000
_PATIENCE = 4  # a trap is searched for so many times as long as it took to find all of it
_MOST_TRAP_CELLS = 5000
_MOST_MOVES = 256  # in one state
_MOST_BYTES = 400_000_000  # of the states that wait to be tried
_CLOCK_EPISODES = 8
_CLOCK_STEPS = 8
_CHECKING_WALKS = 32


class Trap(NamedTuple):
    """Random play found no way out."""

    cells: int
    steps: int  # that were searched
    place: tuple[float, ...] | None  # of the state that they began in
    level: str | None


class Exhausted(NamedTuple):
    """What came of trying every move in every state."""

    found: Route | None = None
    states: int = 0  # if they ran out


def find_trap(
    route: Route, least_steps: int, most_cells: int, time_limit: int, ways_out: Collection[int], kit: Kit
) -> Trap | None:
    """None if there is a way out, or too little time to tell. `ways_out` are cells from which one is known."""
    driver = kit.driver
    rng = np.random.default_rng(0)
    try:
        driver.go_to(route)
        first = driver.now
        if first.ending or first.is_win or (time_limit and route.steps > 3 * time_limit // 4):
            return None
        routes = {kit.binned([first]).keys[0]: route}
        untried = [route]
        steps = last_news = 0
        while untried or steps < max(least_steps, _PATIENCE * last_news):
            start = untried.pop() if untried else list(routes.values())[rng.integers(len(routes))]
            driver.go_to(start, (route.steps,))
            moments = []
            for row in itertools.islice(random_moves(driver, rng), _WALK_STEPS if rng.random() < 0.5 else 32):
                moments.append(driver.step(row))
                if driver.now.is_win or (driver.now.ending == TERMINATED and driver.depth != time_limit):
                    return None
                if driver.now.ending:
                    break
            steps += len(moments)
            walk = driver.route()
            for tick, key in enumerate(kit.binned(moments).keys, start.steps + 1):
                is_last = tick == walk.steps and driver.now.ending
                if not is_last and key not in routes:
                    untried.append(walk.until(tick))
                    last_news = steps
                if not is_last and (key not in routes or tick < routes[key].steps):
                    routes[key] = walk.until(tick)
            has_left = any(each.level != first.level for each in moments) or not routes.keys().isdisjoint(ways_out)
            if has_left or len(routes) > (most_cells or _MOST_TRAP_CELLS):
                return None
    except Blocked:
        return None
    return Trap(len(routes), steps, first.position, first.level)


def exhaust(route: Route, any_ending: bool, kit: Kit) -> Exhausted:
    """Breadth first, for a win in the route's level or, with `any_ending`, for a loss too.

    The states run out only where all of a game's own can be read, and nothing in it is left to chance.
    """
    driver = kit.driver
    try:
        identity = _Identity.of(driver, route.seed)
        if not identity or any(codec.reals for codec in driver.joint.codecs):
            return Exhausted()
        driver.go_to(route)
        start = driver.save()
        seen = {identity.now()}
        waiting = deque([start])
        is_whole = True
        while waiting and None not in seen and len(waiting) * bytes_in(start) < _MOST_BYTES:
            saved = waiting.popleft()
            driver.restore(saved)
            if len(moves := list(itertools.islice(_every_move(driver), _MOST_MOVES + 1))) > _MOST_MOVES:
                return Exhausted()
            for row in moves:
                driver.restore(saved)
                now = driver.step(row)
                if now.is_win or (any_ending and now.ending == TERMINATED):
                    return Exhausted(driver.route())
                if now.ending or now.level != start.moment.level:
                    is_whole = is_whole and now.ending == TERMINATED  # a time limit may hide the way on
                elif (state := identity.now()) not in seen:
                    seen.add(state)
                    waiting.append(driver.save())
        is_proved = is_whole and not waiting and None not in seen and _walks_stay(driver, identity, start, seen)
    except Blocked:
        return Exhausted()
    return Exhausted(states=len(seen) if is_proved else 0)


class _Identity:
    """A game's whole state, apart from the counters of its steps."""

    def __init__(self, driver: Driver, adapter: Adapter) -> None:
        self._driver = driver
        self._state = GameState(adapter.env, use_hooks=driver.driving.way == "hooks")
        self._layers = games_in(adapter.env)
        self._clocks: set[object] = set()

    @classmethod
    def of(cls, driver: Driver, seed: int) -> "_Identity | None":
        instance = driver.simulation.instance
        if not (driver.has_snapshots and isinstance(instance, OneCopy) and isinstance(instance.game, Adapter)):
            return None
        identity = cls(driver, instance.game)
        identity._find_clocks(seed)
        return identity

    def now(self) -> bytes | None:
        parts = (value for name, value in self._state.parts().items() if name not in self._clocks)
        try:
            return self._state.fingerprint(parts)
        except Exception:  # each kind of handle refuses to be pickled with an error of its own
            return None

    def dice(self) -> bytes:
        return pickle.dumps((random.getstate(), np.random.get_state(), generators_of(self._layers)))

    def _find_clocks(self, seed: int) -> None:
        episodes = []
        for number in range(_CLOCK_EPISODES):
            self._driver.begin(seed)
            episode = []
            for row in itertools.islice(random_moves(self._driver, np.random.default_rng(number)), _CLOCK_STEPS):
                if self._driver.step(row).ending:
                    break
                episode.append({name: each for name, each in self._state.parts().items() if isinstance(each, Real)})
            episodes.append(episode)
        names = list({name for episode in episodes for counts in episode for name in counts})
        if names:
            tables = [
                np.array([[float(each.get(name, 0)) for name in names] for each in episode]) for episode in episodes
            ]
            tables = [table.reshape(-1, len(names)) for table in tables]
            self._clocks = set(itertools.compress(names, are_clocks(tables)))


def _walks_stay(driver: Driver, identity: _Identity, start: Saved, seen: set[bytes | None]) -> bool:
    """A counter may also open a door, a game may keep something where it can't be read, or draw random numbers."""
    rng = np.random.default_rng(0)
    for _ in range(max(_CHECKING_WALKS, len(seen) // 8)):
        driver.restore(start)
        dice = identity.dice()
        for row in itertools.islice(random_moves(driver, rng), _WALK_STEPS):
            now = driver.step(row)
            if now.is_win or (not now.ending and identity.now() not in seen):
                return False
            if now.ending:
                break
        if identity.dice() != dice:
            return False
    return True


def _every_move(driver: Driver) -> Iterator[np.ndarray]:
    options = []
    for buffers in driver.buffers:
        for is_deciding, mask in zip(buffers.deciding, buffers.mask, strict=True):
            parts = np.split(mask, np.cumsum(buffers.codec.counts)[:-1])
            options += [np.flatnonzero(part).tolist() if is_deciding else [0] for part in parts]
    return (np.array(each, np.float32) for each in itertools.product(*options))
