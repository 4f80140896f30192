"""The few statistics that the checks rest on. Each test gives a z-score, so that one scale serves them all."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

_FEWEST_MATCHES = 4
_ENDED_SHARE = 0.98  # of the copies. Those that are still in their first match have the longest


@dataclass(frozen=True)
class SampleStats:
    """Of some numbers."""

    count: int = 0
    mean: float = 0.0
    squares: float = 0.0  # the sum of squared distances from the mean

    @classmethod
    def of(cls, values: Sequence[float]) -> "SampleStats":
        if not values:
            return cls()
        mean = math.fsum(values) / len(values)
        return cls(len(values), mean, sum([(value - mean) * (value - mean) for value in values]))

    @classmethod
    def join(cls, parts: Sequence["SampleStats"]) -> "SampleStats":
        """Those of all their numbers together."""
        count = sum([part.count for part in parts])
        if not count:
            return cls()
        mean = math.fsum([part.count * part.mean for part in parts]) / count
        squares = sum([part.squares + part.count * (part.mean - mean) * (part.mean - mean) for part in parts])
        return cls(count, mean, squares)

    @property
    def variance(self) -> float:
        return self.squares / (self.count - 1) if self.count > 1 else 0.0

    @property
    def squared_error(self) -> float:
        """The variance of the mean."""
        return self.variance / max(self.count, 1)


class FirstMatches:
    """The returns of each copy's first matches. Each copy gives as many, so that short ones aren't favoured."""

    def __init__(self) -> None:
        self.by_copy = defaultdict[int, list[float]](list)

    def add(self, scores: Iterable[tuple[int, float]]) -> None:
        """The copy and return of each match."""
        for copy, score in scores:
            self.by_copy[copy].append(score)

    def returns(self, copies: int) -> SampleStats:
        """Empty while too few have ended."""
        if len(self.by_copy) < _ENDED_SHARE * copies:
            return SampleStats()
        count = min(map(len, self.by_copy.values()))
        returns = SampleStats.of([score for scores in self.by_copy.values() for score in scores[:count]])
        return returns if returns.count >= _FEWEST_MATCHES else SampleStats()


def gap_error(one: SampleStats, other: SampleStats) -> float:
    """The standard error of the gap between two means: Welch's or the pooled one, whichever is larger.

    A few returns are often all alike by chance. Welch's alone would then take their mean for exact.
    """
    if min(one.count, other.count) < 2:
        return math.inf
    pooled = (one.squares + other.squares) / (one.count + other.count - 2)
    return math.sqrt(max(one.squared_error + other.squared_error, pooled / one.count + pooled / other.count))


def z_above(high: SampleStats, low: SampleStats) -> float:
    """How surely the first mean is above the second: a t with Welch's degrees of freedom, as an equally rare z."""
    gap = high.mean - low.mean
    is_rounding = abs(gap) <= 1e-6 * max(abs(high.mean), abs(low.mean))
    if min(high.count, low.count) < 2 or is_rounding:
        return 0.0
    error = high.squared_error + low.squared_error
    if not error:
        return math.copysign(math.inf, gap)
    freedom = 1 / sum((each.squared_error / error) ** 2 / (each.count - 1) for each in (high, low))
    return z_of_t(gap / gap_error(high, low), freedom)


def z_of_t(t: float, freedom: float) -> float:
    z = math.sqrt(freedom * math.log1p(t * t / freedom)) * (8 * freedom + 1) / (8 * freedom + 3)  # Wallace, 1959
    return math.copysign(z, t)


def strongest_link(actions: np.ndarray, outcomes: np.ndarray) -> float:
    """The largest |z| between any column of random [row, action] and any of [row, outcome].

    The actions have a mean of 0 whatever came before. So if they have no effect, each sum of products is a martingale,
    and its z is close to normal however the outcomes depend on each other.
    """
    if not actions.size or not outcomes.size:
        return 0.0
    spread = np.sqrt(np.square(actions).T @ np.square(outcomes))
    return float(np.max(np.abs(actions.T @ outcomes) / np.maximum(spread, 1e-20)))


def z_by_chance(tests: int, chance: float) -> float:
    """What the largest |z| of this many tests passes with at most this chance."""
    return -NormalDist().inv_cdf(chance / (2 * max(tests, 1)))


def unexplained(inputs: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """The share of each target's variance that a linear fit to the inputs leaves."""
    inputs = standardised(inputs).astype(np.float64)
    targets = standardised(targets).astype(np.float64)
    ridge = 1e-6 * len(inputs) * np.eye(inputs.shape[1])
    weights = np.linalg.solve(inputs.T @ inputs + ridge, inputs.T @ targets)
    return np.mean(np.square(targets - inputs @ weights), axis=0)


def standardised(columns: np.ndarray) -> np.ndarray:
    """With a mean of 0 and a deviation of 1. One that never varies becomes 0."""
    centred = columns.astype(np.float64) - columns[0]
    centred -= centred.mean(axis=0)
    return (centred / np.maximum(centred.std(axis=0), 1e-30)).astype(np.float32)
