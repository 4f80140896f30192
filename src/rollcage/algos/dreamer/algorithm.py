"""Dreamer as an `Algorithm`: its defaults for a game, its size, and its parts."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from rollcage.algos.common.normaliser import Normaliser
from rollcage.algos.dreamer import presets
from rollcage.algos.dreamer.agent import Agent, DreamerSpec
from rollcage.algos.dreamer.layout import layout_of
from rollcage.algos.dreamer.settings import ResolvedDreamer
from rollcage.algos.interface import REAL_TIME_ROLLOUT, Context, Cost, Footprint, Learner, Plan, ValueFunction, resolved
from rollcage.data.demos import DemoDataset
from rollcage.errors import InputError
from rollcage.nets.inputs import Inputs, check_overrides
from rollcage.nets.transfer import InitialParams
from rollcage.policies.saved import SavedPolicy
from rollcage.runs.checkpoints import Checkpoint
from rollcage.settings.base import filled
from rollcage.settings.tree import Settings, SizedSettings
from rollcage.spaces.game import GameSpec, Role

_DEFAULT_COPIES = 4
_UPDATES_PER_ROLLOUT = 16
_MOST_IMAGINED = 2**22  # steps in one update


def default_copies(settings: Settings, spec: GameSpec) -> int:
    return _DEFAULT_COPIES


def plan(settings: SizedSettings, spec: GameSpec, on_gpu: bool = False) -> Plan[ResolvedDreamer]:
    check_overrides(settings.net.encoders, [role.observation for role in spec.roles])
    own = filled(ResolvedDreamer, settings.dreamer, presets.defaults(settings, spec.roles, on_gpu))
    steps_per_update = own.batch * own.length / own.train_ratio
    wanted_ticks = _UPDATES_PER_ROLLOUT * steps_per_update / (settings.envs * spec.deciding_at_once)
    ticks = settings.dreamer.rollout or max(
        REAL_TIME_ROLLOUT if settings.real_time else 4, round(min(64, wanted_ticks))
    )
    own = own.model_copy(update={"rollout": ticks, "imagined": min(own.imagined or own.batch, own.batch)})
    chosen = Plan[ResolvedDreamer](
        resolved(settings, settings.steps or presets.DEFAULT_STEPS, own), ticks, overlap=True
    )
    _refuse_impossible(chosen, spec)
    return chosen


def check_start(plan: Plan[ResolvedDreamer], start: SavedPolicy, origin: str) -> None:
    theirs = DreamerSpec.from_json(start.net_spec, start.role).size
    if theirs != presets.SIZES[plan.own.size]:
        size = next(name for name, size in presets.SIZES.items() if size == theirs)
        raise InputError(f"The run to start from, {origin}, has size {size}.\n  Set dreamer.size={size}.")


def check_demonstrations(plan: Plan[ResolvedDreamer], demos: DemoDataset) -> None:
    if len(demos.rows) <= plan.own.length:  # a sequence has a row of context too
        problem = f"The demonstrations have {demos.steps} steps, too few for one of Dreamer's sequences."
        raise InputError(f"{problem}\n  Give more, or lower dreamer.length.")


def describe(plan: Plan[ResolvedDreamer], role: Role, start: SavedPolicy | None = None) -> str:
    net_spec = DreamerSpec.from_json(start.net_spec, role) if start else presets.choose_net_spec(role, plan)
    return f"{net_spec.inputs}; Dreamer {plan.own.size}, train ratio {plan.own.train_ratio:g}"


def inputs(plan: Plan[ResolvedDreamer], role: Role) -> Inputs:
    return presets.choose_net_spec(role, plan).inputs


def memory(plan: Plan[ResolvedDreamer], role: Role, seats: int) -> Footprint:
    dreamer = plan.own
    net_spec = presets.choose_net_spec(role, plan)
    size = net_spec.size
    numbers = sum(item.width for item in net_spec.inputs.items if item.is_vector)
    observed = sum(math.prod(item.shape) for item in net_spec.inputs.items)
    core = 4 * size.deter**2 // size.blocks
    layers = (10 * size.features + 2 * numbers) * size.units
    replayed = dreamer.batch * dreamer.length * (observed + size.features)
    imagined = dreamer.imagined * dreamer.length * dreamer.horizon * size.features
    return Footprint(core + layers, replayed + imagined, "dreamer.size", "dreamer.batch, dreamer.length or envs")


def cost(plan: Plan[ResolvedDreamer], role: Role) -> Cost:
    dreamer = plan.own
    net_spec = presets.choose_net_spec(role, plan)
    weights = memory(plan, role, seats=1).weights
    pixels = sum(math.prod(item.shape) for item in net_spec.inputs.items if item.is_spatial)
    depth = net_spec.size.depth
    convolutions = pixels * (15 * depth if dreamer.convolutions == "light" else 85 * depth**2)  # as measured
    imagined = dreamer.horizon * dreamer.imagined / dreamer.batch
    learning = 3 * (weights + convolutions) + 2 * imagined * weights
    return Cost(weights + convolutions / 2, dreamer.train_ratio, learning, worth=4)


def initial_params(
    plan: Plan[ResolvedDreamer], role: Role, net_spec: Mapping[str, Any], rng: np.random.Generator
) -> InitialParams:
    from rollcage.algos.dreamer.world_model import WorldModel

    agent = Agent(DreamerSpec.from_json(net_spec, role), role)
    params = agent.init(rng) | WorldModel(agent, plan.own.gamma).init(rng) | Normaliser(agent.encoder).arrays()
    return InitialParams(params, layout_of(agent.encoder, role))


def build(context: Context[ResolvedDreamer]) -> Learner:
    from rollcage.algos.dreamer.learner import DreamerLearner

    return DreamerLearner(context)


def value_function(checkpoint: Checkpoint, name: str) -> ValueFunction:
    from rollcage.algos.dreamer import critic

    return critic.value_function(checkpoint, name)


def _refuse_impossible(plan: Plan[ResolvedDreamer], spec: GameSpec) -> None:
    dreamer = plan.own
    for role in spec.roles:
        presets.choose_net_spec(role, plan)
    imagined = dreamer.imagined * dreamer.length * dreamer.horizon
    if imagined > _MOST_IMAGINED:
        problem = f"One update would imagine {imagined:,} steps; the limit is {_MOST_IMAGINED:,}."
        raise InputError(f"{problem}\n  Lower dreamer.imagined, dreamer.length or dreamer.horizon.")
    seats = plan.settings.envs * len(spec.agents)
    least = 2 * (seats + dreamer.batch) * dreamer.length
    if dreamer.replay_steps < least:
        problem = f"dreamer.replay_steps is {dreamer.replay_steps:,}, too few to draw a batch from {seats} seat(s)."
        raise InputError(f"{problem}\n  Raise it to at least {least:,}.")
