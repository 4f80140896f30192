"""SAC's value function."""

import numpy as np

from rollcage.algos.interface import Decisions, ValueFunction, Values
from rollcage.algos.off_policy.rewards import reward_unit
from rollcage.nets.layers import MLP, Array, Namespace, Params
from rollcage.nets.network import Network, NetworkSpec
from rollcage.nets.pointers import Pointers
from rollcage.runs.checkpoints import Checkpoint
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Arrays


class TwinCritics:
    """Each reads the features and the real actions. It gives a value, and what each option adds to that."""

    def __init__(self, network: Network, role: Role) -> None:
        self._distribution = distribution = network.distribution
        spec = network.spec
        codec = ActionCodec(role.action)
        sizes = (network.latent_width + distribution.reals, *spec.hidden, 1 + distribution.options)
        names = ("critic0", "critic1")
        self.layers = [MLP(name, sizes, spec.activation, has_norm=True) for name in names]
        self.pointers = [Pointers(name, network.encoder, codec, sizes[0], spec.has_pointers) for name in names]

    def init(self, rng: np.random.Generator) -> Arrays:
        params: Arrays = {}
        for layers, pointers in zip(self.layers, self.pointers, strict=True):
            params |= layers.init(rng, output_gain=0.1) | pointers.init(rng)
        return params

    def __call__(
        self, xp: Namespace, params: Params, features: Array, obs: Params, reals: Array, options: Array
    ) -> Array:
        """[critic, batch]. `options` weighs each option: one-hots for an action, or probabilities for their mean."""
        x = xp.concatenate([features, reals], axis=1)
        outputs = [
            pointers.add_to(xp, params, layers(xp, params, x), x, obs, first=1)
            for layers, pointers in zip(self.layers, self.pointers, strict=True)
        ]
        return xp.stack([each[:, 0] + (each[:, 1:] * options).sum(1) for each in outputs])

    def of_actions(self, xp: Namespace, params: Params, features: Array, obs: Params, actions: Array) -> Array:
        reals = actions[:, self._distribution.choices :]
        return self(xp, params, features, obs, reals, self._distribution.one_hot(xp, actions))


def value_function(checkpoint: Checkpoint, name: str) -> ValueFunction:
    """Of the action that was taken, by the lower of the two critics."""
    policy = checkpoint.policies[name]
    params = policy.arrays | checkpoint.training[name]
    network = Network(NetworkSpec.from_json(policy.net_spec, policy.role), policy.role)
    critics = TwinCritics(network, policy.role)

    def values(xp: Namespace, decisions: Decisions) -> Values:
        features, arranged, _ = network.read(xp, params, decisions.obs, decisions.before)
        return Values(reward_unit(params) * critics.of_actions(xp, params, features, arranged, decisions.action).min(0))

    return ValueFunction(values)
