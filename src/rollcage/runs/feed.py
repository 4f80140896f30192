"""How a live run and `rollcage watch` meet: only through files in the run's `.watch` folder, so neither waits.

While a page is open, the watcher keeps touching `wanted`. The trainer then saves checkpoints there, each with a clip.
"""

import contextlib
import math
import os
import shutil
import socket
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, Self

from rollcage.files import DiskError, writing
from rollcage.runs.checkpoints import CHECKPOINTS, Checkpoint
from rollcage.runs.folder import FEED
from rollcage.runs.state import FeedState
from rollcage.spaces.spec import Arrays

MOST_AGENTS = 16  # that a page follows

_STARTED = "started"  # it names the trainer's machine, is touched as a heartbeat, and stays if the trainer is killed
_NO_FEED = "no-feed"
_WANTED = "wanted"
_HOLD = "hold"
_TRAINER_LOCK = "trainer.lock"
_WATCHER_LOCK = "watcher.lock"
_LOCK_SECONDS = 5.0  # a watcher holds either for an instant
_LOCKED_SECONDS = 0.25  # for which a held lock isn't tried again: a page asks dozens of times a second
_HEARTBEAT_SECONDS = 3.0
_SILENT_SECONDS = 30.0  # without a heartbeat, after which a trainer is dead
_CLOCK_SKEW = 60.0  # seconds by which another machine's clock is taken to differ, at most, until it is heard
_CLIP = "#clip"  # its arrays' owner in the checkpoint; no policy can have this name

# Each is called with the folder when a trainer in this process takes a run, before its game launches.
announcement_listeners: list[Callable[[Path], None]] = []


@dataclass(frozen=True)
class Clip:
    """Consecutive ticks of one copy, laid out like a tape, but with a row of `fresh` for every tick.

    `total` is what came before its first tick: each seat's return, and the ticks of the copy's match.
    """

    fields: dict[int, Arrays]
    players: list[str]
    first_tick: int  # counted over all that the copy has played, so that a gap between two clips shows
    rate: float  # the ticks that the copy plays in a second

    @staticmethod
    def is_in(checkpoint: Checkpoint) -> bool:
        """The feed's checkpoint from before a run's first step has none."""
        return _CLIP in checkpoint.training

    @classmethod
    def of(cls, checkpoint: Checkpoint) -> Self:
        fields: dict[int, Arrays] = {}
        for key, array in checkpoint.training[_CLIP].items():
            role, _, name = key.partition("/")
            fields.setdefault(int(role), {})[name] = array
        about = checkpoint.state.feed
        assert about
        return cls(fields, about.players, about.first_tick, about.rate)

    def added_to(self, checkpoint: Checkpoint, can_open_another: bool) -> Checkpoint:
        arrays = {f"{role}/{name}": array for role, named in self.fields.items() for name, array in named.items()}
        state = replace(checkpoint.state, feed=FeedState(can_open_another, self.players, self.first_tick, self.rate))
        return replace(checkpoint, state=state, training=checkpoint.training | {_CLIP: arrays})


@contextlib.contextmanager
def announced(run: Path, has_feed: bool = True) -> Iterator[None]:
    """Say that a trainer has the run. Trying the run's own lock would tell a watcher too, but could shut one out."""
    import filelock

    folder = run / FEED
    shutil.rmtree(folder / CHECKPOINTS, ignore_errors=True)  # left by a kill
    lock = filelock.FileLock(folder / _TRAINER_LOCK, timeout=_LOCK_SECONDS)
    with contextlib.suppress(OSError):  # a run needs no watcher
        folder.mkdir(exist_ok=True)
        lock.acquire()
        release_hold(run)
        if not has_feed:
            (folder / _NO_FEED).touch()
        (folder / _STARTED).write_bytes(_machine())
    has_ended = threading.Event()
    threading.Thread(target=_beat, args=(folder / _STARTED, has_ended), daemon=True).start()
    try:
        for listener in announcement_listeners:
            listener(run)
        yield
    finally:
        has_ended.set()
        with contextlib.suppress(DiskError), writing(folder):
            (folder / _STARTED).unlink(missing_ok=True)  # first, or a watcher would find it with a free lock
        lock.release()
        with contextlib.suppress(DiskError), writing(folder):
            shutil.rmtree(folder, ignore_errors=True)


def _beat(started: Path, has_ended: threading.Event) -> None:
    while not has_ended.wait(_HEARTBEAT_SECONDS):
        with contextlib.suppress(OSError):
            os.utime(started)


def _machine() -> bytes:
    return os.fsencode(socket.gethostname())


class TrainerStatus:
    """Whether a run has a trainer. On its own machine its lock tells at once. Elsewhere only its heartbeat can: a
    shared drive may have no locks, or keep those of a machine that has lost power."""

    def __init__(self, run: Path) -> None:
        self._folder = run / FEED
        self._heartbeat: float | None = None
        self._heard_at = -math.inf
        self._checked_at = -math.inf
        self._locked_at = -math.inf

    def check(self) -> Literal["live", "dead"] | None:
        """None if there was none, or it has ended in good order."""
        started = self._folder / _STARTED
        try:
            is_here = started.read_bytes() == _machine()  # reading also refreshes a network drive's cache
            is_live = self._is_locked() if is_here else None
            heartbeat = started.stat().st_mtime
        except OSError:
            return None
        if is_live is None:
            is_live = self._is_beating(heartbeat)
        return "live" if is_live else "dead"

    def _is_locked(self) -> bool | None:
        """None in someone else's folder. Watchers take turns, or one could take another for a trainer."""
        import filelock

        if time.monotonic() - self._locked_at < _LOCKED_SECONDS:
            return True
        try:
            turn = filelock.FileLock(self._folder / _WATCHER_LOCK, timeout=_LOCK_SECONDS)
            with turn, filelock.FileLock(self._folder / _TRAINER_LOCK, timeout=0):
                return False
        except filelock.Timeout:
            self._locked_at = time.monotonic()
            return True
        except OSError:
            return None
        finally:
            if not (self._folder / _STARTED).exists():  # it has just ended, and trying a lock makes its folder again
                shutil.rmtree(self._folder, ignore_errors=True)

    def _is_beating(self, heartbeat: float) -> bool:
        now = time.monotonic()
        if heartbeat != self._heartbeat:
            self._heartbeat = heartbeat
            least_age = max(0.0, time.time() - heartbeat - _CLOCK_SKEW)
            self._heard_at = max(self._checked_at, now - least_age)
        self._checked_at = now
        return now - self._heard_at < _SILENT_SECONDS


def is_training(run: Path) -> bool:
    """At first sight. A trainer on another machine may have been dead for up to 90 seconds."""
    return TrainerStatus(run).check() == "live"


def can_ask_for_feed(run: Path) -> bool:
    """A clone has none, and a folder may be someone else's."""
    return os.access(run / FEED, os.W_OK) and not (run / FEED / _NO_FEED).exists()


def hold(run: Path, expects_browser: bool) -> None:
    """Ask a new run to feed its untrained policies, and to wait a moment while a page shows them."""
    with contextlib.suppress(OSError):
        (run / FEED / _HOLD).write_bytes(b"browser" if expects_browser else b"")


def held_for(run: Path) -> Literal["browser", "any open page"] | None:
    try:
        return "browser" if (run / FEED / _HOLD).read_bytes() else "any open page"
    except OSError:
        return None


def release_hold(run: Path) -> None:
    with contextlib.suppress(OSError):
        (run / FEED / _HOLD).unlink()


def ask_for_feed(run: Path) -> None:
    with contextlib.suppress(OSError):  # the trainer has just ended
        (run / FEED / _WANTED).touch()


def last_asked(run: Path) -> int | None:
    """A value that changes with each request. It is no time to compare with, as a network drive has its own clock."""
    try:
        return (run / FEED / _WANTED).stat().st_mtime_ns
    except OSError:
        return None
