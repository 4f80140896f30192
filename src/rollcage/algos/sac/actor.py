"""Acting for SAC."""

from collections.abc import Mapping
from typing import Any

from rollcage.algos.sac.distribution import SquashedDistribution
from rollcage.nets.layers import Array, Namespace
from rollcage.policies.actor import Decision
from rollcage.policies.network import NetworkActor
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Arrays


class SACActor(NetworkActor):
    """Plays a SAC policy. Of the extras, replay needs only the memory."""

    def __init__(self, role: Role, net_spec: Mapping[str, Any], arrays: Arrays) -> None:
        super().__init__(role, net_spec, arrays)
        self.squashed = SquashedDistribution(ActionCodec(role.action))
        self.extras = self.memory_extras

    def decide(
        self,
        xp: Namespace,
        obs: Mapping[str, Array],
        mask: Array | None,
        state: Mapping[str, Array],
        noise: Array | None,
    ) -> Decision:
        squashed = self.squashed
        raw, state = self.network.step(xp, self.params, obs, state)
        outputs, log_std = squashed.split(xp, raw) if squashed.reals else (raw, 0.0)
        rows = squashed.squash_from(xp, squashed.pick(xp, outputs, xp.exp(log_std), mask, noise), squashed.choices)
        return Decision(rows, squashed.squash_from(xp, outputs, squashed.options), state, self.memory_in(state))
