"""A sound game, the same with one flaw each, and sound games that are easily taken for flawed ones."""

import gymnasium as gym
import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv


class Ferry(gym.Env):
    """Steer across 9 lanes to the pier within 24 moves, for 1 less 0.01 a move."""

    observation_space = spaces.Box(0, 1, (2,), np.float32)
    action_space = spaces.Discrete(3)
    moves = 0
    limit = 24

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.lane, self.pier = self.np_random.choice(9, 2, replace=False).tolist()
        self.start = self.lane
        self.clear_clock()
        return self.view(), {}

    def step(self, action):
        self.lane = min(max(self.lane + self.steer(action), 0), 8)
        self.moves += 1
        docked = self.lane == self.pier
        return self.view(), self.pay(docked), docked, self.moves >= self.limit, {}

    def clear_clock(self):
        self.moves = 0

    def steer(self, action):
        return int(action) - 1

    def pay(self, docked):
        return docked - 0.01

    def view(self):
        return np.float32([self.lane, self.pier]) / 8


class Unpaid(Ferry):
    def pay(self, docked):
        return 0.0


class FlatFee(Ferry):
    def step(self, action):
        obs, _, _, is_late, info = super().step(action)
        return obs, 1.0, is_late, False, info


class PaysMillions(Ferry):
    def pay(self, docked):
        return 1e7 * super().pay(docked)


class PaysDust(Ferry):
    def pay(self, docked):
        return 1e-7 * super().pay(docked)


class Blind(Ferry):
    def view(self):
        return np.zeros(2, np.float32)


class StaleView(Ferry):
    def view(self):
        return np.float32([self.start, self.pier]) / 8


class Adrift(Ferry):
    def steer(self, action):
        return int(self.np_random.integers(3)) - 1


class AdriftUnseeded(Ferry):
    """A replay can't show that its actions do nothing."""

    def __init__(self):
        self.current = np.random.default_rng()

    def steer(self, action):
        return int(self.current.integers(3)) - 1


class StuckClock(Ferry):
    def clear_clock(self):
        pass


class AlwaysOver(Ferry):
    def step(self, action):
        obs, reward, *_ = super().step(action)
        return obs, reward, True, False, {}


class Endless(Ferry):
    def step(self, action):
        obs, reward, *_ = super().step(action)
        return obs, reward, False, False, {}


class CheapWreck(Ferry):
    """Each move costs 1, and running aground at either bank only 3."""

    def step(self, action):
        obs, _, _, is_late, info = super().step(action)
        is_aground = self.lane in (0, 8)
        return obs, -3.0 if is_aground else -1.0, is_aground, is_late, info


class MeanPier(Ferry):
    """Docking pays 0.5 and each move costs 0.5, so it is better to scuttle the ferry, for nothing."""

    action_space = spaces.Discrete(8)

    def step(self, action):
        if action == 7:
            return self.view(), -0.01, True, False, {}
        obs, _, docked, is_late, info = super().step(action % 3)
        return obs, 0.5 if docked else -0.5, docked, is_late, info


class FarPier(Ferry):
    """Docking pays 1 and each move before it costs 0.3, so from five lanes away it is better to scuttle the ferry."""

    action_space = spaces.Discrete(4)
    scuttling = -0.01

    def step(self, action):
        if action == 3:
            return self.view(), self.scuttling, True, False, {}
        return super().step(action)

    def pay(self, docked):
        return 1.0 if docked else -0.3


class Leaky(FarPier):
    """Sound: a quarter of the ferries sink at once whatever is done, which costs more than any crossing."""

    scuttling = -4.0

    def step(self, action):
        return super().step(3 if not self.moves and self.np_random.random() < 0.25 else action)


class Ashore(Ferry):
    """Each move afloat pays 1, in gusts. Running aground is the loss, but is reported as a truncation."""

    observation_space = spaces.Box(-2, 2, (1,), np.float32)
    limit = 40

    def reset(self, *, seed=None, options=None):
        gym.Env.reset(self, seed=seed)
        self.place = self.moves = 0
        return self.view(), {}

    def step(self, action):
        self.place += 0.2 * self.steer(action) + self.np_random.uniform(-0.15, 0.15)
        self.moves += 1
        return self.view(), self.pay(False), False, self.is_cut(), {}

    def is_cut(self):
        return abs(self.place) > 1 or self.moves >= self.limit

    def pay(self, docked):
        return 1.0

    def view(self):
        return np.float32([self.place])


class AshoreForAFee(Ashore):
    """Moves cost, so there is no telling whether the shore is the goal or the loss."""

    def pay(self, docked):
        return -1.0


class Tide(Ashore):
    """Sound: it pays for keeping to the middle, until a time that the ferry can't see or change."""

    observation_space = spaces.Box(-np.inf, np.inf, (1,), np.float32)

    def is_cut(self):
        return self.np_random.random() < 0.05

    def pay(self, docked):
        return float(abs(self.place) < 0.3)


class NoisyView(Ferry):
    """Shows nothing of use, though its actions do work."""

    def step(self, action):
        obs, _, _, is_late, info = super().step(action)
        return obs, float(action == self.np_random.integers(3)), False, is_late, info

    def view(self):
        return self.np_random.random(2, np.float32)


class Password(gym.Env):
    """One of two words shows on the first of six steps, and must be said on the last."""

    observation_space = spaces.Box(0, 1, (3,), np.float32)
    action_space = spaces.Discrete(2)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.word = int(self.np_random.integers(2))
        self.t = 0
        return np.float32([self.word, 1 - self.word, 0]), {}

    def step(self, action):
        self.t += 1
        return np.float32([0, 0, self.t / 6]), float(self.t == 6 and action == self.word), self.t == 6, False, {}


def pole_without_speeds():
    space = spaces.Box(-5, 5, (2,), np.float32)
    return gym.wrappers.TransformObservation(gym.make("CartPole-v1"), lambda obs: obs[[0, 2]], space)


class Forgetful(Ferry):
    """After 4,000 moves in a copy, the rudder fails."""

    age = 0

    def steer(self, action):
        self.age += 1
        return super().steer(action if self.age < 4000 else self.np_random.integers(3))


class SlowRudder(Ferry):
    """Sound: each action takes effect three moves later, and the orders in between are shown."""

    observation_space = spaces.Box(0, 1, (5,), np.float32)
    limit = 40

    def clear_clock(self):
        self.moves = 0
        self.orders = [1, 1, 1]

    def steer(self, action):
        self.orders.append(int(action))
        return self.orders.pop(0) - 1

    def view(self):
        return np.float32([*super().view(), *np.divide(self.orders, 2)])


class Gusty(AdriftUnseeded):
    """Sound, though it ignores its seed and half of its actions."""

    def steer(self, action):
        return super().steer(action) if self.current.random() < 0.5 else int(action) - 1


class Toll(Ferry):
    """Sound: every move costs 1, and ending early is the goal."""

    def pay(self, docked):
        return -1.0


class Reef(Ferry):
    """Sound: moves cost a little, and a wreck a lot."""

    def step(self, action):
        obs, reward, docked, is_late, info = super().step(action)
        is_wrecked = not docked and self.lane in (0, 8) and self.lane != self.start
        return obs, -1.0 if is_wrecked else reward, docked or is_wrecked, is_late, info


class SpareLever(Ferry):
    """Sound, with a lever that isn't connected and a gauge that isn't either."""

    observation_space = spaces.Box(0, 1, (3,), np.float32)
    action_space = spaces.Dict(rudder=Ferry.action_space, horn=spaces.Discrete(2))

    def steer(self, action):
        return super().steer(action["rudder"])

    def view(self):
        return np.float32([*super().view(), 0.5])


class Buoys(Ferry):
    """Sound: the way to the pier is a list, with a buoy for each lane that is left."""

    observation_space = spaces.Sequence(spaces.Box(-1, 1, (1,), np.float32))

    def view(self):
        return self.buoys_from(self.lane)

    def buoys_from(self, lane):
        side = np.sign(self.pier - lane)
        return tuple(np.float32([side * (ahead + 1) / 8]) for ahead in range(abs(self.pier - lane)))


class StaleBuoys(Buoys):
    def view(self):
        return self.buoys_from(self.start)


class Fleet(ParallelEnv):
    """Sound: two ferries cross at once, each for its own pay."""

    metadata = {}
    possible_agents = ["north", "south"]
    kinds = (Ferry, Ferry)

    def __init__(self):
        self.ferries = {agent: kind() for agent, kind in zip(self.possible_agents, self.kinds, strict=True)}

    def observation_space(self, agent):
        return self.ferries[agent].observation_space

    def action_space(self, agent):
        return self.ferries[agent].action_space

    def reset(self, seed=None, options=None):
        self.agents = list(self.possible_agents)
        seeds = [None, None] if seed is None else [2 * seed, 2 * seed + 1]
        views = {agent: self.ferries[agent].reset(seed=own)[0] for agent, own in zip(self.agents, seeds, strict=True)}
        return views, {agent: {} for agent in self.agents}

    def step(self, actions):
        results = {agent: self.ferries[agent].step(actions[agent]) for agent in self.agents}
        self.agents = [agent for agent, result in results.items() if not any(result[2:4])]
        return tuple({agent: result[part] for agent, result in results.items()} for part in range(5))


class AdriftFleet(Fleet):
    kinds = (Adrift, Adrift)


class Race(Fleet):
    """Sound: the first to dock wins what the other loses, so the mean return is always 0."""

    def step(self, actions):
        views, _, docked, is_late, infos = super().step(actions)
        lead = float(docked["north"]) - float(docked["south"])
        is_won = any(docked.values())
        self.agents = [] if is_won else self.agents
        return views, {"north": lead, "south": -lead}, dict.fromkeys(views, is_won), is_late, infos


class Signaller(Password):
    """Is paid for repeating a word that shows all along."""

    def step(self, action):
        self.t += 1
        return np.float32([self.word, 1 - self.word, 0]), (action == self.word) / 6, self.t == 6, False, {}


class FerryAndSignaller(Fleet):
    """Sound, though one agent's observation changes only at a reset."""

    kinds = (Ferry, Signaller)


def loose_pendulum():
    """Its motor isn't connected."""
    return gym.wrappers.TransformAction(gym.make("Pendulum-v1"), np.zeros_like, None)


def unpaid_poles(num_envs=64):
    return gym.wrappers.vector.TransformReward(gym.make_vec("CartPole-v1", num_envs), np.zeros_like)
