"""How a live run and `rollcage watch` meet: only through files in the run's `.watch` folder, so neither waits.

While a page is open, the watcher keeps touching `wanted`. The trainer then saves checkpoints there, each with a clip.
"""

import contextlib
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from rollcage.files import DiskError, writing
from rollcage.runs.checkpoints import CHECKPOINTS, Checkpoint
from rollcage.runs.folder import FEED
from rollcage.runs.state import FeedState
from rollcage.spaces.spec import Arrays

MOST_AGENTS = 16  # that a page follows

_STARTED = "started"  # it stays if the trainer is killed
_TRAINER_LOCK = "trainer.lock"
_WATCHER_LOCK = "watcher.lock"
_LOCK_SECONDS = 5.0  # a watcher holds either for an instant
_WANTED = "wanted"
_CLIP = "#clip"  # its arrays' owner in the checkpoint; no policy can have this name


@dataclass(frozen=True)
class Clip:
    """Consecutive ticks of one copy, laid out like a tape, but with a row of `fresh` for every tick.

    `total` is what came before its first tick: each seat's return, and the ticks of the copy's match.
    """

    fields: dict[int, Arrays]
    players: list[str]
    first_tick: int  # counted over all that the copy has played, so that a gap between two clips shows
    rate: float  # the ticks that the copy plays in a second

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
def announced(run: Path) -> Iterator[None]:
    """Say that a trainer has the run. Trying the run's own lock would tell a watcher too, but could shut one out."""
    import filelock

    folder = run / FEED
    shutil.rmtree(folder / CHECKPOINTS, ignore_errors=True)  # left by a kill
    lock = filelock.FileLock(folder / _TRAINER_LOCK, timeout=_LOCK_SECONDS)
    with contextlib.suppress(OSError):  # a run needs no watcher
        folder.mkdir(exist_ok=True)
        lock.acquire()
        (folder / _STARTED).touch()
    try:
        yield
    finally:
        lock.release()
        with contextlib.suppress(DiskError), writing(folder):
            (folder / _STARTED).unlink(missing_ok=True)
            shutil.rmtree(folder, ignore_errors=True)


def is_training(run: Path) -> bool:
    """Watchers take turns to try the trainer's lock, or one could take another for a trainer."""
    import filelock

    folder = run / FEED
    started = folder / _STARTED
    try:
        if not started.exists():
            return False
        try:
            turn = filelock.FileLock(folder / _WATCHER_LOCK, timeout=_LOCK_SECONDS)
            with turn, filelock.FileLock(folder / _TRAINER_LOCK, timeout=0):
                return False
        finally:
            if not started.exists():  # the trainer has just ended, and trying a lock makes its folder again
                shutil.rmtree(folder, ignore_errors=True)
    except OSError as error:  # unless the lock is held, the folder has gone or is someone else's
        return isinstance(error, filelock.Timeout)


def ask_for_feed(run: Path) -> None:
    with contextlib.suppress(OSError):  # the trainer has just ended
        (run / FEED / _WANTED).touch()


def last_asked(run: Path) -> int | None:
    """A value that changes with each request. It is no time to compare with, as a network drive has its own clock."""
    try:
        return (run / FEED / _WANTED).stat().st_mtime_ns
    except OSError:
        return None
