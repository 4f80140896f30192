"""Every algorithm on a GPU and on the CPU: `python benchmarks/devices.py [WORD ...] [--devices gpu cpu]`.

Each run has a process of its own and an empty compilation cache. They need ale-py, gymnax, minatar, pgx and mctx.
"""

import argparse
import multiprocessing
import os
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import rollcage

GAMES = Path(__file__).with_name("games.py")
MINATAR = {"env_args": {"game": "breakout"}, "time_limit": 10_000}
GYMNAX = {"env_args": {"env_id": "CartPole-v1"}, "envs": 4096, "ppo": {"epochs": 2}}


class Case(NamedTuple):
    env: str
    steps: int | None
    settings: dict = {}


CASES = {
    "PPO, CartPole": Case("CartPole-v1", 100_000),
    "PPO with an LSTM, CartPole": Case("CartPole-v1", 100_000, {"net.memory": "lstm"}),
    "PPO, 4,096 of gymnax's CartPole": Case("gymnax:make", 10_000_000, GYMNAX),
    "PPO, MinAtar's Breakout": Case("minatar.gym:BaseEnv", 200_000, MINATAR),
    "PPO, Atari's Breakout": Case("ale_py:ALE/Breakout-v5", 20_000, {"batched": True}),
    "SAC, Pendulum": Case("Pendulum-v1", 10_000, {"algo": "sac"}),
    "DQN, CartPole": Case("CartPole-v1", 50_000, {"algo": "dqn"}),
    "DQN, 64×64 images": Case(f"{GAMES}:Pixels", 10_000, {"algo": "dqn"}),
    "Dreamer, Pendulum": Case("Pendulum-v1", 4_000, {"algo": "dreamer"}),
    "Dreamer, 64×64 images": Case(f"{GAMES}:Pixels", 3_000, {"algo": "dreamer"}),
    "AlphaZero, pgx's Connect Four": Case("pgx.connect_four:ConnectFour", 200_000, {"algo": "alphazero"}),
    "Cloning, CartPole": Case("CartPole-v1", None, {"algo": "bc", "bc.epochs": 30}),
}


class Clock(rollcage.Callback):
    """Notes when each update ended."""

    def __init__(self):
        self.began = time.perf_counter()
        self.updates = []

    def on_update(self, run, metrics):
        self.updates.append((time.perf_counter() - self.began, run.steps))

    def rate(self):
        """Over the second half, which has no compiling and no filling of a replay."""
        (then, before), (now, steps) = self.updates[(len(self.updates) - 1) // 2], self.updates[-1]
        return (steps - before) / (now - then)


def record(env, out):
    return rollcage.train(env, steps=20_000, out=out, record=True, quiet=True, device="cpu").path


def train(case, device, folder, data):
    os.environ["XDG_CACHE_HOME"] = folder
    clock = Clock()
    options = {"out": f"{folder}/run", "callbacks": [clock], "quiet": True, "device": device, "data": data}
    run = rollcage.train(case.env, steps=case.steps, **options, **case.settings)
    score = "" if run.mean_return is None else f"{run.mean_return:.3g}"
    return f"{clock.updates[0][0]:.0f} | {clock.rate():,.0f} | {score}"


def measure(pool, case, device):
    with tempfile.TemporaryDirectory() as folder:
        data = None
        if case.settings.get("algo") == "bc":
            data = pool.submit(record, case.env, f"{folder}/played").result()
        return pool.submit(train, case, device, folder, data).result()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", default=[""])
    parser.add_argument("--devices", nargs="+", default=["gpu", "cpu"])
    arguments = parser.parse_args()
    print("| Case | Device | Seconds to start | Steps a second | Return |\n|---|---|---|---|---|")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as processes:
        for each in CASES:
            if any(word.lower() in each.lower() for word in arguments.words):
                for each_device in arguments.devices:
                    print(f"| {each} | {each_device} | {measure(processes, CASES[each], each_device)} |", flush=True)
