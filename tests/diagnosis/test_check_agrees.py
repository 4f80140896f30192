"""`check` advises what the manual does, refuses what `train` does, and promises no more than it saw."""

import gymnasium as gym
import numpy as np
import pytest
from core.support import opened
from diagnosis.flawed_games import Ferry, Fleet, Password, Race
from gymnasium import spaces
from off_policy.goal_games import Reach

import rollcage
from rollcage.dry_run import api
from rollcage.dry_run.forecast import Needs, Throughput, advice, forecast
from rollcage.probing.probe import probe_game


def said(env, seconds=0.2, **settings):
    result = rollcage.check(env, seconds=seconds, workers=0, **settings)
    return {(finding.level, finding.topic): finding.message for finding in result.findings}


@pytest.mark.parametrize(
    ("env", "settings", "advised"),
    [
        (Race, {}, "Use PPO, the default: its agents are rivals"),
        (Race, {"lineup": [{"seats": {"north": "main", "south": "random"}}]}, "Use --algo dqn"),
        (Fleet, {}, "Use --algo dqn"),
        (Password, {}, "Use PPO, the default, with --set net.memory=linear"),
    ],
)
def test_a_slow_game_is_not_advised_to_replay_against_rivals_or_without_memory(monkeypatch, env, settings, advised):
    def as_if_slow(game, trial, speed):
        return forecast(game, trial, Throughput(2e-3, 1, 1, waits=False))

    monkeypatch.setattr(api, "forecast", as_if_slow)
    assert said(env, seconds=60, **settings)["note", "advice"].startswith(advised)


class Camera(Ferry):
    observation_space = spaces.Box(0, 255, (64, 64, 3), np.uint8)
    action_space = spaces.Box(-1, 1, (2,), np.float32)

    def steer(self, action):
        return int(np.sign(action[0]))

    def view(self):
        return np.full((64, 64, 3), 30 * self.lane, np.uint8)


class KeepsItsRules(gym.Env):
    """It has goals, but no way to ask what another goal would pay."""

    def __init__(self):
        game = Reach()
        self.observation_space, self.action_space = game.observation_space, game.action_space
        self.reset, self.step = game.reset, game.step


@pytest.mark.parametrize(
    ("env", "seconds_per_step", "advised"),
    [(Camera, 1e-4, "Use PPO"), (Camera, 1.0, "Use --algo dreamer"), (KeepsItsRules, 1e-5, "Use PPO")],
)
def test_sac_is_not_advised_for_a_saving_that_was_never_measured(env, seconds_per_step, advised):
    with opened(env) as game:
        forecasts = forecast(game, probe_game(game), Throughput(seconds_per_step, 1, 1, waits=False))
    assert advice(forecasts, Needs()).startswith(advised)


class NoRewardForGoals(Reach):
    def compute_reward(self, achieved, desired, info):
        return None

    def step(self, action):
        return {"achieved_goal": self.place, "desired_goal": self.goal}, 0.0, True, False, {}


def test_goal_methods_are_tried_only_where_training_would_call_them():
    assert "compute_reward" in said(NoRewardForGoals, algo="sac")["error", "game"]
    assert ("error", "game") not in said(NoRewardForGoals, algo="sac", sac={"hindsight": 0})
    assert ("error", "game") not in said(Reach, algo="sac")


def shown(steps):
    """One demonstration, with no final observation."""
    return [rollcage.Episode(np.zeros((steps, 2), np.float32), np.zeros(steps, np.int64), rewards=np.ones(steps))]


@pytest.mark.parametrize(
    "settings",
    [
        {"algo": "dqn", "data": shown(steps=2)},
        {"algo": "dreamer", "dreamer": {"length": 8}, "data": shown(steps=9)},
        {"algo": "bc", "data": shown(steps=1)},
    ],
)
def test_check_takes_the_fewest_demonstrations_that_training_would(settings):
    assert ("error", "game") not in said(Ferry, **settings)


class BadState(Fleet):
    state_space = spaces.Box(0, 1, (4,), np.float32)

    def state(self):
        return np.zeros(3, np.float32)


@pytest.mark.parametrize(
    ("env", "settings", "words"),
    [
        (Fleet, {"lineup": [{"seats": {"east": "random"}}]}, "east"),
        (Fleet, {"lineup": [{"seats": {"*": "random"}}]}, "No policy in the lineup is learning"),
        (Ferry, {"start_from": "no-such-run"}, "no-such-run"),
        (Ferry, {"data": "no-such-recording"}, "no-such-recording"),
        (Ferry, {"eval": {"every": 100, "function": "no_such_file.py:score"}}, "no_such_file"),
        (Ferry, {"algo": "dqn", "data": shown(steps=1)}, "No demonstration says what an action led to"),
        (Ferry, {"algo": "dreamer", "dreamer": {"length": 8}, "data": shown(steps=8)}, "too few for one of Dreamer's"),
        (Ferry, {"bc": {"min_return": 1}}, "Give --data too"),
        (Ferry, {"algo": "bc"}, "Cloning needs episodes"),
        (Ferry, {"algo": "bc", "data": shown(steps=3), "bc": {"min_return": 9}}, "nothing to learn from"),
        (BadState, {"ppo": {"central_critic": True}}, "(3,)"),
    ],
)
def test_check_refuses_what_training_would(env, settings, words):
    assert words in said(env, **settings)["error", "game"]


def test_a_game_that_repeats_only_its_first_episode_is_not_said_to_repeat():
    class SeedsOnce(Ferry):
        limit = 40

        def reset(self, *, seed=None, options=None):
            self.is_fresh = not getattr(self, "has_ended", False)
            self.has_ended = False
            return super().reset(seed=seed if self.is_fresh else int(np.random.default_rng().integers(2**31)))

        def step(self, action):
            obs, reward, _, self.has_ended, info = super().step(action)
            return obs, reward, False, self.has_ended, info

    assert "and then different play" in said(SeedsOnce, seconds=60)["warning", "seeding"]


def test_a_window_that_cannot_be_shut_is_named():
    class Windowed(Ferry):
        def __init__(self):
            self.render_mode = "human"

    findings = rollcage.check(Windowed, seconds=0.2, workers=0).findings
    assert sum("render_mode" in finding.message for finding in findings) == 1
