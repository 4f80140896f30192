"""Games whose pictures and rewards tell a test exactly what was played."""

import enum
import os
import socket
from pathlib import Path

import gymnasium as gym
import numpy as np
from games import Signal
from gymnasium import spaces
from pettingzoo import ParallelEnv

MARKUP = "<img src=x onerror=\"document.title='ran'\"><b>bold</b>"


class Lamps(Signal):
    """It draws its lit lamp. Naming it takes ←, ↓ or →."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 30}

    def __init__(self, render_mode=None):
        self.render_mode = render_mode

    def render(self):
        picture = np.full((30, 90, 3), 40, np.uint8)
        picture[:, 30 * self.lamp : 30 * self.lamp + 30] = (250, 200, 0)
        return picture


class Named(Lamps):
    """Its actions have names. It adds a line to any `log` as it closes."""

    def __init__(self, render_mode=None, log=None):
        super().__init__(render_mode)
        self.log = log

    def get_action_meanings(self):
        return ["red", "green", "blue"]

    def close(self):
        if self.log:
            with Path(self.log).open("a") as file:
                print("closed", file=file)


class Spoken(Lamps):
    """It says which lamp is lit."""

    observation_space = spaces.Text(80)

    def show(self):
        return f"{MARKUP} {self.lamp}"


class Enumerated(Lamps):
    """An enum names its actions."""

    actions = enum.IntEnum("Colours", ["red", "green", "blue"], start=0)


class Unseeded(Named):
    """After its first two lamps, no seed repeats it."""

    def next_lamp(self):
        return super().next_lamp() if self.turn < 2 else (self.lamp + 1 + (self.render_mode is None)) % 3


class Timed(Signal):
    """It pays 1 a step, and runs out of time after 40."""

    turns = 40
    metadata = {"render_fps": 200}

    def step(self, action):
        observation, _, is_over, _, info = super().step(action)
        return observation, 1.0, False, is_over, info


class Wages(Lamps):
    """It pays its `wage` for any action."""

    wage = 0

    def grade(self, action):
        return self.wage * self.turns


class Mirrored(gym.ObservationWrapper):
    def observation(self, observation):
        return 1 - observation


class Cards(Lamps):
    """With no frame rate, it waits for each move."""

    metadata = {"render_modes": ["rgb_array"]}


class Countdown(Signal):
    """Three turns, each with its own lamp, and 20 for naming it."""

    turns = 3

    def show(self):
        self.lamp = self.turn % 3
        return super().show()

    def grade(self, action):
        return 60 * super().grade(action)


class RealCountdown(Countdown):
    """Any action earns the 20."""

    action_space = spaces.Box(-1, 1, (1,), np.float32)

    def grade(self, action):
        return 60


class Echo(gym.Env):
    """Real time, with keys of its own. It shows, and pays, the last action. Its picture's red is 100 times that."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 30}
    observation_space = spaces.Box(0, 2, (1,), np.float32)
    action_space = spaces.Discrete(3)

    def __init__(self, render_mode=None, length=10_000):
        self.render_mode = render_mode
        self.length = length

    def get_keys_to_action(self):
        return {(): 0, ("j",): 1, ("j", "k"): 2}

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.turn = self.last = 0
        return np.float32([0]), {}

    def step(self, action):
        self.turn += 1
        self.last = int(action)
        return np.float32([action]), float(action), False, self.turn == self.length, {}

    def render(self):
        return np.full((400, 600, 3), (100 * self.last, 0, 0), np.uint8)


class Throttle(Echo):
    """It pays its one real action."""

    action_space = spaces.Box(-2, 2, (1,), np.float32)
    observation_space = spaces.Box(-2, 2, (1,), np.float32)

    def get_keys_to_action(self):
        return None

    def step(self, action):
        return action.copy(), float(action[0]), False, False, {}


class TwoSticks(Throttle):
    """It shows its three real actions, and pays for any that isn't 0."""

    action_space = observation_space = spaces.Box(-1, 1, (3,), np.float32)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        return np.zeros(3, np.float32), {}

    def step(self, action):
        return action.copy(), float(action.any()), False, False, {}


class Crashes(Cards):
    """Its process dies at the action 2."""

    def step(self, action):
        if action == 2:
            os._exit(3)
        return super().step(action)


class CannotDraw(Cards):
    def render(self):
        raise RuntimeError("there is no display")


class Counted(Lamps):
    """It adds a line to `log` for each copy that is built, and for each picture."""

    def __init__(self, log, render_mode=None):
        super().__init__(render_mode)
        self.log = Path(log)
        self.note("built")

    def render(self):
        self.note("drew")
        return super().render()

    def note(self, word):
        with self.log.open("a") as file:
            print(word, file=file)


class CountedBlind(Counted):
    metadata = {"render_modes": []}
    render = Signal.render


class OnlyOnce(Counted):
    """It holds a fixed port."""

    def __init__(self, log, port, render_mode=None):
        super().__init__(log, render_mode)
        self.socket = socket.create_server(("127.0.0.1", port))

    def close(self):
        self.socket.close()


class Secretive(ParallelEnv):
    """Three rounds. Each player sees a number of their own, and is paid their action."""

    metadata = {"name": "secretive"}
    possible_agents = ["north", "south"]

    def observation_space(self, agent):
        return spaces.Box(0, 1000, (1,), np.float32)

    def action_space(self, agent):
        return spaces.Discrete(3)

    def reset(self, seed=None, options=None):
        self.agents = list(self.possible_agents)
        self.turn = 0
        return self.observe(), {agent: {} for agent in self.agents}

    def step(self, actions):
        self.turn += 1
        ends = dict.fromkeys(self.agents, self.turn == 3)
        if self.turn == 3:
            self.agents = []
        rewards = {agent: float(action) for agent, action in actions.items()}
        return self.observe(), rewards, ends, dict.fromkeys(ends, False), {agent: {} for agent in ends}

    def observe(self):
        return {agent: np.float32([secret]) for agent, secret in zip(self.possible_agents, (111, 777), strict=True)}


class Rude(Secretive):
    """Every text that a game can give is markup."""

    metadata = {"name": MARKUP, "render_modes": ["rgb_array"]}
    possible_agents = [f"one {MARKUP}", f"two {MARKUP}"]

    def get_action_meanings(self):
        return [MARKUP, "b", "fail"]

    def render(self):
        return MARKUP

    def step(self, actions):
        if all(action == 2 for action in actions.values()):
            raise RuntimeError(MARKUP)
        return super().step(actions)


def always_two(obs):
    return 2


def first_free_column(obs):
    return int(obs["action_mask"].argmax())
