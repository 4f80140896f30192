"""From run folders to a file."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rollcage.errors import InputError, suggestion
from rollcage.files import write_atomically
from rollcage.report.findings import gather_findings
from rollcage.report.groups import group_runs
from rollcage.report.history import read_histories
from rollcage.report.page import GENERATOR, page


@dataclass(frozen=True)
class Report:
    """Where a report was written, and what it found."""

    path: Path
    groups: list[dict[str, Any]]  # best first
    findings: dict[str, list[str]]  # each with the runs that show it


def write_report(runs: Sequence[str | os.PathLike[str]], path: Path, metrics: Sequence[str] = ()) -> Report:
    """`runs` may be folders of runs. `metrics` are charted besides the usual ones."""
    _check_destination(path)
    histories = read_histories(runs, metrics)
    known = {name for history in histories for name in history.columns}
    for name in metrics:
        if name not in known:
            raise InputError(f"No run has the metric '{name}'.{suggestion(name, known)}\n  See a run's metrics.jsonl.")
    groups = group_runs(histories)
    findings = gather_findings(histories)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Can't make the folder {path.parent}: {error.strerror}.\n  Choose another --out.") from None
    write_atomically(path, page(groups, findings, metrics).encode(errors="replace"))
    return Report(path, [group.to_json() for group in groups], findings)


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
