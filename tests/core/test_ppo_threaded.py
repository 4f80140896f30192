"""The update in parts and threads, against the one compiled call."""

import jax
import numpy as np
import pytest
from core.test_ppo import Busy, chunks_of, learner_for
from games import Dial

from rollcage.algos.ppo import learner as learner_module
from rollcage.algos.ppo.threaded import UpdateByGroups, UpdateByRows, count_parts

NET = {"features": 8, "grid_channels": 2}


@pytest.fixture
def every_encoder_is_heavy(monkeypatch):
    monkeypatch.setattr("rollcage.nets.encoder._HEAVY", 0)


def test_parts_are_small_enough_and_shared_evenly():
    assert [count_parts(count, 32) for count in (1, 32, 33, 64, 65, 256)] == [1, 1, 2, 2, 4, 8]


@pytest.mark.usefixtures("every_encoder_is_heavy")
@pytest.mark.parametrize(
    ("net", "ppo", "steps"),
    [
        ({}, {"minibatch": 10}, 6),
        ({"memory": "gru", "memory_size": 4}, {"minibatch": 12, "sequence": 3, "target_kl": 1e-9}, 1),
    ],
    ids=["padded minibatches", "memory and a KL stop"],
)
def test_parts_in_threads_learn_what_one_call_does(monkeypatch, net, ppo, steps):
    settings = {"net": NET | net, "ppo": ppo | {"epochs": 2, "lr": 1e-2}}
    threaded = learner_for(Busy, **settings)
    monkeypatch.setattr(learner_module, "on_one_cpu", lambda: False)
    whole = learner_for(Busy, **settings)
    in_threads = threaded._update
    assert isinstance(in_threads, UpdateByRows) and not isinstance(whole._update, UpdateByRows)

    def in_four_parts(state, stats, batch, order, *rest):
        padded = np.pad(order, ((0, 0), (0, 0), (0, 0), (0, -order.shape[3] % 4)), constant_values=-1)
        return in_threads(state, stats, batch, np.concatenate(np.split(padded, 4, axis=3), axis=1), *rest)

    threaded._update = in_four_parts
    monkeypatch.setattr("rollcage.algos.ppo.threaded.PART_ROWS", 5)  # for the values, whose last part wraps round
    [chunk] = chunks_of(Busy, whole)
    expected = whole.learn(chunk, 0, 100)
    assert expected["gradient_steps"] == steps
    assert threaded.learn(chunk, 0, 100) == pytest.approx(expected, abs=1e-4)
    for ours, theirs in zip(jax.tree.leaves(threaded._state), jax.tree.leaves(whole._state), strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-4)


@pytest.mark.usefixtures("every_encoder_is_heavy")
def test_an_update_that_is_not_finite_leaves_the_old_state_whole():
    learner = learner_for(Busy, net=NET, ppo={"epochs": 1, "normalise_returns": False})
    weights = np.array(learner._state.weights)
    [chunk] = chunks_of(Busy, learner)
    chunk.reward[:] = 1e30
    assert learner.learn(chunk, 0, 100)["discarded"] == 1
    np.testing.assert_array_equal(learner._state.weights, weights)


def test_actor_and_critic_on_a_thread_each_learn_what_one_call_does(monkeypatch):
    ppo = {"epochs": 2, "minibatch": 10, "lr": 1e-2, "max_grad_norm": 0.01, "entropy_target": 1.0}
    whole = learner_for(Dial, ppo=ppo)
    monkeypatch.setattr(learner_module, "_LEAST_FOR_THREADS", 0)
    apart = learner_for(Dial, ppo=ppo)
    assert isinstance(apart._update, UpdateByGroups) and not isinstance(whole._update, UpdateByGroups)
    for chunk in chunks_of(Dial, whole, 2):
        assert apart.learn(chunk, 0, 100) == pytest.approx(whole.learn(chunk, 0, 100), abs=1e-4)
    for ours, theirs in zip(jax.tree.leaves(apart._state), jax.tree.leaves(whole._state), strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-5)


@pytest.mark.parametrize("settings", [{"ppo.target_kl": 0.1}, {"net.memory": "gru"}, {"real_time": 10}])
def test_some_settings_keep_actor_and_critic_in_one_call(monkeypatch, settings):
    monkeypatch.setattr(learner_module, "_LEAST_FOR_THREADS", 0)
    assert not isinstance(learner_for(Dial, **settings)._update, UpdateByGroups)
