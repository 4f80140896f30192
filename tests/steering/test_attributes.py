"""Setting a game's attributes between its episodes."""

import contextlib

import gymnasium as gym
import numpy as np
import pytest
from core.support import Witness, opened
from helpers import game
from steering.steered_games import Brittle, Dimmer, Fixed, Pair, Rows, batch, in_turns, wrapped

from rollcage import InputError
from rollcage.probing.random_play import random_job
from rollcage.settings.curriculum import Draw

EVERY_API = [wrapped, batch, Rows, Pair, in_turns]


@contextlib.contextmanager
def two_copies(env, values=None, ticks=4, seed=0, **settings):
    """Yields the game, and a function that plays some rollouts and gives the episodes that they end."""
    with opened(env, Witness(), curriculum=[{"set": values}], **settings) as opened_game:
        job, request = random_job(opened_game.spec, ticks)
        rollouts = opened_game.rollouts(job, 2, settings.get("workers", 0), (seed,))
        yield opened_game, lambda count: [each for _ in range(count) for each in rollouts.next(request).episodes]


def level_of(episode):
    """Each step pays the level, so the two agree only if it stayed the same all through."""
    assert episode.total_reward == pytest.approx(episode.length * episode.info["level"])
    return episode.info["level"]


@pytest.mark.parametrize("env", EVERY_API)
def test_a_value_is_set_before_the_first_episode_and_a_new_one_waits_for_the_next(env):
    with two_copies(env, {"level": 5}, ticks=1) as (opened_game, play):
        assert play(1) == []
        opened_game.set_attributes({"level": 7})
        episodes = play(20)
    for seat in {(each.copy, each.agent) for each in episodes}:
        levels = [level_of(each) for each in episodes if (each.copy, each.agent) == seat]
        assert levels[:3] == [5, 7, 7]


@pytest.mark.parametrize("env", EVERY_API)
def test_each_episode_of_each_copy_draws_its_own_value(env):
    with two_copies(env, {"level": {"uniform": [2, 3]}}) as (_, play):
        episodes = play(8)
    levels = {level_of(each) for each in episodes}
    assert len(levels) == len({each.match for each in episodes}) >= 8
    assert all(2 <= level < 3 for level in levels)


def test_a_seed_repeats_its_draws_in_a_worker_too():
    def drawn(**options):
        env = game("wrapped", "steering/steered_games.py")
        with two_copies(env, {"level": {"randint": [0, 99]}}, **options) as (_, play):
            return sorted(map(level_of, play(3)))

    assert drawn() == drawn(workers=1) != drawn(seed=1)


def test_a_rebuilt_copy_gets_all_that_was_set():
    with two_copies(Brittle, {"level": 5}) as (opened_game, play):
        opened_game.set_attributes({"copy": 9})
        assert set(map(level_of, play(9))) == {5}
        assert opened_game.faults >= 4
        play(1)
        assert set(opened_game.calls.call_all("copy").values()) == {9}


def test_copies_do_not_share_a_list():
    class Hoarder(Dimmer):
        def hoard(self):
            self.copy.append(2)
            return self.copy

    with two_copies(Hoarder, {"copy": [1]}) as (opened_game, play):
        play(1)
        assert opened_game.calls.call_all("hoard") == {0: [1, 2], 1: [1, 2]}


def test_a_batch_takes_one_value_for_all_where_it_has_no_rows():
    with two_copies(Rows, {"bonus": 10}) as (_, play):
        assert {each.total_reward / each.length for each in play(3)} == {11}


@pytest.mark.slow
def test_gymnasiums_asynchronous_batch_is_reached_too():
    def in_processes(num_envs=1):
        return gym.vector.AsyncVectorEnv([wrapped] * num_envs, context="spawn")

    with two_copies(in_processes, {"level": {"choice": [4, 6]}}) as (_, play):
        assert set(map(level_of, play(10))) == {4, 6}


@pytest.mark.parametrize(
    ("env", "values", "message"),
    [
        (wrapped, {"levl": 2}, "Stage 1 .* has no 'levl'. Did you mean 'level'"),
        (batch, {"levl": 2}, "has no 'levl'. Did you mean 'level'"),
        (in_turns, {"levl": 2}, "has no 'levl'. Did you mean 'level'"),
        (wrapped, {"plus_copy": 2}, "is a method"),
        (wrapped, {"level": "0,5"}, "the text '0,5', but it is a number"),
        (Fixed, {"height": 2}, "can only be read"),
        (Rows, {"bonus": {"uniform": [0, 1]}}, "one value for the whole batch"),
    ],
)
def test_what_a_late_stage_could_not_set_is_refused_at_once(env, values, message):
    with pytest.raises(InputError, match=message), opened(env, curriculum=[{"until": {"steps": 9}}, {"set": values}]):
        pass


@pytest.mark.parametrize(
    ("value", "mean", "kind"),
    [
        ({"uniform": [1, 3]}, 2, float),
        ({"loguniform": [1, np.e]}, np.e - 1, float),
        ({"randint": [1, 4]}, 2, int),
        ({"choice": [1, 1, 7]}, 3, int),
    ],
)
def test_a_range_has_its_distribution(value, mean, kind):
    rng = np.random.default_rng(0)
    drawn = [Draw.in_value(value).sample(rng) for _ in range(4000)]
    assert np.mean(drawn) == pytest.approx(mean, rel=0.05)
    assert {type(each) for each in drawn} == {kind}
