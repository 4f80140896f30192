"""Bring readings of any scale and offset to about unit size, as (x - mean) × scale, from running statistics."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from rollcage.nets.inputs import Input
from rollcage.nets.layers import Array, Namespace, Params
from rollcage.spaces.spec import Arrays
from rollcage.spaces.values import LARGEST

_FLOAT32 = np.dtype(np.float32)  # comparing with `np.float32` itself converts it on every step
LIMIT = 10.0  # in standard deviations
_EPSILON = 1e-8
_LEAST_VARIANCE = 1e-60  # its scale still fits in float32
_ROUNDING = 1e-6  # of a reading's size. Smaller changes are float32's own.
_NARROW = 1 / 8  # of a picture's declared range
_LARGEST_DEVIATION = 5.0  # that symlog is left to squash


class ColumnMoments(NamedTuple):
    """What has been seen of each column. The defaults are those of a column that is yet to be seen."""

    count: Array = 0.0
    centre: Array = 0.0
    variance: Array = 0.0
    # Only for a rule that `needs_range`.
    lowest: Array = LARGEST
    highest: Array = -LARGEST


class Rule(NamedTuple):
    """One way of scaling an input."""

    fit: Callable[[ColumnMoments], tuple[np.ndarray, np.ndarray]]  # gives each column's mean and scale
    low: np.ndarray  # the result is clipped
    high: np.ndarray
    needs_range: bool = True


class InputScaling:
    """The rules of one encoder's inputs. It holds no statistics: each method is handed them."""

    def __init__(self, name: str, items: tuple[Input, ...], rule_for: Callable[[Input], Rule | None]) -> None:
        self.rules: list[tuple[Input, Rule]] = []
        self.keys: dict[str, str] = {}  # by input: how the names of its statistics begin
        self._by_name: dict[str, tuple[str, str, Rule]] = {}
        for index, item in enumerate(items):
            if rule := rule_for(item):
                self.rules.append((item, rule))
                self.keys[item.name] = key = f"{name}.stats.{index}"
                self._by_name[item.name] = f"{key}.mean", f"{key}.scale", rule

    def init(self) -> Arrays:
        """Parameters that are measured, not trained: one for each of an input's columns."""
        stats: Arrays = {}
        for item, _ in self.rules:
            mean, scale, _ = self._by_name[item.name]
            stats[mean] = np.zeros(item.columns, np.float32)
            stats[scale] = np.ones(item.columns, np.float32)
        return stats

    def in_use(self, stats: Arrays) -> Arrays:
        """Without those of ordinary pictures. Compiled code can't see their values, but can see their absence."""
        pictures = (self._by_name[item.name] for item, _ in self.rules if item.is_pixels)
        unused = {name for mean, scale, _ in pictures if _is_known_to_be_one(stats[scale]) for name in (mean, scale)}
        return {name: array for name, array in stats.items() if name not in unused}

    def typical(self, stats: Arrays, leaf: str) -> tuple[np.ndarray, np.ndarray] | None:
        """The readings that become 0, and the change in them that becomes 1."""
        key = self.keys.get(leaf)
        return None if key is None else (stats[f"{key}.mean"], 1 / stats[f"{key}.scale"])

    def __call__(self, xp: Namespace, stats: Params, item: Input, x: Array) -> Array:
        """[..., item.columns] as float32. Pixels stay bytes."""
        found = self._by_name.get(item.leaf.name)
        if item.is_pixels and (found is None or _is_known_to_be_one(stats.get(found[1]))):
            return x
        if x.dtype != _FLOAT32:
            x = xp.astype(x, np.float32)
        if found is None:
            return x
        mean, scale, rule = found
        x = xp.minimum(xp.maximum((x - stats[mean]) * stats[scale], rule.low), rule.high)
        return xp.astype(x, np.uint8) if item.is_pixels else x


def _is_known_to_be_one(scale: Array | None) -> bool:
    """As it is for an ordinary picture, whose scaling then costs nothing."""
    return scale is None or (isinstance(scale, np.ndarray) and bool((scale == 1).all()))


def _standardise(seen: ColumnMoments) -> tuple[np.ndarray, np.ndarray]:
    """The epsilon shrinks with tiny readings, so that it never drowns them."""
    small = seen.variance / 100 + (_ROUNDING * seen.centre) ** 2 + _LEAST_VARIANCE
    epsilon = np.where(seen.variance > 0, np.minimum(_EPSILON, small), _EPSILON)
    return seen.centre, (seen.variance + epsilon) ** -0.5


def _standardise_tiles(seen: ColumnMoments) -> tuple[np.ndarray, np.ndarray]:
    """On a map that is mostly floor, every other tile's number would be clipped to the same limit."""
    mean, scale = _standardise(seen)
    reach = np.maximum(seen.highest - mean, mean - seen.lowest)
    most = np.maximum(1.0, LIMIT / np.maximum(reach, 1.0))
    return mean, np.where(seen.highest - seen.lowest > 1, np.minimum(scale, most), scale)


def _suit_symlog(seen: ColumnMoments) -> tuple[np.ndarray, np.ndarray]:
    """Symlog tells readings apart if they lie near zero and span at least 1. Others are moved there.

    Both results change gradually with the statistics, because they also set a world model's targets.
    """
    deviation = np.sqrt(seen.variance)
    near = np.clip(2 * deviation, np.sqrt(_LEAST_VARIANCE), 4.0)
    share = np.clip(np.abs(seen.centre) / near - 1, 0, 1)
    span = seen.highest - seen.lowest
    unit = np.maximum(deviation / _LARGEST_DEVIATION, np.where(span > 0, np.minimum(span, 1.0), 1.0))
    least = 10 * _ROUNDING * np.abs(seen.centre) + np.sqrt(_LEAST_VARIANCE)
    return share * seen.centre, 1 / np.maximum(unit, least)


def stretched(low: float, high: float) -> Rule:
    """A channel that uses little of a picture's range, as tile numbers do, or exceeds it, is made to fill it."""

    def fit(seen: ColumnMoments) -> tuple[np.ndarray, np.ndarray]:
        span = seen.highest - seen.lowest
        is_outside = (seen.lowest < low) | (seen.highest > high)
        is_unfit = (span > np.sqrt(_LEAST_VARIANCE)) & (is_outside | (span < _NARROW * (high - low)))
        scale = (high - low) / np.where(is_unfit, span, high - low)
        scale = np.where(is_outside, scale, np.floor(scale))  # whole numbers stay whole, in every export
        return np.where(is_unfit, seen.lowest - low / scale, 0.0), scale

    return Rule(fit, *_limits(low, high))


def _limits(low: float, high: float) -> tuple[np.ndarray, np.ndarray]:
    return np.array(low, np.float32), np.array(high, np.float32)


STANDARDISED = Rule(_standardise, *_limits(-LIMIT, LIMIT), needs_range=False)
TILES = Rule(_standardise_tiles, *_limits(-LIMIT, LIMIT))
FOR_SYMLOG = Rule(_suit_symlog, *_limits(-LARGEST, LARGEST))
