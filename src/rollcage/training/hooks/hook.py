"""What the training loop tells its hooks, and asks of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rollcage.policies.saved import SavedPolicy
from rollcage.probing.probe import ProbeResult
from rollcage.rollouts.game import OpenGame
from rollcage.rollouts.rollouts import Rollout, Rollouts
from rollcage.runs.state import RunState
from rollcage.settings.tree import ResolvedSettings
from rollcage.spaces.spec import Arrays
from rollcage.training.copies import TrainingCopies
from rollcage.training.learners import Learners
from rollcage.training.trainable import Setup
from rollcage.workers.messages import Job, RolloutRequest


@dataclass
class Training:
    """The parts of a run that hooks work with."""

    setup: Setup
    settings: ResolvedSettings  # with every default filled in
    game: OpenGame
    probe: ProbeResult
    learners: Learners
    copies: TrainingCopies
    hooks: tuple["Hook", ...] = ()

    def cut(self) -> None:
        """Give up the episodes in progress."""
        self.copies.cut()
        for hook in self.hooks:
            hook.on_cut()

    def borrow(self, job: Job, seed: Sequence[int], wanted: int) -> Rollouts:
        """The copies, for other play. Scanned ones go on undisturbed, and others stand in for them."""
        if not self.copies.is_scanned:
            self.cut()
        return self.game.rollouts(job, self.copies.lent(wanted), self.settings.workers, seed)


class Hook:
    """Override any of these. They are called in the order in which they stand here."""

    def before_rollout(self) -> None:
        """No rollout is under way, so the game may be changed, or its copies borrowed."""

    def needs_copies(self, steps: int) -> bool:
        """Whether the rollout that would begin at this count of steps must not be collected ahead."""
        return False

    def steer(self, request: RolloutRequest) -> RolloutRequest:
        """For a rollout of training."""
        return request

    def after_update(self, rollout: Rollout, metrics: dict[str, float]) -> None:
        """The learners have taken it. A hook may add to their metrics, or leave matches out of the statistics."""

    def assess(self, rollout: Rollout, metrics: Mapping[str, float]) -> dict[str, float]:
        """Once the update is in the run's statistics. Returns any metrics that are to be reported at once."""
        return {}

    def on_cut(self) -> None:
        """The episodes in progress will never end."""

    def on_new_game(self) -> None:
        """The curriculum has moved on, so earlier scores say nothing."""

    def stop_reason(self) -> str | None:
        return None

    def progress_facts(self) -> list[str]:
        """For the progress line."""
        return []

    def as_stored(self, policy: SavedPolicy) -> SavedPolicy:
        """A learning policy, on its way into a checkpoint or to a callback."""
        return policy

    def save(self, state: RunState) -> None:
        """Fill in its own part. Any files of its own are durable by the time this returns."""

    def arrays(self) -> dict[str, Arrays]:
        """For the checkpoint, under names that no policy can have."""
        return {}

    def finish(self, may_play: bool) -> bool:
        """No more steps will come. True if it now has something new to save."""
        return False

    def verdict(self) -> list[str]:
        """Sentences on how the run went."""
        return []

    def close(self) -> None:
        """Called however the run ends."""
