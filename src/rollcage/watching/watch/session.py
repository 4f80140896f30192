"""All the state of one tab: what the person has asked to see, and the source that is open for it."""

import math
import time
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, get_args

from rollcage.console.messages import say
from rollcage.console.text import quoted
from rollcage.envs.loading.engines import engine_game
from rollcage.errors import InputError, RollcageError
from rollcage.runs.feed import Clip, held_for
from rollcage.watching.pacer import Pacer
from rollcage.watching.server import VIEW, Message, Page
from rollcage.watching.watch.episodes import COLUMNS, Listing, recorded_files
from rollcage.watching.watch.game import TabGame
from rollcage.watching.watch.load import BUSY_RATE, Load
from rollcage.watching.watch.monitor import Followed, RunMonitor
from rollcage.watching.watch.playback import Playback
from rollcage.watching.watch.runs import RunList, WatchedRun, Weights
from rollcage.watching.watch.sources import EpisodeSource, FeedSource, FrameSource, PolicySource
from rollcage.watching.watch.stamps import Stamp
from rollcage.workers.supervisor import Interrupted

_SPEEDS = (0.1, 0.25, 0.5, 1, 2, 4, 8)
_REFRESH_SECONDS = 0.5
_WAITING_SECONDS = 0.1  # the same, while there is nothing to show
_IDLE_SECONDS = 60.0  # out of sight, after which the game is closed
_FIRST_RETRY = 1.0  # seconds after an error. Each later wait is twice as long.
_LONGEST_RETRY = 30.0
_UNTRAINED_SECONDS = 3.0  # for which the untrained policy plays before training begins
_GREETING_SECONDS = 1.0  # within which a visible tab says that it is there
_SLOWED = f"Training needs every core, so 1× is now {BUSY_RATE} steps a second. A higher speed slows training."

Show = Literal["policy", "training", "episodes"]


@dataclass(frozen=True)
class _Wanted:
    """What the person has asked to see."""

    run: WatchedRun
    show: Show | None = None  # None for whatever suits the run now
    weights: Weights = "latest"
    sample: bool | None = None
    episode: int | None = None
    listing: Listing = Listing()  # noqa: RUF009 (a tuple)


class _Target(NamedTuple):
    """What a source is opened for. A change in any of it needs a new one."""

    run: WatchedRun
    generation: int
    identity: Stamp
    show: Show | None
    episode: int | None
    is_ready: bool  # the folder has what it takes


class WatchSession:
    """It keeps the source in step with the person's choices, and with the run's folder."""

    def __init__(self, page: Page, runs: RunList, game: TabGame) -> None:
        self.monitor = RunMonitor(page, runs, on_resume=game.release)  # the trainer may need the game for itself
        self._page = page
        self._runs = runs
        self._game = game
        self._wanted = _Wanted(runs.runs[0])
        self._pacer = Pacer(page, _SPEEDS)
        self._load = Load()
        self._playback: Playback | None = None
        self._opened_for: _Target | None = None
        self._is_stale = False  # the source has no more frames, and stays only while the person has it paused
        self._cannot_draw: set[tuple[WatchedRun, Stamp]] = set()
        self._error = ""
        self._retries_at = math.inf
        self._retry_seconds = _FIRST_RETRY
        self._refreshes_at = 0.0
        self._began = self._plays_since = time.monotonic()
        self._is_stopped = False

    @property
    def is_showing_untrained(self) -> bool:
        """It is about to, or has only just begun."""
        if not self._page.is_watched:
            return time.monotonic() - self._began < _GREETING_SECONDS
        target = self._opened_for
        if target and (target.show != "policy" or self._error):
            return False
        is_playing = target and self._playback and target.generation == target.run.generation
        return not is_playing or time.monotonic() - self._plays_since < _UNTRAINED_SECONDS

    def run(self) -> None:
        try:
            while not self._is_stopped:
                self._work()
        finally:
            self._game.close()

    def stop(self) -> None:
        """Any thread may call it."""
        self._is_stopped = True
        self._game.release()
        self.monitor.close()

    def can_step(self) -> bool:
        return self._page.is_watched and self._playback is not None and self._playback.is_moving

    def step(self) -> None:
        assert self._playback
        self._playback.step()

    def handle(self, message: Message) -> None:
        self._refreshes_at = 0.0
        wanted = self._wanted
        runs = self._runs.runs
        match message:
            case {"do": "run", "index": int(index)} if 0 <= index < len(runs) and runs[index] is not wanted.run:
                self._turn_to(replace(wanted, run=runs[index], episode=None, listing=wanted.listing._replace(page=0)))
            case {"do": "show", "what": "policy" | "training" | "episodes" as what}:
                self._wanted = replace(wanted, show=what)
                if self._opened_for and self._opened_for.show != what:
                    self._turn_to(self._wanted)
            case {"do": "episode", "id": int(episode)}:
                self._turn_to(replace(wanted, episode=episode))
            case {"do": "sort", "by": str(column), "descending": bool(is_descending)} if column in COLUMNS:
                self._wanted = replace(wanted, listing=Listing(column, is_descending))
            case {"do": "page", "page": int(page)}:
                self._wanted = replace(wanted, listing=wanted.listing._replace(page=max(0, page)))
            case {"do": "weights", "which": "untrained" | "latest" | "best" as weights}:
                self._choose(weights, wanted.sample)
            case {"do": "sample", "on": bool(sample)}:
                self._choose(wanted.weights, sample)
            case _ if self._playback:
                self._playback.handle(message)

    def _work(self) -> None:
        try:
            if time.monotonic() >= self._refreshes_at:
                self._refresh()
            self._pacer.poll(self)
        except Interrupted:
            if self._playback and self._game.live and self._game.live.was_stopped:  # or it would be opened again
                self._playback.is_paused = True
            self._close_game()
        except RollcageError as error:
            self._drop_playback()
            self._game.close()
            if str(error) != self._error:
                say(str(error))
            self._error = str(error)
            self._retries_at = time.monotonic() + self._retry_seconds
            self._retry_seconds = min(2 * self._retry_seconds, _LONGEST_RETRY)
            self._refreshes_at = 0.0

    def _turn_to(self, wanted: _Wanted) -> None:
        self._wanted = wanted
        self._drop_playback()
        self._opened_for = None

    def _choose(self, weights: Weights, sample: bool | None) -> None:
        before = self._wanted
        self._wanted = replace(before, weights=weights, sample=sample)
        if not self._playback or self._wanted == before:
            return
        self._playback.source.choose(weights, sample)
        if weights != before.weights:
            self._playback.inspect_again()

    def _drop_playback(self) -> None:
        self._playback = None
        self._is_stale = False
        self._page.publish(VIEW, None)

    def _close_game(self) -> None:
        self._game.close()
        if not self._playback:
            self._opened_for = None
        elif isinstance(self._playback.source, PolicySource):
            self._is_stale = True

    def _refresh(self) -> None:
        self._refreshes_at = time.monotonic() + (_REFRESH_SECONDS if self._playback else _WAITING_SECONDS)
        if self._game.is_released or (self._game.live and self._page.seconds_unseen > _IDLE_SECONDS):
            self._close_game()
        if self._is_stopped or not self._page.is_watched:
            return
        run = self._wanted.run
        self._load.look(has_trainer=run.is_live and not held_for(run.path))
        offered = self._offered(run)
        target = self._target(offered)
        is_outdated = target != self._opened_for or self._is_stale
        if is_outdated and (paused := self._paused_on(target)):
            self._is_stale = True
            target = paused
        elif is_outdated or time.monotonic() >= self._retries_at:
            if is_outdated:
                self._error = ""
                self._retry_seconds = _FIRST_RETRY
            self._open(target, offered)
        self._publish_status(target, offered)

    def _paused_on(self, target: _Target) -> _Target | None:
        """What the person has paused, if it is still of the target's run."""
        shown = self._opened_for
        is_paused = shown and self._playback and self._playback.is_paused
        return shown if is_paused and shown and shown.generation == target.generation else None

    def _offered(self, run: WatchedRun) -> list[Show]:
        """The one that suits best comes first."""
        offered: list[Show] = []
        feed = run.feed()
        if run.is_run and (not feed or (_may_open_game(run) and (run, run.identity) not in self._cannot_draw)):
            offered.append("policy")
        if feed:
            offered.append("training")
        if recorded_files(run.path):
            offered.append("episodes")
        return offered

    def _target(self, offered: list[Show]) -> _Target:
        run = self._wanted.run
        generation = run.generation
        if self._opened_for and self._opened_for.run is run and self._opened_for.generation != generation:
            self._wanted = replace(self._wanted, episode=None)
        if self._wanted.weights not in run.choices:
            self._choose("latest", self._wanted.sample)
        show = self._wanted.show if self._wanted.show in offered else next(iter(offered), None)
        self.monitor.follow(Followed(run, self._wanted.listing if show == "episodes" else None))
        if show == "episodes":
            table = run.episodes.table
            if self._wanted.episode is None and run.episodes.is_current:
                self._wanted = replace(self._wanted, episode=table.newest())
            episode = self._wanted.episode
            is_ready = episode is not None and (table.is_complete or table.has(episode))
            return _Target(run, generation, None, show, episode, is_ready)
        if show == "training":
            is_ready = (feed := run.feed()) is not None and Clip.is_in(feed)
        else:
            is_ready = _may_open_game(run) and run.checkpoint(self._wanted.weights) is not None
        return _Target(run, generation, run.identity, show, None, is_ready)

    def _open(self, target: _Target, offered: list[Show]) -> None:
        self._drop_playback()
        self._opened_for = target
        self._retries_at = math.inf
        if not self._game.is_open_for(target.run) or target.show == "training":
            self._game.close()
        if not target.is_ready:
            return
        self._publish_status(target, offered)
        if source := self._open_source(target):
            self._playback = Playback(source, self._page, self._pacer, self._load)
            self._pacer.restart()
            self._playback.step()
            self._plays_since = time.monotonic()
            self._error = ""
        else:
            self._opened_for = None

    def _open_source(self, target: _Target) -> FrameSource | None:
        run = target.run
        if target.episode is not None:
            return self._open_episode(run, target.episode)
        if target.show == "training":
            feed = run.feed()
            return FeedSource(run, feed) if feed and Clip.is_in(feed) else None
        try:
            source = self._open_policy(run)
        except RollcageError as error:
            if not run.is_fed:
                raise
            say(f"Showing a training copy, because another can't be opened: {error}")
        else:
            if not source or source.draws or not run.is_fed:
                return source
        self._cannot_draw.add((run, run.identity))
        return None

    def _open_policy(self, run: WatchedRun) -> PolicySource | None:
        if not self._game.live and (game := self._game.find(run)):
            self._game.open(run, game)
        if not self._game.live or not (checkpoint := run.checkpoint(self._wanted.weights)):
            return None
        return PolicySource(run, self._game, checkpoint, self._wanted.weights, self._wanted.sample)

    def _open_episode(self, run: WatchedRun, episode: int) -> EpisodeSource:
        """The game gives names and pictures, and the episode is shown without them if need be."""
        table = run.episodes.table
        recorded = table.episode(episode)
        note = ""
        try:
            if not self._game.live:
                self._open_game_for_episodes(run)
        except RollcageError as error:
            self._game.close()
            note = f"There is no picture, and the actions have no names. {error}"
        return EpisodeSource(run, table, recorded, self._game, self._wanted.weights, note)

    def _open_game_for_episodes(self, run: WatchedRun) -> None:
        if not _may_open_game(run):
            raise InputError("The game can't be opened beside its trainer.")
        if not (game := self._game.find(run)):
            raise InputError("Name the game with --env.")
        if not engine_game(game.source.name):  # which has neither to give
            self._game.open(run, game)

    def _publish_status(self, target: _Target, offered: list[Show]) -> None:
        run = target.run
        runs = self._runs.runs
        damage = run.damage(self._wanted.weights) if target.show else ""
        is_in_place = bool(damage) and target.show == "policy" and not target.is_ready
        source = self._playback and self._playback.source
        note = source.note if source else ""
        if self._is_stale:
            note = "This view has ended. Play goes on with the newest."
        is_slowed = self._playback and self._playback.is_slowed
        status = {
            "runs": [each.name for each in runs],
            "run": runs.index(run),
            "state": run.status,
            "resume": f"rollcage resume {quoted(run.path)}",
            "hasCheckpoint": run.checkpoint("latest") is not None,
            "offered": [show for show in get_args(Show) if show in offered or show == target.show],
            "show": target.show,
            "episode": target.episode,
            "choices": [] if target.show == "training" else run.choices,
            "weights": self._wanted.weights,
            "sample": source and source.samples,
            "paused": bool(self._playback and self._playback.is_paused),
            "speed": self._pacer.speed,
            "speeds": self._pacer.speeds,
            "message": "" if source else self._error or (damage if is_in_place else _waiting_for(target)),
            "problem": "" if is_in_place else damage,
            "note": " ".join(filter(None, (note, _SLOWED if is_slowed else None))),
        }
        self._page.publish("status", status)


def _may_open_game(run: WatchedRun) -> bool:
    """Beside a trainer, only once it has said that another copy won't get in its way."""
    if not run.is_fed:
        return True
    feed = run.feed()
    return bool(feed and feed.state.feed and feed.state.feed.can_open_another)


def _waiting_for(target: _Target) -> str:
    """What stands in place of a view that isn't there yet."""
    if target.is_ready:
        return "Starting the game…"
    if target.show == "episodes":
        return "No episode can be shown." if target.run.episodes.table.is_complete else "Reading the recording…"
    if target.run.is_live:
        return "Waiting for the trainer…"
    return "There is no checkpoint." if target.show else f"There is nothing at {target.run.path} now."
