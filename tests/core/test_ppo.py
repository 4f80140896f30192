import math
from pathlib import Path
from types import SimpleNamespace

import gymnasium as gym
import numpy as np
import pytest
from core.support import playing
from games import Signal
from hypothesis import given
from hypothesis import strategies as st

from rollcage.algos.common.moments import RunningMoments
from rollcage.algos.interface import Context
from rollcage.algos.ppo import algorithm as ppo
from rollcage.algos.ppo.learner import Minibatches
from rollcage.algos.ppo.update import PPOUpdate, ReturnScale, RowTargets, advantages
from rollcage.device.selection import on_best_device
from rollcage.settings.loading import build_settings
from rollcage.spaces.compile import compile_role
from rollcage.spaces.game import GameSpec
from rollcage.workers.messages import Player


def column(*values):
    return np.array(values, np.float32)[:, None]


def learner_for(env, **settings):
    role = compile_role(env.observation_space, env.action_space)
    plan = ppo.plan(build_settings({"envs": 2, "ppo.rollout": 12}, settings), GameSpec.of("test", {"agent": role}))
    return on_best_device("cpu", lambda: ppo.build(Context("main", role, plan, 2, (0,), Path())), print)


def chunks_of(env, learner, count=1):
    with playing(env, 12, copies=2, player=Player("main", 0, learner.policy().actor(), learns=True)) as (more, _):
        return [more().chunks[0] for _ in range(count)]


def test_advantages_against_hand_worked_values():
    # A termination after row 1, a truncation after row 2 (final value 8), and the rollout's end after row 4 (value 2).
    reward, value = column(1, 2, 3, 4, 5), column(4, 2, 6, 1, 4)
    found = advantages(reward, value, column(0, 1, 1, 0, 1) > 0, column(9, 0, 8, 9, 2), gamma=0.5, lam=0.5)
    assert found.ravel().tolist() == [(1 + 1 - 4) + 0.25 * 0, 2 - 2, 3 + 4 - 6, (4 + 2 - 1) + 0.25 * 2, 5 + 1 - 4]


def test_the_return_scale_restarts_with_each_episode_and_skips_padding():
    scale = ReturnScale(RunningMoments(0.0, 0.0, 0.0), np.zeros(1, np.float32))
    scale = scale.update(column(2, 2, 99), column(1, 0, 0) > 0, column(1, 1, 0) > 0, gamma=0.5)
    scale = scale.update(column(2, 7), column(0, 1) > 0, column(1, 1) > 0, gamma=0.5)
    returns = [2, 3, 3.5, 7]
    assert scale.moments == pytest.approx((4, np.mean(returns), np.var(returns)))


@given(*[st.integers(1, 9)] * 3, st.integers(1, 40), st.none() | st.integers(1, 8), st.floats(0.1, 1))
def test_each_epoch_shows_each_valid_row_once(ticks, seats, length, size, rows_per_part, share):
    rng = np.random.default_rng(0)
    valid = rng.random(ticks * seats) < share
    valid[0] = True
    order, count = Minibatches(ticks, seats, length, size, 2, rows_per_part).draw(rng, valid)
    for epoch in np.split(order[:count], 2):
        rows = epoch[epoch >= 0]
        assert sorted(rows[valid[rows]]) == np.flatnonzero(valid).tolist()
    assert (order >= 0).sum((1, 2, 3)).max() <= size
    later, earlier = order[:, :, 1:], order[:, :, :-1]
    assert (later - earlier == seats)[later >= 0].all()


class Busy(Signal):
    """Masks, mixed actions, a grid and a vector, with episodes that span rollouts."""

    observation_space = gym.spaces.Dict(lamp=Signal.observation_space, map=gym.spaces.Box(0, 1, (4, 4, 2)))
    action_space = gym.spaces.Tuple((gym.spaces.Discrete(3), gym.spaces.Box(-1, 1, (2,))))

    def show(self):
        return {"lamp": super().show(), "map": self.np_random.random((4, 4, 2), np.float32)}

    def action_masks(self):
        return np.arange(3) != self.lamp

    def grade(self, action):
        return float(action[0])


@pytest.mark.parametrize("memory", ["lstm", "gru", "linear"])
def test_the_learner_sees_exactly_what_the_actor_saw(memory):
    """Any slip in resets, stored memory, stacked frames or masks would show as divergence before the first step."""
    net = {"memory": memory, "memory_size": 8, "frame_stack": 2, "normalise": False, "features": 8, "grid_channels": 2}
    learner = learner_for(Busy, net=net, ppo={"lr": 0, "sequence": 4, "minibatch": 12, "epochs": 1})
    learner._state = learner._state._replace(weights=learner._state.weights * 4)
    chunks = chunks_of(Busy, learner, 3)
    assert all(learner.learn(chunk, 0, 100)["kl"] < 1e-7 for chunk in chunks)
    chunks[0].first[3] = True
    assert learner.learn(chunks[0], 0, 100)["kl"] > 1e-6


@pytest.fixture(scope="module")
def one_step():
    learner = learner_for(Signal, ppo={"epochs": 1, "gamma": 0, "normalise_returns": False, "lr": 0})
    return learner, learner._state, chunks_of(Signal, learner)[0]


def test_the_clipped_loss_against_hand_worked_values(one_step):
    learner, state, chunk = one_step
    learner._state = state._replace(weights=state.weights * 0)  # every action has probability 1/3, every value is 0
    # Advantages of ±1, each with ratios of 2 and of 1/2.
    chunk.action[:], chunk.reward[:] = 0, [1, -1]
    chunk.extras["outputs"][:6], chunk.extras["outputs"][6:] = (
        np.log([1 / 6, 1 / 3, 1 / 2]),
        np.log([2 / 3, 1 / 6, 1 / 6]),
    )
    metrics = learner.learn(chunk, 0, 100)
    assert metrics["policy_loss"] == pytest.approx(-(1.2 - 2 + 0.5 - 0.8) / 4, abs=1e-5)
    assert metrics["kl"] == pytest.approx((1 - math.log(2) - 0.5 + math.log(2)) / 2, abs=1e-5)
    assert (metrics["value_loss"], metrics["entropy"], metrics["clip_fraction"]) == pytest.approx((1, math.log(3), 1))


@pytest.mark.parametrize(
    ("spread", "normalise_returns", "expected"), [(3, True, 1), (0.01, True, 0.1), (0.01, False, 1)]
)
def test_advantages_are_standardised_unless_they_are_mere_noise(spread, normalise_returns, expected):
    update = PPOUpdate(None, None, None, (), SimpleNamespace(normalise_returns=normalise_returns), seats=1)
    advantage = 0.5 + spread * np.array([1, -1, 1, -1, 99])
    targets = np.stack(RowTargets([1, 1, 1, 1, 0], *np.zeros((2, 5)), advantage, np.zeros(5)), axis=1)
    found = update.minibatch(targets, np.arange(5)[None]).advantage[0, :4]
    assert found.tolist() == pytest.approx([expected, -expected] * 2, rel=1e-4)


def test_a_critics_large_gradient_leaves_the_actors_alone():
    """After one step, Adam's first moment is a tenth of the clipped gradient."""
    learner = learner_for(Signal, ppo={"epochs": 1, "normalise_returns": False, "max_grad_norm": 1e-3})
    [chunk] = chunks_of(Signal, learner)
    chunk.reward += 1000
    learner.learn(chunk, 0, 100)
    actor, critic = np.split(np.asarray(learner._state.optimiser.mu), [learner._actor_packing.size])
    assert [np.linalg.norm(actor), np.linalg.norm(critic)] == pytest.approx([1e-4, 1e-4], rel=1e-3)


def test_a_non_finite_update_is_discarded(one_step):
    learner, state, chunk = one_step
    learner._state, chunk.reward[:] = state, 1e30
    assert learner.learn(chunk, 0, 100)["discarded"] == 1
    assert np.array_equal(learner._state.weights, state.weights) and learner._state.optimiser.steps == 0


def test_the_kl_stop_ends_an_update_early():
    learner = learner_for(Signal, ppo={"epochs": 50, "lr": 0.01, "target_kl": 0.005, "value_clip": 0.2})
    assert 1 <= learner.learn(chunks_of(Signal, learner)[0], 0, 100)["gradient_steps"] < 20
