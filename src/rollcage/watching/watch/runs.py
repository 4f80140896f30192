"""The folders that are being watched: runs, live or not, and recordings. All tabs share them."""

import contextlib
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple

from rollcage.errors import InputError
from rollcage.report.history import History, read_history
from rollcage.report.outcomes import MAX_RUNS, has_reached_its_end
from rollcage.runs.checkpoints import Checkpoint, Checkpoints, is_checkpoint
from rollcage.runs.diagnosis import DIAGNOSIS
from rollcage.runs.feed import TrainerStatus, can_ask_for_feed
from rollcage.runs.folder import CONFIG, EVENTS, FEED, METRICS, RunFolder, find_runs, is_run, short_names
from rollcage.watching.watch.episodes import EpisodeIndex, recorded_files
from rollcage.watching.watch.stamps import Stamp, Stamped, stamp

Weights = Literal["untrained", "latest", "best"]
RunStatus = Literal["training", "finished", "stopped", "dead", "unknown", "checkpoint", "recording", "gone"]


class _Newest(NamedTuple):
    """The newest intact checkpoint of a kind, and what is wrong with any that are newer."""

    checkpoint: Checkpoint | None
    problem: str


class WatchedRun:
    """A folder that may change at any time. A checkpoint is the same object until there is a newer one."""

    def __init__(self, path: Path, name: str) -> None:
        folder = RunFolder.find(path) if is_checkpoint(path) else RunFolder(path)
        self.path = folder.path
        self.name = name
        self.episodes = EpisodeIndex(self.path)
        self._named = (folder.with_training() or folder.checkpoint()) if folder.named else None
        self._trainer = TrainerStatus(self.path)
        self._checkpoints = {kind: Stamped[_Newest]() for kind in ("feed", "latest", "best")}
        self._history = Stamped[History]()
        self._stored_config = Stamped[dict[str, Any]]()
        self._origin: tuple[Stamp, bytes] = None, b""
        self._generation = 0
        self._generation_lock = threading.Lock()
        self._untrained: tuple[int, Checkpoint] | None = None  # with its generation

    @property
    def identity(self) -> Stamp:
        """It changes when a trainer starts here, whether it resumes the run or takes its place."""
        return stamp(self.path / CONFIG)

    @property
    def generation(self) -> int:
        """It changes when another run takes the folder. One that is resumed keeps its first report."""
        with self._generation_lock:
            identity, first_report = self._origin
            self._origin = self.identity, _first_line(self.path / METRICS)
            if identity != self._origin[0] and not (first_report and first_report == self._origin[1]):
                self._generation += 1
            return self._generation

    @property
    def is_run(self) -> bool:
        return self._named is not None or is_run(self.path) or (self.path / FEED).is_dir()

    @property
    def is_live(self) -> bool:
        return not self._named and self._trainer.check() == "live"

    @property
    def is_fed(self) -> bool:
        """It is live, and its trainer will write for a page. Any other run is shown by its checkpoints."""
        return self.is_live and can_ask_for_feed(self.path)

    @property
    def status(self) -> RunStatus:
        if self._named:
            return "checkpoint"
        if trainer := self._trainer.check():
            return "training" if trainer == "live" else "dead"
        if not self.is_run:
            return "recording" if recorded_files(self.path) else "gone"
        try:
            return "finished" if has_reached_its_end(self.history(), self.checkpoint("latest")) else "stopped"
        except InputError:
            return "unknown"

    @property
    def choices(self) -> list[Weights]:
        has_best = not self._named and _checkpoint_files(self.path, best=True)
        offered: dict[Weights, object] = {"untrained": self.untrained(), "latest": True, "best": has_best}
        return [weights for weights, is_offered in offered.items() if is_offered]

    def feed(self) -> Checkpoint | None:
        """The newest that a live trainer has written for us."""
        checkpoint = self._newest("feed").checkpoint if self.is_fed else None
        if checkpoint and not checkpoint.steps:
            self._untrained = self.generation, checkpoint
        return checkpoint

    def untrained(self) -> Checkpoint | None:
        """The policies before the first update, if they were fed. No file keeps them."""
        return self._untrained[1] if self._untrained and self._untrained[0] == self.generation else None

    def checkpoint(self, weights: Weights) -> Checkpoint | None:
        if self._named:
            return self._named
        if weights == "untrained":
            return self.untrained()
        if weights == "best":
            return self._newest("best").checkpoint
        return self.feed() or self._newest("latest").checkpoint or self._newest("best").checkpoint

    def damage(self, weights: Weights) -> str:
        """What is wrong with the checkpoint of that kind, if an older one or none has to stand in for it."""
        if self._named or weights == "untrained" or (weights == "latest" and self.is_fed):
            return ""
        return self._newest(weights).problem

    def history(self) -> History:
        stamps = [stamp(self.path / name) for name in (CONFIG, METRICS, EVENTS, DIAGNOSIS)]
        return self._history.get((stamps, self.name), lambda: read_history(self.path, self.name, config=self._config()))

    def game_name(self) -> object:
        return self._config().get("env")

    def _config(self) -> dict[str, Any]:
        return self._stored_config.get(self.identity, RunFolder(self.path).config)

    def _newest(self, kind: str) -> _Newest:
        files = _checkpoint_files(self.path / FEED if kind == "feed" else self.path, best=kind == "best")
        # A later run in this folder has checkpoints of the same names, and a damaged file may be put right.
        stamps = [(file, stamp(file)) for each in files.values() for file in each]
        return self._checkpoints[kind].get(stamps, lambda: _read_newest(list(files), for_training=kind != "best"))


def _checkpoint_files(run: Path, best: bool) -> dict[Path, list[Path]]:
    """By checkpoint, newest first. Any folder may go while it is being listed."""
    files = {}
    with contextlib.suppress(OSError):
        for path in Checkpoints(run).paths(best):
            with contextlib.suppress(FileNotFoundError):
                files[path] = list(path.iterdir())
    return files


def _read_newest(paths: list[Path], for_training: bool) -> _Newest:
    problems: list[str] = []
    for path in paths:
        try:
            return _Newest(Checkpoints.load_one(path, for_training), "\n".join(problems))
        except InputError as error:
            if path.exists():  # else a trainer has just replaced it
                problems.append(str(error).replace("Name another, or the run's folder.", "Restore it from a copy."))
    return _Newest(None, "\n".join(problems))


def _first_line(path: Path) -> bytes:
    with contextlib.suppress(OSError), path.open("rb") as file:
        return file.readline()
    return b""


class RunList:
    """What some names stand for: runs, checkpoints, folders of runs, patterns and recordings. It only grows."""

    def __init__(self, names: Sequence[str]) -> None:
        self.runs: tuple[WatchedRun, ...] = ()
        self._names = names
        self._paths: dict[Path, Path] = {}  # by their resolved forms
        found = [path for name in names for path in _find(name)]
        if len(found) > MAX_RUNS:
            raise InputError(f"That is {len(found):,} runs; a page takes up to {MAX_RUNS:,}.\n  Name fewer.")
        self._add(found)

    def look_for_more(self) -> None:
        for name in self._names:
            with contextlib.suppress(InputError, OSError):  # it has been emptied or removed
                self._add(_find(name))

    def _add(self, found: list[Path]) -> None:
        known = set(self._paths.values())
        by_place = {path.resolve(): path for path in found if path not in known}
        new = {place: path for place, path in by_place.items() if place not in self._paths}
        if not new or len(self._paths) + len(new) > MAX_RUNS:
            return
        runs = self.runs + tuple(WatchedRun(path, path.name) for path in new.values())
        self._paths |= new
        for run, name in zip(runs, short_names(list(self._paths)), strict=True):
            run.name = name
        self.runs = runs


def _find(name: str) -> list[Path]:
    path = Path(name).expanduser()
    is_one = (path / FEED).is_dir() or is_checkpoint(path) or recorded_files(path)
    return [path] if is_one else find_runs(name)
