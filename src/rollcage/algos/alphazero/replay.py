"""The searched positions that AlphaZero learns from, and the values that it is to give them."""

from collections.abc import Sequence

import numpy as np

from rollcage.data.chunks import Chunk
from rollcage.spaces.search import Symmetry
from rollcage.spaces.spec import Arrays

_SHARE_USED = 1 / 3  # older positions were searched with a much weaker network
_FEWEST_USED = 8192
_MOST_BYTES = 2**29


def value_targets(chunk: Chunk, gamma: float, td_lambda: float, coupling: float) -> np.ndarray:
    """[time, seat, agent], beginning with the mover.

    The mover's is a λ-return over its searches' values. The others' are the search's, moved along with that.
    """
    searched = chunk.extras["values"]
    pieces = chunk.pieces
    is_end = ~chunk.valid
    is_end[pieces.last_rows] = True
    # What follows a random move says nothing of the best one, and what follows a cut isn't known.
    weight = np.where(chunk.extras["is_random"][..., 0] > 0, 0.0, td_lambda)
    weight[pieces[~pieces.terminated].last_rows] = 0
    own = np.zeros(chunk.reward.shape)
    later = np.zeros_like(own[0])
    for time in reversed(range(len(own))):
        played = chunk.reward[time] + gamma * np.where(is_end[time], 0.0, later)
        own[time] = later = searched[time, :, 0] + weight[time] * (played - searched[time, :, 0])
    shares = np.array([1.0] + [coupling] * (searched.shape[2] - 1))
    return (searched + (own - searched[..., 0])[..., None] * shares).astype(np.float32)


class PositionReplay:
    """A ring in memory. It isn't stored: positions go stale within minutes, and a resumed run soon has new ones."""

    def __init__(self, capacity: int, symmetries: Sequence[Symmetry]) -> None:
        self._capacity = capacity
        self._added = 0
        self._rows: Arrays = {}
        # By field: [symmetry, value], with the identity first.
        moved = [{f"obs/{name}": order for name, order in each.leaves.items()} for each in symmetries]
        for fields, symmetry in zip(moved, symmetries, strict=True):
            fields |= dict.fromkeys(("mask", "policy"), symmetry.options)
        self._orders = {
            name: np.stack([np.arange(len(order)), *(fields[name] for fields in moved)])
            for first in moved[:1]
            for name, order in first.items()
        }
        self._symmetries = len(symmetries) + 1

    def add(self, rows: Arrays) -> None:
        if not self._rows:
            self._capacity = min(self._capacity, _MOST_BYTES // sum(array[0].nbytes for array in rows.values()))
            self._rows = {name: np.zeros((self._capacity, *each.shape[1:]), each.dtype) for name, each in rows.items()}
        count = len(rows["policy"])
        places = (self._added + np.arange(count)) % self._capacity
        for name, array in rows.items():
            self._rows[name][places] = array
        self._added += count

    def sample(self, rng: np.random.Generator, count: int) -> Arrays:
        """Each in a random one of its mirror images."""
        used = min(self._added, self._capacity, max(_FEWEST_USED, int(_SHARE_USED * self._added)))
        places = (self._added - 1 - rng.integers(used, size=count)) % self._capacity
        rows = {name: array[places] for name, array in self._rows.items()}
        images = rng.integers(self._symmetries, size=count)
        for name in rows.keys() & self._orders.keys():
            flat = np.take_along_axis(rows[name].reshape(count, -1), self._orders[name][images], axis=1)
            rows[name] = flat.reshape(rows[name].shape)
        return rows
