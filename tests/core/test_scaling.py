"""A reading of any scale or offset reaches every network at about unit size."""

import numpy as np
import pytest
from core.signs import Meter, Tiles, learned
from core.support import untrained
from dreamer.parts import TINY
from gymnasium import spaces

from rollcage.algos.common.normaliser import Normaliser
from rollcage.algos.dreamer.agent import DreamerEncoder, DreamerSpec
from rollcage.nets.inputs import choose_inputs
from rollcage.runs.migrations import format_2_networks
from rollcage.runs.migrations.stored import Stored
from rollcage.spaces.compile import compile_space

READING = spaces.Box(-np.inf, np.inf, (1,))


def encoder_of(space):
    return untrained(space, spaces.Discrete(2), net={"features": 4}).actor().network.encoder


def dreamers_encoder_of(space):
    inputs = choose_inputs(compile_space(space, "observation"), {}, 64)
    return DreamerEncoder(DreamerSpec(inputs, TINY, "light", normalise=True))


def scaled(encoder, *batches):
    """The last batch, by the statistics of all, which are saved and loaded in between."""
    saved = None
    for batch in batches:
        normaliser = Normaliser(encoder, saved)
        normaliser.update({"obs": batch})
        saved = normaliser.arrays()
    return encoder.scaling(np, saved, encoder.inputs.items[0], batches[-1])


def column(*values):
    return np.float32(values)[:, None]


@pytest.mark.parametrize(("offset", "unit"), [(0, 1e-6), (0, 1e-20), (3e-9, 1e-10), (5000, 0.5), (0, 1e12)])
def test_two_readings_are_standardised_to_minus_one_and_one(offset, unit):
    assert scaled(encoder_of(READING), column(*(offset, offset + unit) * 5))[:2, 0] == pytest.approx([-1, 1], abs=0.01)


def test_rounding_errors_are_not_magnified():
    assert np.abs(scaled(encoder_of(READING), column(1, np.nextafter(np.float32(1), 2)))).max() < 0.15


@pytest.mark.parametrize(
    ("readings", "expected"),
    [((800, 850), (-5, 5)), ((0, 1e-7), (0, 1)), ((-3e6, 3e6), (-5, 5)), ((100, 100.5), (-0.5, 0.5))],
)
def test_dreamer_moves_readings_to_where_symlog_tells_them_apart(readings, expected):
    assert scaled(dreamers_encoder_of(READING), column(*readings * 5))[:2, 0] == pytest.approx(expected)


@pytest.mark.parametrize("readings", [(-1, 0.3, 1), (-6, 0, 5), (0,) * 999 + (1,)], ids=["cosine", "speed", "flag"])
def test_dreamer_leaves_ordinary_readings_as_they_are(readings):
    assert np.array_equal(scaled(dreamers_encoder_of(READING), column(*readings)), column(*readings))


def picture(*colours, dtype=np.uint8):
    """One frame of each colour."""
    return np.array(colours, dtype)[:, None, None].repeat(36, 1).repeat(36, 2)


@pytest.mark.parametrize("build", [encoder_of, dreamers_encoder_of])
def test_only_a_channel_that_uses_little_of_its_range_is_stretched(build):
    encoder = build(spaces.Box(0, 255, (36, 36, 3), np.uint8))
    dark = picture((10, 87, 255), (11, 100, 255), (12, 236, 255))
    found = scaled(encoder, dark)
    assert found.dtype == np.uint8
    assert found[:, 0, 0].tolist() == [[0, 87, 255], [127, 100, 255], [254, 236, 255]]
    assert np.array_equal(scaled(encoder, picture((200, 90, 255)), dark), dark)


def test_an_ordinary_picture_gives_an_update_nothing_to_compute():
    normaliser = Normaliser(encoder_of(spaces.Box(0, 255, (36, 36, 1), np.uint8)))
    normaliser.update({"obs": picture([3], [4])})
    assert normaliser.stats["encoder.stats.0.scale"] == 255
    normaliser.update({"obs": picture([90])})
    assert not normaliser.stats


@pytest.mark.parametrize(("values", "expected"), [((0, 0.125), (-1, 1)), ((0, 200), (-1, 1)), ((-1, 0.5), (-1, 0.5))])
def test_dreamer_fits_a_picture_of_floats_to_its_bounds(values, expected):
    encoder = dreamers_encoder_of(spaces.Box(-1, 1, (36, 36, 1)))
    found = scaled(encoder, picture(*np.c_[list(values)], dtype=np.float32))
    assert found[:, 0, 0, 0] == pytest.approx(expected)


def test_rare_tiles_of_a_grid_stay_apart():
    grid = np.zeros((1, 32, 32, 1), np.int32)
    grid[0, 0, :2, 0] = 1, 2
    found = scaled(encoder_of(spaces.Box(0, 9, (32, 32, 1), np.int32)), grid)
    assert found[0, 0, :3, 0] == pytest.approx([5, 10, 0], abs=0.02)


@pytest.mark.parametrize("space", [spaces.Box(0, 1, (5, 5, 2), bool), spaces.MultiBinary((5, 5, 2))])
def test_a_rare_flag_of_a_grid_counts_for_more_than_a_common_one(space):
    grid = np.zeros((2, 5, 5, 2), space.dtype)
    grid[:, 0, :, 0] = 1  # a fifth of the cells, so the deviation is 0.4
    grid[0, :, :, 1] = 1  # half of them
    found = scaled(encoder_of(space), grid)
    assert found[0, 0, 0] == pytest.approx([2, 1])
    assert found[1, 1, 0] == pytest.approx([-0.5, -1])


def test_a_stored_run_goes_on_with_the_scale_that_it_gave_tiny_readings():
    encoder = encoder_of(READING)
    tiny = column(-1e-6, 1e-6)
    arrays = Normaliser(encoder).arrays() | {
        "encoder.stats.0.count": np.array(1e4),
        "encoder.stats.0.variance": np.array([1e-12]),
    }
    content = {"policies": {"main": {"kind": "network", "design": {}}}, "details": {}, "config": {"algo": "ppo"}}
    format_2_networks.upgrade(Stored(content, {"main": arrays}, {}))
    normaliser = Normaliser(encoder, arrays)
    normaliser.update({"obs": tiny})
    assert normaliser.stats["encoder.stats.0.scale"] == pytest.approx(1e4, rel=0.01)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "arguments", "algo", "steps"),
    [
        (Meter, {"unit": 1e-9}, "ppo", 8000),
        (Meter, {"unit": 1e-9}, "dqn", 3000),
        (Meter, {"unit": 1e-9}, "dreamer", 1500),
        (Meter, {"offset": 100, "unit": 100}, "dreamer", 1500),
        (Tiles, {}, "ppo", 4000),
        (Tiles, {}, "dreamer", 3000),
    ],
)
def test_any_scale_is_learned(tmp_path, game, arguments, algo, steps):
    assert learned(game, algo, steps, tmp_path, env_args=arguments) >= 0.9
