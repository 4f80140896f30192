"""Let an action pick a place in a list (as in pointer networks: Vinyals et al., 2015).

No space says whether an action does, or how its options line up with the places. So each thing gets a score for every
usual way of lining them up, and all scores start at zero.
"""

from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from rollcage.nets.encoder import Encoder
from rollcage.nets.encoders.sets import SetEncoder, each_slot
from rollcage.nets.layers import Array, Namespace, Params, init_dense, orthogonal, relu
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.spec import Arrays

_UNITS = 32
_FIRST_GAIN = 0.25  # scores that mean nothing wander, in proportion to it
_MOST_OTHERS = 8  # options, such as moves, that come before the first place
_MOST_VERBS = 4  # neighbouring options that are about one place
_MOST_PICKS = 8  # choices of one leaf that may each pick a place
_MOST_ORDERS = 32  # options of a choice that is made for each thing


class Alignment(NamedTuple):
    """Some options, and the place that each would stand for."""

    label: Hashable
    options: np.ndarray  # columns of the logits
    places: np.ndarray


def alignments(codec: ActionCodec) -> Iterator[Alignment]:
    start = 0
    for leaf in codec.choice_leaves:
        firsts = start + np.cumsum(leaf.counts) - leaf.counts
        start += int(leaf.counts.sum())
        if leaf.size > 1:  # the first choice is about the first thing, and so on
            for option in range(min(leaf.counts.min(), _MOST_ORDERS)):
                yield Alignment((leaf.name, "each", option), firsts + option, np.arange(leaf.size))
        if leaf.size <= _MOST_PICKS and leaf.kind != "multi_binary":
            for element, (first, count) in enumerate(zip(firsts, leaf.counts, strict=True)):
                for skipped, stride in _layouts(count):
                    options = np.arange(first + skipped, first + count, stride)
                    yield Alignment((leaf.name, element, skipped, stride), options, np.arange(len(options)))


def _layouts(options: int) -> list[tuple[int, int]]:
    """The first option that stands for a place, and how many further on the next one is."""
    layouts = [(others, 1) for others in range(min(options, _MOST_OTHERS + 1))]
    return layouts + [(verb, verbs) for verbs in range(2, min(options // 2, _MOST_VERBS) + 1) for verb in range(verbs)]


class Pointer:
    """Two layers read each thing of one list beside the context. No weight depends on the list's capacity."""

    def __init__(self, name: str, things: SetEncoder, codec: ActionCodec, context_width: int) -> None:
        self.name = name
        self.things = things
        self.key = things.items[0].key
        self.context_width = context_width
        self.options = codec.mask_width
        found = list(alignments(codec))
        self.labels = [each.label for each in found]
        self._reach = max(len(each.places) for each in found)
        self.places = min(things.capacity, self._reach)
        self._sources = self._sources_of(found)
        per_thing = (things.inputs + _UNITS + len(found)) * _UNITS
        self.weight_count = per_thing + context_width * _UNITS
        self.multiplications = self.places * per_thing + context_width * _UNITS

    def init(self, rng: np.random.Generator) -> Arrays:
        params = init_dense(rng, f"{self.name}.thing", self.things.inputs, _UNITS)
        params |= init_dense(rng, f"{self.name}.hidden", _UNITS, _UNITS)
        params |= init_dense(rng, f"{self.name}.scores", _UNITS, len(self.labels), gain=0.0)
        params[f"{self.name}.context"] = orthogonal(rng, self.context_width, _UNITS, gain=0.5)
        return params | {f"{self.name}.gain": np.full(self.options, _FIRST_GAIN, np.float32)}

    def __call__(self, xp: Namespace, params: Params, arranged: Array, context: Array) -> Array:
        """[batch, option]"""
        inputs = self.things.inputs
        newest = self.things.slots - self.things.capacity  # of the stacked frames
        slots = arranged[:, newest : newest + self.places]
        x = each_slot(xp, params, f"{self.name}.thing", slots[:, :, :inputs])
        x = relu(xp, x + context.dot(params[f"{self.name}.context"])[:, None])
        x = relu(xp, each_slot(xp, params, f"{self.name}.hidden", x))
        scores = each_slot(xp, params, f"{self.name}.scores", x) * slots[:, :, inputs:]
        scores = xp.pad(scores.reshape(-1, self.places * len(self.labels)), ((0, 0), (0, 1)))
        terms = xp.take(scores, self._sources.ravel(), axis=1).reshape(-1, *self._sources.shape)
        # Where the options reach only a few of the things, they seldom stand for places, and scores would be noise.
        count = arranged[:, newest:, inputs:].sum(1)
        reached = self._reach / xp.maximum(count, float(self._reach))
        return terms.sum(1) * params[f"{self.name}.gain"] * (reached * reached)

    def _sources_of(self, found: list[Alignment]) -> np.ndarray:
        """[term, option]: the scores that add up to each option's. One past the last score is a zero."""
        sources = np.full((len(found), self.options), self.places * len(found))
        terms = np.zeros(self.options, int)
        for column, each in enumerate(found):
            options = each.options[: self.places]
            sources[terms[options], options] = each.places[: self.places] * len(found) + column
            terms[options] += 1
        return sources[: terms.max()]


class Pointers:
    """Those of one head: a pointer for each set that its encoder reads, if the action has choices."""

    def __init__(self, head: str, encoder: Encoder, codec: ActionCodec, context_width: int, enabled: bool) -> None:
        sets = [each for each in encoder.by_key.values() if isinstance(each, SetEncoder) and enabled and codec.counts]
        self.head = head
        self.each = [Pointer(f"{head}.pointer{index}", each, codec, context_width) for index, each in enumerate(sets)]

    def init(self, rng: np.random.Generator) -> Arrays:
        return {name: array for pointer in self.each for name, array in pointer.init(rng).items()}

    def add_to(
        self,
        xp: Namespace,
        params: Params,
        outputs: Array,
        context: Array,
        arranged: Mapping[str, Array],
        first: int = 0,
    ) -> Array:
        """`outputs` are what the head made of `context`. Their options begin at column `first`."""
        for pointer in self.each:
            scores = pointer(xp, params, arranged[pointer.key], context)
            outputs = outputs + xp.pad(scores, ((0, 0), (first, outputs.shape[1] - first - pointer.options)))
        return outputs

    def times(self, params: Arrays, factor: float) -> Arrays:
        """The parameters that change to make every score that many times as large."""
        return {f"{pointer.name}.gain": params[f"{pointer.name}.gain"] * factor for pointer in self.each}
