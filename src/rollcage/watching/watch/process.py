"""`train --watch`: the page has a process of its own, which can't slow or end the run, and which outlives it."""

import contextlib
import hashlib
import json
import math
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import platformdirs
import psutil

from rollcage.console.messages import say
from rollcage.console.streams import discard
from rollcage.errors import InputError, RollcageError, RunError
from rollcage.processes import OWN_GROUP, describe_exit, start_python
from rollcage.runs.feed import announcement_listeners, held_for, hold, release_hold
from rollcage.signals import StopRequest
from rollcage.watching import require_page

if TYPE_CHECKING:
    from rollcage.watching.watch.api import Tabs

_UNUSED_SECONDS = 60.0  # with no trainer and no tab, after which the page's process ends
_BROWSER_SECONDS = 10.0  # that a run waits for a browser to start
_CHECK_SECONDS = 1.0


@contextlib.contextmanager
def page_beside_training(port: int | None, in_browser: bool) -> Iterator[None]:
    """Open the page as soon as a run is taken in the block, or go on with the one that its folder already has."""
    require_page()
    from rollcage.watching.server import announce, has_browser

    addresses: list[str] = []

    def open_for(run: Path) -> None:
        if not addresses:  # a run whose lists have grown is taken again
            addresses.append(_running_page(run, port) or _start_page(run, port))
            hold(run, expects_browser=in_browser and has_browser())
            announce(addresses[0], in_browser)

    announcement_listeners.append(open_for)
    try:
        yield
    finally:
        announcement_listeners.remove(open_for)
    if addresses:
        say(f"The page stays until no tab has had it open for a minute: {addresses[0]}")


def _start_page(run: Path, port: int | None) -> str:
    """It gets none of our streams, or whoever reads those would wait for it too."""
    streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    process = start_python(["-m", __name__, json.dumps([str(run), port])], **streams, **OWN_GROUP)
    assert process.stdout
    with process.stdout:
        line = process.stdout.readline()
    if not line:
        raise RunError(f"The page {describe_exit(process.wait())}.\n  Train without --watch, and try `rollcage watch`.")
    answer = json.loads(line)
    if "error" in answer:
        process.wait()
        raise InputError(answer["error"])
    return answer["address"]


def _running_page(run: Path, port: int | None) -> str | None:
    """Its address, unless another port is asked for."""
    with contextlib.suppress(OSError, RuntimeError, ValueError, psutil.Error):
        pid, created, address = json.loads(_record_of(run).read_bytes())
        process = psutil.Process(pid)
        is_running = process.create_time() == created and process.status() != psutil.STATUS_ZOMBIE
        if is_running and (not port or port == urlsplit(address).port):
            return address
    return None


def _record_of(run: Path) -> Path:
    """Not in the run's folder, which may be shared, or deleted and trained into again. It raises without a home."""
    name = hashlib.sha256(os.fsencode(run.resolve())).hexdigest()
    return platformdirs.user_cache_path("rollcage", appauthor=False, opinion=False) / "pages" / name


@contextlib.contextmanager
def _recorded(run: Path, address: str) -> Iterator[None]:
    """Let a later trainer find this page. Only its user may read the address, which holds the token."""
    with contextlib.suppress(OSError, RuntimeError):
        record = _record_of(run)
        record.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        record.write_text(json.dumps([os.getpid(), psutil.Process().create_time(), address]))
    try:
        yield
    finally:
        if _running_page(run, None) == address:
            _record_of(run).unlink(missing_ok=True)


def serve_while_used(tabs: "Tabs", stop: StopRequest) -> None:
    """For one run. It also lets that run go on, once its untrained policies have been seen or nobody is looking."""
    run = tabs.runs.runs[0]
    used_at = checked_at = time.monotonic()
    held_since = math.inf
    while not stop and time.monotonic() - used_at < _UNUSED_SECONDS:
        tabs.tend()
        now = time.monotonic()
        sessions = tabs.sessions
        if now - checked_at >= _CHECK_SECONDS or sessions:
            checked_at = now
            used_at = now if sessions or run.is_live else used_at
        awaited = held_for(run.path)
        held_since = min(held_since, now) if awaited else math.inf
        if not awaited or not run.feed():
            continue
        awaits_browser = awaited == "browser" and not sessions and now - held_since < _BROWSER_SECONDS
        if not awaits_browser and not any(session.is_showing_untrained for session in sessions):
            release_hold(run.path)


def _main() -> None:
    from rollcage.watching.watch.api import serving_runs

    def answer(**content: str) -> None:
        print(json.dumps(content), flush=True)
        discard(sys.stdout.fileno())

    run, port = json.loads(sys.argv.pop())
    stop = StopRequest()
    with stop.listening(), contextlib.ExitStack() as opened:
        try:
            address, tabs = opened.enter_context(serving_runs([run], None, port))
        except RollcageError as error:
            answer(error=str(error))
            return
        opened.enter_context(_recorded(Path(run), address))
        answer(address=address)
        serve_while_used(tabs, stop)


if __name__ == "__main__":
    with contextlib.suppress(psutil.Error):  # before any thread starts, as on Linux each has its own priority
        if sys.platform == "win32":
            psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        else:
            psutil.Process().nice(10)
    _main()
