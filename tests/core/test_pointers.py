"""An action that picks a place in a list."""

import numpy as np
import pytest
from core.signs import Cards, CardsWithStake, learned
from core.support import untrained
from core.test_transfer import made_up, outputs
from dreamer.parts import tiny_agent
from gymnasium import spaces

import rollcage
from rollcage.spaces.compile import compile_role

HAND = spaces.Sequence(spaces.Box(0, 9, (1,)), stack=True)


def hand(*cards, capacity=32):
    return {
        "count": np.int32([len(cards)]),
        "obs": np.pad(np.float32(cards), (0, capacity - len(cards)))[None, :, None],
    }


@pytest.mark.parametrize(
    ("action", "label", "expected"),
    [
        (spaces.Discrete(4), ("action", 0, 0, 1), [5, 7, 2, 0]),
        (spaces.Discrete(2), ("action", 0, 0, 1), [5 * 4 / 9, 7 * 4 / 9]),
        (spaces.Discrete(5), ("action", 0, 2, 1), [0, 0, 5, 7, 2]),
        (spaces.Discrete(6), ("action", 0, 1, 2), [0, 5, 0, 7, 0, 2]),
        (spaces.MultiDiscrete([2, 3]), ("action", 1, 0, 1), [0, 0, 5, 7, 2]),
        (spaces.MultiBinary(3), ("action", "each", 1), [0, 5, 0, 7, 0, 2]),
    ],
    ids=[
        "places",
        "two places of three, faintly",
        "after two moves",
        "two verbs",
        "a second choice",
        "a flag for each",
    ],
)
def test_each_option_gets_the_score_of_its_thing(action, label, expected):
    policy = untrained(HAND, action)
    [pointer] = policy.actor().network.pointers.each
    arrays = policy.arrays
    for name in arrays:
        if name.startswith("actor."):
            arrays[name] = np.zeros_like(arrays[name])
    arrays["actor.pointer0.gain"][:] = 1
    arrays["actor.pointer0.thing.w"][0, 0] = arrays["actor.pointer0.hidden.w"][0, 0] = 1
    arrays["actor.pointer0.scores.w"][0, pointer.labels.index(label)] = 1
    assert policy.actor().decide(np, hand(5, 7, 2), None, {}, None).outputs[0] == pytest.approx(expected)


def test_dreamer_reads_and_predicts_in_order_only_a_list_that_its_action_could_pick_from():
    encoder = tiny_agent(HAND, spaces.Discrete(3)).encoder
    [things] = encoder.by_key.values()
    params = encoder.init(np.random.default_rng(0))

    def arranged(*cards):
        return things.arrange(np, hand(*cards), lambda _, x: x)

    assert things(np, params, arranged(5, 7), None)[0, -6:].tolist() == [5, 1, 7, 1, 0, 0]
    assert not things(np, params, arranged(5, 7, 2, 1), None)[0, -6:].any()
    guess = np.float32([[5, 7, *[0] * 30, np.log(3) / 2, 5, 1, 7, 1, 0, 0]])
    assert things.prediction_error(np, guess, arranged(5, 7)) == pytest.approx(0, abs=1e-6)
    assert things.prediction_error(np, guess, arranged(7, 5)) == pytest.approx(4 + 4)


@pytest.mark.parametrize("algo", ["ppo", "dqn", "sac", "dreamer"])
def test_no_weight_depends_on_a_list_s_capacity(algo):
    choice = spaces.Discrete(40)
    action = spaces.Tuple([choice, spaces.Box(-1, 1, (1,))]) if algo == "sac" else choice
    policy = made_up(compile_role(HAND, action), {"algo": algo})
    larger = policy.with_capacity(64)
    fresh = made_up(larger.role, {"algo": algo})
    assert {name: each.shape for name, each in fresh.arrays.items()} == {
        name: each.shape for name, each in policy.arrays.items()
    }

    def of(policy, capacity):
        obs = {name: array.repeat(4, axis=0) for name, array in hand(5, 7, 2, capacity=capacity).items()}
        return outputs(policy, [obs]).outputs

    assert of(larger, 64) == pytest.approx(of(policy, 32), abs=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "arguments", "algo", "steps"),
    [
        (Cards, {"cards": 30, "others": 2}, "ppo", 10_000),
        (Cards, {"cards": 30}, "dqn", 5000),
        (CardsWithStake, {"cards": 10}, "sac", 2500),
        (Cards, {"cards": 3}, "dreamer", 2500),
    ],
)
def test_every_algorithm_learns_to_pick(tmp_path, game, arguments, algo, steps):
    assert learned(game, algo, steps, tmp_path, env_args=arguments) >= 0.9


@pytest.mark.slow
def test_a_clone_learns_to_pick(tmp_path):
    game = Cards(cards=30)
    episodes = []
    for seed in range(300):
        obs, _ = game.reset(seed=seed)
        episodes.append(rollcage.Episode(observations=[obs, obs], actions=[game.sign], rewards=[1.0], terminated=True))
    assert learned(Cards, "bc", None, tmp_path, data=episodes, env_args={"cards": 30}) >= 0.9


@pytest.mark.slow
@pytest.mark.parametrize(
    ("algo", "settings"),
    [("ppo", {"rollout": 16}), ("dreamer", {"batch": 4, "length": 4, "horizon": 2, "train_ratio": 4})],
)
def test_a_run_resumes_with_a_larger_capacity(tmp_path, algo, settings):
    first = rollcage.train(Cards, algo, 128, tmp_path, workers=0, max_items=3, quiet=True, **{algo: settings})
    assert rollcage.resume(first, 256, Cards, max_items=8, quiet=True).steps >= 256
    assert "up to 8" in repr(rollcage.load(tmp_path))
