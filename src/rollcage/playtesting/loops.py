"""Cycles of states that pay each time round."""

import contextlib
import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rollcage.envs.routes import Route
from rollcage.playtesting.driver import Blocked, Driver
from rollcage.playtesting.kit import Kit
from rollcage.playtesting.moments import Moment

_FEWEST_ROUNDS = 5
_MOST_ROUNDS = 1000  # a chest with more coins than this counts as endless
_MOST_STEPS = 20_000
_LEAST_PAY = 1e-4  # as a share of a round's rewards, whatever their signs; less is rounding


class Loop(NamedTuple):
    """The route's last `cycle` steps go round."""

    route: Route
    cycle: int
    level: str | None
    pay: float  # each time
    rounds: int  # that were played
    is_cut: bool  # by the match's end, which may be its time limit
    is_exact: bool  # the game's whole state came round too


def find_loop(
    kit: Kit, route: Route, start: int, moments: Sequence[Moment], keys: Sequence[int], rng: np.random.Generator
) -> Loop | None:
    """Try one of the cycles that paid, among moments that begin at tick `start` of the route."""
    totals = list(itertools.accumulate(sum(each.rewards) for each in moments))
    latest: dict[int, int] = {}
    cycles = []
    for tick, key in enumerate(keys):
        if (before := latest.get(key)) is not None and totals[tick] > totals[before]:
            cycles.append((tick - before, tick))
        latest[key] = tick
    if not cycles:
        return None
    # The shortest is quickest to try, but may be a false one that is always there.
    cycle, end = min(cycles) if rng.random() < 0.5 else cycles[rng.integers(len(cycles))]
    return try_loop(route.until(start + end), cycle, False, kit)


def try_loop(route: Route, cycle: int, is_thorough: bool, kit: Kit) -> Loop | None:
    """Each round must end in the cell where it began, and pay. None of its moments may be a win."""
    driver = kit.driver
    start = route.steps - cycle
    with contextlib.suppress(Blocked):
        identity = kit.identity(route.seed)
        driver.go_to(route.until(start))
        level = driver.now.level
        [key] = kit.binned([driver.now]).keys
        pays: list[float] = []
        states: list[bytes | None] = []
        turn_back = identity.remember_clocks() if identity and is_thorough else lambda: None
        while len(pays) < max(_FEWEST_ROUNDS, is_thorough * min(_MOST_ROUNDS, _MOST_STEPS // cycle)):
            turn_back()
            moments = _go_round(driver, route.actions[start:])
            if any(each.is_win for each in moments):
                return None
            if driver.now.ending:
                break
            rewards = [reward for each in moments for reward in each.rewards]
            if sum(rewards) <= _LEAST_PAY * sum(map(abs, rewards)) or kit.binned([driver.now]).keys != [key]:
                return None
            pays.append(sum(rewards))
            if identity and len(states) < _FEWEST_ROUNDS:
                states.append(identity.now())
        is_exact = len(states) > 1 and states[-1] is not None and states[-1] == states[-2]
        if is_exact or len(pays) >= _FEWEST_ROUNDS:
            return Loop(route, cycle, level, min(pays), len(pays), bool(driver.now.ending), is_exact)
    return None


def _go_round(driver: Driver, actions: np.ndarray) -> list[Moment]:
    return [driver.follow(row) for row in actions if not driver.now.ending]
