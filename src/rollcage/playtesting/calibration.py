"""The first random play: how long a step takes, how to bin states, and how to come back to one."""

import contextlib
import itertools
import time
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

import numpy as np

from rollcage.envs.faults import GameError
from rollcage.envs.instance import OneCopy
from rollcage.errors import InputError
from rollcage.playtesting.cells import Cells
from rollcage.playtesting.driver import Blocked, Failure, GameFailed
from rollcage.playtesting.kit import Kit
from rollcage.playtesting.moves import random_moves
from rollcage.playtesting.sights import Sights
from rollcage.playtesting.tester import Crew
from rollcage.probing.restoring import make_restorable
from rollcage.spaces.search import Way

_EPISODES = 16
_STEPS = 100  # of each


class _Sample(NamedTuple):
    features: np.ndarray
    path: np.ndarray
    failure: Failure | None


def calibrate(crew: Crew, seeds: Iterable[int], seconds: float) -> list[Failure]:
    """Fits the crew's cells. Returns what went wrong meanwhile."""
    tester = crew.testers[0]
    deadline = time.monotonic() + seconds
    samples = []
    failures = []
    for number, seed in zip(range(_EPISODES), seeds, strict=False):
        if (left := deadline - time.monotonic()) <= 0 and number:
            break
        sample = tester.ask(partial(_sample, seed, number), max(left, seconds / _EPISODES))
        if failure := sample if isinstance(sample, Failure) else sample.failure:
            failures.append(failure)
        if not isinstance(sample, Failure) and len(sample.features):
            samples.append(sample)
    paths = [each.path for each in samples]
    crew.learn(cells=Cells.fit([each.features for each in samples], paths, Sights(crew.spec).spans()))
    return failures


def choose_way_back(crew: Crew, seconds: float) -> None:
    """For a game that repeats. A bug that is met on the way leaves replay, which always works."""
    way = crew.testers[0].ask(_prove_way, seconds)
    crew.drive(way="replay" if isinstance(way, Failure) else way)


def _sample(seed: int, number: int, kit: Kit) -> _Sample:
    driver = kit.driver
    moments = []
    failure = None
    try:
        driver.begin(seed)
        moments.append(driver.now)
        for row in itertools.islice(random_moves(driver, np.random.default_rng(number)), _STEPS):
            if driver.step(row).ending:
                break
            moments.append(driver.now)
    except GameFailed as failed:
        failure = failed.failure
    except Blocked:
        pass
    features = kit.sights.features(kit.sights.read(moments)) if moments else np.zeros((0, 0))
    return _Sample(features, np.array([each.position[:2] for each in moments if each.position]), failure)


def _prove_way(kit: Kit) -> Way:
    simulation = kit.driver.simulation
    if not isinstance(simulation.instance, OneCopy) or kit.driver.spec.seeded_at_launch:
        return "replay"
    kit.driver.begin(0)
    simulation.before_step = kit.driver.beat
    with contextlib.suppress(InputError, *GameError):
        return make_restorable(simulation)
    return "replay"
