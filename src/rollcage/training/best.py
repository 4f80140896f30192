"""The score that a checkpoint must match to become the run's best."""

import math
from pathlib import Path
from typing import Any

from rollcage.runs.checkpoints import Checkpoints
from rollcage.runs.stages import Stage
from rollcage.runs.stored_game import game_changes


class BestScore:
    """Scores compare only within one game, and one stage of it."""

    def __init__(self, score: float | None = None) -> None:
        self._score = -math.inf if score is None else score

    @classmethod
    def stored(cls, run: Path, config: dict[str, Any], stage: Stage) -> "BestScore":
        """After a change of game. The best checkpoint is still of today's, if an earlier change was just undone."""
        best = Checkpoints(run).best()
        if best and not game_changes(best.config, config) and Stage.of(best.config, best.details).is_same_game(stage):
            return cls(best.details["score"])
        return cls()

    def offer(self, score: float | None) -> bool:
        """Whether it is the new best. Of equals, the later has learned for longer."""
        if score is None or not score >= self._score:
            return False
        self._score = score
        return True

    def state(self) -> float | None:
        return self._score if math.isfinite(self._score) else None
