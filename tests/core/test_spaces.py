import json
from collections import OrderedDict

import numpy as np
import pytest
from core.strategies import UNREADABLE, nested_spaces
from core.support import play, untrained
from gymnasium import spaces
from gymnasium.utils.env_checker import data_equivalence
from hypothesis import given
from PIL import Image

from rollcage.errors import BadValue, Mismatch
from rollcage.policies.policy import Policy
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.compile import compile_space
from rollcage.spaces.spec import Space
from rollcage.spaces.values import Reader


def reader(space):
    return Reader(compile_space(space, "observation"))


def codec(space):
    return ActionCodec(compile_space(space, "action"))


def as_json_would_give(value):
    if isinstance(value, dict):
        return {key: as_json_would_give(part) for key, part in reversed(value.items())}
    return [as_json_would_give(part) for part in value] if isinstance(value, tuple) else np.asarray(value).tolist()


@given(nested_spaces)
def test_a_space_survives_json(space):
    compiled = compile_space(space, "observation")
    restored = Space.from_json(json.loads(json.dumps(compiled.to_json(), allow_nan=False)))
    assert restored == compiled and restored.tree == compiled.tree and str(restored) == str(compiled)


@given(nested_spaces)
def test_plain_lists_in_any_key_order_read_like_arrays(space):
    space.seed(0)
    sample, read = space.sample(), reader(space)
    arrays = read.read(as_json_would_give(sample))
    assert data_equivalence(arrays, read.read(sample), exact=True)
    assert as_json_would_give(read.space.nest(arrays)) == as_json_would_give(sample)


@given(nested_spaces)
def test_an_action_survives_encoding(space):
    space.seed(0)
    actions = codec(space)
    arrays = {name: array[None] for name, array in Reader(actions.space).read(space.sample()).items()}
    for name, array in actions.decode(actions.encode(arrays)).items():
        assert array.dtype == arrays[name].dtype
        np.testing.assert_allclose(array, arrays[name], atol=1e-4)


@given(nested_spaces, nested_spaces)
def test_any_spaces_go_through_observe_act_and_back(observation_space, action_space):
    observation_space.seed(0)
    shown, received = [], []

    class Echo:
        def __init__(self):
            self.observation_space, self.action_space = observation_space, action_space

        def reset(self, seed=None):
            shown[:] = [observation_space.sample()]
            return shown[0], {}

        def step(self, action):
            received.append(action)
            shown.append(observation_space.sample())
            return shown[-1], 0.0, False, False, {}

    chunk, _ = play(Echo, ticks=3)
    read, policy = reader(observation_space), Policy(untrained(observation_space, action_space), seed=0)
    for tick in range(3):
        assert action_space.contains(received[tick])
        assert all(np.array_equal(chunk.obs[name][tick, 0], leaf) for name, leaf in read.read(shown[tick]).items())
        assert action_space.contains(policy.act(shown[tick], deterministic=False)[0])
    stacked = read.space.nest({name: array[:, 0] for name, array in chunk.obs.items()})
    batch = dict(Reader(policy._codec.space).parts(policy.act(stacked)[0]))
    for leaf, single in Reader(policy._codec.space).parts(policy.act(shown[1])[0]):
        np.testing.assert_allclose(batch[leaf][1], single, rtol=1e-3, atol=1e-2)


@pytest.mark.parametrize("value", [1.0, [1.0], np.ones((3, 3)), np.ones(4), None, "abc", [[1, 2], [3]]])
def test_nothing_is_broadcast(value):
    with pytest.raises(Mismatch, match="'lidar'"):
        reader(spaces.Dict(lidar=spaces.Box(0, 1, (3,)))).read({"lidar": value})


def test_a_transposed_array_is_not_reshaped():
    with pytest.raises(Mismatch, match=r"\(3, 2\).*\(2, 3\)"):
        reader(spaces.Box(0, 1, (2, 3))).read(np.zeros((3, 2), np.float32))


@pytest.mark.parametrize(
    "value, error",
    [
        ([[300, 0]] * 2, Mismatch),
        ([[-1, 0]] * 2, Mismatch),
        ([[0.5, 1.0]] * 2, Mismatch),
        ([[np.nan, 0]] * 2, BadValue),
    ],
)
def test_a_cast_that_would_lose_the_value_is_refused(value, error):
    with pytest.raises(error):
        reader(spaces.Box(0, 255, (2, 2), np.uint8)).read(np.array(value))


def test_pictures_and_tensors_are_read():
    class Tensor:
        def detach(self):
            return self

        def cpu(self):
            return [0.25, 0.5]

    read = reader(spaces.Dict(eye=spaces.Box(0, 255, (2, 3, 3), np.uint8), ear=spaces.Box(0, 1, (2,))))
    arrays = read.read({"eye": Image.new("RGB", (3, 2), (1, 2, 3)), "ear": Tensor()})
    assert arrays["eye"][1, 2].tolist() == [1, 2, 3] and arrays["ear"].tolist() == [0.25, 0.5]
    assert len(read.repairs) == 2


def test_text_and_undeclared_keys_are_skipped_with_a_warning():
    read = reader(spaces.Dict(mission=UNREADABLE, hp=spaces.Discrete(5)))
    assert read.read({"mission": "go", "hp": 4, "debug": object()}) == {"hp": 4}
    assert ["mission" in text or "debug" in text for text in read.warnings.values()] == [True, True]


def test_spaces_past_the_limits_are_refused():
    deep = spaces.Discrete(2)
    for _ in range(17):
        deep = spaces.Tuple([deep])
    for space, words in [(deep, "16 deep"), (spaces.Discrete(10**9), "choices"), (UNREADABLE, "nothing to learn")]:
        with pytest.raises(Mismatch, match=words):
            compile_space(space, "observation")


def test_actions_keep_their_declared_order_start_and_bounds():
    space = spaces.Dict(OrderedDict(z=spaces.Box(100, 200, (3,)), a=spaces.Discrete(3, start=-1)))
    (action,) = codec(space).for_game(np.float32([[0, -1, 0.5, 7]]))
    assert list(action) == ["z", "a"] and action["z"].tolist() == [100, 175, 200] and action["a"] == -1
    assert type(action["a"]) is int and action["z"].dtype == np.float32


def test_unbounded_actions_are_not_scaled():
    space = spaces.Box(np.float32([-np.inf, 5, -3e38]), np.float32([np.inf, np.inf, 3e38]))
    assert codec(space).for_game(np.float32([[-7, -7, 2]]))[0].tolist() == [-7, 5, 2]


def test_a_mask_may_be_flat_or_nested():
    actions = codec(spaces.Dict(a=spaces.Discrete(2), b=spaces.MultiDiscrete([2, 3]), c=spaces.Box(0, 1)))
    expected = [True, True, True, False, False, True, False]
    assert actions.read_mask(np.int8(expected)).tolist() == expected
    assert actions.read_mask({"b": (np.int8([1, 0]), np.int8([0, 1, 0]))}).tolist() == expected
    with pytest.raises(Mismatch, match="nothing legal for 'b'"):
        actions.check_legal(np.array([1, 1, 1, 0, 0, 0, 0], bool))
    with pytest.raises(Mismatch, match="7 options"):
        actions.read_mask([1, 0])
