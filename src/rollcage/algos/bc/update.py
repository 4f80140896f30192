"""The compiled part of cloning: several minibatches in one call, learned from or only scored."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import optax

from rollcage.algos.common.flat import Packing
from rollcage.algos.common.sequences import unroll_and_carry
from rollcage.data.chunks import as_rows
from rollcage.device.namespace import xp
from rollcage.nets.layers import Array, Params
from rollcage.nets.network import Network

_CLIP = optax.clip_by_global_norm(1.0)
_ADAM = optax.scale_by_adam()


class CloningState(NamedTuple):
    """All that a gradient step changes."""

    weights: Array
    optimiser: optax.ScaleByAdamState


class CloningBatch(NamedTuple):
    """Several minibatches, as [minibatch, time, lane, ...]."""

    obs: Params
    mask: Array
    action: Array
    first: Array
    scored: Array  # else the row is padding, or only warms the memory


class Totals(NamedTuple):
    """Sums over the scored rows."""

    rows: Array
    loss: Array  # the negative log-likelihood
    agreed: Array  # rows in which every choice is the likeliest one
    squared_error: Array  # of each real


class CloningUpdate:
    """Pure functions for `jax.jit`. `fixed` holds what gradients leave alone: the normaliser and `log_std`."""

    def __init__(self, network: Network, packing: Packing, weight_decay: float) -> None:
        self.network = network
        self.packing = packing
        self.weight_decay = weight_decay

    def learn(
        self, state: CloningState, fixed: Params, memory: Array, batch: CloningBatch, count: Array, lr: Array
    ) -> tuple[CloningState, Array, Totals]:
        """Take a gradient step on each of the first `count` minibatches. Memory runs on from one to the next."""

        def step(index: Array, carried: tuple[CloningState, Array, Totals]) -> tuple[CloningState, Array, Totals]:
            state, memory, totals = carried
            params = self.packing.unpack(state.weights)
            rows = _minibatch(batch, index)
            gradient, (memory, more) = jax.grad(self._loss, has_aux=True)(params, fixed, memory, rows)
            clipped, _ = _CLIP.update(self.packing.pack(gradient, jnp), optax.EmptyState())
            direction, optimiser = _ADAM.update(clipped, state.optimiser)
            weights = state.weights - lr * (direction + self.weight_decay * state.weights)
            return CloningState(weights, optimiser), memory, jax.tree.map(jnp.add, totals, more)

        return jax.lax.fori_loop(0, count, step, (state, memory, self._nothing()))

    def score(
        self, weights: Array, fixed: Params, memory: Array, batch: CloningBatch, count: Array
    ) -> tuple[Array, Totals]:
        def step(index: Array, carried: tuple[Array, Totals]) -> tuple[Array, Totals]:
            memory, totals = carried
            _, (memory, more) = self._loss(self.packing.unpack(weights), fixed, memory, _minibatch(batch, index))
            return memory, jax.tree.map(jnp.add, totals, more)

        return jax.lax.fori_loop(0, count, step, (memory, self._nothing()))

    def _loss(
        self, params: Params, fixed: Params, memory: Array, rows: CloningBatch
    ) -> tuple[Array, tuple[Array, Totals]]:
        network = self.network
        distribution = self.network.distribution
        first = rows.first
        rows = jax.tree.map(as_rows, rows)
        arranged = network.encoder.arrange(xp, fixed, rows.obs)
        latent, memory = unroll_and_carry(network, params, arranged, first, memory)
        outputs = network.outputs(xp, params, latent, arranged)
        log_prob, _ = distribution.score(xp, outputs, fixed["log_std"], rows.mask, rows.action)
        likeliest = distribution.pick(xp, outputs, std=None, mask=rows.mask, noise=None)
        miss = likeliest - rows.action
        weight = rows.scored.astype(jnp.float32)
        agreed = (miss[:, : distribution.choices] == 0).all(axis=1)
        totals = Totals(
            rows=weight.sum(),
            loss=-weight @ log_prob,
            agreed=weight @ agreed,
            squared_error=weight @ miss[:, distribution.choices :] ** 2,
        )
        return totals.loss / jnp.maximum(totals.rows, 1), (memory, totals)

    def _nothing(self) -> Totals:
        zero = jnp.zeros(())
        return Totals(rows=zero, loss=zero, agreed=zero, squared_error=jnp.zeros(self.network.distribution.reals))


def _minibatch(batch: CloningBatch, index: Array) -> CloningBatch:
    return jax.tree.map(lambda array: array[index], batch)
