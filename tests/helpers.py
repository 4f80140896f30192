"""Drive Rollcage as a user does."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).parent


def game(name, file="games.py"):
    return f"{HERE / file}:{name}"


def command(*args):
    return [sys.executable, "-m", "rollcage", *map(str, args)]


def cli(*args, status=0, timeout=300, **options):
    done = subprocess.run(command(*args), capture_output=True, text=True, timeout=timeout, **options)
    assert done.returncode == status, done.stderr[-3000:]
    return done


def cli_json(*args, **options):
    return json.loads(cli(*args, "--json", **options).stdout)


def invoke(*args, status=0, cwd="."):
    """`cli` in this process, which saves its imports. Not for a test of what a new process knows, or of its streams."""
    from rollcage.cli import app

    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        with (
            _redirected("stdout", 1, stdout),
            _redirected("stderr", 2, stderr),
            contextlib.chdir(cwd),
        ):
            try:
                app([str(arg) for arg in args], prog_name="rollcage")
            except SystemExit as ended:
                code = ended.code
        done = subprocess.CompletedProcess(args, code, _text(stdout), _text(stderr))
    assert done.returncode == status, done.stderr[-3000:]
    return done


def invoke_json(*args, **options):
    return json.loads(invoke(*args, "--json", **options).stdout)


@contextlib.contextmanager
def _redirected(name, descriptor, file):
    """The descriptor too, because a command takes stdout by that."""
    kept = os.dup(descriptor)
    streams = {key: getattr(sys, key) for key in (name, f"__{name}__")}
    os.dup2(file.fileno(), descriptor)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8", closefd=False) as stream:
            vars(sys).update(dict.fromkeys(streams, stream))
            yield
    finally:
        vars(sys).update(streams)
        os.dup2(kept, descriptor)
        os.close(kept)


def _text(file):
    file.seek(0)
    return file.read().decode()


def lines(path):
    """The whole records of a JSON Lines file."""
    return [json.loads(line) for line in path.read_text().split("\n")[:-1]] if path.exists() else []


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)
    return found
