"""From run folders to a file."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rollcage.errors import InputError, suggestion
from rollcage.files import write_atomically
from rollcage.report.answer import Conclusion, conclude
from rollcage.report.findings import gather_findings
from rollcage.report.outcomes import read_outcomes
from rollcage.report.page import GENERATOR, page
from rollcage.report.ranking import Ranking, rank_runs


@dataclass(frozen=True)
class Report:
    """Where a report was written, and what it found."""

    path: Path
    conclusions: list[Conclusion]  # one for each game or sweep
    groups: list[dict[str, Any]]  # of each in turn, best first
    findings: dict[str, list[str]]  # each with the runs that show it


def write_report(runs: Sequence[str | os.PathLike[str]], path: Path, metrics: Sequence[str] = ()) -> Report:
    """`runs` may be folders of runs. `metrics` are charted besides the usual ones."""
    outcomes = read_outcomes(runs, metrics)
    if not outcomes:
        raise InputError("That sweep has no trial yet.\n  Run `rollcage sweep` again to carry it on.")
    known = {name for run in outcomes for name in run.history.columns}
    for name in metrics:
        if name not in known:
            raise InputError(f"No run has the metric '{name}'.{suggestion(name, known)}\n  See a run's metrics.jsonl.")
    return write_rankings(rank_runs(outcomes), path, metrics)


def write_rankings(rankings: Sequence[Ranking], path: Path, metrics: Sequence[str] = ()) -> Report:
    _check_destination(path)
    conclusions = {ranking: conclude(ranking) for ranking in rankings}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Can't make the folder {path.parent}: {error.strerror}.\n  Choose another --out.") from None
    write_atomically(path, page(conclusions, metrics).encode(errors="replace"))
    groups = [group.to_json() for ranking in rankings for group in ranking.groups]
    findings = gather_findings([run for ranking in rankings for run in ranking.runs])
    return Report(path, list(conclusions.values()), groups, {each.message: names for each, names in findings.items()})


def _check_destination(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"Can't write the report as {path}.\n  Give --out a name that ends in .html.")
    try:
        with path.open("rb") as file:
            is_ours = GENERATOR.encode() in file.read(1000)
    except (FileNotFoundError, NotADirectoryError):
        return
    except OSError:
        is_ours = False
    if not is_ours:
        raise InputError(f"{path} exists, and isn't an earlier report.\n  Choose another --out, or remove it.")
