"""Games for Dreamer's tests."""

import numpy as np
from games import Dial, Picture, Remember, Signal
from gymnasium import spaces


class Steady:
    """A lamp that stays for a whole episode, so that there is something to predict, and a reward of up to 1 a turn."""

    def next_lamp(self):
        return self.lamp

    def grade(self, action):
        return self.turns * super().grade(action)


class SteadyPicture(Steady, Picture):
    pass


class Recall(Steady, Remember):
    pass


class Cockpit(Steady, Dial):
    """Every kind of part at once, so that one compiled update tests them all. Chance earns 2, and the best play 5.

    The lamp shows in the picture. Choosing the masked lamp raises.
    """

    observation_space = spaces.Dict(
        picture=Picture.observation_space,
        turn=spaces.Discrete(6),
        speed=spaces.Box(0, 1, (1,), np.float64),
        action_mask=spaces.MultiBinary(3),
    )

    def show(self):
        picture = np.zeros((36, 36, 3), np.uint8)
        picture[:, 12 * self.lamp : 12 * self.lamp + 12] = 220
        self.legal = np.int8(np.arange(3) != (self.lamp + 1) % 3)
        return {"picture": picture, "turn": self.turn, "speed": np.ones(1), "action_mask": self.legal}

    def step(self, action):
        assert self.legal[action["lamp"] - 1], action
        return super().step(action)


class LateMask(Steady, Signal):
    """From its 100th step on, `info` forbids a wrong lamp that would otherwise pay double."""

    played = 0

    def reset(self, *, seed=None, options=None):
        return super().reset(seed=seed)[0], self.info()

    def step(self, action):
        assert self.info()["action_mask"][action]
        self.played += 1
        return *super().step(action)[:4], self.info()

    def info(self):
        return {"action_mask": (np.arange(3) != (self.lamp + 1) % 3) | (self.played < 100)}

    def grade(self, action):
        return 10.0 if action == (self.lamp + 1) % 3 else super().grade(action)
