"""Recurrent layers. The state is one array, all zero at the start of an episode."""

from abc import ABC, abstractmethod

import numpy as np

from rollcage.nets.layers import Array, Namespace, Params, dense, init_dense, orthogonal, sigmoid
from rollcage.spaces.spec import Arrays

_STILL_SHARE = 4  # one unit in so many doesn't rotate
# The steps over which each kind of unit begins by forgetting.
_HOLDING_SPAN = 1e6
_COUNTING_SPANS = 4, 1000
_ROTATING_SPANS = 8, 64
_TINY = 1e-9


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
    Some don't rotate: they count, or hold what the episode began with. Its state is the real parts, the imaginary
    ones, and a 1 once it has begun.
    """

    gates = 2

    def __init__(self, inputs: int, size: int) -> None:
        super().__init__(inputs, size)
        self._still = size // _STILL_SHARE
        self.width = 2 * size
        self.state_width = self.width + 1
        self.weight_count = self.gates * size * inputs
        rotating = size - self._still
        angles = np.concatenate([np.zeros(self._still), np.pi * (np.arange(rotating) + 0.5) / rotating])
        self._cos = np.cos(angles).astype(np.float32)
        self._sin = np.sin(angles).astype(np.float32)

    def init(self, rng: np.random.Generator) -> Arrays:
        n = self.size
        holding = self._still // 2
        spans = np.concatenate(
            [
                np.full(holding, _HOLDING_SPAN),
                np.geomspace(*_COUNTING_SPANS, self._still - holding),
                rng.permutation(np.geomspace(*_ROTATING_SPANS, n - self._still)),
            ]
        )
        weights = np.zeros((self.inputs, 2 * n), np.float32)
        weights[:, n:] = rng.standard_normal((self.inputs, n)) / np.sqrt(self.inputs)
        bias = np.concatenate([-np.log(spans - 1), np.zeros(n)]).astype(np.float32)
        first = (np.arange(n) < holding).astype(np.float32)
        return {"memory.input.w": weights, "memory.input.b": bias, "memory.first": first}

    def drive(self, xp: Namespace, params: Params, x: Array) -> Array:
        """The share that each unit keeps, what it gains, and what more at the first step.

        Unrelated inputs give a unit about their own variance.
        """
        total = dense(params, "memory.input", x)
        lost = sigmoid(xp, total[:, : self.size])
        value = total[:, self.size :]
        gained = xp.sqrt(xp.maximum(lost * (2 - lost), _TINY)) * value
        return xp.concatenate([1 - lost, gained, params["memory.first"] * value], axis=1)

    def step(self, xp: Namespace, params: Params, drive: Array, state: Array) -> Array:
        n = self.size
        has_begun = state[:, 2 * n :]
        gained = drive[:, n : 2 * n] + (1 - has_begun) * drive[:, 2 * n :]
        real = drive[:, :n] * state[:, :n]
        imaginary = drive[:, :n] * state[:, n : 2 * n]
        turned = [real * self._cos - imaginary * self._sin + gained, real * self._sin + imaginary * self._cos]
        return xp.concatenate([*turned, xp.maximum(has_begun, 1.0)], axis=1)


CELLS: dict[str, type[Cell]] = {"lstm": LSTM, "gru": GRU, "linear": LinearRecurrence}
