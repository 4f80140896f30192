"""Step one instance along routes, in a worker, and say what each step showed."""

import contextlib
import math
import time
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from rollcage.clock import TickClock
from rollcage.envs.buffers import LEVEL_KEY, POSITION_KEY, SUCCESS_KEY, label_of, numbers_in
from rollcage.envs.faults import Fault, GameError, fault_from
from rollcage.envs.instance import OneCopy
from rollcage.envs.routes import JointActions, Route
from rollcage.envs.rules import TERMINATED, TRUNCATED
from rollcage.envs.simulation import Simulation
from rollcage.envs.snapshots import PickledState, snapshotter_for
from rollcage.errors import Stopped
from rollcage.playtesting.keyframes import INTERVAL, Keyframes
from rollcage.playtesting.moments import Moment, Saved
from rollcage.playtesting.route_log import LOG_BYTES, RouteLog
from rollcage.spaces.game import GameSpec
from rollcage.spaces.search import Way
from rollcage.workers.attributes import Assigner, Attributes
from rollcage.workers.bench import Bench
from rollcage.workers.heartbeat import RESETTING, STEPPING
from rollcage.workers.shared import map_memory

_TIMES_SAVING = 2  # a replay goes on for so long between keyframes, at least
_THE_COPY = np.zeros(1, np.int64)


class Failure(NamedTuple):
    """A fault, and the route whose last step met it."""

    fault: Fault
    route: Route
    level: str | None


class GameFailed(Exception):
    """The game's own error is its cause."""

    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class Blocked(Exception):
    """A route can't be gone on with. The message says why."""


@dataclass(frozen=True)
class Driving:
    """What is the same in every worker."""

    spec: GameSpec
    time_limit: int | None
    attributes: Attributes
    real_time: float | None
    way: Way = "replay"
    fatal: frozenset[tuple[int, bytes]] = frozenset()  # digests and actions that have cost a worker


class Driver:
    """Its `now` is the latest moment. It raises GameFailed for the game's errors, and Blocked once out of time."""

    now: Moment
    _given_level: object  # as `info` last had it, which spares reading it on every step

    def __init__(self, bench: Bench, driving: Driving, log_name: str) -> None:
        self.driving = replace(driving, way="replay")
        self.spec = driving.spec
        self.joint = JointActions(self.spec)
        self.deadline = math.inf  # on `time.perf_counter`
        self.steps_taken = 0
        self.slowest_step = 0.0
        self.slowest_reset = 0.0
        self.last_reset = 0.0
        self.stepping = 0.0  # seconds, in all
        self.has_goal = False  # `info` has said whether a level was won
        self._bench = bench
        self._pace = TickClock(driving.real_time) if driving.real_time else None
        self._heartbeat = bench.heartbeat
        self._log = RouteLog(map_memory(log_name, LOG_BYTES), self.joint.width)
        self._header = self._log.header
        self._longest = min(driving.time_limit or math.inf, len(self._log.actions))
        self._snapshotter: PickledState | None = None
        self._keyframes = Keyframes()
        self._saving = 0.0  # seconds that the last one took
        if bench.game.spec.copies_as_built != self.spec.copies_as_built:
            bench.game = bench.relaunch(0, self.spec.batch)
        self._sit()

    @property
    def depth(self) -> int:
        """Steps since the reset."""
        return self._header.steps

    @property
    def has_snapshots(self) -> bool:
        return self._snapshotter is not None

    @property
    def steps_to_a_reset(self) -> int:
        """That take as long as one. An engine's is a whole launch."""
        return int(self.last_reset * self.steps_taken / self.stepping) if self.stepping else 0

    def route(self) -> Route:
        return self._log.route()

    def drive_by(self, driving: Driving) -> None:
        game = self._bench.game
        if driving.way != self.driving.way and isinstance(game, OneCopy):
            self._snapshotter = snapshotter_for(game.game, driving.way)
            self._keyframes = Keyframes()
        self.driving = driving

    def begin(self, seed: int) -> None:
        self._check_time()
        self._log.put(self.joint.start(seed))
        self._set_level(None)
        self._position: tuple[float, ...] | None = None
        self._is_win = False
        self._has_position = False
        began = time.perf_counter()
        try:
            if self.spec.seeded_at_launch:
                self._bench.game = self._bench.relaunch(seed, self.spec.batch)
                self._sit()
            self._heartbeat.phase = RESETTING
            self._heartbeat.ticks_ahead += 1
            for buffers in self.buffers:
                buffers.wipe(slice(None))
            if self.driving.attributes.values:
                Assigner(self._bench.game.access, 1, seed, can_read=False).assign(self.driving.attributes, _THE_COPY)
            self.simulation.reset(seed)
        except GameError as error:
            raise self._failed(error) from error
        finally:
            self._heartbeat.phase = STEPPING
        self.last_reset = time.perf_counter() - began
        self.slowest_reset = max(self.slowest_reset, self.last_reset)
        self._is_win = False
        self._look(ending=0)

    def step(self, row: np.ndarray) -> Moment:
        header = self._header
        if self._pace:
            self._pace.wait()
        began = time.perf_counter()
        if began > self.deadline:
            raise Blocked("time ran out")
        if self.driving.fatal and (self.now.digest, row.tobytes()) in self.driving.fatal:
            raise Blocked("that move is known to end the process")
        self._log.actions[header.steps] = row
        header.digest = self.now.digest
        header.steps += 1
        self._heartbeat.ticks_ahead += 1
        self.steps_taken += 1
        self._is_win = self._has_position = False
        try:
            is_over = self.simulation.advance(self.joint.split(row))
            if is_over and self.spec.copies_as_built > 1 and self._bench.game.finished()[0]:
                self._bench.game.restart(None)  # only the first copy's match counts
                is_over = False
        except GameError as error:
            raise self._failed(error) from error
        seconds = time.perf_counter() - began
        self.stepping += seconds
        self.slowest_step = max(self.slowest_step, seconds)
        self._look(self._ending() if is_over else TRUNCATED if header.steps >= self._longest else 0)
        return self.now

    def follow(self, row: np.ndarray) -> Moment:
        """A step that was chosen for another state, or another version of the game."""
        if self.now.ending:
            raise Blocked(f"the match is over after {self.depth:,} steps")
        for buffers, rows in zip(self.buffers, self.joint.split(row), strict=True):
            if buffers.masked:
                counts = buffers.codec.counts
                options = rows[:, : len(counts)].astype(np.int64) + np.cumsum([0, *counts[:-1]])
                if not np.take_along_axis(buffers.mask, options, axis=1)[buffers.deciding].all():
                    raise Blocked(f"the move of step {self.depth + 1:,} isn't legal")
        return self.step(row)

    def go_to(self, route: Route) -> None:
        """From the latest keyframe on the way. It leaves more behind, where that costs little beside the replay."""
        if keyframe := self._keyframes.latest_on(route):
            self.restore(keyframe)
        else:
            self.begin(route.seed)
        if keyframe and self.depth == route.steps:
            return
        saved_at = time.perf_counter()
        for row in route.actions[self.depth :]:
            if self.depth % INTERVAL == 0 and time.perf_counter() - saved_at > _TIMES_SAVING * self._saving:
                saved_at = self._keep_keyframe()
            self.follow(row)
        self._keep_keyframe()

    def save(self) -> Saved:
        snapshot = None
        with contextlib.suppress(Exception):  # it holds a handle just now, which leaves replay
            snapshot = self._snapshotter and self._snapshotter.take()
        return Saved(self.route(), self.now, snapshot)

    def restore(self, saved: Saved) -> None:
        if not (self._snapshotter and saved.snapshot):
            self.begin(saved.route.seed)
            for row in saved.route.actions:
                self.follow(row)
            return
        self._check_time()
        self._heartbeat.ticks_ahead += 1
        self._log.put(saved.route)
        try:
            self._snapshotter.restore(saved.snapshot)
        except GameError as error:
            raise self._failed(error) from error
        self.now = saved.moment
        self._set_level(saved.moment.level)
        self._position = saved.moment.position

    def render(self) -> Any:
        self._heartbeat.phase = RESETTING  # it may have a window to open
        try:
            return self._bench.game.render()
        except GameError as error:
            raise self._failed(error) from error
        finally:
            self._heartbeat.phase = STEPPING

    def beat(self) -> None:
        """For one who steps the simulation by other means."""
        self._heartbeat.ticks_ahead += 1
        self._check_time()

    def _sit(self) -> None:
        self.simulation = Simulation(self._bench.game, self.spec)
        self.buffers = self.simulation.buffers
        self._first_copy = len(self.buffers[0].reward) // self.spec.copies_as_built if self.spec.batch else math.inf
        for buffers in self.buffers:
            buffers.on_info = self._read_info
        self._shown = [array for each in self.buffers for array in (each.deciding, each.mask, *each.obs.values())]

    def _keep_keyframe(self) -> float:
        """Returns the time."""
        began = time.perf_counter()
        if self._snapshotter:
            self._keyframes.keep(self.save())
        self._saving = time.perf_counter() - began
        return began + self._saving

    def _check_time(self) -> None:
        if time.perf_counter() > self.deadline:
            raise Blocked("time ran out")

    def _ending(self) -> int:
        for buffers in self.buffers:
            for name, array in buffers.obs.items():
                array[buffers.ending > 0] = buffers.final[name][buffers.ending > 0]
        return TERMINATED if any((each.ending & TERMINATED).any() for each in self.buffers) else TRUNCATED

    def _look(self, ending: int) -> None:
        shown = b"".join([array.tobytes() for array in self._shown])
        rewards = [reward for buffers in self.buffers for reward in buffers.reward.tolist()]
        self.now = Moment(shown, zlib.crc32(shown), rewards, ending, self._is_win, self._level, self._position)

    def _read_info(self, column: int, info: Any, is_final: bool) -> None:
        """Any agent may win. The position is that of the first who gives one."""
        if column >= self._first_copy or not (type(info) is dict or isinstance(info, Mapping)):
            return
        if (success := info.get(SUCCESS_KEY)) is not None:
            self.has_goal = True
            if success is not False:
                self._is_win = self._is_win or bool(numbers_in({SUCCESS_KEY: success}).get(SUCCESS_KEY))
        level = info.get(LEVEL_KEY)
        if level is not None and level is not self._given_level:
            self._set_level(label_of(level))
            self._given_level = level if type(level) in (str, int) else None
        if not self._has_position and (position := info.get(POSITION_KEY)) is not None:
            self._has_position = True
            self._position = _as_position(position)

    def _set_level(self, level: str | None) -> None:
        self._level = level or None
        self._given_level = None
        self._header.level = (level or "").encode()

    def _failed(self, error: BaseException) -> GameFailed:
        if isinstance(error, Stopped):
            raise error
        return GameFailed(Failure(fault_from(error, 0, ""), self.route(), self._level))


def _as_position(value: Any) -> tuple[float, ...] | None:
    try:
        position = tuple(map(float, value))
    except (TypeError, ValueError, OverflowError):
        return None
    return position if len(position) in (2, 3) and math.isfinite(sum(position)) else None
