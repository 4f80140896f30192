"""What the pool asks of a worker and of the back end that starts it, and the parts that back ends share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np

from rollcage.envs.faults import Fault
from rollcage.envs.loading.source import Source
from rollcage.nets.inputs import Inputs
from rollcage.policies.actor import Actor
from rollcage.spaces.spec import Arrays
from rollcage.workers.capacity import Capacity
from rollcage.workers.collector import Assignment
from rollcage.workers.heartbeat import NO_TAPE, Heartbeat
from rollcage.workers.messages import Answer, Job
from rollcage.workers.tape import COPIES, JournalEntry, TapeLayout, TapePart, lay_out


class Lost(Exception):
    """The worker is gone. The message says how."""

    def __init__(self, problem: str, kind: str = "crash") -> None:
        super().__init__(problem)
        self.kind = kind


class Worker(Protocol):
    """Holds one collector, somewhere, and takes one call at a time."""

    def send(self, method: str, *args: Any) -> None:
        """Begin one of the collector's methods. A failure shows in `receive`."""

    def receive(self) -> Answer | None:
        """Its answer, or None while it is still at work. Never blocks; raises Lost."""

    def assign(self, job: Job, instances: range, layout: TapeLayout) -> Assignment:
        """Provide a tape, and return what `Collector.prepare` needs to take the job."""

    def heartbeat(self) -> Heartbeat:
        """A snapshot of the collector's, as lately as it is known."""

    def lag(self) -> float:
        """How many seconds old that knowledge is."""

    def faults(self) -> list[Fault]:
        """Those of the latest call, even if its answer never comes."""

    def read_tape(self) -> TapePart | None:
        """The last rollout, as far as it got. None if it was lost with the worker."""

    def halt(self) -> None:
        """Ask for the rollout in progress to end early."""

    def kill(self, hung: bool = False) -> str:
        """End it and all that it started. Returns where it crashed or was stuck, if known. `read_tape` still works."""


class Backend(Protocol):
    """A place that can start workers: this thread, this machine, or a Ray cluster."""

    def launch(self, source: Source) -> Worker: ...

    def wait(self, workers: Sequence[Any], seconds: float) -> None:
        """Sleep until one of these workers may have an answer, or for this long."""

    def cores(self) -> int: ...

    def capacity(self) -> Capacity: ...

    def close(self) -> None: ...


def committed_part(fields: dict[int, Arrays], journal: list[JournalEntry], heartbeat: Heartbeat) -> TapePart | None:
    """A collector that died has only vouched for the ticks that it committed."""
    if heartbeat.committed == NO_TAPE:
        return None
    stops = fields[COPIES]["stop"][0]
    np.minimum(stops, heartbeat.committed, out=stops)
    return TapePart(fields, journal)


class LocalTape:
    """A tape in ordinary memory, made where it is opened."""

    def __init__(self, layout: TapeLayout) -> None:
        self.layout = layout
        self.journal: list[JournalEntry] = []
        self.arrays: dict[int, Arrays] = {}

    def open(self) -> tuple[dict[int, Arrays], Callable[[JournalEntry], None]]:
        self.arrays = lay_out(self.layout)
        return self.arrays, self.journal.append

    def take_journal(self) -> list[JournalEntry]:
        entries = list(self.journal)
        self.journal.clear()
        return entries


@dataclass
class ActorProxy:
    """Stands in, inside a worker, for an actor that stays in the trainer's process."""

    player: int
    inputs: Inputs | None
    extras: Mapping[str, int]
    extra_noise: int
    one_state: Arrays
    ask: Any = None  # takes the player and the arguments of `step` to the trainer

    @classmethod
    def swap_in(cls, job: Job) -> Job:
        """In the trainer: the job as a worker is sent it."""

        def proxy(index: int, actor: Actor) -> Actor:
            return cls(index, actor.inputs, actor.extras, actor.extra_noise, actor.initial_state(1))

        players = (
            replace(player, actor=proxy(index, player.actor)) if player.acts_in_trainer else player
            for index, player in enumerate(job.players)
        )
        return replace(job, players=tuple(players))

    @classmethod
    def connect(cls, job: Job, ask: Callable[[int, Any], Any]) -> Job:
        """In the worker: the job, with proxies that can reach the trainer."""
        players = (
            replace(player, actor=replace(player.actor, ask=ask)) if isinstance(player.actor, cls) else player
            for player in job.players
        )
        return replace(job, players=tuple(players))

    def load(self, arrays: Arrays) -> None:
        raise TypeError("The weights stay with the real actor.")

    def initial_state(self, batch: int) -> Arrays:
        return {name: array.repeat(batch, axis=0) for name, array in self.one_state.items()}

    def step(
        self, obs: Arrays, mask: np.ndarray | None, state: Arrays, noise: np.ndarray | None
    ) -> tuple[np.ndarray, Arrays, Arrays]:
        return self.ask(self.player, (obs, mask, state, noise))
