"""What the heads read of a batch of transitions, with or without memory."""

import jax
import jax.numpy as jnp

from rollcage.algos.common.sequences import unroll
from rollcage.data.replay.transitions import TransitionBatch
from rollcage.device.namespace import xp
from rollcage.nets.layers import Array, Params
from rollcage.nets.network import Network


def arranged(network: Network, stats: Params, batch: TransitionBatch) -> TransitionBatch:
    """The observations of its history become [time × run, ...]."""
    arrange = network.encoder.arrange
    history = batch.history
    if history:
        by_time = jax.tree.map(lambda x: x.swapaxes(0, 1).reshape(-1, *x.shape[2:]), history.obs)
        history = history._replace(obs=arrange(xp, stats, by_time))
    obs, next_obs = (arrange(xp, stats, each) for each in (batch.obs, batch.next_obs))
    return batch._replace(obs=obs, next_obs=next_obs, history=history)


def latents(network: Network, params: Params, batch: TransitionBatch) -> tuple[Array, Array]:
    """Of an arranged batch's observations, and of the next ones. Compiling drops what isn't used."""
    history = batch.history
    if not history:
        return network.encoder(xp, params, batch.obs), network.encoder(xp, params, batch.next_obs)
    every, _ = unroll(network, params, history.obs, history.first.T, history.memory)
    runs = len(history.first)
    own, following = ((times * runs + jnp.arange(runs)[:, None]).ravel() for times in (history.starts, history.ends))
    return every[own], every[following]
