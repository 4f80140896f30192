"""rl-tools' SAC with its defaults, until its last ten episodes average a return. Runs in `.venv-peers`."""

import json
import statistics
import sys
from collections import deque

import gymnasium as gym
import rltools

if __name__ == "__main__":
    request = json.loads(sys.argv[1])
    returns = deque(maxlen=10)

    def make_game():
        game = gym.wrappers.RecordEpisodeStatistics(gym.make(request["env"]))
        game.return_queue = returns
        return gym.wrappers.RescaleAction(game, -1, 1)

    trainer = rltools.SAC(make_game, STEP_LIMIT=request["most_steps"], enable_evaluation=False).State(request["seed"])
    while len(returns) < returns.maxlen or statistics.fmean(returns) < request["until"]:
        if trainer.step():
            sys.exit("It never reached the return.")
