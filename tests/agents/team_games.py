"""Small PettingZoo games whose returns show who played them."""

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

import rollcage

LAMPS = spaces.Box(0, 1, (3,), np.float32)
QUICK = {"workers": 0, "envs": 4, "ppo.rollout": 32, "ppo.epochs": 4, "ppo.lr": 0.02, "net.hidden": [8]}


def train(game, steps, out, **settings):
    """256 steps per update, for two agents. The sizes never change, so that the update is compiled only once."""
    return rollcage.train(game, steps=steps, out=out, quiet=True, **QUICK | settings)


class Log(rollcage.Callback):
    def __init__(self):
        self.episodes, self.steps = [], []

    def on_episode(self, run, episode):
        self.episodes.append(episode)
        self.steps.append(run.steps)


class OneRound(ParallelEnv):
    """Everyone acts once."""

    possible_agents = ["left", "right"]

    def observation_space(self, agent):
        return LAMPS

    def action_space(self, agent):
        return spaces.Discrete(3)

    def reset(self, seed=None, options=None):
        if seed is not None or not hasattr(self, "rng"):
            self.rng = np.random.default_rng(seed)
        self.agents = list(self.possible_agents)
        self.obs = self.deal()
        return self.obs, {agent: {} for agent in self.agents}

    def deal(self):
        return {agent: np.float32([1, 0, 0]) for agent in self.agents}

    def step(self, actions):
        self.agents, done = [], dict.fromkeys(actions, True)
        infos = {agent: {"action": action} if np.isscalar(action) else {} for agent, action in actions.items()}
        return self.obs, self.pay(actions), done, dict.fromkeys(actions, False), infos


class Meet(OneRound):
    """Both earn 1 for choosing the same place. `left` also earns ten times its own choice, if `tagged`."""

    def __init__(self, tagged=False):
        self.tagged = tagged

    def pay(self, actions):
        met = float(actions["left"] == actions["right"])
        return {"left": met + 10 * self.tagged * actions["left"], "right": met}


class Tell(OneRound):
    """Each earns the number that it chooses."""

    def pay(self, actions):
        return {agent: float(action) for agent, action in actions.items()}


class Opposites(OneRound):
    """They see the same, but `left` is paid for 0 and `right` for 2, so one policy can't please both."""

    def pay(self, actions):
        return {"left": float(actions["left"] == 0), "right": float(actions["right"] == 2)}


class Secrets(OneRound):
    """Each is paid its partner's coin, which only the partner sees, plus a coin that neither sees."""

    def deal(self):
        self.coins = np.float32(self.rng.integers(2, size=3))
        return {"left": self.coins * np.float32([1, 0, 0]), "right": self.coins * np.float32([0, 1, 0])}

    def pay(self, actions):
        return {"left": self.coins[1] + self.coins[2], "right": self.coins[0] + self.coins[2]}


class SecretsWithState(Secrets):
    state_space = LAMPS

    def state(self):
        return self.coins


class Zoo(OneRound):
    """Two kinds of agent, with every kind of space between them."""

    possible_agents = ["bird_0", "bird_1", "fish"]
    bird = spaces.Dict(
        perch=spaces.Discrete(3, start=1),
        wings=spaces.MultiDiscrete([2, 3]),
        map=spaces.Box(0, 1, (4, 4, 2), np.int8),
        wind=spaces.Box(np.float32([-1, 0]), np.float32([1, 5])),
    )

    def observation_space(self, agent):
        return spaces.MultiBinary(2) if agent == "fish" else self.bird

    def action_space(self, agent):
        return spaces.Box(2, 4, (1,), np.float32) if agent == "fish" else spaces.Discrete(3)

    def deal(self):
        wind = np.float32(self.rng.random(2))
        bird = {"perch": 2, "wings": np.array([1, 2]), "map": np.eye(4, dtype=np.int8)[..., None].repeat(2, 2)}
        return {"bird_0": bird | {"wind": wind}, "bird_1": bird | {"wind": wind / 2}, "fish": np.int8([0, 1])}

    def pay(self, actions):
        return {agent: float(np.sum(action)) for agent, action in actions.items()}


class Fenced(Tell):
    """Only choices 0 and 1 are legal."""

    def action_masks(self, agent):
        return [True, True, False]


def always_one(obs):
    return 1
