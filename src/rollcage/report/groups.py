"""Runs that differ only in their seed belong together."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rollcage.envs.loading.engines import engine_game
from rollcage.report.history import RETURN, History
from rollcage.report.statistics import IntervalEstimate, estimate
from rollcage.runs.stages import STAGE

_HARDWARE = ("workers", "ray", "device")  # these are often chosen by the machine, and don't change what is learned
_MOST_IN_LABEL = 3
_LONGEST_LABEL = 70
ABSENT = "–"


@dataclass(frozen=True, eq=False)
class Group:
    """The runs of one set of settings, over seeds."""

    label: str
    runs: list[History]
    differences: dict[str, str]  # its value of each setting that isn't the same in all groups

    @property
    def game(self) -> str:
        name = str(self.runs[0].settings.get("env") or "Unnamed game")
        return re.split(r"[/\\]", name)[-1] if ".py:" in name or engine_game(name) else name

    @cached_property
    def final(self) -> IntervalEstimate | None:
        """Over each run's last return."""
        returns = [value for run in self.runs if (value := run.last(RETURN)) is not None]
        return estimate(np.array(returns)) if returns else None

    @property
    def final_return(self) -> float | None:
        return float(self.final.middle) if self.final else None

    @property
    def interval(self) -> list[float] | None:
        """The low and high ends for the final return. One run has none."""
        if self.final is None or len(self.runs) == 1:
            return None
        return [float(self.final.low), float(self.final.high)]

    def to_json(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "runs": [str(run.path) for run in self.runs],
            "mean_return": self.final_return,
            "interval": self.interval,
        }


def group_runs(histories: Sequence[History]) -> list[Group]:
    """Best first."""
    run_sets: list[list[History]] = []
    ignored: tuple[str, ...] = ("seed", *_HARDWARE)
    for runs in _alike(histories, ignored):
        seeds = {repr(run.settings.get("seed")) for run in runs}
        if len(seeds) == len(runs):
            run_sets.append(runs)
        else:  # one seed, run twice: it is the hardware that is being compared
            run_sets += _alike(runs, ("seed",))
            ignored = ("seed",)

    settings = [_settings_as_text(runs[0], ignored) for runs in run_sets]
    keys = dict.fromkeys(key for each in settings for key in each)
    differing = [key for key in keys if len({each.get(key) for each in settings}) > 1]
    groups = []
    for runs, values in zip(run_sets, settings, strict=True):
        differences = {key: values.get(key, ABSENT) for key in differing}
        groups.append(Group(_label(runs, differences), runs, differences))
    return sorted(groups, key=_rank)


def _rank(group: Group) -> tuple[bool, float, float]:
    """A return on an earlier stage of a curriculum never beats one on a later."""
    stages_left = [len(run.settings.get("curriculum") or [None]) - 1 - (run.last(STAGE) or 0) for run in group.runs]
    return group.final_return is None, float(np.mean(stages_left)), -(group.final_return or 0)


def _label(runs: list[History], differences: dict[str, str]) -> str:
    """What sets the group apart, if that is short, or else its runs."""
    label = ", ".join(f"{key}={value}" for key, value in differences.items() if value != ABSENT)
    if 0 < len(label) <= _LONGEST_LABEL and len(differences) <= _MOST_IN_LABEL:
        return label
    first, *others = runs
    return f"{first.name} and {len(others)} more" if others else first.name


def _settings_as_text(run: History, ignored: tuple[str, ...]) -> dict[str, str]:
    return {key: _text(value) for key, value in run.settings.items() if key not in ignored}


def _alike(histories: Iterable[History], ignored: tuple[str, ...]) -> list[list[History]]:
    found = defaultdict(list)
    for history in histories:
        key = frozenset((name, repr(value)) for name, value in history.settings.items() if name not in ignored)
        found[key].append(history)
    return list(found.values())


def _text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.6g}"
    return value if isinstance(value, str) else json.dumps(value, default=str, ensure_ascii=False, skipkeys=True)
