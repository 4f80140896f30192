"""LaProp (Ziyin et al., 2020) with adaptive gradient clipping (Brock et al., 2021)."""

import math
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from rollcage.nets.layers import Array, Namespace, Params
from rollcage.spaces.spec import Arrays

_TILE = 64
_CLIP, _SMALLEST_NORM = 0.3, 1e-3
_MOMENTUM, _SQUARES, _EPSILON = 0.9, 0.999, 1e-20


class Moments(NamedTuple):
    updates: Array
    squares: Array
    momentum: Array


class Tiling:
    """Parameters as the rows of one matrix, each tensor padded to whole rows.

    Every tensor's norm then takes two operations in all, where two for each would take seconds to compile.
    """

    def __init__(self, params: Arrays) -> None:
        self._shapes = {name: params[name].shape for name in sorted(params)}  # a checkpoint keeps no order
        self._rows = np.array([-(-params[name].size // _TILE) for name in self._shapes])

    def pack(self, params: Params, xp: Namespace = np) -> Array:
        parts = []
        for name in self._shapes:
            gap = -params[name].size % _TILE
            parts += [params[name].ravel(), *[np.zeros(gap, np.float32)] * bool(gap)]
        return xp.concatenate(parts).reshape(-1, _TILE)

    def unpack(self, tiles: Array) -> Params:
        flat, starts = tiles.ravel(), (_TILE * (self._rows.cumsum() - self._rows)).tolist()
        places = zip(self._shapes.items(), starts, strict=True)
        return {name: flat[start : start + math.prod(shape)].reshape(shape) for (name, shape), start in places}

    def rows_of(self, prefix: str) -> slice:
        """Those of the tensors whose names begin so. Sorting has made them neighbours."""
        found = [index for index, name in enumerate(self._shapes) if name.startswith(prefix)]
        return slice(int(self._rows[: found[0]].sum()), int(self._rows[: found[-1] + 1].sum()))

    def clip(self, gradient: Array, weights: Array) -> Array:
        """Hold each tensor's gradient to a share of that tensor's own norm."""
        owner = np.repeat(np.arange(len(self._rows), dtype=np.int32), self._rows)

        def norms(tiles: Array) -> Array:
            return jnp.sqrt(jax.ops.segment_sum((tiles**2).sum(1), owner, len(self._rows), indices_are_sorted=True))

        most = _CLIP * jnp.maximum(norms(weights), _SMALLEST_NORM)
        return gradient * (most / jnp.maximum(most, norms(gradient)))[owner, None]


def step(weights: Array, gradient: Array, moments: Moments, lr: Array, warmup: int) -> tuple[Array, Moments]:
    """Unlike Adam, it scales the gradient first and takes the momentum of the result."""
    updates = moments.updates + 1
    squares = _SQUARES * moments.squares + (1 - _SQUARES) * gradient**2
    scaled = gradient / (jnp.sqrt(squares / _seen(_SQUARES, updates)) + _EPSILON)
    momentum = _MOMENTUM * moments.momentum + (1 - _MOMENTUM) * scaled
    rate = lr * jnp.minimum(1, moments.updates / warmup) if warmup else lr
    return weights - rate / _seen(_MOMENTUM, updates) * momentum, Moments(updates, squares, momentum)


def _seen(decay: float, updates: Array) -> Array:
    """The weight that a moving average which began at zero has gathered."""
    return -jnp.expm1(updates * jnp.log1p(decay - 1))
