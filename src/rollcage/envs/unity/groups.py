"""Group rewards for agents that have left. The game pays them only to those who are still there."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass, field

Ending = Callable[[float], None]  # ends a leaver's episode, with the reward that it is owed


@dataclass
class _Member:
    seniority: int
    total: float  # the group's, as of its last report


@dataclass
class _Group:
    total: float = 0.0
    members: dict[int, _Member] = field(default_factory=dict)
    leavers: dict[int, tuple[float, Ending]] = field(default_factory=dict)  # with the total when each left


class Groups:
    """A leaver's episode stays open until the last of its group has ended too, or until its seat is needed."""

    def __init__(self) -> None:
        self._groups: dict[int, _Group] = {}
        self._group_of: dict[int, int] = {}  # by agent
        self._reporters: dict[int, int] = {}  # by group: the seniority of whoever gave its total in this message
        self._changed: set[int] = set()  # groups that have lost a member in this message
        self._seniority = itertools.count()

    def report(self, agent: int, group_id: int, reward: float) -> None:
        """What the group has earned since this agent's last report. Group 0 is none."""
        if self._group_of.get(agent, 0) != group_id:
            self.drop(agent)
            if group_id:
                group = self._groups.setdefault(group_id, _Group())
                group.members[agent] = _Member(next(self._seniority), group.total)
                self._group_of[agent] = group_id
        if group_id:
            group = self._groups[group_id]
            member = group.members[agent]
            member.total += reward
            # One who joined between the reports of the others may have missed something.
            if member.seniority <= self._reporters.get(group_id, member.seniority):
                self._reporters[group_id] = member.seniority
                group.total = member.total

    def drop(self, agent: int) -> None:
        """It is owed nothing more."""
        if group_id := self._group_of.pop(agent, 0):
            del self._groups[group_id].members[agent]
            self._changed.add(group_id)

    def leave(self, agent: int, ending: Ending) -> None:
        """For a member that has terminated."""
        group = self._groups[self._group_of[agent]]
        group.leavers[agent] = group.members[agent].total, ending
        self.drop(agent)

    def release(self, agent: int, group_id: int) -> None:
        """End a leaver's episode now."""
        group = self._groups[group_id]
        total, ending = group.leavers.pop(agent)
        ending(group.total - total)

    def settle(self) -> None:
        """Once a message's endings have been read."""
        for group_id in self._changed:
            if not self._groups[group_id].members:
                for agent in list(self._groups[group_id].leavers):
                    self.release(agent, group_id)
                del self._groups[group_id]
        self._changed.clear()
        self._reporters.clear()
