"""The copies of the game that training plays, and lending them for other play."""

import contextlib
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from rollcage.algos.interface import Plan
from rollcage.console.progress import Working
from rollcage.probing.baseline import SCANNED_COST
from rollcage.rollouts.game import TRAINING, OpenGame
from rollcage.rollouts.rollouts import Rollout, Rollouts
from rollcage.training.sizing import can_scan
from rollcage.training.trainable import Setup
from rollcage.workers.messages import Job, RolloutRequest
from rollcage.workers.supervisor import Interrupted, WaitOptions


class TrainingCopies:
    """They play in the game's workers, or are scanned on the learner's device."""

    _rollouts: Rollouts

    def __init__(self, setup: Setup, game: OpenGame, plan: Plan, job: Job) -> None:
        settings = plan.settings
        self.job = job
        self.count = settings.envs
        self.is_scanned = not settings.workers and can_scan(plan, game.spec)
        self.wait = WaitOptions()
        self.next_match = setup.saved.next_match
        self._setup = setup
        self._game = game
        self._own = game.scanned() if self.is_scanned else game
        self._workers = settings.workers
        self._seed = settings.seed
        self._earlier_faults = setup.saved.faults
        self._is_started = False
        self._is_untried = bool(settings.real_time)  # no probe has played it

    @property
    def faults(self) -> int:
        """Over the whole run."""
        return self._earlier_faults + self._game.faults + (self._own.faults if self.is_scanned else 0)

    def start(self, request: RolloutRequest) -> None:
        """Begin new episodes, unless some are in progress."""
        if self._is_started:
            return
        seed = TRAINING, self._seed, self._setup.stats.steps
        self._rollouts = self._own.rollouts(self.job, self.count, self._workers, seed, self.next_match)
        self._is_started = True
        if self.is_scanned:  # compiling isn't training time
            with contextlib.suppress(Interrupted), Working("Compiling the game", self._setup.console):
                self._rollouts.launch(request, self.wait)

    def next(self, request: RolloutRequest) -> Rollout:
        rollout = self._rollouts.next(request, replace(self.wait, strict=True) if self._is_untried else self.wait)
        self._is_untried = False
        self._game.supervisor.end_spares()
        self.next_match = self._rollouts.next_match
        return rollout

    def cut(self) -> None:
        """The next rollout begins new episodes."""
        self._is_started = False

    def lent(self, wanted: int) -> int:
        """How many copies a borrower gets. A batch steps all of its own, so a large one is built again smaller."""
        batch = self._game.spec.batch
        if not (batch and batch.is_resizable):
            return self.count
        instances = self.count // self._game.copies_per_instance(self.count, self._workers)
        return min(self.count, math.ceil(wanted / instances) * instances)

    def cost_of_lending(self, wanted: int) -> float:
        """Of a borrower's step, in training's. A batch's tick takes about as long for a few copies as for many."""
        return max(self.count / self.lent(wanted), SCANNED_COST if self.is_scanned else 1)

    def set_attributes(self, values: Mapping[str, Any]) -> None:
        """Each copy gets them before its next episode."""
        self._game.set_attributes(values)
        self._own.supervisor.attributes = self._game.supervisor.attributes

    def call(self, name: str, args: Sequence[Any]) -> list[Any]:
        answers = self._own.calls.call_all(name, *args)
        return [answers.get(copy) for copy in range(self.count)]
