"""Intervals for a score of some episodes."""

import math
import statistics
from collections.abc import Sequence

ERRORS_95 = statistics.NormalDist().inv_cdf(0.975)  # standard errors on each side of a 95% interval
_FEWEST_FOR_MEAN = 10


def share_interval(hits: float, count: int) -> tuple[float, float]:
    """Wilson's, at 95%."""
    middle = (hits + ERRORS_95**2 / 2) / (count + ERRORS_95**2)
    reach = ERRORS_95 * math.sqrt(hits * (count - hits) / count + ERRORS_95**2 / 4) / (count + ERRORS_95**2)
    return max(0.0, middle - reach), min(1.0, middle + reach)


def mean_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """Student's, at 95%. None for so few that a skewed return would fall outside it too often."""
    if len(values) < _FEWEST_FOR_MEAN:
        return None
    from scipy import stats  # slow to import

    mean = statistics.fmean(values)
    reach = float(stats.t.ppf(0.975, len(values) - 1)) * statistics.stdev(values) / math.sqrt(len(values))
    return mean - reach, mean + reach
