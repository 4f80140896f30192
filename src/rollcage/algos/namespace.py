"""The array namespace that layers train with."""

from typing import Any

import jax
import jax.numpy as jnp

from rollcage.algos.device import on_cpu
from rollcage.nets.layers import Array, patches


class _Namespace:
    """`jax.numpy`, and the operations that layers take from a namespace when it has them."""

    relu = staticmethod(jax.nn.relu)
    stop_gradient = staticmethod(jax.lax.stop_gradient)

    def __getattr__(self, name: str) -> Any:
        return getattr(jnp, name)

    @staticmethod
    def conv2d(x: Array, weights: Array) -> Array:
        if not on_cpu():
            return jax.lax.conv_general_dilated(x, weights, (1, 1), "VALID", dimension_numbers=("NHWC", "HWIO", "NHWC"))
        # XLA's own CPU convolution is many times slower inside a loop.
        kernel, outputs = weights.shape[0], weights.shape[-1]
        y = patches(jnp, x, kernel) @ weights.reshape(-1, outputs)
        return y.reshape(-1, x.shape[1] - kernel + 1, x.shape[2] - kernel + 1, outputs)


xp = _Namespace()
