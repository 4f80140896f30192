"""The random play that diagnosis adds before a run."""

import math
import time
from collections.abc import Callable
from dataclasses import replace

from rollcage.probing.analysis import ENOUGH_STEPS, RandomPlay, RandomResult
from rollcage.probing.probe import ProbeResult
from rollcage.rollouts.game import BASELINE, OpenGame
from rollcage.rollouts.rollouts import Rollout, Rollouts
from rollcage.settings.algorithms import ALGORITHMS
from rollcage.settings.tree import ResolvedSettings
from rollcage.workers.messages import Job, RolloutRequest
from rollcage.workers.pool import WaitOptions

# Random play takes at most this share of the run's steps. So may its replay.
_SHARE = 0.008
# A quick game can always spare a few steps, and more while they have given no baseline or leave a doubt.
_QUICK_SECONDS = 3e-4  # per decision
_FEW_STEPS = 1024
_QUICK_SHARE = 0.2
_SHORT_MATCHES = 100  # for the baseline, while they take no more than `ENOUGH_STEPS`
_LONG_MATCHES = 40
_SPARE_SECONDS = 5.0  # of a slower game's own time, which it can spare for enough matches, within that share
_QUICK_TICKS = 256  # that a large batch can spare, where they are at most this share:
_BATCH_SHARE = 0.04
_SCANNED_COST = 20  # a scanned game can be played here only a copy at a time, at the cost of this many steps each
# However long the run, nobody wants to wait longer than this for it to begin.
_MOST_SECONDS = 60.0
_MOST_TICKS = 10_000
# Of a rollout. Short ones let a slow game's replay end early, and long ones cost a quick game less.
_SHORT_ROLLOUT = 16
_LONG_ROLLOUT = 64


class RandomBaseline:
    """They borrow the training copies, with seeds of their own, so training's job must begin again after them.

    Their length is counted in steps, so that a game which is seeded only at its launch still repeats.
    """

    def __init__(
        self, game: OpenGame, settings: ResolvedSettings, probe: ProbeResult, is_scanned: bool, done: int
    ) -> None:
        """`done` is the steps of a run that is being resumed."""
        self._game = game
        self._settings = settings
        self._is_scanned = is_scanned
        self._loads = probe.loads
        self._earlier_faults = 0  # than random play's
        spec = game.spec
        seconds_per_step = probe.seconds_per_tick / (spec.deciding_at_once * spec.copies_as_built)
        self._is_quick = seconds_per_step < _QUICK_SECONDS and not spec.seeded_at_launch
        self._seconds = math.inf if spec.seeded_at_launch else _MOST_SECONDS
        if settings.stop.seconds:  # such a run doesn't repeat anyway
            self._seconds = min(_MOST_SECONDS, _SHARE * settings.stop.seconds)

        steps = (settings.steps - done) / max(1, len(settings.curriculum))  # each stage has its own random play
        steps_per_tick = _SCANNED_COST if is_scanned else settings.envs * spec.deciding_at_once
        usual = most = _SHARE * steps
        if self._is_quick or is_scanned:
            for_batch = min(_QUICK_TICKS * steps_per_tick, _BATCH_SHARE * steps)
            most = max(usual, for_batch, min(ENOUGH_STEPS, _QUICK_SHARE * steps))
            learns_slowly = ALGORITHMS[settings.algo].replays
            usual = most if learns_slowly and not is_scanned else max(usual, min(_FEW_STEPS, most))

        def in_ticks(steps: float) -> int:
            ticks = min(steps / steps_per_tick, _MOST_TICKS, self._seconds / probe.seconds_per_tick)
            if probe.loads:  # its own reset, and the one that training then needs, come out of the share
                ticks -= 2 * probe.game_info.last_reset / probe.seconds_per_tick
            return int(ticks)

        self._usual_ticks = in_ticks(usual)
        self._most_ticks = in_ticks(most)
        for_matches = _QUICK_SHARE * steps
        if not self._is_quick:
            for_matches = 0 if spec.seeded_at_launch else min(for_matches, _SPARE_SECONDS / seconds_per_step)
        self._ticks_for_matches = in_ticks(max(most, for_matches))

    @property
    def can_play(self) -> bool:
        """A very short run can't spare enough steps to show anything."""
        return self._most_ticks >= _SHORT_ROLLOUT

    def play_at_random(
        self, job: Job, request: RolloutRequest, wait: WaitOptions, watch: Callable[[Rollout], None]
    ) -> RandomResult:
        """In the learners' seats."""
        self._earlier_faults = self._game.faults
        play = self._play(job, request, wait, watch, self._usual_ticks)
        could_repeat = job.waits_for_resets and not self._game.spec.seeded_at_launch
        may_replay = could_repeat and not self._loads and self._game.faults == self._earlier_faults
        result = play.conclude(may_replay)
        if result.effect == "unseen" and may_replay and not play.is_enough and 2 * play.ticks <= self._most_ticks:
            # It ignores its seed, and statistics need more steps than a replay does.
            return self._play(job, request, wait, watch, self._most_ticks).conclude(may_replay=False)
        return result

    def _play(
        self, job: Job, request: RolloutRequest, wait: WaitOptions, watch: Callable[[Rollout], None], wanted_ticks: int
    ) -> RandomPlay:
        """It ends at a fault, so that it uses up none of the run's retries."""
        ticks = _LONG_ROLLOUT if self._is_quick and wanted_ticks >= 2 * _LONG_ROLLOUT else _SHORT_ROLLOUT
        learners = [index for index, player in enumerate(job.players) if player.learns]
        play = RandomPlay(self._start, replace(job, ticks=ticks), learners, request, wait)
        deadline = math.inf
        for played in range(1, self._ticks_for_matches // ticks + 1):
            watch(play.next())
            deadline = min(deadline, time.monotonic() + self._seconds)  # the first rollout waits for the launch
            if self._game.faults > self._earlier_faults or time.monotonic() >= deadline:
                break
            long_matches = _LONG_MATCHES if play.has_ended_any else 0
            if play.matches < (_SHORT_MATCHES if play.steps < ENOUGH_STEPS else long_matches):
                continue
            is_spent = played >= self._most_ticks // ticks
            if is_spent or play.is_enough or (play.ticks >= wanted_ticks and play.matches and not play.failing_may_pay):
                break
        return play

    def _start(self, job: Job) -> Rollouts:
        settings = self._settings
        copies = 1 if self._is_scanned else settings.envs
        return self._game.rollouts(job, copies, settings.workers, seed=(BASELINE, settings.seed))
