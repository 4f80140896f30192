"""From end to end, on the real ML-Agents package."""

import contextlib
import socket
import subprocess
from statistics import fmean

import numpy as np
import onnxruntime
import psutil
import pytest
from helpers import command, invoke, invoke_json, lines, wait_until
from unity.scenes import TRANSCRIPTS, build

import rollcage

pytestmark = pytest.mark.slow


def train(name, out, steps, **settings):
    return rollcage.train(f"unity:{build(name)}", steps=steps, out=out, quiet=True, **{"envs": 1} | settings)


def players_of(process):
    found = []
    for child in psutil.Process(process.pid).children(recursive=True):
        with contextlib.suppress(psutil.NoSuchProcess):
            found += [child] if "--mlagents-port" in child.cmdline() else []
    return found


def steps_of(run):
    return max((each["steps"] for each in lines(run / "metrics.jsonl")), default=0)


def is_gone(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_a_trainer_file_trains_through_its_lessons_and_the_model_takes_unitys_masks(tmp_path):
    (tmp_path / "config.yaml").write_text("""
        behaviors: {Opener: {max_steps: 8000, hyperparameters: {buffer_size: 256, batch_size: 64}}}
        env_settings: {env_args: [--throw, 500]}
        environment_parameters:
          prize:
            curriculum:
              - {name: small, value: 1, completion_criteria: {behavior: Opener, measure: reward, threshold: 0.8}}
              - {name: large, value: {sampler_type: uniform, sampler_parameters: {min_value: 2, max_value: 4}}}
    """)
    run = tmp_path / "run"
    said = invoke("train", tmp_path / "config.yaml", "--env", f"unity:{build('Doors')}", "--envs", 1, "--out", run)
    assert "carried on after a script error" in said.stderr and "No door" in said.stderr
    assert "is masked" not in said.stderr
    last = lines(run / "metrics.jsonl")[-1]
    assert last["curriculum/stage"] == 1 and 2.5 < last["game/Doors/Prize"] < 3.5
    assert 150 < last["game/Doors/Tried"] < 400  # a sum, of one update
    assert rollcage.evaluate(run, episodes=60).mean_return == pytest.approx(3, abs=0.3)

    model = onnxruntime.InferenceSession(rollcage.export_policy(run, tmp_path / "Opener.onnx", "unity"))
    inputs = {"obs_0": np.eye(3, dtype=np.float32), "action_masks": 1 - np.eye(4, dtype=np.float32)[1:]}
    assert model.run(["deterministic_discrete_actions"], inputs)[0].ravel().tolist() == [0, 1, 2]


def test_a_leaver_learns_from_its_groups_reward(tmp_path):
    train("Relay", tmp_path, 8000, eval={"every": 3000}, record=True)
    assert rollcage.evaluate(tmp_path, episodes=40).by_policy == {"Runner": 1, "Scout": 1}
    assert not any("later than eval.every" in str(each) for each in lines(tmp_path / "events.jsonl"))
    assert fmean(each.total_reward for each in list(rollcage.read_episodes(tmp_path, policies="Scout"))[-50:]) > 0.8


def test_rival_teams_meet_past_selves_and_are_rated(tmp_path):
    (tmp_path / "config.yaml").write_text("behaviors: {Fencer: {max_steps: 12000, self_play: {save_steps: 4000}}}")
    run = tmp_path / "run"
    invoke("train", tmp_path / "config.yaml", "--env", f"unity:{build('Duel')}", "--envs", 1, "--out", run)
    metrics = lines(run / "metrics.jsonl")
    assert [each["rating"] for each in metrics if "rating" in each][-1] > 200
    assert "return/policy/past_Fencer" in metrics[-1]
    assert rollcage.rate([run, "random"], episodes=100).points[str(run)]["random"] > 0.9


def test_a_run_grows_to_take_more_agents_and_a_behaviour_that_comes_late(tmp_path):
    run = train("Late", tmp_path, 9000)
    assert run.by_policy.keys() == {"Early", "Boss"} and not run.faults
    boss = rollcage.load(tmp_path, policy="Boss")
    assert [boss.act({"VectorSensor_size3": sign})[0] for sign in np.eye(3)] == [0, 1, 2]
    assert rollcage.evaluate(tmp_path, episodes=20).by_policy == {"Early": 1}  # it doesn't wait for the empty seats


def test_a_camera_gets_graphics_where_there_is_a_display_and_else_is_named(tmp_path, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    game = f"unity:{build('Lookout')}"
    assert "Sensor 'Camera' is blank" in invoke("train", game, "--out", tmp_path / "a", status=2).stderr
    monkeypatch.setenv("WAYLAND_DISPLAY", "unused")  # the rig opens none
    run = train("Lookout", tmp_path / "b", 100, algo="sac", net={"features": 8})
    rollcage.export_policy(run.path, tmp_path / "Lookout.onnx", "unity")


def test_a_demo_is_cloned(tmp_path):
    game = f"unity:{build('Doors')}"
    invoke("train", game, "--algo", "bc", "--data", TRANSCRIPTS, "--out", tmp_path)
    assert invoke_json("eval", tmp_path)["mean_return"] == 1


def test_check_finds_nothing_wrong_with_a_crowd():
    assert "Reader_63" in invoke("check", f"unity:{build('Crowd')}").stdout


def test_a_build_that_crashes_or_hangs_is_launched_again_and_none_outlives_the_trainer(tmp_path):
    options = "--envs", 1, "--steps", 10**7, "--set", "faults.step_timeout=2", "--set", "ppo.rollout=16"
    with subprocess.Popen(command("train", f"unity:{build('Doors')}", "--out", tmp_path, *options)) as trainer:
        try:
            players = []
            for harm in (psutil.Process.kill, psutil.Process.suspend, psutil.Process.suspend):
                players += wait_until(lambda known=frozenset(players): set(players_of(trainer)) - known)
                before = steps_of(tmp_path)
                wait_until(lambda before=before: steps_of(tmp_path) > before + 500)
                harm(players[-1])
        finally:
            trainer.kill()
    assert [each["kind"] for each in lines(tmp_path / "events.jsonl") if each["event"] == "fault"] == ["crash", "hang"]
    wait_until(lambda: all(map(is_gone, players)), seconds=20)


def test_stopping_play_in_the_editor_pauses_the_run(tmp_path):
    """A build that is started by hand dials as the editor does, and says the same goodbye."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    log = tmp_path / "log"
    words = command("train", "unity", "--out", tmp_path / "run", "--steps", 4000, "--set", f"env_args.port={port}")
    with log.open("w") as said, subprocess.Popen(words, stderr=said) as trainer:
        try:
            for plays, stop in enumerate((["--quit", "700"], []), 1):
                wait_until(lambda plays=plays: log.read_text().count("Press Play") == plays)
                subprocess.run([build("Doors"), "--mlagents-port", str(port), *stop], timeout=120, check=True)
            assert trainer.wait(60) == 0
        finally:
            trainer.kill()
    assert "The game in the editor was stopped" in log.read_text() and steps_of(tmp_path / "run") >= 4000
