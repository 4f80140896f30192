"""What a recording holds, counted as it streams by."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any

from rollcage.data.episodes.reading import Recording


@dataclass
class _Scores:
    """Totals over some episodes. Cut ones count, but have no say in the returns, which they would drag down."""

    episodes: int = 0
    steps: int = 0
    whole: int = 0
    whole_steps: int = 0
    total: float = 0.0
    lowest: float = math.inf
    highest: float = -math.inf

    def add(self, steps: int, reward: float | None) -> None:
        self.episodes += 1
        self.steps += steps
        if reward is not None:
            self.whole += 1
            self.whole_steps += steps
            self.total += reward
            self.lowest = min(self.lowest, reward)
            self.highest = max(self.highest, reward)

    def to_json(self) -> dict[str, Any]:
        return {
            "episodes": self.episodes,
            "steps": self.steps,
            "mean_return": self.total / self.whole if self.whole else None,
            "min_return": self.lowest if self.whole else None,
            "max_return": self.highest if self.whole else None,
            "mean_length": self.whole_steps / self.whole if self.whole else None,
        }


def list_episodes(recording: Recording) -> list[dict[str, Any]]:
    """In the order of their ids."""
    listed: list[dict[str, Any]] = [
        {
            "id": episode.id,
            "match": episode.match,
            "agent": episode.agent,
            "policy": episode.policy,
            "return": episode.total_reward,
            "steps": len(episode.rewards),
            "ending": episode.ending,
        }
        for _, episode in recording.episodes(arrays=False, infos=False)
    ]
    return sorted(listed, key=lambda each: each["id"])


def summarise(recording: Recording) -> dict[str, Any]:
    everyone = _Scores()
    endings = Counter[str | None]()
    by_agent = defaultdict[Any, _Scores](_Scores)
    by_policy = defaultdict[Any, _Scores](_Scores)
    for _, episode in recording.episodes(arrays=False, infos=False):
        endings[episode.ending] += 1
        reward = None if episode.cut else episode.total_reward
        for scores in (everyone, by_agent[episode.agent], by_policy[episode.policy]):
            scores.add(len(episode.rewards), reward)
    return everyone.to_json() | {
        "endings": dict(endings.most_common()),
        "by_agent": {name: by_agent[name].to_json() for name in sorted(by_agent)},
        "by_policy": {name: by_policy[name].to_json() for name in sorted(by_policy)},
        "files": len(recording.files),
        "bytes": sum(path.stat().st_size for path in recording.files),
        "spaces": str(recording.game),
    }
