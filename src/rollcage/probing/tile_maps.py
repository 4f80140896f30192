"""Notice tile numbers that are declared as pixels, and that lie too far apart for scaling to stretch them.

A picture with a small palette can hold the same values, and only the game's author knows whether a step of 1 matters.
"""

import numpy as np

from rollcage.nets.inputs import choose_inputs
from rollcage.spaces.spec import Arrays, Space

_LEVELS = 256
_LEAST_SPAN = 32  # that `scaling.stretched` leaves as it is
_MOST_KINDS = 64  # of tile
_FRAMES = 4  # of each rollout


class PixelValues:
    """The values that each channel of a role's pictures has held."""

    def __init__(self, space: Space) -> None:
        self._inputs = choose_inputs(space, {}, image_size=2**31)  # shrinking would blend them
        pictures = (item for item in self._inputs.items if item.is_pixels)
        self._seen = {item: np.zeros((item.columns, _LEVELS), bool) for item in pictures}

    def add(self, obs: Arrays, is_used: np.ndarray) -> None:
        """Both are [time, seat, ...]."""
        ticks, seats = (each[-_FRAMES:] for each in is_used.nonzero())
        for item, seen in self._seen.items() if len(ticks) else ():
            if obs[item.name].shape[2:] != item.shape:  # training's tapes hold it shrunk; `check` sees it whole
                continue
            values = self._inputs.columns_of(item, {item.name: obs[item.name][ticks, seats]})
            seen[np.arange(item.columns), values] = True

    def tile_maps(self) -> list[str]:
        """The names of the leaves that seem to be such maps."""
        return [f"'{item.name}'" for item, seen in self._seen.items() if any(map(_holds_tiles, seen))]


def _holds_tiles(seen: np.ndarray) -> bool:
    """Few values, of which two small ones are neighbours, and another is far above them."""
    values = seen.nonzero()[0]
    has_neighbours = bool((np.diff(values[values < _LEAST_SPAN]) == 1).any())
    return has_neighbours and len(values) <= _MOST_KINDS and int(np.ptp(values)) >= _LEAST_SPAN
