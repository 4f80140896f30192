"""DQN's value function."""

from rollcage.algos.interface import Decisions, ValueFunction, Values
from rollcage.algos.off_policy.rewards import reward_unit
from rollcage.nets.layers import Array, Namespace, Params, dense
from rollcage.nets.network import Network, NetworkSpec
from rollcage.runs.checkpoints import Checkpoint


class DuellingCritic:
    """An action's value is the state's, plus the advantage of the option taken in each of its choices."""

    def __init__(self, network: Network) -> None:
        self._network = network

    def heads(self, xp: Namespace, params: Params, features: Array, arranged: Params) -> tuple[Array, Array]:
        """The state's value, and each option's advantage."""
        layers = self._network.actor
        hidden = layers.last_hidden(xp, params, features)
        outputs = dense(params, layers.output, hidden)
        advantages = self._network.pointers.add_to(xp, params, outputs, features, arranged)
        return dense(params, "value", hidden)[:, 0], advantages

    def of_actions(self, xp: Namespace, value: Array, advantages: Array, actions: Array) -> Array:
        distribution = self._network.distribution
        taken = (advantages * distribution.one_hot(xp, actions)).sum(1)
        return value + taken - sum(group.select(advantages).mean(2).sum(1) for group in distribution.groups)

    def of_options(self, xp: Namespace, of_actions: Array, advantages: Array, actions: Array) -> Array:
        """Each option's value is that of the action with the other choices left as they were taken."""
        distribution = self._network.distribution
        taken = advantages * distribution.one_hot(xp, actions)
        gains = [group.select(advantages) - group.select(taken).sum(2)[:, :, None] for group in distribution.groups]
        return of_actions[:, None] + xp.concatenate([each.reshape(len(actions), -1) for each in gains], axis=1)


def value_function(checkpoint: Checkpoint, name: str) -> ValueFunction:
    """The policy has only sharpened advantages. The training state has the plain ones, and the state's value."""
    policy = checkpoint.policies[name]
    params = policy.arrays | checkpoint.training[name]
    network = Network(NetworkSpec.from_json(policy.net_spec, policy.role), policy.role)
    critic = DuellingCritic(network)

    def values(xp: Namespace, decisions: Decisions) -> Values:
        features, arranged, _ = network.read(xp, params, decisions.obs, decisions.before)
        value, advantages = critic.heads(xp, params, features, arranged)
        of_actions = critic.of_actions(xp, value, advantages, decisions.action)
        of_options = critic.of_options(xp, of_actions, advantages, decisions.action)
        return Values(reward_unit(params) * of_actions, reward_unit(params) * of_options)

    return ValueFunction(values)
