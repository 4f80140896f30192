"""SAC as an `Algorithm`: its defaults for a game, its size, and its parts."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rollcage.algos.common.start import check_start as check_start
from rollcage.algos.interface import Context, Cost, Learner, Plan
from rollcage.algos.off_policy.planning import check_demonstrations as check_demonstrations
from rollcage.algos.off_policy.planning import cost_with, network_for, plan_with
from rollcage.algos.off_policy.planning import default_copies as default_copies
from rollcage.algos.off_policy.planning import describe as describe
from rollcage.algos.off_policy.planning import inputs as inputs
from rollcage.algos.off_policy.planning import memory as memory
from rollcage.algos.sac.critic import value_function as value_function
from rollcage.algos.sac.settings import ResolvedSAC
from rollcage.errors import InputError
from rollcage.nets.network import Network, NetworkSpec
from rollcage.nets.transfer import InitialParams
from rollcage.settings.tree import SizedSettings
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import GameSpec, Role

_DEFAULT_STEPS = 100_000


def plan(settings: SizedSettings, spec: GameSpec, on_gpu: bool = False) -> Plan[ResolvedSAC]:
    if not any(ActionCodec(role.action).reals for role in spec.roles):
        problem = f"SAC is for real actions, and {spec.roles[0].action} has only choices."
        raise InputError(f"{problem}\n  Use --algo dqn.")
    return plan_with(ResolvedSAC, settings, spec, settings.steps or _DEFAULT_STEPS, n_step=2, updates_per_step=1.0)


def cost(plan: Plan[ResolvedSAC], role: Role) -> Cost:
    return cost_with(plan, role, encoder_passes=4, head_passes=12, worth=6)


def initial_params(
    plan: Plan[ResolvedSAC], role: Role, net_spec: Mapping[str, Any], rng: np.random.Generator
) -> InitialParams:
    from rollcage.algos.off_policy.learner import initial_params_of
    from rollcage.algos.sac.update import SACUpdate

    return initial_params_of(SACUpdate(Network(NetworkSpec.from_json(net_spec, role), role), role, plan.own), rng)


def build(context: Context[ResolvedSAC]) -> Learner:
    from rollcage.algos.off_policy.learner import OffPolicyLearner
    from rollcage.algos.sac.update import SACUpdate

    network = network_for(context.plan, context.role, context.start)
    return OffPolicyLearner(context, SACUpdate(network, context.role, context.plan.own))
