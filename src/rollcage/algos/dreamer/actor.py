"""Acting for Dreamer."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rollcage.algos.dreamer.agent import Agent, AgentStep, DreamerSpec
from rollcage.algos.dreamer.normed import symlog
from rollcage.nets.layers import Array, Namespace
from rollcage.policies.actor import Decision, standardised
from rollcage.spaces.spec import Arrays, Role


class DreamerActor:
    """Plays a Dreamer policy. Its extras are the state that it acted from: `deter`, and the class of each latent."""

    def __init__(self, role: Role, net_spec: Mapping[str, Any], arrays: Arrays) -> None:
        self.agent = Agent(DreamerSpec.from_json(net_spec, role), role)
        self.inputs = self.agent.spec.inputs
        self.extra_noise = self.agent.size.latents
        self.extras: Mapping[str, int] = {"deter": self.agent.size.deter, "classes": self.agent.size.latents}
        self.load(arrays)

    def load(self, arrays: Arrays) -> None:
        self.params = arrays

    def initial_state(self, batch: int) -> Arrays:
        return self.agent.initial_state(batch)

    def step(
        self, obs: Arrays, mask: np.ndarray | None, state: Arrays, noise: np.ndarray | None
    ) -> tuple[np.ndarray, Arrays, Arrays]:
        step = self._step(obs, mask, state, noise)
        return step.rows, step.extras, step.state

    def decide(
        self,
        xp: Namespace,
        obs: Mapping[str, Array],
        mask: Array | None,
        state: Mapping[str, Array],
        noise: Array | None,
    ) -> Decision:
        step = self.agent.step(xp, self.params, obs, mask, state, noise)
        return Decision(step.rows, step.outputs, step.state, step.extras)

    def typical(self, leaf: str) -> tuple[np.ndarray, np.ndarray] | None:
        return self.agent.encoder.scaling.typical(self.params, leaf)

    def scaled(self, leaf: str, values: np.ndarray) -> np.ndarray:
        typical = self.typical(leaf)
        return symlog(np, standardised(values, typical) if typical else values)

    def after_action(self, state: Arrays, rows: np.ndarray) -> Arrays:
        return state | {"action": self.agent.actions.encode(np, rows)}

    def _step(self, obs: Arrays, mask: np.ndarray | None, state: Arrays, noise: np.ndarray | None) -> AgentStep:
        return self.agent.step(np, self.params, obs, mask, state, noise)
