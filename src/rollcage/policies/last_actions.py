"""Show a policy its own last actions. A game that answers late is Markov again once those in flight are seen."""

from collections.abc import Mapping

import numpy as np

from rollcage.nets.distribution import Distribution
from rollcage.nets.layers import Array, Namespace
from rollcage.policies.actor import Decision, TrainedActor
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Arrays


class LastActions:
    """The values of a role's action leaves. Those from before an episode's beginning are zeros."""

    def __init__(self, role: Role) -> None:
        self.names = role.action_leaves
        self._distribution = Distribution(ActionCodec(role.action))

    def zeros(self, rows: int) -> Arrays:
        return {name: np.zeros((rows, self._distribution.width), np.float32) for name in self.names}

    def encode(self, xp: Namespace, rows: Array) -> Array:
        distribution = self._distribution
        rows = xp.astype(rows, np.float32)
        parts = [distribution.one_hot(xp, rows)] if distribution.options else []
        if distribution.reals:
            parts.append(xp.minimum(xp.maximum(rows[:, distribution.choices :], -1.0), 1.0))
        return parts[0] if len(parts) == 1 else xp.concatenate(parts, axis=1)

    def after(self, xp: Namespace, before: Mapping[str, Array], rows: Array) -> dict[str, Array]:
        """Once these actions have been taken."""
        return dict(zip(self.names, [self.encode(xp, rows), *(before[name] for name in self.names[:-1])], strict=True))

    def along(self, actions: np.ndarray, rows: int) -> Arrays:
        """At the first so many observations of an episode."""
        encoded = self.encode(np, actions)
        return {name: np.pad(encoded, ((age, 0), (0, 0)))[:rows] for age, name in enumerate(self.names, 1)}


class ActionMemory(TrainedActor):
    """Keeps an actor's last actions in its state, so that whoever calls it gives only the game's observation."""

    def __init__(self, inner: TrainedActor, role: Role) -> None:
        self._inner = inner
        self._last = LastActions(role)
        self.extras = inner.extras
        self.extra_noise = inner.extra_noise
        super().__init__(role, inner.encoder, inner.params)

    def load(self, arrays: Arrays) -> None:
        self.params = arrays
        self._inner.load(arrays)

    def initial_state(self, batch: int) -> Arrays:
        return self._inner.initial_state(batch) | self._last.zeros(batch)

    def decide(
        self,
        xp: Namespace,
        obs: Mapping[str, Array],
        mask: Array | None,
        state: Mapping[str, Array],
        noise: Array | None,
    ) -> Decision:
        decision = self._inner.decide(xp, self._shown(obs, state), mask, state, noise)
        return decision._replace(state=decision.state | self._last.after(xp, state, decision.rows))

    def after_action(self, xp: Namespace, state: dict[str, Array], rows: Array) -> dict[str, Array]:
        return self._inner.after_action(xp, state, rows) | {self._last.names[0]: self._last.encode(xp, rows)}

    def _shown(self, obs: Mapping[str, Array], state: Mapping[str, Array]) -> dict[str, Array]:
        return {**obs, **{name: state[name] for name in self._last.names}}
