"""The number that rewards are divided by when they are drawn, so that one set of defaults suits every game."""

import math
from dataclasses import asdict, dataclass, fields
from typing import Self

import numpy as np

from rollcage.spaces.spec import Arrays

_LARGEST_RETURN = 5.0  # once scaled


@dataclass
class ReturnMoments:
    """Of the discounted return so far in each episode. They are saved with the policy, whose values they scale."""

    count: float = 0.0
    mean: float = 0.0
    squares: float = 0.0  # about the mean
    largest: float = 0.0

    @property
    def divisor(self) -> float:
        """The deviation, or more if a rare reward would otherwise be blown up."""
        deviation = math.sqrt(self.squares / max(self.count, 1))
        return max(deviation, self.largest / _LARGEST_RETURN) or 1.0

    def to_arrays(self) -> Arrays:
        return {f"returns.{name}": np.array(value) for name, value in asdict(self).items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(*(float(arrays.get(f"returns.{field.name}", 0.0)) for field in fields(cls)))


class RewardScale:
    """Keeps the moments up with play."""

    def __init__(self, gamma: float, moments: ReturnMoments) -> None:
        self.moments = moments
        self._gamma = gamma
        self._running: dict[int, float] = {}  # by seat

    def update(self, rows: np.ndarray) -> None:
        """Take in replay's rows."""
        moments = self.moments
        for seat, is_first, reward in rows[["seat", "first", "reward"]].tolist():
            if is_first:
                self._running[seat] = 0.0
                continue
            total = self._running[seat] = self._gamma * self._running.get(seat, 0.0) + reward
            moments.count += 1
            shift = total - moments.mean
            moments.mean += shift / moments.count
            moments.squares += shift * (total - moments.mean)
            moments.largest = max(moments.largest, abs(total))


def reward_unit(params: Arrays) -> float:
    """What a stored policy's values must be multiplied by, to be in the game's rewards."""
    return ReturnMoments.from_arrays(params).divisor
