"""Interquartile means with bootstrap intervals, as Agarwal et al. (2021) advise for a handful of runs."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from rollcage.report.history import MetricCurve

_RESAMPLES = 1000
_MOST_RESAMPLED = 2_000_000  # values at once, to bound the memory
_POINTS = 120


class IntervalEstimate(NamedTuple):
    """An interquartile mean, and the ends of its interval."""

    middle: np.ndarray
    low: np.ndarray
    high: np.ndarray


def estimate(values: np.ndarray) -> IntervalEstimate:
    """From [run, ...], with a 95% percentile interval. Whole runs are resampled, the same way every time."""
    if len(values) == 1:
        return IntervalEstimate(values[0], values[0], values[0])
    from scipy import stats  # slow to import

    # Without the lowest and highest quarter, rounded down: of three values, all count.
    interquartile_mean = partial(stats.trim_mean, proportiontocut=0.25)
    resampled = stats.bootstrap(
        (values,),
        interquartile_mean,
        n_resamples=_RESAMPLES,
        batch=max(1, _MOST_RESAMPLED // values.size),
        vectorized=True,
        method="percentile",
        rng=np.random.default_rng(0),
    )
    return IntervalEstimate(interquartile_mean(values), *resampled.confidence_interval)


def combine(curves: Sequence[MetricCurve]) -> tuple[np.ndarray, IntervalEstimate] | None:
    """Only where every run has a value, so that the curve doesn't jump when a good or a bad one ends."""
    if not curves:
        return None
    start = max(x[0] for x, _ in curves)
    end = min(x[-1] for x, _ in curves)
    if start > end:
        return None
    shared = np.linspace(start, end, _POINTS)
    values = np.stack([np.interp(shared, x, y) for x, y in curves])
    return shared, estimate(values)
