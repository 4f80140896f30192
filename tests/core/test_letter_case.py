"""Flags that take one of a few words read them in any letter case."""

import zipfile

import pytest
from formats.stored import FIXTURES
from helpers import invoke_json, lines


@pytest.fixture
def run(tmp_path):
    zipfile.ZipFile(FIXTURES / "ppo-1.zip").extractall(tmp_path / "run")
    return tmp_path / "run"


def test_the_algorithm_may_be_in_capitals():
    assert invoke_json("train", "CartPole-v1", "--algo", "PPO", "--dry-run")["algo"] == "ppo"


def test_cloning_in_capitals_is_not_given_the_godot_editor_as_its_game(run):
    config = invoke_json("train", "--algo", "BC", "--data", run, "--experiment_name", "clone", "--dry-run")
    assert (config["algo"], config["env"]) == ("bc", None)


def test_an_episode_format_may_be_in_capitals(run):
    assert invoke_json("episodes", run, "--export", "JSONL", "--to", run / "out.jsonl")["export"] == "jsonl"
    assert lines(run / "out.jsonl")


def test_an_export_target_may_be_in_capitals(run):
    assert invoke_json("export", run, "--to", run / "policy.onnx", "--target", "Generic")["target"] == "generic"


def test_settings_are_looked_up_in_any_letter_case():
    assert list(invoke_json("settings", "PPO.Gamma")) == ["ppo.gamma"]
