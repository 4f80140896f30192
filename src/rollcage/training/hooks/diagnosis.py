"""Diagnosis beside training: random play to compare with, and the monitor."""

from collections.abc import Mapping
from dataclasses import replace

from rollcage.diagnosis.learning_checks import entropy_floor, verdict
from rollcage.diagnosis.monitor import Monitor
from rollcage.diagnosis.state import RIVALS, RunFacts
from rollcage.lineup.lineup import Lineup
from rollcage.probing.analysis import RandomResult
from rollcage.probing.baseline import RandomBaseline
from rollcage.probing.rivalry import Rivalry
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.state import RunState
from rollcage.runs.stats import metric_prefix
from rollcage.training.hooks.curriculum import CurriculumHook
from rollcage.training.hooks.hook import Hook, Training


class Diagnosing(Hook):
    """Each stage of a curriculum is judged by itself."""

    def __init__(self, training: Training, stages: CurriculumHook) -> None:
        setup = training.setup
        settings = training.settings
        game = training.game
        self._training = training
        self._stages = stages
        self._monitor = Monitor(setup.path, game.spec, _facts(training), setup.stats, setup.events, setup.console)
        is_untrained = not setup.checkpoint and not settings.start_from and not settings.policies
        self._monitor.begin(is_untrained, None if stages.is_new_game else setup.saved.diagnosis)
        self._note_stage()
        self._baseline = RandomBaseline(game, settings, training.probe, training.copies.is_scanned, setup.stats.steps)
        self._rivalry: Rivalry | None = None  # in training, where random play ended too few matches to tell

    def before_rollout(self) -> None:
        if not self._monitor.needs_random_play:
            return
        copies = self._training.copies
        rivalry = self._new_rivalry()

        def watch(rollout: Rollout) -> None:
            self._monitor.watch_random(rollout)
            rivalry.watch(rollout)

        result = RandomResult()
        if self._baseline.can_play:
            if not copies.is_scanned:
                self._training.cut()
            result = self._baseline.play(copies.job, self._training.learners.request_for({}), copies.wait, watch)
        self._monitor.take_random(result, why_unmeasured(self._training.learners.lineup, rivalry))
        self._rivalry = self._new_rivalry() if rivalry.variance_ratio is None else None

    def assess(self, rollout: Rollout, metrics: Mapping[str, float]) -> dict[str, float]:
        state = self._monitor.state
        if self._stages.has_been_changed:
            state.unmeasured = "a callback has changed the game"
        elif state.unmeasured == RIVALS and self._rivalry and self._rivalry.variance_ratio is None:
            self._rivalry.watch(rollout)
            state.unmeasured = why_unmeasured(self._training.learners.lineup, self._rivalry)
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

    def _new_rivalry(self) -> Rivalry:
        learning = self._training.learners.lineup.learning
        return Rivalry(self._training.game.spec, {agent for policy in learning for agent in policy.agents})

    def _note_stage(self) -> None:
        stage = self._stages.stage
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


def why_unmeasured(lineup: Lineup, rivalry: Rivalry) -> str:
    """Why a rise in skill might not show in the mean return. Empty if it would."""
    if lineup.changes_as_it_learns:
        return "its opponents change as it learns"
    # One policy's agents need only be no rivals. Several policies must plainly share their fortunes.
    gain_together = rivalry.is_ruled_out if len(lineup.learning) == 1 else rivalry.is_cooperative
    return RIVALS if lineup.seats_learners_together and not gain_together else ""
