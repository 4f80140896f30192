"""Tell a glitch, such as one frame of exploding physics, from the values that a game usually gives.

One value of 1e9 would stay in a running variance for good, and shrink every later one to nothing.
"""

from collections import deque
from collections.abc import Sequence
from statistics import fmean

import numpy as np

# An outlier is this many times the usual size, and in at most one row of a hundred…
RARE_FACTOR = 1e3
_RARITY = 100
# …or this many times, until such values are common: in a tenth of the rows, or of the episodes.
_ABSURD_FACTOR = 1e6
_COMMON = 0.1
_BATCHES_TO_BECOME_USUAL = 3
_RECURRENCES = 10  # batches with an outlier, before its share of the episodes is judged
_LONGEST_EPISODE = 1000  # steps; one that never ends counts as many
_REWARD_GROWTH = 10.0


def find_outliers(size: np.ndarray, usual: np.ndarray | float | None) -> np.ndarray:
    """Flags for [row, ...] magnitudes. `usual` is the size known from earlier batches, if there were any.

    The usual size counts as at least 1, so that a value which is nearly always 0 may still light up.
    """
    median, high = np.quantile(size, [0.5, 1 - 1 / _RARITY], axis=0, method="lower")
    usual = np.maximum(1.0, median if usual is None else usual)
    outliers = size > _ABSURD_FACTOR * usual
    if len(size) >= _RARITY:
        outliers |= size > RARE_FACTOR * np.maximum(usual, high)
    return outliers


class ScaleWatch:
    """Notices when outliers have stopped being any: the game has moved to another scale."""

    def __init__(self) -> None:
        self.reset()

    def has_shifted(self, outliers: np.ndarray) -> bool:
        """Give it the flags of each batch that has any. The smaller their share, the more batches it takes."""
        share = float(outliers.mean(axis=0).max())
        if share < _COMMON:
            self.reset()
            return False
        self._evidence += min(1.0, 2 * share)
        return self._evidence >= _BATCHES_TO_BECOME_USUAL

    def reset(self) -> None:
        self._evidence = 0.0  # batches in a row, where one counts in full if half of it is outliers


def mean_without_outliers(values: Sequence[float]) -> float:
    return fmean(without_outliers(values))


def without_outliers(values: Sequence[float]) -> list[float]:
    """Leaves out only what is both absurd beside the rest and rare: alone among ten or more, or one in a hundred."""
    if len(values) * _COMMON < 1:
        return list(values)
    factor = RARE_FACTOR if len(values) >= _RARITY else _ABSURD_FACTOR
    if max(values) <= factor and min(values) >= -factor:  # the usual case, which needs no sorting
        return list(values)
    bound = factor * _largest_common(np.abs(values))
    return [value for value in values if abs(value) <= bound]


def reward_bound(rewards: np.ndarray, starts: np.ndarray) -> float | None:
    """If a few of the episodes that begin at `starts` hold an outlier, the largest reward that is none."""
    sizes = np.abs(rewards)
    peaks = np.maximum.reduceat(sizes, starts) if len(starts) > 1 else sizes
    if len(peaks) < 2:
        return None
    factor = RARE_FACTOR if len(starts) * _COMMON >= 1 else _ABSURD_FACTOR
    outliers = sizes > factor * _largest_common(peaks)
    return float(sizes[~outliers].max() or 1.0) if outliers.any() else None


def _largest_common(sizes: np.ndarray) -> float:
    """The largest but for one in a hundred, or for one alone. It counts as at least 1."""
    rare = max(1, len(sizes) // _RARITY)
    return max(1.0, float(np.sort(sizes)[-1 - rare]))


class RewardLimiter:
    """Holds an outlying reward to ten times the largest so far.

    That raises the largest tenfold, so a real jackpot is learned in full once it has come a few times. An absurd
    one must be common first.
    """

    def __init__(self, largest: float | None = None) -> None:
        self.largest = largest
        self._watch = ScaleWatch()
        self._episodes = 0.0  # since the last outlier
        self._recent: deque[tuple[int, float]] = deque(maxlen=_RECURRENCES)  # outliers, and the episodes they took

    def limit(self, rewards: np.ndarray, episodes: int | None = None) -> np.ndarray:
        """The same array, unless it holds an outlier. `episodes` is how many end in it; by default, one a row."""
        self._episodes += len(rewards) if episodes is None else episodes + len(rewards) / _LONGEST_EPISODE
        size = np.abs(rewards)
        peak = float(size.max())
        usual = max(1.0, self.largest or 0.0)
        if peak <= RARE_FACTOR * usual:
            self._watch.reset()
            self.largest = max(usual, peak)
            return rewards
        outliers = find_outliers(size, self.largest)
        if self._watch.has_shifted(outliers) or not outliers.any() or self._recurs(int(outliers.sum())):
            self.largest = peak
            self._recent.clear()
            return rewards
        self.largest = float(size[~outliers].max(initial=usual))
        bound = _REWARD_GROWTH * self.largest
        if size[outliers].min() <= _ABSURD_FACTOR * self.largest:
            self.largest = bound
        return rewards.clip(-bound, bound)

    def _recurs(self, outliers: int) -> bool:
        """Whether they are a prize that is often won, however few of the steps pay it."""
        self._recent.append((outliers, self._episodes))
        self._episodes = 0.0
        wins, episodes = np.sum(self._recent, axis=0)
        return len(self._recent) == _RECURRENCES and wins >= _COMMON * episodes
