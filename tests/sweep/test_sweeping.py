"""Sweeps of real trials."""

import json
import signal
import subprocess
import sys

import psutil
import pytest
from faults.rig import unshare
from helpers import cli, cli_json, command, game, lines, wait_until
from report.rig import Page

from rollcage.settings.yaml_io import read_yaml, to_yaml

pytestmark = pytest.mark.integration


def write_sweep(folder, grid):
    settings = {"env": game("Paying", "sweep/sweep_games.py"), "steps": 2000, "envs": 1, "workers": 1}
    settings |= {"ppo": {"rollout": 50, "epochs": 1}, "env_args": {"grid_search": grid}}
    (folder / "a.yaml").write_text(to_yaml(settings))


def stalled(folder, *options, prefix=()):
    """A sweep whose first trial has finished, and whose second is under way; and every process under it."""
    write_sweep(folder, [{"wage": 1}, {"wage": 2, "gate": str(folder / "gate")}])
    arguments = [*prefix, *command("sweep", "a.yaml", "--parallel", 1, *options)]
    sweep = subprocess.Popen(arguments, cwd=folder, stderr=subprocess.PIPE, text=True)
    try:
        wait_until(lambda: any(folder.glob("stalled-*")) or sweep.poll() is not None, 280)
        assert sweep.poll() is None, sweep.stderr.read()
        return sweep, psutil.Process(sweep.pid).children(recursive=True)
    except BaseException:
        sweep.kill()
        raise


def have_ended(processes):
    try:
        return all(not each.is_running() or each.status() == psutil.STATUS_ZOMBIE for each in processes)
    except psutil.NoSuchProcess:
        return False


@pytest.mark.slow
def test_a_killed_sweep_leaves_nothing_running_and_carries_on_to_its_report(tmp_path):
    sweep, family = stalled(tmp_path)
    first, second = sorted((tmp_path / "runs" / "a-sweep").glob("00*"))
    finished = (first / "metrics.jsonl").read_bytes()
    sweep.kill()
    sweep.communicate()
    assert len(family) >= 3
    wait_until(lambda: have_ended(family))

    (tmp_path / "gate").touch()
    answer = cli_json("sweep", "a.yaml", cwd=tmp_path)
    assert [each["score"] for each in answer["ranking"]] == pytest.approx([2, 1])
    assert (first / "metrics.jsonl").read_bytes() == finished
    assert {event["event"] for event in lines(first / "events.jsonl")} <= {"finding"}
    assert [event["steps"] > 0 for event in lines(second / "events.jsonl") if event["event"] == "resume"] == [True]
    assert read_yaml(tmp_path / answer["best_config"])["env_args"]["wage"] == 2
    page = (tmp_path / answer["report"]).read_text("utf-8")
    assert answer["answer"].splitlines()[0] in Page(tmp_path / answer["report"]).texts
    differences = page.partition("Settings that differ")[2].partition("</section>")[0]
    assert second.name in page and "env_args.wage" in differences and "<code>2</code>" in differences
    cli("train", answer["best_config"], "--dry-run", cwd=tmp_path)


def test_a_failed_trial_is_explained_and_does_not_stop_the_others(tmp_path):
    write_sweep(tmp_path, [{"wage": -1}, {"wage": 3}])
    done = cli("sweep", "a.yaml", "--parallel", 1, "--json", cwd=tmp_path, status=1)
    (good,), (bad,) = (each["trials"] for each in json.loads(done.stdout)["ranking"])
    assert (good["status"], good["steps"], bad["status"]) == ("done", 2000, "failed")
    assert "a wage can't be negative" in bad["error"] and bad["error"] in done.stderr
    texts = Page(tmp_path / json.loads(done.stdout)["report"]).texts
    assert {"1. env_args.wage=3", "1 failed", "not ranked", bad["error"]} <= set(texts)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_saves_the_trials_and_a_second_sweep_is_kept_out_meanwhile(tmp_path):
    sweep, family = stalled(tmp_path)
    try:
        assert "is using" in cli("sweep", "a.yaml", cwd=tmp_path, status=2).stderr
    finally:
        sweep.send_signal(signal.SIGINT)
    assert "same command" in sweep.communicate()[1] and sweep.returncode == 130
    assert have_ended(family) and list(tmp_path.glob("runs/a-sweep/002*/checkpoints/0*"))


@pytest.mark.slow
def test_trials_run_on_ray_and_end_with_a_killed_sweep(tmp_path):
    offline = [*unshare("--net"), "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
    sweep, family = stalled(tmp_path, "--ray", "local", prefix=offline)
    trainer = psutil.Process(int(next(tmp_path.glob("stalled-*")).name.partition("-")[2]))
    ancestors = [each.name() for each in trainer.parents()]
    sweep.kill()
    sweep.communicate()
    assert "raylet" in ancestors and trainer in family
    wait_until(lambda: have_ended(family))

    (tmp_path / "gate").touch()
    arguments = [*offline, *command("sweep", "a.yaml", "--ray", "local", "--json")]
    done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True, timeout=280, check=True)
    assert [each["score"] for each in json.loads(done.stdout)["ranking"]] == pytest.approx([2, 1])
