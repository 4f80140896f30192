"""Evaluation during training."""

from collections import deque
from collections.abc import Mapping
from dataclasses import replace

from rollcage.algos.common.outliers import mean_without_outliers
from rollcage.console.progress import Working
from rollcage.console.text import number
from rollcage.errors import InputError, brief, shortened
from rollcage.evaluation.matches import Matches, longest_match, play_matches, summarise
from rollcage.lineup.lineup import as_function
from rollcage.policies.policy import Policy
from rollcage.rollouts.game import EVALUATION
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.matches import Match
from rollcage.runs.state import RunState
from rollcage.training.hooks.best import BestCheckpoint
from rollcage.training.hooks.hook import Hook, Training

_LATE = (
    "Evaluation borrows the training copies, so it waits until each has played an episode to its end. "
    "That is later than eval.every asks."
)


class PeriodicEvaluation(Hook):
    """Every `eval.every` steps, and at the end.

    An evaluation that borrows the training copies cuts their episodes. So it also waits until each has finished
    one since the last, or training might never see how the game ends. A live game is never borrowed: training's
    latest matches are scored instead.
    """

    def __init__(self, training: Training, best: BestCheckpoint) -> None:
        self._training = training
        self._best = best
        self._settings = training.settings
        self._spec = training.game.spec
        self._stats = training.setup.stats
        self._events = training.setup.events
        self._last = training.setup.saved.evaluated_at
        self._scores: dict[str, float] = {}  # the latest
        is_in_training = training.settings.eval.function is None and not training.copies.is_scanned
        self._borrows = is_in_training and not training.settings.real_time
        self._latest = deque[Match](maxlen=training.settings.eval.episodes)
        self._begin_waiting()

    def needs_copies(self, steps: int) -> bool:
        """It is asked before `after_update`, so it allows for the rollout that it has yet to see."""
        return self._is_due(steps, may_interrupt=True)

    def after_update(self, rollout: Rollout, metrics: dict[str, float]) -> None:
        if self._settings.real_time:
            self._latest.extend(match for match in rollout.matches if match.is_over and match.episodes)
        if not self._borrows or not self._settings.eval.every:
            return
        played = rollout.tape.ticks_played
        self._ticks += int(played.max())
        if self._spec.endless:  # where each agent's episode is a match
            self._finished |= {(episode.copy, episode.agent) for episode in rollout.episodes} | rollout.vacant
        else:
            self._finished |= {(match.copy, "") for match in rollout.matches if match.is_over}
        agents = self._spec.agents if self._spec.endless else ("",)
        # One that played nothing is down, unless it may be loading, with its ending on a tape that has yet to come.
        copies = played.nonzero()[0].tolist() if self._settings.wait_for_resets else range(len(played))
        has_all = all((copy, agent) in self._finished for copy in copies for agent in agents)
        # As long as an evaluation would let a match last.
        patience = longest_match(self._settings.time_limit, self._stats.longest_match)
        self._may_interrupt = has_all or (patience is not None and self._ticks >= patience)
        if not self._may_interrupt and self._stats.steps >= self._last + self._settings.eval.every:
            self._events.warn(_LATE)

    def assess(self, rollout: Rollout, metrics: Mapping[str, float]) -> dict[str, float]:
        if not self._is_due(self._stats.steps, self._may_interrupt):
            return {}
        self._last = self._stats.steps
        self._begin_waiting()
        if self._settings.eval.function is not None:
            self._scores = self._call_function()
        else:
            self._scores = self._score(Matches(list(self._latest), 0) if self._settings.real_time else self._play())
        return {f"eval/{name}": value for name, value in self._scores.items()}

    def verdict(self) -> list[str]:
        if self._settings.eval.function is None or not self._scores:
            return []
        scores = ", ".join(f"{name} {number(value)}" for name, value in self._scores.items())
        return [f"eval.function, at step {self._last:,}: {shortened(scores, 300)}."]

    def save(self, state: RunState) -> None:
        state.evaluated_at = self._last

    def _is_due(self, steps: int, may_interrupt: bool) -> bool:
        every = self._settings.eval.every
        if not every or steps <= self._last:
            return False
        is_time = steps // every > self._last // every
        return (is_time and may_interrupt) or steps >= (self._settings.steps or 0)

    def _play(self) -> Matches:
        """Always on the same seeds, for comparison."""
        settings = self._settings
        copies = self._training.copies
        learners = self._training.learners
        longest = longest_match(settings.time_limit, self._stats.longest_match)
        job = replace(learners.evaluation_job(), longest_match=longest)
        rollouts = self._training.borrow(
            job, (EVALUATION, settings.seed, 0), wanted=settings.eval.episodes if copies.is_scanned else copies.count
        )
        console = self._training.setup.console
        request = learners.request_for({})
        return play_matches(rollouts, request, settings.eval.episodes, self._events, copies.wait, console=console)

    def _score(self, played: Matches) -> dict[str, float]:
        if not played.matches:
            return {}
        result = summarise(played, self._spec, self._training.learners.trained, faults=0)
        self._best.offer_return(mean_without_outliers(result.returns))
        return {"mean_return": result.mean_return, "mean_length": result.mean_length, **result.info}

    def _call_function(self) -> dict[str, float]:
        """Its first score is the one that counts."""
        learners = self._training.learners
        saved = learners.policies()
        policies = {name: Policy(saved[name]) for name in learners.trained}
        function = as_function(self._settings.eval.function, "eval.function")
        with Working("Evaluating", self._training.setup.console):
            answer = function(policies if len(policies) > 1 else policies[learners.trained[0]])
        named = answer if isinstance(answer, Mapping) else {"score": answer}
        try:
            scores = {str(name): float(value) for name, value in named.items()}
        except (TypeError, ValueError):
            problem = f"eval.function returned {brief(answer)}."
            raise InputError(f"{problem}\n  Return a number, or a dict of numbers.") from None
        if scores:
            self._best.offer(next(iter(scores.values())))
        return scores

    def _begin_waiting(self) -> None:
        self._finished: set[tuple[int, str]] = set()  # copies, or in an endless game their agents
        self._ticks = 0
        self._may_interrupt = not self._borrows
