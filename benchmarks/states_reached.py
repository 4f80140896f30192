"""Count the distinct states that a minute on one core reaches: `python benchmarks/states_reached.py [--seeds 0 1 2]`.

It needs minigrid.
"""

import argparse
import functools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import gymnasium as gym
import numpy as np

SECONDS = 60
_seen = set()  # outside the game, so that no snapshot holds it


@functools.cache
def _log(folder):
    return Path(folder, f"{os.getpid()}.states").open("a", buffering=1)


class Counted(gym.Wrapper):
    """It logs each new state, with the time."""

    def __init__(self, env, folder):
        super().__init__(env)
        self.folder = folder

    def reset(self, *, seed=None, options=None):
        return super().reset(seed=0)  # one level

    def step(self, action):
        result = super().step(action)
        if (state := self.state()) not in _seen:
            _seen.add(state)
            print(time.time(), state, file=_log(self.folder))
        return result


class Maze(Counted):
    """A state is the agent's square, what it carries, and which doors are open."""

    def __init__(self, folder):
        from minigrid.wrappers import ImgObsWrapper

        super().__init__(ImgObsWrapper(gym.make("MiniGrid-ObstructedMaze-Full-v1")), folder)

    def state(self):
        game = self.unwrapped
        doors = tuple(door.is_open for row in game.room_grid for room in row for door in room.doors if door)
        return (*map(int, game.agent_pos), game.carrying and game.carrying.encode(), doors)


class Montezuma(Counted):
    """A state is the room, the place in it to 8 pixels, and what is carried."""

    def __init__(self, folder):
        game = gym.make("ale_py:ALE/MontezumaRevenge-v5", obs_type="ram", repeat_action_probability=0)
        super().__init__(game, folder)

    def state(self):
        room, x, y, carried = self.unwrapped.ale.getRAM()[[3, 42, 43, 65]].tolist()
        return room, x // 8, y // 8, carried


def at_random(game, folder, seed):
    _seen.clear()
    env = game(folder)
    env.reset()
    rng = np.random.default_rng(seed)
    until = time.monotonic() + SECONDS
    while time.monotonic() < until:
        if any(env.step(rng.integers(env.action_space.n))[2:4]):
            env.reset()


def by_command(*words):
    def play(game, folder, seed):
        command = [sys.executable, "-m", "rollcage", words[0], f"{__file__}:{game.__name__}", *words[1:]]
        command += ["--set", f"env_args.folder={folder}", "--seed", seed, "--out", Path(folder, "out"), "--json"]
        subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)

    return play


def count(folder):
    """Within a minute of the first step."""
    lines = [line.split(" ", 1) for path in Path(folder).glob("*.states") for line in path.read_text().splitlines()]
    first = min(float(when) for when, _ in lines)
    return len({state for when, state in lines if float(when) <= first + SECONDS})


PLAYERS = {
    "playtest": by_command("playtest", "--seconds", SECONDS, "--seeds", 0),
    "random play": at_random,
    "PPO with curiosity": by_command(
        "train", "--steps", "1e9", "--set", "curiosity=true", "--set", f"stop.seconds={SECONDS + 15}"
    ),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0])
    seeds = parser.parse_args().seeds
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    for each_game in (Maze, Montezuma):
        for each_seed in seeds:
            for name, player in PLAYERS.items():
                with tempfile.TemporaryDirectory() as scratch:
                    player(each_game, scratch, each_seed)
                    print(f"{each_game.__name__}, seed {each_seed}, {name}: {count(scratch):,}", flush=True)
