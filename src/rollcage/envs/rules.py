"""The rules that a step must obey, whoever played it: one copy, a batch or a compiled scan.

Adapters write what the game gave, unchecked. These rules then read arrays with a row for each step of each seat: a
collector passes one tick at a time, and a scan a whole rollout.
"""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from rollcage.errors import BadValue, Mismatch
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.spec import Arrays
from rollcage.spaces.values import LARGEST, Reader

# How an episode ended. REPEATED is added if the game gave no usable final observation, so the last one stands in.
TERMINATED = 1
TRUNCATED = 2
REPEATED = 4
# One of these may be added too, until the rollout is settled.
UNUSABLE = 8  # the final observation is yet to be replaced
SHOWN = 16  # it is where the seat's next observation would be
_NOT_FINITE_AT_END = "A terminated episode's last observation isn't finite: repeated the one before."
_LARGEST_SQUARE = LARGEST * LARGEST

Refusals = Iterator[tuple[int, Mismatch]]  # each row that breaks a rule, and how


class StepRules:
    """For one role."""

    def __init__(self, reader: Reader, codec: ActionCodec) -> None:
        self._reader = reader
        self._codec = codec
        self._floats = [leaf for leaf in reader.space.leaves if leaf.dtype.kind == "f"]

    def bad_rewards(self, reward: np.ndarray) -> Refusals:
        for row in np.flatnonzero(~(np.abs(reward) < LARGEST)).tolist():
            size = ", too large to learn from" if math.isfinite(reward[row]) else ""
            remedy = "Return a finite reward; end the episode for a failure."
            yield row, BadValue(f"The reward is {reward[row]}{size}.", remedy)

    def bad_observations(self, obs: Mapping[str, np.ndarray]) -> Refusals:
        errors: dict[int, BadValue] = {}
        for leaf in self._floats:
            values = obs[leaf.name]
            is_good = (np.abs(values) < np.float64(LARGEST)).reshape(len(values), -1).all(axis=1)
            for row in np.flatnonzero(~is_good).tolist():
                errors.setdefault(row, self._reader.not_finite(leaf, values[row]))
        return iter(sorted(errors.items()))

    def bad_finals(self, ending: np.ndarray, final: Arrays) -> Refusals:
        """Those that can be forgiven are marked in `ending` instead."""
        for row, error in self.bad_observations(final):
            if ending[row]:
                try:
                    ending[row] = self.without_final(ending[row], error)
                except BadValue:
                    yield row, error

    def without_final(self, ending: int, error: Mismatch) -> int:
        """Nothing bootstraps from after a termination, so a NaN there needn't cost the last reward."""
        if not ending & TERMINATED:
            raise error
        self._reader.repairs.setdefault(("", "final"), _NOT_FINITE_AT_END)
        return ending | REPEATED | UNUSABLE

    def bad_masks(self, mask: np.ndarray, deciding: np.ndarray) -> Refusals:
        for row in (self._codec.leave_nothing(mask) & deciding).nonzero()[0].tolist():
            yield row, self._codec.nothing_legal(mask[row])


def look_finite(arrays: list[np.ndarray]) -> bool:
    """A quick screen of flat arrays, with one dot product each. Huge values can fail it, and still obey the rules."""
    for values in arrays:  # noqa: SIM110, since a generator would cost more than the products
        if not float(values.dot(values)) < _LARGEST_SQUARE:
            return False
    return True
