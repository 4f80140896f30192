"""Adam (Kingma and Ba, 2015) over a flat vector of parameters, and its stored form.

Importing Optax for these few lines would add a twentieth to the time that a run takes to start.
"""

from typing import NamedTuple

import jax.numpy as jnp
import numpy as np

from rollcage.algos.common.flat import Packing
from rollcage.nets.layers import Array
from rollcage.spaces.spec import Arrays

_MOMENTUM = 0.9
_MOST_STEPS = np.iinfo(np.int32).max - 1


class AdamState(NamedTuple):
    """Running means of the gradient and of its square."""

    steps: Array
    mu: Array
    nu: Array


def direction(
    gradient: Array, state: AdamState, decay: float = 0.999, epsilon: float = 1e-8
) -> tuple[Array, AdamState]:
    """What to take from the weights for each unit of learning rate, and the next state. `decay` is the square's."""
    steps = jnp.minimum(state.steps, _MOST_STEPS) + 1
    mu = (1 - _MOMENTUM) * gradient + _MOMENTUM * state.mu
    nu = (1 - decay) * gradient**2 + decay * state.nu
    deviation = jnp.sqrt(nu / (1 - decay**steps))
    return mu / (1 - _MOMENTUM**steps) / (deviation + epsilon), AdamState(steps, mu, nu)


def clipped(gradient: Array, most: float | None) -> tuple[Array, Array]:
    """The gradient with a norm of at most `most`, if that is set, and the norm that it had."""
    norm = jnp.sqrt(gradient @ gradient)
    return gradient * jnp.minimum(1.0, most / (norm + 1e-6)) if most else gradient, norm


def fresh_state(packing: Packing) -> AdamState:
    zeros = np.zeros(packing.size, np.float32)
    return AdamState(steps=np.int32(0), mu=zeros, nu=zeros)


def decaying(weights: Array, state: AdamState) -> Array:
    """The weights, but zero for those that have never had a gradient, so that frozen ones stay as they are."""
    return weights * (state.nu > 0)


def to_stored(state: AdamState, packing: Packing, name: str = "adam") -> Arrays:
    moments = packing.to_stored(f"{name}.mu", state.mu) | packing.to_stored(f"{name}.nu", state.nu)
    return moments | {f"{name}.count": np.asarray(state.steps)}


def from_stored(arrays: Arrays, packing: Packing, name: str = "adam") -> AdamState:
    return AdamState(
        steps=arrays[f"{name}.count"],
        mu=packing.from_stored(f"{name}.mu", arrays),
        nu=packing.from_stored(f"{name}.nu", arrays),
    )
