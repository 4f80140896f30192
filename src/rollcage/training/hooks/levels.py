"""How a run does in each level, and in those that it has never played."""

import contextlib
from dataclasses import replace
from statistics import fmean

from rollcage.console.text import in_natural_order, number
from rollcage.envs.buffers import SUCCESS_KEY
from rollcage.evaluation.matches import Evaluation, longest_match, play_matches, summarise
from rollcage.rollouts.game import HELD_OUT
from rollcage.training.hooks.hook import Hook, Training
from rollcage.workers.health import GaveUp
from rollcage.workers.messages import Job, LevelFilter
from rollcage.workers.supervisor import Interrupted, WaitOptions

_SHARE = 0.05  # of the run's steps, that scoring the held-out levels takes
_FEWEST = 10  # matches
_MOST = 200
_MOST_SHOWN = 12  # levels


class LevelScores(Hook):
    """It plays once, at the run's end."""

    def __init__(self, training: Training) -> None:
        self._training = training
        self._stats = training.setup.stats
        self._held_out: Evaluation | None = None

    def finish(self, may_play: bool) -> bool:
        training = self._training
        if may_play and training.settings.held_out and self._stats.lengths:
            job = replace(
                training.learners.evaluation_job(),
                plays_on=bool(training.settings.real_time),
                levels=LevelFilter(frozenset(training.settings.held_out), are_wanted=True),
                longest_match=longest_match(training.settings.time_limit, self._stats.longest_match),
            )
            with contextlib.suppress(Interrupted, GaveUp):  # the fault has been told, and the run must still be saved
                self._held_out = self._play(job)
                self._stats.log("held_out/mean_return", self._held_out.mean_return)
                if SUCCESS_KEY in self._held_out.info:
                    self._stats.log(f"held_out/{SUCCESS_KEY}", self._held_out.info[SUCCESS_KEY])
        return False

    def verdict(self) -> list[str]:
        rates = {name: fmean(outcomes) for name, outcomes in self._stats.by_level.items() if len(outcomes) >= _FEWEST}
        lines = []
        if len(rates) > 1:
            worst = sorted(sorted(rates, key=rates.__getitem__)[:_MOST_SHOWN], key=in_natural_order)
            which = "by level" if len(worst) == len(rates) else "in the worst levels"
            lines.append(f"Success in training, {which}: {', '.join(f'{name} {rates[name]:.0%}' for name in worst)}.")
        if scores := self._held_out:
            success = f", with {scores.info[SUCCESS_KEY]:.0%} success" if SUCCESS_KEY in scores.info else ""
            lines.append(
                f"In {scores.episodes} matches of held-out levels it scores {number(scores.mean_return)}{success}."
            )
        return lines

    def _play(self, job: Job) -> Evaluation:
        training = self._training
        learners = training.learners
        count = min(_MOST, max(_FEWEST, int(_SHARE * self._stats.steps / fmean(self._stats.lengths))))
        rollouts = training.borrow(job, (HELD_OUT, training.settings.seed), training.copies.count)
        request = learners.request_for({})
        matches = play_matches(
            rollouts, request, count, training.setup.events, WaitOptions(), console=training.setup.console
        )
        return summarise(matches, training.game.spec, learners.trained, faults=0)
