"""The number that rewards are divided by when they are drawn, so that one set of defaults suits every game."""

import math

import numpy as np

from rollcage.algos.common.moments import RunningMoments
from rollcage.spaces.spec import Arrays

_LARGEST_RETURN = 5.0  # once scaled
_STORED = ("returns.count", "returns.mean", "returns.squares", "returns.largest")


class RewardScale:
    """Measures the discounted return so far in each episode. It is saved with the policy, whose values it scales."""

    def __init__(self, gamma: float, seats: int, saved: Arrays) -> None:
        """`saved` is empty, or holds what `arrays` gave."""
        count, mean, squares, self._largest = (float(saved.get(name, 0.0)) for name in _STORED)
        self._moments = RunningMoments(count, mean, squares / max(count, 1))
        self._gamma = gamma
        self._running = np.zeros(seats)

    @property
    def divisor(self) -> float:
        """The deviation, or more if a rare reward would otherwise be blown up."""
        return max(math.sqrt(self._moments.variance), self._largest / _LARGEST_RETURN) or 1.0

    def arrays(self) -> Arrays:
        count, mean, variance = self._moments
        return dict(zip(_STORED, map(np.array, (count, mean, count * variance, self._largest)), strict=True))

    def update(self, rows: np.ndarray) -> None:
        """Take in replay's rows, which come seat by seat."""
        seats = rows["seat"]
        discount = np.where(rows["first"], 0.0, self._gamma)
        begins_seat = np.diff(seats, prepend=-1) != 0
        ends_seat = np.roll(begins_seat, -1)
        carried = begins_seat * discount * self._running[seats]
        returns = _discounted_sums(rows["reward"] + carried, discount * ~begins_seat)
        self._running[seats[ends_seat]] = returns[ends_seat]
        returns = returns[~rows["first"]]
        if len(returns):
            self._moments = self._moments.merged(RunningMoments(len(returns), returns.mean(), returns.var()))
            self._largest = max(self._largest, float(np.abs(returns).max()))


def reward_unit(params: Arrays) -> float:
    """What a stored policy's values must be multiplied by, to be in the game's rewards."""
    return RewardScale(gamma=0.0, seats=0, saved=params).divisor


def _discounted_sums(sums: np.ndarray, discount: np.ndarray) -> np.ndarray:
    """In place: each value, plus its discount times the sum before. Each pass doubles how far back the sums reach."""
    reach = 1
    while discount[reach:].any():
        sums[reach:] += discount[reach:] * sums[:-reach]
        discount[reach:] *= discount[:-reach]
        reach *= 2
    return sums
