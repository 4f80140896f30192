"""Cycles of states that pay each time round."""

import contextlib
import itertools
from collections.abc import Sequence
from typing import NamedTuple

from rollcage.envs.routes import Route
from rollcage.playtesting.driver import Blocked, Moment
from rollcage.playtesting.kit import Kit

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


def find_loop(kit: Kit, route: Route, start: int, moments: Sequence[Moment], keys: Sequence[int]) -> Loop | None:
    """Try the shortest of the cycles that paid, among moments that begin at tick `start` of the route."""
    totals = list(itertools.accumulate(sum(each.rewards) for each in moments))
    latest: dict[int, int] = {}
    cycles = []
    for tick, key in enumerate(keys):
        if (before := latest.get(key)) is not None and totals[tick] > totals[before]:
            cycles.append((tick - before, tick))
        latest[key] = tick
    if not cycles:
        return None
    cycle, end = min(cycles)
    return try_loop(route.until(start + end), cycle, (start,), kit)


def try_loop(route: Route, cycle: int, marks: Sequence[int], kit: Kit) -> Loop | None:
    """Each round must end in the cell where it began, and pay. None of its moments may be a win."""
    driver = kit.driver
    start = route.steps - cycle
    with contextlib.suppress(Blocked):
        driver.go_to(route.until(start), marks)
        level = driver.now.level
        [key] = kit.binned([driver.now]).keys
        pays: list[float] = []
        while len(pays) < max(_FEWEST_ROUNDS, min(_MOST_ROUNDS, _MOST_STEPS // cycle)):
            rewards = []
            for row in route.actions[start:]:
                moment = driver.follow(row)
                rewards += moment.rewards
                if moment.is_win:
                    return None
                if moment.ending:
                    return (
                        Loop(route, cycle, level, min(pays), len(pays), True) if len(pays) >= _FEWEST_ROUNDS else None
                    )
            if sum(rewards) <= _LEAST_PAY * sum(map(abs, rewards)) or kit.binned([moment]).keys != [key]:
                return None
            pays.append(sum(rewards))
        return Loop(route, cycle, level, min(pays), len(pays), is_cut=False)
    return None
