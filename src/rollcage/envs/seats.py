"""How the adapter of a game with one copy writes to the collector's arrays: a seat at a time."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from rollcage.envs.buffers import SeatBuffers
from rollcage.errors import BadValue
from rollcage.spaces.spec import MASK_KEY
from rollcage.spaces.values import read_number


class Seat:
    """One agent's place in one copy. An adapter pays it, then shows it an observation or ends its episode."""

    def __init__(self, buffers: SeatBuffers, column: int, agent: str) -> None:
        self.buffers = buffers
        self.column = column
        self.agent = agent
        self.info: Any = None
        buffers.list_actions()
        # Item by item, a memoryview is several times quicker than its array.
        self._rewards: Any = buffers.reward.data
        self._deciding: Any = buffers.deciding.data
        self._playing: Any = buffers.playing.data
        self._write = buffers.reader.writer({name: array[column, ...] for name, array in buffers.obs.items()})
        self._write_final = buffers.reader.writer({name: array[column, ...] for name, array in buffers.final.items()})
        self._mask_row: np.ndarray | None = None  # where the observation itself holds the mask
        if buffers.role.mask_leaf and buffers.codec.mask_width:
            self._mask_row = buffers.obs[MASK_KEY][column]
        self.find_mask: Callable[[], Any] | None = None  # asked if the game gives none in the usual places

    @property
    def action(self) -> Any:
        """What the policy chose, in the game's own structure."""
        return self.buffers.actions[self.column]

    @property
    def is_deciding(self) -> bool:
        """Whether it decides on the next tick."""
        return self._deciding[self.column]

    @property
    def playing(self) -> bool:
        """Whether it is inside an episode."""
        return self._playing[self.column]

    @property
    def unpaid(self) -> float:
        """What it has earned outside an episode."""
        return self.buffers.unpaid[self.column]

    def forfeit(self) -> None:
        self.buffers.unpaid[self.column] = 0

    def pay(self, reward: Any) -> None:
        if type(reward) is not float:
            reward = read_number(reward, "reward")
        if self._playing[self.column]:
            self._rewards[self.column] += reward
        elif reward:
            self.buffers.unpaid[self.column] += reward
            self.buffers.has_unpaid = True

    def see(self, obs: Any, info: Any = None, mask: Any = None) -> None:
        """It is this seat's turn. The first observation after an ending begins a new episode."""
        self._write(obs)
        buffers = self.buffers
        if not self._playing[self.column]:
            self._playing[self.column] = True
            buffers.began[self.column] = buffers.clock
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
        if mask is not None or self._mask_row is not None or buffers.masked:
            self._restrict(self._mask_row if mask is None else mask)

    def wait(self) -> None:
        """The episode goes on, but the next decision is someone else's."""
        self._deciding[self.column] = False

    def end(self, ending: int, obs: Any = None, info: Any = None) -> None:
        """End the episode. With no observation, the last one is repeated."""
        buffers = self.buffers
        column = self.column
        if buffers.has_moved(column):
            buffers.ending[column] = ending
            try:
                if obs is None:
                    buffers.repeat_observations(column)
                else:
                    self._write_final(obs)
            except BadValue as error:  # an array of whole numbers can't even hold it
                buffers.ending[column] = buffers.rules.without_final(ending, error)
            buffers.has_finals = True
            buffers.note_last_info(column, info)
        buffers.leave(column)

    def withdraw(self) -> None:
        self.buffers.withdraw(self.column)

    def finite_or_previous(self, obs: Any) -> Any:
        """For an agent that has terminated, yet is still asked to act."""
        reader = self.buffers.reader
        try:
            for name, array in reader.read(obs).items():
                reader.check_finite(reader.space.by_name[name], array)
        except BadValue:
            return reader.space.nest({name: array[self.column].copy() for name, array in self.buffers.obs.items()})
        return obs

    def _restrict(self, mask: Any) -> None:
        buffers = self.buffers
        if mask is None:
            buffers.mask[self.column] = True
        elif buffers.codec.mask_width:
            buffers.mask[self.column] = buffers.codec.read_mask(mask)
            buffers.masked = True
