"""What bounds a run that replays."""

import time

import numpy as np
import pytest
from core.support import Witness, opened
from games import Signal
from gymnasium import spaces
from helpers import lines

import rollcage
from rollcage.algos.interface import algorithm
from rollcage.algos.off_policy.planning import choose_net_spec
from rollcage.probing.probe import probe_game
from rollcage.probing.random_play import random_job
from rollcage.settings.loading import build_settings
from rollcage.spaces.compile import compile_role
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
        plan = sizing.plan_run(algorithm("dqn"), game.settings, game, probe_game(game), on_gpu=False)
    assert plan.settings.dqn.replay_memory_mb == 500


@pytest.mark.parametrize(
    ("observed", "settings", "width"),
    [(4, {}, 64), (5, {}, 128), (3, {"net.frame_stack": 2}, 128), (3, {"net.memory": "linear"}, 128)],
)
def test_sac_has_narrow_layers_only_in_a_tiny_game(observed, settings, width):
    role = compile_role(spaces.Box(-1, 1, (observed,)), spaces.Box(-1, 1, (1,)))
    assert choose_net_spec(role, build_settings({"algo": "sac"}, settings)).hidden == (width, width)


def test_a_hang_in_a_reward_function_has_the_deadline_of_a_step(tmp_path):
    with opened(Stuck, Witness(), workers=1, faults={"step_timeout": 0.5}) as game:
        job, request = random_job(game.spec, ticks=2)
        game.rollouts(job, 1, 1, (0,)).next(request)
        assert game.calls.call_one("compute_reward", tmp_path / "mark") == 1.0
        assert game.faults == 1


class Swarm(Signal):
    """It has two foes at first, and 40 from its 60th step on."""

    observation_space = spaces.Sequence(spaces.Box(0, 1, (1,), np.float32), stack=True)
    age = 0

    def foes(self):
        return np.ones((40 if self.age >= 60 else 2, 1), np.float32)

    def reset(self, *, seed=None, options=None):
        return self.foes(), super().reset(seed=seed)[1]

    def step(self, action):
        self.age += 1
        return self.foes(), *super().step(action)[1:]


@pytest.mark.slow
@pytest.mark.parametrize("algo", ["dqn", "dreamer"])
def test_a_run_keeps_its_replay_recording_and_demonstrations_when_a_list_outgrows_it(tmp_path, algo):
    own = {"dqn": {"start_steps": 20, "batch": 8}, "dreamer": {"batch": 4, "length": 4, "train_ratio": 2}}[algo]
    shown = (rollcage.Episode([np.ones((2, 1))] * 9, [0] * 8, [0.0] * 8) for _ in range(3))
    options = {"envs": 2, "workers": 0, "record": True, "quiet": True, algo: own}
    run = rollcage.train(Swarm, algo, 400, tmp_path, data=shown, **options)
    episodes = list(rollcage.read_episodes(run))
    assert {len(foes) for episode in episodes for foes in episode.observations} == {2, 40}
    assert sum(len(episode.actions) for episode in episodes) == run.steps
    rows = lines(tmp_path / "metrics.jsonl")[-1][f"{algo}/replay_rows"]
    assert rows == run.steps + run.episodes
