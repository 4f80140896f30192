"""The cloning loss, which behaviour cloning minimises and PPO adds to its own."""

from typing import NamedTuple

import jax
import jax.numpy as jnp

from rollcage.algos.common.sequences import unroll
from rollcage.data.chunks import as_rows
from rollcage.data.demo_sampler import DemoBatch
from rollcage.device.compiling import sharded
from rollcage.device.namespace import xp
from rollcage.nets.layers import Array, Params
from rollcage.nets.network import Network


class CloningSums(NamedTuple):
    """Over the scored rows."""

    rows: Array
    loss: Array  # the negative log-likelihood
    agreed: Array  # rows in which every choice is the likeliest one
    squared_error: Array  # of each real


def cloning_loss(
    params: Params, network: Network, stats: Params, batch: DemoBatch, index: Array, memory: Array
) -> tuple[Array, tuple[Array, CloningSums]]:
    """The mean negative log-likelihood of minibatch `index`, with the memory after it.

    It leaves the deviation of real actions alone. Exact demonstrations would shrink that to nothing, and end exploring.
    """
    distribution = network.distribution
    rows = sharded(jax.tree.map(lambda array: as_rows(array[index]), batch))
    arranged = network.encoder.arrange(xp, stats, rows.obs)
    latent, memory = unroll(network, params, arranged, batch.first[index], memory)
    outputs = network.outputs(xp, params, latent, arranged)
    log_prob, _ = distribution.score(xp, outputs, xp.stop_gradient(params["log_std"]), rows.mask, rows.action)
    miss = distribution.pick(xp, outputs, std=None, mask=rows.mask, noise=None) - rows.action
    weight = rows.scored.astype(jnp.float32)
    sums = CloningSums(
        rows=weight.sum(),
        loss=-weight @ log_prob,
        agreed=weight @ (miss[:, : distribution.choices] == 0).all(axis=1),
        squared_error=weight @ miss[:, distribution.choices :] ** 2,
    )
    return sums.loss / jnp.maximum(sums.rows, 1), (memory, sums)
