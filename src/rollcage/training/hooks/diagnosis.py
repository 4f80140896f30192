"""Diagnosis beside training: random play to compare with, and the monitor."""

from collections.abc import Mapping
from dataclasses import replace

from rollcage.diagnosis.evidence import RunFacts
from rollcage.diagnosis.learning_checks import entropy_floor, verdict
from rollcage.diagnosis.monitor import Monitor
from rollcage.diagnosis.random_play import RandomResult
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.state import RunState
from rollcage.runs.stats import metric_prefix
from rollcage.training.baseline import BaselineRuns, why_unmeasured
from rollcage.training.hooks.curriculum import CurriculumHook
from rollcage.training.hooks.hook import Hook, Training


class Diagnosing(Hook):
    """Each stage of a curriculum is judged by itself."""

    def __init__(self, training: Training, steering: CurriculumHook) -> None:
        setup = training.setup
        settings = training.settings
        game = training.game
        self._training = training
        self._steering = steering
        self._monitor = Monitor(setup.path, game.spec, _situation(training), setup.stats, setup.events, setup.console)
        is_untrained = not setup.checkpoint and not settings.start_from and not settings.policies
        self._monitor.begin(is_untrained, None if steering.is_new_game else setup.saved.diagnosis)
        self._note_stage()
        self._experiments = BaselineRuns(game, settings, training.probe, training.copies.is_scanned, setup.stats.steps)

    def before_rollout(self) -> None:
        if not self._monitor.needs_random_play:
            return
        copies = self._training.copies
        request = self._training.learners.request_for({})
        result = RandomResult()
        if self._experiments.can_play:
            if not copies.is_scanned:
                copies.cut()
            result = self._experiments.play_at_random(copies.job, request, copies.wait, self._monitor.watch_random)
        unmeasured = why_unmeasured(self._training.settings, copies.job, request, result.togetherness)
        self._monitor.take_random(result, unmeasured)

    def assess(self, rollout: Rollout, metrics: Mapping[str, float]) -> dict[str, float]:
        if self._steering.has_been_changed:
            self._monitor.evidence.unmeasured = "a callback has changed the game"
        self._monitor.watch(rollout, [score for _, score in self._training.setup.stats.new_scores], metrics)
        return {}

    def on_new_game(self) -> None:
        self._monitor.begin(starts_untrained=False)
        self._note_stage()

    def save(self, state: RunState) -> None:
        state.diagnosis = self._monitor.state()

    def finish(self, may_play: bool) -> bool:
        self._monitor.look(is_over=True)
        return False

    def verdict(self) -> list[str]:
        return verdict(self._monitor.evidence)

    def _note_stage(self) -> None:
        stage = self._steering.stage
        if stage.number is not None:
            self._monitor.set_stage(stage.number, stage.count)


def _situation(training: Training) -> RunFacts:
    settings = training.settings
    trained = training.learners.trained
    policies = training.learners.policies()
    floors = {
        f"{metric_prefix(settings.algo, name, trained)}entropy": entropy_floor(policies[name].role) for name in trained
    }
    return replace(RunFacts.of(settings, training.game.spec, settings.steps), entropy_floors=floors)
