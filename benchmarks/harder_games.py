"""Games that need memory, exploration or words: `python benchmarks/harder_games.py [WORD ...] [--seeds 0 1 2]`.

It trains on the cases whose names hold any of the words, skips what `harder_games.jsonl` has, and prints the table.
They need minatar, popgym, minigrid and craftax.
"""

import argparse
import json
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import gymnasium as gym
import numpy as np

import rollcage

RESULTS = Path(__file__).with_suffix(".jsonl")
EPISODES = 100
CRAFTAX = "craftax.craftax_classic.envs.craftax_symbolic_env:CraftaxClassicSymbolicEnv"


class Case(NamedTuple):
    env: str
    steps: int
    published: str
    settings: dict
    game: dict = {}


class BlindPendulum(gym.ObservationWrapper):
    """It hides the velocity."""

    def __init__(self):
        super().__init__(gym.make("Pendulum-v1"))
        self.observation_space = gym.spaces.Box(-1, 1, (2,), np.float32)

    def observation(self, observation):
        return observation[:2]


def minatar(game, published):
    return Case("minatar.gym:BaseEnv", 5_000_000, published, {}, {"env_args": {"game": game}, "time_limit": 10_000})


def popgym(name, steps, published, **settings):
    return Case(f"popgym:popgym-{name}-v0", steps, published, {"net.memory": "linear"} | settings)


def minigrid(name, steps, published, **settings):
    return Case(f"minigrid:MiniGrid-{name}", steps, published, settings)


CASES = {
    "MinAtar Asterix": minatar("asterix", "17"),
    "MinAtar Breakout": minatar("breakout", "10"),
    "MinAtar Freeway": minatar("freeway", "50"),
    "MinAtar Seaquest": minatar("seaquest", "20"),
    "MinAtar Space Invaders": minatar("space_invaders", "45"),
    "RepeatFirstMedium": popgym("RepeatFirstMedium", 3_000_000, "1.0"),
    "CountRecallEasy": popgym("CountRecallEasy", 3_000_000, "0.18"),
    "MultiarmedBanditEasy": popgym("MultiarmedBanditEasy", 3_000_000, "0.62", last_actions=1),
    "RepeatPreviousMedium": popgym("RepeatPreviousMedium", 5_000_000, "−0.32"),
    "KeyCorridorS3R1": minigrid("KeyCorridorS3R1-v0", 500_000, "0.95"),
    "RedBlueDoors-6x6": minigrid("RedBlueDoors-6x6-v0", 1_000_000, "0.86"),
    "MultiRoom-N4-S5": minigrid("MultiRoom-N4-S5-v1", 3_000_000, "0", curiosity=True),
    "ObstructedMaze-2Dlh": minigrid("ObstructedMaze-2Dlh-v0", 3_000_000, "0", curiosity=True),
    "GoToDoor-5x5": minigrid("GoToDoor-5x5-v0", 1_000_000, "0.53"),
    "Craftax-Classic": Case(CRAFTAX, 1_000_000, "4.2", {}),
    "Pendulum with no velocity": Case(f"{__file__}:BlindPendulum", 50_000, "", {"algo": "sac", "net.memory": "linear"}),
}


def measure(name, seed):
    case = CASES[name]
    with tempfile.TemporaryDirectory() as out:
        began = time.monotonic()
        run = rollcage.train(case.env, steps=case.steps, out=out, seed=seed, quiet=True, **case.settings, **case.game)
        minutes = (time.monotonic() - began) / 60
        score = rollcage.evaluate(run, episodes=EPISODES).mean_return
    return {"case": name, "seed": seed, "score": round(score, 3), "minutes": round(minutes, 1)}


def results():
    return [json.loads(line) for line in RESULTS.read_text().splitlines()] if RESULTS.exists() else []


def print_table():
    print("| Game | Steps | Settings | Score, by seed | Minutes | Published |\n|---|---|---|---|---|---|")
    for name, case in CASES.items():
        if own := sorted((each for each in results() if each["case"] == name), key=lambda each: each["seed"]):
            settings = ", ".join(f"`{key}={str(value).lower()}`" for key, value in case.settings.items())
            scores = "; ".join(f"{each['score']:.3g}" for each in own)
            minutes = own[-1].get("minutes", "")
            print(f"| {name} | {case.steps:,} | {settings} | {scores} | {minutes} | {case.published} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", default=[""])
    parser.add_argument("--seeds", type=int, nargs="*", default=[0, 1, 2])
    arguments = parser.parse_args()
    for each_seed in arguments.seeds:
        for each_name in CASES:
            is_done = any((each["case"], each["seed"]) == (each_name, each_seed) for each in results())
            if not is_done and any(word.lower() in each_name.lower() for word in arguments.words):
                result = measure(each_name, each_seed)
                with RESULTS.open("a") as file:
                    print(json.dumps(result), file=file)
    print_table()
