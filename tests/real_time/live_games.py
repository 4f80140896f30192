"""Small games that don't wait, or that answer late."""

import os
import time
from pathlib import Path

import gymnasium
import numpy as np
from gymnasium import spaces


class Logged(gymnasium.Env):
    """It writes a line for each step and reset. The lit lamp's button pays 1."""

    observation_space = spaces.Box(0, 1, (2,), np.float32)
    action_space = spaces.Discrete(2)

    def __init__(self, log=os.devnull, step_seconds=0.0, fails_at=None):
        self.log = Path(log).open("a", buffering=1)  # noqa: SIM115
        self.step_seconds = step_seconds
        self.fails_at = fails_at
        self.total = 0

    def observe(self):
        self.lit = self.np_random.integers(2)
        return np.eye(2, dtype=np.float32)[self.lit]

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        print("reset", file=self.log)
        self.steps = 0
        return self.observe(), {}

    def step(self, action):
        print(time.monotonic(), file=self.log)
        time.sleep(self.step_seconds)
        self.steps += 1
        self.total += 1
        assert self.total != self.fails_at, "lost the connection"
        reward = float(action == self.lit)
        return self.observe(), reward, False, self.steps == 10, {}


class Steered(Logged):
    action_space = spaces.Box(0, 1, (1,), np.float32)

    def step(self, action):
        return super().step(round(float(action[0])))


class Several(Logged):
    max_copies = 3


class Alternate(gymnasium.Env):
    """It shows nothing, and pays for an action that differs from the one before. Chance earns 5 of 10."""

    observation_space = spaces.Box(0, 1, (1,), np.float32)
    action_space = spaces.Discrete(2)

    def reset(self, *, seed=None, options=None):
        self.steps = 0
        self.last = None
        return np.zeros(1, np.float32), {}

    def step(self, action):
        reward = float(self.steps > 0 and action != self.last)
        self.steps += 1
        self.last = action
        return np.zeros(1, np.float32), reward, False, self.steps == 11, {}
