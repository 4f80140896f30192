"""How a run does in each level, and in those that it has never played."""

import contextlib
import math
from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean, variance

from rollcage.console.text import in_natural_order, number
from rollcage.envs.buffers import SUCCESS_KEY
from rollcage.evaluation.matches import Evaluation, longest_match, play_matches, summarise
from rollcage.rollouts.game import HELD_OUT
from rollcage.training.hooks.hook import Hook, Training
from rollcage.workers.health import GaveUp
from rollcage.workers.messages import Job, LevelFilter
from rollcage.workers.supervisor import Interrupted, WaitOptions

_SHARE = 0.05  # of the run's steps, that each score takes, unless the game is quick
_FEWEST = 10  # matches
_MOST = 200
_MOST_SHOWN = 12  # levels


class LevelScores(Hook):
    """It plays once, at the run's end."""

    def __init__(self, training: Training) -> None:
        self._training = training
        self._stats = training.setup.stats
        self._scores: dict[str, Evaluation] = {}  # by the prefix of their metrics

    def finish(self, may_play: bool) -> bool:
        with contextlib.suppress(Interrupted, GaveUp):  # the fault has been told, and the run must still be saved
            for name, job in self._jobs() if may_play and self._stats.lengths else ():
                self._scores[name] = scores = self._play(job)
                self._stats.log(f"{name}/mean_return", scores.mean_return)
                if SUCCESS_KEY in scores.info:
                    self._stats.log(f"{name}/{SUCCESS_KEY}", scores.info[SUCCESS_KEY])
        return False

    def verdict(self) -> list[str]:
        rates = {name: fmean(outcomes) for name, outcomes in self._stats.by_level.items() if len(outcomes) >= _FEWEST}
        lines = []
        if len(rates) > 1:
            worst = sorted(sorted(rates, key=rates.__getitem__)[:_MOST_SHOWN], key=in_natural_order)
            which = "by level" if len(worst) == len(rates) else "in the worst levels"
            lines.append(f"Success in training, {which}: {', '.join(f'{name} {rates[name]:.0%}' for name in worst)}.")
        if scores := self._scores.get("held_out"):
            success = f", with {scores.info[SUCCESS_KEY]:.0%} success" if SUCCESS_KEY in scores.info else ""
            lines.append(
                f"In {scores.episodes} matches of held-out levels it scores {number(scores.mean_return)}{success}."
            )
        if "unseen" in self._scores:
            lines.append(_gap(self._scores["seen"], self._scores["unseen"]))
        return lines

    def _jobs(self) -> Iterator[tuple[str, Job]]:
        settings = self._training.settings
        if not (settings.held_out or settings.level_seeds):
            return
        job = replace(
            self._training.learners.evaluation_job(),
            plays_on=bool(settings.real_time),
            longest_match=longest_match(settings.time_limit, self._stats.longest_match),
        )
        if settings.held_out:
            yield "held_out", replace(job, levels=LevelFilter(frozenset(settings.held_out), are_wanted=True))
        if settings.level_seeds:
            yield "seen", replace(job, level_seeds=settings.level_seeds)
            yield "unseen", job

    def _play(self, job: Job) -> Evaluation:
        training = self._training
        learners = training.learners
        steps = max(_SHARE * self._stats.steps, min(self._stats.steps, training.probe.spare_steps(training.game.spec)))
        count = min(_MOST, max(_FEWEST, int(steps / fmean(self._stats.lengths))))
        rollouts = training.borrow(job, (HELD_OUT, training.settings.seed), training.copies.count)
        request = learners.request_for({})
        matches = play_matches(
            rollouts, request, count, training.setup.events, WaitOptions(), console=training.setup.console
        )
        return summarise(matches, training.game.spec, learners.trained, faults=0)


def _gap(seen: Evaluation, unseen: Evaluation) -> str:
    gap = seen.mean_return - unseen.mean_return
    error = math.sqrt(sum(variance(each.returns) / len(each.returns) for each in (seen, unseen)))
    scores = (
        f"It scores {number(seen.mean_return)} in its training levels, and {number(unseen.mean_return)} in unseen ones"
    )
    advice = (
        "Raise level_seeds to close it." if gap > 2 * error else f"It could be as much as {number(gap + 2 * error)}."
    )
    measure = f"standard error {number(error)}, over {seen.episodes} matches of each"
    return f"{scores}: a gap of {number(gap)} ({measure}). {advice}"
