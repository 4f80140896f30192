"""Which states count as the same while exploring: those whose features and positions fall in the same bins."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np

Place = tuple[int, ...]  # a position's bins

_FEW_VALUES = 16
_NARROW_RANGE = 64  # of whole numbers, each of which gets a bin
_BINS_IF_UNSEEN = 8  # over the declared bounds of a feature that never changed
_STEPS_TO_A_PLACE = 4  # where positions aren't whole numbers
_FEWEST_TICKS = 32  # to tell a clock by
_SELDOM = 0.01
_LARGEST_BIN = 2**40
_ATOMS = 2**16


@dataclass(frozen=True)
class Cells:
    """The width of each feature's bins, and of a position's. A clock's is infinite."""

    widths: np.ndarray
    place_width: float
    is_slow: np.ndarray  # features that moving about seldom changes, such as what is carried
    middles: np.ndarray  # each feature's mean, or NaN if it never varied

    @classmethod
    def fit(cls, episodes: Sequence[np.ndarray], paths: Sequence[np.ndarray], spans: np.ndarray) -> Self:
        """From the features of some random episodes, their positions, and `Sights.spans`."""
        widths = np.where(spans > 0, np.minimum(1.0, spans / _BINS_IF_UNSEEN), 1.0)
        middles = np.full(len(spans), np.nan)
        if episodes:
            values = np.sort(np.concatenate(episodes).astype(np.float64), axis=0)
            gaps = np.diff(values, axis=0)
            distinct = 1 + np.count_nonzero(gaps, axis=0)
            smallest = np.where(gaps > 0, gaps, np.inf).min(axis=0, initial=np.inf)
            spread = values[-1] - values[0]
            is_whole = (values % 1 == 0).all(axis=0)
            widths = np.select(
                [(distinct == 1) | np.isnan(spans), is_whole & (spread <= _NARROW_RANGE), distinct <= _FEW_VALUES],
                [widths, np.minimum(widths, 1.0), np.maximum(smallest, spread / _NARROW_RANGE)],
                values.std(axis=0),
            )
            widths[are_clocks(episodes)] = np.inf
            middles = np.where(distinct > 1, values.mean(axis=0), np.nan)
        place_width = _place_width([each for each in paths if each.size])
        return cls(widths, place_width, _are_slow(episodes, paths, widths), middles)

    def bins(self, features: np.ndarray) -> np.ndarray:
        return np.rint(features / self.widths).clip(-_LARGEST_BIN, _LARGEST_BIN).astype(np.int64)

    def place(self, position: tuple[float, ...] | None) -> Place | None:
        return tuple([round(each / self.place_width) for each in position]) if position else None

    def situations(self, bins: np.ndarray, places: Sequence[Place | None]) -> list[int]:
        """Coarser keys: of a place and the slow features."""
        return self.keys(bins[:, self.is_slow], places)

    @staticmethod
    def keys(bins: np.ndarray, places: Sequence[Place | None]) -> list[int]:
        """One for each moment, which is the same in every process."""
        sums = (bins @ _multipliers(bins.shape[1])).tolist()
        return [hash((total, *place)) if place else total for total, place in zip(sums, places, strict=True)]


class Landmarks:
    """Notices a moment in which some feature has a value that it has never had (Lipovetzky and Geffner, 2012).

    Combinations of features grow without end in most games, and these moments stay few.
    """

    def __init__(self) -> None:
        self._is_seen = np.zeros(_ATOMS, bool)

    def find(self, bins: np.ndarray) -> set[int]:
        multipliers = _multipliers(bins.shape[1])
        atoms = ((bins + multipliers) * multipliers >> 32) % _ATOMS
        found = set()
        for row in np.flatnonzero(~self._is_seen[atoms].all(axis=1)).tolist():
            if not self._is_seen[atoms[row]].all():
                self._is_seen[atoms[row]] = True
                found.add(row)
        return found


def are_clocks(episodes: Sequence[np.ndarray]) -> np.ndarray:
    """The columns of [tick, value] arrays that change by the same amount on every tick, whatever is played."""
    changes = np.concatenate([np.diff(each, axis=0) for each in episodes])
    if len(changes) < _FEWEST_TICKS:
        return np.zeros(changes.shape[1], bool)
    return np.isclose(changes, changes[0], rtol=1e-2, atol=0).all(axis=0) & (changes[0] != 0)


def _are_slow(episodes: Sequence[np.ndarray], paths: Sequence[np.ndarray], widths: np.ndarray) -> np.ndarray:
    changes = [np.zeros((0, len(widths)), bool)]
    for features, path in zip(episodes, paths, strict=True):
        has_changed = np.diff(np.rint(features / widths), axis=0) != 0
        changes.append(has_changed[np.diff(path, axis=0).any(axis=1)] if len(path) == len(features) else has_changed)
    moves = np.concatenate(changes)
    return moves.sum(axis=0) <= _SELDOM * len(moves)


def _place_width(paths: Sequence[np.ndarray]) -> float:
    moves = np.concatenate([np.zeros(0), *(np.abs(np.diff(path, axis=0)).max(axis=1) for path in paths)])
    if not moves.any():
        return 1.0
    is_whole = all((path % 1 == 0).all() for path in paths)
    return float(np.median(moves[moves > 0])) * (1 if is_whole else _STEPS_TO_A_PLACE)


@cache
def _multipliers(count: int) -> np.ndarray:
    return np.random.default_rng(0).integers(2**62, size=count) * 2 + 1
