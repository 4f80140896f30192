"""Games that others wrote, with what a developer would add to playtest them."""

import time

import gymnasium as gym
import numpy as np


class Maze(gym.Wrapper):
    """A MiniGrid level for each seed. In ObstructedMaze's v0, a ball can be put in place of the box with a key."""

    def __init__(self, name="MiniGrid-ObstructedMaze-1Q-v0"):
        from minigrid.wrappers import ImgObsWrapper

        super().__init__(ImgObsWrapper(gym.make(name)))

    def reset(self, *, seed=None, options=None):
        self.level = seed
        return super().reset(seed=seed)[0], self.info(0)

    def step(self, action):
        obs, reward, terminated, truncated, _ = super().step(action)
        return obs, reward, terminated, truncated, self.info(reward)

    def info(self, reward):
        return {"level": self.level, "is_success": reward > 0, "position": self.unwrapped.agent_pos}


def pong():
    """In PettingZoo 1.24.3 the ball can leave by a corner."""
    from pettingzoo.butterfly.cooperative_pong import cooperative_pong

    class Checked(cooperative_pong.raw_env):
        def step(self, action):
            super().step(action)
            court = self.env
            ball = getattr(court.ball, "_rect", None) or court.ball.rect  # later versions have the first
            assert court.area.contains(ball) or court.terminate, "the ball has left the court"

    return Checked()


class Walk(gym.Env):
    """A step takes 100 µs."""

    observation_space = gym.spaces.Box(-np.inf, np.inf, (2,), np.float32)
    action_space = gym.spaces.Discrete(4)

    def reset(self, *, seed=None, options=None):
        self.x = self.y = self.steps = 0
        return np.zeros(2, np.float32), {}

    def step(self, action):
        until = time.perf_counter() + 1e-4
        self.steps += 1
        self.x += (action == 0) - (action == 1)
        self.y += (action == 2) - (action == 3)
        result = np.float32([self.x, self.y]), 0.0, False, self.steps >= 500, {"position": (self.x, self.y)}
        while time.perf_counter() < until:
            pass
        return result
