"""A share of a job's instances, whichever worker holds them now, and the states that it goes through."""

import enum
from dataclasses import dataclass, field

from rollcage.spaces.spec import Arrays
from rollcage.workers.attributes import Attributes
from rollcage.workers.backend import Worker
from rollcage.workers.history import ActionHistory
from rollcage.workers.messages import Answer, Collected, NoResult
from rollcage.workers.tape import TapePart


class SlotState(enum.Enum):
    """A slot is at rest, or its worker is in one of the collector's methods, which is then the value."""

    EMPTY = enum.auto()  # it has no worker
    IDLE = enum.auto()
    PLAYED = enum.auto()  # it holds a rollout that has yet to be joined, even if the worker was lost
    BUILDING = "describe"
    LAUNCHING = "prepare"
    COLLECTING = "collect"
    CALLING = "call"
    SIMULATING = "simulate"
    WORKING = "work"
    SAVING = "save_match"
    RESTORING = "restore_match"
    CLOSING = "close"


_S = SlotState
_BETWEEN_ROLLOUTS = {_S.SIMULATING, _S.WORKING, _S.SAVING, _S.RESTORING}
_TRANSITIONS = {
    _S.EMPTY: {_S.IDLE},
    _S.IDLE: {_S.BUILDING, _S.LAUNCHING, _S.COLLECTING, _S.CALLING, _S.CLOSING, _S.EMPTY, *_BETWEEN_ROLLOUTS},
    _S.PLAYED: {_S.CALLING, _S.CLOSING, _S.IDLE, _S.EMPTY},
    _S.BUILDING: {_S.IDLE, _S.EMPTY},
    _S.LAUNCHING: {_S.IDLE, _S.EMPTY},
    _S.COLLECTING: {_S.PLAYED, _S.IDLE, _S.EMPTY},
    _S.CALLING: {_S.PLAYED, _S.IDLE, _S.EMPTY},
    _S.CLOSING: {_S.IDLE, _S.EMPTY},
    **{state: {_S.IDLE, _S.EMPTY} for state in _BETWEEN_ROLLOUTS},
}


class Renewal(enum.Enum):
    """What is to become of a slot's process, once it is free."""

    KEEP = enum.auto()
    REPLACE = enum.auto()  # an instance keeps failing in it
    SPLIT = enum.auto()  # an instance has never worked in it, so each gets a process of its own


@dataclass(eq=False)
class Deadline:
    """What that of a call in progress is measured from."""

    began_at: float  # on the wall clock
    changed_at: float  # on the awake one: when the heartbeat last changed
    heartbeat: bytes = b""
    overdue_at: float | None = None


@dataclass(eq=False)
class Session:
    """What a worker has of the present job. It ends with either."""

    up: set[int] = field(default_factory=set)  # instances that are in a match
    weights: dict[int, Arrays] = field(default_factory=dict)  # that it was last sent
    attributes: Attributes | None = None  # likewise
    history: ActionHistory = field(default_factory=ActionHistory)


@dataclass(frozen=True)
class PlayedRollout:
    """One worker's part of a rollout."""

    answer: Collected
    tape: TapePart | None  # None if it was lost with the worker


@dataclass(eq=False)
class Slot:
    """Only the supervisor changes its state."""

    instances: range
    worker: Worker | None = None
    state: SlotState = SlotState.EMPTY
    session: Session | None = None
    deadline: Deadline = field(default_factory=lambda: Deadline(0.0, 0.0))
    answer: Answer = field(default_factory=NoResult)  # to its last call
    played: PlayedRollout | None = None
    renewal: Renewal = Renewal.KEEP
    is_awaited: bool = True  # its first launch for this job isn't over
    plays_first: bool = False  # it owes a rollout before an instance that keeps failing gets another try

    @property
    def up(self) -> set[int]:
        return self.session.up if self.session else set()

    @property
    def is_busy(self) -> bool:
        return isinstance(self.state.value, str)

    @property
    def is_free(self) -> bool:
        return self.state in (SlotState.EMPTY, SlotState.IDLE)

    def enter(self, state: SlotState) -> None:
        assert state is self.state or state in _TRANSITIONS[self.state], f"{self.state.name} can't lead to {state.name}"
        self.state = state

    def rest(self) -> None:
        self.enter(SlotState.PLAYED if self.played else SlotState.IDLE if self.worker else SlotState.EMPTY)

    def take_rollout(self) -> PlayedRollout | None:
        played = self.played
        if played:
            self.played = None
            self.plays_first = False
            if not self.is_busy:
                self.rest()
        return played
