"""Run a checkpoint's critic in NumPy. It is part of the training state, which a best checkpoint doesn't have."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rollcage.algos.off_policy.rewards import ReturnMoments, RewardScale
from rollcage.nets.inputs import Inputs
from rollcage.nets.layers import dense
from rollcage.nets.normed import NormedMLP
from rollcage.policies.actor import TrainedActor
from rollcage.policies.dreamer import DreamerActor
from rollcage.policies.network import NetworkActor
from rollcage.rollouts.global_state import global_state_inputs
from rollcage.runs.checkpoints import Checkpoint
from rollcage.settings.off_policy import SACSettings
from rollcage.spaces.spec import Arrays, Role


class Step(NamedTuple):
    """What a critic may read of one decision. Each is a batch of one."""

    obs: Arrays
    action: np.ndarray
    before: Arrays  # the actor's state
    after: Arrays


class Estimate(NamedTuple):
    """In the game's own rewards."""

    value: float | None = None
    of_options: np.ndarray | None = None  # where the policy chooses by those


Valuer = Callable[[Step], Estimate]


def critic_of(name: str, actor: TrainedActor, checkpoint: Checkpoint) -> Valuer | None:
    algo = checkpoint.config.get("algo")
    if name not in checkpoint.training:
        return None
    params = actor.params | checkpoint.training[name]
    if isinstance(actor, DreamerActor):
        return _of_dreamer(actor, params)
    if not isinstance(actor, NetworkActor):
        return None
    if algo == "ppo":
        return _of_ppo(actor, params, checkpoint)
    if algo in ("sac", "dqn"):
        moments = ReturnMoments.from_arrays(params)
        unit = RewardScale(checkpoint.config[algo]["gamma"], moments).divisor
        role = checkpoint.policies[name].role
        return _of_sac(actor, role, params, unit) if algo == "sac" else _of_dqn(actor, params, unit)
    return None


def central_inputs(checkpoint: Checkpoint) -> tuple[Inputs, ...] | None:
    """For a run with a central critic: how a tape must store each role's observations to make its global state."""
    if not checkpoint.config.get("ppo", {}).get("central_critic"):
        return None
    by_role = {policy.role: policy for policy in checkpoint.policies.values()}
    by_role |= {checkpoint.policies[name].role: checkpoint.policies[name] for name in reversed(checkpoint.trained)}
    if not all(role in by_role for role in checkpoint.game.roles):
        return None
    return tuple(by_role[role].actor().inputs for role in checkpoint.game.roles)


def _of_ppo(actor: NetworkActor, params: Arrays, checkpoint: Checkpoint) -> Valuer | None:
    from rollcage.algos.ppo.update import Critic

    settings = checkpoint.config.get("ppo", {})
    global_state = None
    if settings.get("central_critic"):
        if not (inputs := central_inputs(checkpoint)):
            return None
        global_state = global_state_inputs(checkpoint.game, inputs)
    critic = Critic(actor.network, global_state)
    unit = 1.0
    if settings.get("normalise_returns", True):
        unit = float(np.sqrt(params["returns.variance"] + 1e-4 * params["returns.mean"] ** 2 + 1e-12))

    def estimate(step: Step) -> Estimate:
        if global_state and any(item.name not in step.obs for item in global_state.items):
            return Estimate()  # a recording has no global state
        latent, _, _ = actor.network.read(np, params, step.obs, step.before)
        return Estimate(unit * float(critic(np, params, latent, critic.arrange(np, params, step.obs))[0]))

    return estimate


def _of_sac(actor: NetworkActor, role: Role, params: Arrays, unit: float) -> Valuer:
    """Of the action that was taken, by the warier of its two critics."""
    from rollcage.algos.sac.update import SACUpdate

    network = actor.network
    distribution = network.distribution
    update = SACUpdate(network, role, SACSettings())

    def estimate(step: Step) -> Estimate:
        features, arranged, _ = network.read(np, params, step.obs, step.before)
        reals = step.action[:, distribution.choices :]
        values = update.values(params, features, arranged, reals, distribution.one_hot(np, step.action))
        return Estimate(unit * float(values.min()))

    return estimate


def _of_dqn(actor: NetworkActor, params: Arrays, unit: float) -> Valuer:
    """The policy has only sharpened advantages. The training state has the plain ones, and the state's value."""
    network = actor.network
    distribution = network.distribution

    def estimate(step: Step) -> Estimate:
        features, arranged, _ = network.read(np, params, step.obs, step.before)
        hidden = network.actor.last_hidden(np, params, features)
        advantages = network.outputs(np, params, features, arranged)
        choices = [choice for group in distribution.groups for choice in group.select(advantages)[0]]
        taken = [choice[int(option)] for choice, option in zip(choices, step.action[0], strict=True)]
        value = dense(params, "value", hidden)[0, 0] + sum(taken) - sum(choice.mean() for choice in choices)
        # Each option's value is that of the action with the other choices left as they were taken.
        of_options = np.concatenate([value + choice - own for choice, own in zip(choices, taken, strict=True)])
        return Estimate(unit * float(value), unit * of_options)

    return estimate


def _of_dreamer(actor: DreamerActor, params: Arrays) -> Valuer:
    from rollcage.algos.dreamer.twohot import BINS, reward_unit

    size = actor.agent.size
    critic = NormedMLP("critic", size.features, size.units, size.layers, outputs=len(BINS))
    unit = float(reward_unit(np, params["largest_reward"]))

    def estimate(step: Step) -> Estimate:
        features = np.concatenate([step.after["deter"], step.after["stoch"]], axis=1)
        logits = critic(np, params, features)[0].astype(np.float64)
        odds = np.exp(logits - logits.max())
        return Estimate(unit * float(odds @ BINS / odds.sum()))

    return estimate
