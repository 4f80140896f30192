"""One whole update, compiled as a single call: world model, imagination, actor, critic and optimiser."""

from typing import Any, NamedTuple

import jax
import numpy as np

from rollcage.algos.dreamer import optimiser, twohot
from rollcage.algos.dreamer.actor_critic import (
    LAMBDA,
    REPLAY_VALUE_WEIGHT,
    SLOW_RATE,
    ActorCritic,
    lambda_returns,
    track_range,
)
from rollcage.algos.dreamer.rows import DreamerBatch
from rollcage.algos.dreamer.world_model import Posterior, subset
from rollcage.data.chunks import as_rows
from rollcage.device.compiling import sharded
from rollcage.device.namespace import xp
from rollcage.nets.layers import Array, Params
from rollcage.spaces.spec import Arrays


class DreamerState(NamedTuple):
    """All that an update changes."""

    weights: Array
    slow_critic: Array
    return_range: Array
    largest_reward: Array  # in magnitude, of all that were replayed
    moments: optimiser.OptimiserState


class UpdateResult(NamedTuple):
    """What an update gives back beside its new state."""

    is_finite: Array
    metrics: dict[str, Array]
    # The states of the replayed rows, to be written back.
    deter: Array
    classes: Array


class DreamerUpdate:
    """One update as a pure function, for `jax.jit`. Imagination starts from `imagined` of the batch's sequences."""

    def __init__(self, actor_critic: ActorCritic, params: Arrays, imagined: int, warmup: int, dtype: Any) -> None:
        self.imagined = imagined
        self.actor_critic = actor_critic
        self.world = actor_critic.world
        self.warmup = warmup
        self.dtype = dtype
        self.tiling = optimiser.Tiling(params)
        self.critic_tiling = optimiser.Tiling(subset(params, "critic."))

    def initial_state(self, params: Arrays) -> DreamerState:
        weights = self.tiling.pack(params)
        return DreamerState(
            weights=weights,
            slow_critic=self.critic_tiling.pack(params),
            return_range=np.zeros(2, np.float32),
            largest_reward=np.zeros((), np.float32),
            moments=optimiser.OptimiserState(
                updates=np.zeros((), np.int32), squares=np.zeros_like(weights), momentum=np.zeros_like(weights)
            ),
        )

    def __call__(
        self, state: DreamerState, stats: Params, batch: DreamerBatch, seed: Array, lr: Array, entropy_target: Array
    ) -> tuple[DreamerState, UpdateResult]:
        """A state that isn't finite is discarded, and the old one returned.

        Replay holds raw observations, so the encoder's inputs and the decoder's targets always share these `stats`.
        """
        params = self.tiling.unpack(state.weights)
        largest_reward = xp.maximum(state.largest_reward, xp.abs(batch.reward).max())
        unit = twohot.reward_unit(xp, largest_reward)
        batch = batch._replace(reward=batch.reward / unit)
        differentiate = jax.grad(self.loss, has_aux=True)
        gradients, (return_range, outcome) = differentiate(params, state, stats, batch, seed, entropy_target)
        gradient = self.tiling.clip(self.tiling.pack(gradients, xp), state.weights)
        weights, moments = optimiser.step(state.weights, gradient, state.moments, lr, self.warmup)
        critic = weights[self.tiling.rows_of("critic.")]
        slow_critic = state.slow_critic + SLOW_RATE * (critic - state.slow_critic)
        new = DreamerState(weights, slow_critic, return_range, largest_reward, moments)
        is_finite = outcome.is_finite & xp.isfinite(weights.sum() + return_range.sum())
        kept = jax.tree.map(lambda after, before: xp.where(is_finite, after, before), new, state)
        return kept, outcome._replace(is_finite=is_finite, metrics=outcome.metrics | {"reward_unit": unit})

    def loss(
        self,
        params: Params,
        state: DreamerState,
        stats: Params,
        batch: DreamerBatch,
        seed: Array,
        entropy_target: Array = 0.0,
    ) -> tuple[Array, tuple[Array, UpdateResult]]:
        world = self.world
        actor_critic = self.actor_critic
        params = self._lowered(params)
        slow = self._lowered(self.critic_tiling.unpack(state.slow_critic))
        observe_key, imagine_key = jax.random.split(jax.random.wrap_key_data(seed, impl="threefry2x32"))

        arranged = world.agent.encoder.arrange(xp, stats, sharded(jax.tree.map(as_rows, batch.obs)))
        uniform = jax.random.uniform(observe_key, (*batch.first.shape, world.agent.size.latents))
        posterior = world.observe(params, batch, arranged, uniform)
        world_loss, metrics = world.loss(params, batch, arranged, posterior)

        starts = self._starts(posterior, batch)
        imagined = actor_critic.imagine(params, slow, starts, imagine_key, masked=batch.mask is not None)
        returns = lambda_returns(imagined.reward, imagined.continues, LAMBDA, imagined.value)
        return_range, scale = track_range(state.return_range, returns)
        exploration = actor_critic.exploration(params, posterior.features, batch, entropy_target)
        choice_entropy = exploration.get("entropy_weight", 0.0)
        actor_critic_loss, actor_critic_metrics = actor_critic.loss(params, imagined, returns, scale, choice_entropy)
        replay_loss = actor_critic.replay_loss(
            params,
            reward=self._chosen(batch.reward),
            last=self._chosen(batch.last),
            terminal=self._chosen(batch.terminal),
            features=starts.features,
            imagined_return=returns[0],
            slow_value=imagined.slow_value[0],
        )

        total = world_loss + actor_critic_loss + REPLAY_VALUE_WEIGHT * replay_loss
        metrics |= actor_critic_metrics | exploration
        metrics |= {"replay_value_loss": replay_loss, "imagined_return": returns.mean(), "return_scale": scale}
        outcome = UpdateResult(
            is_finite=xp.isfinite(total),
            metrics=metrics,
            deter=posterior.deter.astype(np.float16),
            classes=posterior.classes.astype(np.uint8),
        )
        return total, (return_range, outcome)

    def _starts(self, posterior: Posterior, batch: DreamerBatch) -> Posterior:
        """The rows of the chosen sequences."""

        def choose(rows: Array) -> Array:
            by_time = rows.reshape(*batch.first.shape, *rows.shape[1:])
            return as_rows(self._chosen(by_time))

        return sharded(jax.tree.map(choose, posterior))

    def _chosen(self, array: Array) -> Array:
        """The sequences that imagination starts from: the last, because a batch begins with its few fresh ones."""
        return array[:, -self.imagined :]

    def _lowered(self, params: Params) -> Params:
        """Layers compute in their weights' type. Norms stay in float32."""
        return {name: array if name.endswith(".scale") else array.astype(self.dtype) for name, array in params.items()}
