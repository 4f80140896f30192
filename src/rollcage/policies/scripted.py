"""Actors without a network: random play, and a user's function."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from rollcage.errors import InputError, Mismatch
from rollcage.nets.distribution import Distribution
from rollcage.nets.inputs import Inputs
from rollcage.signatures import parameters_of
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Arrays
from rollcage.spaces.values import Reader


class _Stateless:
    """The part of `Actor` that is the same for all that have no weights and no memory."""

    inputs: Inputs | None = None
    extras: Mapping[str, int] = {}
    extra_noise = 0

    def __init__(self, role: Role) -> None:
        self.role = role
        self.codec = ActionCodec(role.action)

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
    ) -> tuple[np.ndarray, Arrays, Arrays]:
        assert noise is not None, "random play has no greedy form"
        flat = np.zeros((len(noise), self.distribution.width), np.float32)
        actions = self.distribution.pick(np, flat, 1.0, mask, noise)
        if self.codec.reals:  # tanh(0.85 x) is within 0.02 of the normal's own CDF, stretched to ±1
            actions[:, -self.codec.reals :] = np.tanh(0.85 * actions[:, -self.codec.reals :])
        return actions, {}, state


class FunctionActor(_Stateless):
    """Calls the function once per seat, with the observation in the game's own structure."""

    def __init__(self, role: Role, function: Callable[..., Any], name: str = "function") -> None:
        super().__init__(role)
        self.function = function
        self.name = name
        self.reader = Reader(role.action, "action")

    @cached_property
    def _takes_mask(self) -> bool:
        return "mask" in parameters_of(getattr(self.function, "target", self.function))

    def step(
        self, obs: Arrays, mask: np.ndarray | None, state: Arrays, noise: np.ndarray | None
    ) -> tuple[np.ndarray, Arrays, Arrays]:
        space = self.role.observation
        batch = len(next(iter(obs.values())))
        legal = np.ones((batch, self.codec.mask_width), bool) if mask is None else mask
        chosen = self.role.action.zeros(batch)
        try:
            for row in range(batch):
                seen = space.nest({name: obs[name][row].copy() for name in space.by_name})
                action = self.function(seen, mask=legal[row].copy()) if self._takes_mask else self.function(seen)
                for name, value in self.reader.read(action).items():
                    chosen[name][row] = value
            actions = self.codec.encode(chosen)
            if mask is not None:
                self._check_legal(actions, mask)
        except Mismatch as mismatch:
            problem = f"Policy '{self.name}' returned an action that can't be played. {mismatch.problem}"
            raise InputError(f"{problem}\n  {mismatch.remedy}") from None
        return actions, {}, state

    def _check_legal(self, actions: np.ndarray, mask: np.ndarray) -> None:
        """The game would raise, and take the blame."""
        counts = self.codec.counts
        first_options = np.cumsum([0, *counts])[:-1]
        options = actions[:, : len(counts)].astype(np.int64) + first_options
        illegal = options[~np.take_along_axis(mask, options, axis=1)]
        if len(illegal):
            remedy = "Give the function a `mask` argument, and choose an option that it allows."
            raise Mismatch(f"The action mask forbids option {illegal[0]}.", remedy)
