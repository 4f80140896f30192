"""The recurrent state-space model: a block GRU, `deter`, beside categorical latents, `stoch`.

Distributions are [batch, class, latent]: with few classes, sums over a last axis would waste a CPU's vector units.
"""

from dataclasses import dataclass

import numpy as np

from rollcage.algos.dreamer.normed import (
    NormedMLP,
    activate,
    block_linear,
    cast,
    init_blocks,
    init_layer,
    init_linear,
    layer,
    linear,
    truncated_normal,
)
from rollcage.nets.layers import Array, Namespace, Params, sigmoid, stop_gradient
from rollcage.spaces.spec import Arrays

UNIFORM_MIX = 0.01
_GATES = "core.reset", "core.candidate", "core.update"


@dataclass(frozen=True)
class Size:
    """The widths and depths of Dreamer's networks."""

    deter: int  # the width of the recurrent state
    units: int  # of every hidden layer
    classes: int  # of each latent
    depth: int  # convolutions have multiples of this many channels
    latents: int = 32
    blocks: int = 8
    layers: int = 3  # of the vector encoder and decoder, the actor and the critic

    @property
    def stoch(self) -> int:
        return self.classes * self.latents

    @property
    def features(self) -> int:
        return self.deter + self.stoch


class RSSM:
    """A step is `advance` by the previous action, then `posterior` given an observation or `prior` without one.

    `embed_action` and `embed_tokens` don't depend on the state, so a learner does all steps of them at once.
    """

    def __init__(self, size: Size, actions: int, tokens: int) -> None:
        self.size = size
        self.actions = actions
        self.tokens = tokens
        self._prior = NormedMLP("prior", size.deter, size.units, layers=2, outputs=size.stoch)
        self._classes = np.arange(size.classes, dtype=np.float32)[:, None]

    def init(self, rng: np.random.Generator) -> Arrays:
        """What acting needs, which is all but the prior."""
        deter = self.size.deter
        units = self.size.units
        blocks = self.size.blocks
        params: Arrays = {}
        for name, inputs in (("deter", deter), ("stoch", self.size.stoch), ("action", self.actions)):
            params |= init_layer(rng, f"core.{name}", inputs, units)
        # Every block reads its slice of deter and all three embeddings. The embeddings' share is one dense product.
        fan_in = deter + blocks * 3 * units
        params |= init_layer(rng, "core.hidden", 3 * units, deter, fan_in)
        params["core.hidden.blocks"] = init_blocks(rng, blocks, deter, deter, fan_in)
        for gate in _GATES:  # apart, because slicing them out of one product is slow on a CPU
            params[f"{gate}.blocks"] = init_blocks(rng, blocks, deter, deter)
            params[f"{gate}.b"] = np.zeros(deter, np.float32)
        params |= init_layer(rng, "posterior", self.tokens, units, deter + self.tokens)
        params["posterior.deter"] = truncated_normal(rng, (deter, units), deter + self.tokens)
        return params | init_linear(rng, "posterior.out", units, self.size.stoch)

    def init_prior(self, rng: np.random.Generator) -> Arrays:
        return self._prior.init(rng)

    def embed_action(self, xp: Namespace, params: Params, action: Array) -> Array:
        return layer(xp, params, "core.action", action)

    def embed_tokens(self, xp: Namespace, params: Params, tokens: Array) -> Array:
        return linear(xp, params, "posterior", tokens)

    def advance(self, xp: Namespace, params: Params, deter: Array, stoch: Array, embedded_action: Array) -> Array:
        embedded = [layer(xp, params, "core.deter", deter), layer(xp, params, "core.stoch", stoch), embedded_action]
        x = linear(xp, params, "core.hidden", xp.concatenate(embedded, axis=1))
        x = activate(xp, params, "core.hidden", x + block_linear(xp, params["core.hidden.blocks"], deter))
        reset, candidate, update = (
            block_linear(xp, params[f"{gate}.blocks"], x) + params[f"{gate}.b"] for gate in _GATES
        )
        update = sigmoid(xp, update - 1)
        candidate = xp.tanh(sigmoid(xp, reset) * candidate)
        return deter + update * (candidate - deter)

    def posterior(self, xp: Namespace, params: Params, deter: Array, embedded_tokens: Array) -> Array:
        x = activate(xp, params, "posterior", deter.dot(params["posterior.deter"]) + embedded_tokens)
        return self._probabilities(xp, cast(xp, linear(xp, params, "posterior.out", x), np.float32))

    def prior(self, xp: Namespace, params: Params, deter: Array) -> Array:
        return self._probabilities(xp, self._prior(xp, params, deter))

    def pick(self, xp: Namespace, probabilities: Array, uniform: Array | None) -> Array:
        """The class of each latent, as floats: sampled with one number from 0 to 1 each, or else the likeliest."""
        if uniform is None:
            return xp.astype(probabilities.argmax(1), np.float32)
        below = xp.cumsum(probabilities[:, :-1], axis=1)
        return xp.astype(below < uniform[:, None], np.float32).sum(1)

    def one_hot(self, xp: Namespace, classes: Array) -> Array:
        return xp.astype(xp.equal(classes[:, None], self._classes), np.float32).reshape(-1, self.size.stoch)

    def _probabilities(self, xp: Namespace, logits: Array) -> Array:
        logits = logits.reshape(-1, self.size.classes, self.size.latents)
        odds = xp.exp(logits - stop_gradient(xp, logits).max(1, keepdims=True))
        return odds * ((1 - UNIFORM_MIX) / odds.sum(1, keepdims=True)) + UNIFORM_MIX / self.size.classes
