"""The returns that training may be judged by."""

from collections import deque
from collections.abc import Mapping

from rollcage.algos.common.outliers import mean_without_outliers
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.stats import WINDOW
from rollcage.training.hooks.hook import Hook, Training

FEWEST_MATCHES = 10  # before their mean is trusted
_MOST_HELD = 100_000


class FairReturns(Hook):
    """Those of the latest matches, taken in the order in which they began.

    Short matches end first, so those that have ended so far are no fair sample. One counts only once every match that
    began before it has ended too.
    """

    def __init__(self, training: Training) -> None:
        self._stats = training.setup.stats
        self.returns = deque(self._stats.returns, WINDOW)
        self.added = 0  # by the last update
        self._held: dict[int, list[float]] = {}  # by match

    @property
    def mean(self) -> float | None:
        return mean_without_outliers(self.returns) if len(self.returns) >= FEWEST_MATCHES else None

    def assess(self, rollout: Rollout, metrics: Mapping[str, float]) -> dict[str, float]:
        ready = []
        for match, (_, score) in zip(self._stats.new_matches, self._stats.new_scores, strict=True):
            if match.is_over:
                self._held.setdefault(match.id, []).append(score)
            else:  # a round of a match that may never end
                ready.append(score)
        is_blocked = len(self._held) > _MOST_HELD  # by a match that is stuck, and that no other waits for any more
        for match_id in sorted(self._held):
            if match_id >= rollout.oldest_match and not is_blocked:
                break
            ready += self._held.pop(match_id)
        self.returns.extend(ready)
        self.added = len(ready)
        return {}

    def on_cut(self) -> None:
        self._held.clear()

    def on_new_game(self) -> None:
        self.returns.clear()
