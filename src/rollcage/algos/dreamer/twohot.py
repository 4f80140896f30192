"""Rewards and values of any size, as a distribution over fixed bins that are spaced exponentially."""

import jax
import jax.numpy as jnp
import numpy as np

from rollcage.nets.layers import Array, Namespace

_SIDE = 127
_POSITIVE = np.expm1(np.linspace(0, 20, _SIDE + 1)[1:]).astype(np.float32)
BINS = np.concatenate([-_POSITIVE[::-1], np.zeros(1, np.float32), _POSITIVE])
_GAPS = np.diff(BINS)
_RISE = 1 / np.append(_GAPS[0], _GAPS)
_FALL = 1 / np.append(_GAPS, _GAPS[-1])


def encode(values: Array) -> Array:
    """[batch] to weights on the two nearest bins, whose average is the value itself."""
    offset = jnp.clip(values, BINS[0], BINS[-1])[:, None] - BINS
    return jnp.maximum(0, 1 - jnp.maximum(-offset * _RISE, offset * _FALL))


def mean(xp: Namespace, logits: Array) -> Array:
    """Mirrored bins cancel before they are summed. Otherwise rounding at ±e²⁰ would swamp an untrained prediction."""
    odds = xp.exp(logits - logits.max(1, keepdims=True))
    above_zero = odds[:, _SIDE + 1 :]
    below_zero = odds[:, _SIDE - 1 :: -1]
    return ((above_zero - below_zero) * _POSITIVE).sum(1) / odds.sum(1)


def loss(logits: Array, *targets: Array) -> Array:
    """The cross-entropy to each target, summed. No gradient reaches the targets."""
    weights = sum(encode(jax.lax.stop_gradient(target)) for target in targets)
    return len(targets) * jax.nn.logsumexp(logits, 1) - (weights * logits).sum(1)


def reward_unit(xp: Namespace, largest: Array) -> Array:
    """What rewards are divided by, given the largest so far. Near zero the bins are 0.17 apart: too far for some."""
    return xp.where(largest > 0, xp.minimum(largest, 1.0), 1.0)
