"""What the collector asks of anything that chooses actions."""

from typing import Protocol

import numpy as np

from rollcage.nets.inputs import Inputs
from rollcage.spaces.spec import Arrays


class Actor(Protocol):
    # How observations are prepared for this actor's learner; None if it has no network.
    inputs: Inputs | None
    # Width of the numbers that each decision leaves for the learner.
    note_width: int
    # Gumbel samples that it needs per decision, after those of the action distribution.
    extra_noise: int

    def load(self, arrays: Arrays) -> None:
        """Take new weights."""

    def initial_state(self, batch: int) -> Arrays:
        """Arrays of [batch, ...] zeros, to which a seat returns at the start of each episode."""

    def step(
        self, obs: Arrays, mask: np.ndarray | None, state: Arrays, noise: np.ndarray | None
    ) -> tuple[np.ndarray, np.ndarray | None, Arrays]:
        """Action rows, notes and the next state, for raw or prepared observations. No noise means greedy."""
