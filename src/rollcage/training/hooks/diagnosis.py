"""Diagnosis beside training: random play to compare with, and the monitor."""

from collections.abc import Mapping
from dataclasses import replace

from rollcage.diagnosis.learning_checks import entropy_floor, verdict
from rollcage.diagnosis.monitor import Monitor
from rollcage.diagnosis.state import RIVALS, RunFacts
from rollcage.probing.analysis import INDEPENDENT, RandomResult
from rollcage.probing.baseline import RandomBaseline
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.state import RunState
from rollcage.runs.stats import metric_prefix
from rollcage.settings.tree import Settings
from rollcage.training.hooks.curriculum import CurriculumHook
from rollcage.training.hooks.hook import Hook, Training
from rollcage.workers.messages import Job, RolloutRequest

_TOGETHER = 1.5


class Diagnosing(Hook):
    """Each stage of a curriculum is judged by itself."""

    def __init__(self, training: Training, steering: CurriculumHook) -> None:
        setup = training.setup
        settings = training.settings
        game = training.game
        self._training = training
        self._steering = steering
        self._monitor = Monitor(setup.path, game.spec, _facts(training), setup.stats, setup.events, setup.console)
        is_untrained = not setup.checkpoint and not settings.start_from and not settings.policies
        self._monitor.begin(is_untrained, None if steering.is_new_game else setup.saved.diagnosis)
        self._note_stage()
        self._experiments = RandomBaseline(
            game, settings, training.probe, training.copies.is_scanned, setup.stats.steps
        )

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
            self._monitor.state.unmeasured = "a callback has changed the game"
        self._monitor.watch(rollout, [score for _, score in self._training.setup.stats.new_scores], metrics)
        return {}

    def on_new_game(self) -> None:
        self._monitor.begin(starts_untrained=False)
        self._note_stage()

    def save(self, state: RunState) -> None:
        state.diagnosis = self._monitor.dump()

    def finish(self, may_play: bool) -> bool:
        self._monitor.look(is_over=True)
        return False

    def verdict(self) -> list[str]:
        return verdict(self._monitor.state)

    def _note_stage(self) -> None:
        stage = self._steering.stage
        if stage.number is not None:
            self._monitor.set_stage(stage.number, stage.count)


def _facts(training: Training) -> RunFacts:
    settings = training.settings
    trained = training.learners.trained
    policies = training.learners.policies()
    floors = {
        f"{metric_prefix(settings.algo, name, trained)}entropy": entropy_floor(policies[name].role) for name in trained
    }
    return replace(RunFacts.of(settings, training.game.spec, settings.steps), entropy_floors=floors)


def why_unmeasured(settings: Settings, job: Job, request: RolloutRequest, togetherness: float | None) -> str:
    """Why a rise in skill might not show in the mean return. Empty if it would."""
    learners = {index for index, player in enumerate(job.players) if player.learns}
    has_schedule = any(not isinstance(seating.odds, float) for seating in settings.lineup)
    if request.weights.keys() - learners or has_schedule:
        return "its opponents change as it learns"
    seats = max(sum(not learners.isdisjoint(players) for players in each.players) for each in request.seatings)
    # One policy's agents need only be no rivals. Several policies must plainly share their fortunes.
    if seats > 1 and (togetherness or 0) < (INDEPENDENT if len(learners) == 1 else _TOGETHER):
        return RIVALS
    return ""
