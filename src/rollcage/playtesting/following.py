"""In a worker: play a route exactly, from its reset."""

import itertools
import zlib
from typing import NamedTuple

import numpy as np

from rollcage.envs.routes import Route
from rollcage.envs.rules import TERMINATED
from rollcage.playtesting.driver import Blocked, Failure, GameFailed
from rollcage.playtesting.kit import Kit
from rollcage.playtesting.moments import Moment
from rollcage.playtesting.moves import random_moves

_BLOCK = 64  # moments that are read at once
_SLIP = 0.1  # the chance of one, on each move
_SLIP_STEPS = 3
_SLIPS_TRIED = 12  # at each place
_PLACES_TRIED = 64
_HARDEST = 1e12


class Followed(NamedTuple):
    """Each list has an entry for the reset, and one for each step that was played."""

    digests: list[int]  # of all that was shown and paid
    keys: list[int]
    wins: dict[str | None, int]  # the first tick, by level
    failures: list[Failure]  # any observations outside their bounds, and then what ended it
    obstacle: str  # why the route couldn't be played to its end

    @property
    def steps(self) -> int:
        return len(self.digests) - 1


def follow(route: Route, kit: Kit, catches: bool = True) -> Followed:
    driver = kit.driver
    followed = Followed([], [], {}, [], "")
    moments: list[Moment] = []
    failure = None

    def read_block() -> None:
        if moments:
            records = kit.sights.read(moments)
            followed.digests.extend(
                zlib.crc32(repr((each.rewards, each.ending)).encode(), each.digest) for each in moments
            )
            followed.keys.extend(kit.binned(moments, records).keys if kit.knowledge.cells else ())
            followed.failures.extend(kit.offences(route.until(followed.steps), moments, records))
            moments.clear()

    try:
        driver.begin(route.seed)
        moments.append(driver.now)
        for row in route.actions:
            before = driver.now
            moments.append(driver.follow(row))
            if driver.now.is_win and not before.is_win:
                followed.wins.setdefault(before.level or driver.now.level, driver.depth)
            if len(moments) == _BLOCK:
                read_block()
    except GameFailed as failed:
        if not catches:
            raise
        failure = failed.failure
    except Blocked as blocked:
        followed = followed._replace(obstacle=str(blocked))
    read_block()
    followed.failures.extend([failure] if failure else [])
    return followed


def random_route(seed: int, steps: int, kit: Kit) -> Route:
    driver = kit.driver
    try:
        driver.begin(seed)
        for row in itertools.islice(random_moves(driver, np.random.default_rng(seed), is_uniform=True), steps):
            if driver.step(row).ending:
                break
    except Blocked:
        pass
    return driver.route() if driver.route().seed == seed else driver.joint.start(seed)


def difficulty_of(win: Route, kit: Kit) -> float:
    """The steps that a win takes someone who slips now and then, and starts again after a loss."""
    driver = kit.driver
    rng = np.random.default_rng(0)
    ticks = rng.permutation(win.steps)[:_PLACES_TRIED].tolist()
    lost = tried = 0
    try:
        for tick in ticks * _SLIPS_TRIED:
            driver.go_to(win.until(tick))
            for row in itertools.islice(random_moves(driver, rng, is_uniform=True), _SLIP_STEPS):
                if driver.step(row).ending:
                    break
            lost += driver.now.ending == TERMINATED and not driver.now.is_win
            tried += 1
    except (Blocked, GameFailed):
        pass
    log_tries = -win.steps * np.log1p(-_SLIP * lost / max(tried, 1))
    return float(win.steps * np.exp(min(log_tries, np.log(_HARDEST))))
