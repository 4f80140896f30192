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
from multiprocessing.connection import Connection
from pathlib import Path
from typing import IO, Any

from rollcage.collect.collector import Collector
from rollcage.collect.job import HALT
from rollcage.envs.imports import users_traceback
from rollcage.errors import InputError, RollcageError, RunError
from rollcage.workers.host import Proxy
from rollcage.workers.shared import map_path

DUMP_STACK = 2  # in the pulse's HALT slot, where there is no signal to ask with


def main() -> None:
    start = pickle.load(sys.stdin.buffer)
    sys.path[:] = start["path"]
    with contextlib.suppress(OSError):
        os.chdir(start["folder"])
    handle = socket.fromshare(start["socket"]).detach() if sys.platform == "win32" else start["socket"]
    if sys.platform != "win32":
        os.set_inheritable(handle, False)
    connection = Connection(handle)
    pulse: Any = memoryview(map_path(start["pulse"])).cast("q")
    with Path(start["trace"]).open("a") as trace:
        _report_crashes_and_hangs(trace, pulse)
        with contextlib.suppress(EOFError, ConnectionError):  # the trainer has gone
            _serve(connection, start["source"], pulse)


def _report_crashes_and_hangs(trace: IO[str], pulse: Any) -> None:
    faulthandler.enable(trace, all_threads=False)
    if hasattr(signal, "SIGUSR1"):
        faulthandler.register(signal.SIGUSR1, trace, all_threads=False)
        # A service manager signals every process at once. Wait to be closed, so that the trainer can save first.
        signal.signal(signal.SIGTERM, lambda *_: None)
        return

    def watch() -> None:
        while pulse[HALT] != DUMP_STACK:
            time.sleep(0.1)
        faulthandler.dump_traceback(trace)

    threading.Thread(target=watch, daemon=True).start()


def _serve(connection: Connection, pickled_source: bytes, pulse: Any) -> None:
    def ask(player: int, arguments: Any) -> Any:
        connection.send(("act", (player, arguments)))
        return connection.recv()

    connection.send(("ready", None))
    collector, method = None, ""
    while method != "close":
        message = connection.recv_bytes()
        try:
            collector = collector or Collector(_unpickle(pickled_source), pulse)
            method, args = _unpickle(message)
            for player in args[0][0].players if method == "prepare" and args[0] else ():
                if isinstance(player.actor, Proxy):
                    player.actor.ask = ask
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
