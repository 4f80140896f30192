"""Where a PPO run's time goes on one core, and how fast it would be with only its arithmetic and its bare game."""

import json
import sys
from collections.abc import Iterator
from typing import Any

from cases import atari
from cases.batched import FEW, MANY
from cases.ppo import GAME, OURS
from harness import Row, bare, finish, race, start, versus

# Multiplications for one observation: in actor and critic together, and for its value alone.
MLP = 4480 + 4416, 4416
NATURE_CNN = 9_345_024 + 5 * 512, 9_345_024 + 512
CASES = {
    "CartPole, 8 × 128": (GAME, OURS, MLP),
    "CartPole --batched": (GAME, MANY, MLP),
    "gymnax's CartPole": ("gymnax:make", FEW, MLP),
    "Breakout": (atari.BATCH["env"], {"batched": True, "env_args": atari.AS_THEIR_WRAPPERS} | atari.OURS, NATURE_CNN),
}


def with_timer(env: str, settings: dict[str, Any]) -> dict[str, Any]:
    if env == "gymnax:make":
        return {"env": env, "settings": settings}
    if not settings.get("batched"):
        return {"env": "games.py:Timed", "settings": settings | {"env_args": {"name": env}}}
    env_args = {"name": env, "args": settings.get("env_args", {})}
    return {"env": "games.py:TimedBatch", "settings": settings | {"batched": False, "env_args": env_args}}


def seconds_by_stage(env: str, settings: dict[str, Any]) -> dict[str, float]:
    return json.loads(finish(start([sys.executable, "stages.py", json.dumps(with_timer(env, settings))], 1)))


def run() -> Iterator[Row]:
    for name, (env, settings, (both, value)) in CASES.items():
        spent = seconds_by_stage(env, settings)
        shares = {stage: spent.get(stage, 0) / spent["total"] for stage in ("game", "acting", "update")}
        listed = ", ".join(f"{stage} {share:.0%}" for stage, share in shares.items())
        yield Row(f"{name}: the rest", listed, 100 * (1 - sum(shares.values())), "%", at_most=10)
        inline = seconds_by_stage(env, settings | {"workers": 0})
        yield Row(f"{name}: checks alone", "with no workers", 100 * inline["checks"] / inline["total"], "%")

        [alone] = race(bare(1, env, **settings), turns=2, seconds=1)
        flops = 2 * (3 * both * settings["ppo"]["epochs"] + value)  # a gradient takes three products for each layer
        limit = 1 / (flops / spent["matrix_rate"] + 1 / alone)
        case = f"{name}: share of the limit, at {spent['matrix_rate'] / 1e9:.0f} GFLOP/s"
        yield versus(case, spent["steps"] / spent["total"], limit)
