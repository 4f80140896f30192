"""Games in which the way of acting, or the order in which matches end, decides the score."""

import gymnasium as gym
import numpy as np
from games import Signal
from gymnasium import spaces


class Stairs(gym.Env):
    """Four identical steps, to be climbed with the left foot and the right in turn. Each try costs 1.

    Greedy play never gets past the second. A fair coin takes 8 tries.
    """

    observation_space = spaces.Box(0, 1, (1,), np.float32)
    action_space = spaces.Discrete(2)
    limit = 40

    def reset(self, *, seed=None, options=None):
        self.height = self.tries = 0
        return np.ones(1, np.float32), {}

    def step(self, action):
        self.height += action == self.height % 2
        self.tries += 1
        return np.ones(1, np.float32), -1.0, self.height == 4, self.tries == self.limit, {}


class Turns:
    """Two players, of whom only the mover is shown anything."""

    def end(self, winner, obs):
        rewards = {agent: 1.0 if agent == winner else -1.0 for agent in "ab"}
        return dict.fromkeys("ab", obs), rewards, {"__all__": True}, {"__all__": False}, {}

    def hand_to(self, agent, obs):
        return {agent: obs}, {}, {"__all__": False}, {"__all__": False}, {}


class Race(Turns):
    """Each adds 1 or 2 to a count that both see. Whoever reaches 10 wins."""

    observation_spaces = dict.fromkeys("ab", spaces.Discrete(12))
    action_spaces = dict.fromkeys("ab", spaces.Discrete(2))

    def reset(self, *, seed=None, options=None):
        self.count = 0
        return {"a": 0}, {}

    def step(self, actions):
        [(mover, action)] = actions.items()
        self.count += action + 1
        return self.end(mover, self.count) if self.count >= 10 else self.hand_to("ab".replace(mover, ""), self.count)


class HiddenCoin(Turns):
    """The first hides a coin in one hand, and the second picks a hand."""

    observation_spaces = action_spaces = dict.fromkeys("ab", spaces.Discrete(2))

    def reset(self, *, seed=None, options=None):
        return {"a": 0}, {}

    def step(self, actions):
        if "a" in actions:
            self.hand = actions["a"]
            return self.hand_to("b", 1)
        return self.end("b" if actions["b"] == self.hand else "a", 0)


class DealtCards(HiddenCoin):
    """Each sees only their own card, and the higher wins."""

    def reset(self, *, seed=None, options=None):
        self.cards = np.random.default_rng(seed).integers(2, size=2).tolist()
        return {"a": self.cards[0]}, {}

    def step(self, actions):
        return self.hand_to("b", self.cards[1]) if "a" in actions else self.end("ab"[self.cards[1]], 0)


class Relay(Turns):
    """Each in turn must name the lamp that it is shown, except that the second must name the next one."""

    observation_spaces = action_spaces = dict.fromkeys("ab", spaces.Discrete(3))
    offsets = {"a": 0, "b": 1}

    def reset(self, *, seed=None, options=None):
        self.rng = np.random.default_rng(seed)
        self.turn = 0
        return {"a": self.show()}, {}

    def show(self):
        self.lamp = int(self.rng.integers(3))
        return self.lamp

    def step(self, actions):
        [(mover, action)] = actions.items()
        rewards = {mover: float(action == (self.lamp + self.offsets[mover]) % 3)}
        self.turn += 1
        seeing = "ab" if self.turn == 8 else "ab".replace(mover, "")
        return dict.fromkeys(seeing, self.show()), rewards, {"__all__": self.turn == 8}, {"__all__": False}, {}


class EvenRelay(Relay):
    """Both have the same job."""

    offsets = {"a": 0, "b": 0}


class DimRelay(Relay):
    """Both see one lamp in each round, whose brightness never repeats."""

    observation_spaces = dict.fromkeys("ab", spaces.Box(0, 3, (1,), np.float32))

    def show(self):
        if self.turn % 2 == 0:
            self.brightness = self.rng.uniform(0, 3, 1).astype(np.float32)
            self.lamp = int(self.brightness[0])
        return self.brightness


class Duet:
    """Both see one lamp. The first must name it, and the second the next one. Each can earn 1."""

    possible_agents = ("low", "high")
    observation_spaces = dict.fromkeys(possible_agents, spaces.Discrete(3))
    action_spaces = observation_spaces

    def reset(self, seed=None, options=None):
        self.rng = np.random.default_rng(seed)
        self.agents, self.turn = list(self.possible_agents), 0
        return self.show(), {}

    def show(self):
        self.lamps = dict.fromkeys(self.possible_agents, int(self.rng.integers(3)))
        return dict(self.lamps)

    def step(self, actions):
        rewards = {
            name: (actions[name] == (self.lamps[name] + place) % 3) / 4 for place, name in enumerate(self.agents)
        }
        self.turn += 1
        self.agents = self.agents if self.turn < 4 else []
        return self.show(), rewards, dict.fromkeys(rewards, self.turn == 4), dict.fromkeys(rewards, False), {}


class Soloists(Duet):
    """Each has a lamp of their own."""

    def show(self):
        self.lamps = {name: int(self.rng.integers(3)) for name in self.possible_agents}
        return dict(self.lamps)


class QuickWins(Signal):
    """Whatever is done, half of the episodes are won at once. The rest are lost after 60 steps."""

    def reset(self, *, seed=None, options=None):
        first = super().reset(seed=seed)
        self.turns = 1 if self.np_random.random() < 0.5 else 60
        return first

    def grade(self, action):
        return float(self.turns == 1)


class Queue(Signal):
    """The lamp is the last item of a list, which has 100 items once the copy has played `long_after` episodes."""

    observation_space = spaces.Sequence(spaces.Box(0, 1, (3,), np.float32), stack=True)

    def __init__(self, long_after=0):
        self.long_after, self.episodes = long_after, 0

    def reset(self, *, seed=None, options=None):
        self.episodes += 1
        return super().reset(seed=seed)

    def show(self):
        items = np.zeros((100 if self.episodes > self.long_after else 3, 3), np.float32)
        items[-1] = super().show()
        return items
