"""Games for `encoders.py`."""

from pathlib import Path

import gymnasium
import numpy as np
from gymnasium import spaces

from rollcage.envs.loading.imports import find

Crowd = find(f"{Path(__file__).parents[1] / 'examples' / 'crowd' / 'game.py'}:Crowd")
TURNS = 10


class SortedCrowd(Crowd):
    """With the nearest enemy first, which does the hard part for an MLP."""

    def positions(self):
        positions = super().positions()
        return positions[np.hypot(*positions.T).argsort()]


class NewestRow(gymnasium.Env):
    """Shows a window of noise, newest last. Say which of the first three sensors reads highest now.

    An episode is 10 answers, and each right one earns 1. Chance earns 3.3.
    """

    action_space = spaces.Discrete(3)

    def __init__(self, rows=960, channels=18):
        self.observation_space = spaces.Box(-np.inf, np.inf, (1, rows, channels), np.float32)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.turn = 0
        return self.show(), {}

    def step(self, action):
        self.turn += 1
        reward = float(action == self.answer)
        return self.show(), reward, self.turn == TURNS, False, {}

    def show(self):
        window = self.np_random.standard_normal(self.observation_space.shape, np.float32)
        self.answer = self.pose(window[0])
        return window

    def pose(self, window):
        return window[-1, :3].argmax()


class Blip(NewestRow):
    """Somewhere in the window one sensor goes up then down, or down then up. Say which. Chance earns 5."""

    action_space = spaces.Discrete(2)

    def __init__(self, rows=128, channels=2):
        super().__init__(rows, channels)

    def pose(self, window):
        falls = self.np_random.integers(2)
        time = self.np_random.integers(len(window) - 3)
        window[time : time + 4, 0] += np.float32([4, 4, -4, -4]) * (2 * falls - 1)
        return falls
