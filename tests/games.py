"""Small games whose best return is 1."""

import gymnasium as gym
import numpy as np
from gymnasium import spaces


class Signal(gym.Env):
    """Shows one of three lamps, and pays 1/5 for naming it, five times. Chance earns 1/3."""

    observation_space = spaces.Box(0, 1, (3,), np.float32)
    action_space = spaces.Discrete(3)
    turns = 5

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.turn = 0
        self.lamp = int(self.np_random.integers(3))
        return self.show(), {}

    def step(self, action):
        assert self.action_space.contains(action), action
        reward = self.grade(action) / self.turns
        self.turn += 1
        self.lamp = self.next_lamp()
        return self.show(), reward, self.turn == self.turns, False, {}

    def next_lamp(self):
        return int(self.np_random.integers(3))

    def show(self):
        return np.float32(np.arange(3) == self.lamp)

    def grade(self, action):
        return float(action == self.lamp)


class Remember(Signal):
    """The lamp is lit on the first turn only, and only the last answer counts."""

    turns = 4

    def next_lamp(self):
        return self.lamp

    def show(self):
        return super().show() * (self.turn == 0)

    def grade(self, action):
        return super().grade(action) * self.turns * (self.turn == self.turns - 1)


class Picture(Signal):
    """The lamp is a bright stripe in one third of the picture."""

    observation_space = spaces.Box(0, 255, (36, 36, 3), np.uint8)

    def show(self):
        picture = self.np_random.integers(0, 40, (36, 36, 3), np.uint8)
        picture[:, 12 * self.lamp : 12 * self.lamp + 12] = 220
        return picture


class Dial(Signal):
    """A choice and an off-centre number, both set by the lamp."""

    action_space = spaces.Dict({"lamp": spaces.Discrete(3, start=1), "volts": spaces.Box(10, 30, (1,), np.float32)})

    def grade(self, action):
        miss = float(action["volts"][0] - (14 + 6 * self.lamp)) / 6
        return (float(action["lamp"] == self.lamp + 1) + max(0.0, 1 - miss**2)) / 2
