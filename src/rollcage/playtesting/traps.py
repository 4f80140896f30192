"""In a worker: search at random from one state, to see whether any play leads out of it."""

import itertools
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from rollcage.envs.routes import Route
from rollcage.envs.rules import TERMINATED
from rollcage.playtesting.driver import Blocked
from rollcage.playtesting.kit import Kit
from rollcage.playtesting.moves import random_moves

_WALK_STEPS = 1000
_PATIENCE = 4  # a trap is searched for so many times as long as it took to find all of it
_MOST_TRAP_CELLS = 5000


class Trap(NamedTuple):
    """Random play found no way out."""

    cells: int
    steps: int  # that were searched
    place: tuple[float, ...] | None  # of the state that they began in
    level: str | None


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
            driver.go_to(start)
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
