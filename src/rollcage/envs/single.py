"""One agent: Gymnasium, old Gym, any mix of the two, and plain classes."""

from collections.abc import Mapping, Sequence
from typing import Any

from rollcage.envs.game import Adapter, ending_of, method_of, split_step
from rollcage.errors import Mismatch
from rollcage.signatures import parameters_of
from rollcage.spaces.compile import compile_role
from rollcage.spaces.game import GameSpec
from rollcage.spaces.spec import ListTree
from rollcage.spaces.values import Reader

AGENT = "agent"


class SingleAgentGame(Adapter):
    """The adapter for `reset()` and `step(action)` with one agent, in any of Gym's dialects."""

    def __init__(self, env: Any) -> None:
        super().__init__(env)
        role = compile_role(env.observation_space, env.action_space)
        self.spec = GameSpec.of("Gymnasium" if "seed" in parameters_of(env.reset) else "Gym", {AGENT: role})
        self._masks = method_of(env, "action_masks")
        self._reset_gives_info = True
        self._step_gives_five = True

    @property
    def dialect(self) -> str:
        """The API as it has turned out to be in play."""
        if self._reset_gives_info == self._step_gives_five:
            return "Gymnasium" if self._step_gives_five else "old Gym"
        return "half-migrated Gym"

    @property
    def spaces(self) -> Sequence[Any]:
        return self.env.observation_space, self.env.action_space

    def begin(self, seed: int | None) -> None:
        result = self.seeded_reset(seed)
        self._reset_gives_info = self._has_info(result)
        obs, info = result if self._reset_gives_info else (result, None)
        try:
            self.seats[0].see(obs, info, self._masks() if self._masks else None)
        except Mismatch as mismatch:
            if not self._has_one_per_agent(result):
                raise
            hint = "If the list has an item per agent, set self.num_agents to its length."
            raise Mismatch(mismatch.problem, f"{mismatch.remedy} {hint}") from None

    def step(self) -> bool:
        seat = self.seats[0]
        result = self.env.step(seat.buffers.actions[seat.column])
        if type(result) is tuple and len(result) == 5:
            obs, reward, terminated, truncated, info = result
        else:
            obs, reward, terminated, truncated, info = split_step(result)
            self._step_gives_five = truncated is not None
        seat.pay(reward)
        # The usual two Falses save a call.
        if (terminated is not False or truncated is not False) and (ending := ending_of(terminated, truncated, info)):
            seat.end(ending, obs, info)
            return True
        seat.see(obs, info, self._masks() if self._masks else None)
        return False

    def _has_one_per_agent(self, result: Any) -> bool:
        fits = Reader(self.spec.roles[0].observation).fits
        obs = result[0] if isinstance(result, tuple) and len(result) == 2 else result
        return isinstance(obs, list) and len(obs) > 1 and not fits(obs) and all(map(fits, obs))

    def _has_info(self, result: Any) -> bool:
        """Tell (observation, info) from an observation that is itself a pair."""
        if not isinstance(result, tuple | list) or len(result) != 2:
            return False
        obs, info = result
        if not isinstance(info, Mapping | None):
            return False
        space = self.spec.roles[0].observation
        may_be_pair = isinstance(space.tree, ListTree) or (isinstance(space.tree, tuple) and len(space.tree) == 2)
        if not may_be_pair:
            return True
        reader = Reader(space)
        return reader.fits(obs) or not reader.fits(result)
