"""Batches whose every value can be worked out by hand."""

import time
from pathlib import Path

import gymnasium as gym
import numpy as np
from games import Signal
from gymnasium import spaces


class Counter(gym.Env):
    """Shows [episode, step], and pays 10 × step + action. Even episodes terminate after 2 steps; odd ones time out
    after 3."""

    observation_space = spaces.Box(0, 1000, (2,), np.float32)
    action_space = spaces.Discrete(3)
    metadata = {"render_modes": ["rgb_array"]}
    render_mode = "rgb_array"

    def reset(self, *, seed=None, options=None):
        self.episode, self.t = 0 if seed is not None else self.episode + 1, 0
        return np.float32([self.episode, 0]), {"at": 0}

    def step(self, action):
        self.t += 1
        is_odd = self.episode % 2 == 1
        terminated, truncated = not is_odd and self.t == 2, is_odd and self.t == 3
        return np.float32([self.episode, self.t]), 10.0 * self.t + action, terminated, truncated, {"at": self.t}

    def render(self):
        return np.full((16, 16, 3), self.t, np.uint8)


class Endless(Counter):
    def step(self, action):
        return *super().step(action)[:2], False, False, {}


class OnlyOneLegal(Counter):
    def action_masks(self):
        return np.arange(3) == self.t % 3


class RefusesIllegal(Counter):
    def action_masks(self):
        return np.arange(3) > 0

    def step(self, action):
        assert action > 0
        return super().step(action)


class MaskInInfo(Counter):
    def step(self, action):
        *result, info = super().step(action)
        return *result, info | {"action_mask": np.arange(3) == self.t % 3}


class NanAtTheEnd(Counter):
    def step(self, action):
        obs, reward, terminated, truncated, info = super().step(action)
        return obs * np.nan if terminated else obs, reward, terminated, truncated, info


class NanLate(Counter):
    """Shows [the sum of its actions, step] for ten steps, and NaN in a state that few episodes reach."""

    def step(self, action):
        self.total = action + (self.total if self.t else 0)
        self.t += 1
        obs = np.float32([self.total, np.nan if (self.total, self.t) == (13, 8) else self.t])
        return obs, 0.0, self.t == 10, False, {}


class NanAtAReset(Counter):
    def reset(self, **options):
        obs, info = super().reset(**options)
        return obs * np.nan if self.episode == 1 else obs, info


class Nested(Counter):
    observation_space = spaces.Dict(place=Counter.observation_space, lamp=spaces.Discrete(4))
    action_space = spaces.Dict(pick=spaces.Discrete(3, start=5), push=spaces.Box(10, 20, (2,)))

    def reset(self, **options):
        obs, info = super().reset(**options)
        return {"place": obs, "lamp": 0}, info

    def step(self, action):
        assert self.action_space.contains(action)
        obs, *rest = super().step(action["pick"] - 5)
        return {"place": obs, "lamp": self.t}, *rest


GAMES = {game.__name__: game for game in (Counter, Signal, *Counter.__subclasses__())}


def vector(num_envs=2, game="Counter", mode="NextStep"):
    return gym.vector.SyncVectorEnv([GAMES[game]] * num_envs, autoreset_mode=mode)


def three_only():
    return vector(3, "Signal")


def by_keywords(**options):
    return vector(**options)


class VecEnv:
    """The name and the conventions of Stable-Baselines3's base class."""

    def __init__(self, num_envs=2, game="Counter", keeps_finals=True):
        self.num_envs, self.games, self.keeps_finals = num_envs, [GAMES[game]() for _ in range(num_envs)], keeps_finals
        self.observation_space, self.action_space = self.games[0].observation_space, self.games[0].action_space

    def seed(self, seed):
        self.first_seed = seed

    def reset(self):
        obs, infos = zip(*(game.reset(seed=self.first_seed + row) for row, game in enumerate(self.games)), strict=True)
        self.reset_infos = list(infos)
        return np.stack(obs)

    def step(self, actions):
        rows = []
        for row, (game, action) in enumerate(zip(self.games, actions, strict=True)):
            obs, reward, terminated, truncated, info = game.step(action)
            info["TimeLimit.truncated"] = truncated and not terminated
            if terminated or truncated:
                info |= {"terminal_observation": obs} if self.keeps_finals else {}
                obs, self.reset_infos[row] = game.reset()
            rows.append((obs, reward, terminated or truncated, info))
        obs, rewards, dones, infos = zip(*rows, strict=True)
        return np.stack(obs), np.array(rewards), np.array(dones), infos

    def has_attr(self, name):
        return hasattr(self.games[0], name)

    def env_method(self, name):
        return [getattr(game, name)() for game in self.games]


class Puffer:
    """PufferLib's convention: the same buffers on every step, and infos that belong to no row."""

    def __init__(self, num_envs=2, game="Counter", emulated=False):
        self.inner = vector(num_envs, game, "NextStep" if emulated else "SameStep")
        self.num_agents, self.emulated, self.masks = num_envs, emulated, np.ones(num_envs, bool)
        self.single_observation_space = self.inner.single_observation_space
        self.single_action_space = self.inner.single_action_space
        self.buffers = np.zeros((num_envs, 2), np.float32), np.zeros(num_envs), *np.zeros((2, num_envs), bool)

    def reset(self, seed=0):
        self.buffers[0][:] = self.inner.reset(seed=seed)[0]
        return self.buffers[0], []

    def step(self, actions):
        for buffer, values in zip(self.buffers, self.inner.step(actions), strict=False):
            buffer[:] = values
        return *self.buffers, [{"score": 1.0}]

    def recv(self):
        raise NotImplementedError


class FailsOnce(gym.vector.SyncVectorEnv):
    """The whole batch fails at its 40th step, once in a run."""

    def __init__(self, mark, how="raise", num_envs=4):
        super().__init__([Signal] * num_envs)
        self.mark, self.how, self.age = Path(mark), how, 0

    def step(self, actions):
        self.age += 1
        obs, *rest = super().step(actions)
        if self.age == 40 and not self.mark.exists():
            self.mark.touch()
            if self.how == "raise":
                raise RuntimeError("the physics gave up")
            obs[:] = np.nan
        return obs, *rest


class Loads(Signal):
    """Every reset but the first waits until a file appears, if this is the copy that `slow` names."""

    def __init__(self, gate, copy, slow=1):
        self.gate, self.is_slow = Path(gate), copy == slow
        self.has_begun = False

    def reset(self, *, seed=None, options=None):
        while self.is_slow and self.has_begun and not self.gate.exists():
            time.sleep(0.01)
        self.has_begun = True
        return super().reset(seed=seed)


class SlowResets(Signal):
    def reset(self, **options):
        time.sleep(0.12)
        return super().reset(**options)
