"""From observations to one feature vector: standardised values, one-hots, and the features of each tower."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np

from rollcage.nets.encoders.interface import TowerSpec
from rollcage.nets.encoders.registry import Towers
from rollcage.nets.inputs import Input, Inputs
from rollcage.nets.layers import Array, Namespace, Params, join_columns
from rollcage.nets.scaling import STANDARDISED, TILES, Rule, Scaling, stretched
from rollcage.spaces.spec import Arrays

VECTOR = ""  # the key of all vectors, joined; no leaf has an empty name
_HEAVY = 200_000  # multiplications for one observation


class Encoder:
    """The feature extractor of every network but Dreamer's. Its output is each tower's features, then the vectors."""

    def __init__(
        self,
        name: str,
        inputs: Inputs,
        frames: int,
        features: int,
        grid_channels: Sequence[int],
        normalise: bool,
        tracks_range: bool = True,
    ) -> None:
        self.inputs = inputs
        self.frames = frames
        self.vectors = [item for item in inputs.items if item.is_vector]
        self.vector_width = frames * sum(item.width for item in self.vectors)
        common = TowerSpec(name, (), frames, features, tuple(grid_channels), context_width=self.vector_width)
        self.towers = Towers((item for item in inputs.items if not item.is_vector), common)
        self.width = self.vector_width + self.towers.width
        self.scaling = Scaling(name, inputs.items if normalise else (), partial(_rule_for, tracks_range=tracks_range))

    @property
    def is_heavy(self) -> bool:
        """Whether a minibatch's activations would fall out of a CPU's cache."""
        has_convolutions = any(item.is_spatial for item in self.inputs.items)
        return has_convolutions or sum(tower.multiplications for tower in self.towers) > _HEAVY

    def init(self, rng: np.random.Generator) -> Arrays:
        return self.towers.init(rng)

    def init_stats(self) -> Arrays:
        return self.scaling.init()

    def arrange(self, xp: Namespace, stats: Params, obs: Mapping[str, Array]) -> dict[str, Array]:
        """The part that has no trained weights, so a learner does it once for all epochs.

        Each leaf of `obs` is [batch, *shape], or [batch, frames, *shape] when frames are stacked.
        """
        arranged = {}
        parts = []
        for item in self.vectors:
            x = obs[item.leaf.name]
            if len(x.shape) != 2 or self.frames > 1:
                x = x.reshape(-1, item.leaf.size)
            x = item.one_hot(xp, x) if item.is_categorical else self.scaling(xp, stats, item, x)
            parts.append(x.reshape(-1, self.frames * item.width) if self.frames > 1 else x)
        if parts:
            arranged[VECTOR] = join_columns(xp, parts)
        if self.towers.by_key:
            arranged |= self.towers.arrange(xp, obs, partial(self.scaling, xp, stats))
        return arranged

    def __call__(self, xp: Namespace, params: Params, arranged: Mapping[str, Array]) -> Array:
        if not self.towers.by_key:
            return arranged[VECTOR]
        vectors = [arranged[VECTOR]] if self.vectors else []
        return join_columns(xp, self.towers(xp, params, arranged, vectors) + vectors)


def _rule_for(item: Input, tracks_range: bool) -> Rule | None:
    if item.is_pixels:
        return stretched(0, 255) if tracks_range else None
    return TILES if item.is_spatial and tracks_range else STANDARDISED
