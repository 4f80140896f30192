"""SAC's gradient step, top to bottom: the critics learn soft values, and every second time the actor climbs them."""

import math
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from rollcage.algos.off_policy.latents import latents
from rollcage.algos.off_policy.state import CRITIC, Groups, OffPolicyState
from rollcage.algos.sac.critic import TwinCritics
from rollcage.algos.sac.distribution import SquashedDistribution
from rollcage.algos.sac.settings import SACSettings
from rollcage.data.replay.transitions import TransitionBatch
from rollcage.device.namespace import xp
from rollcage.nets.distribution import ILLEGAL
from rollcage.nets.layers import Array, Params
from rollcage.nets.network import Network
from rollcage.nets.transfer import Outputs, ParamLayout, Rows, action_labels, network_layout
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Arrays

ACTOR = "actor"
_ACTOR_EVERY = 2
_OF_POLICY = ("encoder.", "narrow.", "memory.", "actor.")


class Proposal(NamedTuple):
    """What the actor would do. Reals are sampled; choices are few, so they are averaged over instead."""

    reals: Array  # [batch, real]
    probabilities: Array  # [batch, option]
    entropies: Array  # [batch, 2]: of the reals, estimated from the sample, and of the choices


class SACUpdate:
    """The encoder and any memory are shared, and only the critics train them."""

    kind = "sac"
    metrics: tuple[str, ...] = ("critic_loss", "value", "entropy", "temperature")

    def __init__(self, network: Network, role: Role, settings: SACSettings) -> None:
        self.network = network
        self.settings = settings
        self.codec = ActionCodec(role.action)
        self.distribution = distribution = SquashedDistribution(self.codec)
        self.noise_width = 2 * distribution.reals
        self.critics = TwinCritics(network, role)

    def init(self, rng: np.random.Generator) -> dict[str, Arrays]:
        critic = self.network.encoder.init(rng) | self.network.init_memory(rng) | self.critics.init(rng)
        actor = self.network.actor.init(rng, output_gain=0.01) | self.network.pointers.init(rng)
        actor["log_temperature"] = np.full(2, math.log(self.settings.first_temperature), np.float32)
        return {CRITIC: critic, ACTOR: actor}

    def layout(self) -> ParamLayout:
        layout, features = network_layout(self.network, self.codec)
        options, reals = action_labels(self.codec)
        read = [*features, *(("action", real) for real in reals)]
        for index, layers in enumerate(self.critics.layers):
            layout.rows[f"critic{index}.0.w"] = Rows(read)
            layout.add_pointers(self.critics.pointers[index], read, options)
            layout.outputs[layers.output] = Outputs(["value", *options])
        return layout

    def to_policy(self, params: Arrays, steps: int, total: int) -> Arrays:
        return {name: array for name, array in params.items() if name.startswith(_OF_POLICY)}

    def step(
        self, groups: Groups, state: OffPolicyState, batch: TransitionBatch, noise: Array, lr: Array
    ) -> tuple[OffPolicyState, Array]:
        next_noise, own_noise = jnp.split(noise, 2, axis=1)
        critic = groups.params(state, CRITIC)
        actor = groups.params(state, ACTOR)
        target, entropy = self.target(groups.target(state), actor, batch, next_noise)
        (loss, features), gradients = jax.value_and_grad(self.critic_loss, has_aux=True)(critic, batch, target)
        state = groups.descend(state, CRITIC, gradients, lr)

        def train_actor(state: OffPolicyState) -> OffPolicyState:
            critic = groups.params(state, CRITIC)
            return groups.descend(
                state, ACTOR, jax.grad(self.actor_loss)(actor, critic, features, batch.obs, batch.mask, own_noise), lr
            )

        is_due = state.optimisers[CRITIC].steps % _ACTOR_EVERY == 0
        state = jax.lax.cond(is_due, train_actor, lambda state: state, state)
        return state, jnp.stack([loss, target.mean(), entropy, jnp.exp(actor["log_temperature"][0])])

    def target(self, slow: Params, actor: Params, batch: TransitionBatch, noise: Array) -> tuple[Array, Array]:
        """Each transition's soft return, and the mean entropy of the actions that follow."""
        _, features = latents(self.network, slow, batch)
        proposal = self.propose(actor, features, batch.next_obs, batch.next_mask, noise)
        value = self.critics(xp, slow, features, batch.next_obs, proposal.reals, proposal.probabilities).min(0)
        soft_value = value + proposal.entropies @ jnp.exp(actor["log_temperature"])
        return batch.reward + batch.discount * soft_value, proposal.entropies.sum(1).mean()

    def critic_loss(self, critic: Params, batch: TransitionBatch, target: Array) -> tuple[Array, Array]:
        features, _ = latents(self.network, critic, batch)
        values = self.critics.of_actions(xp, critic, features, batch.obs, batch.action)
        return ((values - target) ** 2).mean(), features

    def actor_loss(
        self, actor: Params, critic: Params, features: Array, obs: Params, mask: Array, noise: Array
    ) -> Array:
        """With the temperatures' loss, which raises each while its entropy is below its target.

        The actor climbs the critics' mean. Climbing the smaller, it avoids whatever they disagree on, and so never
        finds out: a lunar lander then hovers for good.
        """
        proposal = self.propose(actor, features, obs, mask, noise)
        value = self.critics(xp, critic, features, obs, proposal.reals, proposal.probabilities).mean(0)
        entropies = proposal.entropies.mean(0)
        temperatures = jnp.exp(actor["log_temperature"])
        excess = xp.stop_gradient(entropies) - self.target_entropies(mask)
        return -value.mean() - xp.stop_gradient(temperatures) @ entropies + temperatures @ excess

    def target_entropies(self, mask: Array) -> Array:
        uniform = sum(
            jnp.log(jnp.maximum(group.select(mask).sum(2), 1)).sum(1).mean() for group in self.distribution.groups
        )
        return jnp.stack(
            [self.settings.target_entropy * self.distribution.reals, self.settings.choice_entropy * uniform]
        )

    def propose(self, actor: Params, features: Array, obs: Params, mask: Array, noise: Array) -> Proposal:
        distribution = self.distribution
        outputs, log_std = distribution.split(xp, self.network.outputs(xp, actor, features, obs))
        unsquashed = outputs[:, distribution.options :] + jnp.exp(log_std) * noise
        # The logarithm of tanh's slope, in a form that can't overflow.
        log_slope = 2 * (math.log(2) - unsquashed - jax.nn.softplus(-2 * unsquashed)) * distribution.is_bounded
        of_reals = (0.5 * noise**2 + log_std + 0.5 * math.log(2 * math.pi) + log_slope).sum(1)

        logits = jnp.where(mask, outputs[:, : distribution.options], ILLEGAL)
        by_choice = [jax.nn.log_softmax(group.select(logits)).reshape(len(logits), -1) for group in distribution.groups]
        log_probabilities = jnp.concatenate(by_choice, axis=1) if by_choice else logits
        probabilities = jnp.exp(log_probabilities)
        of_choices = -(probabilities * log_probabilities).sum(1)
        return Proposal(distribution.squash(xp, unsquashed), probabilities, jnp.stack([of_reals, of_choices], axis=1))
