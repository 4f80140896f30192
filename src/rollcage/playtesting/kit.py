"""What a worker keeps from one call of a playtest to the next."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from rollcage.envs.faults import Fault
from rollcage.envs.routes import Route
from rollcage.playtesting.cells import Cells, Landmarks, Place
from rollcage.playtesting.driver import Driver, Driving, Failure, GameFailed
from rollcage.playtesting.identity import Identity
from rollcage.playtesting.moments import Moment
from rollcage.playtesting.moves import IdleMoves
from rollcage.playtesting.sights import Sights
from rollcage.workers.bench import Bench
from rollcage.workers.heartbeat import STEPPING


@dataclass(frozen=True)
class Knowledge:
    """What has been learned of the game. Every call brings the latest."""

    driving: Driving
    checks_bounds: bool
    cells: Cells | None = None  # until they have been fitted


class Answer(NamedTuple):
    """Of a call that the worker survived."""

    value: Any  # the function's, or a `Failure`
    steps: int
    slowest_step: float
    slowest_reset: float
    has_goal: bool
    takes_seeds: bool


class Binned(NamedTuple):
    """Some moments, as cells."""

    keys: list[int]
    places: list[Place | None]
    bins: np.ndarray


class Kit:
    """A driver, and the means to read its moments."""

    knowledge: Knowledge

    def __init__(self, driver: Driver) -> None:
        self.driver = driver
        self.sights = Sights(driver.spec)
        self.landmarks = defaultdict[str | None, Landmarks](Landmarks)  # by level
        self.idle_moves = IdleMoves(driver)
        self._identity: Identity | None = None

    def identity(self, seed: int) -> Identity | None:
        """The first call plays a little, from that seed. None where the game's state can't be read."""
        self._identity = self._identity or Identity.of(self.driver, seed)
        return self._identity

    @property
    def cells(self) -> Cells:
        assert self.knowledge.cells
        return self.knowledge.cells

    def binned(self, moments: Sequence[Moment], records: np.ndarray | None = None) -> Binned:
        cells = self.cells
        bins = cells.bins(self.sights.features(self.sights.read(moments) if records is None else records))
        places = [cells.place(each.position) for each in moments]
        return Binned(cells.keys(bins, places), places, bins)

    def offences(self, route: Route, moments: Sequence[Moment], records: np.ndarray) -> list[Failure]:
        """Observations outside their spaces, among the moments that the route ends with."""
        if not self.knowledge.checks_bounds:
            return []
        first = route.steps + 1 - len(moments)
        return [
            Failure(Fault(0, "bad value", problem), route.until(first + index), moments[index].level)
            for problem, index in self.sights.offences(records, has_ended=bool(moments[-1].ending))
        ]


def call_with_kit(
    knowledge: Knowledge, log_name: str, seconds: float, reraises: bool, function: Callable[[Kit], Any], bench: Bench
) -> Answer:
    """The driver refuses to step after so many seconds. With `reraises`, a game's own error goes to the caller."""
    kit: Kit = bench.kept or Kit(Driver(bench, knowledge.driving, log_name))
    bench.kept = kit
    kit.knowledge = knowledge
    driver = kit.driver
    driver.drive_by(knowledge.driving)
    driver.deadline = time.perf_counter() + seconds if math.isfinite(seconds) else math.inf
    before = driver.steps_taken
    bench.heartbeat.phase = STEPPING
    try:
        value = function(kit)
    except GameFailed as failed:
        if reraises and failed.__cause__:
            raise failed.__cause__ from failed.__cause__.__cause__
        value = failed.failure
    steps = driver.steps_taken - before
    takes_seeds = bench.game.takes_seeds or driver.spec.batch is not None
    return Answer(value, steps, driver.slowest_step, driver.slowest_reset, driver.has_goal, takes_seeds)
