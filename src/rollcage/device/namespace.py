"""The array namespace that layers train with."""

from functools import partial
from typing import Any

import jax
import jax.numpy as jnp

from rollcage.device import winograd
from rollcage.device.products import patch_conv2d, tall_product
from rollcage.device.selection import on_cpu
from rollcage.nets.layers import Array, Params

_FEW_CHANNELS = 16  # below this, Winograd's transforms cost more than the products that they save


class _Namespace:
    """`jax.numpy`, and the operations that layers take from a namespace when it has them."""

    relu = staticmethod(jax.nn.relu)
    stop_gradient = staticmethod(jax.lax.stop_gradient)

    def __getattr__(self, name: str) -> Any:
        return getattr(jnp, name)

    @staticmethod
    def dense(params: Params, name: str, x: Array) -> Array:
        return _Namespace.matrix_product(x, params[f"{name}.w"]) + params[f"{name}.b"]

    @staticmethod
    def matrix_product(x: Array, weights: Array) -> Array:
        is_tall = on_cpu() and x.ndim == weights.ndim == 2 and len(x) >= weights.shape[1]
        return tall_product(x, weights) if is_tall else x @ weights

    @staticmethod
    def conv2d(x: Array, weights: Array) -> Array:
        if on_cpu():
            return patch_conv2d(x, weights) if x.shape[3] < _FEW_CHANNELS else winograd.conv2d(x, weights)
        return jax.lax.conv_general_dilated(x, weights, (1, 1), "VALID", dimension_numbers=("NHWC", "HWIO", "NHWC"))

    @staticmethod
    def scatter_sum(places: Array, values: Array, size: int) -> Array:
        return jax.vmap(partial(jax.ops.segment_sum, num_segments=size))(values, places)

    @property
    def prefers_folding(self) -> bool:
        """Whether a convolution is quicker with pixels folded into its channels, although it multiplies more."""
        return on_cpu()


xp = _Namespace()
