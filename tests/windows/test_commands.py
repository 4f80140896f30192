"""Every command, through rollcage.exe."""

import json
import os
import re
import socket
import subprocess
import sys
from multiprocessing.connection import Connection
from pathlib import Path
from types import SimpleNamespace

import pytest
from helpers import lines
from watching.link import Link
from windows.driving import (
    HERE,
    LAUNCHER,
    PATIENCE,
    SCRIPTS,
    SMALL,
    logged_steps,
    press_ctrl_c,
    result_of,
    run,
    started,
    wait_for,
    windows_game,
)

import rollcage
from rollcage.workers.process import ProcessBackend


def test_the_readmes_first_commands_train_watch_and_export_cartpole(monkeypatch):
    readme = (HERE.parents[1] / "README.md").read_text("utf-8")
    train, watch, export = re.findall(r"(?m)^rollcage .*runs/first.*", readme)
    monkeypatch.setenv("PATH", str(SCRIPTS), prepend=os.pathsep)
    for line in (train, export):
        done = subprocess.run(line, shell=True, stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE)
        assert done.returncode == 0, done.stderr.decode(errors="replace")
    assert "func act(" in Path("policy.gd").read_text("utf-8")
    assert result_of("eval", "runs/first")["mean_return"] > 150  # random play scores 22

    with started(*watch.split()[1:], "--no-open") as console:
        wait_for(console, printed_address)
        with Link(printed_address()) as link:
            assert link.next("view", lambda view: view["step"] > 3)
        press_ctrl_c()
        assert console.wait(PATIENCE) == 0


def printed_address():
    printed = " ".join(path.read_text("utf-8") for path in Path().glob("std*.txt"))
    found = re.search(r"(http://\S+)\s", printed)
    return found and found[1]


def test_a_run_is_recorded_resumed_filmed_exported_and_reported_while_a_scanner_holds_its_files():
    scanned = {"program": (sys.executable, HERE / "scanner.py")}
    out = "my run é"
    run("train", windows_game("Filmed"), "--out", out, "--steps", 2048, "--record", *SMALL, **scanned)
    Path(out, "episodes", "000009.parquet").write_bytes(b"left by a trainer that was killed after its checkpoint")
    assert result_of("resume", out, "--steps", 6144, **scanned)["steps"] == 6144
    assert logged_steps(out) == sorted(set(logged_steps(out)))
    episodes = list(rollcage.read_episodes(out))
    assert sum(len(episode.actions) for episode in episodes) == 6144

    assert result_of("eval", out, "--video", "vidéo 1.mp4", **scanned)["mean_return"] == 5
    assert Path("vidéo 1.mp4").read_bytes()[4:8] == b"ftyp"
    run("episodes", out, "--export", "jsonl", "--to", "épisodes.jsonl", **scanned)
    assert len(lines(Path("épisodes.jsonl"))) == len(episodes)
    run("export", out, "--to", "modèle.onnx", **scanned)
    run("report", out, "--out", "résumé.html", **scanned)
    assert "Filmed" in Path("résumé.html").read_text("utf-8")

    retried = set(Path("retried.txt").read_text("utf-8").splitlines())
    assert retried >= {"config.yaml", "000001.parquet", "_000009.parquet.undone"}
    assert retried >= {"vidéo 1.mp4", "épisodes.jsonl", "modèle.onnx", "résumé.html"}


@pytest.mark.parametrize("workers", [0, 1])
def test_a_pipe_gets_only_the_result_whatever_the_game_prints(workers):
    done = run("check", windows_game("Talking"), "--seconds", 1, "--workers", workers, "--json")
    assert json.loads(done.stdout)["ok"]
    assert all(words in done.stderr for words in (b"from Python", b"on stderr", b"from C"))


def test_a_console_gets_only_the_result_when_stderr_is_a_file():
    check = [LAUNCHER, "check", windows_game("Talking"), "--seconds", "1", "--workers", "0"]
    words = [sys.executable, HERE / "console.py", "screen", *check]
    done = subprocess.run(words, creationflags=subprocess.CREATE_NO_WINDOW, timeout=PATIENCE)
    messages = Path("stderr.txt").read_text(errors="replace")
    assert done.returncode == 0, messages[-3000:]
    assert "from Python" in messages and "from C" in messages
    screen = Path("screen.txt").read_text("utf-8")
    assert "Ready to train." in screen and "from Python" not in screen and "from C" not in screen


@pytest.mark.parametrize("count", [64, 600])
def test_the_trainer_can_wait_on_more_workers_than_windows_waits_on_handles(count):
    pairs = [[Connection(end.detach()) for end in socket.socketpair()] for _ in range(count)]
    workers = [SimpleNamespace(connection=ours) for ours, _ in pairs]
    backend = ProcessBackend()
    try:
        backend.wait(workers, 0.01)
        ours, theirs = pairs[63]
        theirs.send("done")
        backend.wait(workers, 24 * 3600)
        assert ours.recv() == "done"
    finally:
        backend.close()
