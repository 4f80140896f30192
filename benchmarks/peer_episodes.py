"""Print each training episode of Stable-Baselines3's PPO, with its defaults and `VecNormalize`: ENV STEPS SEED."""

import json
import sys

import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

if __name__ == "__main__":
    torch.set_num_threads(1)
    name, steps, seed = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    games = make_vec_env(name, seed=seed)
    PPO("MlpPolicy", VecNormalize(games), seed=seed, device="cpu").learn(steps)
    monitor = games.envs[0]
    ends = torch.tensor(monitor.get_episode_lengths()).cumsum(0).tolist()
    print(json.dumps(list(zip(ends, map(float, monitor.get_episode_rewards()), strict=True))))
