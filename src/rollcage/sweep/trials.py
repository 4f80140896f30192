"""Trials, the candidates that they are seeds of, and `sweep.json`, which lets a sweep carry on."""

import json
import math
import re
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from rollcage.errors import InputError
from rollcage.files import write_atomically
from rollcage.runs.folder import METRICS, RunFolder
from rollcage.runs.stages import STAGE
from rollcage.settings.loading import flatten
from rollcage.settings.secrets import numbered, redacted
from rollcage.settings.tree import Settings
from rollcage.sweep.file import Point, SweepFile

FORMAT = 1
STATE = "sweep.json"
WAITING = "waiting"
RUNNING = "running"
DONE = "done"
PRUNED = "pruned"
FAILED = "failed"


class MetricValue(NamedTuple):
    """The metric's value at some share of a run."""

    share: float
    value: float
    is_comparable: bool  # with other trials'; one from an early stage of a curriculum isn't


@dataclass(eq=False)
class Trial:
    """One run of a sweep, and what its metrics say so far."""

    key: str  # in sweep.json
    path: Path
    settings: Settings
    status: str = WAITING
    error: str = ""
    steps: int = 0
    share: float = 0.0  # of its steps, or of its time
    curve: list[MetricValue] = field(default_factory=list)
    metric_names: set[str] = field(default_factory=set)
    stages_left: int = 0  # of its curriculum
    _read_bytes: int = 0

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def run(self) -> RunFolder:
        return RunFolder(self.path)

    @property
    def score(self) -> float | None:
        return self.curve[-1].value if self.curve else None

    @property
    def log(self) -> Path:
        return self.path.parent / "logs" / f"{self.name}.log"

    @property
    def input(self) -> Path:
        return self.log.with_name(f"{self.name}.yaml")

    def refresh(self, metric: str) -> None:
        """Read the run's metrics if they have changed. They shrink too, when a resume goes back to a checkpoint."""
        try:
            size = (self.path / METRICS).stat().st_size
        except OSError:
            return
        if size == self._read_bytes:
            return
        self._read_bytes = size
        self.curve = []
        if self.settings.steps is None and self.run.has_started:  # only the run knows its default
            default_steps = self.run.config().get("steps")
            self.settings = self.settings.model_copy(update={"steps": default_steps})
        steps = self.settings.steps or math.inf
        seconds = self.settings.stop.seconds or math.inf
        for record in self.run.metrics():
            self.steps = record.get("steps", 0)
            self.share = min(1.0, max(self.steps / steps, record.get("seconds", 0) / seconds))
            self.metric_names.update(record)
            if isinstance(stage := record.get(STAGE), int | float):
                self.stages_left = len(self.settings.curriculum) - 1 - int(stage)
            if isinstance(value := record.get(metric), int | float):
                self.curve.append(MetricValue(self.share, value, not self.stages_left or metric == STAGE))


@dataclass(eq=False)
class Candidate:
    """One point of the grid or the search, with a trial for each seed."""

    point: Point
    values: dict[str, Any]  # to show, so without secrets
    trials: list[Trial]

    @property
    def label(self) -> str:
        return ", ".join(f"{key}={_short(value)}" for key, value in flatten(self.values).items()) or "as written"

    @property
    def scores(self) -> list[float]:
        return [trial.score for trial in self.trials if trial.status == DONE and trial.score is not None]

    @property
    def score(self) -> float | None:
        return fmean(self.scores) if self.scores else None

    @property
    def stages_left(self) -> float:
        return fmean([trial.stages_left for trial in self.trials if trial.status == DONE] or [0])

    @property
    def status(self) -> str:
        found = {trial.status for trial in self.trials}
        return next(status for status in (RUNNING, WAITING, PRUNED, FAILED, DONE) if status in found)


class SweepState:
    """The candidates so far. A trial is known by what was written for it, so editing the file runs only new ones."""

    def __init__(self, folder: Path, sweep_file: SweepFile) -> None:
        self.folder = folder
        self.file = sweep_file
        self.candidates: list[Candidate] = []
        self._mask = numbered()
        saved = self._read()
        self._records: dict[str, dict[str, str]] = saved["trials"]
        self._draws: dict[str, list[list[float]]] = saved["draws"]
        if sweep_file.is_search:
            drawn = self._draws.get(sweep_file.fingerprint(), [])
            points = [tuple(point) for point in drawn[: sweep_file.size]]
        else:
            points = sweep_file.grid
        for point in points:
            self.add(point)

    @property
    def trials(self) -> list[Trial]:
        return [trial for candidate in self.candidates for trial in candidate.trials]

    @property
    def outdated(self) -> int:
        """How many trials in the folder the file no longer describes."""
        keys = self._records.keys() - {trial.key for trial in self.trials}
        return sum((self.folder / self._records[key]["name"]).exists() for key in keys)

    def add(self, point: Point) -> Candidate:
        sweep_file = self.file
        values = redacted(sweep_file.values(point), self._mask)
        settings = sweep_file.settings(point)
        fingerprint = sweep_file.fingerprint(point)
        # A search may draw the same point twice, and each draw has its own runs.
        repeat = sum(each.point == point for each in self.candidates) if sweep_file.is_search else 0
        candidate = Candidate(point, values, trials=[])
        for seed in sweep_file.seeds(settings):
            key = f"{fingerprint}-{repeat}-{seed}"
            if key not in self._records:
                name = _folder_name(len(self._records) + 1, values, seed)
                self._records[key] = {"name": name, "status": WAITING}
            candidate.trials.append(self._open_trial(key, settings.model_copy(update={"seed": seed})))
        self.candidates.append(candidate)
        return candidate

    def save(self) -> None:
        for trial in self.trials:
            self._records[trial.key]["status"] = trial.status
        if self.file.is_search:
            draws = self._draws.setdefault(self.file.fingerprint(), [])
            draws += [list(candidate.point) for candidate in self.candidates[len(draws) :]]
        state = {"format": FORMAT, "trials": self._records, "draws": self._draws}
        write_atomically(self.folder / STATE, json.dumps(state, indent=1).encode())

    def ranking(self) -> list[Candidate]:
        """Best first. One that lost a seed comes after all that didn't, as an earlier stage does after a later."""
        sign = -1 if self.file.options.goal == "max" else 1

        def rank(candidate: Candidate) -> tuple[bool, bool, float, float]:
            is_unscored = candidate.score is None
            lost_a_seed = candidate.status != DONE
            return is_unscored, lost_a_seed, candidate.stages_left, sign * (candidate.score or 0)

        return sorted(self.candidates, key=rank)

    def _open_trial(self, key: str, settings: Settings) -> Trial:
        """It waits to run, unless it was pruned, or is done and its run is still there."""
        record = self._records[key]
        trial = Trial(key, self.folder / record["name"], settings)
        is_done = record["status"] == DONE and trial.run.has_started
        if is_done or record["status"] == PRUNED:
            trial.status = record["status"]
        trial.refresh(self.file.options.metric)
        return trial

    def _read(self) -> dict[str, Any]:
        path = self.folder / STATE
        try:
            saved = json.loads(path.read_bytes())
            if saved["format"] > FORMAT:
                problem = f"{path} has format version {saved['format']}; this Rollcage reads up to {FORMAT}."
                raise InputError(f"{problem}\n  Upgrade Rollcage.")
            is_whole = isinstance(saved["draws"], dict) and all(map(_is_sound, saved["trials"].values()))
        except FileNotFoundError:
            return {"trials": {}, "draws": {}}
        except (OSError, json.JSONDecodeError, UnicodeError, LookupError, TypeError, AttributeError, RecursionError):
            is_whole = False
        if not is_whole:
            raise InputError(f"{path} is damaged.\n  Restore it, or choose another --out. The runs in it are intact.")
        return saved


def _is_sound(record: dict[str, str]) -> bool:
    is_plain_name = re.fullmatch(r"\w[\w.=-]*", record["name"])
    return bool(is_plain_name and record["status"])


def _folder_name(number: int, values: dict[str, Any], seed: int) -> str:
    """Such as `003_lr=0.001_seed7`."""
    words = "_".join(f"{key.rpartition('.')[2]}={_short(value)}" for key, value in flatten(values).items())
    words = re.sub(r"[][<>]", "", words)
    words = re.sub(r"[^\w.=-]+", "-", words, flags=re.ASCII)
    words = words[:48].strip("-")
    return "_".join(filter(None, [f"{number:03d}", words, f"seed{seed}"]))


def _short(value: Any) -> str:
    if isinstance(value, dict) and value:  # a schedule
        return " to ".join(map(_short, (value["start"], value["end"])))
    if isinstance(value, float):
        return f"{value:.4g}"
    return value if isinstance(value, str) else json.dumps(value, default=str)
