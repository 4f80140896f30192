"""What training returns."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from rollcage.errors import import_extra
from rollcage.runs.checkpoints import Checkpoint
from rollcage.runs.diagnosis import Diagnosis, Finding, read_diagnosis
from rollcage.runs.folder import RunFolder
from rollcage.runs.state import RunState, Score
from rollcage.runs.stats import RunStats

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class Run:
    """How a run stands. It can be passed wherever a run's folder is wanted."""

    path: Path
    steps: int
    episodes: int
    """Those that the game itself ended."""
    mean_return: float | None
    """Over training's last 100 matches, of the policies being trained; None until one has ended."""
    faults: int
    steps_per_second: float
    seconds: float
    stopped_by: str
    """`steps`, `mean_return`, `seconds`, `callback`, `interrupt`, or for a clone `validation`."""
    by_agent: dict[str, float] = field(default_factory=dict)
    by_policy: dict[str, float] = field(default_factory=dict)
    random_return: float | None = None
    """Of random play in the learners' seats; None if too few of its matches ended."""
    findings: list[Finding] = field(default_factory=list)
    """Those that still stand, in the form that `check` gives."""
    stage: int | None = None
    """Of its curriculum, from 0. The returns above are of that stage."""
    deterministic: bool = True
    """Whether the saved policies play greedily. If not, they sample."""
    score: Score | None = None
    """Of the saved policies, played that way: what `evaluate` and every export score. None if it wasn't measured."""

    def __fspath__(self) -> str:
        return str(self.path)

    def history(self) -> "DataFrame":
        """`metrics.jsonl` as a pandas table, with a row for each report and a column for each metric."""
        return import_extra("pandas", "notebook").DataFrame(RunFolder(self.path).metrics())

    def _repr_html_(self) -> str:
        """A notebook shows this."""
        from rollcage.report.notebook import run_in_a_cell

        return run_in_a_cell(self.path)


class TrainingInterrupted(KeyboardInterrupt):
    """Ctrl-C or SIGTERM, raised again once the run is saved, so that the rest of a script doesn't run."""

    def __init__(self, run: Run) -> None:
        super().__init__(f"saved at step {run.steps:,} in {run.path}")
        self.run = run

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback."""
        return [f"Interrupted, and {self}"]


def run_result(path: Path, latest: Checkpoint, state: RunState, steps_per_second: float, stopped_by: str) -> Run:
    diagnosis = read_diagnosis(path) or Diagnosis()
    stats = RunStats(latest.steps, state.stats)
    return Run(
        path=path,
        steps=stats.steps,
        episodes=stats.episodes,
        mean_return=stats.mean_return,
        faults=state.faults,
        steps_per_second=steps_per_second,
        seconds=stats.seconds,
        stopped_by=stopped_by,
        by_agent=stats.by_agent,
        by_policy=stats.by_policy,
        random_return=diagnosis.random_return,
        findings=diagnosis.findings,
        stage=diagnosis.stage,
        deterministic=latest.policies[latest.trained[0]].is_greedy("evaluation"),
        score=state.acting.score,
    )
