"""The folders that are being watched: runs, live or not, and recordings."""

from collections.abc import Sequence
from pathlib import Path

from rollcage.data.episodes.columns import files_in
from rollcage.errors import InputError
from rollcage.runs.checkpoints import Checkpoint, Checkpoints, is_checkpoint
from rollcage.runs.feed import is_training
from rollcage.runs.folder import CONFIG, EPISODES, FEED, RunFolder, find_runs, is_run, short_names

_MOST_RUNS = 64

Stamp = tuple[int, int, int] | None


class WatchedRun:
    """A folder that may change at any time. A checkpoint is the same object until there is a newer one."""

    def __init__(self, path: Path, name: str) -> None:
        folder = RunFolder.find(path) if is_checkpoint(path) else RunFolder(path)
        self.path = folder.path
        self.name = name
        self._named = (folder.with_training() or folder.checkpoint()) if folder.named else None
        self._cache: dict[tuple[Path, bool], tuple[tuple[Path, Stamp], Checkpoint | None]] = {}

    @property
    def identity(self) -> Stamp:
        """It changes when a trainer starts here, whether it resumes the run or takes its place."""
        return stamp(self.path / CONFIG)

    @property
    def is_run(self) -> bool:
        return self.is_live or self._named is not None or is_run(self.path)

    @property
    def is_live(self) -> bool:
        return not self._named and is_training(self.path)

    @property
    def has_best(self) -> bool:
        return not self._named and bool(Checkpoints(self.path).paths(best=True))

    @property
    def recorded_files(self) -> int:
        return len(files_in(self.path / EPISODES) or files_in(self.path))

    def feed(self) -> Checkpoint | None:
        """The newest that a live trainer has written for us."""
        return self._newest(self.path / FEED) if self.is_live else None

    def checkpoint(self, best: bool) -> Checkpoint | None:
        if self._named:
            return self._named
        if best and (found := self._newest(self.path, best=True)):
            return found
        return self.feed() or self._newest(self.path) or self._newest(self.path, best=True)

    def _newest(self, folder: Path, best: bool = False) -> Checkpoint | None:
        checkpoints = Checkpoints(folder)
        if not (paths := checkpoints.paths(best)):
            return None
        newest = paths[0], stamp(paths[0])  # a later run in this folder has checkpoints of the same names
        cached, checkpoint = self._cache.get((folder, best), (None, None))
        if cached != newest:
            checkpoint = checkpoints.best() if best else checkpoints.with_training()
            self._cache[folder, best] = newest, checkpoint
        return checkpoint


def stamp(path: Path) -> Stamp:
    """It changes when the file does."""
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_ino, stat.st_mtime_ns, stat.st_size


def find_watched(names: Sequence[str]) -> list[WatchedRun]:
    """Each name is a run, a checkpoint, a folder of runs, or a recording."""
    found: list[Path] = []
    for name in names:
        path = Path(name).expanduser()
        found += [path] if is_training(path) or files_in(path) or is_checkpoint(path) else find_runs(name)
    paths = list({path.resolve(): path for path in found}.values())
    if len(paths) > _MOST_RUNS:
        problem = f"That is {len(paths):,} runs; a page takes up to {_MOST_RUNS}."
        raise InputError(f"{problem}\n  Name fewer, or compare them with `rollcage report`.")
    return [WatchedRun(path, name) for path, name in zip(paths, short_names(paths), strict=True)]
