"""The run folder: claiming one, finding one, and reading it."""

import contextlib
import glob
import itertools
import os
import re
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from rollcage.errors import InputError, suggestion
from rollcage.files import claimed
from rollcage.runs.checkpoints import CHECKPOINTS, Checkpoint, Checkpoints, is_checkpoint
from rollcage.runs.jsonl import read_lines
from rollcage.runs.stored_config import CONFIG, read_config

METRICS = "metrics.jsonl"
EVENTS = "events.jsonl"
EPISODES = "episodes"
FEED = ".watch"  # only while a trainer runs
_LOCK = ".lock"
_LITTER = {_LOCK, FEED, ".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"}


@dataclass(frozen=True)
class RunFolder:
    """A run's folder, and which of its checkpoints is meant."""

    path: Path
    named: Path | None = None  # a checkpoint's folder, where that was given in place of the run's

    @classmethod
    def find(cls, run: str | os.PathLike[str]) -> Self:
        """From the path of a run or of a checkpoint, or from the `Run` that training returned."""
        path = Path(run).expanduser()
        if is_run(path):
            return cls(path)
        if is_checkpoint(path):
            folder = (path if path.parent.name == CHECKPOINTS else path.resolve()).parent
            return cls(folder.parent if folder.name == CHECKPOINTS else path, named=path)
        remedy = "Give the folder that `rollcage train` printed, or one of its checkpoints."
        if not path.exists():
            nearby = (str(each) for each in path.parent.glob("*") if is_run(each) or is_checkpoint(each))
            raise InputError(f"There is no run at {path}.{suggestion(str(path), nearby)}\n  {remedy}")
        raise InputError(f"{path} isn't a run: it has no {CONFIG}.\n  {remedy}")

    def __fspath__(self) -> str:
        return str(self.named or self.path)

    def __str__(self) -> str:
        return os.fspath(self)

    @property
    def has_started(self) -> bool:
        """Its config is written once its game has launched."""
        return (self.path / CONFIG).exists()

    def config(self) -> dict[str, Any]:
        return read_config(self.path)

    def metrics(self) -> Iterator[dict[str, Any]]:
        """Each report so far. A trainer may be adding more."""
        return read_lines(self.path / METRICS)

    def events(self) -> Iterator[dict[str, Any]]:
        return read_lines(self.path / EVENTS)

    def checkpoint(self, best: bool = False, warn: Callable[[str], None] = warnings.warn) -> Checkpoint:
        """The one that was named, or else the latest or the best."""
        if not self.named:
            return Checkpoints(self.path).load(best, warn=warn)
        if best:
            raise InputError(f"{self.named} is one checkpoint, with no best to choose.\n  Leave out --best.")
        return Checkpoints.load_one(self.named)

    def with_training(self) -> Checkpoint | None:
        """The named or the latest one, with what further training needs. None if only a best one is there."""
        checkpoint = Checkpoints.load_one(self.named, True) if self.named else Checkpoints(self.path).with_training()
        return checkpoint if checkpoint and checkpoint.training else None


def is_run(path: Path) -> bool:
    return (path / CONFIG).is_file() or (path / CHECKPOINTS).is_dir()


def find_runs(name: str | os.PathLike[str]) -> list[Path]:
    """From the path of a run, of one of its checkpoints or of a folder of runs, or from a pattern."""
    path = Path(name).expanduser()
    if (path / CONFIG).is_file():
        return [path]
    if path.exists():
        found = sorted(config.parent for pattern in ("*/", "*/*/") for config in path.glob(pattern + CONFIG))
    else:
        matches = sorted(glob.glob(str(path)))  # noqa: PTH207 (Windows shells pass `*` on)
        found = [run for match in matches if Path(match).is_dir() for run in find_runs(match)]
    return found or [RunFolder.find(path).path]


def short_names(paths: list[Path]) -> list[str]:
    """The fewest last parts that tell the paths apart."""
    parts = [path.resolve().parts for path in paths]
    length = 1
    while len({each[-length:] for each in parts}) < len(parts):
        length += 1
    return ["/".join(each[-length:]) for each in parts]


@contextlib.contextmanager
def new_run(out: str | Path | None, game: str) -> Iterator[Path]:
    """Claim a new or empty folder. If the run never starts, it is left as it was found."""
    path = Path(out or "runs").expanduser()
    existed = False
    try:
        if out is None:
            path = _make_unused(path, game)
        else:
            existed = path.exists()
            path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Can't make the folder {path}: {error.strerror}.\n  Choose another with --out.") from None
    _refuse_unless_empty(path)
    is_ours = False
    try:
        with locked(path):
            _refuse_unless_empty(path)
            is_ours = True
            yield path
    finally:
        if is_ours and not (path / CONFIG).exists():
            with contextlib.suppress(OSError):
                for name in (_LOCK, EVENTS):
                    (path / name).unlink(missing_ok=True)
                if not existed:
                    path.rmdir()


@contextlib.contextmanager
def locked(run: Path) -> Iterator[None]:
    """The system drops the lock when its holder dies, so a killed trainer leaves none behind."""
    import filelock

    lock = filelock.FileLock(run / _LOCK, timeout=0)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise InputError(f"Another command is using {run}.\n  Stop it first, or choose another folder.") from None
    except OSError as error:
        raise InputError(f"Can't write in {run}: {error.strerror}.\n  Check its permissions and free space.") from None
    try:
        with claimed(run, run / _LOCK):
            yield
    finally:
        lock.release()


def _refuse_unless_empty(path: Path) -> None:
    if (path / CONFIG).exists():
        raise InputError(
            f"{path} already holds a run.\n  Carry on with `rollcage resume {path}`, or choose another --out."
        )
    # Events alone are what a trainer leaves if it is killed while its game launches.
    if any(entry.name not in {*_LITTER, EVENTS} for entry in path.iterdir()):
        raise InputError(f"{path} isn't empty.\n  Give --out a new or empty folder.")


def _make_unused(parent: Path, game: str) -> Path:
    stem = re.sub(r"[^\w.-]+", "-", re.split(r"[:/\\]", game)[-1]).strip("-.")[:60] or "run"
    name = f"{stem}-{time.strftime('%Y%m%d-%H%M%S')}"
    parent.mkdir(parents=True, exist_ok=True)
    for attempt in itertools.count(1):
        path = parent / (name if attempt == 1 else f"{name}-{attempt}")
        with contextlib.suppress(FileExistsError):
            path.mkdir()
            break
    return path
