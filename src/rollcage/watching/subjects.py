"""The folders that are being watched: runs, live or not, and recordings."""

from collections.abc import Sequence
from pathlib import Path

from rollcage.data.episodes.columns import files_in
from rollcage.errors import InputError
from rollcage.rollouts.feed import feed_of, is_training
from rollcage.runs.checkpoints import Checkpoint, Checkpoints, is_checkpoint
from rollcage.runs.folder import EPISODES, RunFolder, find_runs, is_run, short_names

_MOST_SUBJECTS = 64


class Subject:
    """One folder. Nothing here changes it."""

    def __init__(self, path: Path, name: str) -> None:
        self._named = Checkpoints.load_one(path, for_training=True) if is_checkpoint(path) else None
        self.path = RunFolder.find(path).path if self._named else path
        self.name = name
        self._read: dict[str, tuple[Path, Checkpoint | None]] = {}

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
        return self._newest("feed", feed_of(self.path)) if self.is_live else None

    def checkpoint(self, best: bool) -> Checkpoint | None:
        """The same object, until there is a newer one."""
        if self._named:
            return self._named
        checkpoints = Checkpoints(self.path)
        if best and (found := self._newest("best", checkpoints)):
            return found
        return self.feed() or self._newest("latest", checkpoints) or self._newest("best", checkpoints)

    def _newest(self, kind: str, checkpoints: Checkpoints) -> Checkpoint | None:
        paths = checkpoints.paths(best=kind == "best")
        if not paths:
            return None
        path, checkpoint = self._read.get(kind, (None, None))
        if path != paths[0]:
            checkpoint = (checkpoints.best() if kind == "best" else checkpoints.with_training()) or checkpoint
            self._read[kind] = paths[0], checkpoint
        return checkpoint


def find_subjects(names: Sequence[str]) -> list[Subject]:
    """Each name is a run, a checkpoint, a folder of runs, or a recording."""
    found: list[Path] = []
    for name in names:
        path = Path(name).expanduser()
        found += [path] if is_training(path) or files_in(path) or is_checkpoint(path) else find_runs(name)
    paths = list({path.resolve(): path for path in found}.values())
    if len(paths) > _MOST_SUBJECTS:
        problem = f"That is {len(paths):,} runs; a page takes up to {_MOST_SUBJECTS}."
        raise InputError(f"{problem}\n  Name fewer, or compare them with `rollcage report`.")
    return [Subject(path, name) for path, name in zip(paths, short_names(paths), strict=True)]
