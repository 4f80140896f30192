"""Recurrent layers. The state is one array, all zero at the start of an episode."""

from abc import ABC, abstractmethod

import numpy as np

from rollcage.nets.layers import Array, Namespace, Params, dense, init_dense, orthogonal, sigmoid
from rollcage.spaces.spec import Arrays

_STILL_SHARE = 4  # one unit in so many doesn't rotate
_STILL_SPANS = 2, 1000  # the steps over which those begin by forgetting
_ROTATING_SPANS = 8, 64


class Cell(ABC):
    """Its output is the first `width` values of its state."""

    gates: int
    width: int
    state_width: int
    weight_count: int

    def __init__(self, inputs: int, size: int) -> None:
        self.inputs = inputs
        self.size = self.width = self.state_width = size
        self.weight_count = self.gates * size * (inputs + size)

    def init(self, rng: np.random.Generator) -> Arrays:
        params = init_dense(rng, "memory.input", self.inputs, self.gates * self.size, gain=1.0)
        params["memory.input.b"][: self.size] = 1  # begin by remembering
        loops = [orthogonal(rng, self.size, self.size, 1.0) for _ in range(self.gates)]
        return params | {"memory.loop": np.concatenate(loops, axis=1)}

    def drive(self, xp: Namespace, params: Params, x: Array) -> Array:
        """All that doesn't depend on the state, so a learner does all steps at once."""
        return dense(params, "memory.input", x)

    @abstractmethod
    def step(self, xp: Namespace, params: Params, drive: Array, state: Array) -> Array: ...

    def output(self, state: Array) -> Array:
        return state[:, : self.width]


class LSTM(Cell):
    """Its state is its output, and then its cell."""

    gates = 4

    def __init__(self, inputs: int, size: int) -> None:
        super().__init__(inputs, size)
        self.state_width = 2 * size

    def step(self, xp: Namespace, params: Params, drive: Array, state: Array) -> Array:
        n = self.size
        total = drive + state[:, :n].dot(params["memory.loop"])
        gates = sigmoid(xp, total[:, : 3 * n])
        forget_gate = gates[:, :n]
        kept = forget_gate * state[:, n:]
        input_gate = gates[:, n : 2 * n]
        cell = kept + input_gate * xp.tanh(total[:, 3 * n :])
        output_gate = gates[:, 2 * n :]
        return xp.concatenate([output_gate * xp.tanh(cell), cell], axis=1)


class GRU(Cell):
    """Cho et al. (2014)."""

    gates = 3

    def step(self, xp: Namespace, params: Params, drive: Array, state: Array) -> Array:
        n = self.size
        loop = state.dot(params["memory.loop"])
        gates = sigmoid(xp, drive[:, : 2 * n] + loop[:, : 2 * n])
        reset_gate = gates[:, n:]
        candidate = xp.tanh(drive[:, 2 * n :] + reset_gate * loop[:, 2 * n :])
        update_gate = gates[:, :n]
        return candidate + update_gate * (state - candidate)


class LinearRecurrence(Cell):
    """Complex units that rotate (Orvieto et al., 2023), and forget as fast as the input says (De et al., 2024).

    A unit's phase tells how long ago an input came, so the past can be read from it before it has learned to keep any.
    Its state is the real parts, and then the imaginary ones.
    """

    gates = 2

    def __init__(self, inputs: int, size: int) -> None:
        super().__init__(inputs, size)
        self._still = size // _STILL_SHARE
        self.width = self.state_width = 2 * size
        self.weight_count = self.gates * size * inputs
        rotating = size - self._still
        angles = np.concatenate([np.zeros(self._still), np.pi * (np.arange(rotating) + 0.5) / rotating])
        self._cos = np.cos(angles).astype(np.float32)
        self._sin = np.sin(angles).astype(np.float32)

    def init(self, rng: np.random.Generator) -> Arrays:
        n = self.size
        rotating = rng.permutation(np.geomspace(*_ROTATING_SPANS, n - self._still))
        spans = np.concatenate([np.geomspace(*_STILL_SPANS, self._still), rotating])
        weights = np.zeros((self.inputs, 2 * n), np.float32)
        weights[:, n:] = rng.standard_normal((self.inputs, n)) / np.sqrt(self.inputs)
        bias = np.concatenate([-np.log(spans - 1), np.zeros(n)]).astype(np.float32)
        return {"memory.input.w": weights, "memory.input.b": bias}

    def drive(self, xp: Namespace, params: Params, x: Array) -> Array:
        """What each unit keeps, and what it gains. Unrelated inputs give it about their own variance."""
        total = dense(params, "memory.input", x)
        kept = 1 - sigmoid(xp, total[:, : self.size])
        return xp.concatenate([kept, xp.sqrt(1.000001 - kept * kept) * total[:, self.size :]], axis=1)

    def step(self, xp: Namespace, params: Params, drive: Array, state: Array) -> Array:
        n = self.size
        real = drive[:, :n] * state[:, :n]
        imaginary = drive[:, :n] * state[:, n:]
        turned = [real * self._cos - imaginary * self._sin + drive[:, n:], real * self._sin + imaginary * self._cos]
        return xp.concatenate(turned, axis=1)


CELLS: dict[str, type[Cell]] = {"lstm": LSTM, "gru": GRU, "linear": LinearRecurrence}
