"""The supervisor's states, against workers that follow a script and a clock that only waiting moves."""

import contextlib
from dataclasses import replace

import pytest
from gymnasium import spaces

from rollcage.envs.faults import Fault
from rollcage.errors import RunError
from rollcage.probing.random_play import random_job
from rollcage.runs.events import EventLog
from rollcage.settings.tree import FaultSettings
from rollcage.signals import StopRequest
from rollcage.spaces.compile import compile_role
from rollcage.spaces.game import GameSpec
from rollcage.workers.backend import Lost
from rollcage.workers.calls import GameCalls
from rollcage.workers.capacity import Capacity
from rollcage.workers.health import GaveUp
from rollcage.workers.heartbeat import LAUNCHING, STEPPING, Heartbeat
from rollcage.workers.messages import Called, Collected, GameInfo, NoResult, Prepared, Timing
from rollcage.workers.pool import Pool
from rollcage.workers.slots import Slot, SlotState
from rollcage.workers.supervisor import Interrupted, Supervisor, WaitOptions
from rollcage.workers.tape import COPIES, blank

TICKS = 64
SPEC = GameSpec.of("test", {"agent": compile_role(spaces.Discrete(2), spaces.Discrete(2))})
JOB, REQUEST = random_job(SPEC, TICKS)


class Clock:
    def __init__(self):
        self.seconds = 0.0

    def now(self):
        return self.seconds

    wall = now

    def sleep(self, seconds):
        self.seconds += seconds


class Worker:
    """Its back end's `script` is asked what becomes of each call: None for success, "crash", "hang", a number of
    seconds that it takes, or the instances that raise."""

    def __init__(self, backend):
        self.backend, self.number, self.is_killed, self.is_halted = backend, len(backend.workers), False, False

    def assign(self, job, instances, layout):
        self.instances, self.layout, self.up = instances, layout, set()

    def send(self, method, *args):
        self.method, self.args, self.sent_at = method, args, self.backend.clock.seconds
        self.backend.calls.append((self.number, method, self.sent_at))
        self.fate = self.backend.script(self, method)

    def receive(self):
        if self.fate == "crash":
            raise Lost("It died.")
        if self.fate == "hang" or (type(self.fate) is float and self.backend.clock.seconds < self.sent_at + self.fate):
            return None
        if self.method == "prepare":
            self.up |= self.args[1].keys() - self.raising
            return Prepared(sorted(self.up))
        answers = {"collect": Collected(Timing(game=0.064), GameInfo()), "call": Called({0: b"K\x07."})}
        return answers.get(self.method, NoResult())

    @property
    def raising(self):
        asked = self.args[1] if self.method == "prepare" else self.instances
        return [each for each in self.fate if each in asked] if type(self.fate) is list else []

    def faults(self):
        return [Fault(instance, "exception", "It raised.") for instance in self.raising]

    def heartbeat(self):
        return Heartbeat(phase=LAUNCHING if self.method == "prepare" else STEPPING, instance=self.instances[0])

    def read_tape(self):
        tape = blank(self.layout)
        tape.fields[COPIES]["stop"][:] = [
            TICKS * (each in self.up and self.fate not in ("crash", "hang")) for each in self.instances
        ]
        return tape

    def lag(self):
        return 0.0

    def halt(self):
        self.is_halted = True

    def kill(self, hung=False):
        self.is_killed = True
        return ""


class Backend(EventLog):
    """It keeps the events too."""

    label, is_launched_by_hand = "game", False  # as its source

    def __init__(self, script):
        super().__init__()
        self.script, self.clock, self.workers, self.calls, self.faults, self.warnings = script, Clock(), [], [], [], []

    def launch(self, source):
        self.workers.append(Worker(self))
        return self.workers[-1]

    def wait(self, workers, seconds):
        if all(worker.fate == "hang" or type(worker.fate) is float for worker in workers):
            self.clock.sleep(seconds)

    def capacity(self):
        return Capacity(workers=8)

    def close(self):
        pass

    def fault(self, fault, game, route=None):
        self.faults.append((fault.kind, self.clock.seconds))

    def warn(self, text):
        self.warnings.append(text)

    def times_of(self, method):
        return [seconds for _, called, seconds in self.calls if called == method]


@contextlib.contextmanager
def supervising(script, instances=2, workers=2, job=JOB, **limits):
    """Yields the supervisor, and a function that gives the ticks that each copy played in the next rollout."""
    backend = Backend(script)
    supervisor = Supervisor(backend, backend, FaultSettings(**limits), backend, StopRequest(), backend.clock)
    with contextlib.closing(supervisor):
        supervisor.start(job, instances, workers, seed=(0,))
        pool = Pool(supervisor)
        yield supervisor, lambda wait=WaitOptions(): pool.collect(REQUEST, wait).ticks_played.tolist()  # noqa: B008
    assert all(worker.is_killed for worker in backend.workers)
    assert {slot.state for slot in supervisor.slots} == {SlotState.EMPTY}


def once(number, method, fate):
    fates = [fate]
    return lambda worker, called: fates.pop() if fates and (worker.number, called) == (number, method) else None


def test_a_slot_goes_from_launching_through_each_rollout_to_closing(monkeypatch):
    states = []
    enter = Slot.enter
    monkeypatch.setattr(Slot, "enter", lambda slot, state: (enter(slot, state), states.append(state.name)))
    with supervising(lambda *_: None, instances=1) as (_, collect):
        assert collect() == collect() == [TICKS]
    assert " ".join(states) == "IDLE LAUNCHING IDLE" + " COLLECTING PLAYED IDLE" * 2 + " CLOSING IDLE EMPTY"


def test_a_slot_refuses_a_step_that_its_state_rules_out():
    with pytest.raises(AssertionError, match="EMPTY can't lead to COLLECTING"):
        Slot(range(1)).enter(SlotState.COLLECTING)


def test_a_tape_that_cannot_be_shared_is_the_error_that_the_user_sees(monkeypatch):
    def refuse(*_):
        raise RunError("No room.")

    monkeypatch.setattr(Worker, "assign", refuse)
    with pytest.raises(RunError, match="No room"), supervising(lambda *_: None) as (_, collect):
        collect()


def test_a_crash_costs_one_workers_rollout_and_it_is_replaced_at_once():
    with supervising(once(1, "collect", "crash")) as (supervisor, collect):
        assert (collect(), collect()) == ([TICKS, 0], [TICKS, TICKS])
        assert supervisor.backend.faults == [("crash", 0.0)] and len(supervisor.backend.workers) == 3


@pytest.mark.parametrize(("method", "limit"), [("collect", 30), ("prepare", 300)])
def test_a_hang_is_ended_just_after_the_deadline_of_its_phase(method, limit):
    with supervising(once(0, method, "hang")) as (supervisor, collect):
        collect()
        [(kind, seconds)] = supervisor.backend.faults
        assert kind == "hang" and limit + 0.6 < seconds < limit + 1.1
        assert collect() == [TICKS, TICKS]


def test_a_slow_step_within_its_deadline_is_no_fault():
    with supervising(once(0, "collect", 29.0)) as (supervisor, collect):
        assert collect() == [TICKS, TICKS] and not supervisor.faults


def test_retries_back_off_and_then_give_up():
    with supervising(lambda _, method: [0] if method == "prepare" else None, instances=1) as (supervisor, collect):
        with pytest.raises(GaveUp, match="5 times in a row"):
            collect()
        assert supervisor.backend.times_of("prepare") == pytest.approx([0, 0, 0.25, 0.75, 1.75], abs=0.08)
        assert len(supervisor.backend.workers) == 4  # a new process after each failure but the first and the last


def test_a_game_that_has_worked_is_waited_for_as_long_as_the_patience():
    is_down = []
    with supervising(lambda *_: "crash" if is_down else None, instances=1, patience=100) as (supervisor, collect):
        collect()
        is_down.append(True)
        with pytest.raises(GaveUp):
            while True:
                collect()
        assert supervisor.clock.seconds == pytest.approx(100, abs=0.1)


def test_copies_that_cannot_share_a_process_are_split():
    def script(worker, method):
        return [1] if method == "prepare" and len(worker.instances) > 1 else None

    with supervising(script, workers=1) as (supervisor, collect):
        for _ in range(4):
            collect()
            supervisor.clock.sleep(1)
        assert [slot.instances for slot in supervisor.slots] == [range(1), range(1, 2)]
        assert collect() == [TICKS, TICKS] and "worker of its own" in supervisor.backend.warnings[0]


def test_others_wait_a_second_for_a_rebuild_and_then_play_without_it():
    def script(worker, method):
        return {(1, "collect"): "crash", (2, "prepare"): 60.0}.get((worker.number, method))

    with supervising(script) as (supervisor, collect):
        collect()
        assert collect() == [TICKS, 0] and supervisor.clock.seconds == pytest.approx(1, abs=0.15)
        supervisor.clock.sleep(60)
        collect()
        assert collect() == [TICKS, TICKS]


def test_a_late_rollout_outlasts_a_call_and_joins_the_next():
    with supervising(once(1, "collect", 5.0), job=replace(JOB, waits_for_resets=False)) as (supervisor, collect):
        assert collect() == [TICKS, 0]
        assert GameCalls(supervisor).call_all("level") == {0: 7}
        assert [slot.state for slot in supervisor.slots] == [SlotState.IDLE, SlotState.PLAYED]
        assert collect() == [TICKS, TICKS] and len(supervisor.backend.times_of("collect")) == 3


def test_a_cancelled_wait_ends_and_a_worker_that_will_not_close_is_killed():
    with supervising(lambda _, method: "hang" if method == "collect" else None) as (supervisor, collect):
        with pytest.raises(Interrupted):
            collect(WaitOptions(is_cancelled=lambda: supervisor.clock.seconds > 2))
        cancelled_at = supervisor.clock.seconds
    assert all(worker.is_halted for worker in supervisor.backend.workers)
    assert supervisor.clock.seconds - cancelled_at == pytest.approx(3, abs=0.15)
