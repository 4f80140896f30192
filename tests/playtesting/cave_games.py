"""Small games with one known mistake each."""

import os
import random
import time
from functools import partial

import gymnasium
import numpy as np
from gymnasium import spaces

MAPS = {
    "porch": ["@.>"],
    "cave": [
        "@.~k.~.",
        "~...~$.",
        "~~~.D..",
        "~~~~~O>",
    ],
}
SHORTEST_WIN = {"porch": 2, "cave": 11}
MOVES = {"wait": (0, 0), "right": (1, 0), "down": (0, 1), "left": (-1, 0), "up": (0, -1)}
TIME_LIMIT = 80


class Cave(gymnasium.Env):
    """Even seeds give the porch. In the cave, k opens D, $ pays once, ~ kills, and O is a harmless pool."""

    observation_space = spaces.Dict(place=spaces.Box(0, 6, (2,), np.float32), has_key=spaces.Discrete(2))
    action_space = spaces.Discrete(len(MOVES))
    metadata = {"render_modes": ["rgb_array"], "render_fps": 100}

    def __init__(self, bug="", render_mode=None, token=None):
        self.bug = bug
        self.render_mode = render_mode

    def get_action_meanings(self):
        return list(MOVES)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.level = "cave" if (seed or 0) % 2 else "porch"
        if self.bug == "reset" and seed % 7 == 3:
            raise IndexError("no room")
        self.place = (0, 0)
        self.has_key = False
        self.coins = 20 if self.bug == "chest" else 1
        self.steps = 0
        return self.observe(), self.info()

    def observe(self):
        return {"place": np.float32(self.place), "has_key": int(self.has_key)}

    def info(self):
        return {"level": self.level, "position": self.place, "is_success": self.tile(*self.place) == ">"}

    def tile(self, x, y):
        rows = MAPS[self.level]
        return rows[y][x] if 0 <= y < len(rows) and 0 <= x < len(rows[0]) else "#"

    def step(self, action):
        self.steps += 1
        dx, dy = list(MOVES.values())[action]
        target = self.place[0] + dx, self.place[1] + dy
        reward = 0.0
        if target != self.place and self.can_enter(self.tile(*target)):
            self.place = target
            reward = self.arrive(self.tile(*target))
        is_over = self.tile(*self.place) in "~>"
        return self.observe(), reward - 0.01, is_over, self.steps >= TIME_LIMIT, self.info()

    def can_enter(self, tile):
        if self.tile(*self.place) == "O" and (self.bug == "pit" or (self.bug == "tide" and self.steps % 30)):
            return False
        if self.bug == "unseeded" and random.SystemRandom().random() < 0.3:
            return False
        if tile == "D":
            return self.steps > 60 if self.bug == "late door" else self.has_key
        return tile != "#" or (self.bug == "edge" and self.place == (6, 0))

    def arrive(self, tile):
        self.has_key = self.has_key or (tile == "k" and self.bug != "no key")
        if tile == "O":
            return self.swim()
        if tile == "$" and self.bug == "two crashes":
            raise OSError(f"coin {self.steps}.wav")
        if tile == "$" and (self.coins or self.bug == "coin"):
            self.coins = max(0, self.coins - 1)
            return 0.5
        return float(tile == ">")

    def swim(self):
        if self.bug in ("crash", "two crashes"):
            raise KeyError(f"splash at step {self.steps}")
        if self.bug == "exit":
            os._exit(9)
        if self.bug in ("hang", "slow"):
            time.sleep(3600 if self.bug == "hang" else 2.8 * (not hasattr(Cave, "is_loaded")))
            Cave.is_loaded = True
        return float("nan") if self.bug == "nan" else 0.0

    def render(self):
        picture = np.zeros((4, 8, 3), np.uint8)
        picture[self.place[1], self.place[0]] = 255
        return picture


Crashing = partial(Cave, "crash")


class Slope(gymnasium.Env):
    """Real actions. It falls off the world once it has been pushed one way for long."""

    observation_space = spaces.Box(-np.inf, np.inf, (1,), np.float32)
    action_space = spaces.Box(-1, 1, (1,), np.float32)

    def reset(self, *, seed=None, options=None):
        self.x = self.steps = 0
        return np.float32([0]), {}

    def step(self, action):
        self.steps += 1
        self.x = max(0.0, self.x + float(action[0]) - 0.5)
        assert self.x < 20, "off the world"
        return np.float32([self.x]), 0.0, False, self.steps >= 200, {}


class Cards(gymnasium.Env):
    """Play three cards. A dragon pays 5, a knight 1, a curse −3; a pass does nothing, and a joker is never legal."""

    observation_space = spaces.Discrete(4)
    action_space = spaces.Discrete(5)

    def get_action_meanings(self):
        return ["dragon", "knight", "<b>curse</b>", "pass", "joker"]

    def action_masks(self):
        return np.array([1, 1, 1, 1, 0], bool)

    def reset(self, *, seed=None, options=None):
        self.played = 0
        return 0, {}

    def step(self, action):
        assert action != 4, "an illegal move"
        self.played += int(action != 3)
        return self.played, float([5, 1, -3, 0][action]), self.played == 3, False, {}


class Potion(gymnasium.Env):
    """A strike pays 2. A drink pays 5 in the one match in five that begins hurt, and otherwise −3."""

    observation_space = spaces.Discrete(2)
    action_space = spaces.Discrete(2)
    action_names = ["strike", "drink"]

    def reset(self, *, seed=None, options=None):
        self.is_hurt = seed % 5 == 0
        return int(self.is_hurt), {}

    def step(self, action):
        return 0, 2.0 if action == 0 else 5.0 if self.is_hurt else -3.0, True, False, {}


class Rooms(gymnasium.Env):
    """Three steps right win, except in the `sealed` level. It draws random numbers, so nothing can be proved."""

    observation_space = spaces.Discrete(4)
    action_space = spaces.Discrete(2)

    def __init__(self, sealed):
        self.sealed = sealed

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.level = seed
        self.x = self.steps = 0
        return 0, {"level": seed, "is_success": False}

    def step(self, action):
        self.steps += 1
        self.x = min(self.x + int(action and self.np_random.random() < 0.9), 2 if self.level == self.sealed else 3)
        return self.x, 0.0, self.x == 3, self.steps == 50, {"level": self.level, "is_success": self.x == 3}


class Combination(gymnasium.Env):
    """It crashes after twelve right digits in a row, of which nothing shows how many there have been."""

    observation_space = spaces.Discrete(1)
    action_space = spaces.Discrete(8)
    code = (3, 1, 4, 1, 5, 7, 2, 6, 5, 3, 5, 0)

    def reset(self, *, seed=None, options=None):
        self.digits = 0
        return 0, {}

    def step(self, action):
        is_right = action == self.code[self.digits]
        self.digits += int(is_right)
        return 0, 0.0, not is_right, False, {}


class Tally(gymnasium.Env):
    """Whether it fails at its 50th step depends on the seed, and on every action before."""

    observation_space = spaces.Discrete(1)
    action_space = spaces.Discrete(4)

    def __init__(self, bug=""):
        self.bug = bug

    def reset(self, *, seed=None, options=None):
        if self.bug == "reset" and seed % 4 == 3:
            raise IndexError("no room")
        self.total = seed
        self.steps = 0
        return 0, {}

    def step(self, action):
        self.steps += 1
        self.total = (31 * self.total + int(action)) % 1009
        if self.steps == 50 and self.total % 3 == 0 and self.bug.startswith("long"):
            if self.bug == "long exit":
                os._exit(9)
            raise ValueError(self.total)
        return 0, 0.0, self.steps == 60, False, {}


class Quiz(gymnasium.Env):
    """Its level is named only at the reset, and its subject only at the end. The answer in level n is n."""

    observation_space = spaces.Discrete(3)
    action_space = spaces.Discrete(3)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.level = self.np_random.integers(3)
        return self.level, {"level": self.level}

    def step(self, action):
        is_right = bool(action == self.level)
        return 0, float(is_right), True, False, {"is_success": is_right, "subject": "odd" if self.level % 2 else "even"}
