"""What a run's folder says about how it went."""

import glob
import os
from array import array
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from rollcage.errors import InputError
from rollcage.runs.folder import CONFIG, EVENTS, METRICS, find_run
from rollcage.runs.jsonl import read_lines
from rollcage.runs.metrics import MetricNames
from rollcage.settings.loading import flatten
from rollcage.settings.secrets import Mask, censored, numbered, redacted, secrets_in
from rollcage.settings.yaml_io import read_yaml

MAX_RUNS = 2000
RETURN = "mean_return"
TIME_PARTS = ("game", "acting", "learning")
_LARGEST = 1e150  # beyond this, sums and spans overflow


class Curve(NamedTuple):
    """A metric's values, `y`, by steps, episodes or seconds."""

    x: np.ndarray
    y: np.ndarray


class Column(NamedTuple):
    """A metric's values, and the number of the report that each is from."""

    reports: np.ndarray
    values: np.ndarray


@dataclass(frozen=True, eq=False)
class History:
    """One run's settings, metrics and events, without its secrets."""

    name: str
    path: Path
    settings: dict[str, Any]  # by dotted key
    columns: dict[str, Column]
    events: list[dict[str, Any]]

    def curve(self, metric: str, by: str = "steps") -> Curve:
        if metric not in self.columns or by not in self.columns:
            return Curve(np.zeros(0), np.zeros(0))
        x = self.columns[by]
        y = self.columns[metric]
        _, in_x, in_y = np.intersect1d(x.reports, y.reports, assume_unique=True, return_indices=True)
        return Curve(x.values[in_x], y.values[in_y])

    def last(self, metric: str) -> float | None:
        values = self.curve(metric).y
        return float(values[-1]) if len(values) else None

    def total(self, metric: str) -> float:
        return float(self.curve(metric).y.sum())

    def named(self, event: str) -> list[dict[str, Any]]:
        return [each for each in self.events if each.get("event") == event]

    @property
    def faults(self) -> int:
        """Those since the last report are only among the events, and a full file of events lacks some."""
        return max(len(self.named("fault")), int(self.last("faults") or 0))


def read_histories(given: Sequence[str | os.PathLike[str]], wanted: Collection[str] = ()) -> list[History]:
    found = [path for each in given for path in find_runs(os.fspath(each))]
    paths = list({path.resolve(): path for path in found}.values())  # a run may be named twice
    if len(paths) > MAX_RUNS:
        raise InputError(f"That is {len(paths):,} runs; a report takes up to {MAX_RUNS:,}.\n  Name fewer.")
    mask = numbered()
    return [read_history(path, name, wanted, mask) for path, name in zip(paths, short_names(paths), strict=True)]


def time_shares(histories: Sequence[History]) -> dict[str, float]:
    """Of the wall clock, or of all the work where collecting overlaps learning. Empty if nothing was timed."""
    spent = {part: sum(each.total(f"time/{part}") for each in histories) for part in TIME_PARTS}
    wall_clock = sum(each.total("time/total") for each in histories)
    worked = sum(spent.values())
    whole = max(wall_clock, worked)
    spent["other"] = whole - worked
    return {part: seconds / whole for part, seconds in spent.items()} if whole > 0 else {}


def find_runs(name: str) -> list[Path]:
    path = Path(name).expanduser()
    if not path.exists() and (matches := sorted(glob.glob(str(path)))):  # noqa: PTH207 (Windows shells pass `*` on)
        folders = [match for match in matches if Path(match).is_dir()]
        return [run for folder in folders for run in find_runs(folder)] or [find_run(path)]
    if (path / CONFIG).is_file():
        return [path]
    inside = sorted(config.parent for pattern in ("*/", "*/*/") for config in path.glob(pattern + CONFIG))
    return inside or [find_run(path)]


def short_names(paths: list[Path]) -> list[str]:
    """The fewest last parts that tell the paths apart."""
    parts = [path.resolve().parts for path in paths]
    length = 1
    while len({each[-length:] for each in parts}) < len(parts):
        length += 1
    return ["/".join(each[-length:]) for each in parts]


def read_history(path: Path, name: str, wanted: Collection[str] = (), mask: Mask | None = None) -> History:
    """The `wanted` metrics are read however many names the run has. Runs that are compared share a `mask`."""
    config = read_yaml(path / CONFIG)
    try:
        columns = _read_columns(path / METRICS, wanted)
        events = list(_read_events(path / EVENTS, secrets_in(config)))
    except OSError as error:
        raise InputError(f"Can't read {error.filename}: {error.strerror}.\n  Check its permissions.") from None
    return History(name, path, flatten(redacted(config, mask or numbered())), columns, events)


def _read_columns(file: Path, wanted: Collection[str]) -> dict[str, Column]:
    names = MetricNames()
    reports = defaultdict[str, "array[int]"](lambda: array("i"))
    values = defaultdict[str, "array[float]"](lambda: array("d"))
    for number, record in enumerate(_with_steps(file)):
        for name, value in record.items():
            if (names.admits(name) or name in wanted) and _is_number(value):
                reports[name].append(number)
                values[name].append(value)
    return {name: Column(np.asarray(reports[name]), np.asarray(values[name])) for name in values}


def _read_events(file: Path, secrets: Collection[str]) -> Iterator[dict[str, Any]]:
    for event in _with_steps(file):
        yield event | {key: censored(str(event[key]), secrets) for key in ("message", "traceback") if event.get(key)}


def _with_steps(file: Path) -> Iterator[dict[str, Any]]:
    return (record for record in read_lines(file) if _is_number(record.get("steps")))


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and abs(value) < _LARGEST
