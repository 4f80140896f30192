"""Acting for a plain `Network`, which most algorithms train."""

from collections.abc import Mapping
from typing import Any

from rollcage.nets.layers import Array, Namespace
from rollcage.nets.network import Network, NetworkSpec
from rollcage.policies.actor import Decision, TrainedActor
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Arrays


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

    @property
    def memory_extras(self) -> dict[str, int]:
        """For an actor that leaves no others."""
        return {"memory": self.network.memory_width} if self.network.cell else {}

    def memory_in(self, state: Mapping[str, Array]) -> dict[str, Array]:
        return {"memory": state["memory"]} if self.network.cell else {}

    def initial_state(self, batch: int) -> Arrays:
        return self.network.initial_state(batch)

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
        extras = {"outputs": outputs, "log_std": self.params["log_std"]} | self.memory_in(state)
        return Decision(rows, outputs, state, extras)
