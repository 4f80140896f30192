"""What a run's folder says about how it went."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from rollcage.errors import InputError
from rollcage.runs.folder import RunFolder
from rollcage.runs.metrics import MetricNames
from rollcage.settings.loading import flatten
from rollcage.settings.secrets import Mask, censored, numbered, redacted, secrets_in

RETURN = "mean_return"
SUCCESS = "info/is_success"
TIME_PARTS = ("game", "acting", "learning")
_LARGEST = 1e150  # beyond this, sums and spans overflow


class MetricCurve(NamedTuple):
    """A metric's values, `y`, by steps, episodes or seconds."""

    x: np.ndarray
    y: np.ndarray


class MetricColumn(NamedTuple):
    """A metric's values, and the number of the report that each is from."""

    reports: np.ndarray
    values: np.ndarray


@dataclass(frozen=True, eq=False)
class History:
    """One run's settings, metrics and events, without its secrets."""

    name: str
    path: Path
    settings: dict[str, Any]  # by dotted key
    columns: dict[str, MetricColumn]
    events: list[dict[str, Any]]

    def curve(self, metric: str, by: str = "steps") -> MetricCurve:
        if metric not in self.columns or by not in self.columns:
            return MetricCurve(np.zeros(0), np.zeros(0))
        x = self.columns[by]
        y = self.columns[metric]
        _, in_x, in_y = np.intersect1d(x.reports, y.reports, assume_unique=True, return_indices=True)
        return MetricCurve(x.values[in_x], y.values[in_y])

    def last(self, metric: str) -> float | None:
        values = self.curve(metric).y
        return float(values[-1]) if len(values) else None

    def total(self, metric: str) -> float:
        return float(self.curve(metric).y.sum())

    def named(self, event: str) -> list[dict[str, Any]]:
        return [each for each in self.events if each.get("event") == event]

    @property
    def steps(self) -> float:
        return self.last("steps") or 0

    @property
    def seconds(self) -> float:
        return self.last("seconds") or 0

    @property
    def faults(self) -> int:
        """Those since the last report are only among the events, and a full file of events lacks some."""
        return max(len(self.named("fault")), int(self.last("faults") or 0))


def time_shares(histories: Sequence[History]) -> dict[str, float]:
    """Of the wall clock, or of all the work where collecting overlaps learning. Empty if nothing was timed."""
    spent = {part: sum(each.total(f"time/{part}") for each in histories) for part in TIME_PARTS}
    wall_clock = sum(each.total("time/total") for each in histories)
    worked = sum(spent.values())
    whole = max(wall_clock, worked)
    spent["other"] = whole - worked
    return {part: seconds / whole for part, seconds in spent.items()} if whole > 0 else {}


def read_history(
    path: Path, name: str, wanted: Collection[str] = (), mask: Mask | None = None, config: dict[str, Any] | None = None
) -> History:
    """The `wanted` metrics are read however many names the run has. Runs that are compared share a `mask`.

    A caller that has the run's `config` can give it, since parsing that takes longer than the rest.
    """
    run = RunFolder(path)
    config = config or run.config()
    try:
        columns = _read_columns(run, wanted)
        events = list(_read_events(run, secrets_in(config)))
    except OSError as error:
        raise InputError(f"Can't read {error.filename}: {error.strerror}.\n  Check its permissions.") from None
    return History(name, path, flatten(redacted(config, mask or numbered())), columns, events)


def _read_columns(run: RunFolder, wanted: Collection[str]) -> dict[str, MetricColumn]:
    names = MetricNames()
    reports = defaultdict[str, "array[int]"](lambda: array("i"))
    values = defaultdict[str, "array[float]"](lambda: array("d"))
    for number, record in enumerate(filter(_has_steps, run.metrics())):
        for name, value in record.items():
            if (names.admits(name) or name in wanted) and _is_number(value):
                reports[name].append(number)
                values[name].append(value)
    return {name: MetricColumn(np.asarray(reports[name]), np.asarray(values[name])) for name in values}


def _read_events(run: RunFolder, secrets: Collection[str]) -> Iterator[dict[str, Any]]:
    for event in filter(_has_steps, run.events()):
        yield event | {key: censored(str(event[key]), secrets) for key in ("message", "traceback") if event.get(key)}


def _has_steps(record: dict[str, Any]) -> bool:
    return _is_number(record.get("steps"))


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and abs(value) < _LARGEST
