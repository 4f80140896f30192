"""Small games of turns whose best play is known."""

import os
import threading
from pathlib import Path

import gymnasium
import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

import rollcage


def train(game, steps, out, **settings):
    defaults = {"algo": "alphazero", "workers": 0, "envs": 8, "alphazero.play_simulations": 50}
    return rollcage.train(game, steps=steps, out=out, quiet=True, **defaults | settings)


class Turns(AECEnv):
    """A subclass gives `begin`, `view` and `move`."""

    possible_agents = ["ann", "bob"]
    metadata = {}
    width = 0
    options = 0

    def observation_space(self, agent):
        board = spaces.Box(0, 1, (self.width,), np.float32)
        return spaces.Dict(observation=board, action_mask=spaces.MultiBinary(self.options))

    def action_space(self, agent):
        return spaces.Discrete(self.options)

    def reset(self, seed=None, options=None):
        self.rng = np.random.default_rng(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict(self.terminations)
        self.infos = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self.begin()

    @property
    def mover(self):
        return self.possible_agents.index(self.agent_selection)

    def observe(self, agent):
        return {"observation": np.float32(self.view(self.possible_agents.index(agent))), "action_mask": self.legal()}

    def legal(self):
        return np.ones(self.options, np.int8)

    def step(self, action):
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
        else:
            self.move(int(action))

    def pass_on(self):
        self.agent_selection = self.possible_agents[(self.mover + 1) % len(self.possible_agents)]

    def win(self, winner):
        loss = -1 / (len(self.agents) - 1)
        self.rewards = {agent: 1 if index == winner else loss for index, agent in enumerate(self.agents)}
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, True)


class Nim(Turns):
    """Take one, two or three of 13 stones. Whoever takes the last wins, so leave a multiple of four."""

    width = 14
    options = 3

    def get_action_meanings(self):
        return ["one", 'two "*/ ??/', "three"]

    def begin(self):
        self.stones = 13

    def view(self, agent):
        return np.arange(self.width) == self.stones

    def legal(self):
        return np.int8(np.arange(3) < max(1, self.stones))

    def move(self, action):
        self.stones -= action + 1
        if self.stones == 0:
            self.win(self.mover)
        self.pass_on()


class NimForThree(Nim):
    possible_agents = ["ann", "bob", "cy"]


class LockedNim(Nim):
    """Its attributes can't be pickled."""

    def __init__(self):
        self.lock = threading.Lock()


class HookedNim(LockedNim):
    def get_state(self):
        return {name: value for name, value in vars(self).items() if name != "lock"}

    def set_state(self, state):
        vars(self).update(state)


class FragileNim(Nim):
    """It fails once, late in its process's life, and leaves the file `flag` to say so."""

    moves = 0

    def __init__(self, flag, is_fatal):
        self.flag = flag
        self.is_fatal = is_fatal

    def move(self, action):
        FragileNim.moves += 1
        if FragileNim.moves > 8000 and not Path(self.flag).exists():
            Path(self.flag).touch()
            if self.is_fatal:
                os._exit(1)
            raise KeyError("stones")
        super().move(action)


class Race(Turns):
    """First to 6. Walk 1, or throw a coin to go 4 or 0. Walking is best only from 5."""

    width = 14
    options = 2

    def begin(self):
        self.places = [0, 0]

    def view(self, agent):
        return np.concatenate([np.arange(7) == min(6, self.places[each]) for each in (agent, 1 - agent)])

    def coin(self):
        return self.rng.integers(2)

    def move(self, action):
        self.places[self.mover] += 4 * self.coin() if action else 1
        if self.places[self.mover] >= 6:
            self.win(self.mover)
        self.pass_on()


class GlobalRace(Race):
    def coin(self):
        return np.random.randint(2)


class StackedRace(Race):
    """Its coins are all thrown at the start."""

    def begin(self):
        super().begin()
        self.coins = self.rng.integers(2, size=300).tolist()

    def coin(self):
        return self.coins.pop()


class HighCard(Turns):
    """Each sees only its own card, and may fold."""

    width = 5
    options = 2

    def begin(self):
        self.cards = self.rng.permutation(5)[:2]

    def view(self, agent):
        return np.arange(5) == self.cards[agent]

    def move(self, action):
        if action == 0:
            self.win(1 - self.mover)
        elif self.mover == 1:
            self.win(int(self.cards.argmax()))
        self.pass_on()


class Lock(gymnasium.Env):
    """One agent. Only the code 2, 0, 1, 2 pays, and a wrong digit ends the episode."""

    observation_space = spaces.Discrete(5)
    action_space = spaces.Discrete(3)

    def reset(self, *, seed=None, options=None):
        self.digits = 0
        return 0, {}

    def step(self, action):
        is_right = action == (2, 0, 1, 2)[self.digits]
        self.digits += int(is_right)
        return self.digits, 100.0 * (self.digits == 4), self.digits == 4 or not is_right, False, {}


def perfect_nim(obs):
    return max(0, int(obs["observation"].argmax()) % 4 - 1)


def take_one(obs):
    return 0
