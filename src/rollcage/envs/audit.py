"""Pay the right sums in a turn-based game whose `last()` gives rewards twice, or never."""

import math
from collections.abc import Mapping
from typing import Any

from rollcage.errors import Mismatch
from rollcage.spaces.values import read_number

_TWICE = (
    "last() gives rewards again that it gave on the agent's turn before: paid each once. "
    "In step(), set self._cumulative_rewards[agent] = 0 for the agent that moves, before adding to it."
)
_NEVER = (
    "The game's `rewards` never reach last(): paid them all the same. "
    "End step() with self._accumulate_rewards(), which adds them to _cumulative_rewards."
)


class RewardAudit:
    """Compares what `last()` gives with what `rewards` showed after each move.

    Only the exact marks of the two mistakes count, as a sound game may leave `rewards` stale or empty.
    """

    def __init__(self) -> None:
        self._is_readable = True
        self._has_paid = False  # last() has given something
        self._earned: dict[Any, float] = {}  # since each agent's last turn
        self._given: dict[Any, float] = {}  # by last() on that turn, where `rewards` bore it out

    def begin_match(self) -> None:
        self._earned.clear()

    def forget(self) -> None:
        """The game has been put in another state."""
        self._earned.clear()
        self._given.clear()

    def after_move(self, rewards: Any) -> None:
        self._is_readable = self._is_readable and isinstance(rewards, Mapping)
        try:
            for agent, reward in rewards.items() if self._is_readable else ():
                if type(reward) is not int or reward:
                    self._earned[agent] = self._earned.get(agent, 0.0) + read_number(reward, "reward")
        except Mismatch:  # no sound game needs this dict to be read, so it may hold anything
            self._is_readable = False

    def settle(self, agent: Any, given: float) -> tuple[float, str | None]:
        """What the agent is owed on a turn on which `last()` gives this, and the game's mistake if that differs."""
        earned = self._earned.pop(agent, 0.0)
        before = self._given.pop(agent, 0.0)
        self._has_paid = self._has_paid or given != 0
        if not self._is_readable:
            return given, None
        if _same(given, earned):
            self._given[agent] = given
            return given, None
        if before and _same(given, before + earned):
            self._given[agent] = given
            return earned, _TWICE
        return (given, None) if self._has_paid else (earned, _NEVER)


def _same(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=1e-5, abs_tol=1e-9)  # games add up in float32 too
