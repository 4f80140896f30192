"""Keep a job's instances alive on a back end's workers: watch deadlines, and rebuild whatever fails."""

import contextlib
import itertools
import math
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rollcage.clock import AwakeClock
from rollcage.envs.faults import Fault
from rollcage.envs.loading.source import Source
from rollcage.envs.routes import Route
from rollcage.errors import InputError, RollcageError
from rollcage.runs.events import EventLog
from rollcage.signals import StopRequest
from rollcage.workers.attributes import Attributes
from rollcage.workers.backend import Backend, Lost, Worker
from rollcage.workers.health import Health
from rollcage.workers.heartbeat import LAUNCHING, NO_TAPE, RESETTING, STEPPING
from rollcage.workers.messages import Answer, Built, Collected, GameInfo, Job, NoResult, Prepared, Seating, Timing
from rollcage.workers.slots import Deadline, PlayedRollout, Renewal, Session, Slot, SlotState
from rollcage.workers.tape import TapeLayout, layout_of

if TYPE_CHECKING:
    from rollcage.settings.tree import FaultSettings

_POLL_SECONDS = 0.1
_CLOSE_SECONDS = 3.0
# A missed deadline is looked at twice, this far apart: a short pause may have held the worker too.
_SECOND_LOOK_SECONDS = 0.6
_PLACES = {
    SlotState.CALLING: "in a call of one of its methods",
    SlotState.SIMULATING: "while its moves were being tried",
    SlotState.WORKING: "while its moves were being tried",
    SlotState.SAVING: "while its state was being saved",
    SlotState.RESTORING: "while its state was being restored",
}
_SPLIT_WARNING = (
    "A copy keeps failing beside others in one process, so each of them gets a worker of its own. "
    "If the game allows one copy per process, set --workers to the number of copies."
)


class Interrupted(KeyboardInterrupt):
    """The supervisor was told to stop while it was waiting."""


@dataclass(frozen=True)
class WaitOptions:
    """How to wait for one result."""

    # A game that breaks its contract is refused instead of rebuilt, as it should be in its first steps.
    strict: bool = False
    # One more reason to stop waiting, besides a signal.
    is_cancelled: Callable[[], bool] = lambda: False


class Supervisor:
    """Moves each `Slot` from state to state. `Pool` asks it for rollouts, and `GameCalls` for the game's methods."""

    job: Job

    def __init__(
        self,
        source: Source,
        backend: Backend,
        limits: "FaultSettings",
        events: EventLog,
        stop: StopRequest,
        clock: AwakeClock | None = None,
    ) -> None:
        self.source = source
        self.backend = backend
        self.stop = stop
        self.clock = clock or AwakeClock()
        self.slots = [Slot(range(1))]
        self.faults = 0  # survived so far
        self.turn = threading.Lock()  # a rollout may be collected in the background, while the trainer makes a call
        self._spares: list[Worker] = []  # started ahead of need, and with no game built
        # What an instance is launched with.
        self.attributes = Attributes()
        self.seatings: Sequence[Seating] | None = None  # None until the job's first request
        # Of the result that is being waited for.
        self.wait = WaitOptions()
        self.wanted: set[int] | None = None  # the instances that have matches left to play, under a quota
        self._events = events
        self._limits = {
            STEPPING: ("step", limits.step_timeout),
            RESETTING: ("reset", limits.reset_timeout or 4 * limits.step_timeout),
            LAUNCHING: ("launch", math.inf if source.is_launched_by_hand else limits.launch_timeout),
        }
        self._health = Health(limits.retries, limits.patience, self.clock)
        self._asked_for = 1, 1  # instances and workers
        self._down: set[int] = set()  # instances that have failed, and not yet restarted
        self._seed: tuple[int, ...] = (0,)
        stop.subscribe(self._halt)

    def start_ahead(self, workers: int) -> None:
        """They get ready while this process does something else. `end_spares` ends those that no slot has taken."""
        for _ in range(workers):
            self._spares.append(self.backend.launch(self.source))

    def end_spares(self) -> None:
        while self._spares:
            self._spares.pop().kill()

    def describe(self, seed: int) -> Built:
        """Build the first instance."""
        self.wait = WaitOptions(strict=True)
        slot = self.slots[0]
        while not isinstance(slot.answer, Built):
            self._renew_workers()
            if slot.is_free and self._health.is_due(0):
                self.send(slot, SlotState.BUILDING, self._health.next_seed((seed,), 0))
            self.poll()
        return slot.answer

    def start(self, job: Job, instances: int, workers: int, seed: Sequence[int]) -> None:
        """Take a new job. Instances that are built already stay built, and begin new matches."""
        self.wanted = None
        self.wait = WaitOptions()  # the last job's may have been cancelled
        for slot in self.in_state(SlotState.COLLECTING):
            _worker_of(slot).halt()
        while any(slot.is_busy for slot in self.slots):
            self.poll()
        before = self.slots
        self.slots = [Slot(share) for share in self._shares(instances, max(1, min(workers, instances)))]
        # An instance must close in its old worker before it opens in another: it may hold a port.
        for old, new in zip(before, self.slots, strict=False):
            if old.worker and set(old.instances) <= set(new.instances):
                new.worker = old.worker
                new.rest()
                old.worker = None
        self._close(before)
        self.job = job
        self.seatings = None
        self._seed = tuple(seed)
        self._health.restart()

    def set_deadlines(self, step: float, reset: float) -> None:
        """In seconds, in place of the settings'."""
        self._limits |= {STEPPING: ("step", step), RESETTING: ("reset", reset)}

    def in_state(self, *states: SlotState) -> list[Slot]:
        return [slot for slot in self.slots if slot.state in states]

    def layout_for(self, slot: Slot) -> TapeLayout:
        return layout_of(self.job, len(self.job.copies_of(slot.instances)))

    def launch(self) -> None:
        """Begin building and resetting the instances that are down and due, without waiting."""
        self._renew_workers()
        for slot in () if self.stop else self.slots:
            self._launch_instances(slot)

    def send(self, slot: Slot, state: SlotState, *args: Any) -> None:
        """Begin the call that the state stands for."""
        worker = self._provide_worker(slot)
        slot.enter(state)
        slot.deadline = Deadline(self.clock.wall(), self.clock.now())
        slot.answer = NoResult()
        worker.send(state.value, *args)

    def poll(self, seconds: float = _POLL_SECONDS) -> None:
        """`listen`, unless there is a reason to stop waiting."""
        if self.stop or self.wait.is_cancelled():
            raise Interrupted
        self.listen(seconds)
        if not any(slot.state is SlotState.COLLECTING or (slot.played and slot.played.tape) for slot in self.slots):
            self.check_alive()

    def listen(self, seconds: float = _POLL_SECONDS) -> None:
        """Wait for the busy workers, and take each one's answer, loss or missed deadline."""
        busy = [slot for slot in self.slots if slot.is_busy]
        if busy:
            self.backend.wait([slot.worker for slot in busy], seconds)
        else:
            self.clock.sleep(seconds / 4)  # everyone is backing off
        for slot in busy:
            worker = _worker_of(slot)
            try:
                if (answer := worker.receive()) is not None:
                    self._end_call(slot, answer, worker.faults(), survived=True)
                else:
                    self._check_deadline(slot)
            except Lost as lost:
                self._lose(slot, lost.kind, str(lost))
            except RollcageError:
                slot.rest()  # an error is its answer; closing must not wait for another
                raise

    def silent_for(self, slot: Slot) -> float:
        """Seconds since a busy worker's last sign of life."""
        return self.clock.now() - _worker_of(slot).lag() - slot.deadline.changed_at

    def check_alive(self) -> None:
        """Raises GaveUp when no instance that is wanted works any more."""
        self._health.check_alive([slot.instances for slot in self.slots], self.wanted, self.source.label)

    def close(self) -> None:
        try:
            self._close(self.slots)
            self.end_spares()
        finally:
            self.backend.close()

    def _halt(self) -> None:
        """End rollouts in progress early. Safe in a signal handler."""
        for slot in self.slots:
            if slot.worker and slot.is_busy:
                slot.worker.halt()

    # Launching.

    def _provide_worker(self, slot: Slot) -> Worker:
        if not slot.worker:
            slot.worker = self._spares.pop(0) if self._spares else self.backend.launch(self.source)
            slot.rest()
        return slot.worker

    def _shares(self, instances: int, workers: int) -> list[range]:
        if (instances, workers) == self._asked_for:  # a worker that was split stays so
            return [slot.instances for slot in self.slots]
        self._asked_for = instances, workers
        edges = [math.ceil(instances * index / workers) for index in range(workers + 1)]
        return list(itertools.starmap(range, itertools.pairwise(edges)))

    def _launch_instances(self, slot: Slot) -> None:
        if not slot.is_free or len(slot.up) == len(slot.instances) or (slot.up and slot.plays_first):
            return
        down = [instance for instance in slot.instances if instance not in slot.up]
        wanted = [instance for instance in down if self.wanted is None or instance in self.wanted]
        due = [instance for instance in wanted if self._health.is_due(instance)]
        if not due or not self._health.is_due(slot.instances):
            return
        # An instance that kills its worker at every launch must not keep its neighbours from ever playing.
        if not slot.up and (trusted := [instance for instance in due if not self._health.is_suspect(instance)]):
            due = trusted
            slot.plays_first = len(trusted) < len(wanted)
        assignment = None
        if not slot.session:
            assignment = self._provide_worker(slot).assign(self.job, slot.instances, self.layout_for(slot))
            slot.session = Session()
        seeds = {instance: self._health.next_seed(self._seed, instance) for instance in due}
        self.send(slot, SlotState.LAUNCHING, assignment, seeds, self.seatings, self.attributes)

    def _renew_workers(self) -> None:
        """A failed instance can spoil its process, and some engines allow only one instance in each."""
        for slot in [each for each in self.slots if each.renewal is not Renewal.KEEP and each.is_free]:
            self._close([slot])
            if slot.renewal is Renewal.SPLIT:
                place = self.slots.index(slot)
                self.slots[place : place + 1] = [Slot(range(instance, instance + 1)) for instance in slot.instances]
                self._events.warn(_SPLIT_WARNING)
            slot.renewal = Renewal.KEEP

    # How a call ends.

    def _check_deadline(self, slot: Slot) -> None:
        worker = _worker_of(slot)
        deadline = slot.deadline
        heartbeat = worker.heartbeat()
        now = self.clock.now() - worker.lag()
        is_rewinding = slot.state is SlotState.COLLECTING and heartbeat.committed == NO_TAPE
        name, limit = self._limits[RESETTING if is_rewinding else heartbeat.phase]
        if bytes(heartbeat) != deadline.heartbeat:
            deadline.heartbeat = bytes(heartbeat)
            deadline.changed_at = now
            deadline.overdue_at = None
        elif deadline.overdue_at is None:
            deadline.overdue_at = now if now - deadline.changed_at > limit else None
        elif now - deadline.overdue_at > _SECOND_LOOK_SECONDS:
            remedy = f"If it is only slow, raise faults.{name}_timeout."
            self._lose(slot, "hang", f"The game hung: a {name} took more than {limit:g} s.", remedy)

    def _lose(self, slot: Slot, kind: str, problem: str, remedy: str = "") -> None:
        worker = _worker_of(slot)
        heartbeat = worker.heartbeat()
        instance = heartbeat.instance if heartbeat.instance in slot.instances else slot.instances[0]
        answer: Answer = NoResult()
        place = _PLACES.get(slot.state, "while starting")
        if slot.state is SlotState.COLLECTING:
            place = f"step {max(heartbeat.committed, 0) + 1} of the rollout"
            spent = self.clock.wall() - slot.deadline.began_at  # how it was spent is unknown
            answer = Collected(Timing(game=spent, cpu=spent), GameInfo())
        trace = worker.kill(hung=kind == "hang")
        copies = self.job.copies_per_instance if self.seatings else 1
        fault = Fault(instance, kind, problem, place, trace, remedy, copies=copies)
        self._end_call(slot, answer, [*worker.faults(), fault], survived=False)

    def _end_call(self, slot: Slot, answer: Answer, faults: list[Fault], survived: bool) -> None:
        slot.answer = answer
        slot.is_awaited = False
        if isinstance(answer, Collected):
            slot.played = PlayedRollout(answer, _worker_of(slot).read_tape())
            if slot.played.tape:
                self._health.played(slot.instances, slot.played.tape.fields, needs_ending=self.wanted is not None)
        routes = self._routes_to(faults, slot) if self._events.replays and slot.session else {}
        if not survived:
            slot.worker = slot.session = None
        slot.rest()
        if faults:
            self._take_faults(slot, faults, routes, survived)
        if isinstance(answer, Prepared):
            slot.up.update(answer.started)
            for instance in sorted(self._down.intersection(answer.started)):
                self._down.remove(instance)
                self._events.event("restart", copy=instance * self.job.copies_per_instance)

    def _routes_to(self, faults: list[Fault], slot: Slot) -> dict[int, Route]:
        """By instance. It is told of every call's end, since a match may span many rollouts."""
        assert slot.session
        # Their play depends on every match before, or on the clock.
        if self.job.spec.batch or self.job.spec.seeded_at_launch or self.source.real_time:
            return {}
        tape = slot.played.tape if isinstance(slot.answer, Collected) and slot.played else None
        return slot.session.history.routes_to(faults, tape and tape.fields, self.job.spec, slot.instances)

    def _take_faults(self, slot: Slot, faults: list[Fault], routes: dict[int, Route], survived: bool) -> None:
        for fault in faults:
            if fault.refusal and self.wait.strict:
                raise InputError(fault.describe(self.source.label))
            slot.up.discard(fault.instance)
            if fault.kind == "stop":
                self._events.stopped(fault.problem)
                self.stop.make()
                continue
            self.faults += 1
            self._down.add(fault.instance)
            self._events.fault(fault, self.source.label, routes.get(fault.instance))
        streaks = {fault.instance: self._health.streak(fault.instance) for fault in faults}
        self._health.failed(slot.instances, faults, whole_worker=not survived)
        for instance, before in streaks.items():
            if self._health.streak(instance) > before:
                self._blame_process(slot, instance, survived)

    def _blame_process(self, slot: Slot, instance: int, survived: bool) -> None:
        if not self._health.is_suspect(instance) or not (room := self.backend.capacity().workers):
            return
        is_alone = len(slot.instances) == 1
        may_replace = is_alone or self._health.claim_new_process(instance)  # once, where it cuts others' episodes
        never_worked = self._health.has_played and not self._health.has_worked(instance)
        if not is_alone and never_worked and len(self.slots) + len(slot.instances) - 1 <= room:
            slot.renewal = Renewal.SPLIT
        elif may_replace and slot.renewal is not Renewal.SPLIT:
            slot.renewal = Renewal.REPLACE if survived else Renewal.KEEP

    # Closing.

    def _close(self, slots: list[Slot]) -> None:
        """Let games close themselves if they can, then make sure."""
        slots = [slot for slot in slots if slot.worker]
        try:
            for slot in slots:
                slot.played = None
                _worker_of(slot).halt()
                if not slot.is_busy:
                    self.send(slot, SlotState.CLOSING)
            deadline = self.clock.wall() + _CLOSE_SECONDS
            while (busy := [slot for slot in slots if slot.is_busy]) and self.clock.wall() < deadline:
                self.backend.wait([slot.worker for slot in busy], _POLL_SECONDS)
                for slot in busy:
                    self._continue_closing(slot)
        finally:
            for slot in slots:
                _worker_of(slot).kill()
                slot.worker = slot.session = None
                slot.rest()

    def _continue_closing(self, slot: Slot) -> None:
        is_open = False
        with contextlib.suppress(Lost, RollcageError):
            if _worker_of(slot).receive() is None:
                return
            is_open = slot.state is not SlotState.CLOSING  # that was the answer to an earlier call
        slot.rest()
        if is_open:
            self.send(slot, SlotState.CLOSING)


def _worker_of(slot: Slot) -> Worker:
    assert slot.worker, f"a slot that is {slot.state.name} has one"
    return slot.worker
