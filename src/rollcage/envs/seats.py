"""How the adapter of a game with one copy fills the collector's arrays: a seat at a time."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from rollcage.envs.buffers import NOT_FINITE_AT_END, REPEATED, TERMINATED, TRUNCATED, SeatBuffers
from rollcage.errors import BadValue
from rollcage.spaces.spec import MASK_KEY
from rollcage.spaces.values import LARGEST, read_number


class Seat:
    """One agent's place in one copy. An adapter pays it, then shows it an observation or ends its episode."""

    def __init__(self, buffers: SeatBuffers, column: int, agent: str) -> None:
        self.buffers = buffers
        self.column = column
        self.agent = agent
        self.playing = False  # inside an episode
        self.unpaid = 0.0  # arrived outside an episode; goes to the first move of the next
        self.began = 0  # the buffers' clock at this episode's first observation
        self.info: Any = None
        buffers.list_actions()
        # Item by item, a memoryview is several times quicker than its array.
        self._rewards: Any = buffers.reward.data
        self._deciding: Any = buffers.deciding.data
        self._write = buffers.reader.writer({name: array[column, ...] for name, array in buffers.obs.items()})
        self._write_final = buffers.reader.writer({name: array[column, ...] for name, array in buffers.final.items()})
        self._mask_row: np.ndarray | None = None  # where the observation itself holds the mask
        if buffers.role.mask_leaf and buffers.codec.mask_width:
            self._mask_row = buffers.obs[MASK_KEY][column]
        self._restricted = False
        self.find_mask: Callable[[], Any] | None = None  # asked if the game gives none in the usual places

    @property
    def action(self) -> Any:
        """What the policy chose, in the game's own structure."""
        return self.buffers.actions[self.column]

    @property
    def is_deciding(self) -> bool:
        """Whether it decides on the next tick."""
        return self._deciding[self.column]

    def pay(self, reward: Any) -> None:
        if type(reward) is not float:
            reward = read_number(reward, "reward")
        if not -LARGEST < reward < LARGEST:
            size = ", too large to learn from" if math.isfinite(reward) else ""
            raise BadValue(f"The reward is {reward}{size}.", "Return a finite reward; end the episode for a failure.")
        if not self.playing:
            self.unpaid += reward
        elif self.unpaid:
            self._rewards[self.column] += reward + self.unpaid
            self.unpaid = 0.0
        else:
            self._rewards[self.column] += reward

    def see(self, obs: Any, info: Any = None, mask: Any = None) -> None:
        """It is this seat's turn. The first observation after an ending begins a new episode."""
        self._write(obs)
        buffers = self.buffers
        if not self.playing:
            self.playing = True
            self.began = buffers.began[self.column] = buffers.clock
            buffers.has_beginnings = True
        self._deciding[self.column] = True
        self.info = info
        if type(info) is not dict or info:
            if mask is None and isinstance(info, Mapping):
                mask = info.get(MASK_KEY)
            if buffers.on_info and info is not None:
                buffers.on_info(self.column, info, False)
        if self.find_mask and mask is None and self._mask_row is None:
            mask = self.find_mask()
        if mask is not None or self._mask_row is not None or self._restricted:
            self._restrict(self._mask_row if mask is None else mask)

    def wait(self) -> None:
        """The episode goes on, but the next decision is someone else's."""
        self._deciding[self.column] = False

    def end(self, ending: int, obs: Any = None, info: Any = None) -> None:
        """End the episode. With no observation, the last one is repeated."""
        buffers = self.buffers
        if self.playing and self.began < buffers.clock:  # else it never got to decide, and there is no episode
            if obs is None or not self._keep_final(obs, ending):
                ending |= REPEATED
                self._copy_obs_to_final()
            if buffers.on_info and info is not None:
                buffers.on_info(self.column, info, True)
            self._write_ending(ending, info)
        self.leave()

    def time_out(self) -> None:
        """Truncate the episode at the observation that the seat has now."""
        buffers = self.buffers
        if self.playing and self.began < buffers.clock:
            self._copy_obs_to_final()
            buffers.check_finite(buffers.final, self.column)
            if buffers.on_time_out:
                buffers.on_time_out(self.column)
            ending = TRUNCATED if self.is_deciding else TRUNCATED | REPEATED
            self._write_ending(ending, self.info)
        self.leave()

    def withdraw(self) -> None:
        """Take back an episode whose only decision turns out to have been a dead agent's."""
        self.buffers.withdrawn.append(self.column)
        self.leave()

    def leave(self) -> None:
        self.playing = False
        self._deciding[self.column] = False

    def finite_or_previous(self, obs: Any) -> Any:
        """For an agent that has terminated, yet is still asked to act."""
        reader = self.buffers.reader
        try:
            for name, array in reader.read(obs).items():
                reader.check_finite(reader.space.by_name[name], array)
        except BadValue:
            return reader.space.nest({name: array[self.column].copy() for name, array in self.buffers.obs.items()})
        return obs

    def _write_ending(self, ending: int, info: Any) -> None:
        buffers = self.buffers
        buffers.ending[self.column] = ending
        buffers.has_endings = True
        buffers.note_numbers(self.column, info)

    def _copy_obs_to_final(self) -> None:
        buffers = self.buffers
        for name in buffers.role.observation.by_name:
            buffers.final[name][self.column] = buffers.obs[name][self.column]

    def _keep_final(self, obs: Any, ending: int) -> bool:
        """False for a NaN after a termination: nothing bootstraps from there, so it needn't cost the last reward."""
        try:
            self._write_final(obs)
            self.buffers.check_finite(self.buffers.final, self.column)
        except BadValue:
            if ending != TERMINATED:
                raise
            self.buffers.note_repair("final", NOT_FINITE_AT_END)
            return False
        return True

    def _restrict(self, mask: Any) -> None:
        buffers = self.buffers
        self._restricted = mask is not None
        if mask is None:
            buffers.mask[self.column] = True
        elif buffers.codec.mask_width:
            flat = buffers.codec.read_mask(mask)
            buffers.codec.check_legal(flat)
            buffers.mask[self.column] = flat
            buffers.masked = True
