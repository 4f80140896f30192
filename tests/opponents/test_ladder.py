"""`rollcage rate`."""

import pytest
from helpers import game, invoke, invoke_json
from opponents.turn_games import NimForThree, Race, perfect_nim, take_one

import rollcage

pytestmark = pytest.mark.integration


def ours(name):
    return game(name, "opponents/turn_games.py")


def test_bots_are_ranked_with_random_play_at_zero():
    words = "rate", ours("perfect_nim"), "random", ours("take_one"), "--env", ours("Nim"), "--set", "workers=0"
    table = invoke_json(*words, "--episodes", 200)
    best, *others = table["players"]
    assert best["name"] == ours("perfect_nim")
    assert best["low"] > max(each["high"] for each in others)
    assert [each["rating"] for each in others if each["name"] == "random"] == [0]
    assert table["points"][best["name"]]["random"] == pytest.approx(1 - table["points"]["random"][best["name"]])
    assert "take_one" in invoke(*words, "--episodes", 4).stdout


def test_the_seat_that_moves_first_in_a_race_has_the_advantage():
    def gambler(obs):
        return 1

    first, second = rollcage.rate([gambler, "random"], Race, episodes=1500, workers=0, quiet=True).seats
    assert (first.name, second.name) == ("ann", "bob")
    assert first.low > 0
    assert first.rating == pytest.approx(-second.rating)


@pytest.mark.integration
def test_a_player_is_paid_for_a_match_that_ends_before_its_first_move(tmp_path):
    run = rollcage.train(ours("HighCard"), steps=256, out=tmp_path, workers=0, quiet=True)
    scores = rollcage.evaluate(run, episodes=20, seats={"ann": lambda obs: 0}, workers=0)
    assert (scores.by_agent, scores.mean_return) == ({"ann": -1, "bob": 1}, 1)
    assert "outside any episode" not in "".join(path.read_text() for path in tmp_path.glob("events.jsonl"))


def test_three_rivals_have_three_seats():
    ladder = rollcage.rate([perfect_nim, take_one], NimForThree, episodes=60, workers=0, quiet=True)
    assert [seat.name for seat in ladder.seats] == ["ann", "bob", "cy"]
    assert ladder.matches == 60


def test_a_runs_levels_are_in_order(nim):
    names = [f"{nim.path}@1", f"{nim.path}@0", "random"]
    ladder = rollcage.rate(names, episodes=200, workers=0, quiet=True)
    assert [player.name for player in ladder.players] == names


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        (["random"], "from 2 to"),
        (["random", "random"], "each once"),
        (["random", ours("take_one")], "--env"),
        (["random", "nowhere@0.5"], "no run's folder"),
        (["random", "nowhere@1,5"], "from 0"),
        (["random", "nowhere@easy"], "from 0"),
        (["random", "runs/nowhere"], "nowhere"),
        (["random", ours("take_one"), "--env", "CartPole-v1"], "one agent"),
    ],
)
def test_a_ladder_that_cannot_be_played_is_refused_with_the_remedy(words, problem):
    assert problem in invoke("rate", *words, "--set", "workers=0", status=2).stderr
