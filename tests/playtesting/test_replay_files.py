"""A replay file is data. One of each format version is kept in tests/formats/fixtures."""

import json
from pathlib import Path

import pytest
from helpers import game, lines

import rollcage
from rollcage.playtesting.results import read_results

STORED = Path(__file__).parents[1] / "formats" / "fixtures" / "playtest-1"
REPLAY = STORED / "replays" / "crash-1.json"
CAVE = game("Cave", "playtesting/cave_games.py")


def replayed(path, env=CAVE):
    return rollcage.replay(path, env, workers=0)


def edited(folder, **changes):
    (path := folder / "edited.json").write_text(json.dumps(json.loads(REPLAY.read_text()) | changes))
    return path


def test_format_1_opens():
    assert replayed(REPLAY).shows
    assert read_results(STORED).bugs[0].replay == "replays/crash-1.json"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_shows_the_same(encoding, tmp_path):
    (path := tmp_path / "saved.json").write_text(REPLAY.read_text(), encoding, newline="\r\n")
    assert replayed(path) == replayed(REPLAY)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"format": 2}, "newer"),
        ({"kind": "glitch"}, "kind"),
        ({"seed": -1}, "seed"),
        ({"actions": [[5]]}, "space"),
        ({"actions": [[0.5]]}, "space"),
        ({"actions": [[0, 0]]}, "space"),
        ({"actions": [[float("nan")]]}, "finite"),
        ({"actions": [[0] * 1_000_001]}, "more than"),
        ({"cycle": 99, "kind": "reward_loop"}, "cycle"),
        ({"script": "rm"}, "script"),
    ],
)
def test_a_damaged_file_is_refused(changes, said, tmp_path):
    with pytest.raises(rollcage.InputError, match=said):
        replayed(edited(tmp_path, **changes))


@pytest.mark.parametrize(
    "content", [b"", b"[1]", b"[" * 100_000, b"\x80\x04pickle", REPLAY.read_bytes()[:-20]], ids=len
)
def test_what_is_no_replay_is_refused(content, tmp_path):
    (path := tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(rollcage.InputError, match="no usable replay"):
        replayed(path)


def test_one_for_another_game_is_refused():
    with pytest.raises(rollcage.InputError, match=r"(?s)is for a game with.*--env"):
        rollcage.replay(REPLAY, game("Tally", "playtesting/cave_games.py"), workers=0)


@pytest.mark.integration
@pytest.mark.parametrize(("bug", "workers"), [("long", 0), ("long exit", 1), ("reset", 0)])
def test_a_fault_in_training_leaves_a_replay(bug, workers, tmp_path):
    """A match here spans several rollouts."""
    env = game("Tally", "playtesting/cave_games.py")
    settings = {
        "env_args": {"bug": bug},
        "workers": workers,
        "envs": 3,
        "ppo.rollout": 16,
        "faults.check_copies": False,
    }
    rollcage.train(env, steps=900, out=tmp_path, quiet=True, **settings)
    paths = [event["replay"] for event in lines(tmp_path / "events.jsonl") if "replay" in event]
    assert 1 <= len(paths) <= 3
    assert rollcage.replay(tmp_path / paths[-1], workers=workers).shows
    assert not rollcage.replay(tmp_path / paths[-1], env_args={"bug": ""}, workers=0).shows
