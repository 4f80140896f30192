"""The encoders of images and grids."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from rollcage.nets.encoders.interface import EncoderSpec, Scale
from rollcage.nets.layers import (
    Array,
    Namespace,
    Params,
    conv,
    init_conv,
    init_dense,
    init_layer_norm,
    layer_norm,
    linear,
    relu,
    space_to_depth,
    with_border,
)
from rollcage.spaces.spec import Arrays

_ROOMY = 10  # cells a side. A border would add half to the cost of such a grid, but a smaller one needs its edges.


class _Conv(NamedTuple):
    """One layer. Its stride is folded into channels first, and `kernel` and `inputs` count after that."""

    stride: int
    kernel: int
    inputs: int
    outputs: int

    @property
    def weight_count(self) -> int:
        return self.kernel * self.kernel * self.inputs * self.outputs


def _image_layers(sides: Sequence[int], channels: int) -> list[_Conv]:
    stride = 4 if min(sides) >= 36 else 2
    return [
        _Conv(stride=stride, kernel=2, inputs=channels * stride * stride, outputs=32),
        _Conv(stride=2, kernel=2, inputs=32 * 2 * 2, outputs=64),
        _Conv(stride=1, kernel=3, inputs=64, outputs=64),
    ]


def _grid_layers(channels: Sequence[int]) -> list[_Conv]:
    return [
        _Conv(stride=1, kernel=3, inputs=inputs, outputs=outputs) for inputs, outputs in itertools.pairwise(channels)
    ]


class ConvEncoder:
    """Convolutions, then a dense layer. Images get the stack of Mnih et al. (2015); grids get 3×3 layers."""

    def __init__(self, spec: EncoderSpec) -> None:
        self.name = spec.name
        [self.item] = [item] = spec.items
        self.frames = spec.frames
        self.width = spec.features
        channels = spec.frames * item.channels
        self.has_norm = spec.sparse_grids and item.encoder == "grid"
        if item.encoder == "image":
            self.layers = _image_layers(item.sides, channels)
            self.border = 0
        else:
            self.layers = _grid_layers([channels, *spec.grid_channels])
            # Each layer trims one cell all round; pad so that small boards keep at least four a side.
            shortest = min(item.sides)
            needed = min(4, shortest) + 2 * len(self.layers)
            least = 0 if spec.sparse_grids and shortest >= _ROOMY else 1
            self.border = max(least, math.ceil((needed - shortest) / 2))

        sides = [side + 2 * self.border for side in item.sides]
        self.multiplications = 0
        for layer in self.layers:
            sides = [side // layer.stride - layer.kernel + 1 for side in sides]
            channels = layer.outputs
            self.multiplications += math.prod(sides) * layer.weight_count
        self.flat_width = math.prod(sides) * channels
        self.multiplications += self.flat_width * self.width
        self.weight_count = sum(layer.weight_count for layer in self.layers) + self.flat_width * self.width

    def init(self, rng: np.random.Generator) -> Arrays:
        params = init_dense(rng, f"{self.name}.dense", self.flat_width, self.width)
        for index, layer in enumerate(self.layers):
            params |= init_conv(rng, f"{self.name}.conv{index}", layer.kernel, layer.inputs, layer.outputs)
        return params | (init_layer_norm(f"{self.name}.dense", self.width) if self.has_norm else {})

    def arrange(self, xp: Namespace, obs: Mapping[str, Array], scale: Scale) -> Array:
        """Pixels stay bytes."""
        item = self.item
        x = item.channels_last(xp, obs[item.name], self.frames)
        x = scale(item, x.reshape(-1, item.channels)).reshape(-1, *x.shape[1:])
        if item.encoder == "image":
            return space_to_depth(xp, x, self.layers[0].stride)
        return with_border(xp, x, self.border) if self.border else x

    def __call__(self, xp: Namespace, params: Params, arranged: Array, context: Array | None) -> Array:
        x = xp.astype(arranged, np.float32) * (1 / 255) if self.item.is_pixels else arranged
        for index, layer in enumerate(self.layers):
            if index > 0 and layer.stride > 1:  # `arrange` has folded the first
                x = space_to_depth(xp, x, layer.stride)
            x = relu(xp, conv(xp, params, f"{self.name}.conv{index}", x))
        x = linear(xp, params, f"{self.name}.dense", x.reshape(-1, self.flat_width))
        return relu(xp, layer_norm(xp, params, f"{self.name}.dense", x) if self.has_norm else x)
