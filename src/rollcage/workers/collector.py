"""What every collector does alike: build some instances of a game, answer calls to them, and drop one that fails.

Training, evaluation, recording and `check` all play through one, in this process, in a worker or in a Ray actor.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

import cloudpickle

from rollcage.envs.access import Access
from rollcage.envs.faults import Fault, GameError, fault_from
from rollcage.envs.generators import seed_global_generators
from rollcage.envs.instance import Instance
from rollcage.envs.loading.imports import users_traceback
from rollcage.envs.loading.source import Source
from rollcage.errors import InputError, Mismatch, RollcageError, RunError, suggestion
from rollcage.spaces.fitting import game_without_text, resize_game
from rollcage.spaces.game import BatchTraits, GameSpec
from rollcage.spaces.spec import Arrays
from rollcage.workers.attributes import Attributes
from rollcage.workers.bench import Bench
from rollcage.workers.heartbeat import LAUNCHING, RESETTING, STEPPING, Heartbeat
from rollcage.workers.instance_runner import InstanceRunner
from rollcage.workers.messages import (
    Built,
    Called,
    Collected,
    Job,
    MethodCall,
    MissingName,
    NoResult,
    Prepared,
    RolloutRequest,
    Seating,
    Simulating,
)
from rollcage.workers.tape import JournalEntry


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
    """Its public methods are the calls that a supervisor can make. A subclass plays the rollouts."""

    job: Job

    def __init__(self, source: Source, heartbeat: Heartbeat, on_fault: Callable[[Fault], None]) -> None:
        self._source = source
        self._heartbeat = heartbeat
        self._on_fault = on_fault
        self._built: dict[int, InstanceRunner] = {}
        self._attributes = Attributes()
        self._bench: Bench | None = None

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
            self.job = assignment.job
            for index, instance in list(self._built.items()):
                if index not in assignment.instances or instance.copies != self.job.copies_per_instance:
                    self._built.pop(index).close()
            self._assign(assignment)
        started = []
        for index, seed in seeds.items():
            try:
                instance = self._build(index, seed, self.job.batch)
                _check_same_game(instance.game.spec, self.job)
                self._begin(instance, seed if self.job.first_seed is None else self.job.first_seed, seatings)
                started.append(index)
            except GameError as error:
                if index in self._built:
                    self._drop(index, error, "at its first reset", self._built[index].latest_seed)
                else:
                    self._drop(index, error, "while being built")
        return Prepared(started)

    def collect(self, request: RolloutRequest) -> Collected:
        """Put a rollout on the tape. An instance that fails sits out the rest of it, while the others play on."""
        raise NotImplementedError

    def play_on(self) -> bool:
        """For a worker that has no call to answer. False if there is nothing to do until the next."""
        return False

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

    def simulate(self, function: Simulating, seconds: float) -> Called:
        """Give instance 0 to the function, which ends its match. Its steps raise TimeoutError after so long.

        As in `call`, an exception is the caller's to handle.
        """
        heartbeat = self._heartbeat
        deadline = time.monotonic() + seconds

        def before_step() -> None:
            heartbeat.ticks_ahead += 1
            if heartbeat.halt or time.monotonic() > deadline:
                raise TimeoutError(f"It took more than {seconds:g} s.")

        heartbeat.phase = STEPPING
        try:
            return Called({0: cloudpickle.dumps(function(self._built[0].game, before_step))})
        except RollcageError:
            raise
        except GameError as error:
            raise RunError(f"Trying the game's moves failed: {type(error).__name__}: {error}") from None

    def work(self, function: Callable[[Bench], Any]) -> Called:
        """Lend instance 0 to the function, outside any job. The game's errors are the function's to handle."""
        self._bench = self._bench or Bench(self._built[0].game, self._heartbeat, self._relaunch)
        return Called({0: cloudpickle.dumps(function(self._bench))})

    def close(self) -> NoResult:
        while self._built:
            _, instance = self._built.popitem()
            instance.close()
        return NoResult()

    def _assign(self, assignment: Assignment) -> None:
        """Get ready for a new job."""
        raise NotImplementedError

    def _begin(self, instance: InstanceRunner, seed: int, seatings: Sequence[Seating]) -> None:
        """Begin a match in each of its copies."""
        raise NotImplementedError

    def _leave(self, instance: InstanceRunner) -> None:
        """It plays no more until it begins again."""

    def _build(self, index: int, seed: int, batch: BatchTraits | None) -> InstanceRunner:
        self._heartbeat.phase = LAUNCHING
        self._heartbeat.instance = index
        if index not in self._built:
            seed_global_generators(seed)
            self._built[index] = InstanceRunner(index, self._source.build(index, seed, batch), seed)
        return self._built[index]

    def _relaunch(self, seed: int, batch: BatchTraits | None) -> Instance:
        if built := self._built.pop(0, None):
            built.close()
        return self._build(0, seed, batch).game

    def _drop(self, index: int, error: BaseException, place: str, reset_seed: int | None = None) -> None:
        self._on_fault(replace(fault_from(error, index, place, self.job.copies_per_instance), reset_seed=reset_seed))
        if instance := self._built.pop(index, None):
            self._leave(instance)
            self._heartbeat.phase = RESETTING  # closing may take as long
            instance.close()
            self._heartbeat.phase = STEPPING


def _answers(access: Access, call: MethodCall, copies: list[int]) -> list[Any]:
    if call.args is None:
        return [None] * len(copies)
    return access.call(call.name, call.args, copies)


def _check_same_game(found: GameSpec, job: Job) -> None:
    spec = job.spec.as_declared()
    found = resize_game(found if spec.has_text else game_without_text(found), spec.capacity)
    if found.copies_as_built != job.copies_per_instance:
        problem = f"This batch holds {found.copies_as_built} copies, where {job.copies_per_instance} were expected."
        raise Mismatch(problem, "Build as many as num_envs asks for, or fix the size with --set env_args.num_envs=N.")
    if spec.can_grow:  # it checks each kind of agent as that appears
        return
    has_same_agents = spec.spare_seats or (found.agents, found.role_of) == (spec.agents, spec.role_of)
    if found.roles != spec.roles or not has_same_agents:
        problem = (
            f"This copy has {len(found.agents)} agent(s) with {found}; the run has {len(spec.agents)} with {spec}."
        )
        raise Mismatch(problem, "Every copy must have the same agents and spaces, each time that it is built.")
