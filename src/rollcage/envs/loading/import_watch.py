"""Notice a file that plays or trains when it is imported, say where, and stop it."""

import ast
import contextlib
import ctypes
import linecache
import signal
import sys
import sysconfig
import threading
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from rollcage.console.messages import say
from rollcage.errors import InputError

GUARD_REMEDY = 'Put what plays or trains under `if __name__ == "__main__":`.'
USUAL_LIMIT = 300.0  # seconds, as for a launch
# Shares of the limit that one top-level statement may take: before we say so, if it is a loop, and if it is anything
# else. The last is short of the whole, after which a worker would be killed and tried again.
_NOTICE, _LOOP, _ANY = 0.01, 0.05, 0.9
_ENDLESS_CALLS = {"mainloop", "main_loop", "run_forever", "serve_forever", "exec_", "input", "learn", "play"}
_LONGEST_POLL = 0.25
_POLLS_TO_STOP = 8
PACKAGE_FOLDERS = {"site-packages", "dist-packages"}
_OURS = (str(Path(__file__).parents[2]), sysconfig.get_path("stdlib"), "<")
_watched_threads: set[int] = set()
# Called from another thread if the import can't be stopped, as inside a window's native loop.
last_resorts: list[Callable[[InputError], None]] = []


class _Stopped(BaseException):
    """Raised inside the import, past any `except Exception`."""


class _Statement(NamedTuple):
    """The top-level statement of the user's own code that an import is running."""

    start: tuple[str, int]  # its file and first line
    text: str
    is_loop: bool


@contextlib.contextmanager
def watching_import(limit: float = USUAL_LIMIT, quiet: bool = False) -> Iterator[None]:
    """Time spent importing a library doesn't count."""
    thread = threading.get_ident()
    if thread in _watched_threads:
        yield
        return
    watch = _Watch(thread, limit, quiet)
    _watched_threads.add(thread)
    try:
        with watch.running():
            yield
    except _Stopped:
        raise watch.error from None
    finally:
        _watched_threads.remove(thread)


class _Watch:
    """Looks at the importing thread's stack from another."""

    error: InputError

    def __init__(self, thread: int, limit: float, quiet: bool) -> None:
        self._thread = thread
        self._limit = limit
        self._is_quiet = quiet
        self._callers = {frame for frame, _ in traceback.walk_stack(sys._getframe())}
        self._poll = min(_LONGEST_POLL, _NOTICE * limit)
        self._done = threading.Event()
        self._can_wake = hasattr(signal, "SIGURG") and thread == threading.main_thread().ident

    @contextlib.contextmanager
    def running(self) -> Iterator[None]:
        handler = None
        if sys.platform != "win32" and self._can_wake:
            handler = signal.signal(signal.SIGURG, lambda *_: None)
        watcher = threading.Thread(target=self._watch, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            self._done.set()
            watcher.join()
            if sys.platform != "win32" and handler is not None:
                signal.signal(signal.SIGURG, handler)

    def _watch(self) -> None:
        start = None
        spent = 0.0  # counted in polls, so that a suspended process is charged nothing
        while not self._done.wait(self._poll):
            if (statement := self._current_statement()) is None:
                continue
            spent = spent + self._poll if statement.start == start else 0.0
            start = statement.start
            if spent >= _NOTICE * self._limit and not self._is_quiet:
                self._is_quiet = True
                say(f"Waiting for an import, at {statement.text}\n  {GUARD_REMEDY}")
            if spent >= (_LOOP if statement.is_loop else _ANY) * self._limit:
                problem = f"An import was still running after {spent:.0f} s, at {statement.text}"
                self.error = InputError(f"{problem}\n  {GUARD_REMEDY} If it is only slow, raise faults.launch_timeout.")
                self._stop()
                return

    def _stop(self) -> None:
        for _ in range(_POLLS_TO_STOP):  # a bare `except` may swallow it
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self._thread), ctypes.py_object(_Stopped))
            if sys.platform != "win32" and self._can_wake:  # from a sleep or a read
                signal.pthread_kill(self._thread, signal.SIGURG)
            if self._done.wait(_LONGEST_POLL):
                return
        for resort in last_resorts:
            resort(self.error)

    def _current_statement(self) -> _Statement | None:
        """None while it is in a library's import, or in none."""
        own: list[tuple[str, int]] = []  # from the inside out
        for frame, line in traceback.walk_stack(sys._current_frames()[self._thread]):
            if frame in self._callers or frame.f_code.co_filename.startswith("<frozen importlib"):
                return None
            if _is_users(frame):
                own.append((frame.f_code.co_filename, line))
                if frame.f_code.co_name == "<module>":
                    return _statement_of(own)
        return None


def _is_users(frame: FrameType) -> bool:
    file = frame.f_code.co_filename
    return not file.startswith(_OURS) and not PACKAGE_FOLDERS & set(Path(file).parts)


def _statement_of(lines: list[tuple[str, int]]) -> _Statement | None:
    file, line = lines[-1]
    if not (around := _nodes_around(file, line)):
        return None
    first = around[0].lineno
    is_loop = any(_is_loop(node) for each in lines for node in _nodes_around(*each))
    return _Statement((file, first), f"{file}, line {first}: {linecache.getline(file, first).strip()}", is_loop)


def _nodes_around(file: str, line: int) -> list[ast.stmt | ast.expr]:
    """Outermost first."""
    try:
        nodes = ast.walk(ast.parse("".join(linecache.getlines(file))))
    except SyntaxError:  # it is being edited
        return []
    placed = (node for node in nodes if isinstance(node, ast.stmt | ast.expr))
    return [node for node in placed if node.lineno <= (line or 0) <= (node.end_lineno or 0)]


def _is_loop(node: ast.AST) -> bool:
    """A `for` that steps no game is more often a table being worked out."""
    if isinstance(node, ast.For):
        return any(_called_by(each) == "step" for each in ast.walk(node))
    return isinstance(node, ast.While) or _called_by(node) in _ENDLESS_CALLS


def _called_by(node: ast.AST) -> str:
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""
