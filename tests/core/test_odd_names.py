"""Names that aren't UTF-8, as `os.listdir` gives them, get through every command."""

import os
import sys

import pytest
from helpers import cli, cli_json

import rollcage

pytestmark = pytest.mark.integration

ODD = os.fsdecode(b"caf\xe9") if sys.platform == "linux" else "café"  # other systems refuse such a file
GAME = """
import numpy as np
from gymnasium import spaces

ODD = "caf\\udce9"

class Game:
    observation_spaces = {ODD: spaces.Dict({ODD: spaces.Box(0, 9, (1,))})}
    observation_spaces["other"] = observation_spaces[ODD]
    action_spaces = dict.fromkeys(observation_spaces, spaces.Dict({ODD: spaces.Discrete(2)}))

    def reset(self, seed=None):
        return dict.fromkeys(self.action_spaces, {ODD: np.float32([1])}), {}

    def step(self, actions):
        rewards = {agent: action[ODD] for agent, action in actions.items()}
        return self.reset()[0], rewards, {"__all__": True}, {}, dict.fromkeys(actions, {ODD: 1.0, "text": ODD})
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("odd") / ODD
    folder.mkdir()
    (folder / f"{ODD}.py").write_text(GAME)
    options = "--steps", 32, "--envs", 2, "--set", "ppo.rollout=8", "--record", "--workers", 1
    cli("train", f"{ODD}.py:Game", "--out", f"run-{ODD}", *options, cwd=folder)
    return folder / f"run-{ODD}"


def test_the_run_resumes_and_evaluates(run):
    assert cli_json("resume", run, "--steps", 64)["steps"] == 64
    assert set(rollcage.evaluate(run, episodes=2).by_agent) == {"caf\\udce9", "other"}


def test_the_recording_keeps_the_keys_of_the_game(run):
    episode = next(rollcage.read_episodes(run))
    assert list(episode.observations) == list(episode.actions) == ["caf\udce9"]
    assert episode.infos[-1] == {"caf\udce9": 1.0, "text": "caf\udce9"}


@pytest.mark.parametrize("kind", ["jsonl", "minari"])
def test_the_recording_exports(run, kind):
    cli("episodes", run, "--export", kind, "--to", run.parent / kind)
    assert (run.parent / kind).exists()


def test_the_policy_exports_and_the_report_is_written(run):
    assert rollcage.export_policy(run, run.parent / f"{ODD}.onnx").stat().st_size
    cli("report", run, "--out", run.parent / "report.html")
    assert "caf" in (run.parent / "report.html").read_text(encoding="utf-8")
