"""PPO's value function."""

from collections.abc import Mapping

import numpy as np

from rollcage.algos.interface import Decisions, ValueFunction, Values
from rollcage.nets.inputs import Inputs
from rollcage.nets.layers import MLP, Array, Namespace, Params
from rollcage.nets.network import Network, NetworkSpec
from rollcage.rollouts.global_state import global_state_inputs
from rollcage.runs.checkpoints import Checkpoint
from rollcage.spaces.spec import Arrays


class Critic:
    """It reads what the actor's layers read and, if it is central, the global state too.

    It isn't part of the policy, so workers never run it.
    """

    def __init__(self, network: Network, global_state: Inputs | None) -> None:
        net_spec = network.spec
        width = network.latent_width
        hidden = net_spec.hidden
        self.encoder = None
        if global_state:
            # "world" is the name of its tensors in checkpoints.
            self.encoder = net_spec.encoder("world", global_state, frames=1)
            width += self.encoder.width
            hidden = hidden or (64,)  # a hidden layer is what lets it combine the two views
        self.layers = MLP("critic", (width, *hidden, 1), net_spec.activation)

    def init(self, rng: np.random.Generator) -> Arrays:
        """Values start at zero. Random ones would give advantages, and so move the policy, before any reward."""
        return self.layers.init(rng, output_gain=0.0) | (self.encoder.init(rng) if self.encoder else {})

    def arrange(self, xp: Namespace, stats: Params, obs: Mapping[str, Array]) -> Params:
        return self.encoder.arrange(xp, stats, obs) if self.encoder else {}

    def __call__(self, xp: Namespace, params: Params, latent: Array, global_state: Params) -> Array:
        if self.encoder:
            latent = xp.concatenate([latent, self.encoder(xp, params, global_state)], axis=1)
        return self.layers(xp, params, latent)[:, 0]


def reward_unit(xp: Namespace, mean: Array, variance: Array) -> Array:
    """What rewards are divided by, given the returns' moments. The floor keeps one that never varies in scale."""
    return xp.sqrt(variance + 1e-4 * mean**2 + 1e-12)


def value_function(checkpoint: Checkpoint, name: str) -> ValueFunction:
    settings = checkpoint.config["ppo"]
    policy = checkpoint.policies[name]
    params = policy.arrays | checkpoint.training[name]
    network = Network(NetworkSpec.from_json(policy.net_spec, policy.role), policy.role)
    role_inputs = global_state = None
    if settings["central_critic"]:
        if not (role_inputs := _role_inputs(checkpoint)):
            return ValueFunction(lambda xp, decisions: None)
        global_state = global_state_inputs(checkpoint.game, role_inputs, checkpoint.state.learners.critic_sees_images)
    critic = Critic(network, global_state)

    def values(xp: Namespace, decisions: Decisions) -> Values | None:
        if global_state and any(item.name not in decisions.obs for item in global_state.items):
            return None
        latent, _, _ = network.read(xp, params, decisions.obs, decisions.before)
        value = critic(xp, params, latent, critic.arrange(xp, params, decisions.obs))
        if settings["normalise_returns"]:
            value = value * reward_unit(xp, params["returns.mean"], params["returns.variance"])
        return Values(value)

    return ValueFunction(values, role_inputs)


def _role_inputs(checkpoint: Checkpoint) -> tuple[Inputs, ...] | None:
    """None if some role has no stored policy to say."""
    by_role = {policy.role: policy for policy in checkpoint.policies.values()}
    by_role |= {checkpoint.policies[name].role: checkpoint.policies[name] for name in reversed(checkpoint.trained)}
    if not all(role in by_role for role in checkpoint.game.roles):
        return None
    return tuple(by_role[role].actor().inputs for role in checkpoint.game.roles)
