"""Parameters as one vector, so that an optimiser step is a few operations instead of a few per layer."""

import math

import numpy as np

from rollcage.nets.layers import Array, Namespace, Params
from rollcage.spaces.spec import Arrays


class Packing:
    """Where each tensor lies in the vector. That is never stored: checkpoints hold tensors by name."""

    def __init__(self, *groups: Arrays, padded_to: int = 1) -> None:
        """Each group's tensors lie together."""
        self.shapes = {name: params[name].shape for params in groups for name in sorted(params)}
        self.spans: dict[str, slice] = {}
        self._padded_to = padded_to
        self.size = 0
        for name, shape in self.shapes.items():
            self.spans[name] = slice(self.size, self.size + math.prod(shape))
            self.size += math.ceil(math.prod(shape) / padded_to) * padded_to

    def pack(self, params: Params, xp: Namespace = np) -> Array:
        parts = []
        for name in self.shapes:
            parts.append(params[name].ravel())
            if gap := -params[name].size % self._padded_to:
                parts.append(np.zeros(gap, np.float32))
        return xp.concatenate(parts)

    def unpack(self, vector: Array) -> Params:
        return {name: vector[self.spans[name]].reshape(shape) for name, shape in self.shapes.items()}

    def to_stored(self, prefix: str, vector: Array) -> Arrays:
        """A value for each parameter, such as an optimiser's moment, as tensors called `prefix/name`."""
        return {f"{prefix}/{name}": array for name, array in self.unpack(np.asarray(vector)).items()}

    def from_stored(self, prefix: str, arrays: Arrays) -> np.ndarray:
        return self.pack({name: arrays[f"{prefix}/{name}"] for name in self.shapes})
