"""`rollcage train CartPole-v1`, from the command to its first update."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from cases.ppo import GAME
from harness import ROLLCAGE, Row, start

TURNS = 3
STEPS = 400_000  # so few that the first update is reported


def time_to_first_update(cache: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        metrics = Path(folder, "metrics.jsonl")
        began = time.perf_counter()
        train = ["train", GAME, "--steps", STEPS, "--out", folder, "--quiet"]
        process = start([*ROLLCAGE, *train], None, {"XDG_CACHE_HOME": cache})
        while process.poll() is None and not (metrics.exists() and metrics.stat().st_size):
            time.sleep(0.01)
        seconds = time.perf_counter() - began
        process.terminate()
        process.communicate()
        return seconds


def run() -> Iterator[Row]:
    times = []
    for _ in range(TURNS):
        with tempfile.TemporaryDirectory() as cache:
            times.append((time_to_first_update(cache), time_to_first_update(cache)))
    for name, seconds in zip(("an empty cache", "a warm cache"), zip(*times, strict=True), strict=True):
        yield Row(f"To the first update, with {name}", f"median of {TURNS}", statistics.median(seconds), " s")
