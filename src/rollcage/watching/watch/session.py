"""All the state of one `watch` page: what the person has asked to see, and the source that is open for it."""

import time
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from rollcage.console.messages import say
from rollcage.errors import RollcageError
from rollcage.runs.checkpoints import Checkpoint
from rollcage.signals import StopRequest
from rollcage.watching.pacer import Pacer
from rollcage.watching.server import VIEW, Message, Page
from rollcage.watching.watch.monitor import RunMonitor
from rollcage.watching.watch.playback import Playback
from rollcage.watching.watch.runs import Stamp, WatchedRun
from rollcage.watching.watch.sources import EpisodeSource, FeedSource, FrameSource, PolicySource
from rollcage.workers.supervisor import Interrupted

_SPEEDS = (0.1, 0.25, 0.5, 1, 2, 4, 8)
_REFRESH_SECONDS = 0.5
_IDLE_SECONDS = 60.0  # without a page, after which the game is closed
_NO_PLAYBACK = {"paused": False, "policyStep": None, "sample": None, "stage": None, "note": ""}

Show = Literal["policy", "training", "episodes"]


@dataclass(frozen=True)
class _Wanted:
    """What the person has asked to see."""

    run: WatchedRun
    show: Show | None = None  # None for whatever suits the run now
    best: bool = False
    sample: bool | None = None
    episode: int | None = None


class _Target(NamedTuple):
    """What a source is opened for. A change in any of it needs a new one."""

    run: WatchedRun
    identity: Stamp
    is_live: bool
    show: Show | None
    episode: int | None


class WatchSession:
    """It keeps the source in step with the person's choices, and with the run's folder."""

    def __init__(self, page: Page, runs: list[WatchedRun], env: str | None) -> None:
        self._page = page
        self._runs = runs
        self._env = env
        self._wanted = _Wanted(runs[0])
        self._pacer = Pacer(page, _SPEEDS)
        self._playback: Playback | None = None
        self._opened_for: _Target | None = None
        self._cannot_draw: set[tuple[WatchedRun, Stamp]] = set()
        self._message = ""  # in place of a view
        self._refresh_at = 0.0
        self._game_stop = StopRequest()
        self._monitor = RunMonitor(page, runs, on_resume=self._release_game)  # the trainer may need it for itself

    def run(self, stop: StopRequest) -> None:
        stop.subscribe(self._release_game)
        while not stop:
            try:
                if time.monotonic() >= self._refresh_at:
                    self._refresh()
                self._pacer.poll(self)
            except Interrupted:
                self._close_source()
                self._opened_for = None
            except RollcageError as error:  # it isn't tried again until something changes
                self._close_source()
                self._message = str(error)
                say(self._message)

    def close(self) -> None:
        self._monitor.close()
        if self._playback:
            self._playback.source.close()

    def can_step(self) -> bool:
        return self._page.is_watched and self._playback is not None and not self._playback.is_paused

    def step(self) -> None:
        assert self._playback
        self._playback.step()

    def handle(self, message: Message) -> None:
        self._refresh_at = 0.0
        match message:
            case {"do": "run", "index": int(index)} if 0 <= index < len(self._runs):
                self._wanted = replace(self._wanted, run=self._runs[index], episode=None)
            case {"do": "show", "what": "policy" | "training" | "episodes" as what}:
                self._wanted = replace(self._wanted, show=what)
            case {"do": "episode", "id": int(episode)}:
                self._wanted = replace(self._wanted, episode=episode)
            case {"do": "best", "on": bool(best)}:
                self._choose(best, self._wanted.sample)
            case {"do": "sample", "on": bool(sample)}:
                self._choose(self._wanted.best, sample)
            case _ if self._playback:
                self._playback.handle(message)

    def _choose(self, best: bool, sample: bool | None) -> None:
        before = self._wanted
        self._wanted = replace(before, best=best, sample=sample)
        if self._playback and self._wanted != before:
            self._playback.source.choose(best, sample)
            if best != before.best:
                self._playback.inspect_again()

    def _release_game(self) -> None:
        """Even in mid-launch. Any thread may call it."""
        self._game_stop.make()

    def _close_source(self) -> None:
        playback = self._playback
        self._playback = None
        self._game_stop = StopRequest()
        self._page.publish(VIEW, None)
        if playback:
            playback.source.close()

    def _refresh(self) -> None:
        self._refresh_at = time.monotonic() + _REFRESH_SECONDS
        if self._game_stop or self._page.seconds_unseen > _IDLE_SECONDS:
            self._close_source()
            self._opened_for = None
        if not self._page.is_watched:
            return
        run = self._wanted.run
        offered = self._offered(run)
        show = self._wanted.show if self._wanted.show in offered else next(iter(offered), None)
        self._monitor.following = run, show == "episodes"
        if show == "episodes" and self._wanted.episode is None:
            self._wanted = replace(self._wanted, episode=self._monitor.last_episodes.get(run))
        target = _Target(run, run.identity, run.is_live, show, self._wanted.episode if show == "episodes" else None)
        if target != self._opened_for:
            self._close_source()
            self._opened_for = target
            if source := self._open_source(target, offered):
                self._playback = Playback(source, self._page, self._pacer)
                self._message = ""
                self._pacer.restart()
                self._playback.step()
        self._publish_status(target, offered)

    def _offered(self, run: WatchedRun) -> list[Show]:
        """The one that suits best comes first."""
        offered: list[Show] = []
        if feed := run.feed():
            if feed.state.feed and feed.state.feed.can_open_another and (run, run.identity) not in self._cannot_draw:
                offered.append("policy")
            offered.append("training")
        elif not run.is_live and run.checkpoint(best=False):
            offered.append("policy")
        if run.recorded_files:
            offered.append("episodes")
        return offered

    def _open_source(self, target: _Target, offered: list[Show]) -> FrameSource | None:
        run = target.run
        if target.show == "episodes":
            self._message = "Reading the recording…"
            return None if target.episode is None else EpisodeSource(run, target.episode, self._wanted.best)
        if target.show == "training" and (checkpoint := run.feed()):
            return FeedSource(run, checkpoint)
        if target.show == "policy" and (checkpoint := run.checkpoint(self._wanted.best)):
            self._message = "Starting the game…"
            self._publish_status(target, offered)
            return self._open_game(run, checkpoint)
        self._message = "Waiting for the trainer's next update…" if run.is_live else "There is no checkpoint."
        return None

    def _open_game(self, run: WatchedRun, checkpoint: Checkpoint) -> PolicySource | None:
        """While a run is live, a copy that fails or has no picture gives way to the training copy."""
        try:
            source = PolicySource(run, checkpoint, self._env, self._wanted.best, self._wanted.sample, self._game_stop)
        except RollcageError as error:
            if not run.is_live:
                raise
            say(f"Showing a training copy, because another can't be opened: {error}")
        else:
            if source.draws or not run.is_live:
                return source
            source.close()
        self._cannot_draw.add((run, run.identity))
        return None

    def _publish_status(self, target: _Target, offered: list[Show]) -> None:
        run = target.run
        status = {
            "runs": [each.name for each in self._runs],
            "run": self._runs.index(run),
            "live": target.is_live,
            "isRun": run.is_run,
            "offered": offered,
            "show": target.show,
            "episode": target.episode,
            "hasBest": run.has_best,
            "best": self._wanted.best and run.has_best,
            "speed": self._pacer.speed,
            "speeds": self._pacer.speeds,
            "message": self._message,
        }
        self._page.publish("status", status | (self._playback.status() if self._playback else _NO_PLAYBACK))
