"""`rollcage watch`: choose what to show, and play it at the pace that the page asks for."""

import contextlib
import threading
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rollcage.console.messages import say
from rollcage.data.episodes.reading import Recording
from rollcage.errors import InputError, RollcageError
from rollcage.report.history import History, read_history
from rollcage.rollouts.feed import ask_for_feed
from rollcage.runs.diagnosis import DIAGNOSIS
from rollcage.runs.folder import CONFIG, EVENTS, METRICS
from rollcage.signals import StopRequest
from rollcage.watching.curves import progress
from rollcage.watching.moments import Moment
from rollcage.watching.reels import OwnCopy, RecordedEpisode, Reel, TrainingCopy
from rollcage.watching.server import VIEW, Message, Page, open_page
from rollcage.watching.subjects import Subject, find_subjects
from rollcage.watching.views import Json, number
from rollcage.workers.pool import Interrupted

_SPEEDS = (0.1, 0.25, 0.5, 1, 2, 4, 8)
_POLL_SECONDS = 0.1
_LOOK_SECONDS = 0.5
_ENDING_SECONDS = 1.0  # for which a match's last moment stays
_FASTEST_SHOWN = 60  # views a second
_IDLE_SECONDS = 60.0  # without a page, after which the game is closed
_KEPT_MOMENTS = 600  # to step back through
_KEPT_BYTES = 2**27
_TRACE = 120  # moments in the small charts of value and reward
_MOST_EPISODES = 2000  # listed
_TIME_SHARE = 0.1  # that reading the runs may take

Show = Literal["policy", "training", "episodes"]


@dataclass(frozen=True)
class _Choice:
    """What the person has asked to see."""

    subject: int = 0
    show: Show | None = None  # None for whatever suits the run now
    best: bool = False
    sample: bool | None = None
    episode: int | None = None


def watch(
    names: Sequence[str], env: str | None, port: int | None, in_browser: bool, stop: StopRequest | None = None
) -> None:
    """Until Ctrl-C, or until `stop` is made."""
    subjects = find_subjects(names)
    stop = StopRequest() if stop is None else stop
    with (
        stop.listening(),
        open_page("watch", port, in_browser) as page,
        contextlib.closing(_Screen(page, subjects, env, stop)) as screen,
        contextlib.closing(_Monitor(page, subjects, screen)) as monitor,
    ):
        threading.Thread(target=monitor.run, daemon=True).start()
        screen.run()


class _Screen:
    """The half of the page that plays."""

    def __init__(self, page: Page, subjects: list[Subject], env: str | None, stop: StopRequest) -> None:
        self.choice = _Choice()
        self.episodes: tuple[Subject, list[Json]] | None = None  # listed by the monitor
        self.showing: Show | None = None
        self._page = page
        self._subjects = subjects
        self._env = env
        self._stop = stop
        self._game_stop = StopRequest()  # ends the launch of a copy of our own
        stop.subscribe(self.give_way)
        self._reel: Reel | None = None
        self._opened_for: object = None
        self._cannot_draw: set[Subject] = set()
        self._message = ""
        self._moments: deque[Moment] = deque()
        self._place = -1
        self._agent: int | None = None  # None follows whoever decides
        self._is_paused = False
        self._speed = 1.0
        self._due = 0.0
        self._shown_at = 0.0
        self._is_shown = True

    @property
    def subject(self) -> Subject:
        return self._subjects[self.choice.subject]

    def run(self) -> None:
        looks_at = 0.0
        seen_at = time.monotonic()
        while not self._stop:
            now = time.monotonic()
            is_watched = self._page.is_watched
            seen_at = now if is_watched else seen_at
            try:
                if now >= looks_at:
                    looks_at = now + _LOOK_SECONDS
                    if is_watched:
                        self._look()
                    elif self._game_stop or now - seen_at > _IDLE_SECONDS:
                        self.close()
                is_running = is_watched and self._reel is not None and not self._is_paused
                if message := self._page.receive(min(self._due - now, _POLL_SECONDS) if is_running else _POLL_SECONDS):
                    self._obey(message)
                    looks_at = 0.0
                elif is_running and time.monotonic() >= self._due:
                    self._play_on()
            except Interrupted:
                self.close()
            except RollcageError as error:
                self._fail(error)

    def give_way(self) -> None:
        """Let go of the game, even in mid-launch. Any thread may call it."""
        self._game_stop.make()

    def close(self) -> None:
        reel = self._reel
        self._reel = self._opened_for = None
        self._game_stop = StopRequest()
        self._moments = deque()
        self._place = -1
        if reel:
            reel.close()

    def _fail(self, error: RollcageError) -> None:
        """It isn't tried again until something changes."""
        opened_for = self._opened_for
        self.close()
        self._opened_for = opened_for
        self._message = str(error)
        say(self._message)
        self._page.publish(VIEW, None)

    # Choosing the reel.

    def _look(self) -> None:
        subject = self.subject
        offered = self._offered()
        self.showing = self.choice.show if self.choice.show in offered else next(iter(offered), None)
        episode = self._episode() if self.showing == "episodes" else None
        wanted = subject, self.showing, episode, subject.is_live, episode is not None and self.choice.best
        if wanted != self._opened_for or self._game_stop:
            self.close()
            self._opened_for = wanted
            self._page.publish(VIEW, None)
            self._open(offered, episode)
        if isinstance(self._reel, OwnCopy):
            self._reel.choose(self.choice.best, self.choice.sample)
        self._tell(offered, episode)

    def _offered(self) -> list[Show]:
        """The one that suits best comes first."""
        subject = self.subject
        offered: list[Show] = []
        if feed := subject.feed():
            if feed.state.feed and feed.state.feed.can_open_another and subject not in self._cannot_draw:
                offered.append("policy")
            offered.append("training")
        elif not subject.is_live and subject.checkpoint(best=False):
            offered.append("policy")
        if subject.recorded_files:
            offered.append("episodes")
        return offered

    def _episode(self) -> int | None:
        if self.choice.episode is None and self.episodes and self.episodes[0] is self.subject and self.episodes[1]:
            rows = self.episodes[1]
            whole = [row for row in rows if row["ending"] in ("terminated", "truncated")]
            self.choice = replace(self.choice, episode=(whole or rows)[-1]["id"])
        return self.choice.episode

    def _open(self, offered: list[Show], episode: int | None) -> None:
        subject = self.subject
        checkpoint = subject.feed() if self.showing == "training" else subject.checkpoint(self.choice.best)
        self._message = ""
        if self.showing == "episodes" and episode is not None:
            self._reel = RecordedEpisode(subject, episode, self.choice.best)
        elif self.showing == "episodes":
            self._message = "Reading the recording…"
        elif checkpoint is None or self.showing is None:
            self._message = "Waiting for the trainer's next update…" if subject.is_live else "There is no checkpoint."
        elif self.showing == "training":
            self._reel = TrainingCopy(subject, checkpoint)
        else:
            self._message = "Starting the game…"
            self._tell(offered, episode)
            self._reel = self._open_own_copy()
            self._message = ""
        self._agent = None
        self._is_paused = False
        self._due = time.monotonic()
        if self._reel:
            self._advance()
            self._show()

    def _open_own_copy(self) -> OwnCopy | None:
        """Beside a live run, a copy that fails or has no picture gives way to the training copy."""
        subject = self.subject
        checkpoint = subject.checkpoint(self.choice.best)
        assert checkpoint
        try:
            reel = OwnCopy(subject, checkpoint, self._env, self.choice.best, self._game_stop)
        except RollcageError as error:
            if not subject.is_live:
                raise
            say(f"Showing a training copy, because another can't be opened: {error}")
        else:
            if reel.draws or not subject.is_live:
                return reel
            reel.close()
        self._cannot_draw.add(subject)
        return None

    # Playing it.

    def _obey(self, message: Message) -> None:
        choice = self.choice
        match message:
            case {"do": "subject", "index": int(index)} if 0 <= index < len(self._subjects):
                self.choice = replace(choice, subject=index, episode=None)
            case {"do": "show", "what": "policy" | "training" | "episodes" as what}:
                self.choice = replace(choice, show=what)
            case {"do": "best", "on": bool(best)}:
                self.choice = replace(choice, best=best)
            case {"do": "sample", "on": bool(sample)}:
                self.choice = replace(choice, sample=sample)
            case {"do": "episode", "id": int(episode)}:
                self.choice = replace(choice, episode=episode)
            case {"do": "speed", "speed": speed} if speed in _SPEEDS:
                self._speed = speed
                self._due = time.monotonic()
            case {"do": "pause", "on": bool(is_paused)}:
                self._is_paused = is_paused
                self._due = time.monotonic()
                if not is_paused and self._reel and self._place + 1 == self._reel.length:
                    self._place = 0
            case {"do": "step", "by": -1 | 1 as by}:
                self._seek(self._place + int(by))
            case {"do": "seek", "to": int(place)} if self._reel and place < (self._reel.length or len(self._moments)):
                self._seek(place)
            case {"do": "agent", "agent": int() | None as agent}:
                self._agent = agent
            case _:
                return
        self._show()

    def _seek(self, place: int) -> None:
        self._is_paused = True
        for _ in range(place - self._place):
            self._advance()
        self._place = min(self._place, max(0, place))

    def _play_on(self) -> None:
        assert self._reel
        now = time.monotonic()
        if not self._advance():
            self._is_paused = self._reel.length is not None
            self._due = now + _POLL_SECONDS
            if not self._is_shown:
                self._show()
            return
        self._is_shown = False
        is_last = self._moments[self._place].ending is not None
        seconds = max(1 / self._reel.rate, _ENDING_SECONDS if is_last else 0)
        self._due = max(self._due + seconds / self._speed, now)
        if is_last or self._due - self._shown_at >= 1 / _FASTEST_SHOWN:
            self._show()

    def _advance(self) -> bool:
        if self._place + 1 == len(self._moments):
            if self._reel is None or (moment := self._reel.next()) is None:
                return False
            self._moments.append(moment)
            size = sum(array.nbytes for sight in moment.sights.values() for array in sight.obs.values())
            if self._reel.length is None and len(self._moments) > max(2, min(_KEPT_MOMENTS, _KEPT_BYTES // (size + 1))):
                self._moments.popleft()
                return True
        self._place += 1
        return True

    # What the page is sent.

    def _show(self) -> None:
        if not self._reel or self._place < 0:
            return
        moment = self._moments[self._place]
        match = self._match_so_far()
        agent = self._agent
        if agent is None or agent not in moment.scores:
            agent = next((min(each.sights) for each in match if each.sights), min(moment.scores, default=0))
        sight = next((each.sights[agent] for each in match if agent in each.sights), None)
        decided = [each for each in reversed(match) if agent in each.scores and not each.ending]
        thoughts = [own.thought for each in decided if (own := each.sights.get(agent)) and own.thought]
        view = self._reel.viewer.view(moment, agent, sight) | {
            "values": [number(each.estimate.value) for each in thoughts if each.estimate.value is not None],
            "rewards": [number(each.scores[agent].reward) for each in decided],
            "pinned": self._agent,
            "place": self._place,
            "length": self._reel.length or len(self._moments),
        }
        self._page.publish(VIEW, view)
        self._shown_at = time.monotonic()
        self._is_shown = True

    def _match_so_far(self) -> list[Moment]:
        """Its latest moments, newest first."""
        match = [self._moments[self._place]]
        for place in range(self._place - 1, max(-1, self._place - _TRACE), -1):
            if self._moments[place].step != match[-1].step - 1:
                break
            match.append(self._moments[place])
        return match

    def _tell(self, offered: list[Show], episode: int | None) -> None:
        reel = self._reel
        subject = self.subject
        status = {
            "subjects": [each.name for each in self._subjects],
            "subject": self.choice.subject,
            "live": subject.is_live,
            "isRun": subject.is_run,
            "offered": offered,
            "show": self.showing,
            "episode": episode,
            "hasBest": subject.has_best,
            "best": self.choice.best and subject.has_best,
            "sample": reel.samples if isinstance(reel, OwnCopy) else None,
            "stage": reel.stage.number if isinstance(reel, OwnCopy) else None,
            "policyStep": reel.checkpoint.steps if reel and reel.checkpoint else None,
            "paused": self._is_paused,
            "speed": self._speed,
            "speeds": _SPEEDS,
            "message": self._message,
            "note": reel.note if reel else "",
        }
        self._page.publish("status", status)


class _Monitor:
    """Reads the runs' files in a thread of its own, so that the picture doesn't stutter. It idles with no page."""

    def __init__(self, page: Page, subjects: list[Subject], screen: _Screen) -> None:
        self._page = page
        self._subjects = subjects
        self._screen = screen
        self._is_closed = threading.Event()
        self._sending = threading.Lock()
        self._histories: dict[Subject, tuple[object, History]] = {}
        self._drawn: object = None
        self._listed: object = None

    def run(self) -> None:
        was_live = {subject: subject.is_live for subject in self._subjects}
        reads_at = 0.0
        while not self._is_closed.wait(_LOOK_SECONDS / 2):
            subject = self._screen.subject
            is_live = subject.is_live
            if is_live and not was_live[subject]:  # it was resumed, and may need the game for itself
                self._screen.give_way()
            was_live[subject] = is_live
            if not self._page.is_watched:
                continue
            if is_live:
                ask_for_feed(subject.path)
            if time.monotonic() >= reads_at:
                began = time.thread_time()
                self._draw(subject)
                reads_at = time.monotonic() + (time.thread_time() - began) / _TIME_SHARE
            if self._screen.showing == "episodes":
                self._list_episodes(subject)

    def close(self) -> None:
        with self._sending:
            self._is_closed.set()

    def _publish(self, topic: str, content: object) -> None:
        with self._sending:
            if not self._is_closed.is_set():
                self._page.publish(topic, content)

    def _draw(self, shown: Subject) -> None:
        for subject in self._subjects:
            stamp = _stamp(subject)
            if subject not in self._histories or stamp != self._histories[subject][0]:
                with contextlib.suppress(InputError):  # a recording, or a run that has yet to write its config
                    self._histories[subject] = stamp, read_history(subject.path, subject.name)
        runs = {subject: history for subject, (_, history) in self._histories.items()}
        if self._drawn != (shown, runs):
            self._drawn = shown, runs
            self._publish("progress", progress(list(runs.values()), runs[shown]) if shown in runs else None)

    def _list_episodes(self, subject: Subject) -> None:
        if self._listed == (listed := (subject, subject.recorded_files)):
            return
        self._listed = listed
        rows: deque[Json] = deque(maxlen=_MOST_EPISODES)
        count = 0
        problem = ""
        try:
            for _, episode in Recording(subject.path).episodes(arrays=False, infos=False):
                count += 1
                row = {"id": episode.id, "agent": episode.agent, "policy": episode.policy, "ending": episode.ending}
                rows.append(row | {"total": number(episode.total_reward), "steps": len(episode.rewards)})
        except InputError as error:
            problem = str(error)
        self._screen.episodes = subject, list(rows)
        self._publish("episodes", {"rows": list(rows), "count": count, "problem": problem})


def _stamp(subject: Subject) -> list[tuple[int, int] | None]:
    """It changes when the files do."""
    stamps: list[tuple[int, int] | None] = []
    for name in (CONFIG, METRICS, EVENTS, DIAGNOSIS):
        try:
            stat = (subject.path / name).stat()
            stamps.append((stat.st_mtime_ns, stat.st_size))
        except OSError:
            stamps.append(None)
    return stamps
