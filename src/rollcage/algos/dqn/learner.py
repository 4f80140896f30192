"""DQN, top to bottom: the values of a duelling network, their double target, and the actor that explores."""

import jax
import jax.numpy as jnp
import numpy as np

from rollcage.algos.dqn.actor import ExploringActor
from rollcage.algos.dqn.critic import DuellingCritic
from rollcage.algos.dqn.settings import ResolvedDQN
from rollcage.algos.interface import Context
from rollcage.algos.off_policy.latents import latents
from rollcage.algos.off_policy.learner import OffPolicyLearner
from rollcage.algos.off_policy.planning import network_for
from rollcage.algos.off_policy.state import CRITIC, Groups, OffPolicyState
from rollcage.data.chunks import Chunk
from rollcage.data.replay.transitions import TransitionBatch
from rollcage.device.namespace import xp
from rollcage.nets.layers import Array, Params, init_dense
from rollcage.nets.network import Network
from rollcage.nets.transfer import RARE, ParamLayout, Rows, network_layout
from rollcage.settings.base import value_at
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Arrays

# A stored policy's logits are its advantages times this. So it is an ordinary network, which every export target
# plays, and sampling from it picks only among actions that are worth about the same.
_SHARPNESS = 256.0


class DQNUpdate:
    """One network gives the policy and its values."""

    kind = "dqn"
    metrics: tuple[str, ...] = ("loss", "value")
    noise_width = 0

    def __init__(self, network: Network, role: Role, settings: ResolvedDQN) -> None:
        self.network = network
        self.distribution = network.distribution
        self._codec = ActionCodec(role.action)
        self._epsilon = settings.epsilon
        self._critic = DuellingCritic(network)

    def init(self, rng: np.random.Generator) -> dict[str, Arrays]:
        return {CRITIC: self.network.init(rng) | init_dense(rng, "value", self.network.actor.sizes[-2], 1, gain=0.1)}

    def layout(self) -> ParamLayout:
        layout, features = network_layout(self.network, self._codec, rarity=RARE / _SHARPNESS)
        if not self.network.actor.hidden:
            layout.rows["value.w"] = Rows(features)
        return layout

    def to_policy(self, params: Arrays, steps: int, total: int) -> Arrays:
        output = self.network.actor.output
        arrays = {name: array for name, array in params.items() if not name.startswith("value.")}
        arrays |= {name: arrays[name] * _SHARPNESS for name in (f"{output}.w", f"{output}.b")}
        arrays |= self.network.pointers.times(arrays, _SHARPNESS)
        return arrays | {"epsilon": np.array(self.epsilon(steps, total), np.float32)}

    def epsilon(self, steps: int, total: int) -> float:
        return min(1.0, value_at(self._epsilon, steps, total))

    def step(
        self, groups: Groups, state: OffPolicyState, batch: TransitionBatch, noise: Array, lr: Array
    ) -> tuple[OffPolicyState, Array]:
        params = groups.params(state, CRITIC)
        target = self.target(params, groups.target(state), batch)
        loss, gradients = jax.value_and_grad(self.loss)(params, batch, target)
        return groups.descend(state, CRITIC, gradients, lr), jnp.stack([loss, target.mean()])

    def target(self, params: Params, slow: Params, batch: TransitionBatch) -> Array:
        """The trained network picks the best legal action, and the target network values it."""
        _, advantages = self._critic.heads(xp, params, latents(self.network, params, batch)[1], batch.next_obs)
        best = self.distribution.pick(xp, advantages, None, batch.next_mask, None)
        value = self.values(slow, latents(self.network, slow, batch)[1], batch.next_obs, best)
        return batch.reward + batch.discount * value

    def loss(self, params: Params, batch: TransitionBatch, target: Array) -> Array:
        latent, _ = latents(self.network, params, batch)
        return ((self.values(params, latent, batch.obs, batch.action) - target) ** 2).mean()

    def values(self, params: Params, latent: Array, arranged: Params, actions: Array) -> Array:
        return self._critic.of_actions(xp, *self._critic.heads(xp, params, latent, arranged), actions)


class DQNLearner(OffPolicyLearner):
    """The shared learner, with DQN's update and its way of exploring."""

    def __init__(self, context: Context[ResolvedDQN]) -> None:
        settings = context.plan.own
        self._dqn = DQNUpdate(network_for(context.plan, context.role, context.start), context.role, settings)
        self._hold = settings.hold
        super().__init__(context, self._dqn)

    def learn(self, chunk: Chunk, steps: int, total: int) -> dict[str, float]:
        return super().learn(chunk, steps, total) | {"epsilon": self._dqn.epsilon(steps, total)}

    def exploring_actor(self) -> ExploringActor:
        policy = self.policy()
        return ExploringActor(policy.role, policy.net_spec, policy.arrays, self._hold)
