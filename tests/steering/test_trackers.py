"""Weights & Biases and MLflow, both offline."""

import json
import socket
import sys
import threading
from types import SimpleNamespace

import pytest
from agents.team_games import train
from helpers import lines
from steering.steered_games import Dimmer

import rollcage
from rollcage import InputError
from rollcage.console.messages import Console
from rollcage.runs.events import EventLog
from rollcage.settings.loading import build_settings
from rollcage.training import trackers


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    switches = {"WANDB_MODE": "offline", "WANDB_ERROR_REPORTING": "false", "MLFLOW_DISABLE_TELEMETRY": "true"}
    folders = {f"WANDB_{kind}DIR": str(tmp_path) for kind in ("", "CACHE_", "CONFIG_", "DATA_")}
    for name, value in (switches | folders | {"DO_NOT_TRACK": "true"}).items():
        monkeypatch.setenv(name, value)


def wandb_records(file):
    """Of its transaction log, which is all that an offline run writes."""
    from wandb.proto.wandb_internal_pb2 import Record

    data = file.read_bytes()
    at, pending = 7, b""  # LevelDB's format: blocks of 32 KiB, and a header of 7 bytes before each fragment
    while at + 7 <= len(data):
        if (left := -at % 32768) and left < 7:
            at += left
            continue
        size, kind = int.from_bytes(data[at + 4 : at + 6], "little"), data[at + 6]
        pending += data[at + 7 : at + 7 + size]
        at += 7 + size
        if kind in (1, 4):  # whole, or the last fragment
            yield Record.FromString(pending)
            pending = b""


@pytest.mark.slow
def test_weights_and_biases_gets_every_report_and_a_resume_joins_the_same_run(tmp_path):
    wandb = pytest.importorskip("wandb")
    try:
        run = train(Dimmer, 256, tmp_path / "dim", log_to={"wandb": {"project": "lights"}})
        rollcage.resume(run, steps=384, quiet=True)
    finally:
        wandb.teardown()
    records = [record for file in sorted(tmp_path.glob("wandb/offline-*/*.wandb")) for record in wandb_records(file)]
    runs = [record.run for record in records if record.HasField("run")]
    assert len({each.run_id for each in runs}) == 1 and (runs[0].project, runs[0].display_name) == ("lights", "dim")
    rows = [
        {item.key or item.nested_key[0]: json.loads(item.value_json) for item in record.history.item}
        for record in records
        if record.HasField("history")
    ]
    written = lines(run.path / "metrics.jsonl")
    assert len(rows) == len(written) == 3
    for row, report in zip(rows, written, strict=True):
        assert row.items() >= {name: value for name, value in report.items() if value is not None}.items()
    assert "ppo" in {item.key for record in records for item in record.config.update}


@pytest.mark.slow
def test_mlflow_gets_every_report_and_a_resume_joins_the_same_run(tmp_path):
    mlflow = pytest.importorskip("mlflow")

    class OddName(rollcage.Callback):
        def on_update(self, run, metrics):
            run.log("../hp (%)", 1)

    uri = f"sqlite:///{tmp_path.as_posix()}/mlflow.db"
    run = train(Dimmer, 256, tmp_path / "dim", log_to={"mlflow": {"tracking_uri": uri}}, callbacks=[OddName()])
    rollcage.resume(run, steps=384, quiet=True)
    client = mlflow.MlflowClient(uri)
    [logged] = client.search_runs([client.get_experiment_by_name("rollcage").experiment_id])
    assert (logged.info.run_name, logged.info.status) == ("dim", "FINISHED")
    assert (logged.data.params["steps"], logged.data.tags["steps"]) == ("256", "384")
    assert logged.data.metrics.keys() == {*lines(run.path / "metrics.jsonl")[-1], "_./hp ___"}
    history = client.get_metric_history(logged.info.run_id, "mean_return")
    assert [(each.step, each.value) for each in history] == [(128, 3), (256, 3), (384, 3)]
    with pytest.raises(InputError, match=r"no argument 'experimnt'. Did you mean 'experiment'"):
        train(Dimmer, 128, tmp_path / "b", log_to={"mlflow": {"experimnt": "a"}})


def forward(folder, *reports, **settings):
    """What a run with these reports sends."""
    setup = SimpleNamespace(path=folder, events=EventLog(), console=Console(quiet=True))
    with trackers.open_trackers(setup, build_settings(settings)) as [callback]:
        for steps, report in enumerate(reports, 1):
            callback.on_report(SimpleNamespace(steps=steps), {"steps": steps} | report)


@pytest.fixture
def mlflow(monkeypatch, tmp_path):
    """With a store that keeps each metric in a file."""
    monkeypatch.setenv("MLFLOW_ALLOW_FILE_STORE", "true")
    monkeypatch.setenv("MLFLOW_TRACKING_URI", (tmp_path / "mlruns").as_uri())
    return pytest.importorskip("mlflow")


@pytest.mark.slow
def test_weights_and_biases_gets_no_secret_even_from_the_command_line(tmp_path, monkeypatch):
    wandb = pytest.importorskip("wandb")
    monkeypatch.setattr(sys, "argv", ["rollcage", "train", "--set", "env_args={pin: 1,token: hunter2}", "--seed=31337"])
    try:
        forward(tmp_path, {"a*b": 1}, log_to="wandb", env_args={"token": "hunter2"})
    finally:
        wandb.teardown()
    sent = b"".join(file.read_bytes() for file in tmp_path.glob("wandb/offline-*/**/*") if file.is_file())
    assert b"<hidden>" in sent and b"a*b" in sent and b"hunter2" not in sent


@pytest.mark.slow
def test_the_user_s_own_weights_and_biases_run_keeps_its_config_and_its_axes(tmp_path):
    wandb = pytest.importorskip("wandb")
    try:
        with wandb.init(config={"seed": 7, "algo": "mine"}) as theirs:
            forward(tmp_path, {"mean_return": 1}, log_to="wandb")
            assert wandb.run is theirs
            assert (theirs.config["seed"], theirs.config["algo"], theirs.config["rollcage"]["seed"]) == (7, "mine", 0)
    finally:
        wandb.teardown()
    records = [record for file in tmp_path.glob("wandb/offline-*/*.wandb") for record in wandb_records(file)]
    assert {record.metric.name or record.metric.glob_name for record in records if record.metric.step_metric} == {
        "mean_return"
    }


@pytest.mark.slow
def test_mlflow_takes_its_variables_any_tag_and_clashing_names_but_no_secret(tmp_path, mlflow, monkeypatch, capsys):
    client = mlflow.MlflowClient()
    experiment = client.create_experiment("chosen")
    monkeypatch.setenv("MLFLOW_EXPERIMENT_ID", experiment)
    monkeypatch.setenv("BUILD", "nightly")
    settings = {"log_to": {"mlflow": {"tags": {"level": 3, "build": "${BUILD}"}}}, "env_args.token": "hunter2"}
    forward(tmp_path, {"hp": 1, "hp/max": 2, "mp/max": 3, "mp": 4}, **settings)
    forward(tmp_path, {}, {"mp": 5, "hp/max": 6}, **settings)
    [run] = client.search_runs([experiment])
    assert run.data.metrics == {"steps": 2, "hp": 1, "hp_/max": 6, "mp/max": 3, "mp_": 5}
    assert (run.data.tags["level"], run.data.tags["build"]) == ("3", "nightly")
    assert run.data.params["env_args.token"] == "<hidden>" and "has failed" not in capsys.readouterr().err


@pytest.mark.slow
def test_the_user_s_own_mlflow_run_keeps_its_parameters(tmp_path, mlflow):
    with mlflow.start_run() as theirs:
        forward(tmp_path, log_to="mlflow")
        forward(tmp_path, log_to="mlflow", seed=1)
        mlflow.log_param("seed", 7)
    data = mlflow.get_run(theirs.info.run_id).data
    assert (data.params["seed"], data.params["rollcage.seed"], data.tags["rollcage.seed"]) == ("7", "0", "1")


@pytest.mark.slow
def test_an_mlflow_server_that_is_not_there_is_refused_without_its_password(tmp_path, mlflow):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        uri = f"http://me:hunter2@127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(InputError, match="Can't log to mlflow") as refusal:
            forward(tmp_path, log_to={"mlflow": {"tracking_uri": uri}})
    assert "hunter2" not in str(refusal.value)


def test_a_service_that_has_stopped_answering_does_not_hold_up_the_exit(monkeypatch):
    monkeypatch.setattr(trackers, "_PATIENCE_SECONDS", 0.01)
    answer = threading.Event()
    silent = SimpleNamespace(log=lambda *_: answer.wait(), finish=lambda has_failed: None)
    said = []
    with trackers.TrackerCallback("mlflow", silent, SimpleNamespace(events=EventLog(say=said.append))) as forwarding:
        forwarding.on_report(SimpleNamespace(steps=1), {})
    answer.set()
    assert len(said) == 1 and "hasn't answered" in said[0]


def test_a_service_that_fails_costs_one_warning_and_not_the_run(tmp_path, monkeypatch, capsys):
    class Down(trackers.MLflow):
        id = where = "nowhere"

        def __init__(self, *_):
            self._is_ours = False

        def log(self, steps, metrics):
            raise ConnectionError("no route")

    monkeypatch.setitem(sys.modules, "mlflow", sys)
    monkeypatch.setitem(trackers._KINDS, "mlflow", Down)
    assert train(Dimmer, 384, tmp_path / "run", log_to="mlflow").steps == 384
    assert capsys.readouterr().err.count("Logging to mlflow has failed, and stops: no route") == 1


def test_a_missing_package_is_named_before_anything_starts(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "wandb", None)
    with pytest.raises(InputError, match=r"pip install .*\[wandb\]"):
        train(Dimmer, 128, tmp_path / "run", log_to="wandb")
    assert not (tmp_path / "run").exists()
