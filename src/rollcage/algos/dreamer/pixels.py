"""Dreamer's two image stacks. Each goes down to one cell per 16×16 pixels, and back up."""

import itertools
import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rollcage.algos.dreamer.normed import activate, cast, init_linear, init_norm, layer, linear, symlog
from rollcage.nets.inputs import Input
from rollcage.nets.layers import Array, Namespace, Params, convolve, depth_to_space, space_to_depth
from rollcage.spaces.spec import Arrays

_CELL = 16
_KERNEL = 5
_BLOCKS = 3  # how many blocks of 2×2 pixels that kernel reaches, along an axis
_FAINTEST = 0.05  # nearer to black or white, a sigmoid passes too little gradient


class Canvas:
    """An image leaf, padded to whole cells and scaled from 0 to 1 by its bounds, or with symlog if it has none."""

    def __init__(self, item: Input) -> None:
        self.item = item
        self.channels = item.channels
        height, width = item.sides
        self.rows = math.ceil(height / _CELL)
        self.columns = math.ceil(width / _CELL)
        self.shape = self.rows * _CELL, self.columns * _CELL, item.channels
        self._below = self.rows * _CELL - height
        self._right = self.columns * _CELL - width
        self.is_bounded = item.black_and_white is not None
        low, high = item.black_and_white or (0.0, 0.0)
        self._low = low
        self._span = high - low
        self.centre = 0.5 if self.is_bounded else 0.0  # of the scaled values

    def pad(self, xp: Namespace, x: Array) -> Array:
        """[batch, height, width, channels] as [batch, *self.shape]."""
        if self._below or self._right:
            return xp.pad(x, ((0, 0), (0, self._below), (0, self._right), (0, 0)))
        return x

    def scale(self, xp: Namespace, x: Array) -> Array:
        x = cast(xp, x, np.float32)
        return (x - self._low) * (1 / self._span) if self.is_bounded else symlog(xp, x)


class _Stage(NamedTuple):
    """A layer of a stack: it turns `patch` cells of `fine` channels into one of `coarse`, or back."""

    patch: int
    fine: int
    coarse: int


class ImageStack:
    """The sizes and parameters of a stack. A subclass has its layers."""

    def __init__(self, canvas: Canvas, stages: list[_Stage], init_weights: Callable[..., Arrays]) -> None:
        self.canvas = canvas
        self.patch = stages[0].patch  # pixels whose channels lie side by side in the outermost layers
        self.channels = stages[-1].coarse
        self.width = canvas.rows * canvas.columns * self.channels
        self._stages = stages
        self._init_weights = init_weights

    def init_down(self, rng: np.random.Generator, name: str) -> Arrays:
        params: Arrays = {}
        for index, (patch, fine, coarse) in enumerate(self._stages):
            params |= self._init_weights(rng, f"{name}.{index}", patch * fine, coarse)
            params |= init_norm(f"{name}.{index}", coarse)
        return params

    def init_up(self, rng: np.random.Generator, name: str) -> Arrays:
        params: Arrays = {}
        for index, (patch, fine, coarse) in enumerate(self._stages):
            params |= self._init_weights(rng, f"{name}.{index}", coarse, patch * fine)
            if index > 0:
                params |= init_norm(f"{name}.{index}", fine)
        return params


class LightStack(ImageStack):
    """Convolutions whose kernel equals their stride: 4, 2 and 2.

    `arrange` orders the pixels so that every patch is contiguous at every level. Each layer is then one matrix
    product, with nothing gathered or transposed.
    """

    def __init__(self, canvas: Canvas, depth: int) -> None:
        stages = [
            _Stage(patch=16, fine=canvas.channels, coarse=4 * depth),
            _Stage(patch=4, fine=4 * depth, coarse=6 * depth),
            _Stage(patch=4, fine=6 * depth, coarse=8 * depth),
        ]
        super().__init__(canvas, stages, init_linear)

    def arrange(self, xp: Namespace, x: Array) -> Array:
        canvas = self.canvas
        x = x.reshape(-1, 2, 2, 4, canvas.columns, 2, 2, 4 * canvas.channels)
        return xp.transpose(x, (0, 4, 1, 5, 2, 6, 3, 7)).reshape(-1, math.prod(canvas.shape))

    def restore(self, x: np.ndarray) -> np.ndarray:
        """The inverse of `arrange`."""
        x = x.reshape(-1, self.canvas.columns, 2, 2, 2, 2, 4, 4 * self.canvas.channels)
        return x.transpose(0, 2, 4, 6, 1, 3, 5, 7).reshape(-1, *self.canvas.shape)

    def centred(self, params: Arrays, down: str, up: str, arranged: np.ndarray) -> Arrays:
        """Outermost layers that start from these frames' usual colour: the encoder subtracts it, the decoder draws it.

        Otherwise the background swamps the small things on it, which can go unseen for a thousand updates.
        """
        canvas = self.canvas
        pixels = canvas.scale(np, arranged[:, unpadded(self)]).reshape(-1, canvas.channels)
        patch = np.tile(np.median(pixels, axis=0), self.patch)
        drawn = np.clip(patch, _FAINTEST, 1 - _FAINTEST)
        layers = {
            f"{up}.0.b": np.log(drawn / (1 - drawn)) if canvas.is_bounded else patch,
            f"{up}.0.w": params[f"{up}.0.w"] * 0.1,
        }
        if not canvas.item.graph:  # or else a custom encoder reads it
            layers[f"{down}.0.b"] = -(patch - canvas.centre) @ params[f"{down}.0.w"]
        return layers

    def down(self, xp: Namespace, params: Params, name: str, x: Array) -> Array:
        for index, stage in enumerate(self._stages):
            x = layer(xp, params, f"{name}.{index}", x.reshape(-1, stage.patch * stage.fine))
        return x

    def up(self, xp: Namespace, params: Params, name: str, x: Array) -> Array:
        x = x.reshape(-1, self.channels)
        for index, stage in reversed(list(enumerate(self._stages))):
            x = linear(xp, params, f"{name}.{index}", x)
            if index > 0:
                x = activate(xp, params, f"{name}.{index}", x.reshape(-1, stage.fine))
        return x.reshape(-1, math.prod(self.canvas.shape))


class FullStack(ImageStack):
    """The paper's: four 5×5 convolutions with 2×2 max-pooling, and four with nearest-neighbour upsampling."""

    def __init__(self, canvas: Canvas, depth: int) -> None:
        channels = canvas.channels, 2 * depth, 3 * depth, 4 * depth, 4 * depth
        super().__init__(canvas, [_Stage(1, *pair) for pair in itertools.pairwise(channels)], _init_conv)

    def arrange(self, xp: Namespace, x: Array) -> Array:
        return x.reshape(-1, math.prod(self.canvas.shape))

    def restore(self, x: np.ndarray) -> np.ndarray:
        return x.reshape(-1, *self.canvas.shape)

    def down(self, xp: Namespace, params: Params, name: str, x: Array) -> Array:
        x = x.reshape(-1, *self.canvas.shape)
        for index in range(len(self._stages)):
            x = _conv_then_pool(xp, params, f"{name}.{index}", x)
            x = activate(xp, params, f"{name}.{index}", x)
        return x

    def up(self, xp: Namespace, params: Params, name: str, x: Array) -> Array:
        for index in reversed(range(len(self._stages))):
            x = _upsample_then_conv(xp, params, f"{name}.{index}", x)
            if index > 0:
                x = activate(xp, params, f"{name}.{index}", x)
        return x.reshape(-1, math.prod(self.canvas.shape))


STACKS: dict[str, type[LightStack | FullStack]] = {"light": LightStack, "full": FullStack}


def unpadded(stack: LightStack | FullStack) -> np.ndarray:
    """Which values of an arranged image come from the game."""
    everywhere = np.ones((1, *stack.canvas.item.sides, stack.canvas.channels), bool)
    return stack.arrange(np, stack.canvas.pad(np, everywhere))[0]


def _init_conv(rng: np.random.Generator, name: str, inputs: int, outputs: int) -> Arrays:
    params = init_linear(rng, name, _KERNEL * _KERNEL * inputs, outputs)
    return params | {f"{name}.w": params[f"{name}.w"].reshape(_KERNEL, _KERNEL, inputs, outputs)}


def _conv_then_pool(xp: Namespace, params: Params, name: str, x: Array) -> Array:
    weights = params[name + ".w"]
    _, height, width, inputs = x.shape
    outputs = weights.shape[-1]
    if getattr(xp, "prefers_folding", False):
        folded = _fold(xp, weights).reshape(_BLOCKS, _BLOCKS, 4 * inputs, 4 * outputs)
        y = _same_conv(xp, space_to_depth(xp, x, 2), folded)
        pooled = y.reshape(-1, height // 2, width // 2, 4, outputs).max(3)
    else:
        y = _same_conv(xp, x, weights)
        pooled = y.reshape(-1, height // 2, 2, width // 2, 2, outputs).max(4).max(2)
    return pooled + params[name + ".b"]


def _upsample_then_conv(xp: Namespace, params: Params, name: str, x: Array) -> Array:
    """Upsampling makes a block's four pixels equal, so their weights are added instead: 9 products do for 25."""
    folded = _fold(xp, params[name + ".w"]).sum(2)
    y = _same_conv(xp, x, folded.reshape(*folded.shape[:3], -1))
    return depth_to_space(xp, y, 2) + params[name + ".b"]


def _fold(xp: Namespace, weights: Array) -> Array:
    """The same convolution between blocks of 2×2 pixels, as [down, across, pixel in, input, pixel out, output]."""
    block, source, target = np.indices((_BLOCKS, 2, 2))
    tap = 2 * block + source - target
    is_tap = (tap[..., None] == np.arange(_KERNEL)).astype(weights.dtype)  # [block, source, target, tap]
    folded = xp.einsum("dsty,auvx,yxio->dasuitvo", is_tap, is_tap, weights, optimize=True)
    return folded.reshape(_BLOCKS, _BLOCKS, 4, weights.shape[2], 4, weights.shape[3])


def _same_conv(xp: Namespace, x: Array, weights: Array) -> Array:
    border = len(weights) // 2
    padded = xp.pad(cast(xp, x, weights.dtype), ((0, 0), (border, border), (border, border), (0, 0)))
    return convolve(xp, padded, weights)
