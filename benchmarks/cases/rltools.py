"""SAC on Pendulum against rl-tools, which is C++. Whole processes, with each side's defaults and one core."""

import json
import statistics
import tempfile
from collections.abc import Iterator

from cases.sac import TARGETS, our_time
from harness import PEERS_PYTHON, Row, timed

GAME = "Pendulum-v1"
SEEDS = range(5)


def their_time(seed: int) -> float:
    request = {"env": GAME, "until": TARGETS[GAME], "seed": seed, "most_steps": 30_000}
    return timed([PEERS_PYTHON, "peer_rltools.py", json.dumps(request)], cores=1)


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as cache:
        _, *times = [(our_time(GAME, seed, cache), their_time(seed)) for seed in (0, *SEEDS)]  # the first compiles
    mine, theirs = (statistics.median(side) for side in zip(*times, strict=True))
    case = f"SAC to {TARGETS[GAME]} on {GAME} with warm caches, against rl-tools"
    yield Row(case, f"{mine:.1f} s against {theirs:.1f} s", theirs / mine, at_least=0.67)
