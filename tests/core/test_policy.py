import dataclasses

import numpy as np
import pytest
from core.support import untrained
from gymnasium import spaces

from rollcage import InputError, Policy

REALS = spaces.Box(-np.inf, np.inf, (2,))


def policy_for(observation_space, action_space=REALS, **net):
    return Policy(untrained(observation_space, action_space, net=net), seed=0)


@pytest.mark.parametrize("shape", [(3,), (1,), (1, 6, 2)])
def test_the_spec_tells_one_observation_from_a_batch(shape):
    policy = policy_for(spaces.Box(0, 1, shape), memory="lstm")
    assert policy.act(np.ones(shape))[0].shape == (2,)
    assert [policy.act(np.ones((batch, *shape)))[0].shape for batch in (1, 5)] == [(1, 2), (5, 2)]
    assert policy.act(np.ones((1, *shape)), batched=False)[0].shape == (2,)


def test_spare_axes_from_training_mean_one_observation():
    policy = Policy(dataclasses.replace(untrained(spaces.Box(0, 1, (3,)), REALS), given_shapes={"obs": (1, 3)}))
    assert [policy.act(np.ones(shape))[0].shape for shape in [(1, 3), (4, 1, 3)]] == [(2,), (4, 2)]
    assert policy.act(np.ones((1, 3)), batched=True)[0].shape == (1, 2)


def test_a_list_of_dict_observations_is_a_batch():
    policy = policy_for(spaces.Dict(a=spaces.Discrete(3), b=spaces.Box(0, 1, (2,))))
    listed, _ = policy.act([{"a": 0, "b": [0, 1]}, {"a": 2, "b": [1, 1]}])
    assert np.array_equal(listed, policy.act({"a": [0, 2], "b": [[0, 1], [1, 1]]})[0])
    with pytest.raises(InputError, match="same number of rows"):
        policy.act({"a": [0, 2, 1], "b": [[0, 1], [1, 1]]})


@pytest.mark.parametrize("net", [{"memory": "lstm"}, {"memory": "gru"}, {"frame_stack": 3}])
def test_state_carries_the_past_until_a_row_is_marked_first(net):
    policy, obs = policy_for(spaces.Box(0, 1, (3,)), **net), np.ones((2, 3))
    fresh, state = policy.act(obs)
    later, _ = policy.act(obs, state, first=[True, False])
    assert np.allclose(later[0], fresh[0]) and not np.allclose(later[1], fresh[1], atol=1e-3)
    with pytest.raises(InputError, match="a batch of 1 needs"):
        policy.act(obs[0], state)


@pytest.mark.parametrize("obs, words", [([1, 2], r"\(2,\).*\(3,\)"), ([1, np.nan, 0], "nan"), ({"a": 1}, "numeric")])
def test_a_wrong_observation_gets_a_plain_error(obs, words):
    with pytest.raises(InputError, match=words):
        policy_for(spaces.Box(0, 1, (3,))).act(obs)


@pytest.mark.parametrize(
    ("space", "good", "bad", "words"),
    [
        (spaces.Discrete(3), 2, 3, r"'obs' holds 3, which is outside Discrete\(3\)"),
        (spaces.Discrete(3, start=1), [1, 3], [1, 0], "holds 0"),
        (spaces.Dict(keys=spaces.MultiDiscrete([5, 2])), {"keys": [4, 1]}, {"keys": [1, 4]}, "'keys' holds 4"),
        (spaces.Sequence(spaces.Discrete(2, start=5)), (5, 6), (5, 0), r"holds 0.*Discrete\(2, start=5\)"),
    ],
)
def test_a_value_that_is_no_option_of_its_space_draws_a_warning_as_in_training(space, good, bad, words):
    policy = policy_for(space)
    assert np.isfinite(policy.act(good)[0]).all()
    with pytest.warns(UserWarning, match=words):
        assert np.isfinite(policy.act(bad)[0]).all()


def test_a_policy_that_clips_takes_the_nearest_option():
    policy = Policy(untrained(spaces.Discrete(3), REALS, out_of_bounds="clip"))
    assert np.array_equal(policy.act([-1, 7])[0], policy.act([0, 2])[0])


def test_masks_hold_with_memory_and_sampling():
    policy = policy_for(spaces.Discrete(2), spaces.Discrete(4, start=1), memory="gru")
    assert policy.act([0, 1, 0, 1], mask=np.eye(4), deterministic=False)[0].tolist() == [1, 2, 3, 4]
    assert policy.act(0, mask=[0, 0, 1, 0])[0] == 3
    with pytest.raises(InputError, match="nothing legal"):
        policy.act(0, mask=[0, 0, 0, 0])


def test_a_mask_in_the_observation_is_used_and_a_forgotten_one_is_noticed():
    space = spaces.Dict(board=spaces.Discrete(2), action_mask=spaces.MultiBinary(3))
    policy = policy_for(space, spaces.Discrete(3))
    assert [policy.act({"board": 0, "action_mask": row})[0] for row in np.eye(3)] == [0, 1, 2]
    with pytest.raises(InputError, match="Pass mask="):
        Policy(dataclasses.replace(untrained(spaces.Discrete(2), spaces.Discrete(3)), masked=True)).act(0)
