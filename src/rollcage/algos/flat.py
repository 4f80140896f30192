"""Parameters as one vector, so that an optimiser step is a few operations instead of a few per layer."""

import math

import numpy as np

from rollcage.nets.layers import Array, Params
from rollcage.spaces.spec import Arrays


class Packing:
    def __init__(self, params: Arrays) -> None:
        self._places: dict[str, tuple[slice, tuple[int, ...]]] = {}
        start = 0
        for name in sorted(params):  # a checkpoint keeps no order
            shape = params[name].shape
            self._places[name] = slice(start, start + math.prod(shape)), shape
            start += math.prod(shape)

    def pack(self, params: Params, xp: Array = np) -> Array:
        return xp.concatenate([params[name].ravel() for name in self._places])

    def unpack(self, vector: Array) -> Params:
        return {name: vector[place].reshape(shape) for name, (place, shape) in self._places.items()}
