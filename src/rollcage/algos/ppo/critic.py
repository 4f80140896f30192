"""PPO's value function. It isn't part of the policy, so workers never run it."""

from collections.abc import Mapping

import numpy as np

from rollcage.nets.encoder import Encoder
from rollcage.nets.inputs import Inputs
from rollcage.nets.layers import MLP, Array, Namespace, Params
from rollcage.nets.network import Network
from rollcage.spaces.spec import Arrays


class Critic:
    """Reads what the actor's layers read and, if it is central, its own encoding of the world."""

    def __init__(self, network: Network, world: Inputs | None) -> None:
        design, width = network.design, network.latent_width
        sizes = 1, design.features, design.grid_channels, design.normalise
        self.encoder = Encoder("world", world, *sizes) if world else None
        hidden = design.hidden
        if self.encoder:  # a hidden layer is what lets it combine the two views
            width, hidden = width + self.encoder.width, hidden or (64,)
        self.layers = MLP("critic", (width, *hidden, 1), design.activation)

    def init(self, rng: np.random.Generator) -> Arrays:
        return self.layers.init(rng, output_gain=1.0) | (self.encoder.init(rng) if self.encoder else {})

    def arrange(self, xp: Namespace, stats: Params, obs: Mapping[str, Array]) -> Params:
        return self.encoder.arrange(xp, stats, obs) if self.encoder else {}

    def __call__(self, xp: Namespace, params: Params, latent: Array, world: Params) -> Array:
        if self.encoder:
            latent = xp.concatenate([latent, self.encoder(xp, params, world)], axis=1)
        return self.layers(xp, params, latent)[:, 0]
