"""Collectors in supervised processes on this machine: the default."""

import contextlib
import os
import pickle
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Sequence
from multiprocessing import connection
from pathlib import Path
from typing import Any

import cloudpickle

from rollcage.collect.collector import Buffers
from rollcage.collect.job import COMMITTED, HALT, LAUNCHING, PHASE, PULSE_SIZE, Job, Report
from rollcage.collect.tape import Entry, Layout, lay_out, size_of
from rollcage.envs.source import Source
from rollcage.errors import InputError
from rollcage.spaces.spec import Arrays
from rollcage.workers import guardian
from rollcage.workers.entry import DUMP_STACK
from rollcage.workers.host import Host, Lost, Proxy
from rollcage.workers.shared import SharedBuffers, SharedFile, read_journal

_PACKAGE = Path(__file__).parents[1]
# A worker's matrices are small, and its neighbours need the other cores.
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
# Apart from the terminal's process group, so that Ctrl-C reaches only the trainer.
_DETACHED: dict[str, Any] = (
    {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP} if sys.platform == "win32" else {"start_new_session": True}
)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class ProcessSite:
    def __init__(self) -> None:
        command = [sys.executable, "-P", guardian.__file__]
        self._guardian = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, bufsize=0, **_DETACHED
        )
        self._scratch = ""

    def launch(self, source: Source) -> Host:
        return ProcessHost(self, source)

    def wait(self, hosts: Sequence["ProcessHost"], seconds: float) -> None:
        connection.wait([host.connection for host in hosts], seconds)

    def cores(self) -> int:
        return usable_cores()

    def close(self) -> None:
        assert self._guardian.stdin
        self._guardian.stdin.close()
        self._guardian.wait()

    def scratch(self) -> str:
        if not self._scratch:
            self._scratch = tempfile.mkdtemp(prefix="rollcage-")
            self.tell_guardian(f"remove {self._scratch}")
        return self._scratch

    def tell_guardian(self, line: str) -> None:
        assert self._guardian.stdin
        with contextlib.suppress(OSError):  # someone killed it; the run needn't end for that
            self._guardian.stdin.write(os.fsencode(line) + b"\n")


class ProcessHost:
    def __init__(self, site: ProcessSite, source: Source) -> None:
        pickled_source = _pickle(source.for_worker())
        self._site, self._token, self._is_dead = site, uuid.uuid4().hex, False
        self._pulse_file = SharedFile(site.scratch, 8 * PULSE_SIZE)
        self._trace, self._journal = SharedFile(site.scratch), SharedFile(site.scratch)
        self._tape_file: SharedFile | None = None
        self._arrays: dict[int, Arrays] = {}
        self._entries: list[Entry] = []
        self._pulse = memoryview(self._pulse_file.map()).cast("q")
        self._pulse[PHASE] = LAUNCHING
        self._outbox: bytes | None = None
        self._is_listening = False
        ours, theirs = socket.socketpair()
        path = os.pathsep.join(filter(None, (os.environ.get("PYTHONPATH"), str(_PACKAGE.parent))))
        environment = _ONE_THREAD | dict(os.environ) | {guardian.TOKEN_VARIABLE: self._token}
        if "site-packages" not in _PACKAGE.parts:
            environment["PYTHONPATH"] = path
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-u", "-m", "rollcage.workers.entry"],
                stdin=subprocess.PIPE,
                stdout=2,  # whatever the game prints is a message, and never part of our output
                env=environment,
                pass_fds=() if sys.platform == "win32" else (theirs.fileno(),),
                **_DETACHED,
            )
            site.tell_guardian(f"watch {self.process.pid} {self._token}")
            start = {
                "socket": theirs.share(self.process.pid) if sys.platform == "win32" else theirs.fileno(),
                "path": [str(Path(entry).resolve()) for entry in sys.path],
                "folder": source.folder,
                "source": pickled_source,
                "pulse": self._pulse_file.path,
                "trace": self._trace.path,
            }
            assert self.process.stdin
            with contextlib.suppress(OSError), self.process.stdin:
                pickle.dump(start, self.process.stdin)
        ours.setblocking(True)  # the user's code may have set a default timeout
        self.connection = connection.Connection(ours.detach())

    def send(self, method: str, *args: Any) -> None:
        self._pulse[COMMITTED], self._pulse[HALT] = -1, 0
        if method != "collect":
            self._pulse[PHASE] = LAUNCHING
        self._outbox = _pickle((method, args))
        self._flush()

    def receive(self) -> Report | None:
        try:
            while self.connection.poll():
                kind, value = self.connection.recv()
                if kind == "done":
                    return value
                if kind == "error":
                    raise value
                if kind == "ready":
                    self._is_listening = True
                    self._flush()
                else:
                    self.connection.send(self._job.players[value[0]].actor.step(*value[1]))
        except (EOFError, ConnectionError):
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(1)
            raise Lost(_exit_reason(self.process.returncode)) from None
        if self.process.poll() is not None and not self.connection.poll():  # a forked child holds the socket open
            raise Lost(_exit_reason(self.process.returncode))
        return None

    def assignment(self, job: Job, copies: range, layout: Layout) -> tuple[Job, range, Buffers]:
        if self._tape_file:
            self._tape_file.close()
        self._job, self._tape_file = job, SharedFile(self._site.scratch, size_of(layout))
        self._arrays = lay_out(layout, self._tape_file.map())
        self._journal.take()
        return Proxy.swap_in(job), copies, SharedBuffers(layout, self._tape_file.path, self._journal.path)

    def pulse(self) -> Sequence[int]:
        return self._pulse.tolist()

    def harvest(self) -> tuple[dict[int, Arrays], list[Entry], int]:
        entries = self._entries if self._is_dead else read_journal(self._journal.take())
        return self._arrays, entries, self._pulse[COMMITTED]

    def halt(self) -> None:
        self._pulse[HALT] = 1

    def kill(self, hung: bool = False) -> str:
        if self._is_dead:
            return ""
        if hung:
            self._ask_where_it_is()
        guardian.end_family(self.process.pid, self._token)
        self.process.kill()
        self.process.wait()
        self._site.tell_guardian(f"forget {self.process.pid}")
        self._is_dead, self._entries = True, read_journal(self._journal.take())
        trace = self._trace.take().decode(errors="replace")
        self.connection.close()
        for file in filter(None, (self._pulse_file, self._trace, self._journal, self._tape_file)):
            file.close()
        ours = re.compile(rf'  File "({re.escape(str(_PACKAGE))}|<frozen )')
        lines = trace.partition("\nExtension modules:")[0].strip().splitlines()
        return "\n".join(line for line in lines if line and not ours.match(line))

    def _flush(self) -> None:
        """A message waits until the worker has started, or a large one would block us with no deadline."""
        if self._is_listening and self._outbox is not None:
            message, self._outbox = self._outbox, None
            with contextlib.suppress(OSError):
                self.connection.send_bytes(message)

    def _ask_where_it_is(self) -> None:
        if hasattr(signal, "SIGUSR1"):
            self.process.send_signal(signal.SIGUSR1)
        else:
            self._pulse[HALT] = DUMP_STACK
        deadline = time.monotonic() + 1
        while not os.fstat(self._trace.file.fileno()).st_size and time.monotonic() < deadline:
            time.sleep(0.01)
        time.sleep(0.05)  # for the rest of the stack


def _pickle(value: Any) -> bytes:
    try:
        return cloudpickle.dumps(value)
    except (TypeError, pickle.PicklingError) as error:
        remedy = "Create such things inside the environment's constructor, or keep it in this process with workers=0."
        raise InputError(f"Your environment or function can't be sent to a worker: {error}.\n  {remedy}") from None


def _exit_reason(code: int | None) -> str:
    if code is None:
        return "The game's process closed its connection."
    if code < 0 and -code in signal.Signals._value2member_map_:
        name = signal.Signals(-code).name
        return f"The game's process died of {name}{' (perhaps out of memory)' * (name == 'SIGKILL')}."
    return f"The game's process exited with status {code}."
