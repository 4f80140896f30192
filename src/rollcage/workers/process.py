"""Collectors in supervised processes on this machine: the default."""

import contextlib
import io
import os
import pickle
import select
import signal
import socket
import struct
import subprocess
import sys
import time
import uuid
from collections.abc import Mapping, Sequence
from multiprocessing import connection
from pathlib import Path
from typing import Any

from rollcage.envs.faults import Fault
from rollcage.envs.loading.source import Source
from rollcage.errors import InputError, RunError
from rollcage.processes import OWN_GROUP, describe_exit, start_python
from rollcage.spaces.spec import Arrays
from rollcage.workers.backend import ActorProxy, Lost, Worker, committed_part
from rollcage.workers.capacity import Capacity, local_capacity
from rollcage.workers.collector import Assignment, TapeStorage
from rollcage.workers.guardian import TOKEN_VARIABLE, Guardian, end_family
from rollcage.workers.heartbeat import HEARTBEAT_BYTES, LAUNCHING, Heartbeat
from rollcage.workers.messages import Answer, Job
from rollcage.workers.pickling import Pickler
from rollcage.workers.shared import SharedFile, SharedMemory, SharedTape, read_journal
from rollcage.workers.tape import JournalEntry, TapeLayout, TapePart, lay_out, size_of

if sys.platform == "win32":
    from rollcage.workers.job_object import JobObject

_PACKAGE = Path(__file__).parents[1]
_DEFAULT_VARIABLES = {
    # A worker's matrices are small, and its neighbours need the other cores.
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"),
    # A game written in JAX would otherwise take most of the GPU's memory from the learner.
    "XLA_PYTHON_CLIENT_PREALLOCATE": "false",
}
_MOST_SELECTED = 512  # sockets in one call to `select` on Windows
_STALLED_SECONDS = 30  # in the middle of one message
_OPEN_FILES = 10_240  # each worker takes seven of ours, and macOS starts us with 256


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class ProcessBackend:
    """Starts workers on this machine, under one guardian."""

    def __init__(self, guardian: Guardian | None = None) -> None:
        self.guardian = guardian or Guardian()
        self._scratch = ""
        _allow_open_files()

    def launch(self, source: Source) -> Worker:
        return ProcessWorker(self, pickled(source.for_worker()), source.folder)

    def wait(self, workers: Sequence["ProcessWorker"], seconds: float) -> None:
        _wait_for_any([worker.connection for worker in workers], seconds)

    def cores(self) -> int:
        return usable_cores()

    def capacity(self) -> Capacity:
        return local_capacity()

    def close(self) -> None:
        self.guardian.close()

    def scratch(self) -> str:
        self._scratch = self._scratch or self.guardian.new_folder()
        return self._scratch


class ProcessWorker:
    """A collector in a process of its own. For Ray, `post`, `read` and `reply` pass on what is already pickled."""

    def __init__(self, backend: ProcessBackend, source: bytes, folder: str, variables: Mapping[str, str] = {}) -> None:
        self._backend = backend
        self._token = uuid.uuid4().hex
        self._is_dead = False
        self._tape_memory: SharedMemory | None = None
        self._new_tape: SharedTape | None = None
        self._arrays: dict[int, Arrays] = {}
        self._entries: list[JournalEntry] = []
        self._faults: list[Fault] = []
        self._outbox: bytes | None = None
        self._is_listening = False
        try:
            self._heartbeat_memory = SharedMemory(backend.scratch, HEARTBEAT_BYTES)
            self._trace = SharedFile(backend.scratch)
            self._journal = SharedFile(backend.scratch)
            self._heartbeat = Heartbeat.from_buffer(self._heartbeat_memory.buffer)
            self._heartbeat.phase = LAUNCHING
            self._spawn(source, folder, variables)
        except OSError as error:
            raise RunError(f"Can't start a worker: {error.strerror or error}.\n  Use fewer, with --workers.") from None

    def send(self, method: str, *args: Any) -> None:
        # A request holds only our own types, and the plain pickler is several times quicker.
        self.post(method, pickle.dumps(args, 5) if method == "collect" else pickled(args))

    def receive(self) -> Answer | None:
        while message := self.read():
            kind, value = message
            if kind == "done":
                return value
            player, arguments = value
            self.reply(self._job.players[player].actor.step(*arguments))
        return None

    def assign(self, job: Job, instances: range, layout: TapeLayout) -> Assignment:
        self._job = job
        return Assignment(ActorProxy.swap_in(job), instances, self.provide_tape(layout))

    def provide_tape(self, layout: TapeLayout) -> TapeStorage:
        """The next call, which takes a job, will write to it."""
        if self._tape_memory:
            self._tape_memory.close()
        try:
            self._tape_memory = SharedMemory(self._backend.scratch, size_of(layout))
            self._arrays = lay_out(layout, self._tape_memory.buffer)
        except OSError as error:
            problem = f"Can't share {size_of(layout) / 1e6:,.1f} MB with a worker: {error.strerror or error}."
            raise RunError(f"{problem}\n  Use fewer copies or shorter rollouts.") from None
        self._new_tape = SharedTape(layout, self._tape_memory.name, self._journal.path)
        return self._new_tape

    def post(self, method: str, args: bytes) -> None:
        self._heartbeat.begin_call()
        if method != "collect":
            self._heartbeat.phase = LAUNCHING
        if self._new_tape:
            self._journal.take()
        self._outbox = pickle.dumps((method, args, self._new_tape))
        self._new_tape = None
        self._entries = []
        self._faults = []
        self._flush()

    def read(self) -> tuple[str, Any] | None:
        """("done", answer), ("act", question) or nothing yet. Raises the worker's own error, or Lost."""
        while message := self._next_message():
            kind, value = message
            if kind == "error":
                raise value
            if kind == "ready":
                self._is_listening = True
                self._flush()
            elif kind == "fault":
                self._faults.append(value)
            else:
                return message
        return None

    def reply(self, answer: Any) -> None:
        self._heartbeat.replies += 1
        with contextlib.suppress(OSError):  # the next read tells what happened
            self.connection.send(answer)

    def heartbeat(self) -> Heartbeat:
        return self._heartbeat.snapshot()

    def lag(self) -> float:
        return 0.0

    def faults(self) -> list[Fault]:
        return self._faults

    def read_tape(self) -> TapePart | None:
        if not self._is_dead:
            self._entries += read_journal(self._journal.take())
        return committed_part(self._arrays, self._entries, self._heartbeat)

    def halt(self) -> None:
        self._heartbeat.halt = True

    def kill(self, hung: bool = False) -> str:
        if self._is_dead:
            return ""
        if hung:
            self._ask_where_it_is()
        end_family(self._token, self.process.pid)
        self.process.kill()
        if sys.platform == "win32":
            self._job_object.close()
        with contextlib.suppress(subprocess.TimeoutExpired):  # stuck in a driver or on a network disk
            self.process.wait(1)
        self._backend.guardian.forget(self._token)
        self._entries += read_journal(self._journal.take())
        self._is_dead = True
        trace = self._trace.take().decode(errors="replace")
        self.connection.close()
        for shared in (self._heartbeat_memory, self._trace, self._journal, self._tape_memory):
            if shared:
                shared.close()
        return _without_our_frames(trace)

    def _spawn(self, source: bytes, folder: str, variables: Mapping[str, str]) -> None:
        environment = {**_DEFAULT_VARIABLES, **os.environ, **variables, TOKEN_VARIABLE: self._token}
        if "site-packages" not in _PACKAGE.parts:
            paths = os.environ.get("PYTHONPATH"), str(_PACKAGE.parent)
            environment["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        ours, theirs = socket.socketpair()
        with ours, theirs:
            for end in (ours, theirs):
                end.setblocking(True)  # the user's code may have set a default timeout
                if sys.platform == "win32":  # where the pair is TCP, which would hold back a second small message
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            _limit_stalls(ours)
            self.process = start_python(
                ["-P", "-u", "-m", "rollcage.workers.entry"],
                environment,
                stdin=subprocess.PIPE,
                stdout=2,  # whatever the game prints is a message, and never part of our output
                pass_fds=() if sys.platform == "win32" else (theirs.fileno(),),
                **OWN_GROUP,
            )
            self._backend.guardian.watch(self._token, self.process.pid)
            handle: int | bytes = theirs.fileno()
            if sys.platform == "win32":
                self._job_object = JobObject(self.process.pid)
                handle = theirs.share(self.process.pid)
            start = {
                "socket": handle,
                "path": [str(Path(entry).resolve()) for entry in sys.path],
                "folder": folder,
                "source": source,
                "heartbeat": self._heartbeat_memory.name,
                "trace": self._trace.path,
            }
            assert self.process.stdin
            with contextlib.suppress(OSError), self.process.stdin:
                pickle.dump(start, self.process.stdin)
            self.connection = connection.Connection(ours.detach())

    def _next_message(self) -> tuple[str, Any] | None:
        has_exited = self.process.poll() is not None  # its socket can't tell us, if a forked child holds that open
        try:
            if _wait_for_any([self.connection], 0):
                return self.connection.recv()
        except (EOFError, OSError):
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(1)
            has_exited = True
        if has_exited:
            raise Lost(_exit_reason(self.process.returncode))
        return None

    def _flush(self) -> None:
        """A message waits until the worker has started, or a large one would block us with no deadline."""
        if self._is_listening and self._outbox is not None:
            message = self._outbox
            self._outbox = None
            with contextlib.suppress(OSError):
                self.connection.send_bytes(message)

    def _ask_where_it_is(self) -> None:
        size = self._trace.size()  # on Windows, faulthandler also logs exceptions that the game went on to handle
        if sys.platform == "win32":
            self._heartbeat.dump_stack = True
        else:
            self.process.send_signal(signal.SIGUSR1)
        deadline = time.monotonic() + 1
        while self._trace.size() == size and time.monotonic() < deadline:
            time.sleep(0.01)
        time.sleep(0.05)  # for the rest of the stack


def pickled(value: Any, pickler: Any = Pickler) -> bytes:
    try:
        with io.BytesIO() as file:
            pickler(file).dump(value)
            return file.getvalue()
    except (TypeError, pickle.PicklingError) as error:
        remedy = "Create such things inside the environment's constructor, or keep it in this process with workers=0."
        raise InputError(f"Your environment or function can't be sent to a worker: {error}.\n  {remedy}") from None


def _wait_for_any(connections: Sequence[connection.Connection], seconds: float) -> bool:
    """Whether one has something to read, or has closed."""
    if sys.platform == "win32":
        # multiprocessing can wait on only 63 here. Any beyond what `select` takes are read once the wait is over.
        readable, _, _ = select.select(connections[:_MOST_SELECTED], [], [], seconds)
        return bool(readable)
    poll = select.poll()  # `connection.wait` builds a selector around this, which takes several times as long
    for each in connections:
        poll.register(each, select.POLLIN)
    return bool(poll.poll(1000 * seconds))


def _without_our_frames(trace: str) -> str:
    escaped = str(_PACKAGE).encode("ascii", "backslashreplace").decode()  # as faulthandler writes an accent
    ours = (f'  File "{_PACKAGE}', f'  File "{escaped}', '  File "<frozen ')
    lines = trace.partition("\nExtension modules:")[0].strip().splitlines()
    return "\n".join(line for line in lines if line and not line.startswith(ours))


def _limit_stalls(end: socket.socket) -> None:
    """A frozen worker must not freeze us inside a read or a write, where no deadline is watched."""
    is_windows = sys.platform == "win32"
    limit = struct.pack("L", 1000 * _STALLED_SECONDS) if is_windows else struct.pack("ll", _STALLED_SECONDS, 0)
    for option in (socket.SO_SNDTIMEO, socket.SO_RCVTIMEO):
        with contextlib.suppress(OSError):
            end.setsockopt(socket.SOL_SOCKET, option, limit)


def _allow_open_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 <= soft < wanted:
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _exit_reason(code: int | None) -> str:
    if code is None:
        return "The game's process closed its connection."
    ending = describe_exit(code)
    if ending.endswith("SIGKILL"):
        ending += " (perhaps out of memory)"
    return f"The game's process {ending}."
