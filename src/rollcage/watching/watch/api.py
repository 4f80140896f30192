"""The command."""

import contextlib
import itertools
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from rollcage.signals import StopRequest
from rollcage.watching.server import Page, announce, serving
from rollcage.watching.watch.game import TabGame
from rollcage.watching.watch.runs import RunList
from rollcage.watching.watch.session import WatchSession

_TEND_SECONDS = 0.1
_LOOK_SECONDS = 1.0  # between two looks for new runs, at least
_TIME_SHARE = 0.01  # that those may take
_MOST_THREADS = 512  # two for each tab


class _OpenTab(NamedTuple):
    """A session and its threads."""

    page: Page
    session: WatchSession
    threads: list[Future[None]]


class Tabs:
    """Gives each tab a session of its own, which ends with it."""

    def __init__(self, runs: RunList, env: str | None) -> None:
        self.runs = runs
        self._env = env
        self._open: dict[int, _OpenTab] = {}  # by the lowest number that was free
        self._threads = ThreadPoolExecutor(_MOST_THREADS)
        self._looks_at = 0.0

    @property
    def sessions(self) -> list[WatchSession]:
        return [tab.session for tab in list(self._open.values())]

    def new_page(self) -> Page:
        page = Page()
        number = next(number for number in itertools.count() if number not in self._open)
        session = WatchSession(page, self.runs, TabGame(self._env, number))
        self._open[number] = _OpenTab(
            page, session, list(map(self._threads.submit, (session.run, session.monitor.run)))
        )
        return page

    def tend(self) -> None:
        """Wait a moment, end the sessions of closed tabs, and look for new runs. It raises what a session has."""
        time.sleep(_TEND_SECONDS)
        for number, tab in list(self._open.items()):
            if tab.page.has_lost_a_tab:
                tab.session.stop()
            ended = [thread.result() for thread in tab.threads if thread.done()]
            if len(ended) == len(tab.threads):
                del self._open[number]
        if self._open and time.monotonic() >= self._looks_at:
            began = time.thread_time()
            self.runs.look_for_more()
            self._looks_at = time.monotonic() + max(_LOOK_SECONDS, (time.thread_time() - began) / _TIME_SHARE)

    def close(self) -> None:
        for session in self.sessions:
            session.stop()
        self._threads.shutdown()


@contextlib.contextmanager
def serving_runs(names: Sequence[str], env: str | None, port: int | None) -> Iterator[tuple[str, Tabs]]:
    """Yields the address, and the tabs, which are to be tended."""
    with contextlib.closing(Tabs(RunList(names), env)) as tabs, serving("watch", port, tabs.new_page) as address:
        yield address, tabs


def watch(
    names: Sequence[str], env: str | None, port: int | None, in_browser: bool, stop: StopRequest | None = None
) -> None:
    """Until Ctrl-C, or until `stop` is made."""
    stop = StopRequest() if stop is None else stop
    with stop.listening(), serving_runs(names, env, port) as (address, tabs):
        announce(address, in_browser)
        while not stop:
            tabs.tend()
