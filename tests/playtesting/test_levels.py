"""Scores by level, in `eval` and in training, and levels that are held out."""

import pytest
from helpers import game, invoke, invoke_json, lines

import rollcage

QUIZ = game("Quiz", "playtesting/cave_games.py")

pytestmark = pytest.mark.integration


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    out = tmp_path_factory.mktemp("quiz")
    return rollcage.train(QUIZ, steps=3000, out=out, workers=0, held_out=[2], record=True, quiet=True)


def test_a_held_out_level_is_never_trained_on_and_is_scored_apart(run):
    assert {episode.infos[0]["level"] for episode in rollcage.read_episodes(run)} == {0, 1}
    reports = lines(run.path / "metrics.jsonl")
    assert (reports[-1]["held_out/is_success"], reports[-1]["held_out/mean_return"]) == (0, 0)
    assert [report["level/1/is_success"] for report in reports if "level/1/is_success" in report][-1] > 0.8
    assert not any("level/2/is_success" in report for report in reports)


def test_eval_splits_by_a_key_of_the_first_info_or_of_the_last(run):
    by_level = invoke_json("eval", run.path, "--episodes", 90, "--by", "level", "--workers", 0)["by"]
    assert {name: each["is_success"] for name, each in by_level.items()} == {"0": 1, "1": 1, "2": 0}
    assert sum(each["episodes"] for each in by_level.values()) == 90
    assert 0.8 < by_level["0"]["success_interval"][0] < 1

    by_subject = rollcage.evaluate(run, episodes=90, by="subject", workers=0).by
    assert by_subject["odd"].episodes == by_level["1"]["episodes"]
    assert by_subject["even"].return_interval[0] < 0.5 < by_subject["even"].return_interval[1]
    assert "Success (95%)" in invoke("eval", run.path, "--workers", 0).stdout


def test_a_key_that_the_game_never_gives_is_refused(run):
    with pytest.raises(rollcage.InputError, match=r"info\['world'\]"):
        rollcage.evaluate(run, by="world", workers=0)


@pytest.mark.parametrize(
    ("env", "settings", "said"),
    [
        (QUIZ, {"held_out": [0, 1, 2]}, "leave some to train on"),
        ("CartPole-v1", {"held_out": ["a"]}, "info of reset"),
        ("CartPole-v1", {"held_out": ["a"], "batched": True}, "env_args"),
    ],
)
def test_levels_that_cannot_be_held_out_are_refused(env, settings, said, tmp_path):
    with pytest.raises(rollcage.InputError, match=said):
        rollcage.train(env, steps=100, out=tmp_path, workers=0, quiet=True, **settings)
