"""Which policies become the run's best checkpoint, and stopping once they are good enough."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rollcage.algos.common.outliers import without_outliers
from rollcage.probing.statistics import SampleStats
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.checkpoints import Checkpoint, Checkpoints
from rollcage.runs.shares import ERRORS_95
from rollcage.runs.stages import Stage
from rollcage.runs.state import RunState
from rollcage.runs.stored_game import game_changes
from rollcage.settings.loading import to_config
from rollcage.training.hooks.curriculum import CurriculumHook
from rollcage.training.hooks.hook import Hook, Training
from rollcage.training.hooks.rivals import Rivals
from rollcage.training.hooks.scores import FEWEST_MATCHES, FairReturns


class BestCheckpoint(Hook):
    """Scores compare only within one game, and one stage of it. Where nothing measures skill, the latest is best."""

    def __init__(self, training: Training, stages: CurriculumHook, scores: FairReturns, rivals: Rivals) -> None:
        self.checkpoint: Checkpoint | None = None  # the best since this trainer started
        self.is_rated = False  # so the ratings say when to keep one
        self._training = training
        self._stages = stages
        self._scores = scores
        self._rivals = rivals
        self._is_taken = False
        self._score = self._stored_score() if stages.is_new_game else training.setup.saved.best_score

    def assess(self, rollout: Rollout, metrics: Mapping[str, float]) -> dict[str, float]:
        scores = self._scores
        if not self._training.settings.eval.every and scores.added and len(scores.returns) >= FEWEST_MATCHES:
            self.offer_return(_lower_bound(scores.returns))
        return {}

    def offer_return(self, score: float) -> None:
        """Of the policies as they are now, in the run's own lineup."""
        if self._rivals.return_measures_skill:
            self.offer(score)
        elif not self.is_rated:
            self.keep(score=None)

    def offer(self, score: float) -> None:
        """Of equals, the later has learned for longer."""
        if score >= (-math.inf if self._score is None else self._score):
            self.keep(score)

    def set_way_of_acting(self, deterministic: bool) -> None:
        assert self.checkpoint
        policies = self.checkpoint.policies
        changed = {name: policies[name].acting(deterministic) for name in self.checkpoint.trained}
        self.checkpoint = replace(self.checkpoint, policies=policies | changed)
        self._is_taken = False

    def take(self) -> Checkpoint | None:
        """The best, unless it has been taken before."""
        is_taken = self._is_taken
        self._is_taken = True
        return None if is_taken else self.checkpoint

    def on_new_game(self) -> None:
        self._score = None

    def stop_reason(self) -> str | None:
        target = self._training.settings.stop.mean_return
        if target is None or not self._training.setup.stats.has_stepped or not self._stages.is_at_last:
            return None
        mean = self._scores.mean
        return "mean_return" if mean is not None and mean >= target else None

    def save(self, state: RunState) -> None:
        state.best_score = self._score

    def keep(self, score: float | None) -> None:
        learners = self._training.learners
        state = RunState(stage=self._stages.stage.state(), best_score=score)
        steps = self._training.setup.stats.steps
        self.checkpoint = Checkpoint(steps, learners.spec, {}, learners.policies(), learners.trained, state)
        self._score = score
        self._is_taken = False

    def _stored_score(self) -> float | None:
        """After a change of game. The best checkpoint is still of today's, if an earlier change was just undone."""
        best = Checkpoints(self._training.setup.path).best()
        if not best or game_changes(best.config, to_config(self._training.settings)):
            return None
        is_same_stage = Stage.of(best.config, best.state.stage).is_same_game(self._stages.stage)
        return best.state.best_score if is_same_stage else None


def _lower_bound(returns: Sequence[float]) -> float:
    """Of their true mean, so that a few lucky matches don't outrank many good ones."""
    moments = SampleStats.of(without_outliers(returns))
    return moments.mean - ERRORS_95 * math.sqrt(moments.squared_error)
