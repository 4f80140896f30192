"""What the encoder of one key is built from, and what it does."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from rollcage.nets.inputs import Input
from rollcage.nets.layers import Array, Namespace, Params
from rollcage.spaces.spec import Arrays

# Brings [row, item.columns] values to about unit size, as float32. Pixels stay bytes.
Scale = Callable[[Input, Array], Array]


@dataclass(frozen=True)
class EncoderSpec:
    """The choices that shape one key's encoder."""

    name: str  # begins the name of each of its parameters
    items: tuple[Input, ...]  # one, or the leaves of a list
    frames: int = 1
    features: int = 0  # of an image or a grid
    grid_channels: tuple[int, ...] = ()
    sparse_grids: bool = False  # as in `NetworkSpec`
    context_width: int = 0
    # Of a set, for a world model.
    guesses: int = 0  # things of a list that it predicts
    places: int = 0  # that it also reads and predicts in order


class KeyEncoder(Protocol):
    """Layers that turn one observation key into features. It holds no weights, and works in any namespace."""

    width: int  # of its features
    weight_count: int
    multiplications: int  # for one observation

    def init(self, rng: np.random.Generator) -> Arrays: ...

    def arrange(self, xp: Namespace, obs: Mapping[str, Array], scale: Scale) -> Array:
        """The part that has no trained weights. Leaves are [batch, *shape], or [batch, frames, *shape]."""

    def __call__(self, xp: Namespace, params: Params, arranged: Array, context: Array | None) -> Array:
        """[batch, width]. `context` is the rest of the observation, if this kind of encoder reads it."""


class PredictedEncoder(KeyEncoder, Protocol):
    """An encoder whose input a world model can learn to predict. Images have decoders of their own instead."""

    predicted_width: int

    def prediction_error(self, xp: Namespace, predicted: Array, arranged: Array) -> Array:
        """[batch]: the squared error of [batch, predicted_width]."""
