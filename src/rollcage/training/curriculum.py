"""Decide when a run has passed a stage of its curriculum."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any

from rollcage.errors import suggestion
from rollcage.runs.events import EventLog
from rollcage.runs.matches import EpisodeSummary
from rollcage.runs.state import CurriculumState
from rollcage.runs.stats import WINDOW, RunStats
from rollcage.settings.curriculum import COUNTERS, StageSettings

_FEWEST_MATCHES = 20  # before a mean is trusted
_PATIENCE = 20  # updates, with enough matches, before a metric counts as missing


class Curriculum:
    """It judges each stage by that stage's play alone. `saved` is what `state` gave."""

    passed_by: tuple[str, float] | None  # the metric and its value
    began: dict[str, float]  # the run's counters at the start of the stage
    _infos: defaultdict[str, deque[float]]  # the latest values of those that it waits for
    _waited: int

    def __init__(
        self,
        stages: Sequence[StageSettings],
        stage: int,
        stats: RunStats,
        events: EventLog,
        saved: CurriculumState | None,
    ) -> None:
        self.stages = stages
        self.stage = stage
        self._stats = stats
        self._events = events
        self._begin()
        if saved:
            self.began = dict(saved.began)
            self._matches = saved.matches
            for name, values in saved.infos.items():
                self._infos[name].extend(values)

    @property
    def is_at_last(self) -> bool:
        return self.stage >= len(self.stages) - 1

    def watch(self, episodes: Iterable[EpisodeSummary], matches: int) -> None:
        """The learners' episodes that an update's rollout ended, and how many more matches are a fair sample."""
        self._matches += matches
        keys = [name.removeprefix("info/") for name in self._until() if name.startswith("info/")]
        for episode in episodes if keys else ():
            for key in keys:
                if key in episode.info:
                    self._infos[f"info/{key}"].append(episode.info[key])

    def judge(self, metrics: Mapping[str, float]) -> None:
        """After each update. If the stage is passed, `passed_by` says why."""
        self._reported.update(metrics)
        self._waited += self._matches >= _FEWEST_MATCHES
        for name, threshold in self._until().items():
            value = self._measure(name, metrics)
            if value is None:
                self._warn_if_missing(name)
            elif value <= threshold["below"] if isinstance(threshold, dict) else value >= threshold:
                self.passed_by = self.passed_by or (name, value)

    def move_on(self) -> None:
        self.stage += 1
        self._begin()

    def state(self) -> CurriculumState:
        infos = {name: list(values) for name, values in self._infos.items()}
        return CurriculumState(self.began, self._matches, infos)

    def _begin(self) -> None:
        self.passed_by = None
        self.began = {name: getattr(self._stats, name) for name in COUNTERS}
        self._matches = 0
        self._infos = defaultdict(lambda: deque(maxlen=WINDOW))
        self._reported: set[str] = set()
        self._waited = 0

    def _until(self) -> dict[str, Any]:
        return self.stages[self.stage].until if self.stages else {}

    def _measure(self, name: str, metrics: Mapping[str, float]) -> float | None:
        if name in COUNTERS:
            return getattr(self._stats, name) - self.began[name]
        is_of_matches = name in ("mean_return", "mean_length") or name.startswith(("return/", "info/"))
        if is_of_matches and self._matches < _FEWEST_MATCHES:
            return None
        if window := self._infos.get(name):  # a report's mean may be of one lucky episode
            return fmean(window) if len(window) >= _FEWEST_MATCHES else None
        return metrics.get(name)

    def _warn_if_missing(self, name: str) -> None:
        has_evaluated = any(each.startswith("eval/") for each in self._reported)
        is_overdue = has_evaluated if name.startswith("eval/") else self._waited >= _PATIENCE
        if is_overdue and name not in self._reported:
            self._reported.add(name)  # so that it is said once
            self._events.warn(
                f"Stage {self.stage} waits for '{name}', which the run hasn't reported."
                f"{suggestion(name, self._reported - {name})} Its metrics are in metrics.jsonl."
            )
