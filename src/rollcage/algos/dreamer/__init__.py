"""DreamerV3 (Hafner et al., 2023, "Mastering Diverse Domains through World Models")."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from rollcage.algos.algorithm import Context, Cost, Footprint, Learner, Plan
from rollcage.algos.dreamer import presets
from rollcage.algos.dreamer.layout import layout_of
from rollcage.errors import InputError
from rollcage.learning.normaliser import Normaliser
from rollcage.nets.dreamer import Agent, DreamerSpec
from rollcage.nets.growth import Anatomy
from rollcage.nets.inputs import Inputs, check_overrides
from rollcage.settings.tree import Settings
from rollcage.spaces.spec import GameSpec, Role

_DEFAULT_COPIES = 4
_UPDATES_PER_ROLLOUT = 16
_MOST_IMAGINED = 2**22  # steps in one update


def default_copies(settings: Settings, spec: GameSpec) -> int:
    return _DEFAULT_COPIES


def plan(settings: Settings, spec: GameSpec, on_gpu: bool = False) -> Plan:
    assert settings.envs
    check_overrides(settings.net.encoders, [role.observation for role in spec.roles])
    defaults = presets.defaults(settings, spec.roles, on_gpu)
    unset = {key: value for key, value in defaults.items() if getattr(settings.dreamer, key) is None}
    dreamer = settings.dreamer.model_copy(update=unset)
    assert dreamer.batch and dreamer.length and dreamer.train_ratio
    acting_at_once = settings.envs * spec.deciding_at_once
    steps_per_update = dreamer.batch * dreamer.length / dreamer.train_ratio
    wanted_ticks = _UPDATES_PER_ROLLOUT * steps_per_update / acting_at_once
    ticks = dreamer.rollout or max(4, round(min(64, wanted_ticks)))
    imagined = min(dreamer.imagined or dreamer.batch, dreamer.batch)
    dreamer = dreamer.model_copy(update={"rollout": ticks, "imagined": imagined})
    resolved = settings.model_copy(update={"dreamer": dreamer, "steps": settings.steps or presets.DEFAULT_STEPS})
    _refuse_impossible(resolved, spec)
    return Plan(resolved, ticks, overlap=True, replays=True)


def describe(plan: Plan, role: Role) -> str:
    design = presets.choose_design(role, plan.settings)
    dreamer = plan.settings.dreamer
    model = f"Dreamer {dreamer.size}, train ratio {dreamer.train_ratio:g}"
    return f"{design.inputs}; {model}"


def inputs(plan: Plan, role: Role) -> Inputs:
    return presets.choose_design(role, plan.settings).inputs


def memory(plan: Plan, role: Role, seats: int) -> Footprint:
    dreamer = plan.settings.dreamer
    assert dreamer.batch and dreamer.length and dreamer.imagined
    design = presets.choose_design(role, plan.settings)
    size = design.size
    numbers = sum(item.width for item in design.inputs.items if item.is_vector)
    observed = sum(math.prod(item.shape) for item in design.inputs.items)
    core = 4 * size.deter**2 // size.blocks
    layers = (10 * size.features + 2 * numbers) * size.units
    replayed = dreamer.batch * dreamer.length * (observed + size.features)
    imagined = dreamer.imagined * dreamer.length * dreamer.horizon * size.features
    return Footprint(core + layers, replayed + imagined, "dreamer.size", "dreamer.batch, dreamer.length or envs")


def cost(plan: Plan, role: Role) -> Cost:
    dreamer = plan.settings.dreamer
    assert dreamer.train_ratio and dreamer.batch and dreamer.imagined
    design = presets.choose_design(role, plan.settings)
    weights = memory(plan, role, seats=1).weights
    pixels = sum(math.prod(item.shape) for item in design.inputs.items if item.is_spatial)
    depth = design.size.depth
    convolutions = pixels * (15 * depth if dreamer.convolutions == "light" else 85 * depth**2)  # as measured
    imagined = dreamer.horizon * dreamer.imagined / dreamer.batch
    learning = 3 * (weights + convolutions) + 2 * imagined * weights
    return Cost(weights + convolutions / 2, dreamer.train_ratio, learning, worth=4)


def anatomy(plan: Plan, role: Role, design: Mapping[str, Any], rng: np.random.Generator) -> Anatomy:
    from rollcage.algos.dreamer.world_model import WorldModel

    agent = Agent(DreamerSpec.from_json(design, role), role)
    gamma = plan.settings.dreamer.gamma
    assert gamma is not None
    params = agent.init(rng) | WorldModel(agent, gamma).init(rng) | Normaliser(agent.encoder).arrays()
    return Anatomy(params, layout_of(agent.encoder, role))


def build(context: Context) -> Learner:
    from rollcage.algos.dreamer.learner import DreamerLearner

    return DreamerLearner(context)


def _refuse_impossible(settings: Settings, spec: GameSpec) -> None:
    dreamer = settings.dreamer
    assert settings.envs and dreamer.batch and dreamer.length and dreamer.imagined
    for role in spec.roles:
        presets.choose_design(role, settings)
    imagined = dreamer.imagined * dreamer.length * dreamer.horizon
    if imagined > _MOST_IMAGINED:
        problem = f"One update would imagine {imagined:,} steps; the limit is {_MOST_IMAGINED:,}."
        raise InputError(f"{problem}\n  Lower dreamer.imagined, dreamer.length or dreamer.horizon.")
    seats = settings.envs * len(spec.agents)
    least = 2 * (seats + dreamer.batch) * dreamer.length
    if dreamer.replay_steps < least:
        problem = f"dreamer.replay_steps is {dreamer.replay_steps:,}, too few to draw a batch from {seats} seat(s)."
        raise InputError(f"{problem}\n  Raise it to at least {least:,}.")
