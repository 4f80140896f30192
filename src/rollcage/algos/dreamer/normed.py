"""Dreamer's layers: linear, then RMS norm, then SiLU. They compute in their weights' type; norms, in float32."""

import math

import numpy as np

from rollcage.nets.layers import Array, Namespace, Params, dense
from rollcage.spaces.spec import Arrays

_NORM_EPSILON = 1e-4
_TRUNCATION_GAIN = 1.1368  # restores the variance that cutting at ±2 takes away


def truncated_normal(rng: np.random.Generator, shape: tuple[int, ...], fan_in: int, scale: float = 1.0) -> np.ndarray:
    values = rng.standard_normal(math.prod(shape), np.float32)
    while len(outside := np.flatnonzero(np.abs(values) > 2)):
        values[outside] = rng.standard_normal(len(outside), np.float32)
    return values.reshape(shape) * np.float32(scale * _TRUNCATION_GAIN / math.sqrt(fan_in))


def init_linear(
    rng: np.random.Generator, name: str, inputs: int, outputs: int, scale: float = 1.0, fan_in: int | None = None
) -> Arrays:
    weights = truncated_normal(rng, (inputs, outputs), fan_in or inputs, scale)
    return {f"{name}.w": weights, f"{name}.b": np.zeros(outputs, np.float32)}


def init_norm(name: str, width: int) -> Arrays:
    return {f"{name}.scale": np.ones(width, np.float32)}


def init_layer(rng: np.random.Generator, name: str, inputs: int, outputs: int, fan_in: int | None = None) -> Arrays:
    return init_linear(rng, name, inputs, outputs, fan_in=fan_in) | init_norm(name, outputs)


def init_blocks(
    rng: np.random.Generator, blocks: int, inputs: int, outputs: int, fan_in: int | None = None
) -> np.ndarray:
    """The fan-in is the whole input's width, although each block reads only its share."""
    return truncated_normal(rng, (blocks, inputs // blocks, outputs // blocks), fan_in or inputs)


def cast(xp: Namespace, x: Array, dtype: np.dtype | type) -> Array:
    return x if x.dtype == dtype else xp.astype(x, dtype)


def linear(xp: Namespace, params: Params, name: str, x: Array) -> Array:
    return dense(params, name, cast(xp, x, params[name + ".w"].dtype))


def block_linear(xp: Namespace, weights: Array, x: Array) -> Array:
    """Each block of weights turns its own slice of the inputs into its own slice of the outputs."""
    blocks, inputs, outputs = weights.shape
    by_block = xp.transpose(cast(xp, x, weights.dtype).reshape(-1, blocks, inputs), (1, 0, 2))
    return xp.transpose(by_block @ weights, (1, 0, 2)).reshape(-1, blocks * outputs)


def activate(xp: Namespace, params: Params, name: str, x: Array) -> Array:
    """RMS norm over the last axis, then SiLU."""
    wide = cast(xp, x, np.float32)
    mean_square = (wide * wide).sum(len(x.shape) - 1, keepdims=True) * (1 / x.shape[-1])
    half_normed = wide * (0.5 / xp.sqrt(mean_square + _NORM_EPSILON))
    half = cast(xp, half_normed * params[name + ".scale"], x.dtype)
    return half * xp.tanh(half) + half  # y · sigmoid(y), which can't overflow in this form


def layer(xp: Namespace, params: Params, name: str, x: Array) -> Array:
    return activate(xp, params, name, linear(xp, params, name, x))


def symlog(xp: Namespace, x: Array) -> Array:
    return xp.sign(x) * xp.log(1 + xp.abs(x))


class NormedMLP:
    """Normalised layers and, given `outputs`, a linear one whose result is float32."""

    def __init__(self, name: str, inputs: int, units: int, layers: int, outputs: int = 0, scale: float = 1.0) -> None:
        self.name = name
        self.inputs = inputs
        self.units = units
        self.outputs = outputs
        self.scale = scale
        self.hidden = [f"{name}.{index}" for index in range(layers)]

    def init(self, rng: np.random.Generator) -> Arrays:
        params: Arrays = {}
        if self.outputs:
            params |= init_linear(rng, f"{self.name}.out", self.units, self.outputs, self.scale)
        for index, name in enumerate(self.hidden):
            params |= init_layer(rng, name, self.units if index else self.inputs, self.units)
        return params

    def __call__(self, xp: Namespace, params: Params, x: Array) -> Array:
        for name in self.hidden:
            x = layer(xp, params, name, x)
        if not self.outputs:
            return x
        return cast(xp, linear(xp, params, f"{self.name}.out", x), np.float32)
