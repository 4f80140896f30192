"""Taking moves back in `rollcage play`, with a stand-in for the page."""

import numpy as np
import pytest
from watching.board_games import Throws
from watching.link import Link
from watching.rig import board_game, playing
from watching.test_play import move, recorded

import rollcage
from rollcage.envs.loading.source import source_for
from rollcage.policies.scripted import RandomActor
from rollcage.rollouts.game import open_game
from rollcage.runs.events import EventLog
from rollcage.settings.loading import build_settings
from rollcage.workers.messages import Job, Player, RolloutRequest, Seating


class Counting(RandomActor):
    """It plays the number of its earlier moves, which it remembers as a recurrent policy would."""

    def initial_state(self, batch):
        return {"moves": np.zeros((batch, 1), np.float32)}

    def step(self, obs, mask, state, noise):
        return state["moves"] % 3, {}, {"moves": state["moves"] + 1}


def undo(link):
    step = link.latest["view"]["step"]
    link.send("undo")
    return link.next("view", lambda view: view["step"] < step or view["fault"])


def seen(link):
    return link.latest["view"]["observation"][0]["values"]


@pytest.mark.parametrize(("name", "workers"), [("Throws", 0), ("LockedThrows", 0), ("HookedThrows", 1)])
def test_a_move_that_is_taken_back_leaves_no_trace(name, workers, tmp_path):
    with playing(board_game(name), {"workers": workers}, record=tmp_path) as played, Link(played.address) as link:
        move(link, 1)
        after_one = seen(link)
        move(link, 2)
        after_two = seen(link)
        move(link, 2, 2)
        assert recorded(tmp_path) == [([1, 2, 2, 2], "terminated")]
        assert undo(link)["state"] == "playing"
        assert not list(tmp_path.glob("*.parquet")) and link.latest["matches"]["kept"] == 0
        undo(link)
        assert undo(link)["scores"][0]["total"] == 1 and seen(link) == after_one
        move(link, 0, 0, 1)
    (episode,) = rollcage.read_episodes(tmp_path)
    assert episode.actions.tolist() == episode.rewards.tolist() == [1, 0, 0, 1]
    assert episode.observations[1:3, 0].tolist() == [after_one[0], after_two[0] - 2]  # the same throw
    assert episode.infos == [{"turn": turn} for turn in range(5)]
    assert played.result.returns == [2]


@pytest.mark.parametrize("name", ["Throws", "LockedThrows"])
def test_a_time_limit_counts_from_the_position_that_came_back(name, tmp_path):
    with playing(board_game(name), {"time_limit": 3}, record=tmp_path) as played, Link(played.address) as link:
        move(link, 2, 2, 2)
        undo(link)
        undo(link)
        move(link, 1, 1)
    assert recorded(tmp_path) == [([2, 1, 1], "truncated")]


def test_the_opponents_reply_is_taken_back_too_and_comes_again(tmp_path):
    def answered(action):
        step = link.until("view", lambda view: view["turns"])["step"]
        link.press(action)
        return link.next("view", lambda view: view["step"] == step + 2)

    with playing(board_game("Reversi"), record=tmp_path) as played, Link(played.address) as link:
        link.send("speed", speed=2)
        first = link.until("view")
        assert not first["canUndo"]
        opening = first["turns"]["0"]["legal"][0]
        second = answered(opening)
        answered(second["turns"]["0"]["legal"][0])
        assert undo(link) | {"speed": 0} == second | {"speed": 0}
        assert undo(link) | {"speed": 0} == first | {"speed": 0}
        assert answered(opening)["picture"] == second["picture"]
    assert recorded(tmp_path, policies="human") == [([opening], "stopped")]


@pytest.mark.parametrize("way", ["attributes", "replay"])
def test_a_policys_memory_goes_back_with_the_game(way):
    def play():
        return rollouts.next(RolloutRequest((Seating(1, ((0,),)),))).chunks[0].action.item()

    settings = build_settings({"workers": 0})
    with open_game(source_for(Throws, settings), settings, EventLog()) as game:
        job = Job(game.spec, (Player("counting", 0, Counting(game.spec.roles[0])),), 1, (None,), restores_by=way)
        rollouts = game.rollouts(job, 1, 0, seed=(0,))
        assert play() == 0 and game.calls.save_match()
        assert [play(), play()] == [1, 2] and game.calls.restore_match(1)
        assert play() == 1


def test_a_press_that_was_meant_for_an_earlier_turn_is_refused():
    with playing(board_game("Reversi"), seats={"*": "human"}) as played, Link(played.address) as link:
        link.press(link.until("view")["turns"]["0"]["legal"][0])
        reply = link.next("view", lambda view: view["step"] == 1)["turns"]["1"]["legal"][0]
        link.send("keys", agent=1, row=[reply], press=True, step=0)
        view = link.next("view", lambda view: view["refused"]["count"] == 1)
        assert view["step"] == 1 and "before this position" in view["refused"]["why"]


def test_a_game_that_never_repeats_has_no_undo_and_says_why():
    with playing(board_game("WildThrows")) as played, Link(played.address) as link:
        assert "one seed and the same actions give different play" in link.next("game")["noUndo"]
        move(link, 1)
        assert not link.latest["view"]["canUndo"]
        link.send("undo")
        move(link, 1, 1, 1)
    assert played.result.returns == [4]


def test_a_game_that_comes_back_to_another_position_is_not_played_on(tmp_path):
    changes = {"env_args": {"mark": str(tmp_path / "mark")}}
    with playing(board_game("Tampered"), changes, record=tmp_path / "demos") as played, Link(played.address) as link:
        move(link, 1, 2)
        (tmp_path / "mark").touch()
        assert "didn't come back" in undo(link)["fault"]
    assert recorded(tmp_path / "demos") == [([1, 2], "fault")]
