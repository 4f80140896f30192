"""How each run ended, and what game it played: all that decides whether it can be ranked, and against which."""

import os
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rollcage.diagnosis.state import RIVALS
from rollcage.envs.loading.engines import engine_game
from rollcage.envs.loading.names import path_in
from rollcage.errors import InputError
from rollcage.report.history import RETURN, History, read_history
from rollcage.runs.checkpoints import Checkpoint, Checkpoints
from rollcage.runs.diagnosis import DIAGNOSIS, Diagnosis, read_diagnosis
from rollcage.runs.feed import is_training
from rollcage.runs.fingerprint import GYMNASIUM, is_gymnasium_id
from rollcage.runs.folder import METRICS, RunFolder, find_runs, short_names
from rollcage.runs.stages import STAGE
from rollcage.runs.stored_sweep import DONE, FAILED, PRUNED, SWEEP, Goal, StoredTrial, read_sweep
from rollcage.settings.base import UNSAVED
from rollcage.settings.secrets import Mask, numbered

MAX_RUNS = 2000
# With a sweep's DONE, FAILED and PRUNED, these are the statuses of a run.
UNFINISHED = "unfinished"
DAMAGED = "damaged"
OUTDATED = "outdated"


class Measure(NamedTuple):
    """What runs are ranked by."""

    metric: str = RETURN
    goal: Goal = "max"

    @property
    def title(self) -> str:
        return "return" if self.metric == RETURN else self.metric

    def cost(self, score: float) -> float:
        """Lower is better."""
        return -score if self.goal == "max" else score


class SweepEntry(NamedTuple):
    """A run's place in its sweep."""

    folder: Path
    measure: Measure
    candidate: str
    seed: str
    trial: StoredTrial


@dataclass(eq=False)
class Outcome:
    """Of one run. Only one that is DONE is ranked."""

    history: History
    sweep: SweepEntry | None = None
    status: str = DONE
    reason: str = ""  # for any other status
    code: str | None = None  # the fingerprint of its game, if that is known
    diagnosis: Diagnosis = field(default_factory=Diagnosis)
    is_self_play: bool = False  # its opponents learn too, so its return doesn't measure skill
    problems: list[str] = field(default_factory=list)  # with files that it can be ranked without

    @property
    def name(self) -> str:
        return self.history.name

    @property
    def game(self) -> str:
        name = str(self.history.settings.get("env") or "Unnamed game")
        return re.split(r"[/\\]", name)[-1] if path_in(name) or engine_game(name) else name

    def stage(self, metric: str) -> int:
        """Of its curriculum, when the metric was last reported."""
        stages = self.history.curve(metric, by=STAGE).x
        return int(stages[-1]) if len(stages) else 0

    def stages_left(self, metric: str) -> int:
        stages = self.history.settings.get("curriculum")
        return len(stages) - 1 - self.stage(metric) if stages and isinstance(stages, list) else 0


def read_outcomes(given: Sequence[str | os.PathLike[str]], wanted: Collection[str] = ()) -> list[Outcome]:
    """Of runs, or folders of runs. A sweep's folder also gives the trials that never started."""
    named = [Path(each).expanduser() for each in given]
    sweeps = [folder for path in named for folder in (path, *path.glob("*/")) if (folder / SWEEP).is_file()]
    found = [run for path in named for run in (_runs_in(path) if path in sweeps else find_runs(path))]
    entries: dict[Path, SweepEntry] = {}
    problems: dict[Path, str] = {}
    for folder in dict.fromkeys([*sweeps, *(run.resolve().parent for run in found)]):
        try:
            trials = _sweep_entries(folder)
        except InputError as error:
            problems[folder.resolve()] = str(error)
            continue
        entries |= {path.resolve(): entry for path, entry in trials.items()}
        if folder in sweeps:
            found += [path for path, entry in trials.items() if not entry.trial.is_outdated]
    paths = {path.resolve(): path for path in found}  # a run may be named twice
    if len(paths) > MAX_RUNS and named != sweeps[:1]:  # a sweep has a limit of its own
        raise InputError(f"That is {len(paths):,} runs; a report takes up to {MAX_RUNS:,}.\n  Name fewer.")
    mask = numbered()
    outcomes = []
    for (resolved, path), name in zip(paths.items(), short_names(list(paths)), strict=True):
        outcomes.append(outcome := _read_outcome(path, name, entries.get(resolved), wanted, mask))
        if resolved.parent in problems:
            outcome.problems.append(problems[resolved.parent])
    return outcomes


def _runs_in(sweep: Path) -> list[Path]:
    return sorted(path for path in sweep.glob("*/") if RunFolder(path).has_started)


def _sweep_entries(folder: Path) -> dict[Path, SweepEntry]:
    if not (sweep := read_sweep(folder)):
        return {}
    measure = Measure(sweep.metric, sweep.goal)
    return {
        folder / trial.name: SweepEntry(
            folder.resolve(), measure, key.rpartition("-")[0], key.rpartition("-")[2], trial
        )
        for key, trial in sweep.trials.items()
    }


def _read_outcome(path: Path, name: str, sweep: SweepEntry | None, wanted: Collection[str], mask: Mask) -> Outcome:
    outcome = Outcome(History(name, path, {}, {}, []), sweep)
    checkpoint = None
    if not sweep or RunFolder(path).has_started:
        try:
            outcome.history = read_history(path, name, [*wanted, sweep.measure.metric if sweep else RETURN], mask)
        except InputError as error:
            outcome.status, outcome.reason = DAMAGED, str(error)
            return outcome
        checkpoint = _latest_checkpoint(outcome)
        if diagnosis := read_diagnosis(path):
            outcome.diagnosis = diagnosis
        elif (path / DIAGNOSIS).exists():
            outcome.problems.append(f"{path / DIAGNOSIS} is damaged, so that run's findings are missing.")
    outcome.code = _code(outcome.history, checkpoint)
    outcome.is_self_play = is_self_play(outcome.history, checkpoint)
    outcome.status, outcome.reason = _ending(outcome.history, sweep.trial if sweep else None, checkpoint)
    return outcome


def _latest_checkpoint(outcome: Outcome) -> Checkpoint | None:
    checkpoints = Checkpoints(outcome.history.path)
    try:
        if checkpoints.paths() or checkpoints.paths(best=True):
            return checkpoints.load(warn=outcome.problems.append)
    except InputError as error:
        outcome.problems.append(str(error))
    return None


def _code(history: History, checkpoint: Checkpoint | None) -> str | None:
    """Without a stored fingerprint, only one of Gymnasium's own games is sure to be the same in every run."""
    if checkpoint and checkpoint.state.source.code:
        return checkpoint.state.source.code
    settings = history.settings
    functions = [value for key, value in settings.items() if key.endswith(".function")]
    has_users_code = settings.get("wrappers") or any(functions) or UNSAVED in repr(settings)
    return GYMNASIUM if not has_users_code and is_gymnasium_id(settings.get("env")) else None


def is_self_play(history: History, checkpoint: Checkpoint | None) -> bool:
    if any(key.startswith("policies.") and value == "past" for key, value in history.settings.items()):
        return True
    if checkpoint and checkpoint.state.acting.has_rivals and (diagnosis := checkpoint.state.diagnosis):
        return diagnosis["unmeasured"] == RIVALS
    by_agent = [column for name, column in history.columns.items() if name.startswith("return/agent/")]
    returns_cancel = bool((abs(history.curve(RETURN).y) < 1e-9).all())
    return returns_cancel and any(column.values.any() for column in by_agent)


def _ending(history: History, trial: StoredTrial | None, checkpoint: Checkpoint | None) -> tuple[str, str]:
    """A status, and the reason for it."""
    reached = f"step {history.steps:,.0f}"
    if trial and trial.is_outdated:
        return OUTDATED, "The sweep's file no longer describes it."
    if trial and trial.status == FAILED:
        return FAILED, trial.error or "The sweep's logs folder has its error."
    if trial and trial.status == PRUNED:
        return PRUNED, "The search gave it up, as it was behind."
    if not history.settings:
        return UNFINISHED, "It hasn't started, or its folder is gone."
    if is_training(history.path):
        return UNFINISHED, f"It is still training, at {reached}."
    if not (trial and trial.status == DONE) and not has_reached_its_end(history, checkpoint):
        planned = history.settings.get("steps")
        return UNFINISHED, f"It stopped at {reached}" + (f" of {planned:,}." if isinstance(planned, int) else ".")
    if checkpoint and checkpoint.steps > history.steps:
        return DAMAGED, f"Its {METRICS} ends at {reached}, but it trained to step {checkpoint.steps:,}."
    return DONE, ""


def has_reached_its_end(history: History, checkpoint: Checkpoint | None) -> bool:
    if checkpoint and checkpoint.steps >= history.steps and checkpoint.state.stopped_by not in (None, "interrupt"):
        return True
    reached = {
        "steps": max(history.steps, checkpoint.steps if checkpoint else 0),
        "stop.seconds": history.seconds,
        "stop.mean_return": history.last(RETURN),
    }
    limits = {key: limit for key in reached if isinstance(limit := history.settings.get(key), int | float)}
    if not limits:  # a clone, which stops by itself
        return bool(history.columns)
    return any((value := reached[key]) is not None and value >= limit for key, limit in limits.items())
