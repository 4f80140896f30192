"""Tile numbers that are declared as pixels, and that scaling can't stretch."""

import numpy as np
import pytest
from diagnosis.flawed_games import Ferry
from games import Picture
from gymnasium import spaces

import rollcage
from rollcage.probing.tile_maps import PixelValues
from rollcage.spaces.compile import compile_space


@pytest.mark.parametrize(
    ("channels", "is_noticed"),
    [
        ([[0, 1, 255]], True),
        ([range(41)], True),
        ([range(32)], False),  # it is stretched
        ([[0, 1], [0, 255]], False),  # each channel by itself
        ([[0, 87, 88, 236]], False),
        ([range(256)], False),
    ],
)
def test_few_values_that_are_both_close_and_far_apart_are_noticed(channels, is_noticed):
    frame = np.stack([np.resize(np.uint8(values), (36, 36)) for values in channels], axis=-1)
    pixels = PixelValues(compile_space(spaces.Box(0, 255, frame.shape, np.uint8), "observation"))
    pixels.add({"obs": frame[None, None]}, np.ones((1, 1), bool))
    assert pixels.tile_maps() == ["'obs'"] * is_noticed


def test_check_gives_the_remedy():
    class Chart(Ferry):
        observation_space = spaces.Box(0, 255, (36, 36), np.uint8)

        def view(self):
            tiles = np.zeros((36, 36), np.uint8)
            tiles[0, self.pier] = 1
            tiles[1, self.lane] = 255
            return tiles

    findings = rollcage.check(Chart, seconds=60, workers=0).findings
    [found] = [each for each in findings if each.name == "observation-read-as-picture"]
    assert "a channel of its own" in found.message


@pytest.mark.integration
def test_random_play_before_training_reads_a_picture_that_is_shrunk(tmp_path):
    class Large(Picture):
        observation_space = spaces.Box(0, 255, (108, 108, 3), np.uint8)

        def show(self):
            return super().show().repeat(3, axis=0).repeat(3, axis=1)

    class Stop(rollcage.Callback):
        def on_update(self, run, metrics):
            run.stop()

    settings = {"net": {"features": 8}, "ppo": {"rollout": 4, "epochs": 1}}
    run = rollcage.train(Large, steps=100_000, out=tmp_path, workers=0, callbacks=[Stop()], quiet=True, **settings)
    assert run.random_return == pytest.approx(1 / 3, abs=0.1)
