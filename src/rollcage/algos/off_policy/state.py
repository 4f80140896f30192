"""The weights that an off-policy algorithm trains, and what it must say about how."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

import jax.numpy as jnp
import numpy as np

from rollcage.algos.common import adam
from rollcage.algos.common.flat import Packing
from rollcage.data.replay.transitions import TransitionBatch
from rollcage.nets.layers import Array, Params
from rollcage.nets.network import Network
from rollcage.nets.transfer import ParamLayout
from rollcage.spaces.spec import Arrays

CRITIC = "critic"  # the group that has a target network


class OffPolicyState(NamedTuple):
    """All that a gradient step changes. Parameters are in groups, each a flat vector with its own optimiser."""

    weights: dict[str, Array]
    optimisers: dict[str, adam.AdamState]
    target: Array


class Groups:
    """Reads, trains and stores a `OffPolicyState`."""

    def __init__(self, params: Mapping[str, Arrays], target_rate: float) -> None:
        self._packings = {group: Packing(arrays) for group, arrays in params.items()}
        self._target_rate = target_rate

    def params(self, state: OffPolicyState, group: str) -> Params:
        return self._packings[group].unpack(state.weights[group])

    def target(self, state: OffPolicyState) -> Params:
        return self._packings[CRITIC].unpack(state.target)

    def descend(self, state: OffPolicyState, group: str, gradients: Params, lr: Array) -> OffPolicyState:
        """A step of Adam. The target network follows the critic."""
        direction, optimiser = adam.direction(self._packings[group].pack(gradients, jnp), state.optimisers[group])
        weights = state.weights[group] - lr * direction
        target = state.target + self._target_rate * (weights - state.target) if group == CRITIC else state.target
        return OffPolicyState(state.weights | {group: weights}, state.optimisers | {group: optimiser}, target)

    def on_host(self, state: OffPolicyState) -> Arrays:
        params: Arrays = {}
        for group, packing in self._packings.items():
            params |= packing.unpack(np.asarray(state.weights[group]))
        return params

    def fresh_state(self, params: Arrays) -> OffPolicyState:
        weights = {group: packing.pack(params) for group, packing in self._packings.items()}
        optimisers = {group: adam.fresh_state(packing) for group, packing in self._packings.items()}
        return OffPolicyState(weights, optimisers, weights[CRITIC])

    def to_stored(self, state: OffPolicyState) -> Arrays:
        """All but the weights."""
        arrays = self._packings[CRITIC].to_stored("target", state.target)
        for group, packing in self._packings.items():
            arrays |= adam.to_stored(state.optimisers[group], packing, f"adam.{group}")
        return arrays

    def from_stored(self, arrays: Arrays) -> OffPolicyState:
        return OffPolicyState(
            weights={group: packing.pack(arrays) for group, packing in self._packings.items()},
            optimisers={
                group: adam.from_stored(arrays, packing, f"adam.{group}") for group, packing in self._packings.items()
            },
            target=self._packings[CRITIC].from_stored("target", arrays),
        )


class OffPolicyUpdate(Protocol):
    """One algorithm's losses."""

    kind: str  # of its policies
    network: Network
    metrics: tuple[str, ...]
    noise_width: int  # standard normal numbers that a step needs for each transition

    def init(self, rng: np.random.Generator) -> dict[str, Arrays]:
        """Its parameters, by group."""

    def layout(self) -> ParamLayout:
        """Of those parameters."""

    def to_policy(self, params: Arrays, steps: int, total: int) -> Arrays:
        """The arrays that its actor needs, after this many of the run's steps."""

    def step(
        self, groups: Groups, state: OffPolicyState, batch: TransitionBatch, noise: Array, lr: Array
    ) -> tuple[OffPolicyState, Array]:
        """One gradient step, and its metrics. The batch's observations are arranged, and its rewards scaled."""
