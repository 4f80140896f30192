"""Adam's state over a flat vector of parameters, and its stored form."""

import numpy as np
import optax

from rollcage.algos.common.flat import Packing
from rollcage.nets.layers import Array
from rollcage.spaces.spec import Arrays


def fresh_state(packing: Packing) -> optax.ScaleByAdamState:
    zeros = np.zeros(packing.size, np.float32)
    return optax.ScaleByAdamState(count=np.int32(0), mu=zeros, nu=zeros)


def decaying(weights: Array, state: optax.ScaleByAdamState) -> Array:
    """The weights, but zero for those that have never had a gradient, so that frozen ones stay as they are."""
    return weights * (state.nu > 0)


def to_stored(state: optax.ScaleByAdamState, packing: Packing, name: str = "adam") -> Arrays:
    moments = packing.to_stored(f"{name}.mu", state.mu) | packing.to_stored(f"{name}.nu", state.nu)
    return moments | {f"{name}.count": np.asarray(state.count)}


def from_stored(arrays: Arrays, packing: Packing, name: str = "adam") -> optax.ScaleByAdamState:
    return optax.ScaleByAdamState(
        count=arrays[f"{name}.count"],
        mu=packing.from_stored(f"{name}.mu", arrays),
        nu=packing.from_stored(f"{name}.nu", arrays),
    )
