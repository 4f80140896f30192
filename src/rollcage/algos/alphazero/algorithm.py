"""AlphaZero as an `Algorithm`: its defaults for a game, its size, and its parts."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from rollcage.algos.alphazero.settings import ResolvedAlphaZero
from rollcage.algos.common.normaliser import Normaliser
from rollcage.algos.common.start import check_start as check_start
from rollcage.algos.interface import (
    Context,
    Cost,
    Decisions,
    Footprint,
    Learner,
    Plan,
    ValueFunction,
    Values,
    resolved,
)
from rollcage.data.demos import DemoDataset
from rollcage.errors import InputError, import_extra
from rollcage.nets.inputs import Inputs, check_overrides
from rollcage.nets.layers import Namespace
from rollcage.nets.network import Network, NetworkSpec
from rollcage.nets.transfer import InitialParams, Rows, network_layout
from rollcage.policies.saved import SavedPolicy
from rollcage.runs.checkpoints import Checkpoint
from rollcage.settings.base import filled
from rollcage.settings.net import NetSettings
from rollcage.settings.tree import Settings, SizedSettings
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import GameSpec, Role
from rollcage.spaces.search import SearchTraits


def default_copies(settings: Settings, spec: GameSpec) -> int:
    return 256 if spec.batch else 32


def plan(settings: SizedSettings, spec: GameSpec, on_gpu: bool = False) -> Plan[ResolvedAlphaZero]:
    _check_game(settings, spec)
    if settings.net.memory != "none" or settings.net.frame_stack > 1:
        problem = "AlphaZero judges a position by itself, so it has no use for net.memory or net.frame_stack."
        raise InputError(f"{problem}\n  Leave them out, or use --algo ppo.")
    check_overrides(settings.net.encoders, [role.observation for role in spec.roles])
    defaults = {
        "reuse": 2 if spec.batch else 8,
        "lr": {"start": 3e-3, "end": 1e-4},
        "gamma": 1.0 if len(spec.agents) > 1 else 0.99,
    }
    own = filled(ResolvedAlphaZero, settings.alphazero, defaults)
    steps = settings.steps or (3_000_000 if spec.batch else 300_000)
    return Plan(resolved(settings, steps, own), own.rollout, overlap=True)


def _check_game(settings: Settings, spec: GameSpec) -> None:
    if not isinstance(spec.search, SearchTraits):
        remedy = "Use --algo ppo."
        if settings.hidden_information:
            remedy += " If its observation does show everything, --set hidden_information=false."
        raise InputError(f"AlphaZero can't search this game: {spec.search or 'it has no turns'}.\n  {remedy}")
    if spec.search.way == "replay" and spec.search.has_dice and settings.seed_episodes is False:
        problem = "This game is restored by playing it again from its seed, and seed_episodes is off."
        raise InputError(f"{problem}\n  Turn that on, or add get_state() and set_state(state).")
    if spec.batch:
        import_extra("mctx", "mctx")


def choose_net_spec(role: Role, settings: Settings, agents: int = 1) -> NetworkSpec:
    """It is small, since a move runs it hundreds of times, and in a game's own scripting language too."""
    has_board = any(item.is_spatial for item in NetworkSpec.choose(role, settings).inputs.items)
    defaults = {
        "hidden": [64] if has_board else [128, 128],
        "activation": "relu",
        "features": 64,
        "grid_channels": [16, 32],
    }
    net = filled(NetSettings, settings.net, defaults)
    chosen = NetworkSpec.choose(role, settings.model_copy(update={"net": net}))
    return replace(chosen, values=agents, sparse_grids=False)


def check_demonstrations(plan: Plan, demos: DemoDataset) -> None:
    raise InputError("AlphaZero learns from its own search, and not from demonstrations.\n  Leave out data.")


def describe(plan: Plan[ResolvedAlphaZero], role: Role, start: SavedPolicy | None = None) -> str:
    net_spec = NetworkSpec.from_json(start.net_spec, start.role) if start else choose_net_spec(role, plan.settings)
    return f"{net_spec}; AlphaZero, {plan.own.simulations} simulations a move"


def inputs(plan: Plan, role: Role) -> Inputs:
    return choose_net_spec(role, plan.settings).inputs


def memory(plan: Plan[ResolvedAlphaZero], role: Role, seats: int) -> Footprint:
    network = Network(choose_net_spec(role, plan.settings), role)
    per_row = sum(math.prod(item.shape) for item in network.spec.inputs.items) + sum(network.actor.sizes)
    return Footprint(network.weight_count, plan.own.batch * per_row, "net.hidden and net.features", "alphazero.batch")


def cost(plan: Plan[ResolvedAlphaZero], role: Role) -> Cost:
    multiplications = Network(choose_net_spec(role, plan.settings), role).multiplications
    own = plan.own
    return Cost(own.simulations * multiplications, own.reuse, 3 * multiplications, tried_steps=own.simulations)


def initial_params(plan: Plan, role: Role, net_spec: Mapping[str, Any], rng: np.random.Generator) -> InitialParams:
    network = Network(NetworkSpec.from_json(net_spec, role), role)
    layout, latent = network_layout(network, ActionCodec(role.action))
    if not network.spec.hidden:
        layout.rows["value.w"] = Rows(latent)
    return InitialParams(network.init(rng) | Normaliser(network.encoder).arrays() | first_value_scale(), layout)


def first_value_scale() -> dict[str, np.ndarray]:
    """Measured, and not trained: a value is the head's output × unit + mean."""
    return {"value.unit": np.array(1.0, np.float32), "value.mean": np.array(0.0, np.float32)}


def build(context: Context[ResolvedAlphaZero]) -> Learner:
    from rollcage.algos.alphazero.learner import AlphaZeroLearner

    return AlphaZeroLearner(context)


def value_function(checkpoint: Checkpoint, name: str) -> ValueFunction:
    policy = checkpoint.policies[name]
    network = Network(NetworkSpec.from_json(policy.net_spec, policy.role), policy.role)

    def values(xp: Namespace, decisions: Decisions) -> Values:
        return Values(network.evaluate(xp, policy.arrays, decisions.obs)[1][:, 0])

    return ValueFunction(values)
