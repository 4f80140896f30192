"""A bonus of 1/√n for an episode's first visit to an observation that n episodes have reached.

The count alone (Tang et al., 2017) says nothing where every level is new, and first visits alone never lead on from
what is known. Their product serves both kinds of game (Henaff et al., 2023).

Observations seldom repeat exactly, so they are counted by cell: a few random projections, each rounded to a grid.
Near observations share a cell, and far ones rarely do. The grid is sized by how far observations have ranged, so it
needs no setting. It has no network, and so costs little and can't forget.
"""

import math

import numpy as np

from rollcage.data.chunks import Chunk, as_rows
from rollcage.nets.inputs import Input, Inputs
from rollcage.spaces.spec import Arrays, under

_PROJECTIONS = 8
_CELLS_PER_RADIUS = 4
_SLOTS = 2**20  # of the table that cells are hashed into
_MOST_VALUES = 4096  # read from one leaf; an image's neighbouring pixels say much the same
_PREFIX = "curiosity."


class Curiosity:
    """The visit counts of one policy, shared by all its seats. `saved` may hold what `arrays` gave."""

    def __init__(self, inputs: Inputs, seed: tuple[int, ...], saved: Arrays | None = None) -> None:
        rng = np.random.default_rng(seed)
        saved = under(_PREFIX, saved or {})
        self._leaves = [_Projection(item, rng, under(f"{index}.", saved)) for index, item in enumerate(inputs.items)]
        self._offsets = saved.get("offsets", rng.random(_PROJECTIONS))
        self._multipliers = saved.get("multipliers", 2 * rng.integers(_SLOTS, size=_PROJECTIONS) + 1)
        self._counts = np.zeros(_SLOTS, np.int64)
        self._visited = np.zeros(0, np.int64)  # in the episodes under way, as seat × _SLOTS + slot
        if saved:
            self._counts[saved["slots"]] = saved["counts"]

    @property
    def cells(self) -> int:
        """How many have been visited."""
        return int(np.count_nonzero(self._counts))

    def visit(self, chunk: Chunk) -> np.ndarray:
        """Count what each row led to, and return the rows' bonuses as [time, seat].

        The whole chunk is counted first, so equal visits get equal bonuses. A termination leads nowhere, and gets none.
        """
        leads_on = chunk.valid
        leads_on[chunk.pieces[chunk.pieces.terminated].last_rows] = False
        bonus = np.zeros(leads_on.shape, np.float32)
        slots = self._slots(chunk, leads_on) if leads_on.any() else np.zeros(0, np.int64)
        is_first = self._first_visits(chunk, leads_on, slots)
        np.add.at(self._counts, slots[is_first], 1)
        bonus[leads_on] = is_first * np.maximum(self._counts[slots], 1) ** -0.5
        return bonus

    def arrays(self) -> Arrays:
        """For a checkpoint. The random draws are stored too, as NumPy may change what a seed gives."""
        slots = np.flatnonzero(self._counts)
        arrays = {
            "offsets": self._offsets,
            "multipliers": self._multipliers,
            "slots": slots,
            "counts": self._counts[slots],
        }
        for index, leaf in enumerate(self._leaves):
            arrays |= {f"{index}.{name}": array for name, array in leaf.arrays().items()}
        return {_PREFIX + name: array for name, array in arrays.items()}

    def _slots(self, chunk: Chunk, rows: np.ndarray) -> np.ndarray:
        points = sum(leaf(_reached(chunk, leaf.item.name)[rows.ravel()]) for leaf in self._leaves)
        cells = np.floor(points * _CELLS_PER_RADIUS / math.sqrt(len(self._leaves)) + self._offsets)
        return cells.astype(np.int64) @ self._multipliers % _SLOTS

    def _first_visits(self, chunk: Chunk, rows: np.ndarray, slots: np.ndarray) -> np.ndarray:
        """Which of these rows take their episode to a slot that it hasn't been in."""
        seats = rows.shape[1]
        begun = np.cumsum(chunk.first & chunk.valid, axis=0)  # 0 in an episode from an earlier chunk
        keys = (begun * seats + np.arange(seats))[rows] * _SLOTS + slots
        visited, firsts = np.unique(np.concatenate([self._visited, keys]), return_index=True)
        is_first = np.isin(np.arange(len(keys)), firsts - len(self._visited))
        episode, seat = np.divmod(visited // _SLOTS, seats)
        self._visited = visited[episode == begun[-1, seat]] % (seats * _SLOTS)
        return is_first


class _Projection:
    """Turns one leaf into a few numbers of about unit size, whatever its own size and units.

    Its scales only grow, and only by doubling. So they soon settle, and until one does grow every cell stays put.
    """

    def __init__(self, item: Input, rng: np.random.Generator, saved: Arrays) -> None:
        self.item = item
        size = item.width if item.is_coded else math.prod(item.shape)
        read = size if item.is_coded else min(size, _MOST_VALUES)
        self._columns = saved.get("columns", np.sort(rng.choice(size, read, replace=False)))
        self._directions = saved.get("directions", rng.standard_normal((read, _PROJECTIONS), np.float32))
        self._origin = saved.get("origin")  # the first observation
        self._spread = saved.get("spread", np.zeros(read, np.float32))  # of each value, from the origin
        self._radius = saved.get("radius", np.zeros(1, np.float32))  # of them all, once each is scaled

    def __call__(self, rows: np.ndarray) -> np.ndarray:
        item = self.item
        if item.is_coded:
            values = item.code(np, rows.reshape(-1, item.columns)).reshape(len(rows), -1)
        else:
            values = rows.reshape(len(rows), -1)[:, self._columns]
        if self._origin is None:
            self._origin = values[0].astype(np.float32)
        moved = values.astype(np.float32) - self._origin
        self._spread = grown(self._spread, np.abs(moved).max(0))
        scaled = moved.clip(-self._spread, self._spread) / np.where(self._spread > 0, self._spread, 1)
        self._radius = grown(self._radius, np.linalg.norm(scaled, axis=1).max(keepdims=True))
        return scaled @ self._directions / np.where(self._radius > 0, self._radius, 1)

    def arrays(self) -> Arrays:
        arrays = {
            "columns": self._columns,
            "directions": self._directions,
            "spread": self._spread,
            "radius": self._radius,
        }
        return arrays if self._origin is None else arrays | {"origin": self._origin}


def grown(scale: np.ndarray, largest: np.ndarray) -> np.ndarray:
    """A scale of zero becomes `largest`. Any other doubles if it is passed, but only once, so a glitch does little."""
    return np.where(scale > 0, np.where(largest > scale, 2 * scale, scale), largest)


def _reached(chunk: Chunk, name: str) -> np.ndarray:
    """The observation after each row, as [time × seat, ...]."""
    reached = np.roll(chunk.obs[name], -1, axis=0)
    reached[chunk.pieces.last_rows] = chunk.after[name]
    return as_rows(reached)
