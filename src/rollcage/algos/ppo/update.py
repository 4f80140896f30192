"""The PPO update, top to bottom: values, advantages, then every epoch and minibatch, in one compiled call."""

from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp

from rollcage.algos.common import adam
from rollcage.algos.common.cloning import cloning_loss
from rollcage.algos.common.entropy import entropy_share, of_choices, shortfall
from rollcage.algos.common.flat import Packing
from rollcage.algos.common.moments import RunningMoments
from rollcage.algos.common.sequences import discounted_sums, unroll
from rollcage.algos.ppo.critic import Critic, reward_unit
from rollcage.algos.ppo.settings import ResolvedPPO
from rollcage.data.demo_sampler import DemoBatch
from rollcage.device.compiling import sharded
from rollcage.device.namespace import xp
from rollcage.nets.layers import Array, Params
from rollcage.nets.network import Network

_ADAM_EPSILON = 1e-5
# Of advantages, in normalised returns. Between rare rewards they are the critic's noise, which must stay small.
_LEAST_DEVIATION = 0.1
_ENTROPY_GAIN = 1.0  # the bonus's weight per unit of shortfall, beside advantages whose deviation is 1


class PPOBatch(NamedTuple):
    """A chunk, as [time × seat, ...]."""

    obs: Params
    mask: Array
    action: Array
    # The distribution that each action was drawn from.
    old_outputs: Array
    old_log_std: Array
    memory: Array  # before each row
    reward: Array
    valid: Array
    first: Array
    is_end: Array  # the last row of its piece, so the next row belongs to something else
    value_after: Array  # there: zero after a termination, and otherwise the value of the next observation
    magnet_log_prob: Array | None = None  # of the action, where there is a `Magnet`


class Hyperparameters(NamedTuple):
    """The values that schedules change, and how many of the minibatches are in use."""

    lr: Array
    clip: Array
    entropy: Array
    entropy_target: Array
    data_weight: Array
    minibatches: Array


class CloningCarry(NamedTuple):
    """What is carried from one demonstrated minibatch to the next."""

    memory: Array  # [sequence, width]
    loss: Array  # summed over this update's gradient steps


class PPOState(NamedTuple):
    """All that an update changes."""

    weights: Array
    optimiser: adam.AdamState
    returns: "ReturnScale"
    cloning: CloningCarry | None = None  # with demonstrations


class PPOMetrics(NamedTuple):
    """Of one update."""

    # Means over its gradient steps.
    policy_loss: Array
    value_loss: Array
    entropy: Array
    kl: Array
    clip_fraction: Array
    grad_norm: Array
    # Of the whole.
    explained_variance: Array
    entropy_share: Array
    entropy_weight: Array
    gradient_steps: Array
    discarded: Array


_KL = PPOMetrics._fields.index("kl")
LOSS_METRICS = PPOMetrics._fields[: PPOMetrics._fields.index("grad_norm")]  # those that the loss gives


class WeightGroup(NamedTuple):
    """Weights whose gradient is clipped as one. The actor's and the critic's are apart unless they share a layer."""

    packing: Packing
    has_actor: bool = True
    has_critic: bool = True


class Arranged(NamedTuple):
    """Observations, normalised and laid out once for all epochs."""

    own: Params
    global_state: Params


class RowTargets(NamedTuple):
    """What the loss needs to know of each row. They travel stacked on a last axis, so a minibatch is one gather."""

    valid: Array
    first: Array
    old_log_prob: Array
    advantage: Array
    old_value: Array

    @classmethod
    def unstack(cls, stacked: Array) -> "RowTargets":
        return cls(*(stacked[..., index] for index in range(len(cls._fields))))


class Samples(NamedTuple):
    """The rest of a row."""

    arranged: Arranged
    mask: Array
    action: Array
    magnet_log_prob: Array | None


class Prepared(NamedTuple):
    """What all the gradient steps of an update read."""

    samples: Samples
    memory: Array
    targets: Array  # each row's `RowTargets`, stacked
    hyperparameters: Array
    entropy_share: Array  # of the choices, as they were played
    returns: "ReturnScale"

    @property
    def scheduled(self) -> Hyperparameters:
        return Hyperparameters(*self.hyperparameters)

    @property
    def entropy_weight(self) -> Array:
        """What the target adds, on the entropy of the choices alone."""
        return _ENTROPY_GAIN * shortfall(xp, self.entropy_share, self.scheduled.entropy_target)


class StepCarry(NamedTuple):
    """What is carried from one gradient step to the next."""

    steps: Array
    weights: Array
    optimiser: adam.AdamState
    metric_sums: Array
    went_too_far: Array
    cloning: CloningCarry | None


class MinibatchPart(NamedTuple):
    """A minibatch, or some of it, as [time, sequence]. Weights and advantages are scaled by the whole minibatch."""

    rows: Array
    targets: RowTargets
    weight: Array
    advantage: Array


@dataclass(frozen=True, eq=False)
class PPOUpdate:
    """One update as a pure function, for `jax.jit`. Those in `threaded.py` call the same stages one at a time."""

    network: Network
    critic: Critic
    packing: Packing
    groups: tuple[WeightGroup, ...]  # in the packing's order
    settings: ResolvedPPO
    seats: int

    def __call__(
        self,
        state: PPOState,
        stats: Params,
        batch: PPOBatch,
        order: Array,
        hyperparameters: Array,
        data: DemoBatch | None = None,
    ) -> tuple[PPOState, Array]:
        """order: [minibatch, 1, time, sequence] row numbers, -1 for none.

        Hyperparameters come in, and metrics go out, as one vector each: every array that crosses costs time.
        """
        prepared = self.prepare(state, stats, batch, hyperparameters)
        return self.finish(state, self.descend(state, prepared, order, stats, data), prepared)

    def prepare(self, state: PPOState, stats: Params, batch: PPOBatch, hyperparameters: Array) -> Prepared:
        arranged = self.arrange(stats, batch.obs)
        value = self.values(self.packing.unpack(state.weights), *sharded((arranged, batch.memory)))
        return self.with_targets(batch, arranged, value, state.returns, hyperparameters)

    def descend(
        self, state: PPOState, prepared: Prepared, order: Array, stats: Params, data: DemoBatch | None
    ) -> StepCarry:
        """Every epoch and minibatch."""
        scheduled = prepared.scheduled

        def goes_on(now: StepCarry) -> Array:
            return (now.steps < scheduled.minibatches) & ~now.went_too_far

        def take_step(now: StepCarry) -> StepCarry:
            minibatch = self.minibatch(prepared.targets, order[now.steps, 0])
            gradient, metrics = self.gradient(self.packing.unpack(now.weights), prepared, minibatch)
            if data:
                now, gradient = self.clone(now, gradient, stats, data, scheduled)
            return self.step(now, gradient, metrics, scheduled)

        return jax.lax.while_loop(goes_on, take_step, self.start(state))

    def values_after(self, weights: Array, stats: Params, obs: Params, memory: Array) -> Array:
        """For `value_after`. It is a call of its own, because the number of those observations varies."""
        return self.values(self.packing.unpack(weights), self.arrange(stats, obs), memory)

    def log_probs(self, weights: Array, stats: Params, batch: PPOBatch) -> Array:
        """Of the batch's actions, under other weights."""
        network = self.network
        params = self.packing.unpack(weights)
        arranged = network.encoder.arrange(xp, stats, batch.obs)
        outputs = network.outputs(xp, params, network.latent(xp, params, arranged, batch.memory)[0], arranged)
        log_prob, _ = network.distribution.score(xp, outputs, params["log_std"], batch.mask, batch.action)
        return jnp.where(batch.valid, log_prob, 0.0)

    def arrange(self, stats: Params, obs: Params) -> Arranged:
        return Arranged(self.network.encoder.arrange(xp, stats, obs), self.critic.arrange(xp, stats, obs))

    def values(self, params: Params, arranged: Arranged, memory: Array) -> Array:
        latent, _ = self.network.latent(xp, params, arranged.own, memory)
        return self.critic(xp, params, latent, arranged.global_state)

    def with_targets(
        self, batch: PPOBatch, arranged: Arranged, value: Array, returns: "ReturnScale", hyperparameters: Array
    ) -> Prepared:
        distribution = self.network.distribution
        advantage, returns = self._advantages(batch, value, returns)
        log_prob, _ = distribution.score(xp, batch.old_outputs, batch.old_log_std, batch.mask, batch.action)
        targets = RowTargets(batch.valid, batch.first, jnp.where(batch.valid, log_prob, 0.0), advantage, value)
        share = entropy_share(xp, distribution, batch.old_outputs, batch.mask, batch.valid)
        samples = Samples(arranged, batch.mask, batch.action, batch.magnet_log_prob)
        return Prepared(samples, batch.memory, jnp.stack(targets, axis=1), hyperparameters, share, returns)

    def start(self, state: PPOState) -> StepCarry:
        sums = jnp.zeros(len(LOSS_METRICS) + 1)
        cloning = state.cloning and state.cloning._replace(loss=jnp.zeros(()))
        return StepCarry(jnp.int32(0), state.weights, state.optimiser, sums, jnp.array(False), cloning)

    def minibatch(self, targets: Array, rows: Array) -> MinibatchPart:
        chosen = RowTargets.unstack(targets[rows])
        counted = chosen.valid * (rows >= 0)
        weight = counted / jnp.maximum(counted.sum(), 1)
        centred = chosen.advantage - (chosen.advantage * weight).sum()
        least = _LEAST_DEVIATION if self.settings.normalise_returns else 1e-8
        standardised = centred / jnp.maximum(jnp.sqrt(_variance(chosen.advantage, weight)), least)
        return MinibatchPart(rows, chosen, weight, jnp.where(counted.sum() > 1, standardised, chosen.advantage))

    def gradient(self, params: Params, prepared: Prepared, part: MinibatchPart) -> tuple[Params, Array]:
        """The gradient and the loss's metrics. Those of a minibatch are the sums of its parts'."""
        samples = sharded(jax.tree.map(lambda array: array[part.rows.ravel()], prepared.samples))
        return jax.grad(self._loss, has_aux=True)(params, prepared, samples, part)

    def clone(
        self, now: StepCarry, gradients: Params, stats: Params, data: DemoBatch, scheduled: Hyperparameters
    ) -> tuple[StepCarry, Params]:
        """Add the gradient of this step's demonstrated minibatch (as in DAPG: Rajeswaran et al., 2018)."""
        assert now.cloning
        (loss, (memory, _)), more = jax.value_and_grad(cloning_loss, has_aux=True)(
            self.packing.unpack(now.weights), self.network, stats, data, now.steps, now.cloning.memory
        )
        gradients = jax.tree.map(lambda own, cloned: own + scheduled.data_weight * cloned, gradients, more)
        return now._replace(cloning=CloningCarry(memory, now.cloning.loss + loss)), gradients

    def step(self, now: StepCarry, gradients: Params, metrics: Array, scheduled: Hyperparameters) -> StepCarry:
        """A step of Adam."""
        settings = self.settings
        packed = (group.packing.pack(gradients, jnp) for group in self.groups)
        by_group, norms = zip(*(adam.clipped(each, settings.max_grad_norm) for each in packed), strict=True)
        direction, optimiser = adam.direction(jnp.concatenate(by_group), now.optimiser, epsilon=_ADAM_EPSILON)
        weights = now.weights - scheduled.lr * direction
        too_far = jnp.array(False)
        if settings.target_kl:
            too_far = (metrics[_KL] > 1.5 * settings.target_kl) & (now.steps > 0)
            weights, optimiser = _choose(too_far, (now.weights, now.optimiser), (weights, optimiser))
        sums = now.metric_sums + jnp.append(metrics, sum(norms))
        return StepCarry(now.steps + 1, weights, optimiser, sums, too_far, now.cloning)

    def finish(self, state: PPOState, end: StepCarry, prepared: Prepared) -> tuple[PPOState, Array]:
        """The new state and the metrics. A state that isn't finite is discarded, and the old one returned."""
        updated = PPOState(end.weights, end.optimiser, prepared.returns, end.cloning)
        is_finite = jnp.all(
            jnp.array([jnp.isfinite(leaf).all() for leaf in (*jax.tree.leaves(updated), end.metric_sums)])
        )
        rows = RowTargets.unstack(prepared.targets)
        weight = rows.valid / jnp.maximum(rows.valid.sum(), 1)
        target_variance = _variance(rows.advantage + rows.old_value, weight)
        explained = 1 - _variance(rows.advantage, weight) / jnp.maximum(target_variance, 1e-12)
        means = end.metric_sums / jnp.maximum(end.steps, 1)
        steps = end.steps - end.went_too_far
        totals = jnp.array([explained, prepared.entropy_share, prepared.entropy_weight, steps, ~is_finite])
        return _choose(is_finite, updated, state), jnp.concatenate([means, totals])

    def _advantages(self, batch: PPOBatch, value: Array, returns: "ReturnScale") -> tuple[Array, "ReturnScale"]:
        settings = self.settings

        def by_time(rows: Array) -> Array:
            return rows.reshape(-1, self.seats)

        reward = by_time(batch.reward)
        if settings.normalise_returns:
            returns = returns.update(reward, by_time(batch.first), by_time(batch.valid), settings.gamma)
            reward = reward / returns.deviation
        is_end = by_time(batch.is_end | ~batch.valid)
        advantage = advantages(
            reward, by_time(value), is_end, by_time(batch.value_after), settings.gamma, settings.gae_lambda
        )
        return jnp.where(batch.valid, advantage.ravel(), 0.0), returns

    def _loss(self, params: Params, prepared: Prepared, samples: Samples, part: MinibatchPart) -> tuple[Array, Array]:
        """`samples` are the part's own, and flat."""
        weight = part.weight.ravel()
        memory = prepared.memory[part.rows[0]]
        latent, _ = unroll(self.network, params, samples.arranged.own, part.targets.first > 0, memory)
        loss = jnp.zeros_like(weight)
        metrics = dict.fromkeys(LOSS_METRICS, loss)
        if any(group.has_actor for group in self.groups):
            loss, of_actor = self._actor_loss(params, latent, prepared, samples, part)
            metrics |= of_actor
        if any(group.has_critic for group in self.groups):
            metrics["value_loss"] = self._value_loss(params, latent, samples, part.targets)
            loss += self.settings.value_weight * metrics["value_loss"]
        return loss @ weight, jnp.stack(list(metrics.values())) @ weight

    def _actor_loss(
        self, params: Params, latent: Array, prepared: Prepared, samples: Samples, part: MinibatchPart
    ) -> tuple[Array, dict[str, Array]]:
        """With its metrics, each for every row."""
        network = self.network
        scheduled = prepared.scheduled
        outputs = network.outputs(xp, params, latent, samples.arranged.own)
        log_prob, entropy = network.distribution.score(xp, outputs, params["log_std"], samples.mask, samples.action)

        # Bounded, so that padding or one freak row can't overflow and spoil the whole update.
        log_ratio = jnp.clip(log_prob - part.targets.old_log_prob.ravel(), -20.0, 20.0)
        ratio = jnp.exp(log_ratio)
        clipped_ratio = jnp.clip(ratio, 1 - scheduled.clip, 1 + scheduled.clip)
        advantage = part.advantage.ravel()
        policy_loss = -jnp.minimum(ratio * advantage, clipped_ratio * advantage)

        bonus = scheduled.entropy * entropy + prepared.entropy_weight * of_choices(entropy, params["log_std"])
        if magnet := self.settings.magnet:  # on the policy's own samples, this has the gradient of their KL
            bonus -= magnet * jnp.clip(log_prob - samples.magnet_log_prob, -20.0, 20.0) ** 2 / 2
        return policy_loss - bonus, {
            "policy_loss": policy_loss,
            "entropy": entropy,
            "kl": ratio - 1 - log_ratio,
            "clip_fraction": jnp.abs(ratio - 1) > scheduled.clip,
        }

    def _value_loss(self, params: Params, latent: Array, samples: Samples, targets: RowTargets) -> Array:
        value = self.critic(xp, params, latent, samples.arranged.global_state)
        old_value = targets.old_value.ravel()
        value_target = old_value + targets.advantage.ravel()
        loss = (value - value_target) ** 2
        if clip := self.settings.value_clip:
            clipped_value = old_value + jnp.clip(value - old_value, -clip, clip)
            loss = jnp.maximum(loss, (clipped_value - value_target) ** 2)
        return loss


def advantages(reward: Array, value: Array, is_end: Array, value_after: Array, gamma: float, lam: float) -> Array:
    """Generalised advantage estimation, over [time, seat].

    At the end of a piece the trace stops, and `value_after` stands in for the future.
    """
    next_value = jnp.where(is_end, value_after, jnp.roll(value, -1, axis=0))
    td_error = reward + gamma * next_value - value
    return discounted_sums(td_error, jnp.where(is_end, 0.0, gamma * lam), jnp.zeros_like(value[0]), reverse=True)


class ReturnScale(NamedTuple):
    """Running moments of the discounted return so far in each episode."""

    moments: RunningMoments
    running: Array  # [seat]

    def update(self, reward: Array, first: Array, valid: Array, gamma: float) -> "ReturnScale":
        """From [time, seat] arrays."""
        discount = jnp.where(valid, jnp.where(first, 0.0, gamma), 1.0)
        returns = discounted_sums(jnp.where(valid, reward, 0.0), discount, self.running)
        count = jnp.maximum(valid.sum(), 1)
        mean = (returns * valid).sum() / count
        variance = ((returns - mean) ** 2 * valid).sum() / count
        return ReturnScale(self.moments.merged(RunningMoments(count, mean, variance)), returns[-1])

    @property
    def deviation(self) -> Array:
        return reward_unit(xp, self.moments.mean, self.moments.variance)


def _variance(values: Array, weight: Array) -> Array:
    return ((values - (values * weight).sum()) ** 2 * weight).sum()


def _choose(condition: Array, if_true: Any, if_false: Any) -> Any:
    return jax.tree.map(partial(jnp.where, condition), if_true, if_false)
