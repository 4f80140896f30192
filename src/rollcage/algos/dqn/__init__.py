"""Deep Q-learning (Mnih et al., 2015), with a duelling head, double targets and small normalised networks."""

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

_DEFAULT_STEPS = 200_000


def plan(settings: Settings, spec: GameSpec, on_gpu: bool = False) -> Plan:
    for role in spec.roles:
        if reals := ActionCodec(role.action).real_leaves:
            raise InputError(f"DQN only makes choices, but action '{reals[0].name}' is {reals[0]}.\n  Use --algo sac.")
    settings = filled(settings, {"steps": _DEFAULT_STEPS})
    assert settings.steps
    has_a_start = settings.start_from or any(
        each.run and each.kind == "learning" for each in settings.policies.values()
    )
    first = 0.1 if has_a_start else 1.0
    start = settings.dqn.start_steps
    points = [(0.0, first), (float(start), first), (start + settings.steps / 10, 0.02)]
    epsilon = settings.default_schedule(points, settings.steps)
    return plan_with(settings, spec, n_step=3, updates_per_step=0.25, epsilon=epsilon)


def cost(plan: Plan, role: Role) -> Cost:
    return cost_with(plan, role, encoder_passes=5, head_passes=5, worth=2)


def anatomy(plan: Plan, role: Role, design: Mapping[str, Any], rng: np.random.Generator) -> Anatomy:
    from rollcage.algos.dqn.learner import DQNUpdate
    from rollcage.algos.off_policy.learner import anatomy_of

    return anatomy_of(DQNUpdate(Network(NetworkSpec.from_json(design, role), role), role, plan.settings), rng)


def build(context: Context) -> Learner:
    from rollcage.algos.dqn.learner import DQNLearner

    return DQNLearner(context)
