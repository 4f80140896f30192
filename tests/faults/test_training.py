"""Whole runs: what a fault, a signal or a kill does to them."""

import json
import os
import signal
import subprocess
from pathlib import Path

import numpy as np
import psutil
import pytest
from faults.rig import alive, failing, logged_pids, logged_steps, posix_only, started
from helpers import game, invoke, lines, wait_until

import rollcage
from rollcage.errors import RunError
from rollcage.runs.checkpoints import Checkpoints
from rollcage.signals import StopRequest

pytestmark = [pytest.mark.integration, posix_only]

QUICK = {"envs": 8, "ppo": {"rollout": 128}, "quiet": True}


def all_finite(run):
    checkpoint = Checkpoints(run).load(for_training=True)
    groups = [*checkpoint.training.values(), *(policy.arrays for policy in checkpoint.policies.values())]
    return all(np.isfinite(array).all() for arrays in groups for array in arrays.values())


@pytest.mark.parametrize(
    ("fault", "workers", "overlap"), [("nan_observation", 0, False), ("infinite_reward", 0, True), ("killed", 1, True)]
)
def test_a_run_learns_through_faults_and_evaluation_counts_them(tmp_path, fault, workers, overlap):
    options = QUICK | {"workers": workers, "ppo": {"rollout": 128, "overlap": overlap}}
    run = rollcage.train(
        failing("MidEpisode"), steps=30_000, out=tmp_path, env_args={"fault": fault, "at": 1503}, **options
    )
    faults = [event for event in lines(tmp_path / "events.jsonl") if event["event"] == "fault"]
    assert run.faults == len(faults) >= 2 and faults[-1]["steps"] > 0
    assert {line["mean_length"] for line in lines(tmp_path / "metrics.jsonl")} == {5}
    assert all_finite(tmp_path)
    result = rollcage.evaluate(tmp_path, episodes=5, envs=1, env_args={"at": 13})
    assert (result.episodes, result.faults, result.mean_length) == (5, 2, 5)
    assert result.mean_return == pytest.approx(1)


def test_an_update_that_is_not_finite_is_discarded_and_reported(tmp_path, capfd):
    rollcage.train(failing("Huge"), steps=4000, out=tmp_path, workers=0, seed_episodes=False, **QUICK)
    assert [event["steps"] for event in lines(tmp_path / "events.jsonl") if event["event"] == "discarded update"] == [0]
    assert "was discarded" in capfd.readouterr().err
    assert all_finite(tmp_path)
    assert rollcage.evaluate(tmp_path, game("Signal"), workers=0).mean_return == pytest.approx(1)


def test_a_run_whose_updates_are_never_finite_is_saved_and_fails(tmp_path):
    with pytest.raises(rollcage.RunError, match="stopped learning"):
        rollcage.train(failing("Huge"), steps=30_000, out=tmp_path, workers=0, **QUICK)
    assert all_finite(tmp_path)


@pytest.mark.parametrize("overlap", [False, True])
def test_a_game_that_stops_working_ends_the_run_with_a_checkpoint(tmp_path, overlap):
    class Breaking(rollcage.Callback):
        def on_update(self, *_):
            switch.touch()

    switch, out = tmp_path / "down", tmp_path / "run"
    options = QUICK | {"workers": 1, "faults": {"retries": 2, "patience": 0}, "env_args": {"switch": str(switch)}}
    options["ppo"] = {"rollout": 128, "overlap": overlap}
    with pytest.raises(RunError, match=r"(?s)no progress.*the window closed.*in raises"):
        rollcage.train(failing("Switched"), out=out, callbacks=[Breaking()], **options)
    assert Checkpoints(out).load().steps == logged_steps(out)[-1] >= 1024


def test_a_game_that_never_works_exits_1_with_its_own_error(tmp_path):
    sets = "--set", "env_args.at=1", "--set", "faults.retries=2"
    done = invoke("train", failing("Faulty"), "--out", tmp_path / "run", *sets, status=1)
    assert "the window closed" in done.stderr and "collector.py" not in done.stderr


@pytest.mark.parametrize(
    ("name", "options"), [("OnlyOne", {}), pytest.param("Exclusive", {"envs": 1}, marks=pytest.mark.slow)]
)
def test_a_game_that_exists_once_is_never_built_twice(tmp_path, name, options):
    log, out = tmp_path / "log", tmp_path / "run"
    options = options | {"env_args": {"log": str(log), "at": 403}}
    assert rollcage.check(failing(name), seconds=0.5, **options).ok
    evaluation = {"every": 256, "episodes": 3}
    run = rollcage.train(failing(name), steps=768, out=out, eval=evaluation, ppo={"rollout": 128}, **options)
    assert run.faults and any("eval/mean_return" in line for line in lines(out / "metrics.jsonl"))
    assert rollcage.evaluate(out).episodes == 10
    events = [line["event"] for line in lines(log)]
    assert events.count("built") >= 4 and "overlap" not in events


@pytest.mark.parametrize("number", [signal.SIGINT, pytest.param(signal.SIGTERM, marks=pytest.mark.slow)])
def test_a_signal_saves_the_run_even_while_the_game_hangs_and_a_second_trainer_is_refused(tmp_path, number):
    switch, log, out = tmp_path / "switch", tmp_path / "log", tmp_path / "run"
    sets = "--set", f"env_args.switch={switch}", "--set", f"env_args.log={log}", "--envs", 1, "--json"
    sets += "--set", "ppo.rollout=64"
    with started(
        "train", failing("Launcher"), "--out", out, "--steps", 10**9, *sets, stdout=subprocess.PIPE
    ) as trainer:
        wait_until(lambda: logged_steps(out))
        switch.touch()
        wait_until(switch.with_suffix(".met").exists)
        with pytest.raises(rollcage.InputError, match="Another command"):
            rollcage.resume(out)
        family = [child.pid for child in psutil.Process(trainer.pid).children(recursive=True)]
        os.killpg(trainer.pid, number)
        summary = json.loads(trainer.communicate(timeout=60)[0])
    assert trainer.returncode == 130
    assert Checkpoints(out).load(for_training=True).steps == summary["steps"] > 0
    assert not alive(family)


def test_only_a_second_ctrl_c_that_is_no_echo_skips_the_save():
    request, before = StopRequest(), signal.getsignal(signal.SIGINT)
    with request.listening():
        signal.raise_signal(signal.SIGINT)
        signal.raise_signal(signal.SIGINT)
        assert request
        request.made_at -= 60
        signal.raise_signal(signal.SIGTERM)
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
    assert signal.getsignal(signal.SIGINT) is before


@pytest.mark.parametrize("is_hung", [True, pytest.param(False, marks=pytest.mark.slow)], ids=["hung", "playing"])
def test_nothing_outlives_a_killed_command(tmp_path, is_hung):
    switch, log, scratch = tmp_path / "switch", tmp_path / "log", tmp_path / "scratch"
    scratch.mkdir()
    sets = "--set", f"env_args.switch={switch}", "--set", f"env_args.log={log}"
    if is_hung:
        switch.touch()
    with started("check", failing("Launcher"), *sets, env=os.environ | {"TMPDIR": str(scratch)}) as trainer:
        wait_until(switch.with_suffix(".met").exists if is_hung else lambda: logged_pids(log))
        family = [child.pid for child in psutil.Process(trainer.pid).children(recursive=True)]
        maps = Path(f"/proc/{logged_pids(log)[0]}/maps")
        assert not maps.exists() or "/dev/shm" not in maps.read_text()  # what has no name goes with its last user
        os.killpg(trainer.pid, signal.SIGKILL)
    assert len(family) >= 6 and set(family) > set(logged_pids(log))
    wait_until(lambda: not alive(family) and not list(scratch.iterdir()), seconds=30)
