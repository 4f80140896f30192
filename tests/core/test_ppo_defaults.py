"""The defaults that keep PPO from settling before it has found anything."""

import gymnasium as gym
import numpy as np
import pytest
from core.test_ppo import chunks_of, learner_for
from games import Dial, Signal

import rollcage
from rollcage.algos.ppo import algorithm as ppo
from rollcage.settings.loading import build_settings, to_config
from rollcage.spaces.compile import compile_role
from rollcage.spaces.game import GameSpec

SPEC = GameSpec.of("test", {"agent": compile_role(Signal.observation_space, Signal.action_space)})


def planned(settings):
    return ppo.plan(build_settings({"envs": 8}, settings), SPEC).settings


@pytest.mark.parametrize(
    ("steps", "rollout", "minibatch"), [(None, 256, 256), (300_000, 256, 128), (100_000, 256, 64), (6_000, 32, 64)]
)
def test_a_short_run_takes_smaller_steps_and_more_of_them(steps, rollout, minibatch):
    found = planned({"steps": steps}).ppo
    assert (found.rollout, found.minibatch) == (rollout, minibatch)


@pytest.mark.parametrize(
    ("settings", "prefers_cpu"), [({}, True), ({"net.hidden": [256, 256]}, False), ({"ppo.minibatch": 2048}, False)]
)
def test_only_a_small_gradient_step_is_kept_off_the_gpu(settings, prefers_cpu):
    assert ppo.plan(build_settings({"envs": 8}, settings), SPEC, on_gpu=True).prefers_cpu == prefers_cpu


@pytest.mark.parametrize(
    ("settings", "entropy", "target"),
    [
        ({}, 0, {"start": 0.7, "end": 0}),
        ({"ppo.entropy": 0.0}, 0, 0),  # as every config of an earlier release has it
        ({"ppo.entropy": 0.1}, 0.1, 0),
        ({"ppo.entropy": 0.1, "ppo.entropy_target": 0.5}, 0.1, 0.5),
        ({"start_from": "clone"}, 0, 0),
        ({"policies.agent.run": "clone"}, 0, 0),
    ],
)
def test_the_entropy_target_is_for_new_policies_whose_bonus_was_left_unset(settings, entropy, target):
    new = planned(settings)
    resumed = planned(to_config(new))
    assert (new.ppo.entropy, new.ppo.entropy_target) == (entropy, target)
    assert resumed.ppo == new.ppo


@pytest.mark.parametrize(("given", "target"), [({}, {"start": 0.7, "end": 0}), ({"ppo.entropy_target": 0.1}, 0.1)])
def test_a_trained_policy_that_gains_options_explores_again(given, target):
    plan = ppo.plan(build_settings({"envs": 8, "start_from": "clone"}, given), SPEC)
    assert plan.with_new_options().own.entropy_target == target


@pytest.mark.parametrize(
    ("agents", "turn_based", "target"), [("ab", True, (0.8, 0.4)), ("ab", False, (0.7, 0)), ("a", True, (0.7, 0))]
)
def test_agents_that_take_turns_keep_their_choices_open_to_the_end(agents, turn_based, target):
    spec = GameSpec.of("test", dict.fromkeys(agents, SPEC.roles[0]), turn_based=turn_based)
    found = ppo.plan(build_settings({"envs": 8}), spec).settings.ppo.entropy_target
    assert (found["start"], found["end"]) == target


@pytest.fixture(scope="module")
def unpaid():
    """A learner with a choice and a real number, its first state, and a chunk with no reward."""
    learner = learner_for(Dial, steps=100, ppo={"entropy_target": {"start": 0.9, "end": 0.1}, "lr": 0.01})
    [chunk] = chunks_of(Dial, learner)
    chunk.reward[:] = 0
    return learner, learner._state, chunk


def test_nothing_is_learned_before_the_first_reward(unpaid):
    learner, state, chunk = unpaid
    learner._state = state
    assert learner.learn(chunk, 0, 100)["entropy_weight"] == 0
    np.testing.assert_array_equal(learner._state.weights, state.weights)


def test_a_shortfall_opens_the_choices_again_and_leaves_real_numbers_alone(unpaid):
    learner, state, _ = unpaid
    params = learner._packing.unpack(np.array(state.weights))
    output = learner._network.actor.output
    params |= {f"{output}.w": 0 * params[f"{output}.w"], f"{output}.b": np.log(np.float32([18, 1, 1, 1]))}
    learner._state = state._replace(weights=learner._packing.pack(params))
    [chunk] = chunks_of(Dial, learner)
    chunk.reward[:] = 0
    metrics = learner.learn(chunk, 25, 100)
    share = -(0.9 * np.log(0.9) + 0.1 * np.log(0.05)) / np.log(3)
    assert (metrics["entropy_share"], metrics["entropy_weight"]) == pytest.approx((share, 0.7 - share), abs=1e-5)
    assert learner.learn(chunks_of(Dial, learner)[0], 25, 100)["entropy_share"] > share + 0.05
    learner._state = state._replace(weights=learner._packing.pack(params))
    learner.learn(chunk, 25, 100)
    np.testing.assert_array_equal(learner.policy().arrays["log_std"], params["log_std"])


class Corridor(gym.Env):
    """Twelve more steps forward than back, within 20, pay 1. Chance seldom manages that."""

    observation_space = gym.spaces.Box(-20, 12, (1,), np.float32)
    action_space = gym.spaces.Discrete(2)

    def reset(self, *, seed=None, options=None):
        self.place = 0
        self.turn = 0
        return np.float32([0]), {}

    def step(self, action):
        self.place += 1 if action else -1
        self.turn += 1
        is_won = self.place == 12
        return np.float32([self.place]), float(is_won), is_won, self.turn == 20, {}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_a_rare_reward_is_waited_for(tmp_path, seed):
    assert rollcage.train(Corridor, steps=60_000, out=tmp_path, seed=seed, workers=0, quiet=True).mean_return > 0.9


@pytest.mark.slow
def test_first_rewards_outlast_the_critics_noise(tmp_path):
    """With advantages of any size standardised, this seed's policy drifts off, and is never paid again."""
    run = rollcage.train("minigrid:MiniGrid-DoorKey-5x5-v0", steps=100_000, out=tmp_path, seed=2, quiet=True)
    assert run.mean_return > 0.9


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_self_play_remembers_how_to_answer_poor_moves(tmp_path, seed):
    run = rollcage.train("pettingzoo.classic.tictactoe_v3:env", steps=300_000, out=tmp_path, seed=seed, quiet=True)
    result = rollcage.evaluate(run, episodes=1000, seats={"player_1": "random"}, quiet=True)
    assert np.mean(np.less(result.returns, 0)) < 0.01


@pytest.mark.slow
def test_pendulum_is_learned_in_100k_steps(tmp_path):
    run = rollcage.train("Pendulum-v1", steps=100_000, out=tmp_path, workers=0, quiet=True)
    assert rollcage.evaluate(run, episodes=20).mean_return > -200
