"""Dense and convolutional layers. Parameters are one flat dict, keyed `<layer>.w` and `<layer>.b`."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from rollcage.spaces.spec import Arrays

Array = Any  # NumPy's, JAX's, or a node of an exported graph
Namespace = Any
Params = dict[str, Array]

HIDDEN_GAIN = math.sqrt(2)
_NORM_EPSILON = 1e-5


def orthogonal(rng: np.random.Generator, rows: int, columns: int, gain: float) -> np.ndarray:
    q, r = np.linalg.qr(rng.standard_normal((max(rows, columns), min(rows, columns)), np.float32))
    q *= np.sign(np.diag(r))
    return np.ascontiguousarray(gain * (q if rows >= columns else q.T), np.float32)


def init_dense(rng: np.random.Generator, name: str, inputs: int, outputs: int, gain: float = HIDDEN_GAIN) -> Arrays:
    return {f"{name}.w": orthogonal(rng, inputs, outputs, gain), f"{name}.b": np.zeros(outputs, np.float32)}


def dense(params: Params, name: str, x: Array) -> Array:
    return x.dot(params[name + ".w"]) + params[name + ".b"]  # for small arrays, `dot` is twice as quick as `@`


def linear(xp: Namespace, params: Params, name: str, x: Array) -> Array:
    """`dense`, in the namespace's own form if it has a quicker one."""
    return getattr(xp, "dense", dense)(params, name, x)


def init_layer_norm(name: str, width: int) -> Arrays:
    return {f"{name}.gain": np.ones(width, np.float32), f"{name}.shift": np.zeros(width, np.float32)}


def layer_norm(xp: Namespace, params: Params, name: str, x: Array) -> Array:
    share = 1 / x.shape[1]
    centred = x - x.sum(1, keepdims=True) * share
    deviation = xp.sqrt((centred * centred).sum(1, keepdims=True) * share + _NORM_EPSILON)
    return centred * (1 / deviation) * params[name + ".gain"] + params[name + ".shift"]


def relu(xp: Namespace, x: Array) -> Array:
    return xp.relu(x) if xp is not np and hasattr(xp, "relu") else xp.maximum(x, 0.0)


def sigmoid(xp: Namespace, x: Array) -> Array:
    return xp.tanh(x * 0.5) * 0.5 + 0.5  # can't overflow, unlike 1 / (1 + exp(-x))


def join_columns(xp: Namespace, parts: list[Array]) -> Array:
    """[batch, width] arrays side by side. A single one is returned as it is, which saves a copy or a graph node."""
    return parts[0] if len(parts) == 1 else xp.concatenate(parts, axis=1)


def scatter_sum(xp: Namespace, places: Array, values: Array, size: int) -> Array:
    """[row, size]: each of a row's values is added at its place. Every namespace but NumPy has this."""
    if xp is not np:
        return xp.scatter_sum(places, values, size)
    flat = (places + size * np.arange(len(places))[:, None]).ravel()
    return np.bincount(flat, values.ravel(), size * len(places)).astype(values.dtype).reshape(-1, size)


def stop_gradient(xp: Namespace, x: Array) -> Array:
    """Only a namespace that takes gradients has anything to stop."""
    return xp.stop_gradient(x) if hasattr(xp, "stop_gradient") else x


class MLP:
    """Hidden layers, each perhaps with a layer norm before its activation, then a linear output."""

    def __init__(self, name: str, sizes: Sequence[int], activation: str, has_norm: bool = False) -> None:
        self.has_norm = has_norm
        self.sizes = tuple(sizes)
        self.activation = activation
        names = [f"{name}.{index}" for index in range(len(sizes) - 1)]
        self.hidden = names[:-1]
        self.output = names[-1]

    @property
    def weight_count(self) -> int:
        return sum(inputs * outputs for inputs, outputs in itertools.pairwise(self.sizes))

    def init(self, rng: np.random.Generator, output_gain: float) -> Arrays:
        params = init_dense(rng, self.output, self.sizes[-2], self.sizes[-1], output_gain)
        for index, layer in enumerate(self.hidden):
            params |= init_dense(rng, layer, self.sizes[index], self.sizes[index + 1])
            if self.has_norm:
                params |= init_layer_norm(layer, self.sizes[index + 1])
        return params

    def __call__(self, xp: Namespace, params: Params, x: Array) -> Array:
        return linear(xp, params, self.output, self.last_hidden(xp, params, x))

    def last_hidden(self, xp: Namespace, params: Params, x: Array) -> Array:
        for layer in self.hidden:
            x = linear(xp, params, layer, x)
            if self.has_norm:
                x = layer_norm(xp, params, layer, x)
            x = xp.tanh(x) if self.activation == "tanh" else relu(xp, x)
        return x


def init_conv(rng: np.random.Generator, name: str, kernel: int, inputs: int, outputs: int) -> Arrays:
    params = init_dense(rng, name, kernel * kernel * inputs, outputs)
    return params | {f"{name}.w": params[f"{name}.w"].reshape(kernel, kernel, inputs, outputs)}


def conv(xp: Namespace, params: Params, name: str, x: Array) -> Array:
    return convolve(xp, x, params[name + ".w"]) + params[name + ".b"]


def convolve(xp: Namespace, x: Array, weights: Array) -> Array:
    """Stride 1, no padding. x: [batch, height, width, inputs]; weights: [kernel, kernel, inputs, outputs].

    Every namespace but NumPy has this as `conv2d`.
    """
    if xp is not np:
        return xp.conv2d(x, weights)
    kernel, _, inputs, outputs = weights.shape
    x = np.ascontiguousarray(x)
    batch, height, width, _ = x.shape
    # By hand, since `sliding_window_view` takes longer than a small board's products.
    shape = batch, height - kernel + 1, width - kernel + 1, kernel, kernel * inputs
    patches = np.ndarray(shape, x.dtype, x, strides=(*x.strides[:3], x.strides[1], x.itemsize))
    y = patches.reshape(-1, kernel * kernel * inputs).dot(weights.reshape(-1, outputs))
    return y.reshape(*patches.shape[:3], outputs)


def with_border(xp: Namespace, x: Array, border: int) -> Array:
    """Zeros all round [batch, height, width, channels]."""
    if xp is not np:
        return xp.pad(x, ((0, 0), (border, border), (border, border), (0, 0)))
    batch, height, width, channels = x.shape
    padded = np.zeros((batch, height + 2 * border, width + 2 * border, channels), x.dtype)  # `np.pad` takes 40 µs
    padded[:, border:-border, border:-border] = x
    return padded


def space_to_depth(xp: Namespace, x: Array, stride: int) -> Array:
    """Fold stride×stride blocks into channels, which turns a strided convolution into a stride-1 one."""
    height = x.shape[1] // stride
    width = x.shape[2] // stride
    channels = x.shape[3]
    x = x[:, : height * stride, : width * stride].reshape(-1, height, stride, width, stride * channels)
    return xp.transpose(x, (0, 1, 3, 2, 4)).reshape(-1, height, width, stride * stride * channels)


def depth_to_space(xp: Namespace, x: Array, stride: int) -> Array:
    """The inverse of `space_to_depth`."""
    _, height, width, depth = x.shape
    x = xp.transpose(x.reshape(-1, height, width, stride, depth // stride), (0, 1, 3, 2, 4))
    return x.reshape(-1, height * stride, width * stride, depth // stride**2)
