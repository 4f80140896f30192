"""What bounds a run that replays."""

import time

import numpy as np
from core.support import Witness, opened
from games import Signal

from rollcage.algos.algorithm import algorithm
from rollcage.rollouts.trial import random_play, try_game
from rollcage.training import sizing


class Stuck(Signal):
    def compute_reward(self, mark):
        if not mark.exists():
            mark.touch()
            time.sleep(3600)
        return 1.0


def test_replay_gets_at_most_half_of_the_memory(monkeypatch):
    monkeypatch.setattr(sizing, "memory_limit", lambda: 1000 * 2**20)
    with opened(Signal, algo="dqn", steps=100) as game:
        plan = sizing.plan_run(algorithm("dqn"), game.settings, game, try_game(game), on_gpu=False)
    assert plan.settings.dqn.replay_memory_mb == 500


def test_a_hang_in_a_reward_function_has_the_deadline_of_a_step(tmp_path):
    with opened(Stuck, Witness(), workers=1, faults={"step_timeout": 0.5}) as game:
        job, request = random_play(game.spec, ticks=2)
        game.rollouts(job, 1, 1, (0,)).next(request)
        assert game.pool.call_by_row("compute_reward", np.array([tmp_path / "mark"] * 2)) == [1.0, 1.0]
        assert game.pool.faults == 1
