"""Measure in fresh processes, pinned to a number of cores."""

import json
import math
import os
import platform
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from steady import TURN

HERE = Path(__file__).parent
PEERS_PYTHON = HERE.parent / ".venv-peers" / "bin" / "python"
ROLLCAGE = [sys.executable, "-m", "rollcage"]


@dataclass
class Row:
    case: str
    measured: str
    result: float
    unit: str = "×"
    at_least: float | None = None
    at_most: float | None = None

    def __str__(self) -> str:
        target = ""
        if self.at_least is not None:
            target = f"≥ {self.at_least:g}{self.unit}" + " MISSED" * (self.result < self.at_least)
        if self.at_most is not None:
            target = f"≤ {self.at_most:g}{self.unit}" + " MISSED" * bool(self.result > self.at_most)
        return f"| {self.case} | {self.measured} | {self.result:.3g}{self.unit} | {target} |"


def machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    processor = next((line.partition(":")[2].strip() for line in lines if "model name" in line), platform.machine())
    return f"{processor}, {len(os.sched_getaffinity(0))} cores, Python {platform.python_version()}"


def start(command: list[Any], cores: int | None, environment: dict[str, str] | None = None) -> subprocess.Popen[str]:
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    return subprocess.Popen(
        list(map(str, command)),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        cwd=HERE,
        env=os.environ | {"JAX_PLATFORMS": "cpu"} | (environment or {}),
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
    )


def finish(process: subprocess.Popen[str]) -> str:
    output, _ = process.communicate()
    _check_status(process)
    return output


def _check_status(process: subprocess.Popen[str]) -> None:
    if process.returncode:
        sys.exit(f"Failed with status {process.returncode}: {process.args}")


def timed(command: list[Any], cores: int | None = None, limit: float | None = None, **environment: str) -> float:
    """Infinite if it had to be stopped at the `limit`."""
    began = time.perf_counter()
    process = start(command, cores, environment)
    try:
        process.communicate(timeout=limit)
    except subprocess.TimeoutExpired:
        process.kill()
        process.communicate()
        return math.inf
    _check_status(process)
    return time.perf_counter() - began


def as_flags(settings: dict[str, Any]) -> list[str]:
    return [f"--set={key}={json.dumps(value)}" for key, value in settings.items()]


class Side(NamedTuple):
    """A program that keeps a `Stopwatch`."""

    command: list[Any]
    cores: int


def ours(cores: int, env: str, **settings: Any) -> Side:
    return Side([sys.executable, "ours.py", json.dumps({"env": env, "settings": settings})], cores)


def peer(cores: int, library: str, env: str, **options: Any) -> Side:
    return Side([PEERS_PYTHON, "peers.py", json.dumps({"library": library, "env": env, **options})], cores)


def bare(cores: int, env: str, **settings: Any) -> Side:
    """The game alone, for settings as `ours` takes them."""
    return Side([sys.executable, "bare.py", json.dumps({"env": env, **settings})], cores)


def race(*sides: Side, turns: int = 12, seconds: float = 0.4) -> list[float]:
    """Each side's steady steps per second, over all its turns.

    All are started first, and then take short turns, so that a machine whose speed drifts affects them alike.
    """
    processes = [start(*side) for side in sides]
    for process in processes:
        _read_turn(process)
    totals = np.zeros((len(sides), 2))
    for _ in range(turns):
        for total, process in zip(totals, processes, strict=True):
            print(seconds, file=process.stdin, flush=True)
            total += _read_turn(process)
    for process in processes:
        finish(process)
    return [steps / spent for steps, spent in totals.tolist()]


def _read_turn(process: subprocess.Popen[str]) -> list[float]:
    """Its steps and seconds."""
    for line in process.stdout:
        if line.startswith(TURN):
            return list(map(float, line.split()[1:]))
    sys.exit(f"Ended early, with status {process.wait()}: {process.args}")


def versus(case: str, our_rate: float, their_rate: float, at_least: float | None = None) -> Row:
    return Row(case, f"{our_rate:,.0f} against {their_rate:,.0f} steps/s", our_rate / their_rate, at_least=at_least)
