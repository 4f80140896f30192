"""In a worker: go back to a state, play on from it, and say what was new."""

import contextlib
import itertools
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from rollcage.envs.routes import Route
from rollcage.playtesting.balance import Sample, sample_of
from rollcage.playtesting.cells import Place
from rollcage.playtesting.driver import Blocked, Failure, GameFailed
from rollcage.playtesting.kit import Kit
from rollcage.playtesting.loops import Loop, find_loop
from rollcage.playtesting.moments import Moment
from rollcage.playtesting.moves import agents_moves, random_moves, recorded_moves
from rollcage.workers.messages import Player

_MOST_BYTES = 100_000_000  # that one trip's moments show
_THOROUGH = 0.25  # the share of trips that make idle moves too, since those may change something unseen


class Errand(NamedTuple):
    """Where to start, and who plays on from there. That is chance, unless one of the last three is given."""

    route: Route
    steps: int  # at most, where coming back is quick
    is_uniform: bool = False
    players: Sequence[Player] = ()
    recording: Sequence[np.ndarray] = ()  # each agent's actions
    script: np.ndarray | None = None  # those of a route


class Visit(NamedTuple):
    """A trip's first time in a cell."""

    level: str | None
    key: int
    tick: int  # of the trip
    place: Place | None
    is_landmark: bool
    earned: float  # on the trip so far
    situation: int = 0


@dataclass
class Trip:
    """What came of an errand. Its ticks count from where the route ended."""

    actions: np.ndarray
    visits: list[Visit] = field(default_factory=list)  # without the moment in which it ended
    ticks: dict[str | None, int] = field(default_factory=dict)  # by level
    wins: dict[str | None, int] = field(default_factory=dict)  # the first tick, by level
    ending: int = 0
    last: tuple[str | None, Place | None] = (None, None)
    failures: list[Failure] = field(default_factory=list)
    loop: Loop | None = None
    sample: Sample | None = None  # of a whole match, by uniform chance or by the players


def run_errands(errands: Sequence[Errand], seed: int, seconds: float, kit: Kit) -> list[Trip]:
    """As many as begin within that time, and at least one."""
    rng = np.random.default_rng(seed)
    until = time.perf_counter() + seconds
    trips = []
    for errand in errands:
        trips.append(_make_trip(kit, errand, rng))
        if time.perf_counter() > until:
            break
    return trips


def _make_trip(kit: Kit, errand: Errand, rng: np.random.Generator) -> Trip:
    driver = kit.driver
    trip = Trip(errand.route.actions[:0])
    moments: list[Moment] = []
    is_stored = bool(errand.recording) or errand.script is not None
    try:
        with contextlib.suppress(Blocked):
            driver.go_to(errand.route)
            moments.append(driver.now)
            # Or the way back would take most of the time.
            more = 0 if driver.has_snapshots else int(rng.integers(1 + errand.route.steps + driver.steps_to_a_reset))
            steps = 0 if driver.now.ending else min(errand.steps + more, _MOST_BYTES // len(driver.now.shown))
            for row in itertools.islice(_moves(kit, errand, rng), steps):
                moments.append(driver.follow(row) if is_stored else driver.step(row))
                if driver.now.ending:
                    break
    except GameFailed as failed:
        trip.failures.append(failed.failure)
    if not moments:
        return trip
    route = driver.route().until(errand.route.steps + len(moments) - 1)
    trip.actions = route.actions[errand.route.steps :]
    records = kit.sights.read(moments)
    trip.failures += kit.offences(route, moments, records)
    keys = _note_visits(kit, trip, moments, records)
    if trip.ending and (errand.is_uniform or errand.players):
        trip.sample = sample_of(kit, trip.actions, moments, records)
    if driver.has_goal:
        try:
            trip.loop = find_loop(kit, route, errand.route.steps, moments, keys, rng)
        except GameFailed as failed:
            trip.failures.append(failed.failure)
    return trip


def _moves(kit: Kit, errand: Errand, rng: np.random.Generator) -> Iterator[np.ndarray]:
    if errand.script is not None:
        return iter(errand.script)
    if errand.players:
        return agents_moves(kit.driver, rng, errand.players)
    if errand.recording:
        return recorded_moves(kit.driver, errand.recording)
    moves = random_moves(kit.driver, rng, errand.is_uniform)
    return moves if errand.is_uniform or rng.random() < _THOROUGH else kit.idle_moves.left_out_of(moves)


def _note_visits(kit: Kit, trip: Trip, moments: list[Moment], records: np.ndarray) -> list[int]:
    """Returns each moment's key. A win belongs to the level that its step began in."""
    keys, places, bins = kit.binned(moments, records)
    situations = kit.cells.situations(bins, places)
    trip.ending = moments[-1].ending
    trip.last = moments[-1].level, places[-1]
    by_level = defaultdict[str | None, dict[int, Visit]](dict)
    earned = 0.0
    for tick, moment in enumerate(moments):
        if tick:
            earned += sum(moment.rewards)
            level = moments[tick - 1].level or moment.level
            trip.ticks[level] = trip.ticks.get(level, 0) + 1
            if moment.is_win and not moments[tick - 1].is_win:
                trip.wins.setdefault(level, tick)
        level = moment.level or moments[min(1, len(moments) - 1)].level  # a reset may have no info
        if not moment.ending and keys[tick] not in by_level[level]:
            by_level[level][keys[tick]] = Visit(level, keys[tick], tick, places[tick], False, earned, situations[tick])
    for level, by_key in by_level.items():
        visits = list(by_key.values())
        for index in kit.landmarks[level].find(bins[[each.tick for each in visits]]):
            visits[index] = visits[index]._replace(is_landmark=True)
        trip.visits += visits
    return keys
