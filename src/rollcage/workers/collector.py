"""The one collector: it holds some instances of a game and their players, and plays whole rollouts onto a tape.

Training, evaluation, recording and `check` all use it, in this process, in a worker or in a Ray actor.
An instance that fails sits out the rest of the rollout while the others play on.
"""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import cloudpickle
import numpy as np

from rollcage.envs.access import Access
from rollcage.envs.faults import Fault, fault_from
from rollcage.envs.loading.imports import users_traceback
from rollcage.envs.loading.source import Source
from rollcage.errors import BadValue, InputError, Mismatch, RunError, suggestion
from rollcage.spaces.lists import resize_game
from rollcage.spaces.spec import Arrays, BatchTraits, GameSpec
from rollcage.spaces.values import Reader
from rollcage.workers.attributes import Attributes
from rollcage.workers.generators import Seeder, seed_global_generators
from rollcage.workers.heartbeat import LAUNCHING, RESETTING, STEPPING, Heartbeat
from rollcage.workers.instance_runner import InstanceRunner
from rollcage.workers.messages import (
    Built,
    Called,
    Collected,
    GameInfo,
    Job,
    MethodCall,
    MissingName,
    NoResult,
    Prepared,
    RolloutRequest,
    Seating,
    Timing,
)
from rollcage.workers.role_runner import RoleRunner
from rollcage.workers.tape import COPIES, JournalEntry

GameError = (Exception, SystemExit)  # games do call sys.exit()


class TapeStorage(Protocol):
    """Memory that a worker provides for a tape."""

    def open(self) -> tuple[dict[int, Arrays], Callable[[JournalEntry], None]]:
        """The arrays, and a function that adds to the journal."""


@dataclass(frozen=True)
class Assignment:
    """One collector's part in a job."""

    job: Job
    instances: range
    storage: TapeStorage


class Collector:
    """Its public methods are the calls that a pool can make."""

    job: Job

    def __init__(self, source: Source, heartbeat: Heartbeat, on_fault: Callable[[Fault], None]) -> None:
        self._source = source
        self._heartbeat = heartbeat
        self._on_fault = on_fault
        self._built: dict[int, InstanceRunner] = {}
        self._running: list[InstanceRunner] = []  # built, and in a match
        self._roles: list[RoleRunner] = []
        self._shares_object = False
        self._last_reset = 0.0
        self._longest_match = 0
        self._attributes = Attributes()

    def describe(self, seed: int) -> Built | NoResult:
        """Build instance 0 and return its spec. It stays built: some games can't be opened twice."""
        try:
            spec = self._source.describe(self._build(0, seed, batch=None).game)
            return Built(spec, self._source.max_copies())
        except GameError as error:
            self._on_fault(fault_from(error, 0, "while being built"))
            return NoResult()

    def prepare(
        self,
        assignment: Assignment | None,
        seeds: dict[int, int],
        seatings: Sequence[Seating],
        attributes: Attributes | None = None,
    ) -> Prepared:
        """Take a new job if there is one, then begin matches in each instance of `seeds`, building it if need be."""
        self._attributes = attributes or self._attributes
        if assignment:
            self._assign(assignment)
        started = []
        for index, seed in seeds.items():
            try:
                self._begin(self._build(index, seed, self.job.batch), seed, seatings)
                started.append(index)
            except GameError as error:
                self._drop(index, error, "at its first reset" if index in self._built else "while being built")
        self._shares_object = len({id(each.game.environment) for each in self._built.values()}) < len(self._built)
        return Prepared(started)

    def collect(self, request: RolloutRequest) -> Collected:
        cpu_at_start = time.process_time()
        self._rewind(request)
        # Locals, because the loop below runs for every step of every instance.
        job = self.job
        heartbeat = self._heartbeat
        roles = self._roles
        clock = time.perf_counter
        needs_more = job.keep_state or job.render or job.spec.endless
        buffers = roles[0].buffers
        finished: dict[InstanceRunner, np.ndarray] = {}  # the copies of each whose matches have just ended
        acting = 0.0
        began = clock()
        for tick in range(job.ticks):
            if not self._running or heartbeat.halt or request.only_look:
                self._stops.clip(max=tick, out=self._stops)
                break
            acting -= clock()
            for role in roles:
                role.decide(tick)
            acting += clock()
            for instance in self._running:
                heartbeat.instance = instance.index
                try:
                    if instance.step():
                        finished[instance] = instance.game.finished()
                except GameError as error:
                    self._fail(instance, error, tick)
            if buffers.clock >= self._next_cut:
                self._cut_long_matches(tick, finished)
            if needs_more:
                self._after_step(request, tick, finished)
            if finished:
                for instance, copies in finished.items():
                    self._next_matches(instance, copies, request, tick)
                finished.clear()
            for role in roles:
                if not role.buffers.looks_finite():
                    self._find_bad_values(tick)
            for role in roles:
                role.commit(tick)
            heartbeat.committed = tick + 1
        seconds = clock() - began - acting
        return Collected(
            Timing(seconds, acting, time.process_time() - cpu_at_start, self._resetting), self._game_info()
        )

    def call(self, call: MethodCall) -> Called | MissingName:
        """An exception here is the caller's to handle, and no fault of the game's."""
        answers: dict[int, bytes] = {}
        for index, instance in sorted(self._built.items()):
            first = index * instance.copies
            copies = [copy for copy in range(instance.copies) if call.copy in (None, first + copy)]
            if not copies or (call.any_copy and answers):
                continue
            if call.any_copy:
                del copies[1:]
            self._heartbeat.instance = index
            self._heartbeat.phase = STEPPING if call.any_copy else RESETTING  # for its deadline
            access = instance.game.access
            try:
                if not access.has(call.name):
                    return MissingName(suggestion(call.name, access.names()))
                if call.to_set:
                    access.check_settable(call.name, each_episode=call.to_set == "each episode")
                given = _answers(access, call, copies)
                answers |= {first + copy: cloudpickle.dumps(each) for copy, each in zip(copies, given, strict=True)}
            except InputError:
                raise
            except GameError as error:
                problem = f"Calling {call.name} on {self._source.label}, copy {first + copies[0]}, failed:"
                raise RunError(f"{problem}\n{users_traceback(error)}") from None
        return Called(answers)

    def close(self) -> NoResult:
        while self._built:
            _, instance = self._built.popitem()
            instance.close()
        return NoResult()

    def _assign(self, assignment: Assignment) -> None:
        self.job = job = assignment.job
        for index, instance in list(self._built.items()):
            if index not in assignment.instances or instance.copies != job.copies_per_instance:
                self._built.pop(index).close()
        arrays, self._add_to_journal = assignment.storage.open()
        self._indices = assignment.instances
        self._running = []
        self._longest_match = 0
        self._limit = min(filter(None, (self._source.time_limit, job.longest_match)), default=math.inf)
        self._next_cut = self._limit  # no match can have lasted too long before this tick of the job
        self._seeder = Seeder(is_needed=job.private_generators)
        self._marks = arrays[COPIES]
        self._stops = self._marks["stop"][0]
        copies = len(self._stops)
        self._roles = [
            RoleRunner(job, role, copies, arrays[role], self._add_to_journal) for role in range(len(job.spec.roles))
        ]
        state_space = job.spec.state if job.keep_state else None
        self._state_reader = Reader(state_space, "state") if state_space else None
        self._state = state_space.zeros(copies) if state_space else {}

    def _build(self, index: int, seed: int, batch: BatchTraits | None) -> InstanceRunner:
        self._heartbeat.phase = LAUNCHING
        self._heartbeat.instance = index
        if index not in self._built:
            seed_global_generators(seed)
            self._built[index] = InstanceRunner(index, self._source.build(index, seed, batch), seed)
        return self._built[index]

    def _begin(self, instance: InstanceRunner, seed: int, seatings: Sequence[Seating]) -> None:
        _check_same_game(instance.game.spec, self.job)
        began = time.perf_counter()
        slot = self._indices.index(instance.index)
        instance.start(self.job, slot, self._roles, seed, seatings, self._attributes, self._seeder)
        self._last_reset = time.perf_counter() - began
        self._look_at(instance)
        instance.check_finite()
        self._running = sorted({*self._running, instance}, key=lambda each: each.index)

    def _rewind(self, request: RolloutRequest) -> None:
        self._attributes = request.attributes or self._attributes
        for index, arrays in request.weights.items():
            self.job.players[index].actor.load(arrays)
        for name in ("over", "cut", "fresh", "stop"):
            self._marks[name].fill(0)
        self._resetting = 0.0
        if request.quota is not None:
            copies = self.job.copies_of(self._indices)
            self._quota = np.array([request.quota.get(copy, 0) for copy in copies])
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
        self._heartbeat.committed = 0

    def _after_step(self, request: RolloutRequest, tick: int, finished: dict[InstanceRunner, np.ndarray]) -> None:
        """What only some jobs need: the global state, frames, and reseating in endless games."""
        for instance in self._running:
            try:
                self._look_at(instance, is_last=instance in finished)
                if self.job.spec.endless and self._attributes.values:
                    instance.assign_ahead(self._attributes)
            except GameError as error:
                self._fail(instance, error, tick)
                finished.pop(instance, None)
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
                finished.pop(instance, None)
                continue
            if len(copies):
                finished[instance] = np.union1d(ended, copies)
                self._marks["cut"][tick, instance.span][copies] = self._limit != self._source.time_limit
        self._next_cut = self._roles[0].buffers.clock + self._limit - longest_left

    def _next_matches(self, instance: InstanceRunner, copies: np.ndarray, request: RolloutRequest, tick: int) -> None:
        self._marks["over"][tick, instance.span][copies] = True
        self._longest_match = max(self._longest_match, instance.clock - int(instance.match_began[copies].min()))
        if request.quota is not None and not self.job.spec.endless:
            self._quota[instance.span][copies] -= 1
            if self._park_those_done(instance, stop=tick + 1):
                return
        self._heartbeat.instance = instance.index
        self._heartbeat.phase = RESETTING
        self._resetting -= time.perf_counter()
        try:
            instance.begin_matches(copies, request.seatings, self._attributes)
            instance.restart()
            self._look_at(instance)
            self._write_state(instance, "obs", tick + 1)
        except GameError as error:
            self._fail(instance, error, tick)
        self._resetting += time.perf_counter()
        self._heartbeat.phase = STEPPING

    def _park_those_done(self, instance: InstanceRunner, stop: int) -> bool:
        """End the tape of each copy that has met its quota. True if none is left, so that the instance can rest."""
        is_done = self._quota[instance.span] <= 0
        stops = self._stops[instance.span]
        stops[is_done] = np.minimum(stops[is_done], stop)
        if not is_done.all():
            return False
        self._leave(instance)
        return True

    def _find_bad_values(self, tick: int) -> None:
        for instance in self._running:
            try:
                instance.check_finite()
            except BadValue as error:
                self._fail(instance, error, tick)

    def _fail(self, instance: InstanceRunner, error: BaseException, tick: int) -> None:
        """The tick is void, except for a copy that had ended its match well before its reset went wrong."""
        in_reset = self._marks["over"][tick, instance.span]
        stops = self._stops[instance.span]
        np.minimum(stops, tick + in_reset, out=stops)
        self._drop(instance.index, error, instance.place(bool(in_reset.all())))

    def _drop(self, index: int, error: BaseException, place: str) -> None:
        self._on_fault(fault_from(error, index, place, self.job.copies_per_instance))
        if instance := self._built.pop(index, None):
            self._leave(instance)
            self._heartbeat.phase = RESETTING  # closing may take as long
            instance.close()
            self._heartbeat.phase = STEPPING

    def _leave(self, instance: InstanceRunner) -> None:
        self._running = [each for each in self._running if each is not instance]  # a new list: a loop may be on the old
        for role, columns in zip(self._roles, instance.columns, strict=False):
            if columns.buffers is role.buffers:  # else it failed before it could sit down to this job
                role.wipe(columns.span)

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
            shares_object=self._shares_object,
            longest_match=self._longest_match,
            last_reset=self._last_reset,
            overflows=tuple(text for reader in every for text in reader.overflows.values()),
            longest_list=max(reader.longest_list for reader in every),
        )


def _answers(access: Access, call: MethodCall, copies: list[int]) -> list[Any]:
    if call.args is None:
        return [None] * len(copies)
    if call.by_row:
        return [[access.call(call.name, row, copies)[0] for row in zip(*call.args, strict=True)]]
    return access.call(call.name, call.args, copies)


def _check_same_game(found: GameSpec, job: Job) -> None:
    spec = job.spec.telling_apart(())
    found = resize_game(found, spec.capacity)
    if found.copies_as_built != job.copies_per_instance:
        problem = f"This batch holds {found.copies_as_built} copies, where {job.copies_per_instance} were expected."
        raise Mismatch(problem, "Build as many as num_envs asks for, or fix the size with --set env_args.num_envs=N.")
    has_same_agents = spec.spare_seats or (found.agents, found.role_of) == (spec.agents, spec.role_of)
    if found.roles != spec.roles or not has_same_agents:
        problem = (
            f"This copy has {len(found.agents)} agent(s) with {found}; the run has {len(spec.agents)} with {spec}."
        )
        raise Mismatch(problem, "Every copy must have the same agents and spaces, each time that it is built.")
