"""Measure games that don't wait: `python benchmarks/real_time.py CASE [--seeds 0 1 2]`.

They need Debian's madbomber and xvfb, Chromium, and `python examples/dino/build.py`.
"""

import argparse
import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import gymnasium as gym
import numpy as np
import psutil

EXAMPLES = Path(__file__).parents[1] / "examples"
MADBOMBER = f"screen:{EXAMPLES}/madbomber/madbomber.yaml"
DINO = f"browser:{EXAMPLES}/dino/dino.yaml"
TRAINING = {  # the seconds, and the manual's command
    "madbomber": (1800, [MADBOMBER, "--algo", "dqn", "--envs", 8]),
    "dino": (1200, [DINO, "--algo", "dqn"]),
    "hour": (3600, [MADBOMBER, "--envs", 1]),  # for its memory, with no replay to fill
}


class Lamp(gym.Env):
    """A picture whose lit half changes with the wall clock. It logs the time of each step."""

    observation_space = gym.spaces.Box(0, 255, (64, 64, 3), np.uint8)
    action_space = gym.spaces.Discrete(2)

    def __init__(self, log):
        self.log = Path(log).open("a", buffering=1)  # noqa: SIM115

    def observe(self):
        self.lit = int(np.random.default_rng(int(2 * time.time())).integers(2))
        picture = np.zeros((64, 64, 3), np.uint8)
        picture[:, 32 * self.lit : 32 * self.lit + 32] = 255
        return picture

    def reset(self, *, seed=None, options=None):
        self.steps = 0
        return self.observe(), {}

    def step(self, action):
        print(time.monotonic(), file=self.log)
        self.steps += 1
        reward = float(action == self.lit)
        return self.observe(), reward, False, self.steps == 50, {}


class SteeredLamp(Lamp):
    action_space = gym.spaces.Box(0, 1, (1,), np.float32)

    def step(self, action):
        return super().step(round(float(action[0])))


def train(*arguments):
    """Returns its summary, and the memory of all its processes in GB, every ten seconds."""
    command = [sys.executable, "-m", "rollcage", "train", *map(str, arguments), "--json", "--quiet"]
    memory = []
    with psutil.Popen(command, stdout=subprocess.PIPE) as trainer:
        while True:
            try:
                return json.loads(trainer.communicate(timeout=10)[0]), memory
            except subprocess.TimeoutExpired:
                with contextlib.suppress(psutil.Error):
                    family = [trainer, *trainer.children(recursive=True)]
                    memory.append(sum(each.memory_full_info().pss for each in family) / 1e9)


def gaps(folder, seed):
    for algo in ("ppo", "sac", "dqn", "dreamer"):
        log = folder / f"{algo}-{seed}.log"
        settings = "real_time=10", f"env_args.log={log}", "checkpoint.every_seconds=10", "eval.every=500"
        flags = [word for each in settings for word in ("--set", each)]
        game = f"{__file__}:{'SteeredLamp' if algo == 'sac' else 'Lamp'}"
        train(game, "--algo", algo, "--steps", 2400, "--seed", seed, "--out", log.with_suffix(""), *flags)
        found = np.diff(np.loadtxt(log))
        print(f"{algo}: 99% of gaps are under {np.quantile(found, 0.99):.3f} s, and all under {found.max():.3f}")


def opened(name):
    from rollcage.envs.loading.source import Source

    return contextlib.closing(Source.of(name, {}).build(0, seed=0).environment)


def capture(folder, seed):
    """All of a step but its wait for the clock, on the wall clock, so the display's share counts."""
    with opened(MADBOMBER) as game:
        tick = game.window.tick
        game.reset()
        seconds = []

        def untimed_tick():
            seconds[-1] += time.perf_counter()
            tick()
            seconds[-1] -= time.perf_counter()

        game.window.tick = untimed_tick
        for action in np.random.default_rng(seed).integers(3, size=150):
            seconds.append(-time.perf_counter())
            game.step(action)
            seconds[-1] += time.perf_counter()
    print("median {:.1f} ms a step, and nine in ten under {:.1f}".format(*1e3 * np.quantile(seconds, [0.5, 0.9])))


def rate(folder, seed):
    """Random play with its restarts. The browser is held to this process's core."""
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with opened(DINO) as game:
        game.reset(seed=seed)
        began = time.perf_counter()
        for action in np.random.default_rng(seed).integers(2, size=2000):
            if game.step(action)[2]:
                game.reset()
        per_second = 2000 / (time.perf_counter() - began)
    print(f"{per_second:.0f} steps a second, or {per_second * game.window.step_seconds:.1f}× real time")


def learn(case, folder, seed, more):
    seconds, arguments = TRAINING[case]
    run = folder / f"{case}-{seed}"
    limits = "--steps", "1e9", "--set", f"stop.seconds={seconds}"
    summary, memory = train(*arguments, *limits, "--seed", seed, "--out", run, *more)
    last = [json.loads(line) for line in (run / "metrics.jsonl").read_text().splitlines()][-10:]
    late = statistics.fmean(each.get("late_steps", 0) for each in last)
    figures = {key: summary.get(key) for key in ("steps", "mean_return", "score", "faults")}
    print(
        f"{case}, seed {seed}: {figures}; {late:.1%} late; GB by quarter: {np.round(memory[1 :: len(memory) // 4], 2)}"
    )


if __name__ == "__main__":
    measures = {"gaps": gaps, "capture": capture, "rate": rate}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", choices=[*measures, *TRAINING])
    parser.add_argument("--seeds", type=int, nargs="+", default=[0])
    parser.add_argument("--keep", type=Path, help="a folder for the runs")
    options, flags_of_train = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as scratch:
        for each_seed in options.seeds:
            if options.case in TRAINING:
                learn(options.case, options.keep or Path(scratch), each_seed, flags_of_train)
            else:
                measures[options.case](options.keep or Path(scratch), each_seed)
