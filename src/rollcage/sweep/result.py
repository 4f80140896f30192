"""How a sweep ends: a ranking, and the best settings as a file that `train` takes."""

from typing import Any

from rollcage.console.tables import table
from rollcage.console.text import counted, number, quoted
from rollcage.errors import suggestion
from rollcage.files import write_atomically
from rollcage.report.answer import conclude
from rollcage.report.groups import Group
from rollcage.report.history import RETURN
from rollcage.report.outcomes import OUTDATED, read_outcomes
from rollcage.report.ranking import rank_runs
from rollcage.report.writing import write_rankings
from rollcage.runs.folder import CONFIG
from rollcage.runs.stored_sweep import DONE, FAILED
from rollcage.sweep.trials import SweepState, Trial

BEST = "best-config.yaml"
REPORT = "report.html"


class SweepResult:
    """The result of a sweep that has ended, as text, as JSON and as a page. It is read as `report` reads it."""

    def __init__(self, sweep_state: SweepState) -> None:
        self._folder = sweep_state.folder
        self._trials = {trial.name: (each, trial) for each in sweep_state.candidates for trial in each.trials}
        [self._ranking] = rank_runs([run for run in read_outcomes([self._folder]) if run.sweep])
        self._groups = [group for group in self._ranking.groups if group.runs[0].status != OUTDATED]
        self._metric = self._ranking.measure.metric
        self._conclusion = conclude(self._ranking)
        self._failures = sum(trial.status == FAILED for trial in sweep_state.trials)
        self._has_scores = any(group.scores for group in self._groups)
        self.best = run.history.path if (run := self._ranking.best_run) else None

    @property
    def has_failed(self) -> bool:
        return bool(self._failures) or not self._has_scores

    def write_files(self) -> None:
        if self.best:
            write_atomically(self._folder / BEST, (self.best / CONFIG).read_bytes())
        write_rankings([self._ranking], self._folder / REPORT)

    def __str__(self) -> str:
        lines = [self._table(), str(self._conclusion)]
        if self._failures:
            lines.append(f"{counted(self._failures, 'trial')} failed. The same command tries again.")
        names = {name for run in self._ranking.runs if run.status == DONE for name in run.history.columns}
        if self.best:
            lines.append(f"Best run: {quoted(self.best)}")
            lines.append(f"Best settings: {quoted(self._folder / BEST)}")
        elif names and not self._has_scores:
            hint = " No episode ended." if self._metric.startswith("mean_") and RETURN not in names else ""
            lines.append(f"Set sweep.metric to a key of metrics.jsonl.{hint or suggestion(self._metric, names)}")
        return "\n".join([*lines, f"Report: {self._folder / REPORT}"])

    def to_json(self) -> dict[str, Any]:
        return {
            "sweep": str(self._folder),
            "metric": self._metric,
            "answer": str(self._conclusion),
            "ranking": [self._group_json(group) for group in self._groups],
            "best_run": str(self.best) if self.best else None,
            "best_config": str(self._folder / BEST) if self.best else None,
            "report": str(self._folder / REPORT),
        }

    def _table(self) -> str:
        rows = [("", self._metric, "seeds", "settings")]
        for rank, group in enumerate(self._groups, 1):
            place, score = ("", "") if (mean := self._score(group)) is None else (f"{rank}.", number(mean))
            rows.append((place, score, _seeds(group), group.label))
        return table(rows, right=(0, 1))

    def _score(self, group: Group) -> float | None:
        return group.score if self._ranking.ranked else None

    def _group_json(self, group: Group) -> dict[str, Any]:
        candidate, _ = self._trials[group.runs[0].name]
        trials = [_trial_json(self._trials[run.name][1]) for run in group.runs]
        return {"settings": candidate.values, "score": self._score(group), "trials": trials}


def _trial_json(trial: Trial) -> dict[str, Any]:
    return {
        "run": str(trial.path),
        "seed": trial.settings.seed,
        "status": trial.status,
        "steps": trial.steps,
        "score": trial.score,
        "error": trial.error or None,
    }


def _seeds(group: Group) -> str:
    """Such as "2: 180 to 210, 1 failed"."""
    scores = group.scores.values()
    if len(scores) > 1:
        return ", ".join([f"{len(scores)}: {number(min(scores))} to {number(max(scores))}", *group.marks])
    return ", ".join(["1"] * len(scores) + group.marks)
