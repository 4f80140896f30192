"""A worker process: `python -m rollcage.workers.entry`. It never runs the user's script again."""

import contextlib
import faulthandler
import os
import pickle
import signal
import socket
import sys
import threading
import time
import traceback
from multiprocessing.connection import Connection
from pathlib import Path
from typing import IO, Any

from rollcage.console.streams import discard_unread_output, forgive_output
from rollcage.envs.faults import Fault
from rollcage.envs.loading import import_watch
from rollcage.envs.loading.imports import users_traceback
from rollcage.errors import InputError, RollcageError, RunError
from rollcage.workers.backend import ActorProxy
from rollcage.workers.collector import Assignment, Collector
from rollcage.workers.guardian import TOKEN_VARIABLE, end_family
from rollcage.workers.heartbeat import HEARTBEAT_BYTES, Heartbeat
from rollcage.workers.priority import yield_to_trainer
from rollcage.workers.shared import map_memory
from rollcage.workers.stepping import SteppingCollector


def main() -> None:
    token = os.environ[TOKEN_VARIABLE]
    _wait_to_be_closed()
    forgive_output()
    discard_unread_output()
    try:
        start = pickle.load(sys.stdin.buffer)
    except (EOFError, pickle.UnpicklingError):  # the trainer has gone already
        return
    sys.path[:] = start["path"]
    with contextlib.suppress(OSError):
        os.chdir(start["folder"])
    handle = start["socket"]
    if sys.platform == "win32":
        handle = socket.fromshare(handle).detach()
        os.set_handle_inheritable(handle, False)
    else:
        os.set_inheritable(handle, False)
    connection = Connection(handle)
    heartbeat = Heartbeat.from_buffer(map_memory(start["heartbeat"], HEARTBEAT_BYTES))
    with Path(start["trace"]).open("a", encoding="utf-8", errors="backslashreplace") as trace:
        _report_crashes_and_hangs(trace, heartbeat)
        status = 0
        try:
            with contextlib.suppress(EOFError, ConnectionError):  # the trainer has gone
                _serve(connection, start["source"], heartbeat)
        except BaseException as error:  # such as a game's own KeyboardInterrupt or CancelledError
            status = 1
            print(users_traceback(error), file=trace, flush=True)
        end_family(token, os.getpid())  # while our descendants can still be told by their parent
        os._exit(status)  # a game's threads must not keep us


def _wait_to_be_closed() -> None:
    """Ctrl-Break and a service manager signal every process at once. The trainer must be able to save first."""
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.SIG_IGN)
    else:
        signal.signal(signal.SIGTERM, lambda *_: None)
        # But a game must be able to terminate its own forks.
        os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGTERM, signal.SIG_DFL))


def _report_crashes_and_hangs(trace: IO[str], heartbeat: Heartbeat) -> None:
    faulthandler.enable(trace, all_threads=False)
    if sys.platform == "win32":
        import msvcrt

        msvcrt.SetErrorMode(msvcrt.SEM_NOGPFAULTERRORBOX)  # a crash must end us, and not wait behind a dialog
        threading.Thread(target=_dump_stack_when_asked, args=(trace, heartbeat), daemon=True).start()
    else:
        faulthandler.register(signal.SIGUSR1, trace, all_threads=False)


def _dump_stack_when_asked(trace: IO[str], heartbeat: Heartbeat) -> None:
    """The game's thread alone, laid out as faulthandler does it."""
    while not heartbeat.dump_stack:
        time.sleep(0.1)
    stack = sys._current_frames().get(threading.main_thread().ident or 0)
    lines = ["Stack (most recent call first):"]
    for frame, line in traceback.walk_stack(stack):
        lines.append(f'  File "{frame.f_code.co_filename}", line {line} in {frame.f_code.co_name}')
    print("\n".join(lines), file=trace, flush=True)


def _serve(connection: Connection, pickled_source: bytes, heartbeat: Heartbeat) -> None:
    def ask(player: int, arguments: Any) -> Any:
        connection.send(("act", (player, arguments)))
        return connection.recv()

    def on_fault(fault: Fault) -> None:
        connection.send(("fault", fault))  # at once, in case a crash follows
        discard_unread_output()

    import_watch.last_resorts.append(lambda error: connection.send(("error", error)))
    connection.send(("ready", None))
    collector: Collector | None = None
    while True:  # until we are killed, which finds more of what the game started than is left to find after an exit
        while collector and collector.play_on() and not connection.poll():
            pass
        method, pickled_args, tape = connection.recv()
        try:
            if not collector:
                source = _unpickle(pickled_source)
                if not source.real_time:
                    yield_to_trainer()
                collector = SteppingCollector(source, heartbeat, on_fault)
            args = _unpickle(pickled_args)
            if tape:  # it comes apart from the job, because only this machine knows where it is
                assignment, *rest = args
                args = Assignment(ActorProxy.connect(assignment.job, ask), assignment.instances, tape), *rest
            answer: tuple[str, Any] = "done", getattr(collector, method)(*args)
        except RollcageError as error:
            answer = "error", error
        except Exception as error:  # not from the game, whose errors the collector reports as faults
            answer = "error", RunError(f"A policy failed in a worker:\n{users_traceback(error)}")
        connection.send(answer)


def _unpickle(data: bytes) -> Any:
    try:
        return pickle.loads(data)
    except (ImportError, AttributeError) as error:
        remedy = "Name it as path/file.py:Name, or keep it in this process with workers=0."
        raise InputError(f"A worker can't rebuild your environment or function: {error}.\n  {remedy}") from None


if __name__ == "__main__":
    main()
