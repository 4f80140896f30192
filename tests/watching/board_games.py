"""Games that wait for each move, for clicking on the board and for undo."""

import itertools
import os
import random
import threading
import time
from pathlib import Path

import gymnasium as gym
import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

CELL = 20  # pixels
CAPTION = 30  # pixels above Reversi's board


class Reversi(AECEnv):
    """On 6 × 6. A move flips other squares too, the caption shows whose turn it is, and the last action passes.

    Squares are numbered from the bottom right, up each column. With `is_turned`, White is shown the board upside down.
    """

    metadata = {"name": "reversi", "render_modes": ["rgb_array"]}
    possible_agents = ["black", "white"]

    def __init__(self, render_mode=None, is_turned=False):
        self.render_mode = render_mode
        self.is_turned = is_turned

    def observation_space(self, agent):
        return spaces.Dict(observation=spaces.Box(-1, 1, (6, 6), np.int8), action_mask=spaces.MultiBinary(37))

    def action_space(self, agent):
        return spaces.Discrete(37)

    def reset(self, seed=None, options=None):
        self.agents = list(self.possible_agents)
        self.agent_selection = "black"
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self.board = {(2, 2): -1, (3, 3): -1, (2, 3): 1, (3, 2): 1}
        self.passes = 0

    @staticmethod
    def square(action):
        """Row and column."""
        return 5 - action % 6, 5 - action // 6

    @property
    def colour(self):
        return 1 if self.agent_selection == "black" else -1

    def flips(self, square):
        flipped = []
        for down, across in () if square in self.board else itertools.product((-1, 0, 1), repeat=2):
            line = []
            place = square[0] + down, square[1] + across
            while self.board.get(place) == -self.colour:
                line.append(place)
                place = place[0] + down, place[1] + across
            flipped += line if self.board.get(place) == self.colour else []
        return flipped

    def observe(self, agent):
        legal = [bool(self.flips(self.square(action))) for action in range(36)]
        board = np.int8([[self.board.get((row, column), 0) for column in range(6)] for row in range(6)])
        return {"observation": board, "action_mask": np.int8([*legal, not any(legal)])}

    def step(self, action):
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.passes = self.passes + 1 if action == 36 else 0
        if action != 36:
            square = self.square(int(action))
            self.board |= dict.fromkeys([square, *self.flips(square)], self.colour)
        if self.passes == 2:
            lead = int(np.sign(sum(self.board.values())))
            self.rewards = {"black": lead, "white": -lead}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        self.agent_selection = "white" if self.colour == 1 else "black"

    def render(self):
        board = np.full((6 * CELL, 6 * CELL, 3), (30, 120, 60), np.uint8)
        board[::CELL] = board[:, ::CELL] = (10, 60, 30)
        for (row, column), colour in self.board.items():
            board[CELL * row + 4 : CELL * row + 16, CELL * column + 4 : CELL * column + 16] = 128 - 120 * colour
        caption = np.full((CAPTION, 6 * CELL, 3), 128 - 100 * self.colour, np.uint8)
        return np.vstack([caption, board[::-1, ::-1] if self.is_turned and self.colour == -1 else board])


class Turns(Reversi):
    """Two players take turns for ever, and any of three actions will do."""

    metadata = {"name": "turns"}
    render = AECEnv.render

    def observation_space(self, agent):
        return spaces.Discrete(1)

    def action_space(self, agent):
        return spaces.Discrete(3)

    def observe(self, agent):
        return 0

    def step(self, action):
        self.agent_selection = "white" if self.colour == 1 else "black"


class Claims(gym.Env):
    """Claim a free square of 4 × 3, and the game claims another. It has no mask: a taken square does nothing."""

    metadata = {"render_modes": ["rgb_array"]}
    observation_space = spaces.Box(0, 2, (12,), np.float32)
    action_space = spaces.Discrete(12)

    def __init__(self, render_mode=None):
        self.render_mode = render_mode

    def reset(self, seed=None, options=None):
        super().reset(seed=seed)
        self.owners = np.zeros(12, np.float32)
        return self.owners.copy(), {}

    def step(self, action):
        if not self.owners[action]:
            self.owners[action] = 1
            self.owners[self.np_random.choice(np.flatnonzero(self.owners == 0))] = 2
        return self.owners.copy(), 0.0, bool(self.owners.all()), False, {}

    def render(self):
        return np.uint8(100 * self.owners).reshape(3, 4).repeat(CELL, axis=0).repeat(CELL, axis=1)


class Shuffled(Claims):
    """Which square an action claims changes with each match."""

    def reset(self, seed=None, options=None):
        first = super().reset(seed=seed)
        self.squares = self.np_random.permutation(12)
        return first

    def step(self, action):
        return super().step(self.squares[action])


class Corridor(gym.Env):
    """Like a grid world: a frame rate, a picture for an observation, and seven actions that have no names."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 100}
    observation_space = spaces.Box(0, 255, (1, 9, 3), np.uint8)
    action_space = spaces.Discrete(7)

    def __init__(self, render_mode=None):
        self.render_mode = render_mode

    def reset(self, seed=None, options=None):
        self.place = 4
        return self.render(), {}

    def step(self, action):
        self.place = (self.place + action - 3) % 9
        return self.render(), 0.0, False, False, {}

    def render(self):
        picture = np.zeros((1, 9, 3), np.uint8)
        picture[0, self.place] = 255
        return picture


class Throws(gym.Env):
    """Four turns. Each pays its action, and shows the total of that and of a throw of the global generator."""

    observation_space = spaces.Box(0, 10_000, (1,), np.float32)
    action_space = spaces.Discrete(3)

    def reset(self, seed=None, options=None):
        self.total = self.turn = 0
        return np.float32([0]), {"turn": 0}

    def step(self, action):
        self.turn += 1
        self.total += action + self.throw()
        return np.float32([self.total]), float(action), self.turn == 4, False, {"turn": self.turn}

    def throw(self):
        return random.randrange(1000)


class LockedThrows(Throws):
    """It can't be pickled, which leaves replay."""

    def __init__(self):
        self.lock = threading.Lock()


class HookedThrows(LockedThrows):
    """No seed reaches its generator, so only its hooks can restore it."""

    def reset(self, seed=None, options=None):
        self.generator = random.Random()
        return super().reset()

    def throw(self):
        return self.generator.randrange(1000)

    def get_state(self):
        return self.total, self.turn, self.generator.getstate()

    def set_state(self, state):
        self.total, self.turn, generator = state
        self.generator.setstate(generator)


class WildThrows(Throws):
    def throw(self):
        return int.from_bytes(os.urandom(1))


class Tampered(LockedThrows):
    """It plays otherwise once `mark` exists."""

    def __init__(self, mark):
        super().__init__()
        self.mark = Path(mark)

    def throw(self):
        return 1 + self.mark.exists()


class Hangs(Throws):
    """For as long as `mark` exists."""

    def __init__(self, mark):
        self.mark = Path(mark)

    def step(self, action):
        while self.mark.exists():
            time.sleep(0.05)
        return super().step(action)
