"""Send the testers on errands, and keep what they bring back."""

import itertools
import math
import random
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from rollcage.envs.routes import JointActions, Route
from rollcage.envs.rules import TERMINATED
from rollcage.playtesting.archive import Cell, Level, Path
from rollcage.playtesting.balance import Balance
from rollcage.playtesting.driver import Failure
from rollcage.playtesting.following import follow
from rollcage.playtesting.suspects import Suspects
from rollcage.playtesting.tester import Crew, Tester
from rollcage.playtesting.trips import Errand, Trip, run_errands
from rollcage.workers.messages import Player

_CALL_SECONDS = 0.05
_MOST_ERRANDS = 256  # in a call
_SCOUTING_STEPS = 4
_MATCH_STEPS = 2000
_TRIP_STEPS = (8, 16, 32, 64)
_OPEN_LEVELS = 64  # that are yet to be won
_MOST_LEVELS = 1000
_SEEDS_WITHOUT_NEWS = 64  # after which no more levels are looked for
_CELL_BYTES = 700  # besides its actions
_ARCHIVE_BYTES = 300_000_000
_UNWON_SHARE = 0.85
# Of the time.
_SHARES = {"scouting": 0.1, "fresh": 0.15, "guided": 0.15, "returning": 0.6}

_Order = tuple[Path, Errand]


class Exploration:
    """`seeds` are all that it may reset with; by default, it counts from 0."""

    def __init__(self, crew: Crew, seed: int, seeds: Sequence[int] | None) -> None:
        self.crew = crew
        self.levels: dict[str | None, Level] = {}
        self.suspects = Suspects()
        self.random_balance = Balance(crew.spec)
        self.agent_balance = Balance(crew.spec)
        self.longest = 0  # match so far, which tells a time limit from another ending
        self.has_skipped_levels = False
        self.returns = True  # to cells; in a game that doesn't repeat, no route would lead back to one
        self.players: Sequence[Player] = ()
        self._seeds = seeds
        self._rng = random.Random(seed)
        self._joint = JointActions(crew.spec)
        self._lock = threading.Lock()
        self._given: list[_Order] = []
        self._spent = defaultdict[str, float](float)  # seconds
        self._sizes = dict.fromkeys(_SHARES, 1)  # errands in a call
        self._drawn = {kind: self.seeds() for kind in _SHARES}
        self._scouted = self._scouted_at_news = 0
        self._deadline = self._last_admission = math.inf

    def seeds(self) -> Iterator[int]:
        return itertools.cycle(self._seeds) if self._seeds else itertools.count()

    def start_from(self, route: Route) -> None:
        """Play this first, and explore on from all along it."""
        self._given.append((Path(route.seed), Errand(route.until(0), route.steps, script=route.actions)))

    def start_from_recording(self, seed: int, by_agent: Sequence[np.ndarray]) -> None:
        steps = sum(map(len, by_agent))
        self._given.append((Path(seed), Errand(self._joint.start(seed), steps, recording=by_agent)))

    def run(self, seconds: float, on_progress: Callable[[], None], on_interrupt: Callable[[], None]) -> None:
        self._deadline = time.monotonic() + seconds
        self._last_admission = self._deadline - seconds / 2

        def interrupt() -> None:
            self.stop()
            on_interrupt()

        self.crew.each(lambda tester, _: self._work(tester, on_progress), self.crew.testers, interrupt)

    def stop(self) -> None:
        self._deadline = 0

    def add_failure(self, failure: Failure) -> None:
        self.suspects.add_failure(failure)
        if level := self._level(failure.level) if failure.level or None in self.levels else None:
            level.has_failed = True

    def add_win(self, level: Level, route: Route) -> None:
        if level.win is None:
            level.first_win = level.steps
        if level.win is None or route.steps < level.win.steps:
            level.win = route

    def route_to(self, path: Path) -> Route:
        return path.route(self._joint.width)

    def _work(self, tester: Tester, on_progress: Callable[[], None]) -> None:
        while (left := self._deadline - time.monotonic()) > 0:
            with self._lock:
                kind, orders = self._next_orders()
                call = partial(run_errands, [errand for _, errand in orders], self._rng.getrandbits(63), _CALL_SECONDS)
                self._spent[kind] += _CALL_SECONDS  # so that the next tester doesn't do the same
            began = time.monotonic()
            trips = tester.ask(call, left)
            if isinstance(trips, Failure):
                self._take_loss(tester, trips)
                continue
            with self._lock:
                seconds = time.monotonic() - began
                self._spent[kind] += seconds - _CALL_SECONDS
                self._sizes[kind] = max(
                    1, min(_MOST_ERRANDS, 2 * len(trips), int(len(trips) * _CALL_SECONDS / seconds))
                )
                for (path, errand), trip in zip(orders, trips, strict=False):
                    self._take(path, errand, trip)
                on_progress()

    def _take_loss(self, tester: Tester, failure: Failure) -> None:
        """A step that is only slow must not bar the way for the rest of the time, so a new hang is waited out."""
        if failure.fault.kind == "hang" and failure.fault.cause not in self.suspects.failures:
            waited = tester.ask(partial(follow, failure.route), avoids=False, is_patient=True)
            if not isinstance(waited, Failure) and waited.steps == failure.route.steps:
                self.crew.drive(fatal=frozenset())
                return
        with self._lock:
            self.add_failure(failure)

    def _next_orders(self) -> tuple[str, list[_Order]]:
        if self._given:
            return "given", [self._given.pop()]
        searchable = [level for level in self.levels.values() if level.cells]
        is_possible = {
            "scouting": self._is_scouting,
            "fresh": True,
            "guided": bool(self.players),
            "returning": self.returns and bool(searchable),
        }
        kind = min(filter(is_possible.__getitem__, _SHARES), key=lambda each: self._spent[each] / _SHARES[each])
        if kind == "returning":
            return kind, self._returns(searchable, self._sizes[kind])
        if kind == "scouting":  # every seed must be tried, so no call may run out of time for one
            self._scouted += 1
        return kind, [self._from_reset(kind) for _ in range(1 if kind == "scouting" else self._sizes[kind])]

    @property
    def _is_scouting(self) -> bool:
        if self._seeds:
            return self._scouted < len(self._seeds)
        return self._has_room and self._scouted < self._scouted_at_news + _SEEDS_WITHOUT_NEWS

    @property
    def _has_room(self) -> bool:
        """For another level. One that came late would have too little time to be judged."""
        if self._seeds or len(self.levels) < _OPEN_LEVELS:
            return len(self.levels) < _MOST_LEVELS
        unwon = sum(level.win is None for level in self.levels.values())
        return unwon < _OPEN_LEVELS and len(self.levels) < _MOST_LEVELS and time.monotonic() < self._last_admission

    def _from_reset(self, kind: str) -> _Order:
        seed = next(self._drawn[kind])
        route = self._joint.start(seed)
        if kind == "scouting":
            return Path(seed), Errand(route, _SCOUTING_STEPS)
        if kind == "guided":
            return Path(seed), Errand(route, 10 * _MATCH_STEPS, players=self.players)
        return Path(seed), Errand(route, _MATCH_STEPS, is_uniform=self._rng.random() < 0.7)

    def _returns(self, levels: list[Level], count: int) -> list[_Order]:
        unwon = [level for level in levels if level.win is None]
        if unwon and self._rng.random() < _UNWON_SHARE:
            levels = unwon
        # One that still yields something new deserves more than one that has long run dry.
        level = min(self._rng.choices(levels, k=8), key=lambda each: 2 * each.steps - each.last_landmark)
        orders = []
        for _ in range(count):
            path = level.choose(self._rng)
            orders.append((path, Errand(self.route_to(path), self._rng.choice(_TRIP_STEPS))))
        return orders

    def _take(self, start: Path, errand: Errand, trip: Trip) -> None:
        for failure in trip.failures:
            self.add_failure(failure)
        if trip.loop:
            self.suspects.add_loop(trip.loop)
        room = max(256, _ARCHIVE_BYTES // (_CELL_BYTES + 256 * self._joint.width) // max(1, len(self.levels)))
        cells: list[tuple[int, Cell]] = []
        for visit in trip.visits:
            if level := self._level(visit.level):
                cells.append((visit.tick, level.visit(visit, start, trip.actions, room, self._rng)))
        for name, ticks in trip.ticks.items():
            if level := self.levels.get(name):
                level.steps += ticks
        for name, tick in trip.wins.items():
            if level := self.levels.get(name):
                self.add_win(level, errand.route.then(trip.actions[:tick]))

        depth = start.steps + len(trip.actions)
        self.longest = max(self.longest, depth if trip.ending else 0)
        is_lost = trip.ending == TERMINATED and len(trip.actions) not in trip.wins.values() and depth < self.longest
        escapes = [tick for tick, cell in cells if cell.escapes]
        last_escape = len(trip.actions) if is_lost else max([-1, *escapes, *trip.wins.values()])
        for tick, cell in cells:
            cell.escapes = tick <= last_escape
        name, place = trip.last
        if trip.ending and place and (level := self.levels.get(name)):
            level.note_place(place, room, is_death=is_lost)
        if (errand.players or errand.recording) and (level := self.levels.get(name)) and len(trip.actions) > 1:
            last = len(trip.actions) - bool(trip.ending)
            for tick in (last, self._rng.randrange(last)):
                level.note_guided(start.then(trip.actions[:tick]), self._rng)
        if trip.sample:
            self._take_match(errand, trip)

    def _take_match(self, errand: Errand, trip: Trip) -> None:
        assert trip.sample
        (self.agent_balance if errand.players else self.random_balance).add(trip.sample)
        for name in trip.ticks.keys() & self.levels.keys():
            level = self.levels[name]
            (level.agent_matches if errand.players else level.random_matches)[name in trip.wins] += 1

    def _level(self, name: str | None) -> Level | None:
        if name not in self.levels:
            if not self._has_room:
                self.has_skipped_levels = True
                return None
            self.levels[name] = Level(name)
            self._scouted_at_news = self._scouted
        return self.levels[name]
