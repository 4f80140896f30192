"""The time to open, report on and resume a run, at a usual size and at ten times that. Whole commands."""

import sys
import tempfile
from collections.abc import Iterator

from cases.ppo import GAME
from harness import ROLLCAGE, Row, timed

GROWTH = 10
_MORE_STEPS = 10_000  # that a resume plays
RUNS = {
    "PPO, recorded": (1_000_000, ["--batched", "--record"]),
    "DQN, with its replay": (100_000, ["--algo", "dqn"]),
}


def times(steps: int, flags: list[str]) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as run:
        timed([*ROLLCAGE, "train", GAME, "--steps", steps, "--out", run, "--quiet", *flags])
        return {
            "open": timed([sys.executable, "-c", "import rollcage, sys; rollcage.load(sys.argv[1])", run]),
            "report": timed([*ROLLCAGE, "report", run, "--out", f"{run}/report.html"]),
            "resume": timed([*ROLLCAGE, "resume", run, "--steps", steps + _MORE_STEPS, "--quiet"]),
        }


def run() -> Iterator[Row]:
    for name, (steps, flags) in RUNS.items():
        usual = times(steps, flags)
        large = times(GROWTH * steps, flags)
        for command, seconds in usual.items():
            case = f"{name}, {GROWTH * steps:,} steps against {steps:,}: {command}"
            yield Row(case, f"{large[command]:.2f} s against {seconds:.2f} s", large[command] / seconds, at_most=GROWTH)
