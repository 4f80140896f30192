"""What a game prints can't cost the run, whatever becomes of the terminal or pipe."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from faults.rig import logged_steps, posix_only
from helpers import cli, command, game, lines

pytestmark = [pytest.mark.integration, posix_only]

STEPS = 1024  # they print more than a pipe holds, so the run can't end before its reader does


def printing(name="Printing"):
    return game(name, "faults/printing.py")


def training(name, out, workers):
    options = "--steps", STEPS, "--envs", 1, "--workers", workers, "--set", "faults.patience=0"
    return command("train", printing(name), "--out", out, "--set", "ppo.rollout=128", "--json", *options)


def status_once_unread(words, out, open_channel=os.pipe):
    """Run a command whose reader goes away after the first update."""
    reader, writer = open_channel()
    environment = os.environ | {"TERM": "xterm"}
    environment.pop("PYTHONUNBUFFERED", None)
    with subprocess.Popen(words, stdout=writer, stderr=writer, env=environment, start_new_session=True) as trainer:
        try:
            os.close(writer)
            while not logged_steps(out):
                assert os.read(reader, 1000)
            os.close(reader)
            return trainer.wait(300)
        finally:
            trainer.kill()


def faults(out):
    return [event["message"] for event in lines(out / "events.jsonl") if event["event"] == "fault"]


@pytest.mark.parametrize(
    ("channel", "workers"),
    [
        ("pipe", 0),
        ("openpty", 1),
        pytest.param("pipe", 1, marks=pytest.mark.slow),
        pytest.param("openpty", 0, marks=pytest.mark.slow),
    ],
)
def test_a_printing_game_outlives_its_reader(tmp_path, channel, workers):
    assert status_once_unread(training("Printing", tmp_path, workers), tmp_path, getattr(os, channel)) == 0
    assert logged_steps(tmp_path)[-1] == STEPS
    assert not faults(tmp_path)


def test_a_script_that_keeps_the_game_in_its_own_process_outlives_its_reader(tmp_path):
    options = {"out": str(tmp_path), "steps": STEPS, "envs": 1, "workers": 0, "ppo": {"rollout": 128}}
    script = f"import rollcage; rollcage.train({printing()!r}, **{options})"
    assert status_once_unread([sys.executable, "-c", script], tmp_path) == 0
    assert not faults(tmp_path)


@pytest.mark.parametrize("workers", [0, 1])
def test_an_engine_that_dies_with_the_reader_is_started_again_with_nothing_to_die_of(tmp_path, workers):
    assert status_once_unread(training("Engine", tmp_path, workers), tmp_path) == 0
    assert faults(tmp_path) == ["The game raised ConnectionError: the engine died"]


@pytest.mark.parametrize("workers", [0, 1])
def test_text_that_the_encoding_cannot_hold_is_escaped_and_stays_out_of_the_result(workers):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    options = "--seconds", 0.2, "--workers", workers, "--json"
    done = cli("check", printing(), *options, env=environment, encoding="cp1252")
    assert json.loads(done.stdout)["ok"]
    assert "printed: é \\u0416" in done.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_result_that_a_full_disk_cannot_take_is_a_failure():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command("settings"), stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Can't write the result: No space left")
