"""The defaults that depend on the game. Importing this needs no JAX."""

import math
from dataclasses import replace
from typing import Any, TypeVar

from rollcage.algos.interface import REAL_TIME_ROLLOUT, Cost, Footprint, Plan, resolved
from rollcage.algos.off_policy.settings import OffPolicySettings, ResolvedOffPolicy
from rollcage.data.demos import DemoDataset
from rollcage.data.replay.hindsight import has_goals
from rollcage.data.replay.transitions import RUN
from rollcage.errors import InputError
from rollcage.nets.inputs import Inputs, check_overrides
from rollcage.nets.network import Network, NetworkSpec
from rollcage.policies.saved import SavedPolicy
from rollcage.settings.base import filled
from rollcage.settings.net import NetSettings
from rollcage.settings.tree import Settings, SizedSettings
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import GameSpec, Role

_DEFAULT_COPIES = 4
_STEPS_PER_ROLLOUT = 64
_SHORTEST_ROLLOUT = 4
_WORTH_OF_HINDSIGHT = 20
_FEW_NUMBERS = 5  # in an observation and an action together
_REAL_TIME_UPDATES = 4  # times the usual

_Resolved = TypeVar("_Resolved", bound=ResolvedOffPolicy)


def default_copies(settings: Settings, spec: GameSpec) -> int:
    return _DEFAULT_COPIES


def plan_with(
    kind: type[_Resolved], settings: SizedSettings, spec: GameSpec, steps: int, n_step: int, **own_defaults: Any
) -> Plan[_Resolved]:
    deciding = settings.envs * spec.deciding_at_once
    check_overrides(settings.net.encoders, [role.observation for role in spec.roles])
    encoders = [Network(choose_net_spec(role, settings), role).encoder for role in spec.roles]
    typed: OffPolicySettings = getattr(settings, settings.algo)
    relabels = typed.hindsight > 0 and any(has_goals(encoder.inputs) for encoder in encoders)
    relabels = relabels and settings.net.memory == "none"
    lr = 3e-4 if any(item.encoder == "image" for each in encoders for item in each.inputs.items) else 1e-3
    defaults: dict[str, Any] = {
        "batch": 32 if any(encoder.is_heavy for encoder in encoders) else 128,
        "lr": {"start": lr, "end": lr / 10},
        "gamma": 0.95 if relabels else 0.99,
        "n_step": 1 if relabels else n_step,
        "rollout": max(_SHORTEST_ROLLOUT, _STEPS_PER_ROLLOUT // deciding),
    }
    defaults |= own_defaults
    if settings.real_time:  # where the learner has time to spare, and does only what it has time for
        defaults["rollout"] = REAL_TIME_ROLLOUT
        defaults["updates_per_step"] *= _REAL_TIME_UPDATES
    own = filled(kind, typed, defaults)
    if own.replay_steps < 4 * own.start_steps:  # an episode's end takes a row too, and rows go in whole segments
        problem = f"{settings.algo}.replay_steps is {own.replay_steps:,}, too few for learning to be sure of starting."
        raise InputError(f"{problem}\n  Raise it to {4 * own.start_steps:,}, or lower {settings.algo}.start_steps.")
    # Relabelling asks the game for rewards, which it can't answer while it plays.
    return Plan(resolved(settings, steps, own), own.rollout, overlap=not relabels, relabels=relabels)


def choose_net_spec(role: Role, settings: Settings) -> NetworkSpec:
    chosen = NetworkSpec.choose(role, settings)
    width = 64 if settings.algo == "sac" and _is_tiny(chosen, role) else 128
    net = filled(NetSettings, settings.net, {"hidden": [width, width], "activation": "relu"})
    hidden = tuple(net.hidden or ())
    return replace(chosen, hidden=hidden, activation=str(net.activation), layer_norm=True, outputs_deviation=True)


def _is_tiny(net_spec: NetworkSpec, role: Role) -> bool:
    """Narrower layers then learn as much from each step, in under half of the time."""
    items = net_spec.inputs.items
    if net_spec.memory != "none" or not all(item.is_vector for item in items):
        return False
    return net_spec.frames * sum(item.width for item in items) + ActionCodec(role.action).width <= _FEW_NUMBERS


def network_for(plan: Plan, role: Role, start: SavedPolicy | None) -> Network:
    return Network(NetworkSpec.from_json(start.net_spec, role) if start else choose_net_spec(role, plan.settings), role)


def rows_per_transition(network: Network, settings: ResolvedOffPolicy) -> float:
    """That go through the encoder and the memory."""
    return 1 + (settings.sequence + settings.n_step) / RUN if network.cell else 1


def check_demonstrations(plan: Plan, demos: DemoDataset) -> None:
    if len(demos.rows) == demos.episodes:
        raise InputError("No demonstration says what an action led to.\n  Give each its final observation.")


def describe(plan: Plan, role: Role, start: SavedPolicy | None = None) -> str:
    return f"{network_for(plan, role, start).spec}; {plan.settings.algo.upper()}"


def inputs(plan: Plan, role: Role) -> Inputs:
    return choose_net_spec(role, plan.settings).inputs


def memory(plan: Plan[ResolvedOffPolicy], role: Role, seats: int) -> Footprint:
    network = Network(choose_net_spec(role, plan.settings), role)
    observed = network.spec.frames * sum(math.prod(item.shape) for item in network.spec.inputs.items)
    per_row = (2 * observed + sum(network.actor.sizes)) * math.ceil(rows_per_transition(network, plan.own))
    return Footprint(
        network.weight_count, plan.own.batch * per_row, "net.hidden and net.features", f"{plan.settings.algo}.batch"
    )


def cost_with(
    plan: Plan[ResolvedOffPolicy], role: Role, encoder_passes: float, head_passes: float, worth: float
) -> Cost:
    """The passes are those of one gradient step, counted as forward ones."""
    own = plan.own
    network = Network(choose_net_spec(role, plan.settings), role)
    head = network.actor.weight_count
    trunk = (network.multiplications - head) * rows_per_transition(network, own)
    learning = encoder_passes * trunk + head_passes * head
    if plan.relabels and has_goals(network.spec.inputs):
        worth *= _WORTH_OF_HINDSIGHT
    return Cost(network.multiplications, own.batch * own.updates_per_step, learning, worth)
