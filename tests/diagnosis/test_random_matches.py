"""How many matches of random play a run gets for its baseline."""

from dataclasses import replace

import pytest
from core.support import opened
from diagnosis.flawed_games import Endless, Ferry

from rollcage.probing.baseline import RandomBaseline
from rollcage.probing.probe import probe_game
from rollcage.probing.random_play import random_job
from rollcage.workers.supervisor import WaitOptions


class LongCrossing(Ferry):
    limit = 100

    def step(self, action):
        obs, reward, _, is_late, info = super().step(action)
        return obs, reward, False, is_late, info


def at_random(env, steps, seconds_per_tick):
    with opened(env, steps=steps, envs=8) as game:
        probe = replace(probe_game(game), seconds_per_tick=seconds_per_tick, loads=False)
        job, request = random_job(game.spec, ticks=64)
        job = replace(job, players=tuple(replace(player, learns=True) for player in job.players))
        baseline = RandomBaseline(game, game.settings, probe, is_scanned=False, done=0)
        return baseline.play(job, request, WaitOptions(), watch=lambda _: None)


@pytest.mark.parametrize(
    ("steps", "seconds_per_tick", "matches"),
    [
        (50_000, 1e-5, 56),  # in 6,144 steps
        (50_000, 1e-3, 48),  # in 5 seconds
        (50_000, 2.5e-3, 16),  # 5 seconds are 2,000 steps
        (11_000, 1e-5, 16),  # a fifth of this run is 2,200
    ],
)
def test_random_play_goes_on_for_enough_matches_within_its_budget(steps, seconds_per_tick, matches):
    assert at_random(LongCrossing, steps, seconds_per_tick).returns.count == matches


def test_a_quick_game_gets_a_hundred_short_matches_or_forty_long_ones():
    class Voyage(LongCrossing):
        limit = 256

    assert 100 <= at_random(Ferry, 50_000, 1e-5).returns.count < 140
    assert at_random(Voyage, 100_000, 1e-5).returns.count == 40


def test_no_more_is_spent_on_a_game_whose_matches_never_end():
    assert at_random(Endless, 100_000, 1e-5).steps <= 6144
