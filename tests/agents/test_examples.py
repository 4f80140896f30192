"""The examples' settings work, and the Overcooked wrapper plays by the package's own rules."""

import importlib
from pathlib import Path

import numpy as np
import pytest
from helpers import cli_json

import rollcage

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def overcooked(monkeypatch):
    """Imports a module of that example."""
    pytest.importorskip("overcooked_ai_py", reason="needs examples/overcooked/requirements.txt")
    monkeypatch.syspath_prepend(EXAMPLES / "overcooked")
    return importlib.import_module


def test_the_kitchen_matches_the_packages_own_transition(overcooked):
    kitchen, rules = overcooked("kitchen").Kitchen(horizon=3000), overcooked("overcooked_ai_py.mdp.overcooked_mdp")
    mdp, rng, shaped = rules.OvercookedGridworld.from_layout_name("cramped_room"), np.random.default_rng(0), 0
    state, _ = mdp.get_standard_start_state(), kitchen.reset()
    while kitchen.agents:
        moves = rng.integers(6, size=2)
        state, events = mdp.get_state_transition(state, [rules.Action.ALL_ACTIONS[move] for move in moves])
        _, rewards, _, _, infos = kitchen.step(dict(zip(kitchen.agents, moves, strict=True)))
        assert kitchen.now == state
        assert list(rewards.values()) == [sum(events["sparse_reward_by_agent"])] * 2
        assert [info.get("shaped", 0) for info in infos.values()] == events["shaped_reward_by_agent"]
        shaped += sum(events["shaped_reward_by_agent"])
    assert (state.timestep, shaped > 0) == (3000, True)


@pytest.mark.slow
def test_replayed_human_games_serve_as_many_soups_as_were_recorded(overcooked):
    episodes = list(overcooked("humans").human_episodes("train"))
    assert [episode.total_reward / 20 for episode in episodes[::2]] == [22, 22, 14, 18, 19, 11, 17, 17]


@pytest.mark.slow
@pytest.mark.usefixtures("overcooked")
def test_overcooked_self_play_reaches_180_while_recording(tmp_path):
    run = cli_json("train", EXAMPLES / "overcooked" / "self_play.yaml", "--out", tmp_path, timeout=1800)
    assert run["mean_return"] >= 180
    assert sum(episode.truncated for episode in rollcage.read_episodes(tmp_path)) == run["episodes"]


@pytest.mark.slow
def test_connect_four_self_play_beats_a_random_player_from_both_seats(tmp_path):
    run = rollcage.train(EXAMPLES / "connect_four" / "self_play.yaml", out=tmp_path, quiet=True)
    for opponent in ("player_0", "player_1"):
        assert rollcage.evaluate(run, episodes=2000, seats={opponent: "random"}).returns.count(1) >= 0.95 * 2000
