"""Adding to a recording, and removing episodes from it."""

import pickle
import sys
from unittest import mock

import pandas as pd
import pytest
from typer.testing import CliRunner
from watching.rig import board_game, stored_run, watched

import rollcage
from rollcage.cli import app, common
from rollcage.data.episodes import editing, recorder
from rollcage.errors import InputError
from rollcage.files import DiskError
from rollcage.runs.folder import locked
from rollcage.watching.play.api import PlayOptions, play


def record(game, folder, episodes=3, **options):
    play(game, PlayOptions(seats={"*": "random"}, episodes=episodes, record=folder, **options), {"workers": 0})


def contents(folder):
    return {episode.id: pickle.dumps(vars(episode)) for episode in rollcage.read_episodes(folder)}


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*parquet*")}


def episodes(*arguments):
    with mock.patch.multiple(common, _take_stdout=lambda: sys.stdout, forgive_output=lambda: None):
        return CliRunner().invoke(app, ["episodes", *map(str, arguments)])


@pytest.fixture
def demos(tmp_path):
    record(board_game("Throws"), tmp_path / "demos", episodes=6)
    return tmp_path / "demos"


def test_added_episodes_have_ids_and_seeds_of_their_own(demos):
    before = files(demos)
    for _ in range(2):
        record(board_game("Throws"), demos, append=True)
    assert files(demos).items() > before.items()
    found = list(rollcage.read_episodes(demos))
    assert [len({getattr(episode, name) for episode in found}) for name in ("id", "match", "seed")] == [12] * 3
    assert len(pd.read_parquet(demos)) == 12 * 5


def test_another_game_is_not_added(demos):
    before = files(demos)
    with pytest.raises(InputError, match="other agents or spaces"):
        record(watched("Cards"), demos, append=True)
    assert files(demos) == before


def test_nothing_is_added_to_a_runs_own_recording(tmp_path):
    run = stored_run("agents", tmp_path)
    with pytest.raises(InputError, match="that run's own recording"):
        record(str(run), run / "episodes", append=True)


def test_removing_leaves_every_other_episode_as_it_was(tmp_path, monkeypatch):
    monkeypatch.setattr(recorder, "GROUP_BYTES", 1000)
    record(watched("Secretive"), tmp_path, episodes=4)
    record(watched("Secretive"), tmp_path, episodes=1, append=True)
    before = contents(tmp_path)
    assert "Removed 4 episodes" in episodes(tmp_path, "--remove", "1, 7-9").output
    assert contents(tmp_path) == {each: before[each] for each in (0, 2, 3, 4, 5, 6)}
    assert len(files(tmp_path)) == 1 and len(pd.read_parquet(tmp_path)) == 6 * 4
    listed = [line.split() for line in episodes(tmp_path, "--list").output.splitlines()]
    assert listed[0] == ["id", "match", "agent", "policy", "return", "steps", "ending"]
    assert [line[0] for line in listed[1:]] == list("023456") and listed[1][-2:] == ["3", "terminated"]


def test_a_released_runs_recording_can_be_pruned(tmp_path):
    run = stored_run("agents", tmp_path)
    before = contents(run)
    assert editing.remove_episodes(run, [range(2, 3)]) == [2]
    del before[2]
    assert contents(run) == before


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["--remove", "1,6"], "has no episode 6, so nothing was removed"),
        (["--remove", "4-2"], "Can't read --remove"),
        (["--remove", ""], "Can't read --remove"),
        (["--remove", "1", "--policy", "random"], "by ids alone"),
    ],
)
def test_a_bad_request_removes_nothing(demos, arguments, problem):
    before = files(demos)
    result = episodes(demos, *arguments)
    assert result.exit_code and problem in result.output
    assert files(demos) == before


def test_a_recording_that_is_in_use_is_left_alone(demos):
    with locked(demos), pytest.raises(InputError, match="Another command is using"):
        editing.remove_episodes(demos, [range(1)])


def test_a_full_disk_removes_nothing(demos, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    before = files(demos)
    monkeypatch.setattr(editing.os, "fsync", fail)
    with pytest.raises(DiskError, match="disk is full"):
        editing.remove_episodes(demos, [range(1)])
    assert files(demos) == before
