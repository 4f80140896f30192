"""Drive Rollcage as a user does."""

import json
import subprocess
import sys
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


def lines(path):
    """The whole records of a JSON Lines file."""
    return [json.loads(line) for line in path.read_text().split("\n")[:-1]] if path.exists() else []


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)
    return found
