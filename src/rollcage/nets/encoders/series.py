"""The encoder of a window of readings: a table of [time, channel], newest row last."""

from collections.abc import Mapping

import numpy as np

from rollcage.nets.encoders.interface import EncoderSpec, Scale
from rollcage.nets.layers import Array, Namespace, Params, init_dense, linear, relu
from rollcage.spaces.spec import Arrays

_FILTERS = 16
_TAPS = 3  # patches that a filter spans
_MOST_PATCHES = 128
_POOLED = 4  # patches, between the two convolutions
_HISTORY_FEATURES = 16
_HISTORY_GAIN = 0.25


class SeriesEncoder:
    """Its features are the newest row as it is, and then a few that are learned from the history.

    Those come from means over spans that double in length going back, which say when something happened, and from
    convolutions pooled over the whole window, which find a pattern wherever it is. They begin faint, so that a long
    history of noise can't drown the newest row.
    """

    def __init__(self, spec: EncoderSpec) -> None:
        self.name = spec.name
        [self.item] = spec.items
        self.frames = spec.frames
        [self.length] = self.item.sides
        self.channels = spec.frames * self.item.channels
        self.spans = _spans(self.length)
        self.patch = -(-self.length // _MOST_PATCHES)  # rows
        self.patches = self.length // self.patch
        self.width = self.channels + _HISTORY_FEATURES
        self.predicted_width = len(self.spans) * self.channels

        first = self.patch * self.channels * _TAPS * _FILTERS
        second = _TAPS * _FILTERS * _FILTERS
        self.history_width = self.predicted_width - self.channels + 4 * _FILTERS
        last = self.history_width * _HISTORY_FEATURES
        self.weight_count = first + second + last
        self.multiplications = self.patches * (first + second // _POOLED) + last

    def init(self, rng: np.random.Generator) -> Arrays:
        gain = 1 / np.sqrt(_TAPS)
        params = init_dense(rng, f"{self.name}.conv0", self.patch * self.channels, _TAPS * _FILTERS, gain)
        params |= init_dense(rng, f"{self.name}.conv1", _FILTERS, _TAPS * _FILTERS, gain)
        return params | init_dense(rng, f"{self.name}.history", self.history_width, _HISTORY_FEATURES, _HISTORY_GAIN)

    def arrange(self, xp: Namespace, obs: Mapping[str, Array], scale: Scale) -> Array:
        """[batch, span + time, channel]: the mean of each span, newest first, and then the readings."""
        item = self.item
        x = scale(item, obs[item.name].reshape(-1, item.channels)).reshape(-1, self.frames, self.length, item.channels)
        if self.frames > 1:
            x = xp.transpose(x, (0, 2, 1, 3))
        x = x.reshape(-1, self.length, self.channels)
        means = [x[:, start:stop].sum(1, keepdims=True) * (1 / (stop - start)) for start, stop in self.spans]
        return xp.concatenate([*means, x[:, self.length - self.patches * self.patch :]], axis=1)

    def __call__(self, xp: Namespace, params: Params, arranged: Array, context: Array | None) -> Array:
        spans = len(self.spans)
        fine = self._convolve(
            xp, params, "conv0", arranged[:, spans:].reshape(-1, self.patches, self.patch * self.channels)
        )
        pooled = min(_POOLED, self.patches)
        groups = self.patches // pooled
        x = fine[:, self.patches - groups * pooled :].reshape(-1, groups, pooled, _FILTERS).max(2)
        coarse = self._convolve(xp, params, "conv1", x)

        history = [arranged[:, 1:spans].reshape(-1, (spans - 1) * self.channels)]
        for found in (fine, coarse):
            history += [found.max(1), found.sum(1) * (1 / found.shape[1])]
        learned = xp.tanh(linear(xp, params, f"{self.name}.history", xp.concatenate(history, axis=1)))
        return xp.concatenate([arranged[:, 0], learned * _HISTORY_GAIN], axis=1)

    def prediction_error(self, xp: Namespace, predicted: Array, arranged: Array) -> Array:
        """Of the spans' means. Most of a window was in the one before, so its every reading would only be a burden."""
        means = arranged[:, : len(self.spans)].reshape(-1, self.predicted_width)
        return ((predicted - means) ** 2).sum(1)

    def _convolve(self, xp: Namespace, params: Params, layer: str, x: Array) -> Array:
        """Along time, with zeros from before the window. One product gives every tap, which are shifted and added."""
        time = x.shape[1]
        taps = linear(xp, params, f"{self.name}.{layer}", x.reshape(-1, x.shape[2])).reshape(-1, time, _TAPS, _FILTERS)
        padded = xp.pad(taps, ((0, 0), (_TAPS - 1, 0), (0, 0), (0, 0)))
        total = padded[:, :time, 0]
        for tap in range(1, _TAPS):
            total = total + padded[:, tap : tap + time, tap]
        return relu(xp, total)


def _spans(length: int) -> list[tuple[int, int]]:
    """Stretches of 1, 1, 2, 4… rows that cover the window, going back from its end."""
    spans = []
    stop = length
    while stop > 0:
        start = max(0, stop - max(1, length - stop))
        spans.append((start, stop))
        stop = start
    return spans
