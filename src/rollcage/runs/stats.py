"""A run's counters and recent episodes, and the reports made from them."""

import time
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Mapping
from statistics import fmean
from typing import Any

from rollcage.envs.buffers import SUCCESS_KEY
from rollcage.envs.statistics import Statistic
from rollcage.runs.matches import EpisodeSummary, Match
from rollcage.runs.state import StatsState

WINDOW = 100  # matches
RATING_METRIC = "rating"
_MOST_NAMES = 256  # of metrics that a game or a callback invents
_MOST_AGENTS = 32  # reported one by one
_MOST_LEVELS = 32  # likewise


class RunStats:
    """A run's counters, and the returns of its latest matches."""

    def __init__(self, steps: int = 0, saved: StatsState | None = None) -> None:
        saved = saved or StatsState()
        self.steps = steps
        self.episodes = saved.episodes
        self.updates = saved.updates
        self.returns = _window(saved.returns)
        self.lengths = _window(saved.lengths)
        self.longest_match = saved.longest_match  # in ticks
        self.new_scores: list[tuple[int, float]] = []  # the copy and return of each match that was last added
        self.new_matches: list[Match] = []
        self._by_agent = _windows(saved.by_agent)
        self._by_policy = _windows(saved.by_policy)
        self.by_level = _windows({})  # the latest successes
        self._logged: dict[str, Statistic] = {}  # since the last report
        self._earlier_seconds = saved.seconds
        self._first_steps = steps
        self._began: float | None = None

    def start_clock(self) -> None:
        """Launching and compiling aren't training time."""
        self._began = time.perf_counter()

    def stop_clock(self) -> None:
        self._earlier_seconds = self.seconds
        self._began = None

    @property
    def seconds(self) -> float:
        return self._earlier_seconds + self._elapsed()

    @property
    def has_stepped(self) -> bool:
        """Since this trainer started."""
        return self.steps > self._first_steps

    def steps_per_second(self, uncounted_steps: int = 0) -> float:
        return (self.steps + uncounted_steps - self._first_steps) / max(self._elapsed(), 1e-9)

    @property
    def mean_return(self) -> float | None:
        return fmean(self.returns) if self.returns else None

    @property
    def by_agent(self) -> dict[str, float]:
        return {name: fmean(values) for name, values in sorted(self._by_agent.items())}

    @property
    def by_policy(self) -> dict[str, float]:
        return {name: fmean(values) for name, values in sorted(self._by_policy.items())}

    def add_update(self, steps: int, episodes: int, metrics: Mapping[str, float]) -> None:
        self.steps += steps
        self.episodes += episodes
        self.updates += 1
        for name, value in metrics.items():
            self.log(name, value)

    def add_matches(self, matches: Iterable[Match], trained: Collection[str]) -> None:
        """Each counts whole, so no seat is favoured."""
        self.new_scores = []
        self.new_matches = []
        for match in matches:
            self._add_match(match, trained)

    def _add_match(self, match: Match, trained: Collection[str]) -> None:
        total = length = count = 0.0
        for episode in match.episodes:
            self._by_agent[episode.agent].append(episode.total_reward)
            if episode.policy in trained:
                total += episode.total_reward
                length += episode.length
                count += 1
                for key, value in episode.info.items():
                    self.log(f"info/{key}", value)
                if episode.label is not None:
                    self._add_level(episode)
        for policy, mean in match.returns_by_policy():
            self._by_policy[policy].append(mean)
        if count:
            self.returns.append(total / count)
            self.new_scores.append((match.copy, total / count))
            self.new_matches.append(match)
            self.lengths.append(length / count)

    def _add_level(self, episode: EpisodeSummary) -> None:
        """Only the first few, since a game may have a level for every seed."""
        if episode.label in self.by_level or len(self.by_level) < _MOST_LEVELS:
            self.log(f"level/{episode.label}/return", episode.total_reward)
            outcomes = self.by_level[str(episode.label)]
            if (success := episode.info.get(SUCCESS_KEY)) is not None:
                self.log(f"level/{episode.label}/{SUCCESS_KEY}", success)
                outcomes.append(success)

    def forget_returns(self) -> None:
        """After the game has changed, earlier scores say nothing about it."""
        for window in (self.returns, self.lengths, self._by_agent, self._by_policy, self.by_level):
            window.clear()

    def log(self, name: str, value: float) -> None:
        self.add_statistic(name, Statistic("mean", value))

    def add_statistic(self, name: str, statistic: Statistic) -> None:
        earlier = self._logged.get(name)
        if earlier or len(self._logged) < _MOST_NAMES or not name.startswith(("info/", "game/")):
            self._logged[name] = statistic.after(earlier)

    def take_logged(self) -> dict[str, float]:
        """The means of what has been logged since the last report."""
        logged = self._logged_means()
        self._logged = {}
        return logged

    def take_report(self) -> dict[str, Any]:
        report = self.report()
        self._logged = {}
        return report

    def report(self) -> dict[str, Any]:
        """The state of the run, and the mean of everything logged since the last report."""
        report: dict[str, Any] = {"steps": self.steps, "seconds": round(self.seconds, 3), "episodes": self.episodes}
        report |= {"updates": self.updates, "mean_return": self.mean_return}
        report["mean_length"] = fmean(self.lengths) if self.lengths else None
        for prefix, means in (("agent", self.by_agent), ("policy", self.by_policy)):
            if 1 < len(means) <= _MOST_AGENTS:
                report |= {f"return/{prefix}/{name}": mean for name, mean in means.items()}
        return report | {name: value for name, value in self._logged_means().items() if name not in report}

    def _logged_means(self) -> dict[str, float]:
        return {name: statistic.value for name, statistic in self._logged.items()}

    def state(self) -> StatsState:
        return StatsState(
            episodes=self.episodes,
            updates=self.updates,
            seconds=self.seconds,
            longest_match=self.longest_match,
            returns=list(self.returns),
            lengths=list(self.lengths),
            by_agent={name: list(values) for name, values in self._by_agent.items()},
            by_policy={name: list(values) for name, values in self._by_policy.items()},
        )

    def _elapsed(self) -> float:
        return 0.0 if self._began is None else time.perf_counter() - self._began


def metric_prefix(algo: str, policy: str, trained: Collection[str]) -> str:
    return f"{algo}/{policy}/" if len(trained) > 1 else f"{algo}/"


def _windows(saved: Mapping[str, Iterable[float]]) -> defaultdict[str, deque[float]]:
    return defaultdict(_window, {name: _window(values) for name, values in saved.items()})


def _window(values: Iterable[float] = ()) -> deque[float]:
    return deque(values, WINDOW)
