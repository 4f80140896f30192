"""Training on a fixed number of generated levels."""

import gymnasium as gym
import numpy as np
import pytest
from gymnasium import spaces
from helpers import lines

import rollcage
from rollcage.runs.checkpoints import Checkpoints
from rollcage.training.hooks import level_replay
from rollcage.training.hooks.level_replay import LevelOdds

QUICK = {"workers": 0, "quiet": True}


class Quiz(gym.Env):
    """One level in fifty asks five questions, whose answers must be learned by heart. The rest are won by waiting."""

    observation_space = spaces.Discrete(101)
    action_space = spaces.Discrete(4)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.is_hard = seed % 50 == 0
        self.questions = 1 + seed // 50 % 20 * 5 + np.arange(5)
        self.answers = self.np_random.integers(4, size=5)
        self.turn = 0
        return self.questions[0] * self.is_hard, {}

    def step(self, action):
        reward = (action == self.answers[self.turn] or not self.is_hard) / 5
        self.turn += 1
        return self.questions[self.turn % 5] * self.is_hard, reward, self.turn == 5, False, {}


def answered(run, levels):
    """The share of the hard levels' questions that it gets right, as it samples."""
    policy, env = rollcage.load(run), Quiz()
    chances = []
    for seed in range(0, levels, 50):
        env.reset(seed=seed)
        chances += list(policy.probabilities(env.questions)[np.arange(5), env.answers])
    return np.mean(chances)


def test_a_level_is_drawn_as_its_return_varies_and_an_unknown_one_as_the_best():
    levels = LevelOdds(4, {})
    assert levels.odds().tolist() == [0.25] * 4
    for seed, total_reward in [(0, 5), (0, 5), (1, 0), (1, 10), (1, 3), (2, 1), (2, 7), (3, 9)]:
        levels.add(seed, total_reward)
    assert levels.spreads[:3].tolist() == pytest.approx([0, 0.7 * 10, 6])  # level 1 had moved to 3
    assert levels.odds().tolist() == pytest.approx([0.075 + 0.7 * each / 20 for each in (0, 7, 6, 7)])
    assert LevelOdds(2, vars(levels)).spreads.tolist() == [0, 7]
    assert np.isnan(LevelOdds(5, vars(levels)).returns[4])


@pytest.mark.parametrize("is_uniform", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_rare_levels_that_teach_are_learned_which_uniform_draws_fail_to_do(tmp_path, monkeypatch, is_uniform):
    if is_uniform:
        monkeypatch.setattr(level_replay, "_UNIFORM_SHARE", 1.0)
    run = rollcage.train(Quiz, steps=12_000, out=tmp_path, level_seeds=300, **QUICK)
    assert (answered(run, 300) > 0.8) != is_uniform
    returns = [line["mean_return"] for line in lines(tmp_path / "metrics.jsonl") if "mean_return" in line]
    assert min(returns[len(returns) // 4 :]) > 0.93  # at least 49 levels in 50 are won, however seldom they are drawn


class HardQuiz(Quiz):
    def reset(self, *, seed=None, options=None):
        return super().reset(seed=50 * seed)


@pytest.mark.slow
def test_it_trains_on_those_seeds_alone_reports_the_gap_and_resumes(tmp_path, capfd):
    rollcage.train(HardQuiz, steps=10_000, out=tmp_path, level_seeds=3, workers=0, record=True)
    assert {each.seed for each in rollcage.read_episodes(tmp_path)} == {0, 1, 2}
    last = lines(tmp_path / "metrics.jsonl")[-1]
    assert last["seen/mean_return"] == 1 and last["unseen/mean_return"] < 0.4
    assert "Raise level_seeds to close it." in capfd.readouterr().err
    rollcage.resume(tmp_path, 10_001, HardQuiz, level_seeds=4, quiet=True)
    assert Checkpoints(tmp_path).load(for_training=True).training["#levels"]["returns"][:3].min() > 0.8


def test_a_game_without_a_seed_for_each_episode_is_refused(tmp_path):
    for settings in ({"batched": True}, {"seed_episodes": False}):
        with pytest.raises(rollcage.InputError, match="level_seeds needs a seed for each episode"):
            rollcage.train("CartPole-v1", out=tmp_path, level_seeds=9, **settings, **QUICK)


class Unseeded(Quiz):
    def reset(self):
        return super().reset(seed=1)


def test_a_game_whose_reset_takes_no_seed_is_named(tmp_path):
    rollcage.train(Unseeded, steps=512, out=tmp_path, level_seeds=9, **QUICK)
    assert "reset() takes no seed" in (tmp_path / "events.jsonl").read_text()
