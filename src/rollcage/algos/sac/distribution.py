"""SAC's action distribution: a real number with two bounds is a normal sample passed through tanh."""

import numpy as np

from rollcage.nets.distribution import Distribution
from rollcage.nets.layers import Array, Namespace

_LEAST_LOG_STD = np.array(-10.0, np.float32)
_MOST_LOG_STD = np.array(2.0, np.float32)


class SquashedDistribution(Distribution):
    """A network's outputs are those of a `Distribution`, and then the log deviation of each real."""

    def split(self, xp: Namespace, raw: Array) -> tuple[Array, Array]:
        return raw[:, : self.width], xp.minimum(xp.maximum(raw[:, self.width :], _LEAST_LOG_STD), _MOST_LOG_STD)

    def squash(self, xp: Namespace, reals: Array) -> Array:
        return xp.tanh(reals) if self.is_bounded.all() else xp.where(self.is_bounded, xp.tanh(reals), reals)

    def squash_from(self, xp: Namespace, x: Array, column: int) -> Array:
        """Action rows or outputs, whose reals begin at this column."""
        if not self.reals:
            return x
        reals = self.squash(xp, x[:, column:])
        return xp.concatenate([x[:, :column], reals], axis=1) if column else reals
