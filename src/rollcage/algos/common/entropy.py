"""An entropy target, which keeps a policy's choices open until there is good evidence for one.

Entropy is measured as a share of the most that the legal options allow, so one target suits any number of options and
any masks. The bonus is weighted by how far the policy has fallen short. That weight is bounded, so a clear advantage
still wins, and what is held back is the drift that noise would cause.
"""

import math

from rollcage.nets.distribution import Distribution
from rollcage.nets.layers import Array, Namespace

_UNIT_NORMAL_ENTROPY = 0.5 * math.log(2 * math.pi * math.e)


def of_choices(entropy: Array, log_std: Array) -> Array:
    """An action's entropy without that of its real numbers, which has no ceiling to be a share of."""
    return entropy - (log_std + _UNIT_NORMAL_ENTROPY).sum(-1)


def entropy_share(xp: Namespace, distribution: Distribution, outputs: Array, mask: Array, counted: Array) -> Array:
    """Of the rows that `counted` flags: 1 for choosing uniformly among legal options, and 0 for no doubt at all."""
    log_std = xp.zeros(distribution.reals)
    actions = xp.zeros((len(outputs), distribution.choices + distribution.reals))
    _, entropy = distribution.score(xp, outputs, log_std, mask, actions)
    ceiling = sum(xp.log(xp.maximum(group.select(mask).sum(2), 1)).sum(1) for group in distribution.groups)
    held = xp.where(counted, of_choices(entropy, log_std), 0.0).sum()
    most = xp.where(counted, ceiling, 0.0).sum()
    return xp.where(most > 0, held / xp.maximum(most, 1e-6), 1.0)  # forced moves leave nothing to keep open


def shortfall(xp: Namespace, share: Array, target: Array) -> Array:
    return xp.maximum(target - share, 0.0)
