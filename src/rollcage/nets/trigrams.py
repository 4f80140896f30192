"""Text as a bag of hashed trigrams of its bytes, as in fastText (Bojanowski et al., 2017).

It needs no vocabulary, and suits languages that have no spaces. Stored policies depend on every number here.
"""

import numpy as np

from rollcage.nets.layers import Array, Namespace, scatter_sum

_MULTIPLIERS = (191, 37, 1)  # of a trigram's bytes. Their sum stays exact in float32.
_BUCKETS = ((32, 61), (256, 251))  # a prime, for texts of up to so many bytes
_MOST_BUCKETS = 509


def bag_width(size: int) -> int:
    return 2 * _buckets(size)


def bag_of_trigrams(xp: Namespace, text: Array) -> Array:
    """From [row, byte]: whether each bucket occurs, and then where, from -1 at the start to 1 at the end."""
    size = text.shape[1]
    buckets = _buckets(size)
    x = xp.astype(text, np.float32)
    is_used = xp.minimum(x, 1.0)
    padded = xp.concatenate([x[:, :1] * 0] * 2 + [x], axis=1)  # so that each byte ends a trigram
    total = sum(multiplier * padded[:, start : start + size] for start, multiplier in enumerate(_MULTIPLIERS))
    bucket = total - buckets * xp.floor((total + 0.5) / buckets)
    bucket = xp.astype(xp.where(xp.abs(bucket - buckets // 2) < buckets / 2, bucket, 0.0), np.int32)  # even for NaN
    length = xp.maximum(is_used.sum(1, keepdims=True), 1.0)
    place = (np.arange(1, 2 * size, 2, dtype=np.float32) / length - 1) * is_used
    occurs = xp.minimum(scatter_sum(xp, bucket, is_used, buckets), 1.0)
    where = xp.minimum(xp.maximum(scatter_sum(xp, bucket, place, buckets), -1.0), 1.0)
    return xp.concatenate([occurs, where], axis=1)


def _buckets(size: int) -> int:
    return next((count for most, count in _BUCKETS if size <= most), _MOST_BUCKETS)
