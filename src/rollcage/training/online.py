"""Learning by playing: collect a rollout, and learn from it. Everything else is a hook."""

import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from rollcage.console.text import duration, number
from rollcage.policies.saved import SavedPolicy
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.checkpoints import Checkpoint
from rollcage.runs.state import RunState
from rollcage.settings.tree import Settings
from rollcage.spaces.spec import Arrays
from rollcage.training.hooks.best import BestCheckpoint
from rollcage.training.hooks.curriculum import CurriculumHook
from rollcage.training.hooks.hook import Training
from rollcage.training.limits import expected_steps, spent_budget
from rollcage.training.trainable import StepResult
from rollcage.workers.messages import RolloutRequest
from rollcage.workers.supervisor import WaitOptions


class OnlineTraining:
    """The `Trainable` of every algorithm that plays. `stages` and `best` are among its hooks."""

    def __init__(self, training: Training, stages: CurriculumHook, best: BestCheckpoint) -> None:
        self.settings: Settings = training.settings
        self.spec = training.learners.spec
        self.trained = training.learners.trained
        self.can_save = True
        self._setup = training.setup
        self._stats = training.setup.stats
        self._learners = training.learners
        self._copies = training.copies
        self._hooks = training.hooks
        self._stages = stages
        self._best = best
        self._is_closed = False
        self._background = ThreadPoolExecutor(1)
        self._upcoming: Callable[[], Rollout] | None = None
        self._copies.wait = WaitOptions(is_cancelled=self._is_cancelled)
        self._copies.start(self._request(self._stats.steps))

    @property
    def total_steps(self) -> int:
        return expected_steps(self.settings, self._stats.steps, self._stats.seconds)

    @property
    def faults(self) -> int:
        return self._copies.faults

    def step(self, show_progress: Callable[[int], None]) -> StepResult:
        self._learners.check_learning()
        steps = self._stats.steps
        rollout = self._collect(steps)
        if self._learners.plan.overlap:
            self._collect_ahead(steps + rollout.steps)

        self.can_save = False
        began = time.perf_counter()
        metrics = self._learners.learn(rollout, steps, self.total_steps)
        timing = rollout.tape.timing
        seconds = {"game": timing.game, "acting": timing.acting, "learning": time.perf_counter() - began}
        episodes = rollout.episodes
        for hook in self._hooks:
            hook.after_update(rollout, metrics)
        self.can_save = True
        self._learned = rollout, metrics
        # Where each episode is a match, as in an endless game or a batch with one agent, only their lengths tell.
        longest = max([rollout.tape.game_info.longest_match, *(episode.length for episode in episodes)])
        statistics = rollout.tape.statistics
        return StepResult(rollout.steps, metrics, episodes, rollout.matches, seconds, longest, statistics)

    def assess(self) -> tuple[dict[str, float], bool]:
        metrics: dict[str, float] = {}
        for hook in self._hooks:
            metrics |= hook.assess(*self._learned)
        del self._learned  # a tape of pictures is large
        return metrics, bool(metrics)

    def review(self, metrics: Callable[[], Mapping[str, float]]) -> bool:
        return self._stages.review(metrics)

    def set_attr(self, name: str, value: Any) -> None:
        self._stages.set_attr(name, value)

    def call(self, name: str, args: Sequence[Any]) -> list[Any]:
        return self._copies.call(name, args)

    def stop_reason(self) -> str | None:
        return self._stop_reason_at(self._stats.steps)

    def progress_facts(self, steps_per_second: float) -> list[str]:
        score = self._stats.mean_return
        facts = ["no episode yet" if score is None else f"return {number(score)}"]
        facts += [fact for hook in self._hooks for fact in hook.progress_facts()]
        if self.faults:
            facts.append(f"{self.faults} faults")
        left = max(0, (self.settings.steps or 0) - self._stats.steps) / max(steps_per_second, 1e-9)
        if self.settings.stop.seconds:
            left = min(left, max(0.0, self.settings.stop.seconds - self._stats.seconds))
        return [*facts, f"{duration(left)} left"]

    def policies(self) -> dict[str, SavedPolicy]:
        return self._as_stored(self._learners.policies())

    def save(self, state: RunState) -> dict[str, Arrays]:
        arrays, state.learners = self._learners.state()
        state.next_match = self._copies.next_match
        for hook in self._hooks:
            hook.save(state)
            arrays |= hook.arrays()
        return arrays

    def take_best(self) -> Checkpoint | None:
        best = self._best.take()
        return best and replace(best, policies=self._as_stored(best.policies))

    def pictures(self) -> dict[str, np.ndarray]:
        return self._learners.pictures()

    def finish(self, may_play: bool) -> bool:
        self._stop_collecting()
        has_changed = [hook.finish(may_play) for hook in self._hooks]
        return any(has_changed)

    def verdict(self) -> list[str]:
        return [sentence for hook in self._hooks for sentence in hook.verdict()]

    def close(self) -> None:
        self._stop_collecting()
        for hook in self._hooks:
            hook.close()

    def _as_stored(self, policies: Mapping[str, SavedPolicy]) -> dict[str, SavedPolicy]:
        stored = dict(policies)
        for hook in self._hooks:
            stored |= {name: hook.as_stored(stored[name]) for name in self.trained}
        return stored

    def _collect(self, steps: int) -> Rollout:
        if upcoming := self._upcoming:  # of the game as it was, so it comes before any change
            self._upcoming = None
            return upcoming()
        for hook in self._hooks:
            hook.before_rollout()
        request = self._request(steps)
        self._copies.start(request)
        return self._copies.next(request)

    def _collect_ahead(self, steps: int) -> None:
        if self._setup.stop or self._stop_reason_at(steps) or any(hook.needs_copies(steps) for hook in self._hooks):
            return
        collect = partial(self._copies.next, self._request(steps))
        # With no workers it is put off instead: the same weights, so the same run, but in this thread.
        self._upcoming = self._background.submit(collect).result if self.settings.workers else collect

    def _stop_collecting(self) -> None:
        """Let go of a rollout that nobody will use."""
        self._is_closed = True
        self._background.shutdown()

    def _request(self, steps: int) -> RolloutRequest:
        request = self._learners.request(steps, self.total_steps)
        for hook in self._hooks:
            request = hook.steer(request)
        return request

    def _stop_reason_at(self, steps: int) -> str | None:
        reasons = (hook.stop_reason() for hook in self._hooks)
        return next(filter(None, reasons), None) or spent_budget(self.settings, steps, self._stats.seconds)

    def _is_cancelled(self) -> bool:
        return self._is_closed or spent_budget(self.settings, self._stats.steps, self._stats.seconds) == "seconds"
