"""Decide whether the run's policies are stored to play greedily or to sample."""

import contextlib
from collections.abc import Mapping
from dataclasses import replace

from rollcage.console.progress import Working
from rollcage.evaluation.acting import RIVALS, Budget, Comparison, compare
from rollcage.policies.saved import SavedPolicy
from rollcage.rollouts.game import ACTING
from rollcage.rollouts.rollouts import Rollout, Rollouts
from rollcage.runs.state import RunState
from rollcage.settings.algorithms import ALGORITHMS
from rollcage.training.hooks.best import BestCheckpoint
from rollcage.training.hooks.hook import Hook, Training
from rollcage.training.hooks.rivals import Rivals
from rollcage.workers.health import GaveUp
from rollcage.workers.messages import Job
from rollcage.workers.supervisor import Interrupted, WaitOptions

# While it trains, comparisons cost this share of the run's steps, and a few more so that the first comes early.
_SHARE = 0.01
_ADVANCE = 1000
_ADVANCE_SHARE = 0.03
_FIRST_AT = 4096  # steps. They have doubled before each later one.
_EPISODES_BETWEEN = 4  # of each seat, since a comparison cuts those in progress
_TRUSTED_GROWTH = 4  # greedy play is trusted until the run is this many times as long as when it was last tried
_LEAST_PART = 0.25  # of a usual match
_FINAL_SHARE = 0.05
_MOST_FINAL_SHARE = 0.2  # if whole matches need more
_NEAR_THE_END = 0.75
_FEW_STEPS = 2000  # that a quick game can spare, however short its run
_STAND_INS = 16  # for scanned copies, and for a batch that can be built smaller
_UNSCORED = "It plays greedily, where training sampled. `rollcage eval` gives that score."


class WayOfActing(Hook):
    """When it compares depends on steps alone, because that cuts training's episodes, and one seed gives one run."""

    def __init__(self, training: Training, rivals: Rivals, best: BestCheckpoint) -> None:
        self._training = training
        self._stats = training.setup.stats
        self._learners = training.learners
        self._rivals = rivals
        self._best = best
        saved = training.setup.saved.acting
        self._measured_at = saved.measured_at
        self._settled_at = saved.settled_at
        self._learners.deterministic |= saved.awaits_comparison
        self._is_finished = False
        # A search finds its own way out of a stall, and one match of it costs as much as a dozen of training's.
        self._searches = ALGORITHMS[training.settings.algo].searches
        self._spent = saved.steps_spent
        self._copies = training.copies.lent(_STAND_INS)
        self._step_cost = training.copies.cost_of_lending(_STAND_INS)
        self._episodes_before = self._stats.episodes
        self._agents = training.game.spec.present_at_once
        self._can_compare = not training.settings.real_time  # a live game has no play to spare
        self._is_way_inherited = True  # from a checkpoint, until a comparison has overturned it
        self._is_due = False
        self._final: Comparison | None = None

    def before_rollout(self) -> None:
        if not self._is_due:
            return
        self._is_due = False
        self._measured_at = self._stats.steps
        self._episodes_before = self._stats.episodes
        if comparison := self._compare(self._learners.policies(), self._budget_so_far(), self._training.copies.wait):
            self._learners.deterministic = comparison.deterministic
            self._settled_at = self._stats.steps

    def needs_copies(self, steps: int) -> bool:
        return self._is_due

    def assess(self, rollout: Rollout, metrics: Mapping[str, float]) -> dict[str, float]:
        # Against itself a policy scores the same either way, and the last comparison looks for stalls.
        is_self_play = self._rivals.are_present and not self._rivals.return_measures_skill
        if self._rivals.could_exploit_greedy_play or not (self._can_compare or self._searches):
            self._learners.deterministic = False
        elif not (is_self_play or self._searches) and self._stats.steps >= max(_FIRST_AT, 2 * self._measured_at):
            budget = self._budget_so_far()
            episodes = self._stats.episodes - self._episodes_before
            can_spare_episodes = episodes >= _EPISODES_BETWEEN * self._training.copies.count * self._agents
            self._is_due = can_spare_episodes and budget.can_play and budget.cut >= _LEAST_PART * budget.usual_ticks
        return {}

    def finish(self, may_play: bool) -> bool:
        if not may_play or not self._stats.has_stepped:
            return False
        with contextlib.suppress(Interrupted), Working("Scoring", self._training.setup.console):
            if self._can_compare and not (self._rivals.could_exploit_greedy_play or self._searches):
                self._compare_finally()
            self._settle_best()
            self._is_finished = True
        return True

    def as_stored(self, policy: SavedPolicy) -> SavedPolicy:
        return policy.acting(deterministic=False) if self._is_greedy_play_untried else policy

    def save(self, state: RunState) -> None:
        state.acting.measured_at = self._measured_at
        state.acting.settled_at = self._settled_at
        state.acting.awaits_comparison = self._learners.deterministic and self._is_greedy_play_untried
        state.acting.steps_spent = self._spent
        if self._final and self._rivals.return_measures_skill:
            state.acting.score = self._final.score

    def verdict(self) -> list[str]:
        if self._rivals.could_exploit_greedy_play:
            return [RIVALS]
        if self._searches:
            return ["It searches for each move, and takes the best that it finds."]
        if self._final and (self._rivals.return_measures_skill or not self._final.deterministic):
            return [str(self._final)]
        if self._rivals.are_present and self._learners.deterministic:
            return ["It plays greedily, as its agents take turns and see everything."]
        is_greedy = self._learners.deterministic and not self._is_greedy_play_untried
        return [_UNSCORED if is_greedy else "It samples its actions, as it did in training."]

    @property
    def _is_greedy_play_untried(self) -> bool:
        """Long matches leave no steps for comparisons. Until the last, only sampling is then known to play well."""
        is_old = self._stats.steps > _TRUSTED_GROWTH * max(self._settled_at, _FIRST_AT)
        return is_old and not (self._is_finished or self._rivals.are_present or self._searches)

    def _compare_finally(self) -> None:
        self._final = self._compare(self._learners.policies(), self._final_budget(), WaitOptions())
        if self._final:
            self._learners.deterministic = self._final.deterministic
            self._settled_at = self._stats.steps

    def _settle_best(self) -> None:
        """Its way is from earlier weights. If the last comparison disagrees and isn't near, it gets its own."""
        best = self._best.checkpoint
        deterministic = self._learners.deterministic
        if not best:
            return
        disagrees = best.policies[best.trained[0]].deterministic != deterministic
        if disagrees and self._final and best.steps < _NEAR_THE_END * self._stats.steps:
            own = self._compare(best.policies, self._final_budget(), WaitOptions())
            deterministic = own.deterministic if own else deterministic
        self._best.set_way_of_acting(deterministic)

    def _compare(self, policies: Mapping[str, SavedPolicy], budget: Budget, wait: WaitOptions) -> Comparison | None:
        training = self._training
        steps = self._stats.steps

        def start(job: Job, number: int) -> Rollouts:
            return training.borrow(job, (ACTING, training.settings.seed, steps, number), _STAND_INS)

        if budget.can_play:
            job = self._learners.evaluation_job()
            request = self._learners.request_for(policies)
            with contextlib.suppress(GaveUp):  # training will tell whether the game is broken for good
                comparison = compare(start, job, self._learners.trained, request, budget, wait)
                self._spent += 0 if budget.wants_score else comparison.steps
                was_sampling = self._is_way_inherited and not self._learners.deterministic
                comparison = replace(comparison, was_sampling=was_sampling)
                self._is_way_inherited = was_sampling and not comparison.deterministic
                return comparison if comparison.is_telling else None
        return None

    def _budget_so_far(self) -> Budget:
        advance = min(_ADVANCE, _ADVANCE_SHARE * (self._training.settings.steps or 0))
        earned = _SHARE * self._stats.steps + advance
        budget = replace(self._budget(), steps=earned / self._step_cost - self._spent)
        should_repeat = self._training.settings.wait_for_resets  # so no timing may count
        return replace(budget, reset_ticks=0.0) if should_repeat else budget

    def _final_budget(self) -> Budget:
        steps = self._stats.steps
        spare = min(self._training.probe.spare_steps(self._training.game.spec), _FEW_STEPS + steps)
        return self._budget().for_score(max(_FINAL_SHARE * steps, spare)).stretched_to(_MOST_FINAL_SHARE * steps)

    def _budget(self) -> Budget:
        training = self._training
        stats = self._stats
        return Budget.of(training.game.spec, training.probe, self._copies, stats.lengths, stats.longest_match)
