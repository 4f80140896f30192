"""Playtest games that others wrote: `python benchmarks/playtest.py sound|maze|pong|car|speed [--seconds S]`.

They need minigrid, minatar, box2d and mujoco. `pong` has its bug on PettingZoo 1.24.3, and `car` on Gymnasium 1.0.0.
"""

import argparse
import tempfile
from pathlib import Path

import rollcage

GAMES = Path(__file__).with_name("playtest_games.py")
SOUND = [
    *("CartPole-v1", "Acrobot-v1", "MountainCarContinuous-v0", "Pendulum-v1", "Blackjack-v1", "FrozenLake8x8-v1"),
    *("Taxi-v4", "CliffWalking-v1", "LunarLander-v3", "Hopper-v5", "ale_py:ALE/Breakout-v5"),
    *(f"pettingzoo.classic.{name}:env" for name in ("connect_four_v3", "texas_holdem_v4", "rps_v2")),
    *(f"openspiel:{name}" for name in ("backgammon", "2048", "goofspiel")),
    "pgx.othello:Othello",
    ("minatar.gym:BaseEnv", {"game": "seaquest"}),
    (f"{GAMES}:Maze", {"name": "MiniGrid-DoorKey-8x8-v0"}),
]
CASES = {
    "sound": [(each, {}) if isinstance(each, str) else each for each in SOUND],
    "maze": [(f"{GAMES}:Maze", {"name": f"MiniGrid-ObstructedMaze-1Q-v{version}"}) for version in (0, 1)],
    "pong": [(f"{GAMES}:pong", {})],
    "car": [("CarRacing-v3", {"continuous": False})],
    "speed": [(f"{GAMES}:Walk", {})],
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", choices=CASES)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--seeds", type=int, nargs="+")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--only", help="the games whose names hold this")
    arguments = parser.parse_args()
    for env, env_args in CASES[arguments.case]:
        if (arguments.only or "") not in f"{env} {env_args}":
            continue
        with tempfile.TemporaryDirectory() as out:
            options = {"env_args": env_args, "seeds": arguments.seeds, "workers": arguments.workers}
            result = rollcage.playtest(env, arguments.seconds, out=out, quiet=True, **options)
        won = sum(level.won for level in result.levels.values())
        rate = f"{result.steps / result.seconds:,.0f} steps/s for {result.seconds:.0f} s"
        print(f"{result.game} {env_args or ''}: {rate}, {won} of {len(result.levels)} levels won", flush=True)
        for line in [*(f"{bug.kind}, level {bug.level}: {bug.message}" for bug in result.bugs), *result.notes]:
            print(f"  {line}", flush=True)
