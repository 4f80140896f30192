"""Soft actor-critic (Haarnoja et al., 2018), with small normalised networks."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rollcage.algos.algorithm import Context, Cost, Learner, Plan
from rollcage.algos.off_policy.planning import cost_with, default_copies, describe, inputs, memory, plan_with
from rollcage.errors import InputError
from rollcage.nets.growth import Anatomy
from rollcage.nets.network import Network, NetworkSpec
from rollcage.settings.base import filled
from rollcage.settings.tree import Settings
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.spec import GameSpec, Role

__all__ = ["anatomy", "build", "cost", "default_copies", "describe", "inputs", "memory", "plan"]

_DEFAULT_STEPS = 100_000


def plan(settings: Settings, spec: GameSpec, on_gpu: bool = False) -> Plan:
    if not any(ActionCodec(role.action).reals for role in spec.roles):
        problem = f"SAC is for real actions, and {spec.roles[0].action} has only choices."
        raise InputError(f"{problem}\n  Use --algo dqn.")
    return plan_with(filled(settings, {"steps": _DEFAULT_STEPS}), spec, n_step=2, updates_per_step=1.0)


def cost(plan: Plan, role: Role) -> Cost:
    return cost_with(plan, role, encoder_passes=4, head_passes=12, worth=6)


def anatomy(plan: Plan, role: Role, design: Mapping[str, Any], rng: np.random.Generator) -> Anatomy:
    from rollcage.algos.off_policy.learner import anatomy_of
    from rollcage.algos.sac.update import SACUpdate

    return anatomy_of(SACUpdate(Network(NetworkSpec.from_json(design, role), role), role, plan.settings.sac), rng)


def build(context: Context) -> Learner:
    from rollcage.algos.off_policy.learner import OffPolicyLearner, network_for
    from rollcage.algos.sac.update import SACUpdate

    return OffPolicyLearner(context, SACUpdate(network_for(context), context.role, context.plan.settings.sac))
