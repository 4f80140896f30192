"""From observations to one feature vector: scaled values, one-hots, and the features of each other key."""

import itertools
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from rollcage.nets.encoders.convolutions import ConvEncoder
from rollcage.nets.encoders.custom import CustomEncoder
from rollcage.nets.encoders.interface import EncoderSpec, KeyEncoder
from rollcage.nets.encoders.series import SeriesEncoder
from rollcage.nets.encoders.sets import SetEncoder
from rollcage.nets.inputs import Input, Inputs
from rollcage.nets.layers import Array, Namespace, Params, join_columns
from rollcage.nets.scaling import InputScaling
from rollcage.spaces.spec import Arrays

VECTOR = ""  # the key of all vectors, joined; no leaf has an empty name
_HEAVY = 400_000  # multiplications for one observation

# By `Input.encoder`. Vectors, whose encoder is "mlp", have no layers of their own.
_BUILT_IN: dict[str, Callable[[EncoderSpec], KeyEncoder]] = {
    "image": ConvEncoder,
    "grid": ConvEncoder,
    "series": SeriesEncoder,
    "set": SetEncoder,
}


class Encoder:
    """The feature extractor of every network. Its output is each key encoder's features, then the vectors."""

    def __init__(
        self, inputs: Inputs, common: EncoderSpec, scaling: InputScaling, rest_width: int | None = None
    ) -> None:
        """It reads `common.items`. `rest_width` is for a subclass that has other features in place of the vectors."""
        self.inputs = inputs
        self.scaling = scaling
        self.frames = common.frames
        self.vectors = [item for item in common.items if item.is_vector]
        self.width = self.frames * sum(item.width for item in self.vectors) if rest_width is None else rest_width

        others = (item for item in common.items if not item.is_vector)
        groups = [tuple(group) for _, group in itertools.groupby(others, lambda item: item.key)]
        self.specs: dict[str, EncoderSpec] = {}
        self.by_key: dict[str, KeyEncoder] = {}
        # Sets read the features of everything else, so they come last.
        self._sets = [group[0].key for group in groups if group[0].encoder == "set" and not group[0].graph]
        context_width = self.width
        for index, group in sorted(enumerate(groups), key=lambda pair: pair[1][0].key in self._sets):
            first = group[0]
            spec = replace(common, name=f"{common.name}.{index}", items=group, context_width=context_width)
            encoder = CustomEncoder(spec) if first.graph else _BUILT_IN[first.encoder](spec)
            self.specs[first.key] = spec
            self.by_key[first.key] = encoder
            self.width += encoder.width
            if first.key not in self._sets:
                context_width += encoder.width

    @property
    def is_heavy(self) -> bool:
        """Whether a minibatch's activations would fall out of a CPU's cache."""
        has_images = any(item.encoder == "image" for item in self.inputs.items)
        return has_images or sum(each.multiplications for each in self.by_key.values()) > _HEAVY

    def init(self, rng: np.random.Generator) -> Arrays:
        return {name: array for each in self.by_key.values() for name, array in each.init(rng).items()}

    def init_stats(self) -> Arrays:
        return self.scaling.init()

    def scale(self, xp: Namespace, stats: Params, item: Input, x: Array) -> Array:
        """[..., item.columns] readings, as the layers get them."""
        return self.scaling(xp, stats, item, x)

    def arrange(self, xp: Namespace, stats: Params, obs: Mapping[str, Array]) -> dict[str, Array]:
        """The part that has no trained weights, so a learner does it once for all epochs.

        Each leaf of `obs` is [batch, *shape], or [batch, frames, *shape] when frames are stacked.
        """
        arranged = self._arrange_vectors(xp, stats, obs)
        if self.by_key:
            arranged |= self._arrange_keys(xp, stats, obs)
        return arranged

    def __call__(self, xp: Namespace, params: Params, arranged: Mapping[str, Array]) -> Array:
        if not self.by_key:
            return arranged[VECTOR]
        vectors = [arranged[VECTOR]] if self.vectors else []
        return join_columns(xp, self._encode_keys(xp, params, arranged, vectors) + vectors)

    def _arrange_vectors(self, xp: Namespace, stats: Params, obs: Mapping[str, Array]) -> dict[str, Array]:
        parts = []
        for item in self.vectors:
            x = obs[item.leaf.name]
            if len(x.shape) != 2 or self.frames > 1:
                x = x.reshape(-1, item.leaf.size)
            x = item.code(xp, x) if item.is_coded else self.scale(xp, stats, item, x)
            parts.append(x.reshape(-1, self.frames * item.width) if self.frames > 1 else x)
        return {VECTOR: join_columns(xp, parts)} if parts else {}

    def _arrange_keys(self, xp: Namespace, stats: Params, obs: Mapping[str, Array]) -> dict[str, Array]:
        scale = partial(self.scale, xp, stats)
        return {key: each.arrange(xp, obs, scale) for key, each in self.by_key.items()}

    def _encode_keys(
        self, xp: Namespace, params: Params, arranged: Mapping[str, Array], rest: list[Array]
    ) -> list[Array]:
        """Each key's features. `rest` has the features of whatever else is observed."""
        early = [each(xp, params, arranged[key], None) for key, each in self.by_key.items() if key not in self._sets]
        context = join_columns(xp, early + rest) if self._sets and (early or rest) else None
        return early + [self.by_key[key](xp, params, arranged[key], context) for key in self._sets]
