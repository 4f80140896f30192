"""Games whose recordings can be checked row by row, and hand-made experts."""

import gymnasium as gym
import numpy as np
from gymnasium import spaces

import rollcage

QUICK = {"workers": 0, "quiet": True, "envs": 2, "ppo": {"rollout": 16, "minibatch": 32, "epochs": 1}}


class Tagged(gym.Env):
    """Shows a tag unique to the episode, the step, and the last action. Pays the step plus a tenth of the action."""

    observation_space = spaces.Box(0, 2.0**40, (3,), np.float64)
    action_space = spaces.Discrete(3, start=1)

    def __init__(self, longest=40, fails_at=None):
        self.longest, self.fails_at, self.age = longest, fails_at, 0

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.tag, self.length, self.t = *self.np_random.integers(1, [2**40, self.longest]).tolist(), 0
        return np.float64([self.tag, 0, 0]), {"length": self.length}

    def step(self, action):
        self.t, self.age = self.t + 1, self.age + 1
        if self.age == self.fails_at:
            raise RuntimeError("the engine fell over")
        is_over, times_out = self.t == self.length, self.tag % 2 == 1
        info = {"t": self.t} if self.t % 2 else {}
        obs = np.float64([self.tag, self.t, action])
        return obs, self.t + action / 10, is_over and not times_out, is_over and times_out, info


def check_tagged(episode):
    tags, times, last_actions = episode.observations[: len(episode.observations) - episode.repeated].T
    assert len(set(tags)) == 1 and times.tolist() == list(range(len(times)))
    assert last_actions[1:].tolist() == episode.actions[: len(times) - 1].tolist()
    assert episode.rewards.tolist() == [t + action / 10 for t, action in enumerate(episode.actions.tolist(), 1)]
    assert episode.infos[1 : len(times)] == [{"t": t} if t % 2 else {} for t in range(1, len(times))]
    assert (episode.cut is None) == (len(episode.actions) == episode.infos[0]["length"])
    assert episode.cut or (episode.terminated, episode.truncated) == (tags[0] % 2 == 0, tags[0] % 2 == 1)


class Everything(gym.Env):
    """Every kind of leaf, a mask in `info`, and a picture that the network shrinks. It keeps its own record."""

    observation_space = spaces.Dict(
        picture=spaces.Box(0, 255, (48, 48, 3), np.uint8),
        parts=spaces.Tuple([spaces.Discrete(4, start=-1), spaces.MultiBinary(2), spaces.MultiDiscrete([2, 5])]),
        half=spaces.Box(-1, 1, (2, 2), np.float16),
        level=spaces.Box(0, 1, (), np.float32),
    )
    action_space = spaces.Dict(aim=spaces.Box(10, 30, (2,), np.float32), pick=spaces.Discrete(3))
    log = []

    def reset(self, *, seed=None, options=None):
        self.record = {"observations": [], "actions": [], "masks": []}
        return self.show()

    def step(self, action):
        self.record["actions"].append(action)
        if is_over := len(self.record["actions"]) == 3:
            self.log.append(self.record)
        obs, info = self.show()
        return obs, 1.0, is_over, False, info

    def show(self):
        self.record["observations"].append(self.observation_space.sample())
        self.record["masks"].append(np.arange(3) != len(self.record["actions"]))
        return self.record["observations"][-1], {"action_mask": self.record["masks"][-1]}


class Relay:
    """Two agents with different spaces take turns, and each is paid 1/3 for naming its lamp, on the other's turn."""

    possible_agents = ["caller", "runner"]
    observation_spaces = {"caller": spaces.Discrete(2), "runner": spaces.Box(0, 1, (3,), np.float32)}
    action_spaces = {"caller": spaces.Discrete(2), "runner": spaces.Discrete(3)}

    def reset(self, *, seed=None, options=None):
        self.rng = getattr(self, "rng", None) if seed is None else np.random.default_rng(seed)
        self.turn, self.owed = 0, {}
        return self.show(self.possible_agents[:1]), {}

    def step(self, actions):
        ((agent, action),) = actions.items()
        self.turn += 1
        paid, self.owed = self.owed, {agent: float(action == self.lamp) / 3}
        if self.turn == 6:
            return self.show(self.possible_agents), paid | self.owed, {"__all__": True}, {}, {}
        return self.show([self.possible_agents[self.turn % 2]]), paid, {"__all__": False}, {}, {}

    def show(self, agents):
        self.lamp = int(self.rng.integers(2))
        return {agent: self.lamp if agent == "caller" else np.float32(np.arange(3) == self.lamp) for agent in agents}


def name_the_lamp(obs):
    return int(np.argmax(obs) if np.ndim(obs) else obs)


def play(game, expert, count):
    """Episodes as lists of steps. `expert` looks at the game itself."""
    episodes = []
    for seed in range(count):
        observations, actions, rewards, is_over = [game.reset(seed=seed)[0]], [], [], False
        while not is_over:
            actions.append(expert(game))
            obs, reward, is_over, _, _ = game.step(actions[-1])
            observations.append(obs)
            rewards.append(reward)
        episodes.append(rollcage.Episode(observations, actions, rewards))
    return episodes
