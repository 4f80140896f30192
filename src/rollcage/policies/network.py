"""Acting for PPO policies and clones."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rollcage.nets.inputs import Inputs
from rollcage.nets.network import Design, Network
from rollcage.spaces.spec import Arrays, Role


class NetworkActor:
    """Its notes are the distribution's outputs, the log deviations, then the memory after the step."""

    extra_noise = 0
    samples_in_play = False

    def __init__(self, role: Role, design: Mapping[str, Any], arrays: Arrays) -> None:
        self.network = Network(Design.from_json(design, role), role)
        self.inputs: Inputs | None = self.network.design.inputs
        self.distribution = self.network.distribution
        self.note_width = self.distribution.width + self.distribution.reals + self.network.memory_width
        self.load(arrays)

    def load(self, arrays: Arrays) -> None:
        self.params = arrays
        self.std = np.exp(arrays["log_std"])
        self._log_std_rows = arrays["log_std"][None]

    def initial_state(self, batch: int) -> Arrays:
        return self.network.initial_state(batch)

    def step(
        self, obs: Arrays, mask: np.ndarray | None, state: Arrays, noise: np.ndarray | None
    ) -> tuple[np.ndarray, np.ndarray, Arrays]:
        outputs, state = self.network.step(np, self.params, obs, state)
        actions = self.distribution.pick(np, outputs, self.std, mask, noise)
        if self.note_width == self.distribution.width:
            return actions, outputs, state
        if len(self._log_std_rows) != len(outputs):
            self._log_std_rows = np.tile(self.params["log_std"], (len(outputs), 1))
        notes = (outputs, self._log_std_rows, state["memory"]) if "memory" in state else (outputs, self._log_std_rows)
        return actions, np.concatenate(notes, axis=1), state
