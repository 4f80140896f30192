"""Follow the runs' files in a thread, so that the picture doesn't stutter: their curves and their episodes."""

import contextlib
import threading
import time
from collections import deque
from collections.abc import Callable

from rollcage.data.episodes.reading import Recording
from rollcage.errors import InputError
from rollcage.report.history import History, read_history
from rollcage.runs.diagnosis import DIAGNOSIS
from rollcage.runs.feed import ask_for_feed
from rollcage.runs.folder import CONFIG, EVENTS, METRICS
from rollcage.watching.server import Page
from rollcage.watching.views import Json, number
from rollcage.watching.watch.curves import progress
from rollcage.watching.watch.runs import WatchedRun, stamp

_POLL_SECONDS = 0.25
_MOST_EPISODES = 2000  # listed
_TIME_SHARE = 0.1  # that reading the curves may take


class RunMonitor:
    """Its thread shares only `following` and `last_episodes` with others. It idles while no page is visible."""

    def __init__(self, page: Page, runs: list[WatchedRun], on_resume: Callable[[], None]) -> None:
        self.following = runs[0], False  # the run that is shown, and whether its episodes are
        self.last_episodes: dict[WatchedRun, int] = {}  # whole ones, where there are any
        self._page = page
        self._runs = runs
        self._on_resume = on_resume
        self._is_closed = threading.Event()
        self._histories: dict[WatchedRun, tuple[object, History]] = {}
        self._drawn: object = None
        self._listed: object = None
        threading.Thread(target=self._follow, daemon=True).start()

    def close(self) -> None:
        """It isn't waited for, because a recording can take long to read."""
        self._is_closed.set()

    def _follow(self) -> None:
        was_live = {run: run.is_live for run in self._runs}
        draws_at = 0.0
        while not self._is_closed.wait(_POLL_SECONDS):
            run, shows_episodes = self.following
            is_live = run.is_live
            if is_live and not was_live[run]:
                self._on_resume()
            was_live[run] = is_live
            if not self._page.is_watched:
                continue
            if is_live:
                ask_for_feed(run.path)
            if time.monotonic() >= draws_at:
                began = time.thread_time()
                self._draw_curves(run)
                draws_at = time.monotonic() + (time.thread_time() - began) / _TIME_SHARE
            if shows_episodes:
                self._list_episodes(run)

    def _draw_curves(self, shown: WatchedRun) -> None:
        for run in self._runs:
            stamps = [stamp(run.path / name) for name in (CONFIG, METRICS, EVENTS, DIAGNOSIS)]
            if run not in self._histories or stamps != self._histories[run][0]:
                with contextlib.suppress(InputError):  # a recording, or a run that has yet to write its config
                    self._histories[run] = stamps, read_history(run.path, run.name)
        histories = {run: history for run, (_, history) in self._histories.items()}
        if self._drawn != (shown, histories):
            self._drawn = shown, histories
            parts = progress(list(histories.values()), histories[shown]) if shown in histories else None
            self._page.publish("progress", parts)

    def _list_episodes(self, run: WatchedRun) -> None:
        if self._listed == (listed := (run, run.identity, run.recorded_files)):
            return
        self._listed = listed
        rows: deque[Json] = deque(maxlen=_MOST_EPISODES)
        count = 0
        problem = ""
        try:
            for _, episode in Recording(run.path).episodes(arrays=False, infos=False):
                count += 1
                row = {"id": episode.id, "agent": episode.agent, "policy": episode.policy, "ending": episode.ending}
                rows.append(row | {"total": number(episode.total_reward), "steps": len(episode.rewards)})
        except InputError as error:
            problem = str(error)
        if rows:
            whole = [row for row in rows if row["ending"] in ("terminated", "truncated")]
            self.last_episodes[run] = (whole or rows)[-1]["id"]
        self._page.publish("episodes", {"rows": list(rows), "count": count, "problem": problem})
