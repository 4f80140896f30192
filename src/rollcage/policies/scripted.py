"""Actors without a network: random play, and a user's function."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from rollcage.nets.distribution import Distribution
from rollcage.nets.inputs import Inputs
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.spec import Arrays, Role
from rollcage.spaces.values import Reader


class _Stateless:
    inputs: Inputs | None = None
    note_width = extra_noise = 0

    def __init__(self, role: Role) -> None:
        self.role, self.codec = role, ActionCodec(role.action)

    def load(self, arrays: Arrays) -> None:
        raise TypeError("A scripted actor has no weights.")

    def initial_state(self, batch: int) -> Arrays:
        return {}


class RandomActor(_Stateless):
    """Uniform over legal choices, and close to uniform over bounded reals."""

    def __init__(self, role: Role) -> None:
        super().__init__(role)
        self.distribution = Distribution(self.codec)

    def step(
        self, obs: Arrays, mask: np.ndarray | None, state: Arrays, noise: np.ndarray | None
    ) -> tuple[np.ndarray, None, Arrays]:
        assert noise is not None, "random play has no greedy form"
        flat = np.zeros((len(noise), self.distribution.width), np.float32)
        actions = self.distribution.pick(np, flat, 1.0, mask, noise)
        if self.codec.reals:  # tanh(0.85 x) is within 0.02 of the normal's own CDF, stretched to ±1
            actions[:, -self.codec.reals :] = np.tanh(0.85 * actions[:, -self.codec.reals :])
        return actions, None, state


class FunctionActor(_Stateless):
    """Calls the function once per seat, with the observation in the game's own structure."""

    def __init__(self, role: Role, function: Callable[..., Any]) -> None:
        super().__init__(role)
        self.function, self.reader = function, Reader(role.action, "action")
        self._takes_mask: bool | None = None

    def step(
        self, obs: Arrays, mask: np.ndarray | None, state: Arrays, noise: np.ndarray | None
    ) -> tuple[np.ndarray, None, Arrays]:
        if self._takes_mask is None:
            self._takes_mask = "mask" in inspect.signature(getattr(self.function, "target", self.function)).parameters
        space, batch = self.role.observation, len(next(iter(obs.values())))
        chosen = self.role.action.zeros(batch)
        for row in range(batch):
            seen = space.nest({name: obs[name][row].copy() for name in space.by_name})
            legal = np.ones(self.codec.mask_width, bool) if mask is None else mask[row].copy()
            action = self.function(seen, mask=legal) if self._takes_mask else self.function(seen)
            for name, value in self.reader.read(action).items():
                chosen[name][row] = value
        return self.codec.encode(chosen), None, state
