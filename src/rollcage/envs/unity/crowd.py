"""The agents of one behaviour and team: who sits where, and what each message brings to their seats."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from rollcage.envs.buffers import SeatBuffers
from rollcage.envs.rules import TERMINATED, TRUNCATED
from rollcage.envs.unity.behaviours import Behaviour
from rollcage.envs.unity.groups import Groups

_NO_SEAT = -1


class Crowd:
    """An agent keeps its seat from episode to episode. One for whom there is none plays at random.

    A message is read in two parts, `settle` and then `show`, since an ending may depend on other behaviours.
    """

    def __init__(self, behaviour: Behaviour) -> None:
        self.behaviour = behaviour
        self.most = 0  # agents in an episode at once
        self.sit(None, [], Groups())

    def sit(self, buffers: SeatBuffers | None, columns: Sequence[int], groups: Groups) -> None:
        """With nobody in an episode."""
        self.seats = len(columns)
        self._buffers = buffers or SeatBuffers(self.behaviour.role, 1)
        self._groups = groups
        self._column_of: dict[int, int] = {}  # by the id of each agent that is in an episode
        self._free: dict[int, int | None] = dict.fromkeys(columns)  # the longest empty first, with who sat there
        self._leavers: dict[int, tuple[int, int]] = {}  # by id: the column and the group of each whose episode is open
        self._has_groups = False
        self._agents: Sequence[Any] = ()  # that have asked for an action
        self._asking = np.zeros(0, np.int64)  # their columns
        self._masks: np.ndarray | None = None
        self._finished: set[int] = set()  # ids that asked, and ended later in the same message

    def write_actions(self, step: Any, rng: np.random.Generator) -> None:
        """For those who asked, into a `StepInput`."""
        if not self._agents:
            return
        is_seated = self._asking != _NO_SEAT
        seated = self._asking[is_seated]
        rows = self._buffers.rows[seated]
        if len(seated) < len(self._asking):
            chosen, rows = rows, self.behaviour.random_rows(len(self._asking), self._masks, rng)
            rows[is_seated] = chosen
        self.behaviour.write_actions(rows, step)
        self._buffers.deciding[seated] = False
        self._agents = ()

    def settle(self, agents: Sequence[Any]) -> None:
        """Pay the last moves, and end episodes. What an agent has earned before its first move is for no move."""
        self._agents = asking = []
        self._finished.clear()
        rewards = self._buffers.reward.data  # item by item, quicker than its array
        ended = []
        for agent in agents:
            agent_id = agent.id
            column = self._column_of.get(agent_id)
            if agent.group:
                self._has_groups = True
            if column is not None:
                if self._has_groups:
                    self._groups.report(agent_id, agent.group, agent.group_reward)
                if column != _NO_SEAT:
                    rewards[column] += agent.reward + agent.group_reward
            if not agent.done:
                asking.append(agent)
            elif self._column_of.pop(agent_id, None) is not None:
                ended.append((agent, column))
        if len(asking) < len(agents):
            self._finished = {agent_id for agent_id, agent in {each.id: each for each in agents}.items() if agent.done}
            self._end(ended)

    def show(self) -> None:
        """Seat whoever begins an episode, and give those who have asked their observations."""
        agents = self._agents
        if not agents:
            return
        columns = [self._column_of.get(agent.id) for agent in agents]
        if None in columns:
            self._admit([agent for agent, column in zip(agents, columns, strict=True) if column is None])
            columns = [self._column_of.get(agent.id, _NO_SEAT) for agent in agents]
        self._asking = np.array(columns)
        self._masks = masks = self.behaviour.masks(agents)
        is_seated = self._asking != _NO_SEAT
        seated = self._asking[is_seated]
        rows = slice(None) if len(seated) == len(agents) else is_seated
        buffers = self._buffers
        for name, values in self.behaviour.sensors.read(agents).items():
            buffers.obs[name][seated] = values[rows]
        buffers.deciding[seated] = True
        if masks is not None or buffers.masked:
            buffers.mask[seated] = True if masks is None else masks[rows]
            buffers.masked = True

    def _end(self, ended: list[tuple[Any, Any]]) -> None:
        seated = [(agent, column) for agent, column in ended if column != _NO_SEAT]
        if seated:
            finals = self.behaviour.sensors.read([agent for agent, _ in seated])
            for name, values in finals.items():
                self._buffers.final[name][[column for _, column in seated]] = values
        for agent, column in ended:
            if agent.group and not agent.is_truncated and column != _NO_SEAT:
                self._leavers[agent.id] = column, agent.group
                self._groups.leave(agent.id, partial(self._close, agent.id, column, TERMINATED))
                continue
            self._groups.drop(agent.id)
            if column != _NO_SEAT:
                self._close(agent.id, column, TRUNCATED if agent.is_truncated else TERMINATED)

    def _close(self, agent_id: int, column: int, ending: int, owed: float = 0.0) -> None:
        buffers = self._buffers
        buffers.reward[column] += owed
        buffers.ending[column] = ending
        buffers.has_finals = True
        buffers.leave(column)
        self._leavers.pop(agent_id, None)
        self._free[column] = agent_id

    def _admit(self, agents: list[Any]) -> None:
        agents = [agent for agent in agents if agent.id not in self._finished]
        for agent in agents:
            if agent.id in self._leavers:
                self._groups.release(agent.id, self._leavers[agent.id][1])
        own = {agent_id: column for column, agent_id in self._free.items()}
        buffers = self._buffers
        for agent in sorted(agents, key=lambda each: each.id not in own):
            if not self._free and self._leavers:
                oldest, (_, group) = next(iter(self._leavers.items()))
                self._groups.release(oldest, group)
            column = self._column_of[agent.id] = own.get(agent.id, next(iter(self._free), _NO_SEAT))
            self._groups.report(agent.id, agent.group, 0.0)
            if column != _NO_SEAT:
                del self._free[column]
                buffers.playing[column] = True
                buffers.began[column] = buffers.clock
                buffers.has_beginnings = True
        self.most = max(self.most, len(self._column_of))
