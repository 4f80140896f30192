"""A collector that plays on while its trainer is busy."""

import os
from dataclasses import replace
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from core.support import Witness, opened
from helpers import wait_until

from rollcage.probing.random_play import random_job
from rollcage.workers import backlog

TICKS = 4


class Counter(gymnasium.Env):
    """It shows its count of steps, and leaves a file for each."""

    observation_space = gymnasium.spaces.Box(0, np.inf, (1,))
    action_space = gymnasium.spaces.Discrete(2)

    def __init__(self, folder):
        self.folder = folder

    def reset(self, seed=None, options=None):
        self.count = 0
        return np.zeros(1, np.float32), {}

    def step(self, action):
        self.count += 1
        open(f"{self.folder}/{self.count}", "w").close()  # noqa: PTH123
        if self.count > 4 * TICKS and (doom := Path(self.folder, "die")).exists():
            doom.unlink()
            os._exit(1)
        return np.float32([self.count]), 1.0, False, False, {}


def counts(rollout):
    [chunk] = rollout.chunks
    return chunk.obs["obs"][chunk.valid].ravel().tolist()


@pytest.mark.parametrize("dies", [False, True])
def test_a_worker_plays_unasked_and_hands_over_each_step_once(tmp_path, dies):
    witness = Witness()
    with opened(f"{__file__}:Counter", witness, workers=1, env_args={"folder": str(tmp_path)}) as game:
        job, request = random_job(game.spec, TICKS)
        rollouts = game.rollouts(replace(job, plays_on=True), 1, 1, (0,))
        assert counts(rollouts.next(request)) == [0, 1, 2, 3]
        wait_until((tmp_path / str(4 * TICKS + 1)).exists)
        if dies:
            (tmp_path / "die").touch()
            wait_until(lambda: not (tmp_path / "die").exists())
            assert counts(rollouts.next(request)) == [] and witness.faults == 1
            assert counts(rollouts.next(request)) == [0, 1, 2, 3]
        else:
            assert [count for _ in range(4) for count in counts(rollouts.next(request))] == list(range(4, 20))


def test_it_waits_once_its_backlog_is_full_and_loses_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(backlog, "_MOST_BYTES", 1)
    with opened(lambda: Counter(tmp_path)) as game:
        job, request = random_job(game.spec, TICKS)
        rollouts = game.rollouts(replace(job, plays_on=True), 1, 1, (0,))
        rollouts.next(request)
        collector = game.supervisor.slots[0].worker._collector
        assert [collector.play_on() for _ in range(TICKS + 1)] == [True] * TICKS + [False]
        assert counts(rollouts.next(request)) + counts(rollouts.next(request)) == list(range(4, 12))
