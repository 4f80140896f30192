"""The world model: it follows replayed sequences, and learns to predict what comes next in them."""

import typing
from collections.abc import Mapping
from typing import NamedTuple

import jax
import numpy as np

from rollcage.algos.dreamer import twohot
from rollcage.algos.dreamer.agent import BY_KEY, Agent, DreamerEncoder
from rollcage.algos.dreamer.blocks import map_blocks, sum_blocks
from rollcage.algos.dreamer.normed import (
    NormedMLP,
    activate,
    block_linear,
    cast,
    init_blocks,
    init_layer,
    layer,
    linear,
)
from rollcage.algos.dreamer.pixels import unpadded
from rollcage.algos.dreamer.rows import DreamerBatch
from rollcage.algos.dreamer.rssm import Size
from rollcage.data.chunks import as_rows
from rollcage.device.compiling import sharded
from rollcage.device.namespace import xp
from rollcage.nets.distribution import group_choices
from rollcage.nets.encoder import VECTOR
from rollcage.nets.encoders.interface import PredictedEncoder
from rollcage.nets.layers import Array, Namespace, Params, sigmoid
from rollcage.spaces.spec import Arrays

FREE_NATS = 1.0
REPRESENTATION_WEIGHT = 0.1


class ModelState(NamedTuple):
    """What the model carries from one step to the next."""

    deter: Array
    stoch: Array


class Posterior(NamedTuple):
    """What the model makes of each row, as [time × sequence, ...]."""

    deter: Array
    stoch: Array  # one-hots, with the gradient of `probabilities`
    probabilities: Array
    classes: Array

    @property
    def features(self) -> Array:
        return xp.concatenate([self.deter, self.stoch], axis=1)


class _StepInputs(NamedTuple):
    """What a step of `observe` reads, all worked out ahead as [time, sequence, ...]."""

    first: Array
    uniform: Array
    embedded_action: Array
    embedded_tokens: Array


class WorldModel:
    """The agent's encoder and state-space model, with the heads that train them: decoder, reward and continuation."""

    def __init__(
        self,
        agent: Agent,
        gamma: float,
        frames_at_once: int | None = None,
        least_numbers: int = 0,
        reward_weight: float = 1.0,
    ) -> None:
        self.agent = agent
        self.rssm = agent.rssm
        self.gamma = gamma
        self.reward_weight = reward_weight
        self.frames_at_once = frames_at_once if agent.encoder.images else None
        size = agent.size
        options = agent.actions.distribution.options
        self.decoder = Decoder(agent.encoder, size, least_numbers)
        self.reward = NormedMLP("reward", size.features, size.units, layers=1, outputs=len(twohot.BINS), scale=0.0)
        self.continues = NormedMLP("continue", size.features, size.units, layers=1, outputs=1)
        # No game is there to ask in imagination, so the model learns which actions are legal.
        self.legal = NormedMLP("legal", size.features, size.units, layers=1, outputs=options) if options else None

    def init(self, rng: np.random.Generator) -> Arrays:
        """The parameters that acting doesn't need."""
        params = self.rssm.init_prior(rng)
        for head in (self.decoder, self.reward, self.continues, self.legal):
            if head:
                params |= head.init(rng)
        return params

    def observe(self, params: Params, batch: DreamerBatch, arranged: Params, uniform: Array) -> Posterior:
        """Carry the context row's state through the sequences. uniform: [time, sequence, latent]."""
        rssm = self.rssm
        dtype = params["posterior.w"].dtype
        tokens = map_blocks(lambda rows: self.agent.encoder(xp, params, rows), arranged, self.frames_at_once)
        # Zeroed after encoding: a zero before it would be the one-hot of action 0.
        previous = xp.where(batch.first.reshape(-1, 1), 0, self.agent.actions.encode(xp, as_rows(batch.previous)))
        embedded_action = rssm.embed_action(xp, params, previous)
        embedded_tokens = rssm.embed_tokens(xp, params, tokens)

        def step(state: ModelState, inputs: _StepInputs) -> tuple[ModelState, Posterior]:
            deter = xp.where(inputs.first[:, None], 0, state.deter)
            stoch = xp.where(inputs.first[:, None], 0, state.stoch)
            deter = rssm.advance(xp, params, deter, stoch, inputs.embedded_action)
            probabilities = rssm.posterior(xp, params, deter, inputs.embedded_tokens)
            classes = rssm.pick(xp, xp.stop_gradient(probabilities), inputs.uniform)
            straight_through = (probabilities - xp.stop_gradient(probabilities)).reshape(len(deter), -1)
            stoch = (rssm.one_hot(xp, classes) + straight_through).astype(dtype)
            return ModelState(deter, stoch), Posterior(deter, stoch, probabilities, classes)

        start = ModelState(batch.deter.astype(dtype), rssm.one_hot(xp, batch.classes).astype(dtype))
        inputs = _StepInputs(
            first=batch.first,
            uniform=uniform,
            embedded_action=embedded_action.reshape(*batch.first.shape, -1),
            embedded_tokens=embedded_tokens.reshape(*batch.first.shape, -1),
        )
        # Redoing a step for its gradient is about as quick as storing its many small parts, and compiles sooner.
        _, posterior = jax.lax.scan(jax.checkpoint(step, prevent_cse=False), start, sharded(inputs, axis=1))
        return sharded(jax.tree.map(as_rows, posterior))

    def loss(
        self, params: Params, batch: DreamerBatch, arranged: Params, posterior: Posterior
    ) -> tuple[Array, dict[str, Array]]:
        features = posterior.features
        decoding, _ = sum_blocks(
            lambda *arguments: (self.decoder.loss(*arguments), ()),
            subset(params, "decoder."),
            live=features,
            fixed=arranged,
            most=self.frames_at_once,
        )
        prior = self.rssm.prior(xp, params, posterior.deter)
        dynamics, representation = balanced_kl(posterior.probabilities, prior)
        # The discount is learned as a chance of stopping, so imagination must not apply it again.
        goes_on = self.gamma * ~batch.terminal.ravel()
        losses = {
            "decoder_loss": decoding / len(features),
            "reward_loss": twohot.loss(self.reward(xp, params, features), batch.reward.ravel()).mean(),
            "continue_loss": _binary_loss(self.continues(xp, params, features)[:, 0], goes_on).mean(),
            "dynamics_loss": dynamics.mean(),
        }
        if self.legal and batch.mask is not None:  # an episode's last row has no move, and so no mask
            errors = _binary_loss(self.legal(xp, params, features), as_rows(batch.mask).astype(np.float32))
            losses["legal_loss"] = (errors.sum(1) * ~batch.last.ravel()).mean()
        weighted = losses | {"reward_loss": self.reward_weight * losses["reward_loss"]}
        total = sum(weighted.values()) + REPRESENTATION_WEIGHT * representation.mean()
        return total, losses | {"kl": _kl(posterior.probabilities, prior).mean()}


class Decoder:
    """From the model's state back to the observation."""

    def __init__(self, encoder: DreamerEncoder, size: Size, least_numbers: int = 0) -> None:
        """Fewer numbers than `least_numbers` weigh as much in the loss as that many would."""
        self.size = size
        self.images = encoder.images
        self.has_vectors = bool(encoder.vectors)
        self.mlp = NormedMLP("decoder", size.features, size.units, size.layers, outputs=encoder.mlp.inputs)
        self._numbers = sum(item.width for item in encoder.vectors if not item.is_categorical)
        self._number_weight = max(1.0, least_numbers / max(self._numbers, 1))
        counts = (int(count) for item in encoder.vectors if item.is_categorical for count in item.leaf.counts)
        self._one_hots = group_choices(counts, first_logit=self._numbers)
        self._key_encoders = typing.cast(dict[str, PredictedEncoder], encoder.by_key)
        self._key_heads = {
            key: NormedMLP(f"decoder.tower{index}", size.features, size.units, size.layers, each.predicted_width)
            for index, (key, each) in enumerate(self._key_encoders.items())
            if key not in self.images
        }

    def init(self, rng: np.random.Generator) -> Arrays:
        size = self.size
        params = self.mlp.init(rng) if self.has_vectors else {}
        for index, stack in enumerate(self.images.values()):
            name = f"decoder.image{index}"
            params |= init_layer(rng, f"{name}.stoch", size.stoch, 2 * size.units)
            params |= init_layer(rng, f"{name}.cells", 2 * size.units, stack.width)
            params |= stack.init_up(rng, name)
            params[f"{name}.cells.scale"] = np.ones(stack.channels, np.float32)
            params[f"{name}.cells.blocks"] = init_blocks(rng, size.blocks, size.deter, stack.width)
        for head in self._key_heads.values():
            params |= head.init(rng)
        return params

    def draw(self, xp: Namespace, params: Params, features: Array) -> dict[str, Array]:
        """Each image, scaled and arranged as the encoder reads it."""
        deter = features[:, : self.size.deter]
        stoch = features[:, self.size.deter :]
        images = {}
        for index, (key, stack) in enumerate(self.images.items()):
            name = f"decoder.image{index}"
            canvas = stack.canvas
            blocks = self.size.blocks
            shape = -1, canvas.rows, canvas.columns, stack.channels
            # Each block of deter draws a few channels of every cell.
            x = block_linear(xp, params[f"{name}.cells.blocks"], deter)
            x = x.reshape(-1, blocks, canvas.rows * canvas.columns, stack.channels // blocks)
            x = xp.transpose(x, (0, 2, 1, 3))
            projected = linear(xp, params, f"{name}.cells", layer(xp, params, f"{name}.stoch", stoch))
            x = activate(xp, params, f"{name}.cells", x.reshape(shape) + projected.reshape(shape))
            x = cast(xp, stack.up(xp, params, name, x), np.float32)
            images[key] = sigmoid(xp, x) if canvas.is_bounded else x
        return images

    def loss(self, params: Params, features: Array, arranged: Mapping[str, Array]) -> Array:
        """Squared error for numbers and pixels, and cross-entropy for one-hots, summed over everything."""
        total = 0.0
        for key, drawn in self.draw(xp, params, features).items():
            stack = self.images[key]
            error = drawn - stack.canvas.scale(xp, arranged[key])
            inside = unpadded(stack)
            if not inside.all():
                error = error * inside
            total += (error**2).sum()
        for key, head in self._key_heads.items():
            predicted = head(xp, params, features)
            total += self._key_encoders[key].prediction_error(xp, predicted, arranged[BY_KEY][key]).sum()
        if self.has_vectors:
            outputs = self.mlp(xp, params, features)
            target = arranged[VECTOR]
            error = outputs[:, : self._numbers] - target[:, : self._numbers]
            total += self._number_weight * (error**2).sum()
            for group in self._one_hots:
                logits = outputs[:, group.logit_columns].reshape(-1, group.options)
                one_hot = target[:, group.logit_columns].reshape(-1, group.options)
                total -= (one_hot * jax.nn.log_softmax(logits)).sum()
        return total


def balanced_kl(posterior: Array, prior: Array) -> tuple[Array, Array]:
    """One divergence twice: to train the prior, and to train the posterior. Each row's is free below one nat."""
    dynamics = _kl(xp.stop_gradient(posterior), prior)
    representation = _kl(posterior, xp.stop_gradient(prior))
    return xp.maximum(dynamics, FREE_NATS), xp.maximum(representation, FREE_NATS)


def subset(params: Params, *prefixes: str) -> Params:
    return {name: array for name, array in params.items() if name.startswith(prefixes)}


def _kl(posterior: Array, prior: Array) -> Array:
    return (posterior * (xp.log(posterior) - xp.log(prior))).sum((1, 2))


def _binary_loss(logits: Array, target: Array) -> Array:
    return jax.nn.softplus(logits) - logits * target
