"""The compiled part of cloning: several minibatches in one call, learned from or only scored."""

from typing import NamedTuple

import jax
import jax.numpy as jnp

from rollcage.algos.common import adam
from rollcage.algos.common.cloning import CloningSums, cloning_loss
from rollcage.algos.common.flat import Packing
from rollcage.data.demo_sampler import DemoBatch
from rollcage.nets.layers import Array, Params
from rollcage.nets.network import Network

_MOST_GRAD_NORM = 1.0


class CloningState(NamedTuple):
    """All that a gradient step changes."""

    weights: Array
    optimiser: adam.AdamState


_Carry = tuple[CloningState, Array, CloningSums]  # with the memory


class CloningUpdate:
    """Pure functions for `jax.jit`. `fixed` holds what gradients leave alone: the normaliser and `log_std`."""

    def __init__(self, network: Network, packing: Packing, weight_decay: float) -> None:
        self.network = network
        self.packing = packing
        self.weight_decay = weight_decay

    def learn(
        self, state: CloningState, fixed: Params, memory: Array, batch: DemoBatch, count: Array, lr: Array
    ) -> _Carry:
        """Take a gradient step on each of the first `count` minibatches. Memory runs on from one to the next."""

        def step(index: Array, carry: _Carry) -> _Carry:
            state, memory, sums = carry
            params = self.packing.unpack(state.weights) | {"log_std": fixed["log_std"]}
            differentiate = jax.grad(cloning_loss, has_aux=True)
            gradient, (memory, more) = differentiate(params, self.network, fixed, batch, index, memory)
            clipped, _ = adam.clipped(self.packing.pack(gradient, jnp), _MOST_GRAD_NORM)
            direction, optimiser = adam.direction(clipped, state.optimiser)
            weights = state.weights - lr * (direction + self.weight_decay * adam.decaying(state.weights, optimiser))
            return CloningState(weights, optimiser), memory, jax.tree.map(jnp.add, sums, more)

        return jax.lax.fori_loop(0, count, step, (state, memory, self._no_sums()))

    def score(
        self, weights: Array, fixed: Params, memory: Array, batch: DemoBatch, count: Array
    ) -> tuple[Array, CloningSums]:
        def step(index: Array, carry: tuple[Array, CloningSums]) -> tuple[Array, CloningSums]:
            memory, sums = carry
            params = self.packing.unpack(weights) | {"log_std": fixed["log_std"]}
            _, (memory, more) = cloning_loss(params, self.network, fixed, batch, index, memory)
            return memory, jax.tree.map(jnp.add, sums, more)

        return jax.lax.fori_loop(0, count, step, (memory, self._no_sums()))

    def _no_sums(self) -> CloningSums:
        zero = jnp.zeros(())
        return CloningSums(rows=zero, loss=zero, agreed=zero, squared_error=jnp.zeros(self.network.distribution.reals))
