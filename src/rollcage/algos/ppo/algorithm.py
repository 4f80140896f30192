"""PPO as an `Algorithm`: its defaults for a game, its size, and its parts."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rollcage.algos.common.normaliser import Normaliser
from rollcage.algos.common.start import check_start as check_start
from rollcage.algos.interface import Context, Cost, Footprint, Learner, Plan, resolved
from rollcage.algos.ppo.critic import value_function as value_function
from rollcage.algos.ppo.settings import ResolvedPPO
from rollcage.data.demos import DemoDataset
from rollcage.nets.inputs import Inputs, check_overrides
from rollcage.nets.network import Network, NetworkSpec
from rollcage.nets.transfer import InitialParams, network_layout
from rollcage.policies.saved import SavedPolicy
from rollcage.settings.base import ScheduleValue, filled
from rollcage.settings.tree import Settings, SizedSettings
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import GameSpec, Role

_DEFAULT_COPIES = 8
_BATCHED_COPIES = 64  # a batch's step costs little more for many rows than for few
_HIDDEN_COPIES = 32
_DEFAULT_STEPS = 1_000_000
_DEFAULT_UPDATES = 100  # at least, in a run of the default length
_FEWEST_UPDATES = 25
_FEWEST_MINIBATCHES = 1500  # that a run's steps are divided into
_SHORTEST_ROLLOUT = 32
_MINIBATCH = 256
_SMALLEST_MINIBATCH = 64
_DATA_WEIGHT = 0.5
_LEAST_FOR_GPU = 4_000_000  # multiplications in a minibatch's forward pass
_CROWD = 128  # seats that decide at once. Beyond this many, the steps of an update grow with their number.


def default_copies(settings: Settings, spec: GameSpec) -> int:
    is_cheap = spec.batch and spec.batch.is_resizable and "image" not in _encoders(settings, spec)
    return _BATCHED_COPIES if is_cheap else _HIDDEN_COPIES if settings.hidden_information else _DEFAULT_COPIES


def plan(settings: SizedSettings, spec: GameSpec, on_gpu: bool = False) -> Plan[ResolvedPPO]:
    encoders = _encoders(settings, spec)
    deciding = settings.envs * spec.deciding_at_once
    batch, lr = (1024, 5e-4) if "image" in encoders else (2048, 1e-3)
    steps = settings.steps or max(_DEFAULT_STEPS, _DEFAULT_UPDATES * _SHORTEST_ROLLOUT * deciding)
    rollout = max(_SHORTEST_ROLLOUT, batch // deciding // 16 * 16)
    minibatch = _MINIBATCH * max(1, deciding // _CROWD)
    defaults = {
        "rollout": _halved(rollout, most=steps / deciding / _FEWEST_UPDATES, least=_SHORTEST_ROLLOUT),
        "minibatch": _halved(minibatch, most=steps / _FEWEST_MINIBATCHES, least=_SMALLEST_MINIBATCH),
        "epochs": 4 if encoders & {"image", "grid"} or settings.net.memory == "linear" else 10,
        "lr": {"start": lr, "end": lr / 10},
        "gae_lambda": _gae_lambda(settings, spec, encoders),
        "entropy": 0.0,
        "entropy_target": _entropy_target(settings, spec),
        "magnet": 0.0,
        "data_weight": settings.default_schedule([(0.0, _DATA_WEIGHT), (steps / 2, 0.0)], steps),
    }
    if settings.ppo.batch:
        defaults["rollout"] = max(1, round(settings.ppo.batch / deciding))
    if settings.hidden_information and len(spec.agents) > 1:
        defaults |= _against_exploitation()
    exploring = filled(ResolvedPPO, settings.ppo, defaults)
    # A target would undo some of what a trained policy knows. But without one, it would never try a new option.
    ppo = filled(ResolvedPPO, settings.ppo, defaults | {"entropy_target": 0.0}) if _is_trained(settings) else exploring
    return Plan(
        resolved(settings, steps, ppo),
        ppo.rollout,
        ppo.overlap,
        ppo.central_critic,
        prefers_cpu=on_gpu and _is_little_work(settings, spec, ppo),
        for_new_options={"entropy_target": exploring.entropy_target},
    )


def check_demonstrations(plan: Plan, demos: DemoDataset) -> None:
    """It only imitates their actions, so any will do."""


def describe(plan: Plan, role: Role, start: SavedPolicy | None = None) -> str:
    return str(NetworkSpec.from_json(start.net_spec, start.role) if start else NetworkSpec.choose(role, plan.settings))


def inputs(plan: Plan, role: Role) -> Inputs:
    return NetworkSpec.choose(role, plan.settings).inputs


def memory(plan: Plan[ResolvedPPO], role: Role, seats: int) -> Footprint:
    network = Network(NetworkSpec.choose(role, plan.settings), role)
    rows = plan.ticks * seats
    stacked = network.spec.frames * sum(item.width for item in network.encoder.vectors)
    per_row = stacked + max(network.actor.sizes[1:]) + plan.own.epochs
    critic = network.actor.weight_count
    return Footprint(
        network.weight_count + critic, rows * per_row, "net.hidden and net.features", "envs or ppo.rollout"
    )


def cost(plan: Plan[ResolvedPPO], role: Role) -> Cost:
    network = Network(NetworkSpec.choose(role, plan.settings), role)
    with_critic = network.multiplications + network.actor.weight_count
    return Cost(network.multiplications, plan.own.epochs, 3 * with_critic)


def initial_params(plan: Plan, role: Role, net_spec: Mapping[str, Any], rng: np.random.Generator) -> InitialParams:
    network = Network(NetworkSpec.from_json(net_spec, role), role)
    layout, _ = network_layout(network, ActionCodec(role.action))
    return InitialParams(network.init(rng) | Normaliser(network.encoder).arrays(), layout)


def build(context: Context[ResolvedPPO]) -> Learner:
    from rollcage.algos.ppo.learner import PPOLearner

    return PPOLearner(context)


def _against_exploitation() -> dict[str, Any]:
    """Left alone, rivals with secrets chase each other in circles. An entropy bonus and a magnet give them one policy
    to settle at, near an equilibrium (Sokota et al., 2023; Rudolph et al., 2025). What is left is mostly the noise of
    the last updates, so the learning rate is low and falls early."""
    return {
        "epochs": 2,
        "minibatch": 512,
        "lr": {"start": 8e-4, "25%": 4.5e-4, "50%": 2e-4, "75%": 5e-5, "end": 0.0},
        "entropy": {"start": 0.1, "end": 0.025},
        "magnet": 0.3,
        "entropy_target": 0.0,
    }


def _is_little_work(settings: Settings, spec: GameSpec, ppo: ResolvedPPO) -> bool:
    if spec.batch and spec.batch.is_jax:  # the game runs where the learner does
        return False
    networks = (Network(NetworkSpec.choose(role, settings), role) for role in spec.roles)
    return ppo.minibatch * max(network.multiplications for network in networks) < _LEAST_FOR_GPU


def _halved(size: int, most: float, least: int) -> int:
    """An update or a gradient step moves the policy only so far, so a short run needs smaller ones, and more."""
    while size > most and size // 2 >= least:
        size //= 2
    return size


def _gae_lambda(settings: Settings, spec: GameSpec, encoders: set[str]) -> float:
    """Where a critic sees enough to be trusted, shorter traces teach the same with less noise."""
    if len(spec.agents) > 1 or "image" in encoders:
        return 0.95
    if "grid" in encoders:
        return 0.9
    return 0.95 if settings.net.memory == "none" else 0.8


def _is_trained(settings: Settings) -> bool:
    return bool(settings.start_from) or any(each.run for each in settings.policies.values() if each.kind == "learning")


def _entropy_target(settings: Settings, spec: GameSpec) -> ScheduleValue:
    if settings.ppo.entropy is not None:  # a target would add to the bonus that the user chose
        return 0.0
    # Players who take turns meet only the positions that they offer each other, and forget the rest once they settle.
    if spec.turn_based and len(spec.agents) > 1:
        return {"start": 0.8, "end": 0.4}
    return {"start": 0.7, "end": 0.0}


def _encoders(settings: Settings, spec: GameSpec) -> set[str]:
    check_overrides(settings.net.encoders, [role.observation for role in spec.roles])
    return {item.encoder for role in spec.roles for item in NetworkSpec.choose(role, settings).inputs.items}
