"""Follow a tab's run in a thread, so that the picture doesn't stutter: its curves and its list of episodes."""

import contextlib
import itertools
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from rollcage.errors import InputError
from rollcage.report.history import History
from rollcage.report.learning import COLOURS
from rollcage.runs.feed import ask_for_feed
from rollcage.runs.folder import CONFIG
from rollcage.watching.server import Page
from rollcage.watching.watch.curves import problem_in_place, progress
from rollcage.watching.watch.episodes import Listing
from rollcage.watching.watch.runs import RunList, WatchedRun

_POLL_SECONDS = 0.25
_READING_SECONDS = 0.1  # of a recording, between two lists
_TIME_SHARE = 0.01  # that following the files may take, beside a trainer
_LONGEST_WAIT = 10.0  # seconds


class Followed(NamedTuple):
    """What the tab shows."""

    run: WatchedRun
    listing: Listing | None  # None while it shows no episodes


class RunMonitor:
    """It idles while its tab is hidden."""

    def __init__(self, page: Page, runs: RunList, on_resume: Callable[[], None]) -> None:
        self._page = page
        self._runs = runs
        self._on_resume = on_resume
        self._followed: Followed | None = None
        self._has_news = threading.Event()
        self._is_closed = False
        self._drawn: object = None
        self._listed: object = None

    def follow(self, followed: Followed) -> None:
        if followed != self._followed:
            self._followed = followed
            self._has_news.set()

    def close(self) -> None:
        self._is_closed = True
        self._has_news.set()

    def run(self) -> None:
        idle_run = None  # the one that is followed, while it has no trainer
        reads_at = 0.0
        while not self._is_closed:
            if self._has_news.wait(_POLL_SECONDS):
                self._has_news.clear()
                reads_at = 0.0
            if not self._followed:
                continue
            run, listing = self._followed
            is_live = run.is_live
            if is_live and run is idle_run:
                self._on_resume()
            idle_run = None if is_live else run
            if not self._page.is_watched:
                continue
            if is_live:
                ask_for_feed(run.path)
            if time.monotonic() >= reads_at:
                began = time.thread_time()
                if listing:
                    self._list_episodes(run, listing)
                self._draw_curves(run)
                reads_at = time.monotonic() + min((time.thread_time() - began) / _TIME_SHARE, _LONGEST_WAIT)

    def _list_episodes(self, run: WatchedRun, listing: Listing) -> None:
        table = run.episodes.read_on(_READING_SECONDS)
        if self._listed != (table, listing):
            self._listed = table, listing
            self._page.publish("episodes", table.listed(listing))
        if not table.is_complete:
            self._has_news.set()

    def _draw_curves(self, run: WatchedRun) -> None:
        try:
            shown = run.history()
        except InputError as error:
            self._drawn = None
            lacks_config = not (run.path / CONFIG).exists()
            is_expected = lacks_config and run.status in ("training", "recording", "checkpoint", "gone")
            self._page.publish("progress", None if is_expected else problem_in_place(str(error)))
            return
        if self._drawn is None:  # the others' files may take a while
            self._page.publish("progress", progress([shown], shown))
        histories = self._compared_with(run, shown)
        if self._drawn != (shown, histories):
            self._drawn = shown, histories
            self._page.publish("progress", progress(histories, shown))

    def _compared_with(self, run: WatchedRun, shown: History) -> list[History]:
        """It, and the last runs of the same game, in the list's order."""
        histories = {run: shown}
        for other in itertools.takewhile(lambda _: len(histories) < COLOURS, reversed(self._runs.runs)):
            with contextlib.suppress(InputError):  # its own page says what is wrong
                if other is not run and other.game_name() == shown.settings.get("env"):
                    histories[other] = other.history()
        return [histories[each] for each in self._runs.runs if each in histories]
