"""PPO on batched CartPoles against rejax, which compiles its game and its whole training loop. One core."""

import json
from collections.abc import Iterator
from typing import Any

from harness import PEERS_PYTHON, Row, Side, bare, ours, race, versus

MANY = {"batched": True, "envs": 256, "ppo": {"rollout": 32, "minibatch": 2048, "epochs": 1, "lr": 3e-4}}
FEW = {
    "env_args": {"env_id": "CartPole-v1"},
    "envs": 8,
    "ppo": {"rollout": 128, "minibatch": 256, "epochs": 4, "lr": 3e-4},
}
CASES = {"CartPole --batched, 256 × 32": ("CartPole-v1", MANY), "gymnax's CartPole, 8 × 128": ("gymnax:make", FEW)}
TARGETS = {"CartPole-v1": 1, "gymnax:make": 1.1}


def rejax_command(settings: dict[str, Any], **limit: int) -> list[Any]:
    return [PEERS_PYTHON, "peer_rejax.py", json.dumps({"envs": settings["envs"], **settings["ppo"], **limit})]


def compare(name: str, env: str, settings: dict[str, Any]) -> Iterator[Row]:
    mine, theirs, alone = race(
        ours(1, env, **settings),
        Side(rejax_command(settings), 1),
        bare(1, env, **settings),
    )
    yield versus(f"{name}, against rejax", mine, theirs, TARGETS[env])
    yield versus(f"{name}, share of the bare game", mine, alone)


def run() -> Iterator[Row]:
    for name, (env, settings) in CASES.items():
        yield from compare(name, env, settings)
