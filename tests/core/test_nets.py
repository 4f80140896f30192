import math

import jax
import numpy as np
import pytest
from core.support import untrained
from gymnasium import spaces

from rollcage.algos.common.normaliser import Normaliser
from rollcage.device.namespace import xp
from rollcage.errors import InputError
from rollcage.nets.distribution import Distribution
from rollcage.nets.frames import stack_frames
from rollcage.nets.inputs import choose_inputs
from rollcage.nets.layers import conv, space_to_depth
from rollcage.nets.memory import GRU, LSTM, LinearRecurrence
from rollcage.policies.policy import Policy
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.compile import compile_space


def only_input(space, **overrides):
    return choose_inputs(compile_space(space, "observation"), overrides, image_size=96).items[0]


def pixels(*shape):
    return spaces.Box(0, 255, shape, np.uint8)


@pytest.mark.parametrize(
    "space, choice",
    [
        (spaces.Box(-1, 1, (8,)), "MLP"),
        (spaces.Box(-np.inf, np.inf, (1, 960, 18)), "series (960 rows of 18)"),
        (spaces.Box(-1, 1, (5, 5)), "MLP"),
        (pixels(128), "MLP"),
        (pixels(64, 64, 3), "image CNN (64×64×3)"),
        (pixels(4, 84, 84), "image CNN (84×84×4)"),
        (pixels(48, 64), "image CNN (48×64×1)"),
        (pixels(4, 64, 64, 3), "image CNN (64×64×12)"),
        (pixels(84, 84, 12), "image CNN (84×84×12)"),
        (pixels(84, 84, 3, 4), "image CNN (84×84×12)"),
        (pixels(84, 84, 1, 4), "image CNN (84×84×4)"),
        (pixels(192, 192, 4, 3), "image CNN (96×96×12, shrunk)"),
        (pixels(2, 4, 84, 84, 3), "image CNN (84×84×24)"),
        (pixels(24, 24, 3, 4), "grid CNN (24×24×12)"),
        (spaces.Box(-np.inf, np.inf, (84, 84, 12)), "image CNN (84×84×12)"),
        (pixels(1080, 1920, 4), "image CNN (54×96×4, shrunk)"),
        (spaces.Box(0, 1, (3, 40, 40)), "image CNN (40×40×3)"),
        (pixels(7, 7, 3), "grid CNN (7×7×3)"),
        (spaces.Box(0, 9, (5, 4, 26), np.int64), "grid CNN (5×4×26)"),
        (spaces.Box(0, 1, (4, 10, 10), bool), "grid CNN (10×10×4)"),
    ],
)
def test_the_encoder_follows_from_the_spec(space, choice):
    assert str(only_input(space)) == f"obs: {choice}"


def test_an_override_is_obeyed_or_refused():
    assert only_input(pixels(7, 7, 3), obs="mlp").encoder == "mlp"
    with pytest.raises(InputError, match="doesn't suit"):
        only_input(spaces.Box(0, 1, (8,)), obs="image")


def test_shrinking_averages_blocks_and_stays_uint8():
    image = np.random.default_rng(0).integers(0, 256, (2, 3, 192, 192), np.uint8)
    small = only_input(pixels(3, 192, 192)).shrink(np, image)
    assert small.dtype == np.uint8
    assert np.array_equal(small, np.floor(image.reshape(2, 3, 96, 2, 96, 2).mean((3, 5)) + 0.5))


def test_channels_first_and_last_give_the_same_picture():
    image = np.random.default_rng(0).integers(0, 256, (2, 40, 50, 3), np.uint8)
    assert np.array_equal(only_input(pixels(3, 40, 50)).channels_last(np, image.transpose(0, 3, 1, 2)), image)


def test_frames_on_the_last_axis_are_shrunk_and_read_as_channels():
    image = np.random.default_rng(0).integers(0, 256, (2, 120, 192, 3, 4), np.uint8)
    stacked = only_input(pixels(120, 192, 3, 4))
    joined = only_input(pixels(120, 192, 12))
    found = stacked.channels_last(np, stacked.shrink(np, image))
    assert np.array_equal(found, joined.shrink(np, image.reshape(2, 120, 192, 12)))


def test_rllib_s_repeated_space_is_a_list():
    class Repeated(spaces.Space):
        child_space = spaces.Dict(at=spaces.Box(-1, 1, (2,)))
        max_len = 4

    sequence = spaces.Sequence(Repeated.child_space)
    assert compile_space(Repeated(), "observation") == compile_space(sequence, "observation")


def test_one_hots_respect_starts():
    item = only_input(spaces.MultiDiscrete([2, 3], start=[-1, 5]))
    assert item.code(np, np.array([[-1, 7], [0, 9]])).tolist() == [[1, 0, 0, 0, 1], [0, 1, 0, 0, 0]]


def test_folded_convolution_and_its_gradients_match_a_strided_one():
    rng = np.random.default_rng(0)
    x, kernel = rng.standard_normal((2, 9, 11, 3), np.float32), rng.standard_normal((4, 4, 3, 5), np.float32)

    def reference(x, kernel):
        return jax.lax.conv_general_dilated(x, kernel, (2, 2), "VALID", dimension_numbers=("NHWC", "HWIO", "NHWC"))

    def ours(x, kernel, namespace=xp):
        folded = kernel.reshape(2, 2, 2, 2, 3, 5).transpose(0, 2, 1, 3, 4, 5).reshape(2, 2, 12, 5)
        return conv(namespace, {"c.w": folded, "c.b": 0.0}, "c", space_to_depth(namespace, x, 2))

    def gradients(function):
        return jax.jit(jax.grad(lambda *args: (function(*args) ** 2).sum(), (0, 1)))(x, kernel)

    np.testing.assert_allclose(ours(x, kernel, np), reference(x, kernel), atol=1e-4)
    for mine, expected in zip(gradients(ours), gradients(reference), strict=True):
        np.testing.assert_allclose(mine, expected, atol=1e-2, rtol=1e-4)


def test_cells_against_hand_worked_values():
    half, three_quarters = 0.0, math.log(3)  # the logits of those gate values
    drive = np.float32([[three_quarters, half, three_quarters, math.atanh(0.8)]])
    state = LSTM(1, 1).step(np, {"memory.loop": np.zeros((1, 4))}, drive, np.float32([[9, 2]]))
    np.testing.assert_allclose(state, [[0.75 * math.tanh(1.9), 0.75 * 2 + 0.5 * 0.8]], rtol=1e-5)
    drive = np.float32([[three_quarters, half, 0.1]])
    state = GRU(1, 1).step(np, {"memory.loop": np.float32([[0, 0, 2]])}, drive, np.float32([[0.4]]))
    np.testing.assert_allclose(state, [[0.75 * 0.4 + 0.25 * math.tanh(0.1 + 0.5 * 0.8)]], rtol=1e-5)


def test_a_linear_unit_forgets_turns_and_gains():
    cell = LinearRecurrence(1, 1)  # whose one unit turns by a right angle
    params = {"memory.input.w": np.float32([[0, 5]]), "memory.input.b": np.float32([math.log(2 / 3), 0])}
    params["memory.first"] = np.float32([2])
    drive = cell.drive(np, params, np.float32([[1]]))  # it forgets 0.4, and so takes in √(1 − 0.6²) = 0.8
    states = np.float32([[1, 2, 1], [0, 0, 0]])
    np.testing.assert_allclose(cell.step(np, params, drive, states), [[4 - 1.2, 0.6, 1], [4 + 10, 0, 1]], rtol=1e-5)


MIXED = Distribution(ActionCodec(compile_space(spaces.Tuple((spaces.Discrete(3), spaces.Box(-1, 1, (1,)))), "action")))
OUTPUTS, MASK = np.float32([[0, math.log(3), 50, 0.5]]), np.array([[True, True, False]])


def test_log_probability_and_entropy_against_hand_worked_values():
    log_prob, entropy = MIXED.score(np, OUTPUTS, np.log([2.0]), MASK, np.float32([[1, 2.5]]))
    assert log_prob[0] == pytest.approx(math.log(0.75) - 0.5 - math.log(2 * math.sqrt(2 * math.pi)))
    choice = -0.25 * math.log(0.25) - 0.75 * math.log(0.75)
    assert entropy[0] == pytest.approx(choice + 0.5 * math.log(2 * math.pi * math.e * 4))


def test_samples_follow_the_masked_distribution():
    noise = MIXED.draw_noise(np.random.default_rng(0), 20_000)
    actions = MIXED.pick(np, OUTPUTS.repeat(20_000, 0), 2.0, MASK, noise)
    np.testing.assert_allclose(np.bincount(actions[:, 0].astype(int), minlength=3) / 20_000, [0.25, 0.75, 0], atol=0.01)
    np.testing.assert_allclose([actions[:, 1].mean(), actions[:, 1].std()], [0.5, 2], atol=0.04)
    assert MIXED.pick(np, OUTPUTS, 2.0, MASK, None).tolist() == [[1, 0.5]]


def test_the_normaliser_matches_all_its_data_at_once_and_survives_saving():
    encoder = untrained(spaces.Box(-np.inf, np.inf, (2,), np.float64), spaces.Discrete(2)).actor().network.encoder
    data = np.random.default_rng(0).normal([5000, 0], [0.5, 3], (300, 2))
    first = Normaliser(encoder)
    first.update({"obs": data[:100]})
    second = Normaliser(encoder, first.arrays())
    second.update({"obs": data}, np.arange(300) >= 100)
    standard = encoder.arrange(np, second.stats, {"obs": data})[""]
    np.testing.assert_allclose(standard, (data - data.mean(0)) / data.std(0), atol=2e-3)


def test_stacked_frames_never_reach_into_an_earlier_episode():
    frames, rows, age = np.array([1, 2, 3, 4, 5, 6]), np.array([2, 3, 4, 5]), np.array([2, 3, 0, 1])
    assert stack_frames(frames, rows, age, count=3).tolist() == [[1, 2, 3], [2, 3, 4], [0, 0, 5], [0, 5, 6]]
    assert stack_frames(frames, rows[2:], np.array([9, 1]), count=3, stride=2).tolist() == [[1, 3, 5], [0, 4, 6]]


def test_clipping_is_part_of_the_policy():
    kept, clipped = (
        Policy(untrained(spaces.Box(-1, 1, (2,)), spaces.Box(-9, 9, (1,)), out_of_bounds=mode))
        for mode in ("warn", "clip")
    )
    assert clipped.act([3, -0.5])[0] == kept.act([1, -0.5])[0] != kept.act([3, -0.5])[0]
