"""Every episode has a seed of its own, from which it can be played again."""

import random
import time

import gymnasium as gym
import numpy as np
import pytest
from batched import batch_games
from core.support import opened, play
from gymnasium import spaces

from rollcage.envs.generators import Seeder
from rollcage.errors import InputError
from rollcage.probing.probe import probe_game


class Dealt(gym.Env):
    """Shows one number for two steps."""

    observation_space = spaces.Box(0, 1, (1,), np.float64)
    action_space = spaces.Discrete(2)

    def reset(self, *, seed=None, options=None):
        self.number, self.steps = self.deal(seed), 0
        return np.array([self.number]), {}

    def deal(self, seed):
        return np.random.default_rng(seed).random()

    def step(self, action):
        self.steps += 1
        return np.array([self.number]), 0.0, self.steps == 2, False, {}


class WithADefault(Dealt):
    def reset(self, seed=7):
        return super().reset(seed=seed)


class FromGlobals(Dealt):
    def reset(self):
        return super().reset()

    def deal(self, seed):
        return random.random() * np.random.random()


class FromItsSpace(Dealt):
    def deal(self, seed):
        return self.observation_space.sample()[0]


class Emulated(Dealt):
    def deal(self, seed):
        time.sleep(0.0 if seed is None else 0.15)
        return 0.5


def episodes_of(env, **settings):
    """The seed and the number shown of each."""
    chunk, _ = play(env, 12, copies=2, job={"keep_infos": True}, **settings)
    return [(chunk.seeds[chunk.match[row]], chunk.obs["obs"][row][0]) for row in map(tuple, np.argwhere(chunk.first))]


@pytest.mark.parametrize("env", [Dealt, WithADefault, FromGlobals, FromItsSpace])
def test_each_episode_differs_and_its_seed_deals_it_again(env):
    episodes = episodes_of(env)
    assert episodes == episodes_of(env) and len({number for _, number in episodes}) == 12
    for (seed, before), number in episodes:
        game = env()
        Seeder(is_needed=True).seed([game.observation_space], seed)
        assert (before, number) == (0, game.deal(seed))


def test_a_default_seed_is_never_used_even_when_episodes_are_not_seeded():
    episodes = episodes_of(WithADefault, seed_episodes=False)
    assert len({number for _, number in episodes}) == 12
    assert sorted(seed.number for seed, _ in episodes) == sorted([*range(6)] * 2)


def test_a_batch_records_its_launch_seed_and_each_episode_s_number():
    episodes = episodes_of(batch_games.vector)
    assert len({seed.seed for seed, _ in episodes}) == 1
    assert all(seed.number == shown for seed, shown in episodes) and episodes[-1][1] >= 3


@pytest.mark.parametrize(("env", "is_seeded"), [(Dealt, None), (Emulated, False)])
def test_a_game_that_is_slow_to_seed_is_seeded_once(env, is_seeded):
    with opened(env) as game:
        assert not probe_game(game).loads and game.settings.seed_episodes is is_seeded


def test_generators_that_no_game_draws_from_cost_nothing():
    seeder = Seeder(is_needed=False)
    space = spaces.Dict(one=spaces.Discrete(2))
    seeder.seed([space], 0)
    seeder.watch([space])
    seeder.look()
    assert not seeder.is_needed
    space.sample()
    seeder.look()
    assert seeder.is_needed


class Prized(Dealt):
    prize = 1.0
    after_reset = staticmethod(lambda prize: prize)

    def deal(self, seed):
        self.prize = self.after_reset(self.prize)
        return 0.5


@pytest.mark.parametrize(
    ("prize", "after_reset", "is_kept"),
    [
        (5.3, int, True),
        (5.3, np.float32, True),
        (5.3, lambda _: 1.0, False),
        (0.8, lambda _: 0, False),
        (5, lambda _: None, False),
    ],
)
def test_a_reset_that_undoes_a_stage_is_refused(prize, after_reset, is_kept):
    env = type("Game", (Prized,), {"after_reset": staticmethod(after_reset)})
    stages = [{"set": {"prize": prize}}]
    if is_kept:
        assert not play(env, curriculum=stages)[1].faults
    else:
        with pytest.raises(InputError, match=rf"'prize' was set to {prize}, but reset\(\) changes it"):
            play(env, curriculum=stages)
