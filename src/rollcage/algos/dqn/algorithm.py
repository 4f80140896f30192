"""DQN as an `Algorithm`: its defaults for a game, its size, and its parts."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rollcage.algos.common.start import check_start as check_start
from rollcage.algos.dqn.critic import value_function as value_function
from rollcage.algos.dqn.settings import ResolvedDQN
from rollcage.algos.interface import Context, Cost, Learner, Plan
from rollcage.algos.off_policy.planning import check_demonstrations as check_demonstrations
from rollcage.algos.off_policy.planning import cost_with, plan_with
from rollcage.algos.off_policy.planning import default_copies as default_copies
from rollcage.algos.off_policy.planning import describe as describe
from rollcage.algos.off_policy.planning import inputs as inputs
from rollcage.algos.off_policy.planning import memory as memory
from rollcage.errors import InputError
from rollcage.nets.network import Network, NetworkSpec
from rollcage.nets.transfer import InitialParams
from rollcage.settings.tree import SizedSettings
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import GameSpec, Role

_DEFAULT_STEPS = 200_000


def plan(settings: SizedSettings, spec: GameSpec, on_gpu: bool = False) -> Plan[ResolvedDQN]:
    for index, role in enumerate(spec.roles):
        if reals := ActionCodec(role.action).real_leaves:
            whose = f"{spec.agents[spec.role_of.index(index)]}'s " if len(spec.roles) > 1 else ""
            problem = f"DQN only makes choices, but {whose}action '{reals[0].name}' is {reals[0]}."
            raise InputError(f"{problem}\n  Use --algo sac.")
    steps = settings.steps or _DEFAULT_STEPS
    has_a_start = settings.start_from or any(
        each.run and each.kind == "learning" for each in settings.policies.values()
    )
    first = 0.1 if has_a_start else 1.0
    start = settings.dqn.start_steps
    points = [(0.0, first), (float(start), first), (start + steps / 10, 0.02)]
    epsilon = settings.default_schedule(points, steps)
    return plan_with(ResolvedDQN, settings, spec, steps, n_step=3, updates_per_step=0.25, epsilon=epsilon)


def cost(plan: Plan[ResolvedDQN], role: Role) -> Cost:
    return cost_with(plan, role, encoder_passes=5, head_passes=5, worth=2)


def initial_params(
    plan: Plan[ResolvedDQN], role: Role, net_spec: Mapping[str, Any], rng: np.random.Generator
) -> InitialParams:
    from rollcage.algos.dqn.learner import DQNUpdate
    from rollcage.algos.off_policy.learner import initial_params_of

    return initial_params_of(DQNUpdate(Network(NetworkSpec.from_json(net_spec, role), role), role, plan.own), rng)


def build(context: Context[ResolvedDQN]) -> Learner:
    from rollcage.algos.dqn.learner import DQNLearner

    return DQNLearner(context)
