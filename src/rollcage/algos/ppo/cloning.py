"""Demonstrations beside play: each of PPO's gradient steps also makes some demonstrated actions likelier.

The term fades over the run, so that rewards have the last word (as in DAPG: Rajeswaran et al., 2018).
"""

from typing import NamedTuple

import jax
import numpy as np

from rollcage.algos.common.sequences import unroll_and_carry
from rollcage.data.chunks import as_rows
from rollcage.data.demos import DemoDataset, Epoch, Steps
from rollcage.device.namespace import xp
from rollcage.nets.layers import Array, Params
from rollcage.nets.network import Network


class Demonstrated(NamedTuple):
    """The demonstrations of one update, as [minibatch, time, lane, ...]."""

    steps: Steps
    scored: Array  # else the row is padding


class CloningCarry(NamedTuple):
    """What is carried from one demonstrated minibatch to the next."""

    memory: Array  # [lane, width]
    loss: Array  # summed over this update's gradient steps


class DemoSampler:
    """Deals every demonstrated step once before it repeats any. With memory, each lane plays whole episodes."""

    def __init__(self, examples: DemoDataset, rows: int, length: int | None, minibatches: int) -> None:
        """An update takes up to `minibatches` of `rows` each, in sequences of `length` if the network has memory."""
        self._examples = examples
        self._split = examples.whole()
        self._length = length and min(length, rows)
        self.lanes = min(rows // self._length, examples.episodes) if self._length else min(rows, examples.rows)
        self._minibatches = minibatches
        nothing = np.zeros((0, self._length or 1, self.lanes), int)
        self._left = Epoch(nothing, scored=nothing > 0)

    def peek(self, rng: np.random.Generator) -> Demonstrated:
        """The next minibatches. Only those passed to `advance` are used up, so memory runs on without a gap."""
        epochs = [self._left]
        count = len(self._left.order)
        while count < self._minibatches:
            epochs.append(self._split.deal(rng, self.lanes, self._length))
            count += len(epochs[-1].order)
        if len(epochs) > 1:
            self._left = Epoch(*map(np.concatenate, zip(*epochs, strict=True)))
        order, scored = (array[: self._minibatches] for array in self._left)
        return Demonstrated(self._examples.gather(order.clip(min=0)), scored)

    def advance(self, minibatches: int) -> None:
        self._left = Epoch(*(array[minibatches:] for array in self._left))


def cloning_loss(
    params: Params, network: Network, stats: Params, rows: Demonstrated, memory: Array
) -> tuple[Array, Array]:
    """The mean negative log-likelihood of one minibatch, and the memory after it.

    It leaves the deviation of real actions alone. Exact demonstrations would shrink that to nothing, and end exploring.
    """
    steps = jax.tree.map(as_rows, rows.steps)
    arranged = network.encoder.arrange(xp, stats, steps.obs)
    latent, memory = unroll_and_carry(network, params, arranged, rows.steps.first, memory)
    outputs = network.outputs(xp, params, latent, arranged)
    log_std = xp.stop_gradient(params["log_std"])
    log_prob, _ = network.distribution.score(xp, outputs, log_std, steps.mask, steps.action)
    scored = rows.scored.ravel()
    return -xp.where(scored, log_prob, 0.0).sum() / xp.maximum(scored.sum(), 1), memory
