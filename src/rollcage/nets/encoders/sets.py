"""The encoder of a list of things, or of a padded table. Neither their order nor the padding changes what it pools."""

from collections.abc import Mapping

import numpy as np

from rollcage.nets.encoders.interface import EncoderSpec, Scale
from rollcage.nets.inputs import is_present
from rollcage.nets.layers import Array, Namespace, Params, init_dense, linear, orthogonal, relu, stop_gradient
from rollcage.spaces.spec import Arrays

_UNITS = 32
_HEADS = 4
_FAR = 1e9
_NORM_EPSILON = 1e-3


class SetEncoder:
    """Two layers read each thing beside the context. Attention and a maximum then pool them, and their count follows.

    Attention averages, so it can't tell one enemy of a kind from none until it has learned where to look. The maximum
    can from the start.

    A world model's policy sees no list, so can't point into one. For it the first `places` things follow, in order.
    """

    pooled_width = 2 * _UNITS + 1

    def __init__(self, spec: EncoderSpec) -> None:
        self.name = spec.name
        self.items = spec.items
        self.parts = [item for item in spec.items if not item.leaf.is_count]
        self.frames = spec.frames
        self.context_width = spec.context_width
        self.capacity = self.parts[0].leaf.shape[0]
        self.slots = spec.frames * self.capacity
        # Things of all stacked frames are pooled together, each marked with its frame.
        self._marks = np.eye(spec.frames, dtype=np.float32).repeat(self.capacity, axis=0)
        self.inputs = sum(item.width for item in self.parts) // self.capacity + (spec.frames if spec.frames > 1 else 0)
        per_thing = (self.inputs + _UNITS + _HEADS) * _UNITS
        self.weight_count = per_thing + spec.context_width * _UNITS
        self.multiplications = self.slots * per_thing + spec.context_width * _UNITS
        self.guesses = spec.guesses if self.items[0].leaf.is_count else self.slots
        self.places = spec.places
        self._ordered_width = spec.places * (self.inputs + 1)
        self.width = self.pooled_width + self._ordered_width
        self.predicted_width = self.guesses * self.inputs + 1 + self._ordered_width

    def init(self, rng: np.random.Generator) -> Arrays:
        params = init_dense(rng, f"{self.name}.thing", self.inputs, _UNITS)
        params |= init_dense(rng, f"{self.name}.hidden", _UNITS, _UNITS)
        params |= init_dense(rng, f"{self.name}.attention", _UNITS, _HEADS, gain=1.0)
        if self.context_width:
            params[f"{self.name}.context"] = orthogonal(rng, self.context_width, _UNITS, gain=0.5)
        return params

    def arrange(self, xp: Namespace, obs: Mapping[str, Array], scale: Scale) -> Array:
        """[batch, slot, inputs + 1]. The last column is 1 where there is a thing, and the other rows are all zero."""
        present = xp.astype(is_present(xp, self.items, obs), np.float32).reshape(-1, self.slots, 1)
        columns = []
        for item in self.parts:
            x = obs[item.name].reshape(-1, item.columns)
            x = item.code(xp, x) if item.is_coded else scale(item, x)
            columns.append(x.reshape(-1, self.slots, x.shape[1]) * present)
        if self.frames > 1:
            columns.append(present * self._marks)
        return xp.concatenate([*columns, present], axis=2)

    def __call__(self, xp: Namespace, params: Params, arranged: Array, context: Array | None) -> Array:
        present = arranged[:, :, self.inputs :]
        x = each_slot(xp, params, f"{self.name}.thing", arranged[:, :, : self.inputs])
        if context is not None:
            x = x + context.dot(params[f"{self.name}.context"])[:, None]
        x = each_slot(xp, params, f"{self.name}.hidden", relu(xp, x))
        # Without the norm, far things have the largest features, and pooling loses those near the middle.
        size = xp.sqrt((x * x).sum(2, keepdims=True) * (1 / _UNITS) + _NORM_EPSILON)
        x = relu(xp, x) * (present / size)

        logits = each_slot(xp, params, f"{self.name}.attention", x) + (present - 1) * _FAR
        odds = xp.exp(logits - stop_gradient(xp, logits.max(1, keepdims=True))) * present
        weights = odds / xp.maximum(odds.sum(1, keepdims=True), 1.0)  # the sum is below 1 only for an empty list
        by_head = x.reshape(-1, self.slots, _HEADS, _UNITS // _HEADS) * weights[:, :, :, None]
        attended = by_head.sum(1).reshape(-1, _UNITS)
        ordered = [self._in_order(xp, arranged)] if self.places else []
        return xp.concatenate([attended, x.max(1), _size_of(xp, present), *ordered], axis=1)

    def prediction_error(self, xp: Namespace, predicted: Array, arranged: Array) -> Array:
        """The Chamfer distance, which ignores order: from each thing to the nearest guess, and back.

        As many guesses count as there are things, and their number is guessed too.
        """
        things = arranged[:, :, : self.inputs]
        present = arranged[:, :, self.inputs]
        end = self.guesses * self.inputs
        guesses = predicted[:, :end].reshape(-1, self.guesses, self.inputs)
        counted = xp.astype(np.arange(self.guesses) < present.sum(1, keepdims=True), np.float32)
        squares = ((things[:, :, None] - guesses[:, None]) ** 2).sum(3)  # [batch, thing, guess]
        to_guess = (squares + (1 - counted[:, None]) * _FAR).min(2) * present
        to_thing = (squares + (1 - present[:, :, None]) * _FAR).min(1) * counted
        count_error = (predicted[:, end] - _size_of(xp, present[:, :, None])[:, 0]) ** 2
        error = (to_guess.sum(1) + to_thing.sum(1)) / 2 + count_error
        if self.places:
            error = error + ((predicted[:, end + 1 :] - self._in_order(xp, arranged)) ** 2).sum(1)
        return error

    def _in_order(self, xp: Namespace, arranged: Array) -> Array:
        """Zeros where there are more things than places. No action can pick from such a list, so its order is noise."""
        if self.places >= self.slots:
            return xp.pad(arranged, ((0, 0), (0, self.places - self.slots), (0, 0))).reshape(-1, self._ordered_width)
        fits = 1 - arranged[:, self.places :, self.inputs :].max(1)
        return arranged[:, : self.places].reshape(-1, self._ordered_width) * fits


def each_slot(xp: Namespace, params: Params, layer: str, x: Array) -> Array:
    """A dense layer on [batch, slot, width]."""
    y = linear(xp, params, layer, x.reshape(-1, x.shape[2]))
    return y.reshape(-1, x.shape[1], y.shape[1])


def _size_of(xp: Namespace, present: Array) -> Array:
    return xp.log(1 + present.sum(1)) * 0.5
