"""Dreamer's value function."""

from rollcage.algos.dreamer import twohot
from rollcage.algos.dreamer.agent import DreamerSpec
from rollcage.algos.dreamer.normed import NormedMLP
from rollcage.algos.dreamer.rssm import Size
from rollcage.algos.interface import Decisions, ValueFunction, Values
from rollcage.nets.layers import Namespace
from rollcage.runs.checkpoints import Checkpoint


def critic_layers(size: Size) -> NormedMLP:
    """From the model's state to a logit for each bin."""
    return NormedMLP("critic", size.features, size.units, size.layers, outputs=len(twohot.BINS), scale=0.0)


def value_function(checkpoint: Checkpoint, name: str) -> ValueFunction:
    policy = checkpoint.policies[name]
    params = policy.arrays | checkpoint.training[name]
    layers = critic_layers(DreamerSpec.from_json(policy.net_spec, policy.role).size)

    def values(xp: Namespace, decisions: Decisions) -> Values:
        features = xp.concatenate([decisions.after["deter"], decisions.after["stoch"]], axis=1)
        value = twohot.mean(xp, layers(xp, params, features))
        return Values(twohot.reward_unit(xp, params["largest_reward"]) * value)

    return ValueFunction(values)
