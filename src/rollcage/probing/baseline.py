"""The random play that comes before a run, or a stage of one, and how long it may take."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rollcage.probing.analysis import ENOUGH_STEPS, RandomAnalysis, RandomResult
from rollcage.probing.probe import ProbeResult
from rollcage.probing.random_play import PlayBudget, RandomPlay, with_random_players
from rollcage.rollouts.game import BASELINE, OpenGame
from rollcage.rollouts.rollouts import Rollout
from rollcage.settings.tree import ResolvedSettings
from rollcage.workers.messages import Job, RolloutRequest
from rollcage.workers.supervisor import WaitOptions

# Any game can spare the first share of a run's steps. It can spare the second, as far as that takes only seconds.
_SHARE = 0.008
_SPARE_SHARE = 0.2
_SPARE_SECONDS = 5.0
_LONGEST = PlayBudget(ticks=10_000, seconds=60.0)  # however long the run
_QUICK_SECONDS = 3e-4  # per decision. A slower game spares more only for the sake of matches
SCANNED_COST = 20  # a scanned game's step, when it is played a tick at a time, costs this many of training's
# What it wants.
_FEW_STEPS = 1024
_SHORT_MATCHES = 100  # while they take no more than `ENOUGH_STEPS`
_LONG_MATCHES = 40
_TICKS_FOR_ENDING = 256  # in a large batch, within this share:
_ENDING_SHARE = 0.04
# Short rollouts let a slow game's replay end early, and long ones cost a quick game less.
_SHORT_ROLLOUT = 16
_LONG_ROLLOUT = 64


class RandomBaseline:
    """It borrows the training copies, with seeds of its own, so training's job must begin again after it.

    A game that is seeded only at its launch would carry on differently after a longer play. So the clock decides
    nothing about its budget.
    """

    def __init__(
        self, game: OpenGame, settings: ResolvedSettings, probe: ProbeResult, is_scanned: bool, done: int
    ) -> None:
        """`done` is the steps of a run that is being resumed."""
        spec = game.spec
        self._game = game
        self._loads = probe.loads
        copies = 1 if is_scanned else settings.envs
        self._start = partial(game.rollouts, copies=copies, workers=settings.workers, seed=(BASELINE, settings.seed))

        seconds = math.inf if spec.seeded_at_launch else _LONGEST.seconds
        if settings.stop.seconds:  # such a run doesn't repeat anyway
            seconds = min(_LONGEST.seconds, _SHARE * settings.stop.seconds)
        steps = (settings.steps - done) / max(1, len(settings.curriculum))  # each stage has its own random play
        steps_per_tick = SCANNED_COST if is_scanned else settings.envs * spec.deciding_at_once
        seconds_per_step = probe.seconds_per_tick / (spec.deciding_at_once * spec.copies_as_built)
        spare = 0.0 if spec.seeded_at_launch else min(_SPARE_SHARE * steps, _SPARE_SECONDS / seconds_per_step)
        self._is_quick = spare > 0 and (is_scanned or seconds_per_step < _QUICK_SECONDS)

        def ticks_for(wanted_steps: float) -> int:
            affordable = max(_SHARE * steps, min(wanted_steps, spare))
            ticks = min(affordable / steps_per_tick, _LONGEST.ticks, seconds / probe.seconds_per_tick)
            return int(ticks - 2 * probe.reset_ticks)  # its own reset, and the one that training then needs

        self._budget = PlayBudget(ticks_for(spare), seconds)
        # Within that, it plays at least the first, and up to the second while it has a doubt or nothing has ended.
        for_ending = min(_TICKS_FOR_ENDING * steps_per_tick, _ENDING_SHARE * steps)
        self._usual_ticks = ticks_for(_FEW_STEPS if self._is_quick else 0)
        self._doubting_ticks = ticks_for(max(ENOUGH_STEPS, for_ending) if self._is_quick else 0)

    @property
    def can_play(self) -> bool:
        """A very short run can't spare enough steps to show anything, and a live game can spare none."""
        return self._doubting_ticks >= _SHORT_ROLLOUT and not self._game.source.real_time

    def play(
        self, job: Job, request: RolloutRequest, wait: WaitOptions, watch: Callable[[Rollout], None]
    ) -> RandomResult:
        """In the learners' seats. It ends at a fault, so that it uses up none of the run's retries."""
        faults = self._game.faults
        learners = [index for index, player in enumerate(job.players) if player.learns]
        job = with_random_players(replace(job, keep_raw=False, keep_infos=False, keep_state=False), learners)
        weights = {player: arrays for player, arrays in request.weights.items() if player not in learners}
        request = replace(request, weights=weights)

        def analysed(fewest_ticks: int) -> tuple[RandomPlay, RandomAnalysis]:
            ticks = _LONG_ROLLOUT if self._is_quick and fewest_ticks >= 2 * _LONG_ROLLOUT else _SHORT_ROLLOUT
            play = RandomPlay(self._start, replace(job, ticks=ticks), request, wait, learners)
            analysis = RandomAnalysis(play)
            for rollout in play.within(self._budget):
                analysis.add(rollout)
                watch(rollout)
                if self._game.faults > faults or self._has_enough(play, analysis, fewest_ticks):
                    break
            return play, analysis

        play, analysis = analysed(self._usual_ticks)
        could_repeat = job.waits_for_resets and not self._game.spec.seeded_at_launch
        may_replay = could_repeat and not self._loads and self._game.faults == faults
        result = analysis.conclude(may_replay)
        has_room = not analysis.is_enough and 2 * play.ticks <= self._doubting_ticks
        if result.effect == "unseen" and may_replay and has_room:
            # It ignores its seed, and statistics need more steps than a replay does.
            _, analysis = analysed(self._doubting_ticks)
            return analysis.conclude(may_replay=False)
        return result

    def _has_enough(self, play: RandomPlay, analysis: RandomAnalysis, fewest_ticks: int) -> bool:
        long_matches = _LONG_MATCHES if analysis.has_ended_any else 0
        if analysis.matches < (_SHORT_MATCHES if play.steps < ENOUGH_STEPS else long_matches):
            return False
        if analysis.is_enough or play.ticks + play.job.ticks > self._doubting_ticks:
            return True
        return play.ticks >= fewest_ticks and analysis.matches > 0 and not analysis.failing_may_pay
