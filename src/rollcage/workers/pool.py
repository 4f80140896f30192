"""Supervise collectors: hand out work, watch deadlines, and rebuild whatever fails."""

import contextlib
import itertools
import math
import pickle
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from rollcage.clock import AwakeClock
from rollcage.envs.faults import Fault
from rollcage.envs.loading.source import Source
from rollcage.errors import InputError, RollcageError, RunError
from rollcage.runs.events import EventLog
from rollcage.settings.curriculum import Draw
from rollcage.signals import StopRequest
from rollcage.spaces.spec import Arrays
from rollcage.workers.attributes import Attributes
from rollcage.workers.backend import Backend, Lost, Worker
from rollcage.workers.health import Health
from rollcage.workers.heartbeat import LAUNCHING, NO_TAPE, RESETTING, STEPPING
from rollcage.workers.messages import (
    Answer,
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
    Timing,
)
from rollcage.workers.tape import COPIES, Tape, TapeLayout, TapePart, blank, join, layout_of

if TYPE_CHECKING:
    from rollcage.settings.tree import FaultSettings

_POLL_SECONDS = 0.1
# How long healthy workers wait for one that is being rebuilt, before they go on without it.
_GRACE_SECONDS = 1.0
_CLOSE_SECONDS = 3.0
# A worker counts as loading once it has shown no sign of life for this long, and for this many usual ticks.
_LOADING_SECONDS = 0.01
_LOADING_TICKS = 4
# A missed deadline is looked at twice, this far apart: a short pause may have held the worker too.
_SECOND_LOOK_SECONDS = 0.6
_SPLIT_WARNING = (
    "A copy keeps failing beside others in one process, so each of them gets a worker of its own. "
    "If the game allows one copy per process, set --workers to the number of copies."
)


class Interrupted(KeyboardInterrupt):
    """The pool was told to stop while it was waiting."""


class NoSuchName(InputError):
    """The game lacks a method or an attribute."""


@dataclass(frozen=True)
class WaitOptions:
    """How the pool waits for one result."""

    # A game that breaks its contract is refused instead of rebuilt, as it should be in its first steps.
    strict: bool = False
    # One more reason to stop waiting, besides a signal.
    is_cancelled: Callable[[], bool] = lambda: False


@dataclass(eq=False)
class _Call:
    """One in progress, and what its deadline is measured from."""

    method: str
    began_at: float
    changed_at: float  # on the pool's clock: when the heartbeat last changed
    heartbeat: bytes = b""
    overdue_at: float | None = None


@dataclass(eq=False)
class _Slot:
    """A share of the instances, and whichever worker holds them now."""

    instances: range
    worker: Worker | None = None
    has_job: bool = False
    up: set[int] = field(default_factory=set)  # instances that are in a match
    parked: set[int] = field(default_factory=set)  # copies that have met a quota, and left off
    weights: dict[int, Arrays] = field(default_factory=dict)  # what it was last sent
    attributes: Attributes | None = None  # likewise
    is_awaited: bool = True  # its first launch for this job isn't over
    plays_first: bool = False  # it owes a rollout before an instance that keeps failing gets another try
    is_spoiled: bool = False  # an instance keeps failing in it, so it gets a new process
    is_crowded: bool = False  # an instance has never worked in it, so each gets a process of its own
    call: _Call | None = None
    answer: Answer = field(default_factory=NoResult)  # to its last call
    tape: TapePart | None = None  # until the rollout is joined

    @property
    def is_collecting(self) -> bool:
        return self.call is not None and self.call.method == "collect"

    @property
    def has_played(self) -> bool:
        """A rollout that has yet to be joined."""
        return isinstance(self.answer, Collected)

    @property
    def is_free(self) -> bool:
        return not self.call and not self.has_played


class Pool:
    """Keeps a job's instances playing on a back end's workers, and joins their tapes."""

    def __init__(
        self, source: Source, backend: Backend, limits: "FaultSettings", events: EventLog, stop: StopRequest
    ) -> None:
        self.backend = backend
        self.faults = 0  # survived so far
        self._source = source
        self._events = events
        self._stop = stop
        stop.subscribe(self._halt)
        self._deadlines = {
            STEPPING: ("step", limits.step_timeout),
            RESETTING: ("reset", limits.reset_timeout or 4 * limits.step_timeout),
            LAUNCHING: ("launch", math.inf if source.is_launched_by_hand else limits.launch_timeout),
        }
        self._clock = AwakeClock()
        self._health = Health(limits.retries, limits.patience, self._clock)
        self._slots = [_Slot(range(1))]
        self._asked_for = 1, 1  # instances and workers
        self._down: set[int] = set()  # instances that have failed, and not yet restarted
        self._seed: tuple[int, ...] = (0,)
        self._loaded: dict[int, Arrays] = {}  # into the actors that stay in this process
        self._turn = threading.Lock()  # a rollout may be collected in the background, while the trainer makes a call
        self._request: RolloutRequest | None = None  # the job's latest
        self._attributes = Attributes()
        self._settable: set[tuple[str, bool]] = set()  # names, and whether for each episode
        # Of the result that is being waited for.
        self._wait = WaitOptions()
        self._wanted: set[int] | None = None  # the instances that have matches left to play, under a quota

    def describe(self, seed: int, meanwhile: Callable[[], Any] | None = None) -> Built:
        """Build the first instance. `meanwhile` runs once, while that is under way."""
        self._wait = WaitOptions(strict=True)
        slot = self._slots[0]
        while not isinstance(slot.answer, Built):
            self._renew_workers()
            if not slot.call and self._health.is_due(0):
                self._call(slot, "describe", self._health.next_seed((seed,), 0))
                if meanwhile:
                    self._poll(seconds=0)
                    meanwhile()
                    meanwhile = None
            self._poll()
        return slot.answer

    def start(self, job: Job, instances: int, workers: int, seed: Sequence[int]) -> None:
        """Take a new job. Instances that are built already stay built, and begin new matches."""
        self._wanted = None
        self._wait = WaitOptions()  # the last job's may have been cancelled
        for slot in self._slots:
            if slot.worker and slot.is_collecting:
                slot.worker.halt()
        while any(slot.call for slot in self._slots):
            self._poll()
        workers = max(1, min(workers, instances))
        before = self._slots
        if (instances, workers) == self._asked_for:  # a worker that was split stays so
            shares = [slot.instances for slot in before]
        else:
            edges = [math.ceil(instances * index / workers) for index in range(workers + 1)]
            shares = [range(first, stop) for first, stop in itertools.pairwise(edges)]
        self._asked_for = instances, workers
        self._slots = [_Slot(share) for share in shares]
        # An instance must close in its old worker before it opens in another: it may hold a port.
        for old, new in zip(before, self._slots, strict=False):
            if set(old.instances) <= set(new.instances):
                new.worker = old.worker
                old.worker = None
        self._close(before)
        self._job = job
        self._seed = tuple(seed)
        self._loaded = {}
        self._request = None
        self._health.restart()

    def collect(self, request: RolloutRequest, wait: WaitOptions) -> Tape:
        """One rollout from every instance that works. The columns of the others hold no rows.

        Raises GaveUp when no instance that the request needs works any more.
        """
        with self._turn:
            return self._collect(request, wait)

    def has(self, name: str) -> bool:
        """Whether the game, or a wrapper of it, has this method or attribute."""
        try:
            self.require(name)
        except NoSuchName:
            return False
        return True

    def require(self, name: str) -> None:
        """Raises NoSuchName unless it `has` it."""
        self._ask_one(MethodCall(name, None, any_copy=True))

    def call_one(self, name: str, *args: Any, copy: int | None = None) -> Any:
        """Call a method of one copy, by default of any that works, and return its answer.

        Raises NoSuchName, or RunError if the method does. It waits for any rollout in progress.
        """
        return self._ask_one(MethodCall(name, args, copy, any_copy=copy is None))

    def call_by_row(self, name: str, *args: Any) -> list[Any]:
        """The same, once for each row of the arguments, in one round trip."""
        return self._ask_one(MethodCall(name, args, any_copy=True, by_row=True))

    def call_all(self, name: str, *args: Any) -> dict[int, Any]:
        """As `call_one`, for every copy. The answers are by copy, without those that are down after a fault."""
        with self._turn:
            return self._ask(MethodCall(name, args))

    def require_settable(self, values: Mapping[str, Any]) -> None:
        """Raises InputError unless the game can take these attributes. A value may be a `Draw`."""
        for name, value in values.items():
            is_drawn = isinstance(value, Draw)
            if (name, is_drawn) not in self._settable:
                self._ask_one(MethodCall(name, None, any_copy=True, to_set="each episode" if is_drawn else "once"))
                self._settable.add((name, is_drawn))

    def set_attributes(self, values: Mapping[str, Any]) -> None:
        """Each copy gets them before its next episode, in this job and later ones, and whenever it is rebuilt."""
        self.require_settable(values)
        with self._turn:
            self._attributes = self._attributes.with_values(values)

    def close(self) -> None:
        try:
            self._close(self._slots)
        finally:
            self.backend.close()

    def _collect(self, request: RolloutRequest, wait: WaitOptions) -> Tape:
        self._wait = wait
        self._request = request
        self._wanted = None
        if request.quota is not None:
            self._want({copy for copy, left in request.quota.items() if left > 0})
        weights = self._load_here(request.weights)
        for slot in self._wait_for_players(request):
            unsent = {player: arrays for player, arrays in weights.items() if slot.weights.get(player) is not arrays}
            slot.weights |= unsent
            attributes = None if slot.attributes is self._attributes else self._attributes
            slot.attributes = self._attributes
            self._call(slot, "collect", replace(request, weights=unsent, attributes=attributes))
        self._wait_for_tapes()
        tape = self._join()
        for slot in self._slots:
            if request.quota and slot.tape:
                matches = slot.tape.fields[COPIES]["over"].sum(axis=0).tolist()
                ended = zip(self._job.copies_of(slot.instances), matches, strict=True)
                slot.parked |= {copy for copy, count in ended if count >= request.quota.get(copy, 0)}
            if slot.has_played:
                slot.answer = NoResult()
                slot.tape = None
                slot.plays_first = False
        self._check_alive()
        return tape

    def _halt(self) -> None:
        """End rollouts in progress early. Safe in a signal handler."""
        for slot in self._slots:
            if slot.worker and slot.call:
                slot.worker.halt()

    def _load_here(self, weights: dict[int, Arrays]) -> dict[int, Arrays]:
        """Give the actors that stay in this process their weights, and return the workers' share."""
        for_workers = {}
        for index, arrays in weights.items():
            player = self._job.players[index]
            if not player.acts_in_trainer:
                for_workers[index] = arrays
            elif self._loaded.get(index) is not arrays:
                player.actor.load(arrays)
                self._loaded[index] = arrays
        return for_workers

    def _want(self, copies: set[int]) -> None:
        """Only these have matches left to play. One that had met its quota needs a new match to play again."""
        size = self._job.copies_per_instance
        self._wanted = {copy // size for copy in copies}
        for slot in self._slots:
            anew = {copy // size for copy in copies & slot.parked}
            slot.up -= anew
            slot.parked = {copy for copy in slot.parked if copy // size not in anew}

    def _wait_for_tapes(self) -> None:
        """For every worker that is playing. If the job allows, one that is loading is left to join a later rollout."""
        while collecting := [slot for slot in self._slots if slot.is_collecting]:
            timings = [slot.answer.timing for slot in self._slots if isinstance(slot.answer, Collected)]
            if self._job.waits_for_resets or not timings:
                self._poll()
                continue
            tick = min(timing.game - timing.resetting for timing in timings) / self._job.ticks
            patience = max(_LOADING_SECONDS, _LOADING_TICKS * tick)
            if all(self._has_stalled(slot, patience) for slot in collecting):
                return
            self._poll(patience / 4)

    def _has_stalled(self, slot: _Slot, seconds: float) -> bool:
        assert slot.worker and slot.call
        return self._clock.now() - slot.worker.lag() - slot.call.changed_at > seconds

    def _join(self) -> Tape:
        parts = [slot.tape or blank(self._layout_for(slot)) for slot in self._slots]
        timings = []
        game_info = GameInfo()
        for slot in self._slots:
            if isinstance(slot.answer, Collected):
                timings.append(slot.answer.timing)
                game_info |= slot.answer.game_info
        return join(self._job, parts, Timing.mean(timings or [Timing()]), game_info)

    def _layout_for(self, slot: _Slot) -> TapeLayout:
        return layout_of(self._job, len(self._job.copies_of(slot.instances)))

    # Calling the game's own methods.

    def _ask_one(self, call: MethodCall) -> Any:
        """If no such copy is built, it waits for one."""
        with self._turn:
            while not (answers := self._ask(call)):
                self._rebuild(call.copy)
        return next(iter(answers.values()))

    def _ask(self, call: MethodCall) -> dict[int, Any]:
        slots = sorted((slot for slot in self._slots if slot.worker), key=lambda slot: slot.call is not None)
        groups = [[slot] for slot in slots] if call.any_copy else [slots]
        for group in groups:
            if answers := self._ask_workers(group, call):
                return answers
        return {}

    def _ask_workers(self, slots: list[_Slot], call: MethodCall) -> dict[int, Any]:
        """A signal doesn't end the call itself: a callback may make one while the run is being saved."""
        while not self._stop and any(slot.call for slot in slots):  # one that is loading
            self._hear_workers()
        before = {slot: slot.answer for slot in slots if slot.worker and not slot.call}
        errors: list[RollcageError] = []
        for slot in before:
            self._call(slot, "call", call)
        while any(slot.call for slot in before):
            try:
                self._hear_workers()
            except RollcageError as error:  # the others must still be heard out
                errors.append(error)
        answers: dict[int, bytes] = {}
        for slot, earlier in before.items():
            if isinstance(slot.answer, Called):
                answers |= slot.answer.answers
            elif isinstance(slot.answer, MissingName):
                errors.append(NoSuchName(f"{self._source.label} has no '{call.name}'.{slot.answer.hint}"))
            slot.answer = earlier  # it may be a rollout that has yet to be joined
        if errors:
            raise errors[0]
        return {copy: pickle.loads(answer) for copy, answer in sorted(answers.items())}

    def _rebuild(self, copy: int | None) -> None:
        """Take a step towards having this copy, or any, built again."""
        if not self._request:
            raise RunError(f"{self._source.label} has no such copy built, so it can't be asked.")
        size = self._job.copies_per_instance
        slots = [slot for slot in self._slots if copy is None or copy // size in slot.instances]
        if not slots:
            raise InputError(f"There is no copy {copy} of {self._source.label}.")
        self._wait = WaitOptions()
        self._wanted = None
        for slot in slots:
            slot.answer = NoResult()  # a late rollout would keep it from launching
            slot.tape = None
            slot.plays_first = False
            self._launch_instances(slot, self._request)
        self._poll()

    # Getting instances to play.

    def _wait_for_players(self, request: RolloutRequest) -> list[_Slot]:
        """Wait until there is someone to play: at the start for everyone, so that seeded runs repeat."""
        began = time.monotonic()
        while True:
            self._renew_workers()
            for slot in self._slots:
                self._launch_instances(slot, request)
            ready = [slot for slot in self._slots if slot.is_free and self._has_wanted_instance(slot)]
            is_under_way = any(slot.is_collecting or slot.has_played for slot in self._slots)
            recently = time.monotonic() - _GRACE_SECONDS
            is_worth_waiting = any(
                slot.call and not slot.is_collecting and (slot.is_awaited or min(began, slot.call.began_at) > recently)
                for slot in self._slots
            )
            if (ready or is_under_way) and not is_worth_waiting:
                return ready
            self._poll()

    def _has_wanted_instance(self, slot: _Slot) -> bool:
        return bool(slot.up if self._wanted is None else slot.up & self._wanted)

    def _launch_instances(self, slot: _Slot, request: RolloutRequest) -> None:
        """Begin building and resetting those that are down and due, without waiting."""
        if not slot.is_free or len(slot.up) == len(slot.instances) or (slot.up and slot.plays_first):
            return
        down = [instance for instance in slot.instances if instance not in slot.up]
        wanted = [instance for instance in down if self._wanted is None or instance in self._wanted]
        due = [instance for instance in wanted if self._health.is_due(instance)]
        if not due or not self._health.is_due(slot.instances):
            return
        # An instance that kills its worker at every launch must not keep its neighbours from ever playing.
        if not slot.up and (trusted := [instance for instance in due if not self._health.is_suspect(instance)]):
            due = trusted
            slot.plays_first = len(trusted) < len(wanted)
        assignment = None
        if not slot.has_job:
            assignment = self._worker_of(slot).assign(self._job, slot.instances, self._layout_for(slot))
            slot.has_job = True
            slot.weights = {}
        seeds = {instance: self._health.next_seed(self._seed, instance) for instance in due}
        self._call(slot, "prepare", assignment, seeds, request.seatings, self._attributes)

    def _renew_workers(self) -> None:
        """A failed instance can spoil its process, and some engines allow only one instance in each."""
        for slot in [each for each in self._slots if (each.is_spoiled or each.is_crowded) and each.is_free]:
            self._close([slot])
            if slot.is_crowded:
                place = self._slots.index(slot)
                self._slots[place : place + 1] = [_Slot(range(instance, instance + 1)) for instance in slot.instances]
                self._events.warn(_SPLIT_WARNING)
            slot.has_job = slot.is_spoiled = slot.is_crowded = False
            slot.up.clear()

    # Calls and their deadlines.

    def _worker_of(self, slot: _Slot) -> Worker:
        slot.worker = slot.worker or self.backend.launch(self._source)
        return slot.worker

    def _call(self, slot: _Slot, method: str, *args: Any) -> None:
        worker = self._worker_of(slot)
        slot.call = _Call(method, time.monotonic(), self._clock.now())
        slot.answer = NoResult()
        worker.send(method, *args)

    def _poll(self, seconds: float = _POLL_SECONDS) -> None:
        if self._stop or self._wait.is_cancelled():
            raise Interrupted
        self._hear_workers(seconds)
        if not any(slot.is_collecting or slot.tape for slot in self._slots):
            self._check_alive()

    def _hear_workers(self, seconds: float = _POLL_SECONDS) -> None:
        busy = [slot for slot in self._slots if slot.call]
        if busy:
            self.backend.wait([slot.worker for slot in busy], seconds)
        else:
            time.sleep(seconds / 4)  # everyone is backing off
        for slot in busy:
            assert slot.worker
            try:
                if (answer := slot.worker.receive()) is not None:
                    self._end_call(slot, answer, slot.worker.faults(), survived=True)
                else:
                    self._check_deadline(slot)
            except Lost as lost:
                self._lose(slot, lost.kind, str(lost))
            except RollcageError:
                slot.call = None  # an error is its answer; closing must not wait for another
                raise

    def _check_deadline(self, slot: _Slot) -> None:
        assert slot.worker and slot.call
        call = slot.call
        heartbeat = slot.worker.heartbeat()
        now = self._clock.now() - slot.worker.lag()
        is_rewinding = slot.is_collecting and heartbeat.committed == NO_TAPE
        name, limit = self._deadlines[RESETTING if is_rewinding else heartbeat.phase]
        if bytes(heartbeat) != call.heartbeat:
            call.heartbeat = bytes(heartbeat)
            call.changed_at = now
            call.overdue_at = None
        elif call.overdue_at is None:
            call.overdue_at = now if now - call.changed_at > limit else None
        elif now - call.overdue_at > _SECOND_LOOK_SECONDS:
            remedy = f"If it is only slow, raise faults.{name}_timeout."
            self._lose(slot, "hang", f"The game hung: a {name} took more than {limit:g} s.", remedy)

    def _lose(self, slot: _Slot, kind: str, problem: str, remedy: str = "") -> None:
        assert slot.worker and slot.call
        heartbeat = slot.worker.heartbeat()
        instance = heartbeat.instance if heartbeat.instance in slot.instances else slot.instances[0]
        place = f"step {max(heartbeat.committed, 0) + 1} of the rollout" if slot.is_collecting else "while starting"
        if slot.call.method == "call":
            place = "in a call of one of its methods"
        trace = slot.worker.kill(hung=kind == "hang")
        copies = self._job.copies_per_instance if self._request else 1
        fault = Fault(instance, kind, problem, place, trace, remedy, copies=copies)
        spent = time.monotonic() - slot.call.began_at  # how it was spent is unknown
        answer = Collected(Timing(game=spent, cpu=spent), GameInfo()) if slot.is_collecting else NoResult()
        try:
            self._end_call(slot, answer, [*slot.worker.faults(), fault], survived=False)
        finally:
            slot.worker = None
            slot.has_job = False
            slot.up.clear()

    def _end_call(self, slot: _Slot, answer: Answer, faults: list[Fault], survived: bool) -> None:
        assert slot.worker
        slot.call = None
        slot.answer = answer
        slot.is_awaited = False
        if isinstance(answer, Collected):
            slot.tape = slot.worker.read_tape()
            if slot.tape:
                self._health.played(slot.instances, slot.tape.fields, needs_ending=self._wanted is not None)
        if faults:
            self._take_faults(slot, faults, survived)
        if isinstance(answer, Prepared):
            slot.up.update(answer.started)
            for instance in sorted(self._down.intersection(answer.started)):
                self._down.remove(instance)
                self._events.event("restart", copy=instance * self._job.copies_per_instance)

    # Faults.

    def _take_faults(self, slot: _Slot, faults: list[Fault], survived: bool) -> None:
        for fault in faults:
            if fault.refusal and self._wait.strict:
                raise InputError(fault.describe(self._source.label))
            self.faults += 1
            slot.up.discard(fault.instance)
            self._down.add(fault.instance)
            self._events.fault(fault, self._source.label)
        streaks = {fault.instance: self._health.streak(fault.instance) for fault in faults}
        self._health.failed(slot.instances, faults, whole_worker=not survived)
        for instance, before in streaks.items():
            if self._health.streak(instance) > before:
                self._blame_process(slot, instance, survived)

    def _blame_process(self, slot: _Slot, instance: int, survived: bool) -> None:
        streak = self._health.streak(instance)
        if streak < 2 or not (room := self.backend.capacity().workers):
            return
        is_alone = len(slot.instances) == 1
        if is_alone or self._health.claim_new_process(instance):  # only once where it cuts other instances' episodes
            slot.is_spoiled = survived
        if not is_alone and self._health.has_played and not self._health.has_worked(instance):
            slot.is_crowded = len(self._slots) + len(slot.instances) - 1 <= room

    def _check_alive(self) -> None:
        self._health.check_alive([slot.instances for slot in self._slots], self._wanted, self._source.label)

    def _close(self, slots: list[_Slot]) -> None:
        """Let games close themselves if they can, then make sure."""
        workers = {slot: slot.worker for slot in slots if slot.worker}
        try:
            for slot, worker in workers.items():
                worker.halt()
                if not slot.call:
                    self._call(slot, "close")
            deadline = time.monotonic() + _CLOSE_SECONDS
            while (busy := [slot for slot in workers if slot.call]) and time.monotonic() < deadline:
                self.backend.wait([workers[slot] for slot in busy], _POLL_SECONDS)
                for slot in busy:
                    self._continue_closing(slot)
        finally:
            for slot, worker in workers.items():
                worker.kill()
                slot.worker = slot.call = None

    def _continue_closing(self, slot: _Slot) -> None:
        assert slot.worker and slot.call
        call = slot.call
        slot.call = None
        with contextlib.suppress(Lost, RollcageError):
            if slot.worker.receive() is None:
                slot.call = call
            elif call.method != "close":
                self._call(slot, "close")
