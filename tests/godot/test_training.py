"""Whole runs against the scripted peer."""

import json
import socket

import psutil
import pytest
from godot import peer
from godot.rig import dial, export_peer, free_port, in_background, posix_only
from helpers import cli, cli_json, lines

import rollcage
from rollcage.cli.godot_flags import GodotFlags
from rollcage.errors import InputError

pytestmark = [pytest.mark.integration, posix_only]
SMALL = {"ppo": {"rollout": 32, "minibatch": 64, "lr": 3e-3}, "net": {"hidden": [16]}, "quiet": True}


@pytest.fixture
def program(tmp_path):
    return export_peer(tmp_path / "my builds" / "the game")


def faults(run):
    return [event for event in lines(run.path / "events.jsonl") if event["event"] == "fault"]


def test_a_game_that_crashes_is_relaunched_and_trains_to_its_best(program, tmp_path):
    args = {"extra_args": {"trouble": "crash", "at": 40, "log": str(tmp_path / "log")}}
    run = rollcage.train(
        f"godot:{program}", steps=6000, out=tmp_path / "run", envs=2, workers=0, env_args=args, **SMALL
    )
    (fault,) = faults(run)
    assert "status 3" in fault["message"] and "about to fall over" in fault["traceback"]
    assert len(lines(tmp_path / "log")) == 3
    assert rollcage.evaluate(run, episodes=16).returns == [5.0] * 16
    assert rollcage.load(run, "shared_policy").act({"obs": [-1, 0]})[0]["move"][0] < 0


def test_a_frozen_game_is_killed_and_relaunched(program, tmp_path):
    args = {"extra_args": {"trouble": "freeze", "at": 40, "log": str(tmp_path / "log")}}
    settings = {"envs": 1, "env_args": args, "faults": {"step_timeout": 2}, **SMALL}
    run = rollcage.train(f"godot:{program}", steps=600, out=tmp_path / "run", **settings)
    assert run.steps >= 600 and faults(run)[0]["kind"] == "hang"
    for launch in lines(tmp_path / "log"):
        assert not psutil.pid_exists(launch["pid"]) or psutil.Process(launch["pid"]).status() == psutil.STATUS_ZOMBIE


def test_training_in_the_editor_carries_on_after_stop_and_play(tmp_path):
    port = free_port()

    def person():
        line = dial(port)
        peer.play(line, trouble=lambda step: step == 40 and (line.socket.shutdown(socket.SHUT_RD) or None))
        peer.play(dial(port))

    in_background(person)
    run = rollcage.train("godot", steps=600, out=tmp_path / "run", workers=0, env_args={"port": port}, **SMALL)
    assert run.steps >= 600
    assert [fault["message"] for fault in faults(run)] == ["The game in the editor was stopped, or crashed."]


def test_a_stock_command_line_trains_named_policies_and_exports_each(program, tmp_path):
    (tmp_path / "logs" / "try").mkdir(parents=True)
    (tmp_path / "small.yaml").write_text(
        "env: godot\nworkers: 0\nppo: {rollout: 32}\nenv_args: {extra_args: ['--names=cat,cat,dog,dog', --log=log]}\n"
    )
    flags = "--experiment_dir logs --experiment_name try --timesteps=500 --n_parallel 2 --speedup 8 --viz"
    more = "--config_file small.yaml --onnx_export_path ai"
    result = cli_json("train", "--env_path", program, *flags.split(), *more.split(), cwd=tmp_path)
    assert (result["run"], result["steps"], set(result["by_policy"])) == ("logs/try_2", 512, {"cat", "dog"})
    assert [(tmp_path / file).name for file in result["onnx"] if (tmp_path / file).exists()] == [
        "ai-cat.onnx",
        "ai-dog.onnx",
    ]
    launches = [launch["argv"] for launch in lines(tmp_path / "log")]
    assert len(launches) == 2 and all("--speedup=8" in argv and "--headless" not in argv for argv in launches)


def test_stock_flags_without_a_path_mean_the_editor():
    assert GodotFlags(timesteps="100").apply(None, {}) == ("godot", {"steps": "100"})
    assert GodotFlags(env_path="debug").apply(None, {}) == ("godot", {})
    assert GodotFlags().apply(None, {}) == (None, {})


@pytest.mark.parametrize(
    ("given", "env", "settings", "said"),
    [
        ({"timesteps": "1"}, None, {"steps": 2}, "already given"),
        ({"env_path": "a"}, "godot:b", {}, "named twice"),
        ({"config_file": "a.yaml"}, "b.yaml", {}, "one file"),
        ({"viz": True}, "CartPole-v1", {}, "for Godot games"),
    ],
)
def test_stock_flags_that_clash_are_refused(given, env, settings, said):
    with pytest.raises(InputError, match=said):
        GodotFlags(**given).apply(env, settings)


def test_stock_flags_may_stand_anywhere_among_ours():
    flags = ["--n_parallel", "2", "godot", "--seed", "3", "--viz", "--env_path=my game", "--speedup", "8"]
    config = cli_json("train", *flags, "--dry-run")
    assert (config["envs"], config["seed"], config["env_args"]) == (2, 3, {"speedup": 8, "show_window": True})
    assert config["env"] == "godot:my game"


def test_a_stock_flag_that_we_dont_take_points_to_its_replacement():
    done = cli("train", "--restore=x", "--inference", "--json", status=2)
    assert "rollcage resume RUN" in done.stderr and "rollcage eval RUN" in done.stderr
    assert "--trainer" not in json.loads(done.stdout)["error"]
