"""The collector that steps its instances a tick at a time, with actors in NumPy."""

import math
import pickle
import time
from collections.abc import Sequence
from functools import partial

import numpy as np

from rollcage.clock import TickClock
from rollcage.envs.faults import GameError
from rollcage.envs.generators import Seeder
from rollcage.errors import Mismatch
from rollcage.spaces.values import Reader
from rollcage.workers.attributes import Attributes
from rollcage.workers.backlog import Backlog
from rollcage.workers.collector import Assignment, Collector
from rollcage.workers.heartbeat import RESETTING, STEPPING, Heartbeat
from rollcage.workers.instance_runner import InstanceRunner
from rollcage.workers.messages import (
    Called,
    Collected,
    GameInfo,
    NoResult,
    Prepared,
    RolloutRequest,
    Seating,
    Timing,
)
from rollcage.workers.rewinding import Rewinder
from rollcage.workers.role_runner import RoleRunner
from rollcage.workers.tape import COPIES, JournalEntry


class SteppingCollector(Collector):
    """On each tick the roles decide, the games step, the rules check what came of it, and the tape takes that."""

    _running: list[InstanceRunner]  # built, and in a match
    _request: RolloutRequest | None  # the latest
    _next_cut: float  # no match can have lasted too long before this tick of the job
    _backlog: Backlog | None = None  # in a job that plays on
    _tick: int | None = None  # the next, while a rollout is under way
    _rewinder: Rewinder | None = None  # in a job that restores

    def prepare(
        self,
        assignment: Assignment | None,
        seeds: dict[int, int],
        seatings: Sequence[Seating],
        attributes: Attributes | None = None,
    ) -> Prepared:
        if self._backlog and self._tick is not None:  # an instance can only join at the start of a rollout
            self._backlog.add(self._end_rollout())
        prepared = super().prepare(assignment, seeds, seatings, attributes)
        if self._backlog:  # it doesn't wait for other workers to launch
            self._request = self._request or RolloutRequest(tuple(seatings))
        return prepared

    def collect(self, request: RolloutRequest) -> Collected:
        self._take(request)
        if not self._backlog:
            self._begin_rollout()
            self._play(self.job.ticks)
            return self._end_rollout()
        self._backlog.clear_tape(self._heartbeat)
        while not self._backlog.rollouts:
            self._play_into_backlog(self._backlog)
        return self._backlog.hand_over(self._heartbeat)

    def play_on(self) -> bool:
        backlog = self._backlog
        if not (backlog and backlog.has_room and self._request and self._running) or self._heartbeat.halt:
            return False
        with backlog.keeping_errors():
            self._play_into_backlog(backlog)
        return True

    def save_match(self) -> Called | NoResult:
        assert self._rewinder
        try:
            self._rewinder.save()
        except GameError as error:
            self._drop(self._rewinder.instance.index, error, "while its state was being saved")
            return NoResult()
        return Called({0: pickle.dumps(True)})

    def restore_match(self, tick: int) -> Called | NoResult:
        """Also once it is over, if a quota kept the next from beginning."""
        assert self._rewinder
        instance = self._rewinder.instance
        self._heartbeat.phase = RESETTING
        try:
            is_same = self._rewinder.restore(tick)
        except GameError as error:
            self._drop(instance.index, error, "while its state was being restored")
            return NoResult()
        self._running = [instance]
        self._next_cut = 0  # to be worked out anew
        return Called({0: pickle.dumps(is_same)})

    def close(self) -> NoResult:
        self._backlog = None
        return super().close()

    def _assign(self, assignment: Assignment) -> None:
        job = self.job
        storage = assignment.storage
        self._backlog = None
        if job.plays_on:
            storage = self._backlog = Backlog(storage)
        arrays, self._add_to_journal = storage.open()
        # The supervisor trusts this count of ticks, so it can't be of a tape that the supervisor doesn't read.
        self._progress = Heartbeat() if job.plays_on else self._heartbeat
        self._request = None
        self._pace = TickClock(self._source.real_time) if self._source.real_time else None
        self._indices = assignment.instances
        self._running = []
        self._may_end_unmoved = len(job.spec.agents) > 1 and not (job.spec.batch or job.spec.endless)
        self._last_reset = 0.0
        self._longest_match = 0
        self._limit = min(filter(None, (self._source.time_limit, job.longest_match)), default=math.inf)
        self._next_cut = self._limit
        self._seeder = Seeder(is_needed=job.shares_no_generators)
        self._marks = arrays[COPIES]
        self._stops = self._marks["stop"][0]
        copies = len(self._stops)
        self._roles = [
            RoleRunner(job, role, copies, arrays[role], self._add_to_journal) for role in range(len(job.spec.roles))
        ]
        state_space = job.spec.state if job.keep_state else None
        self._state_reader = Reader(state_space, "state") if state_space else None
        self._state = state_space.zeros(copies) if state_space else {}

    def _begin(self, instance: InstanceRunner, seed: int, seatings: Sequence[Seating]) -> None:
        began = time.perf_counter()
        slot = self._indices.index(instance.index)
        beat = partial(self._heartbeat.beat, instance.index)
        instance.start(self.job, slot, self._roles, seed, seatings, self._attributes, self._seeder, beat)
        self._last_reset = time.perf_counter() - began
        self._look_at(instance)
        for role in self._roles:
            if error := instance.first_of(role.role, role.buffers.bad_turns()):
                raise error
        self._running = sorted({*self._running, instance}, key=lambda each: each.index)
        if self._pace:
            self._pace.excuse()
        self._rewinder = Rewinder(self.job, instance, self._roles, seed) if self.job.restores_by else None

    def _leave(self, instance: InstanceRunner) -> None:
        self._running = [each for each in self._running if each is not instance]  # a new list: a loop may be on the old
        for role, columns in zip(self._roles, instance.columns, strict=False):
            if columns.buffers is role.buffers:  # else it failed before it could sit down to this job
                role.wipe(columns.span)

    def _take(self, request: RolloutRequest) -> None:
        self._request = request
        self._attributes = request.attributes or self._attributes
        if request.quota is not None:
            self._quota = np.array([request.quota.get(copy, 0) for copy in self.job.copies_of(self._indices)])
        for index, arrays in request.weights.items():
            self.job.players[index].actor.load(arrays)

    def _play_into_backlog(self, backlog: Backlog) -> None:
        """One tick."""
        if self._tick is None:
            self._begin_rollout()
        assert self._tick is not None
        if not self._play(self._tick + 1) or self._tick == self.job.ticks:
            backlog.add(self._end_rollout())
        self._heartbeat.ticks_ahead += 1

    def _begin_rollout(self) -> None:
        request = self._request
        assert request
        self._tick = 0
        self._timing = Timing()
        for name in ("over", "cut", "fresh", "stop"):
            self._marks[name].fill(0)
        self._resetting = 0.0
        for instance in self._running:
            self._stops[instance.span] = self.job.ticks
            if request.quota is not None and self._park_those_done(instance, stop=0):
                continue
            self._marks["fresh"][0, instance.span] = instance.fresh
            instance.fresh = False
            for role, columns in zip(self._roles, instance.columns, strict=True):
                role.draw_noise(columns.span, instance.rng)
        for role in self._roles:
            role.rewind()
        for name, array in self._state.items():
            self._marks[f"obs/{name}"][0] = array
        self._heartbeat.phase = STEPPING
        self._progress.committed = 0

    def _play(self, until: int) -> bool:
        """Up to that tick. False if it had to stop before."""
        request = self._request
        assert request and self._tick is not None
        # Locals, because the loop below runs for every step of every instance.
        job = self.job
        heartbeat = self._heartbeat
        progress = self._progress
        roles = self._roles
        pace = self._pace
        paced = late = 0
        clock = time.perf_counter
        needs_more = job.keep_state or job.render or job.spec.endless
        buffers = roles[0].buffers
        finished: dict[InstanceRunner, np.ndarray] = {}  # the copies of each whose matches have just ended
        unattended = self._unattended(request)
        acting = 0.0
        cpu_at_start = time.process_time()
        began = clock()
        for tick in range(self._tick, until):
            if not self._running or heartbeat.halt or request.only_look:
                break
            acting -= clock()
            for role in roles:
                role.decide(tick)
            acting += clock()
            if pace:
                paced += 1
                late += pace.wait()
            for instance in self._running:
                heartbeat.instance = instance.index
                try:
                    if not (ended := instance.step()):
                        continue
                    if instance in unattended:
                        instance.self_begun += ended
                    else:
                        finished[instance] = instance.game.finished()
                except GameError as error:
                    self._fail(instance, error, tick)
            if buffers.clock >= self._next_cut:
                self._cut_long_matches(tick, finished)
            for role in roles:
                if refusals := role.buffers.bad_outcomes():
                    self._refuse(role, refusals, tick)
            if needs_more:
                self._after_step(request, tick, finished)
            if finished:
                for instance, copies in finished.items():
                    if instance.index in self._built:  # else it has failed since
                        self._next_matches(instance, copies, request, tick)
                finished.clear()
            for role in roles:
                if refusals := role.buffers.bad_turns():
                    if job.spec.is_solo_batch:  # so that a match that ended well is kept
                        self._marks["over"][tick] |= buffers.ending != 0
                    self._refuse(role, refusals, tick)
            for role in roles:
                role.commit(tick)
            progress.committed = self._tick = tick + 1
        cpu = time.process_time() - cpu_at_start
        self._timing += Timing(clock() - began - acting, acting, cpu, paced=paced, late=late)
        return self._tick == until

    def _unattended(self, request: RolloutRequest) -> set[InstanceRunner]:
        """Those for which nothing has to be done when a match ends. Settling the rollout finds their matches."""
        if request.quota is not None or self._limit < math.inf or self._pace or self.job.render or self.job.levels:
            return set()
        return {each for each in self._running if each.plays_by_itself(request.seatings, self._attributes)}

    def _end_rollout(self) -> Collected:
        self._stops.clip(max=self._tick, out=self._stops)
        if self._rewinder:
            self._rewinder.note_rollout(self._tick or 0)
        self._tick = None
        buffers = self._roles[0].buffers
        if buffers.statistics:
            self._add_to_journal(JournalEntry("statistics", 0, 0, buffers.statistics))
            buffers.statistics = {}
        return Collected(self._timing + Timing(resetting=self._resetting), self._game_info())

    def _after_step(self, request: RolloutRequest, tick: int, finished: dict[InstanceRunner, np.ndarray]) -> None:
        """What only some jobs need: the global state, frames, and reseating in endless games."""
        for instance in self._running:
            try:
                self._look_at(instance, is_last=instance in finished)
                if self.job.spec.endless and self._attributes.values:
                    instance.assign_ahead(self._attributes)
            except GameError as error:
                self._fail(instance, error, tick)
                continue
            if instance in finished:
                self._write_state(instance, "final", tick)
            else:
                self._write_state(instance, "obs", tick + 1)
            if self.job.spec.endless:
                instance.count_new_episodes()
                instance.reseat_new_episodes(request.seatings)

    def _cut_long_matches(self, tick: int, finished: dict[InstanceRunner, np.ndarray]) -> None:
        """At `time_limit`, or at the job's own limit, which is marked on the tape."""
        longest_left = 0
        for instance in self._running:
            lengths = instance.match_lengths()
            ended = finished.get(instance, np.zeros(0, np.int64))
            lengths[ended] = 0
            is_long = lengths >= self._limit
            longest_left = max(longest_left, int(lengths[~is_long].max(initial=0)))
            if not is_long.any():
                continue
            try:
                copies = instance.game.cut(np.flatnonzero(is_long))
            except GameError as error:
                self._fail(instance, error, tick)
                continue
            if len(copies):
                finished[instance] = np.union1d(ended, copies)
                self._marks["cut"][tick, instance.span][copies] = self._limit != self._source.time_limit
        self._next_cut = self._roles[0].buffers.clock + self._limit - longest_left

    def _next_matches(self, instance: InstanceRunner, copies: np.ndarray, request: RolloutRequest, tick: int) -> None:
        self._marks["over"][tick, instance.span][copies] = True
        if not (self.job.spec.endless or self.job.spec.is_solo_batch):
            earliest = min(instance.match_began[copies].tolist())  # for a few, quicker than NumPy's
            self._longest_match = max(self._longest_match, instance.clock - earliest)
        for role, columns in zip(self._roles, instance.columns, strict=True) if self._may_end_unmoved else ():
            if role.buffers.has_unpaid:
                role.note_unmoved(tick, columns.span, int(instance.match_began[0]))
        if request.quota is not None and not self.job.spec.endless:
            self._quota[instance.span][copies] -= 1
            if self._park_those_done(instance, stop=tick + 1):
                return
        self._heartbeat.instance = instance.index
        self._heartbeat.phase = RESETTING
        self._resetting -= time.perf_counter()
        try:
            instance.favoured_seeds = request.favoured_seeds
            instance.begin_matches(copies, request.seatings, self._attributes)
            instance.restart()
            self._look_at(instance)
            self._write_state(instance, "obs", tick + 1)
        except GameError as error:
            self._fail(instance, error, tick)
        self._resetting += time.perf_counter()
        if self._pace:
            self._pace.excuse()
        self._heartbeat.phase = STEPPING

    def _park_those_done(self, instance: InstanceRunner, stop: int) -> bool:
        """End the tape of each copy that has met its quota. True if none is left, so that the instance can rest."""
        is_done = self._quota[instance.span] <= 0
        stops = self._stops[instance.span]
        stops[is_done] = np.minimum(stops[is_done], stop)
        if self.job.searches_by:  # a batch goes on stepping them
            self._roles[0].turns[instance.columns[0].span].reshape(instance.copies, -1)[is_done] = None
        if not is_done.all():
            return False
        self._leave(instance)
        return True

    def _refuse(self, role: RoleRunner, refusals: list[tuple[int, Mismatch]], tick: int) -> None:
        for instance in self._running:
            if error := instance.first_of(role.role, refusals):
                self._fail(instance, error, tick)

    def _fail(self, instance: InstanceRunner, error: BaseException, tick: int) -> None:
        """The tick is void, except for a copy that had ended its match well before its reset went wrong."""
        in_reset = self._marks["over"][tick, instance.span]
        stops = self._stops[instance.span]
        np.minimum(stops, tick + in_reset, out=stops)
        is_reset = bool(in_reset.all())
        self._drop(instance.index, error, instance.place(is_reset), instance.latest_seed if is_reset else None)

    def _look_at(self, instance: InstanceRunner, is_last: bool = False) -> None:
        """Read its global state and its frame, if the job wants them."""
        if self._state_reader:
            for name, array in self._state_reader.read(instance.game.state()).items():
                if is_last and not np.isfinite(array).all():  # not worth the match's outcome: the one before stands in
                    continue
                self._state_reader.check_finite(self._state_reader.space.by_name[name], array)
                self._state[name][instance.span] = array
        if self.job.render and instance.index == 0:
            frame = instance.game.render()
            if self.job.render == "frames" and frame is not None:
                self._add_to_journal(JournalEntry("frame", 0, 0, np.array(frame)))

    def _write_state(self, instance: InstanceRunner, field: str, tick: int) -> None:
        for name, array in self._state.items():
            self._marks[f"{field}/{name}"][tick, instance.span] = array[instance.span]

    def _game_info(self) -> GameInfo:
        readers = [role.buffers.reader for role in self._roles]
        every = [*readers, self._state_reader] if self._state_reader else readers
        return GameInfo(
            dialect=self._running[0].game.dialect if self._running else "",
            repairs=tuple(text for reader in readers for text in reader.repairs.values()),
            warnings=tuple(text for reader in every for text in reader.warnings.values()),
            given_shapes={role: dict(reader.given_shapes) for role, reader in enumerate(readers)},
            shares_object=len({id(each.game.environment) for each in self._built.values()}) < len(self._built),
            longest_match=self._longest_match,
            last_reset=self._last_reset,
            overflows=tuple(text for reader in every for text in reader.overflows.values()),
            longest_list=max(reader.longest_list for reader in every),
            larger_spec=self._roles[0].buffers.larger_spec,
        )
