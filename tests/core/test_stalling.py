"""Policies whose likeliest action never ends a match."""

import numpy as np
import pytest
from games import Signal
from gymnasium import spaces
from helpers import lines

import rollcage
from rollcage.evaluation.matches import longest_match

SMALL = {"workers": 0, "ppo": {"rollout": 64}, "quiet": True}


class Door(Signal):
    """Opens for two different presses in a row. It shows nothing, so greedy play repeats one press for ever."""

    action_space = spaces.Discrete(2)

    def reset(self, **options):
        self.pressed = None
        return np.zeros(3, np.float32), {}

    def step(self, action):
        is_open = self.pressed not in (None, action)
        self.pressed = action
        return np.zeros(3, np.float32), 1.0 if is_open else -0.01, is_open, False, {}


def test_a_match_that_never_ends_is_cut(tmp_path, capfd):
    run = rollcage.train(Door, steps=1024, out=tmp_path / "run", eval={"every": 512, "episodes": 1}, **SMALL)
    assert lines(run.path / "metrics.jsonl")[0]["eval/mean_length"] == 5000

    stored = rollcage.train(f"{__file__}:Door", steps=1024, out=tmp_path / "stored", **SMALL)
    result = rollcage.evaluate(stored, episodes=2, sample=False, record=tmp_path / "episodes")
    assert (result.cut, result.mean_length, result.mean_return) == (2, 5000, pytest.approx(-50))
    assert [episode.ending for episode in rollcage.read_episodes(tmp_path / "episodes")] == ["truncated"] * 2
    assert "was cut" in capfd.readouterr().err

    sampled = rollcage.evaluate(stored)
    assert sampled.cut == 0 and sampled.mean_return > 0.9 and "was cut" not in capfd.readouterr().err


def test_the_cut_comes_long_after_any_training_match_and_a_time_limit_replaces_it():
    assert longest_match(None, longest_in_training=27_000) == 270_000
    assert longest_match(None, longest_in_training=0) == 50_000
    assert longest_match(10**6, longest_in_training=5) is None


class Arena:
    """Its agent lives for 50 steps at a time, in a match of 6,000."""

    possible_agents = ["a"]
    observation_space, action_space = Signal.observation_space, Signal.action_space

    def reset(self, seed=None, options=None):
        self.time = 0
        return {"a": np.zeros(3, np.float32)}, {}

    def step(self, actions):
        self.time += 1
        dies = "a" in actions and self.time % 50 == 0
        ended = {"a": dies, "__all__": self.time == 6000}
        return {"a": np.zeros(3, np.float32)}, dict.fromkeys(actions, 1.0), ended, {"__all__": False}, {}


def test_a_long_match_of_short_lives_is_played_whole(tmp_path):
    run = rollcage.train(f"{__file__}:Arena", steps=6200, envs=1, out=tmp_path, workers=0, quiet=True)
    assert rollcage.evaluate(run, episodes=1).cut == 0
