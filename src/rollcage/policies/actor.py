"""What the collector asks of anything that chooses actions."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import NamedTuple, Protocol

import numpy as np

from rollcage.nets.distribution import Distribution
from rollcage.nets.encoder import Encoder
from rollcage.nets.inputs import Inputs
from rollcage.nets.layers import Array, Namespace
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Arrays


class Actor(Protocol):
    """Chooses actions for a batch of seats, in NumPy. It holds weights, and is handed any state."""

    # What each decision leaves for the learner: the width of each array, by name.
    extras: Mapping[str, int]
    # Gumbel samples that it needs per decision, after those of the action distribution.
    extra_noise: int

    @property
    def inputs(self) -> Inputs | None:
        """How observations are prepared for this actor's learner; None if it has no network."""

    def load(self, arrays: Arrays) -> None:
        """Take new weights."""

    def initial_state(self, batch: int) -> Arrays:
        """Arrays of [batch, ...] zeros, to which a seat returns at the start of each episode."""

    def step(
        self, obs: Arrays, mask: np.ndarray | None, state: Arrays, noise: np.ndarray | None
    ) -> tuple[np.ndarray, Arrays, Arrays]:
        """Action rows, extras and the next state, for raw or prepared observations. No noise means greedy."""


class Decision(NamedTuple):
    """What one step of a trained policy gives."""

    rows: Array  # the actions
    outputs: Array  # a logit for every option, then a mean for every real number
    state: dict[str, Array]
    extras: dict[str, Array]


class TrainedActor(ABC):
    """The `Actor` of a stored policy. `decide` is all that it takes to export one to every format."""

    extras: Mapping[str, int]
    extra_noise = 0

    def __init__(self, role: Role, encoder: Encoder, arrays: Arrays) -> None:
        self.distribution = Distribution(ActionCodec(role.action))
        self.encoder = encoder
        self.inputs = encoder.inputs
        self.load(arrays)

    def load(self, arrays: Arrays) -> None:
        self.params = arrays

    @abstractmethod
    def initial_state(self, batch: int) -> Arrays: ...

    @abstractmethod
    def decide(
        self,
        xp: Namespace,
        obs: Mapping[str, Array],
        mask: Array | None,
        state: Mapping[str, Array],
        noise: Array | None,
    ) -> Decision:
        """`step` in any namespace, on raw observations. Noise of zeros is greedy, as none is."""

    def step(
        self, obs: Arrays, mask: np.ndarray | None, state: Arrays, noise: np.ndarray | None
    ) -> tuple[np.ndarray, Arrays, Arrays]:
        decision = self.decide(np, obs, mask, state, noise)
        return decision.rows, decision.extras, decision.state

    def scaled(self, leaf: str, values: np.ndarray) -> np.ndarray:
        """A vector's readings, on the scale that its network gets them."""
        item = next(item for item in self.inputs.items if item.name == leaf)
        return self.encoder.scale(np, self.params, item, values.reshape(-1, item.columns)).reshape(values.shape)

    def after_action(self, xp: Namespace, state: dict[str, Array], rows: Array) -> dict[str, Array]:
        """The state that a decision left, had it taken these actions instead."""
        return state


class WrappingActor(ABC):
    """An `Actor` that changes what a trained one decides. It is for NumPy alone."""

    extras: Mapping[str, int] = {}

    def __init__(self, inner: "TrainedActor | WrappingActor", own_noise: int) -> None:
        self.inner = inner
        self.inputs: Inputs = inner.inputs
        self.distribution: Distribution = inner.distribution
        self.extra_noise: int = inner.extra_noise + own_noise

    def load(self, arrays: Arrays) -> None:
        self.inner.load(arrays)

    def initial_state(self, batch: int) -> Arrays:
        return self.inner.initial_state(batch)

    @abstractmethod
    def decide(
        self,
        xp: Namespace,
        obs: Mapping[str, Array],
        mask: Array | None,
        state: Mapping[str, Array],
        noise: Array | None,
    ) -> Decision: ...

    def step(
        self, obs: Arrays, mask: np.ndarray | None, state: Arrays, noise: np.ndarray | None
    ) -> tuple[np.ndarray, Arrays, Arrays]:
        decision = self.decide(np, obs, mask, state, noise)
        return decision.rows, decision.extras, decision.state

    def after_action(self, xp: Namespace, state: dict[str, Array], rows: Array) -> dict[str, Array]:
        return self.inner.after_action(xp, state, rows)
