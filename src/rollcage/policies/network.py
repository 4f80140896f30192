"""Acting for a plain `Network`, which most algorithms train."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from rollcage.nets.layers import Array, Namespace
from rollcage.nets.network import Network, NetworkSpec
from rollcage.policies.actor import Decision, TrainedActor
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Arrays

_SMALL_BATCH = 64
_SMALL_WIDTH = 512
_NARROW = 16


class NetworkActor(TrainedActor):
    """Plays a `Network`. Its extras are the distribution that it drew from, and the memory afterwards."""

    def __init__(self, role: Role, net_spec: Mapping[str, Any], arrays: Arrays) -> None:
        self.network = Network(NetworkSpec.from_json(net_spec, role), role)
        super().__init__(role, self.network.encoder, arrays)
        self.extras = {
            "outputs": self.distribution.width,
            "log_std": self.distribution.reals,
            "memory": self.network.memory_width,
        }
        self._first_input = self.network.spec.inputs.items[0].name

    def load(self, arrays: Arrays) -> None:
        self.params = arrays
        self._by_batch: dict[int, Arrays] = {}

    @property
    def memory_extras(self) -> dict[str, int]:
        """For an actor that leaves no others."""
        return {"memory": self.network.memory_width} if self.network.cell else {}

    def memory_in(self, state: Mapping[str, Array]) -> dict[str, Array]:
        return {"memory": state["memory"]} if self.network.cell else {}

    def initial_state(self, batch: int) -> Arrays:
        return self.network.initial_state(batch)

    def step(
        self, obs: Arrays, mask: np.ndarray | None, state: Arrays, noise: np.ndarray | None
    ) -> tuple[np.ndarray, Arrays, Arrays]:
        batch = len(obs[self._first_input])
        params = self._by_batch.get(batch) or self._params_for(batch)
        outputs, state = self.network.step(np, params, obs, state)
        actions = self.distribution.pick(np, outputs, params["std"], mask, noise)
        extras = {"outputs": outputs}  # any of width 0 is left out, to save a write on every tick
        if self.distribution.reals:
            extras["log_std"] = params["log_std"]
        if "memory" in state:
            extras["memory"] = state["memory"]
        return actions, extras, state

    def decide(
        self,
        xp: Namespace,
        obs: Mapping[str, Array],
        mask: Array | None,
        state: Mapping[str, Array],
        noise: Array | None,
    ) -> Decision:
        outputs, state = self.network.step(xp, self.params, obs, state)
        rows = self.distribution.pick(xp, outputs, xp.exp(self.params["log_std"]), mask, noise)
        extras = {"outputs": outputs, "log_std": self.params["log_std"], "memory": state.get("memory", outputs[:, :0])}
        return Decision(rows, outputs, state, extras)

    def _params_for(self, batch: int) -> Arrays:
        """Repeat small vectors for each row: over short rows, broadcasting takes NumPy longer than the arithmetic."""
        log_std = self.params["log_std"][None].repeat(batch, axis=0)
        params = self.params | {"log_std": log_std, "std": np.exp(log_std)}
        for key in self.network.row_vectors:
            size = params[key].size
            if size <= _NARROW or (batch <= _SMALL_BATCH and size <= _SMALL_WIDTH):
                params[key] = params[key][None].repeat(batch, axis=0)
        self._by_batch[batch] = params
        return params
