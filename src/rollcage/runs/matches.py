"""What is known of an episode and of a match, once they have ended."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple


class MatchSeed(NamedTuple):
    """What it takes to begin a match again: seed the game, and play `number` matches before it."""

    seed: int
    number: int  # 0 where the match has a seed of its own


@dataclass(slots=True)
class EpisodeSummary:
    """One agent's finished episode."""

    agent: str
    policy: str
    copy: int
    match: int
    total_reward: float
    length: int
    terminated: bool
    info: dict[str, float]
    """Numbers from the last `info`, and the sums of the keys named in `track`."""
    last_reward: float = 0.0
    player: int = 0
    """Tells a policy's snapshots apart."""
    label: str | None = None
    """The `level` in its last `info`."""


@dataclass(slots=True)
class Match:
    """One that has ended or, where agents respawn and it may never end, a round of one."""

    id: int
    copy: int
    episodes: list[EpisodeSummary]  # at most one of each agent
    seed: MatchSeed | None = None
    is_over: bool = True
    is_cut: bool = False  # it lasted too long

    def returns_by_policy(self) -> list[tuple[str, float]]:
        """The mean over each one's seats."""
        if len(self.episodes) == 1:  # a quick game ends thousands of these a second
            return [(self.episodes[0].policy, self.episodes[0].total_reward)]
        returns = defaultdict[str, list[float]](list)
        for episode in self.episodes:
            returns[episode.policy].append(episode.total_reward)
        return [(policy, sum(each) / len(each)) for policy, each in returns.items()]
