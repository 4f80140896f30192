"""Acting for Dreamer."""

from collections.abc import Mapping
from typing import Any

from rollcage.algos.dreamer.agent import Agent, DreamerSpec
from rollcage.nets.layers import Array, Namespace
from rollcage.policies.actor import Decision, TrainedActor
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Arrays


class DreamerActor(TrainedActor):
    """Plays a Dreamer policy. Its extras are the state that it acted from: `deter`, and the class of each latent."""

    def __init__(self, role: Role, net_spec: Mapping[str, Any], arrays: Arrays) -> None:
        self.agent = Agent(DreamerSpec.from_json(net_spec, role), role)
        self.extra_noise = self.agent.size.latents
        self.extras = {"deter": self.agent.size.deter, "classes": self.agent.size.latents}
        super().__init__(role, self.agent.encoder, arrays)

    def initial_state(self, batch: int) -> Arrays:
        return self.agent.initial_state(batch)

    def decide(
        self,
        xp: Namespace,
        obs: Mapping[str, Array],
        mask: Array | None,
        state: Mapping[str, Array],
        noise: Array | None,
    ) -> Decision:
        return self.agent.step(xp, self.params, obs, mask, state, noise)

    def after_action(self, xp: Namespace, state: dict[str, Array], rows: Array) -> dict[str, Array]:
        return state | {"action": self.agent.actions.encode(xp, rows)}
