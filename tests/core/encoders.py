"""Custom encoders, in plain JAX so that a worker or a fixture can name them without Flax."""

import jax
import jax.numpy as jnp


class Gated:
    """Reads any input, flattened."""

    def __init__(self, width=16):
        self.width = width

    def init(self, key, x):
        inputs = x[0].size
        return {"w": jax.random.normal(key, (inputs, 2 * self.width)) / inputs**0.5, "b": jnp.zeros(2 * self.width)}

    def apply(self, params, x):
        value, gate = jnp.split(x.reshape(len(x), -1) @ params["w"] + params["b"], 2, axis=-1)
        return jax.nn.gelu(value) * jax.nn.softmax(gate) * self.width


class Pooled:
    """A convolution, a norm and attention over places, on [batch, height, width, channel]."""

    def init(self, key, x):
        first, second = jax.random.split(key)
        return [jax.random.normal(first, (3, 3, x.shape[-1], 4)) / 3, jax.random.normal(second, (4, 4))]

    def apply(self, params, x):
        kernel, query = params
        x = jax.lax.conv_general_dilated(x, kernel, (2, 2), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC"))
        x = jax.nn.standardize(jax.nn.softplus(x), epsilon=0.1).reshape(len(x), -1, 4)[:, ::3]
        weights = jax.nn.softmax(jnp.einsum("bqc,bkc->bqk", x[:, :2] @ query, x))
        return jax.lax.stop_gradient(x.mean(1)) + (weights @ x).max(1)


class Applies(Gated):
    """A function of the gated features."""

    def __init__(self, function):
        super().__init__()
        self.function = function

    def apply(self, params, x):
        return self.function(super().apply(params, x))
