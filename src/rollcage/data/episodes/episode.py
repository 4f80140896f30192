"""One agent's episode, whole."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np


@dataclass(eq=False)
class Episode:
    """T decisions of one agent. To clone from Python, `Episode(observations, actions)` is enough."""

    observations: Any = field(repr=False)
    """T + 1, as arrays nested like the space, where a `Sequence` is a list with an entry per step. By hand: also T, or
    a list with one observation per step."""
    actions: Any = field(repr=False)
    """T, as the game got them, in the same forms."""
    rewards: Any = field(default=None, repr=False)
    """T: all that reached the agent between one decision and the next."""
    _: KW_ONLY
    infos: list[Any] | None = field(default=None, repr=False)
    """T + 1; the first came with the first observation."""
    masks: Any = field(default=None, repr=False)
    """[T, options] flags for the legal actions; None if the game restricted none."""
    terminated: bool = False
    truncated: bool = False
    cut: str | None = None
    """Why it ends where the game didn't end it: `fault`, `stopped` or `killed`. Or `lost`: it is only a
    part, because a file with its other rows is missing."""
    repeated: bool = False
    """No final observation came, so the one before it is repeated."""
    agent: str | None = None
    policy: str | None = None
    match: int | None = None
    """Shared by the agents of one match."""
    id: int | None = None
    """Unique within a recording, except that the parts of a `lost` episode share it."""
    seed: int | None = None
    """What the game was seeded with, if that is known."""
    number: int | None = None
    """How many matches the game played between that seeding and this match: 0 if the match has its own seed."""

    @property
    def total_reward(self) -> float:
        return 0.0 if self.rewards is None else float(np.sum(self.rewards))

    @property
    def ending(self) -> str | None:
        """The reason in `cut`, or else `terminated` or `truncated`."""
        if self.cut:
            return self.cut
        if self.terminated:
            return "terminated"
        return "truncated" if self.truncated else None
