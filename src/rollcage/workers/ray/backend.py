"""Collectors on a Ray cluster. Each lives behind one actor, a `Relay`, which the trainer polls."""

import contextlib
import pickle
import sys
import time
from collections.abc import Sequence
from concurrent import futures
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rollcage.clock import AwakeClock
from rollcage.envs.faults import Fault
from rollcage.envs.loading.source import Source
from rollcage.errors import InputError, RunError
from rollcage.workers.backend import ActorProxy, LocalTape, Lost, Worker
from rollcage.workers.capacity import Capacity
from rollcage.workers.collector import Assignment
from rollcage.workers.heartbeat import LAUNCHING, NO_TAPE, Heartbeat
from rollcage.workers.messages import Answer, Job
from rollcage.workers.ray.cluster import joined
from rollcage.workers.ray.relay import Relay, RelayReply, RemoteCall, WorkerStart, fill_out
from rollcage.workers.ray.uploads import NeededFiles, Packed, TrainerPath, Uploads, pack
from rollcage.workers.tape import TapeLayout, TapePart

_SILENCE_SECONDS = 30.0  # before a node counts as lost; long enough for a large tape on a slow link
_END_SECONDS = 10.0


@dataclass(eq=False)
class _RayActor:
    """A `Relay` on a node, and what the trainer knows of it."""

    handle: Any
    node: dict[str, Any]
    uploads: set[Any] = field(default_factory=set)  # that it has been sent
    has_answered: bool = False


class RayBackend:
    """Starts workers on a cluster's nodes. It keeps the actor of a killed worker for the next one."""

    def __init__(self, address: str) -> None:
        self._exits = contextlib.ExitStack()
        self.ray, self.variables = self._exits.enter_context(joined(address))
        # A collector may mostly wait, and a lost node's must fit on the others, so none reserves a CPU.
        self._relay_class = self.ray.remote(num_cpus=0)(Relay)
        self._actors: list[_RayActor] = []
        self._idle: list[_RayActor] = []
        self._uploads = Uploads(self.ray.put)
        self._lost_at: dict[str, float] = {}  # by node

    def launch(self, source: Source) -> Worker:
        return RayWorker(self, source)

    def wait(self, workers: Sequence["RayWorker"], seconds: float) -> None:
        pending = [worker.pending for worker in workers if worker.pending]
        futures.wait(pending, seconds, futures.FIRST_COMPLETED)

    def cores(self) -> int:
        cpus = sum(node["Resources"]["CPU"] for node in self._nodes())
        return max(1, int(cpus))

    def capacity(self) -> Capacity:
        return Capacity(workers=sys.maxsize)  # the nodes' limits aren't known here

    def close(self) -> None:
        with self._exits:
            closing = [actor.handle.close.remote().future() for actor in self._idle]
            futures.wait(closing, _END_SECONDS)
            for actor in list(self._actors):
                self.discard(actor)

    def take_actor(self) -> _RayActor:
        """An idle one, or a new one on the node that has the fewest for its CPUs."""
        if self._idle:
            return self._idle.pop(0)
        node = min(self._nodes(), key=self._load)
        on_node = self.ray.util.scheduling_strategies.NodeAffinitySchedulingStrategy(node["NodeID"], soft=False)
        handle = self._relay_class.options(scheduling_strategy=on_node).remote()
        actor = _RayActor(handle, node)
        self._actors.append(actor)
        return actor

    def give_back(self, actor: _RayActor) -> None:
        self._idle.append(actor)

    def discard(self, actor: _RayActor) -> None:
        """Its node is passed over for a while: Ray takes some time to notice that one has died."""
        self._lost_at[actor.node["NodeID"]] = time.monotonic()
        self._actors.remove(actor)
        self._idle = [other for other in self._idle if other is not actor]
        with contextlib.suppress(self.ray.exceptions.RayError):
            self.ray.kill(actor.handle)

    def uploads_for(self, actor: _RayActor, *needs: NeededFiles) -> list[Any]:
        """Those that it has yet to be sent."""
        new = [upload for upload in self._uploads.covering(*needs) if upload not in actor.uploads]
        actor.uploads.update(new)
        return new

    def _load(self, node: dict[str, Any]) -> tuple[bool, float]:
        """Whether it has just lost an actor, and its actors for each CPU with one more. The least is taken."""
        lost_at = self._lost_at.get(node["NodeID"])
        is_doubtful = lost_at is not None and time.monotonic() - lost_at < _SILENCE_SECONDS
        actors = sum(actor.node["NodeID"] == node["NodeID"] for actor in self._actors)
        return is_doubtful, (actors + 1) / node["Resources"]["CPU"]

    def _nodes(self) -> list[dict[str, Any]]:
        try:
            nodes = [node for node in self.ray.nodes() if node["Alive"] and node["Resources"].get("CPU")]
        except self.ray.exceptions.RayError as error:
            raise RunError(f"The Ray cluster's head doesn't answer: {error}\n  Restart it, then resume.") from None
        if not nodes:
            problem = "No node of the Ray cluster has a CPU to offer."
            raise RunError(f"{problem}\n  Add one with `ray start --address`, or use --ray local.")
        return nodes


class RayWorker:
    """The trainer's end of one worker on a node. It knows only what the relay's latest reply said."""

    def __init__(self, backend: RayBackend, source: Source) -> None:
        packed = pack(source.for_worker())
        self._needs = packed.needs
        self._start: WorkerStart | None = WorkerStart(
            packed.data, TrainerPath.of(Path(source.folder)), backend.variables
        )
        self._backend = backend
        self._actor = backend.take_actor()
        self._layout: TapeLayout | None = None
        self._clock = AwakeClock()
        self._latest = RelayReply("busy")
        self._heard_at = self._clock.now()
        self._is_halted = False
        self._is_dead = False
        self._is_lost = False
        self.pending: futures.Future[RelayReply] | None = None

    def send(self, method: str, *args: Any) -> None:
        # A rollout's request holds none of the user's code.
        packed = Packed(pickle.dumps(args, protocol=5), {}) if method == "collect" else pack(args)
        call = RemoteCall(method, packed.data, self._layout, self._start)
        uploads = self._backend.uploads_for(self._actor, self._needs, packed.needs)
        self._latest = RelayReply("busy")
        self._is_halted = False
        self._layout = None
        self._start = None
        self._ask("begin", call, *uploads)

    def receive(self) -> Answer | None:
        if not self.pending or not self.pending.done():
            if self.lag() > _SILENCE_SECONDS:
                raise self._mark_lost(f"hasn't answered for {_SILENCE_SECONDS:g} s")
            return None
        reply = self._take_reply(0)
        if reply.kind == "done":
            return reply.value
        if reply.kind == "error":
            raise reply.value
        if reply.kind == "lost":
            self._is_lost = reply.heartbeat is None  # it never had a worker, and may have only half of an upload
            raise Lost(reply.value)
        if reply.kind == "act":
            player, arguments = reply.value
            self._ask("reply", self._job.players[player].actor.step(*arguments))
        else:
            self._ask("wait", self._is_halted)
        return None

    def assign(self, job: Job, instances: range, layout: TapeLayout) -> Assignment:
        self._job = job
        self._layout = layout
        return Assignment(ActorProxy.swap_in(job), instances, LocalTape(layout))  # the relay swaps in its own tape

    def heartbeat(self) -> Heartbeat:
        return self._latest.heartbeat or Heartbeat(phase=LAUNCHING, committed=NO_TAPE)

    def lag(self) -> float:
        """An actor that is still starting is under the launch deadline instead."""
        return self._clock.now() - self._heard_at if self._actor.has_answered else 0.0

    def faults(self) -> list[Fault]:
        return self._latest.faults

    def read_tape(self) -> TapePart | None:
        part = self._latest.tape
        return TapePart(fill_out(part.fields), part.journal) if part else None

    def halt(self) -> None:
        self._is_halted = True

    def kill(self, hung: bool = False) -> str:
        if self._is_dead:
            return ""
        self._is_dead = True
        if self._is_responsive():
            with contextlib.suppress(Lost, TimeoutError):
                self._ask("end", hung)
                self._take_reply(_END_SECONDS)
                self._backend.give_back(self._actor)
                return self._latest.trace
        self._backend.discard(self._actor)
        return ""

    def _is_responsive(self) -> bool:
        is_overdue = self.pending is not None and self.lag() > _END_SECONDS
        return self._actor.has_answered and not self._is_lost and not is_overdue

    def _ask(self, method: str, *args: Any) -> None:
        self.pending = getattr(self._actor.handle, method).remote(*args).future()
        self._heard_at = self._clock.now()

    def _take_reply(self, seconds: float) -> RelayReply:
        assert self.pending
        pending = self.pending
        self.pending = None
        try:
            self._latest = pending.result(seconds)
        except self._backend.ray.exceptions.RayError as error:
            lost = self._mark_lost(f"was lost ({type(error).__name__})")
            if not self._actor.has_answered and "No module named" in str(error):
                raise self._not_installed(error) from None
            raise lost from None
        self._actor.has_answered = True
        self._heard_at = self._clock.now()
        return self._latest

    def _not_installed(self, error: Exception) -> InputError:
        missing = next(line for line in reversed(str(error).splitlines()) if "No module named" in line)
        problem = f"The Ray node at {self._actor.node['NodeManagerAddress']} can't run Rollcage: {missing}"
        return InputError(f"{problem}\n  Install it in the Python that `ray start` runs in there.")

    def _mark_lost(self, what: str) -> Lost:
        self._is_lost = True
        return Lost(f"A Ray actor on the node at {self._actor.node['NodeManagerAddress']} {what}.", "lost")
