"""A user's encoder, whose layers are a stored graph."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from rollcage.errors import InputError, RunError
from rollcage.nets.custom.stored import NOT_FINITE_REMEDY, StoredGraph
from rollcage.nets.encoders.interface import EncoderSpec, Scale
from rollcage.nets.encoders.sets import SetEncoder
from rollcage.nets.graph import Shape
from rollcage.nets.inputs import Input, Inputs
from rollcage.nets.layers import Array, Namespace, Params
from rollcage.settings.net import CustomEncoderSetting
from rollcage.spaces.spec import Arrays
from rollcage.spaces.values import LARGEST

_TYPICAL = 3.0  # the size of a reading that is scaled


class CustomEncoder:
    """It gives the graph a leaf in its own shape, or a list as `SetEncoder` arranges it."""

    def __init__(self, spec: EncoderSpec) -> None:
        self.item = spec.items[0]
        assert self.item.graph
        self.graph = self.item.graph
        self.shape = _input_shape(spec.items, spec.frames)
        if self.graph.input_shape != self.shape:
            problem = f"The encoder {self.graph.name} was stored for x of shape {self.graph.input_shape}"
            raise InputError(f"{problem}, but '{self.item.key}' gives {self.shape}.\n  Train a new run.")
        self._list = SetEncoder(spec) if self.item.leaf.list_name else None
        self._names = [f"{spec.name}.{path}" for path in self.graph.parameters]
        self.width = self.graph.width
        self.weight_count = self.graph.weight_count
        self.multiplications = self.graph.multiplications
        self.predicted_width = self._list.predicted_width if self._list else math.prod(self.shape)

    def init(self, rng: np.random.Generator) -> Arrays:
        """A graph from a checkpoint has no `init`. Its NaNs hold the places of the weights that came with it."""
        seed = int(rng.integers(2**31))
        if self.graph.draw:
            arrays = list(self.graph.draw(seed).values())
        else:
            arrays = [np.full(shape, np.nan, np.float32) for shape in self.graph.parameters.values()]
        return dict(zip(self._names, arrays, strict=True))

    def arrange(self, xp: Namespace, obs: Mapping[str, Array], scale: Scale) -> Array:
        """Pixels stay bytes."""
        if self._list:
            return self._list.arrange(xp, obs, scale)
        item = self.item
        x = obs[item.name]
        if item.is_coded:
            x = item.code(xp, x.reshape(-1, item.columns))
        elif item.is_spatial:
            x = scale(item, item.channels_last(xp, x).reshape(-1, item.columns))
            inner = item.inner_channels
            x = xp.transpose(x.reshape(-1, math.prod(item.sides), item.columns // inner, inner), (0, 2, 1, 3))
        else:
            x = scale(item, x.reshape(-1, item.columns))
        return x.reshape(-1, *self.shape)

    def __call__(self, xp: Namespace, params: Params, arranged: Array, context: Array | None) -> Array:
        """No NaN may reach a game. An actor stops at one; compiled code and exports can't, and take it for zero."""
        features = self.graph(xp, [params[name] for name in self._names], self._as_floats(xp, arranged))
        if xp is not np:
            return xp.where(xp.abs(features) < LARGEST, features, 0.0)
        if not np.isfinite(features).all():
            problem = f"The encoder {self.graph.name} gave NaN or infinity for observation '{self.item.key}'."
            raise RunError(f"{problem}\n  {NOT_FINITE_REMEDY} Then train a new run.")
        return features

    def prediction_error(self, xp: Namespace, predicted: Array, arranged: Array) -> Array:
        if self._list:
            return self._list.prediction_error(xp, predicted, arranged)
        return ((predicted - self._as_floats(xp, arranged).reshape(-1, self.predicted_width)) ** 2).sum(1)

    def _as_floats(self, xp: Namespace, arranged: Array) -> Array:
        return xp.astype(arranged, np.float32) * (1 / 255) if self.item.is_pixels else arranged


def with_graphs(
    inputs: Inputs, encoders: Mapping[str, CustomEncoderSetting], frames: int = 1, is_scaled: bool = True
) -> Inputs:
    """Give each input that has a custom encoder its graph."""
    items: list[Input] = []
    for key, each in itertools.groupby(inputs.items, lambda item: item.key):
        group = list(each)
        graph = _graph_for(encoders[key], group, frames, is_scaled) if key in encoders else None
        items += (replace(item, graph=graph) for item in group)
    return replace(inputs, items=tuple(items))


def _graph_for(
    encoder: CustomEncoderSetting, items: Sequence[Input], frames: int, is_scaled: bool
) -> StoredGraph | None:
    """None for spaces that no policy of a resumed run learns from, and that are only sized up."""
    shape = _input_shape(items, frames)
    if shape not in encoder.graphs and encoder.load:
        from rollcage.nets.custom.capture import capture  # it brings in JAX

        encoder.graphs[shape] = capture(encoder.load(), shape, _probes(items, frames, is_scaled))
    return encoder.graphs.get(shape)


def _probes(items: Sequence[Input], frames: int, is_scaled: bool) -> Arrays:
    """The ordinary values of `x` at which a division, a root or a logarithm tends to fail."""
    first = items[0]
    rng = np.random.default_rng(0)
    shape = _input_shape(items, frames)

    def observed(count: int, spread: float) -> np.ndarray:
        obs = {item.name: _made_up(item, (frames, *item.shape), spread, is_scaled, rng) for item in items}
        if first.leaf.is_count:
            obs[first.name] = np.full(frames, count)
            x = SetEncoder(EncoderSpec("", tuple(items), frames)).arrange(np, obs, lambda _, values: values)
        else:
            x = first.code(np, obs[first.name].reshape(frames, -1)) if first.is_coded else obs[first.name]
        return x.reshape(shape).astype(np.float32)

    if first.leaf.is_count:
        counts = {"an empty list": 0, "a list of one thing": 1, "a full list": int(first.leaf.high)}
        probes = {case: observed(count, 1.0) for case, count in counts.items()}
        return probes | {"a list of things whose values are zero": observed(2, 0.0)}
    zeros = "a black picture" if first.is_pixels else "an observation of zeros"
    return {"an ordinary observation": observed(0, 1.0), zeros: observed(0, 0.0)}


def _made_up(item: Input, shape: Shape, spread: float, is_scaled: bool, rng: np.random.Generator) -> np.ndarray:
    """Values as they are after scaling. With no `spread`, the nearest to zero that a game is likely to give."""
    values = rng.uniform(-_TYPICAL, _TYPICAL, shape)
    if item.is_pixels:
        return spread * np.abs(values) / _TYPICAL
    if is_scaled and item.is_reading:  # they are hardly ever all at their means
        return values
    values = (spread * values).clip(np.min(item.leaf.low), np.max(item.leaf.high))
    return values if item.leaf.dtype.kind == "f" else values.round()


def _input_shape(items: Sequence[Input], frames: int) -> Shape:
    """Of `x`, without the batch."""
    item = items[0]
    if item.leaf.list_name:
        things = SetEncoder(EncoderSpec("", tuple(items), frames))
        return things.slots, things.inputs + 1
    shape = (item.width,) if item.is_coded or not item.shape else item.shape
    return (frames, *shape) if frames > 1 else shape
