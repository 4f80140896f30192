"""Show a live run to `rollcage watch`."""

from rollcage.rollouts.feed import Feed, can_open_another
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.checkpoints import Checkpoint
from rollcage.runs.state import FeedState, RunState
from rollcage.runs.stored_game import source_state
from rollcage.settings.loading import to_config
from rollcage.training.hooks.curriculum import CurriculumHook
from rollcage.training.hooks.hook import Hook, Training


class Feeding(Hook):
    """Unless a page is open, it costs next to nothing."""

    def __init__(self, training: Training, steering: CurriculumHook) -> None:
        self._training = training
        self._steering = steering
        players = [player.name for player in training.copies.job.players]
        self._feed = Feed(training.setup.path, players, self._snapshot)

    def after_update(self, rollout: Rollout, metrics: dict[str, float]) -> None:
        self._feed.offer(rollout.tape)

    def close(self) -> None:
        self._feed.close()

    def _snapshot(self) -> Checkpoint:
        training = self._training
        learners = training.learners
        state = RunState(
            source=source_state(training.game.source, training.setup.path),
            stage=self._steering.stage.state(),
            feed=FeedState(can_open_another(training.game, training.settings)),
        )
        steps = training.setup.stats.steps
        config = to_config(training.settings)
        critics = learners.critics()
        return Checkpoint(steps, learners.spec, config, learners.policies(), learners.trained, state, critics)
