"""What runs in a Ray actor. It supervises one worker process on its node, and passes messages to and from it.

The game is a process further down, so that one that crashes, or hangs holding the GIL, can still be reported on, and
the steps that it took before are kept. Nothing here imports Ray or the user's code.
"""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

import rollcage
from rollcage.envs.faults import Fault
from rollcage.errors import InputError, RollcageError, RunError
from rollcage.spaces.spec import Arrays
from rollcage.workers.backend import Lost
from rollcage.workers.guardian import Guardian
from rollcage.workers.heartbeat import Heartbeat
from rollcage.workers.process import ProcessBackend, ProcessWorker
from rollcage.workers.ray.uploads import ROOT_VARIABLE, TrainerPath, Upload
from rollcage.workers.tape import TapeLayout, TapePart, finals_in

_REPLY_SECONDS = 0.25  # between replies, while the worker is busy


@dataclass
class WorkerStart:
    """What a relay needs to launch a worker."""

    source: bytes  # pickled
    folder: TrainerPath
    variables: Mapping[str, str]
    version: str = rollcage.__version__


@dataclass
class RemoteCall:
    """A call to one of the collector's methods, on its way to a node."""

    method: str
    args: bytes
    layout: TapeLayout | None = None  # of a new tape
    start: WorkerStart | None = None  # with the first call to a worker


@dataclass
class RelayReply:
    """How the call stands, with all that the trainer may ask about the worker before the next reply."""

    kind: str  # busy, done, act, error, lost or ended
    value: Any = None
    heartbeat: Heartbeat | None = None  # None until it has a worker
    faults: list[Fault] = field(default_factory=list)
    trace: str = ""
    tape: TapePart | None = None  # thinned


class Relay:
    """Stands between the trainer and one worker at a time.

    Every method replies promptly, so that silence means trouble with the node and never with the game.
    """

    def __init__(self) -> None:
        self._backend = ProcessBackend(Guardian(orphan=True))
        self._root = self._backend.guardian.new_folder()
        self._has_uploaded_files = False
        self._worker: ProcessWorker | None = None
        self._method = ""
        self._trace = ""

    def begin(self, call: RemoteCall, *uploads: Upload) -> RelayReply:
        try:
            for upload in uploads:
                self._has_uploaded_files |= upload.unpack(self._root)
            if call.start:
                self._launch(call.start)
            assert self._worker
            if call.layout:
                self._worker.provide_tape(call.layout)
        except InputError as error:
            return RelayReply("error", error)
        except (RunError, OSError) as error:  # this node's trouble, which the run can outlive
            return RelayReply("lost", f"A Ray node can't host a worker: {error}")
        self._method = call.method
        self._worker.post(call.method, call.args)
        return self.wait()

    def reply(self, answer: Any) -> RelayReply:
        assert self._worker
        self._worker.reply(answer)
        return self.wait()

    def wait(self, halt: bool = False) -> RelayReply:
        assert self._worker
        if halt:
            self._worker.halt()
        try:
            kind, value = self._next_message(self._worker)
        except Lost as lost:
            self._trace = self._worker.kill()
            return self._describe("lost", str(lost))
        except RollcageError as error:
            return self._describe("error", error)
        return self._describe(kind, value)

    def end(self, hung: bool = False) -> RelayReply:
        """Kill the worker. The relay can then launch another."""
        if not self._worker:
            return RelayReply("ended")
        self._trace += self._worker.kill(hung)
        reply = self._describe("ended", None)
        self._worker = None
        return reply

    def close(self) -> None:
        self.end()
        self._backend.close()

    def _launch(self, start: WorkerStart) -> None:
        if start.version != rollcage.__version__:
            problem = f"A Ray node has Rollcage {rollcage.__version__}, and this machine has {start.version}."
            raise InputError(f"{problem}\n  Install the same version on every node.")
        if self._has_uploaded_files:
            start.folder.under(self._root).mkdir(parents=True, exist_ok=True)
        variables = {**start.variables, ROOT_VARIABLE: self._root}
        self._worker = ProcessWorker(self._backend, start.source, start.folder.here(self._root), variables)
        self._trace = ""

    def _next_message(self, worker: ProcessWorker) -> tuple[str, Any]:
        deadline = time.monotonic() + _REPLY_SECONDS
        while not (message := worker.read()):
            seconds_left = deadline - time.monotonic()
            if seconds_left <= 0:
                return "busy", None
            self._backend.wait([worker], seconds_left)
        return message

    def _describe(self, kind: str, value: Any) -> RelayReply:
        assert self._worker
        reply = RelayReply(kind, value, self._worker.heartbeat(), self._worker.faults(), self._trace)
        ends_rollout = self._method == "collect" and kind in ("done", "lost", "ended")
        if ends_rollout and (part := self._worker.read_tape()):
            reply.tape = TapePart(thin(part.fields), part.journal)
        return reply


def thin(tape: dict[int, Arrays]) -> dict[int, Arrays]:
    """Leave out the final observations that aren't set: they are half of a tape."""
    thinned = {role: dict(fields) for role, fields in tape.items()}
    for role, fields in tape.items():
        for name in _final_names(fields):
            thinned[role][name] = fields[name][finals_in(role, fields)]
    return thinned


def fill_out(tape: dict[int, Arrays]) -> dict[int, Arrays]:
    """The inverse of `thin`."""
    filled = {role: dict(fields) for role, fields in tape.items()}
    for role, fields in tape.items():
        ends = finals_in(role, fields)
        for name in _final_names(fields):
            filled[role][name] = np.zeros((*ends.shape, *fields[name].shape[1:]), fields[name].dtype)
            filled[role][name][ends] = fields[name]
    return filled


def _final_names(fields: Arrays) -> list[str]:
    return [name for name in fields if name.startswith("final/")]
