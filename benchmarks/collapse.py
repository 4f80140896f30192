"""PPO with and without its entropy target, where settling early is fatal: `python benchmarks/collapse.py`."""

import tempfile
from typing import Any

from games import Room

import rollcage

VARIANTS: dict[str, dict[str, Any]] = {"default": {}, "no entropy target": {"ppo.entropy_target": 0}}
MATCHES = 2000


def share_lost_to_random(seed: int, settings: dict[str, Any]) -> float:
    """At tic-tac-toe, moving second after self-play. Perfect play loses none."""
    with tempfile.TemporaryDirectory() as folder:
        game = "pettingzoo.classic.tictactoe_v3:env"
        run = rollcage.train(game, steps=300_000, out=folder, seed=seed, quiet=True, **settings)
        result = rollcage.evaluate(run, episodes=MATCHES, seats={"player_1": "random"}, quiet=True)
    return sum(total < 0 for total in result.returns) / MATCHES


def crosses_room(seed: int, settings: dict[str, Any]) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        run = rollcage.train(Room, steps=200_000, out=folder, seed=seed, quiet=True, **settings)
        return rollcage.evaluate(run, episodes=1, quiet=True).mean_return == 1


if __name__ == "__main__":
    for name, settings in VARIANTS.items():
        solved = [crosses_room(seed, settings) for seed in range(12)]
        print(f"{name}: {sum(solved)} of {len(solved)} seeds cross the room", flush=True)
        lost = ", ".join(f"{share_lost_to_random(seed, settings):.1%}" for seed in range(3))
        print(f"{name}: tic-tac-toe lost to a random first player: {lost}", flush=True)
