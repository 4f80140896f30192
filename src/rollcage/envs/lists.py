"""Several agents as lists with an item per agent, as in the particle environments (MPE) and ma-gym."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from rollcage.envs.game import ending_of, split_step
from rollcage.envs.multi import MultiAgentGame
from rollcage.errors import Mismatch, brief
from rollcage.spaces.game import GameSpec
from rollcage.spaces.spec import MASK_KEY


class ListGame(MultiAgentGame):
    """Everyone acts on every step. A reward, a flag or an `info` that isn't a list holds for them all."""

    def __init__(self, env: Any, spaces: Sequence[tuple[Any, Any]]) -> None:
        """`spaces` has each agent's observation space and action space."""
        by_agent = {f"agent_{index}": pair for index, pair in enumerate(spaces)}
        super().__init__(env, "multi-agent lists", list(by_agent), by_agent)

    def with_spare_seats(self, spec: GameSpec, max_agents: int | None) -> GameSpec | None:
        return None

    def begin(self, seed: int | None) -> None:
        obs, infos = split_list_reset(self.seeded_reset(seed), len(self.ids))
        for agent, seen, info in zip(self.ids, self._observations(obs), self._infos(infos), strict=True):
            try:
                self.show(agent, seen, info)
            except Mismatch as mismatch:
                raise self.blame(agent, mismatch) from None

    def step(self) -> bool:
        # The list has no gaps, so an agent that has ended is sent an action that nothing learns from.
        obs, rewards, terminated, truncated, infos = split_step(self.env.step([seat.action for seat in self.seats]))
        columns = zip(
            self.ids,
            self.seats,
            self._observations(obs),
            self._each(rewards, "rewards"),
            self._each(terminated, "terminated flags"),
            self._each(truncated, "truncated flags"),
            self._infos(infos),
            strict=True,
        )
        for agent, seat, seen, reward, is_terminated, is_truncated, info in columns:
            try:
                seat.pay(reward)
                if ending := ending_of(is_terminated, is_truncated, info):
                    seat.end(ending, seen, info)
                else:
                    self.show(agent, seen, info)
            except Mismatch as mismatch:
                raise self.blame(agent, mismatch) from None
        if not any(seat.playing for seat in self.seats):
            return True
        self.blank_absent()
        return False

    def key_of(self, seat: int) -> int:
        return seat

    def mask_of(self, agent: Any) -> Any:
        assert self._masks
        index = self._index[agent]
        return self._masks(index) if self._masks_take_agent else self._own_mask(self._masks(), index)

    def _own_mask(self, masks: Any, index: int) -> Any:
        has_one_each = has_items(masks, len(self.ids)) and not np.isscalar(masks[0])
        return masks[index] if has_one_each else masks

    def _observations(self, obs: Any) -> Any:
        if not has_items(obs, len(self.ids)):
            raise self._wrong_length(obs, "observations")
        return obs

    def _infos(self, infos: Any) -> Any:
        if has_items(infos, len(self.ids)):
            return infos
        if isinstance(infos, Mapping) and MASK_KEY in infos:
            return [{**infos, MASK_KEY: self._own_mask(infos[MASK_KEY], index)} for index in range(len(self.ids))]
        return [infos] * len(self.ids)

    def _each(self, value: Any, what: str) -> Any:
        if has_items(value, len(self.ids)):
            return value
        if isinstance(value, list | tuple) and len(value) != 1:
            raise self._wrong_length(value, what)
        return [value] * len(self.ids)

    def _wrong_length(self, value: Any, what: str) -> Mismatch:
        problem = f"The {what} are {brief(value)}, but the game has {len(self.ids)} agents."
        return Mismatch(problem, "Return a list with an item for every agent, even one that has ended.")


def has_items(value: Any, count: int) -> bool:
    is_listed = isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)
    return is_listed and len(value) == count


def split_list_reset(result: Any, agents: int) -> tuple[Any, Any]:
    """Observations and infos. With two agents, a bare list of observations is a pair too."""
    if isinstance(result, list | tuple) and len(result) == 2:
        obs, infos = result
        each_info = infos if isinstance(infos, list | tuple) else [infos]
        if has_items(obs, agents) and all(isinstance(info, Mapping | None) for info in each_info):
            return obs, infos
    return result, None
