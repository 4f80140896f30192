"""SAC as a whole process, until its last ten episodes average a target. Each side has its own defaults and one core."""

import json
import math
import statistics
import sys
import tempfile
from collections.abc import Iterator

from harness import PEERS_PYTHON, Row, timed

TARGETS = {"Pendulum-v1": -200, "Hopper-v5": 1500}
PEERS = {"stable_baselines3": 5, "sbx": 2}  # how many times sooner we mean to be
SEEDS = range(3)
# A peer can take an hour. It is stopped once it has had both of these.
_PATIENCE = 1.25  # times what would meet the target ratio
_LEAST_SECONDS = 150.0


def our_time(env: str, seed: int, cache: str | None = None) -> float:
    """By default with an empty compilation cache, as on a first run."""
    request = {"env": env, "until": TARGETS[env], "settings": {"algo": "sac", "seed": seed}}
    with tempfile.TemporaryDirectory() as empty:
        return timed([sys.executable, "ours.py", json.dumps(request)], cores=1, XDG_CACHE_HOME=cache or empty)


def their_time(library: str, env: str, seed: int, limit: float) -> float:
    request = {"library": library, "algorithm": "SAC", "env": env, "until": TARGETS[env], "seed": seed}
    request["options"] = {"stats_window_size": 10}
    return timed([PEERS_PYTHON, "peers.py", json.dumps(request)], cores=1, limit=limit)


def their_median(library: str, env: str, limit: float) -> float:
    times: list[float] = []
    for seed in SEEDS:
        times.append(their_time(library, env, seed, limit))
        if times.count(math.inf) > len(SEEDS) / 2:  # the rest can't change it
            return math.inf
    return statistics.median(times)


def run() -> Iterator[Row]:
    for env, target in TARGETS.items():
        mine = statistics.median(our_time(env, seed) for seed in SEEDS)
        for library, ratio in PEERS.items():
            limit = max(_PATIENCE * ratio * mine, _LEAST_SECONDS)
            theirs = their_median(library, env, limit)
            shown = f"{theirs:.1f}" if math.isfinite(theirs) else f"over {limit:.1f}"
            case = f"SAC to {target} on {env}, against {library}"
            yield Row(case, f"{mine:.1f} s against {shown} s", min(theirs, limit) / mine, at_least=ratio)
