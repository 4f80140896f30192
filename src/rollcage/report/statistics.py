"""What a handful of seeds can show.

Their scores are often skewed, or have two peaks, and then no interval for a mean holds what it claims. So the interval
is for the median, and luck is judged by shuffling. Neither assumes anything about how the scores are spread.
"""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from rollcage.report.history import MetricCurve

ERROR_RATE = 0.05
FEWEST_FOR_INTERVAL = 6  # even the lowest and highest of five scores miss the median 1 time in 16
_SHUFFLES = 9999  # at most; where there are fewer ways to split the scores, each is tried
_POINTS = 120


class Interval(NamedTuple):
    """The ends of a 95% confidence interval."""

    low: float
    high: float


class CombinedCurve(NamedTuple):
    """Of several seeds."""

    x: np.ndarray
    mean: np.ndarray
    lowest: np.ndarray
    highest: np.ndarray


def median_interval(scores: Sequence[float]) -> Interval | None:
    """The sign test's, or None if there are too few scores.

    Its ends are scores themselves. Ends interpolated between them miss 1 time in 8 where the scores have two peaks.
    """
    count = len(scores)
    if count < FEWEST_FOR_INTERVAL:
        return None
    # By place among the sorted scores: the chance that the median is below that one.
    misses = [ways / 2**count for ways in accumulate(math.comb(count, below) for below in range(count))]
    from_bottom = sum(miss <= ERROR_RATE / 2 for miss in misses) - 1
    from_top = sum(miss <= ERROR_RATE - misses[from_bottom] for miss in misses) - 1
    ordered = sorted(scores)
    return Interval(ordered[from_bottom], ordered[-1 - from_top])


def chance_of_gap(one: Sequence[float], other: Sequence[float]) -> float:
    """How often two equally good settings would have means this far apart, with either ahead. Each needs two scores."""
    from scipy import stats  # slow to import

    def gap(first: np.ndarray, second: np.ndarray, axis: int) -> np.ndarray:
        return first.mean(axis) - second.mean(axis)

    rng = np.random.default_rng(0)
    return float(stats.permutation_test((one, other), gap, n_resamples=_SHUFFLES, batch=1000, rng=rng).pvalue)


def combine(curves: Sequence[MetricCurve]) -> CombinedCurve | None:
    """Only where every run has a value, so that the curve doesn't jump when a good or a bad one ends."""
    if not curves:
        return None
    start = max(x[0] for x, _ in curves)
    end = min(x[-1] for x, _ in curves)
    if start > end:
        return None
    shared = np.linspace(start, end, _POINTS)
    values = np.stack([np.interp(shared, x, y) for x, y in curves])
    return CombinedCurve(shared, values.mean(axis=0), values.min(axis=0), values.max(axis=0))
