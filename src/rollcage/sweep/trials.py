"""Trials, the candidates that they are seeds of, and the state of a whole sweep."""

import json
import math
import re
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from rollcage.runs.folder import METRICS, RunFolder
from rollcage.runs.stages import STAGE
from rollcage.runs.stored_sweep import (
    DONE,
    FAILED,
    PRUNED,
    RUNNING,
    WAITING,
    StoredSweep,
    StoredTrial,
    read_sweep,
    write_sweep,
)
from rollcage.settings.loading import flatten
from rollcage.settings.secrets import numbered, redacted
from rollcage.settings.tree import Settings
from rollcage.sweep.file import Point, SweepFile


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
        stages_left = 0
        for record in self.run.metrics():
            self.steps = record.get("steps", 0)
            self.share = min(1.0, max(self.steps / steps, record.get("seconds", 0) / seconds))
            if isinstance(stage := record.get(STAGE), int | float):
                stages_left = len(self.settings.curriculum) - 1 - int(stage)
            if isinstance(value := record.get(metric), int | float):
                self.curve.append(MetricValue(self.share, value, not stages_left or metric == STAGE))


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
    def score(self) -> float | None:
        scores = [trial.score for trial in self.trials if trial.status == DONE and trial.score is not None]
        return fmean(scores) if scores else None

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
        options = sweep_file.options
        saved = read_sweep(folder) or StoredSweep(options.metric, options.goal)
        self._records = saved.trials
        self._draws = saved.draws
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
        return sum((self.folder / self._records[key].name).exists() for key in keys)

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
                self._records[key] = StoredTrial(name)
            candidate.trials.append(self._open_trial(key, settings.model_copy(update={"seed": seed})))
        self.candidates.append(candidate)
        return candidate

    def save(self) -> None:
        for record in self._records.values():
            record.is_outdated = True
        for candidate in self.candidates:
            label = candidate.label
            for trial in candidate.trials:
                self._records[trial.key] = StoredTrial(trial.name, trial.status, trial.error, label)
        if self.file.is_search:
            draws = self._draws.setdefault(self.file.fingerprint(), [])
            draws += [list(candidate.point) for candidate in self.candidates[len(draws) :]]
        options = self.file.options
        write_sweep(self.folder, StoredSweep(options.metric, options.goal, self._records, self._draws))

    def _open_trial(self, key: str, settings: Settings) -> Trial:
        """It waits to run, unless it was pruned, or is done and its run is still there."""
        record = self._records[key]
        trial = Trial(key, self.folder / record.name, settings)
        is_done = record.status == DONE and trial.run.has_started
        if is_done or record.status == PRUNED:
            trial.status = record.status
        trial.refresh(self.file.options.metric)
        return trial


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
