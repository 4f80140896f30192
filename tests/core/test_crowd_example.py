"""The example game with a changing crowd."""

from pathlib import Path

import numpy as np
import pytest

import rollcage
from rollcage.envs.loading.imports import find

CROWD = f"{Path(__file__).parents[2] / 'examples' / 'crowd' / 'game.py'}:Crowd"


def test_a_swing_strikes_what_is_in_reach_and_an_enemy_without_a_bomb_gets_through():
    game = find(CROWD)(bombs=True)
    game.reset(seed=0)
    # To the east: two in reach, a carrier in reach, and one too far. To the north, about to arrive: one, and a carrier.
    game.is_alive = np.arange(32) < 6
    game.distance[:6] = 0.2, 0.25, 0.2, 0.5, 0.11, 0.11
    game.angle[:6] = 0.1, -0.1, 0, 0, np.pi / 2, np.pi / 2
    game.has_bomb[:6] = 0, 0, 1, 0, 0, 1
    obs, reward, *_ = game.step(0)
    assert reward == 2 - 1 - 1
    assert game.observation_space.contains(obs)
    assert game.distance[game.is_alive].min() == pytest.approx(0.46)
    assert game.render()[128, 184].tolist() == [230, 70, 60]


@pytest.mark.slow
def test_it_trains_gains_a_field_and_carries_on(tmp_path):
    def score(run):
        return rollcage.evaluate(run, episodes=40, workers=0).mean_return

    first = rollcage.train(CROWD, steps=40_000, out=tmp_path / "first", workers=0, quiet=True)
    assert score(first) > 20  # random play earns about -1
    settings = {"env_args": {"bombs": True}, "start_from": first.path, "workers": 0, "quiet": True}
    second = rollcage.train(CROWD, steps=4096, out=tmp_path / "second", **settings)
    assert score(second) > 3  # and here about -9
