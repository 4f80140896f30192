"""How a sweep ends: a ranking, and the best settings as a file that `train` takes."""

from pathlib import Path
from typing import Any

from rollcage.console.tables import table
from rollcage.console.text import counted, number, quoted
from rollcage.errors import suggestion
from rollcage.files import write_atomically
from rollcage.runs.folder import CONFIG
from rollcage.sweep.trials import DONE, FAILED, PRUNED, Candidate, SweepState, Trial

BEST = "best-config.yaml"


class SweepResult:
    """The result of a sweep that has ended, as text and as JSON."""

    def __init__(self, sweep_state: SweepState) -> None:
        options = sweep_state.file.options
        self._sweep_state = sweep_state
        self._metric = options.metric
        self._ranking = sweep_state.ranking()
        self.best = _best_trial(self._ranking[0], options.goal)
        self.failures = sum(trial.status == FAILED for trial in sweep_state.trials)
        self.runs = [trial.path for trial in sweep_state.trials if trial.run.has_started]
        self.config: Path | None = sweep_state.folder / BEST if self.best else None

    def write_config(self) -> None:
        if self.best and self.config:
            write_atomically(self.config, (self.best.path / CONFIG).read_bytes())

    def __str__(self) -> str:
        lines = [self._table()]
        if self.failures:
            lines.append(f"{counted(self.failures, 'trial')} failed. The same command tries again.")
        if self.best and self.config:
            lines.append(f"Best run: {quoted(self.best.path)}")
            lines.append(f"Best settings: {quoted(self.config)}")
        elif names := self._metric_names():
            hint = " No episode ended." if self._metric in names else suggestion(self._metric, names)
            lines.append(f"No trial reported '{self._metric}'.{hint} Set sweep.metric to a key of metrics.jsonl.")
        return "\n".join(lines)

    def to_json(self) -> dict[str, Any]:
        return {
            "sweep": str(self._sweep_state.folder),
            "metric": self._metric,
            "ranking": [_candidate_json(candidate) for candidate in self._ranking],
            "best_run": str(self.best.path) if self.best else None,
            "best_config": str(self.config) if self.config else None,
        }

    def _table(self) -> str:
        rows = [("", self._metric, "seeds", "settings")]
        for rank, candidate in enumerate(self._ranking, 1):
            place, score = ("", "") if candidate.score is None else (f"{rank}.", number(candidate.score))
            rows.append((place, score, _seeds(candidate), candidate.label))
        return table(rows, right=(0, 1))

    def _metric_names(self) -> set[str]:
        """Those that the finished trials did report."""
        finished = [trial for trial in self._sweep_state.trials if trial.status == DONE]
        return {name for trial in finished for name in trial.metric_names}


def _best_trial(candidate: Candidate, goal: str) -> Trial | None:
    scores = {trial: trial.score for trial in candidate.trials if trial.status == DONE and trial.score is not None}
    sign = -1 if goal == "max" else 1
    return min(scores, key=lambda trial: (trial.stages_left, sign * scores[trial]), default=None)


def _candidate_json(candidate: Candidate) -> dict[str, Any]:
    trials = [_trial_json(trial) for trial in candidate.trials]
    return {"settings": candidate.values, "score": candidate.score, "trials": trials}


def _trial_json(trial: Trial) -> dict[str, Any]:
    return {
        "run": str(trial.path),
        "seed": trial.settings.seed,
        "status": trial.status,
        "steps": trial.steps,
        "score": trial.score,
        "error": trial.error or None,
    }


def _seeds(candidate: Candidate) -> str:
    """Such as "2: 180 to 210, 1 failed"."""
    parts = []
    scores = candidate.scores
    if len(scores) > 1:
        parts.append(f"{len(scores)}: {number(min(scores))} to {number(max(scores))}")
    elif scores:
        parts.append("1")
    statuses = [trial.status for trial in candidate.trials]
    for status in (PRUNED, FAILED):
        if status in statuses:
            parts.append(f"{statuses.count(status)} {status}")
    if behind := sum(trial.status == DONE and trial.stages_left > 0 for trial in candidate.trials):
        parts.append(f"{behind} short of the last stage")
    return ", ".join(parts)
