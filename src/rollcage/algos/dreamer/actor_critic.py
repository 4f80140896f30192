"""The actor and the critic, which learn from futures that the world model imagines."""

from typing import NamedTuple

import jax
import numpy as np

from rollcage.algos.common.entropy import entropy_share, of_choices, shortfall
from rollcage.algos.common.sequences import discounted_sums
from rollcage.algos.dreamer import twohot
from rollcage.algos.dreamer.blocks import sum_blocks
from rollcage.algos.dreamer.critic import critic_layers
from rollcage.algos.dreamer.rows import DreamerBatch
from rollcage.algos.dreamer.world_model import ModelState, Posterior, WorldModel, subset
from rollcage.data.chunks import as_rows
from rollcage.device.compiling import sharded
from rollcage.device.namespace import xp
from rollcage.nets.layers import Array, Params

LAMBDA = 0.95
SLOW_RATE = 0.02
REPLAY_VALUE_WEIGHT = 0.3
_RANGE_RATE = 0.01
_ENTROPY_GAIN = 0.3  # the bonus's weight per unit of shortfall, beside advantages that are shares of the returns' range


class Imagined(NamedTuple):
    """[horizon + 1, start, ...]. Row 0 is a replayed state; as in replay, a row's reward arrives with it."""

    features: Array
    action: Array
    mask: Array | None
    reward: Array
    continues: Array
    value: Array
    slow_value: Array


class _ImaginationNoise(NamedTuple):
    """All the randomness of imagination, drawn ahead as [horizon + 1, start, ...]."""

    action: Array
    latent: Array
    mask: Array | None


class _ImaginedTargets(NamedTuple):
    """What the losses need of each imagined decision."""

    features: Array
    action: Array
    mask: Array | None
    weight: Array
    advantage: Array
    target: Array
    slow_value: Array
    choice_entropy: Array


class ActorCritic:
    """Imagination, and the losses of the actor and the critic. `rows_at_once` bounds one pass of those losses."""

    def __init__(self, world: WorldModel, horizon: int, entropy: float, rows_at_once: int | None = None) -> None:
        self.world = world
        self.horizon = horizon
        self.entropy = entropy
        self.rows_at_once = rows_at_once
        self.actions = world.agent.actions
        self.critic = critic_layers(world.agent.size)

    def imagine(self, params: Params, slow: Params, posterior: Posterior, key: Array, masked: bool) -> Imagined:
        """Let the actor play inside the model, from every replayed state. No gradient passes through."""
        params, start = xp.stop_gradient((params, ModelState(posterior.deter, posterior.stoch)))
        world = self.world
        rssm = world.rssm

        def step(state: ModelState, noise: _ImaginationNoise) -> tuple[ModelState, Imagined]:
            features = xp.concatenate([state.deter, state.stoch], axis=1)
            mask = None if noise.mask is None else self._imagine_mask(params, features, noise.mask)
            outputs, std = self.actions(xp, params, features)
            action = self.actions.distribution.pick(xp, outputs, std, mask, noise.action).astype(np.float32)
            row = Imagined(
                features=features,
                action=action,
                mask=mask,
                reward=twohot.mean(xp, world.reward(xp, params, features)),
                continues=jax.nn.sigmoid(world.continues(xp, params, features)[:, 0]),
                value=twohot.mean(xp, self.critic(xp, params, features)),
                slow_value=twohot.mean(xp, self.critic(xp, slow, features)),
            )
            embedded_action = rssm.embed_action(xp, params, self.actions.encode(xp, action))
            deter = rssm.advance(xp, params, state.deter, state.stoch, embedded_action)
            classes = rssm.pick(xp, rssm.prior(xp, params, deter), noise.latent)
            return ModelState(deter, rssm.one_hot(xp, classes).astype(deter.dtype)), row

        _, imagined = jax.lax.scan(step, start, self._draw_noise(key, len(start.deter), masked))
        return imagined

    def exploration(self, params: Params, features: Array, batch: DreamerBatch, target: Array) -> dict[str, Array]:
        """How open the choices are in the replayed states, and the weight that the entropy target gives for that."""
        distribution = self.actions.distribution
        if not distribution.options:
            return {}
        outputs, _ = self.actions(xp, *xp.stop_gradient((params, features)))
        mask = np.ones((len(outputs), distribution.options), bool) if batch.mask is None else as_rows(batch.mask)
        share = entropy_share(xp, distribution, outputs, mask, counted=~batch.last.ravel())
        return {"entropy_share": share, "entropy_weight": _ENTROPY_GAIN * shortfall(xp, share, target)}

    def loss(
        self, params: Params, imagined: Imagined, returns: Array, scale: Array, choice_entropy: Array = 0.0
    ) -> tuple[Array, dict[str, Array]]:
        """`returns` has a row for each imagined step but the last.

        `choice_entropy` is a further weight, on the entropy of the choices alone.
        """
        weight = xp.cumprod(imagined.continues[:-1], axis=0)  # a start that ends its episode teaches nothing
        decisions = jax.tree.map(lambda each: each[:-1], imagined)
        targets = _ImaginedTargets(
            features=decisions.features,
            action=decisions.action,
            mask=decisions.mask,
            weight=weight,
            advantage=(returns - decisions.value) / scale,
            target=returns,
            slow_value=decisions.slow_value,
            choice_entropy=xp.full_like(weight, choice_entropy),
        )
        own = subset(params, "actor.", "critic.")
        rows = sharded(jax.tree.map(as_rows, targets))
        sums = sum_blocks(self._summed_losses, own, live=(), fixed=rows, most=self.rows_at_once)
        return jax.tree.map(lambda total: total / weight.size, sums)

    def replay_loss(
        self,
        params: Params,
        reward: Array,
        last: Array,
        terminal: Array,
        features: Array,
        imagined_return: Array,
        slow_value: Array,
    ) -> Array:
        """Teach the critic on real rewards too. Its gradient reaches the world model, through `features`.

        The first three arrays are [time, sequence], and the others [time × sequence, ...].
        """
        bootstrap = imagined_return.reshape(reward.shape)
        sequences = reward.shape[1]
        returns = lambda_returns(reward, self.world.gamma * ~terminal, LAMBDA * ~last, bootstrap)
        logits = self.critic(xp, params, features[:-sequences])
        losses = twohot.loss(logits, returns.ravel(), slow_value[:-sequences])
        return (losses * ~last[:-1].ravel()).mean()

    def _draw_noise(self, key: Array, starts: int, masked: bool) -> _ImaginationNoise:
        distribution = self.actions.distribution
        axes = (self.horizon + 1, starts)
        choice_key, real_key, latent_key, mask_key = jax.random.split(key, 4)
        gumbel = jax.random.gumbel(choice_key, (*axes, distribution.options))
        normal = jax.random.normal(real_key, (*axes, distribution.reals))
        return _ImaginationNoise(
            action=xp.concatenate([gumbel, normal], axis=2),
            latent=jax.random.uniform(latent_key, (*axes, self.world.agent.size.latents)),
            mask=jax.random.logistic(mask_key, gumbel.shape) if masked else None,
        )

    def _summed_losses(self, params: Params, _: tuple[()], rows: _ImaginedTargets) -> tuple[Array, dict[str, Array]]:
        outputs, std = self.actions(xp, params, rows.features)
        log_prob, entropy = self.actions.distribution.score(xp, outputs, xp.log(std), rows.mask, rows.action)
        bonus = self.entropy * entropy + rows.choice_entropy * of_choices(entropy, xp.log(std))
        actor = -(rows.weight * (log_prob * rows.advantage + bonus)).sum()
        logits = self.critic(xp, params, rows.features)
        critic = (rows.weight * twohot.loss(logits, rows.target, rows.slow_value)).sum()
        return actor + critic, {"actor_loss": actor, "critic_loss": critic, "entropy": entropy.sum()}

    def _imagine_mask(self, params: Params, features: Array, noise: Array) -> Array:
        """Draw each option's legality. The likeliest of each choice is always legal, so that there is a move."""
        assert self.world.legal
        logits = self.world.legal(xp, params, features)
        likeliest = []
        for group in self.actions.distribution.groups:
            grouped = group.select(logits)
            is_likeliest = grouped == grouped.max(2, keepdims=True)
            likeliest.append(is_likeliest.reshape(-1, group.choices * group.options))
        return (logits + noise > 0) | xp.concatenate(likeliest, axis=1)


def lambda_returns(reward: Array, discount: Array, trace: Array, value: Array) -> Array:
    """R[t] = reward[t+1] + discount[t+1] × ((1 − trace[t+1]) × value[t+1] + trace[t+1] × R[t+1]), ending at value.

    All are [time, ...], and the result has one row fewer.
    """
    own = reward + discount * (1 - trace) * value
    carried = discount * trace
    return discounted_sums(own[1:], carried[1:], value[-1], reverse=True)


def track_range(low_and_high: Array, returns: Array) -> tuple[Array, Array]:
    """Follow the 5th and 95th percentiles of the returns. Also gives their distance, which scales advantages."""
    percentiles = xp.percentile(returns.ravel(), np.array([5.0, 95.0]))
    tracked = low_and_high + _RANGE_RATE * (percentiles - low_and_high)
    low, high = tracked
    return tracked, xp.maximum(1.0, high - low)  # small returns are not blown up, lest noise be too
