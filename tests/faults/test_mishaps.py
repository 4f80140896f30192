"""What people do to a run: delete parts of it, move it, pause it, send it on, and ask too much of the machine."""

import json
import shutil
import signal
import subprocess
import time

import psutil
import pytest
from core.support import opened
from faults.rig import failing, logged_steps, playing, posix_only, started
from games import Signal
from helpers import command, game, invoke, lines, wait_until

import rollcage
from rollcage.probing.probe import probe_game
from rollcage.runs.stored_game import game_changes
from rollcage.training import sizing
from rollcage.workers import capacity

pytestmark = pytest.mark.integration

SMALL = {"workers": 0, "ppo": {"rollout": 64}, "quiet": True}


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    return rollcage.train(game("Signal"), steps=6000, out=tmp_path_factory.mktemp("trained"), **SMALL).path


@pytest.fixture
def run(trained, tmp_path):
    return shutil.copytree(trained, tmp_path / "run")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != ".lock"}


def test_a_run_with_only_its_best_checkpoint_loses_nothing(run, tmp_path, capfd):
    for path in (run / "checkpoints").glob("0*"):
        shutil.rmtree(path)
    before = contents(run)
    with pytest.raises(rollcage.InputError, match=r"(?s)only its best.*start_from"):
        rollcage.resume(run, steps=10_000)
    assert contents(run) == before
    assert rollcage.evaluate(run).mean_return == pytest.approx(1)
    capfd.readouterr()
    further = rollcage.train(run / "config.yaml", steps=512, out=tmp_path / "further", start_from=run, quiet=True)
    assert further.mean_return > 0.9 and "only its best" in capfd.readouterr().err


def test_a_run_with_no_checkpoint_says_that_it_starts_again_and_keeps_its_metrics(run, capfd):
    shutil.rmtree(run / "checkpoints")
    before = lines(run / "metrics.jsonl")
    assert rollcage.resume(run, steps=512, quiet=True).steps == 512
    assert "starts again" in capfd.readouterr().err
    assert lines(run / "metrics-to-step-6144.jsonl") == before


@posix_only
@pytest.mark.parametrize("record", [False, True])
def test_a_trainer_never_writes_into_a_run_that_took_its_folder(trained, tmp_path, record):
    out, taken = tmp_path / "run", {}

    class Replace(rollcage.Callback):
        def on_update(self, *_):
            if not taken:
                shutil.rmtree(out)
                taken.update(contents(shutil.copytree(trained, out)))

    with pytest.raises(rollcage.RunError, match="moved, removed or replaced"):
        rollcage.train(Signal, steps=2000, out=out, callbacks=[Replace()], record=record, **SMALL)
    assert contents(out) == taken


@posix_only
def test_a_trainer_carries_on_when_only_its_lock_file_is_removed(tmp_path):
    class Tidy(rollcage.Callback):
        def on_update(self, run, _):
            (run.path / ".lock").unlink(missing_ok=True)

    assert rollcage.train(Signal, steps=1024, out=tmp_path, callbacks=[Tidy()], **SMALL).steps == 1024


@posix_only
@pytest.mark.slow
def test_pausing_the_whole_run_is_not_a_hang(tmp_path):
    switch, out = tmp_path / "slow", tmp_path / "run"
    sets = f"env_args.switch={switch}", "env_args.fault=dawdles", "faults.step_timeout=3", "ppo.rollout=32"
    args = [word for setting in sets for word in ("--set", setting)]
    with started("train", failing("Switched"), "--out", out, "--envs", 1, "--steps", 10**9, *args) as trainer:
        wait_until(lambda: logged_steps(out))
        switch.touch()
        wait_until(switch.with_suffix(".met").exists)
        switch.unlink()
        time.sleep(0.3)  # for the trainer to see that this step has begun
        everyone = [psutil.Process(trainer.pid), *psutil.Process(trainer.pid).children(recursive=True)]
        for number, seconds in ((signal.SIGSTOP, 4), (signal.SIGCONT, 0)):
            for process in everyone:
                process.send_signal(number)
            time.sleep(seconds)
        reports = len(logged_steps(out))
        wait_until(lambda: len(logged_steps(out)) > reports + 1)
    assert not [event for event in lines(out / "events.jsonl") if event["event"] == "fault"]


def test_eval_and_resume_name_the_code_that_they_run(run, capfd):
    for use in (rollcage.evaluate, lambda path: rollcage.resume(path, steps=6200)):
        use(run)
        assert f"Running code that the run names: {game('Signal')}" in capfd.readouterr().err
    rollcage.evaluate(run, Signal)
    assert "Running code" not in capfd.readouterr().err


class Paid(Signal):
    def __init__(self, pay=1):
        self.pay = pay

    def grade(self, action):
        return self.pay


def test_the_best_checkpoint_follows_a_change_of_game(tmp_path, capfd):
    options = {"envs": 1, "workers": 0, "ppo": {"rollout": 20}, "quiet": True}
    rollcage.train(Paid, steps=100, out=tmp_path, env_args={"pay": 5}, **options)
    rollcage.resume(tmp_path, 120, Paid, env_args={"pay": 2}, quiet=True)  # too short for a new best
    assert rollcage.evaluate(tmp_path, Paid, best=True).mean_return == pytest.approx(2)
    assert "earlier game: env_args.pay was 5 and is 2" in capfd.readouterr().err
    assert rollcage.resume(tmp_path, 200, Paid, quiet=True).mean_return == pytest.approx(2)
    rollcage.evaluate(tmp_path, Paid, best=True)
    assert "earlier game" not in capfd.readouterr().err
    assert len(list((tmp_path / "checkpoints").glob("earlier-best-*"))) == 1


@pytest.mark.parametrize("workers", [0, 1])
def test_a_huge_error_is_shortened(tmp_path, workers):
    with playing(tmp_path, "Faulty", {"fault": "rambles"}, workers=workers) as rig:
        rig.next()
    (event,) = rig.events()
    assert len(json.dumps(event)) < 5000 and len(rig.said[0]) < 5000
    assert "in rambles" in event["traceback"] and event["traceback"].endswith("the end")


@pytest.mark.parametrize(
    ("settings", "remedy"),
    [
        ({"net": {"hidden": [16384] * 16}}, "net.hidden"),
        ({"envs": 4096, "ppo": {"rollout": 2**20}}, "ppo.rollout"),
        ({"algo": "dreamer", "dreamer": {"size": "size200m"}}, "dreamer.size"),
        ({"algo": "bc", "net": {"hidden": [16384] * 16}, "data": [rollcage.Episode([[0.0] * 3], [1])]}, "net.hidden"),
    ],
)
def test_a_run_that_cannot_fit_in_memory_is_refused(tmp_path, monkeypatch, settings, remedy):
    monkeypatch.setattr(sizing, "memory_limit", lambda: 2 * 10**9)
    with pytest.raises(rollcage.InputError, match=rf"(?s)there is 2.0 GB.*{remedy}"):
        rollcage.train(Signal, out=tmp_path, workers=0, **settings)


def test_fewer_copies_are_chosen_where_memory_is_short(tmp_path, monkeypatch):
    monkeypatch.setattr(sizing, "memory_limit", lambda: 1_500_000)
    rollcage.train(Signal, steps=1, out=tmp_path, workers=0, ppo={"rollout": 1024}, quiet=True)
    assert "envs: 2\n" in (tmp_path / "config.yaml").read_text()


@pytest.mark.skipif(not shutil.which("prlimit"), reason="needs prlimit")
@pytest.mark.slow
def test_workers_fit_the_limit_on_open_files(tmp_path):
    def train(*args):
        words = command("train", failing("Waits"), "--envs", 12, "--steps", 1, "--set", "ppo.rollout=8", *args)
        return subprocess.run(["prlimit", "--nofile=100", *words], capture_output=True, text=True, cwd=tmp_path)

    refused, automatic = train("--workers", 12), train()
    assert refused.returncode == 2 and "100 open files" in refused.stderr
    assert automatic.returncode == 0 and "12 copies in 4 workers" in automatic.stderr


def test_a_containers_memory_limit_is_respected(tmp_path, monkeypatch):
    (tmp_path / "unlimited").write_text("max\n")
    (tmp_path / "limited").write_text("400000000\n")
    monkeypatch.setattr(capacity, "_CONTAINER_LIMITS", [tmp_path / name for name in ("absent", "unlimited", "limited")])
    assert capacity.memory_limit() == 400_000_000 and capacity.local_capacity().workers == 5


def test_a_coarse_cpu_clock_does_not_make_a_busy_game_look_idle(monkeypatch):
    """The clocks are simulated: each step takes half a millisecond, all of it on the CPU."""
    now = [0.0]

    class Busy(Signal):
        def step(self, action):
            now[0] += 5e-4
            return super().step(action)

    monkeypatch.setattr(time, "perf_counter", lambda: now[0])
    monkeypatch.setattr(time, "process_time", lambda: now[0] // 0.0156 * 0.0156)
    with opened(Busy) as game:
        assert not probe_game(game).waits


def test_the_command_in_the_refusal_names_real_flags(run):
    for path in (run / "checkpoints").glob("0*"):
        shutil.rmtree(path)
    advice = invoke("resume", run, status=2).stderr.partition("rollcage train ")[2].split()
    assert f"start_from: {run}" in invoke("train", *advice, "--dry-run").stdout


def test_undoing_a_change_of_game_does_not_lose_its_best_checkpoint(tmp_path):
    scores = iter([9.0, 1.0])
    evaluation = {"eval": {"every": 100, "function": lambda _: next(scores)}, "quiet": True}
    rollcage.train(Paid, steps=100, out=tmp_path, envs=1, workers=0, ppo={"rollout": 20}, **evaluation)

    class Stop(rollcage.Callback):
        def on_update(self, run, _):
            run.stop()

    rollcage.resume(tmp_path, 200, Paid, env_args={"pay": 2}, callbacks=[Stop()], **evaluation)
    (config := tmp_path / "config.yaml").write_text(config.read_text().replace("\n  pay: 2", " {}"))
    rollcage.resume(tmp_path, 200, Paid, **evaluation)
    assert [path.name for path in (tmp_path / "checkpoints").glob("*best*")] == ["best-000001-100"]


def test_arguments_that_json_respells_are_no_change_of_game():
    config = {"env_args": {"table": [{1: 2}], True: "on", "gap": float("nan")}}
    assert game_changes(json.loads(json.dumps(config)), config) == []
