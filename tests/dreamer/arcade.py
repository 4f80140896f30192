"""Games for Dreamer's tests. The best return is 1, unless one says otherwise."""

import gymnasium as gym
import numpy as np
from games import Dial, Picture, Signal
from gymnasium import spaces


class Dashboard(Dial):
    """Every kind of part at once, so that one compiled update tests them all. Chance earns about 0.5.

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


class Cockpit(Dashboard):
    """What the stored runs of `tests/formats` played: a lamp that stays for a whole episode, and a best return of 5."""

    def next_lamp(self):
        return self.lamp

    def grade(self, action):
        return self.turns * super().grade(action)


class LateMask(Signal):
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
        return 2.0 if action == (self.lamp + 1) % 3 else super().grade(action)


class Claw(gym.Env):
    """Four moves steer a claw over a toy. It then sinks for three steps, and pays `prize` if it lands on the toy.

    Chance lands on it one time in five.
    """

    columns = 5
    moves = 4
    turns = 7
    observation_space = spaces.Box(0, 1, (2 * columns + turns + 1,), np.float32)
    action_space = spaces.Discrete(3)

    def __init__(self, prize=1.0):
        self.prize = prize

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.claw, self.toy = self.np_random.integers(self.columns, size=2)
        self.turn = 0
        return self.show(), {}

    def step(self, action):
        if self.turn < self.moves:
            self.claw = np.clip(self.claw + action - 1, 0, self.columns - 1)
        self.turn += 1
        has_landed = self.turn == self.turns
        return self.show(), self.prize * float(has_landed and self.claw == self.toy), has_landed, False, {}

    def show(self):
        lit = np.zeros(self.observation_space.shape, np.float32)
        lit[[self.claw, self.columns + self.toy, 2 * self.columns + self.turn]] = 1
        return lit


class Board(gym.Wrapper):
    """`Signal`, with its lamps on a grid."""

    def __init__(self):
        space = spaces.Box(0, 1, (4, 4, 2), np.float32)
        super().__init__(gym.wrappers.TransformObservation(Signal(), lambda obs: np.resize(obs, space.shape), space))
