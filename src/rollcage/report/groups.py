"""Runs belong together if they differ in nothing but their seed."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean, median
from typing import Any

from rollcage.report.history import RETURN
from rollcage.report.markup import ABSENT
from rollcage.report.outcomes import Measure, Outcome
from rollcage.report.statistics import median_interval
from rollcage.runs.stored_sweep import DONE, FAILED, PRUNED
from rollcage.settings.algorithms import readers_of

_HARDWARE = ("workers", "ray", "device")  # these are often chosen by the machine, and don't change what is learned
_MOST_IN_LABEL = 3
_LONGEST_LABEL = 70
CODE = "game's code"  # among the differences


@dataclass(frozen=True, eq=False)
class Group:
    """The runs of one setting, over seeds."""

    label: str
    runs: list[Outcome]
    differences: dict[str, str]  # its value of each setting that isn't the same in all groups
    measure: Measure

    @cached_property
    def scores(self) -> dict[Outcome, float]:
        """The last value of the metric, in each run that finished."""
        return self.last(self.measure.metric)

    @property
    def score(self) -> float | None:
        return fmean(self.scores.values()) if self.scores else None

    @property
    def stages_left(self) -> list[int]:
        return [run.stages_left(self.measure.metric) for run in self.scores]

    @property
    def has_lost_a_seed(self) -> bool:
        """The rest may then be its luckiest."""
        return any(run.status in (FAILED, PRUNED) for run in self.runs)

    @property
    def marks(self) -> list[str]:
        """Such as "1 failed"."""
        counts = Counter(run.status for run in self.runs if run.status != DONE)
        counts["with no score"] = sum(run.status == DONE for run in self.runs) - len(self.scores)
        counts["short of the last stage"] = sum(left > 0 for left in self.stages_left)
        return [f"{count} {mark}" for mark, count in counts.items() if count]

    def last(self, metric: str) -> dict[Outcome, float]:
        finished = [run for run in self.runs if run.status == DONE]
        return {run: value for run in finished if (value := run.history.last(metric)) is not None}

    def mean(self, metric: str) -> float | None:
        values = self.last(metric).values()
        return fmean(values) if values else None

    def to_json(self) -> dict[str, Any]:
        scores = list(self.scores.values())
        return {
            "label": self.label,
            "runs": [str(run.history.path) for run in self.runs],
            "statuses": [run.status for run in self.runs],
            "metric": self.measure.metric,
            "score": self.score,
            "mean_return": self.mean(RETURN),
            "median": median(scores) if scores else None,
            "median_interval": median_interval(scores),
        }


def group_runs(outcomes: Sequence[Outcome], measure: Measure) -> list[Group]:
    run_sets: list[list[Outcome]] = []
    for trials in _split([run for run in outcomes if run.sweep], _candidate):
        run_sets += _with_one_code(trials)
    ignored: tuple[str, ...] = ("seed", *_HARDWARE)
    for runs in _alike([run for run in outcomes if not run.sweep], ignored):
        for same in _with_one_code(runs):
            is_timed = same[0].history.settings.get("stop.seconds")
            if is_timed or len(_without_repeats(same)) > 1:  # the hardware matters, or is what is being compared
                ignored = ("seed",)
                run_sets += [part for alike in _alike(same, ignored) for part in _without_repeats(alike)]
            else:
                run_sets.append(same)
    differences = _differences(run_sets, ignored)
    # A sweep's labels name only what it varies, which need not be what sets its trials apart from other runs.
    is_one_sweep = len({run.sweep and run.sweep.folder for run in outcomes}) == 1
    labels = [_label(runs, each, is_one_sweep) for runs, each in zip(run_sets, differences, strict=True)]
    uses = Counter(labels)
    return [
        Group(label if uses[label] == 1 else f"{label} ({_names(runs)})", runs, each, measure)
        for label, runs, each in zip(labels, run_sets, differences, strict=True)
    ]


def _candidate(run: Outcome) -> Hashable:
    assert run.sweep
    return run.sweep.folder, run.sweep.candidate, run.sweep.trial.is_outdated


def _alike(runs: Iterable[Outcome], ignored: tuple[str, ...]) -> list[list[Outcome]]:
    def settings(run: Outcome) -> Hashable:
        pairs = frozenset((key, repr(value)) for key, value in run.history.settings.items() if key not in ignored)
        return pairs or run

    return _split(runs, settings)


def _with_one_code(runs: list[Outcome]) -> list[list[Outcome]]:
    """A finished run whose code is unknown stands alone. Any other adds no score, so it joins the first that it may."""
    unscored = [run for run in runs if run.code is None and run.status != DONE]
    first, *others = _split([run for run in runs if run not in unscored], lambda run: run.code or run) or [[]]
    return [first + unscored, *others]


def _without_repeats(runs: list[Outcome]) -> list[list[Outcome]]:
    """A seed that is run again is no further evidence."""
    seen = Counter[str]()

    def repeat(run: Outcome) -> int:
        seed = repr(run.history.settings.get("seed"))
        seen[seed] += 1
        return seen[seed]

    return _split(runs, repeat)


def _split(runs: Iterable[Outcome], key: Callable[[Outcome], Hashable]) -> list[list[Outcome]]:
    found = defaultdict(list)
    for run in runs:
        found[key(run)].append(run)
    return list(found.values())


def _differences(run_sets: list[list[Outcome]], ignored: tuple[str, ...]) -> list[dict[str, str]]:
    """A setting differs only among the algorithms that read it."""
    settings = [_settings_as_text(runs, ignored) for runs in run_sets]
    differing = []
    for key in dict.fromkeys(key for each in settings for key in each):
        readers = readers_of(key)
        if len({each.get(key) for each in settings if key in each or each.get("algo") in readers}) > 1:
            differing.append(key)
    if len({runs[0].code for runs in run_sets} - {None}) > 1:
        differing.append(CODE)
        for runs, each in zip(run_sets, settings, strict=True):
            each[CODE] = (runs[0].code or "unknown")[:9]
    return [{key: each.get(key, ABSENT) for key in differing} for each in settings]


def _label(runs: list[Outcome], differences: dict[str, str], is_one_sweep: bool) -> str:
    """What sets the group apart, if that is short, or else its runs."""
    if is_one_sweep and (sweep := runs[0].sweep) and sweep.trial.label:
        return sweep.trial.label
    pairs = [f"{key}={value}" for key, value in differences.items() if value != ABSENT]
    label = ", ".join(pairs)
    if CODE not in differences and 0 < len(label) <= _LONGEST_LABEL and len(differences) <= _MOST_IN_LABEL:
        return label
    return f"algo={differences['algo']}" if differences.get("algo", ABSENT) != ABSENT else _names(runs)


def _names(runs: list[Outcome]) -> str:
    first, *others = runs
    return f"{first.name} and {len(others)} more" if others else first.name


def _settings_as_text(runs: list[Outcome], ignored: tuple[str, ...]) -> dict[str, str]:
    settings = next((run.history.settings for run in runs if run.history.settings), {})
    return {key: _text(value) for key, value in settings.items() if key not in ignored}


def _text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.6g}"
    return value if isinstance(value, str) else json.dumps(value, default=str, ensure_ascii=False, skipkeys=True)
