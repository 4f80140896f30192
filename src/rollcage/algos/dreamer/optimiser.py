"""LaProp (Ziyin et al., 2020) with adaptive gradient clipping (Brock et al., 2021)."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from rollcage.algos.common.flat import Packing
from rollcage.nets.layers import Array, Namespace, Params
from rollcage.spaces.spec import Arrays

_TILE = 64
_CLIP = 0.3
_SMALLEST_NORM = 1e-3
_MOMENTUM = 0.9
_SQUARES = 0.999
_EPSILON = 1e-20


class OptimiserState(NamedTuple):
    """The optimiser's state. The moving averages are tiled like the weights."""

    updates: Array
    squares: Array
    momentum: Array


class Tiling(Packing):
    """Parameters as the rows of one matrix, each tensor padded to whole rows.

    Every tensor's norm then takes two operations in all, where two for each would take seconds to compile.
    """

    def __init__(self, params: Arrays) -> None:
        super().__init__(params, padded_to=_TILE)
        self._rows = np.diff([*(span.start for span in self.spans.values()), self.size]) // _TILE

    def pack(self, params: Params, xp: Namespace = np) -> Array:
        return super().pack(params, xp).reshape(-1, _TILE)

    def unpack(self, vector: Array) -> Params:
        return super().unpack(vector.ravel())

    def rows_of(self, prefix: str) -> slice:
        """Those of the tensors whose names begin so. Sorting has made them neighbours."""
        found = [index for index, name in enumerate(self.shapes) if name.startswith(prefix)]
        start = self._rows[: min(found)].sum()
        stop = self._rows[: max(found) + 1].sum()
        return slice(int(start), int(stop))

    def clip(self, gradient: Array, weights: Array) -> Array:
        """Hold each tensor's gradient to a share of that tensor's own norm."""
        owner = np.repeat(np.arange(len(self._rows), dtype=np.int32), self._rows)

        def norms(tiles: Array) -> Array:
            return jnp.sqrt(jax.ops.segment_sum((tiles**2).sum(1), owner, len(self._rows), indices_are_sorted=True))

        most = _CLIP * jnp.maximum(norms(weights), _SMALLEST_NORM)
        return gradient * (most / jnp.maximum(most, norms(gradient)))[owner, None]


def step(
    weights: Array, gradient: Array, moments: OptimiserState, lr: Array, warmup: int
) -> tuple[Array, OptimiserState]:
    """Unlike Adam, it scales the gradient first and takes the momentum of the result."""
    updates = moments.updates + 1
    squares = _SQUARES * moments.squares + (1 - _SQUARES) * gradient**2
    scaled = gradient / (jnp.sqrt(squares / _seen(_SQUARES, updates)) + _EPSILON)
    momentum = _MOMENTUM * moments.momentum + (1 - _MOMENTUM) * scaled
    rate = lr * jnp.minimum(1, moments.updates / warmup) if warmup else lr
    return weights - rate / _seen(_MOMENTUM, updates) * momentum, OptimiserState(updates, squares, momentum)


def _seen(decay: float, updates: Array) -> Array:
    """The weight that a moving average which began at zero has gathered."""
    return -jnp.expm1(updates * jnp.log1p(decay - 1))
