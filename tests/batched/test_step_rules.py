"""One game gives the same rows whether it is stepped alone, in a batch, as a batch in JAX, or scanned."""

from typing import NamedTuple

import gymnasium
import numpy as np
import pytest
from batched.test_jax import Walk, collected, scanned

from rollcage.envs.rules import REPEATED, TERMINATED, TRUNCATED


class PlainWalk(gymnasium.Env):
    """`Walk`, in Python."""

    observation_space = gymnasium.spaces.Box(0, 9, (1,))
    action_space = gymnasium.spaces.Discrete(3)

    def __init__(self, end, nan_at):
        self.end, self.nan_at = end, nan_at

    def reset(self, seed=None, options=None):
        self.time = 0
        return np.zeros(1, np.float32), {}

    def step(self, action):
        self.time += 1
        obs = np.float32([np.nan if self.time == self.nan_at else self.time])
        return obs, 10.0 * self.time + action, self.time >= self.end, self.time >= 4, {}


def batch_of(mode):
    return lambda *walk: gymnasium.vector.SyncVectorEnv([lambda: PlainWalk(*walk)] * 2, autoreset_mode=mode)


WAYS = {
    "alone": (collected, PlainWalk),
    "next step": (collected, batch_of("NextStep")),
    "same step": (collected, batch_of("SameStep")),
    "no autoreset": (collected, batch_of("Disabled")),
    "jax": (collected, Walk),
    "scanned": (scanned, Walk),
}


class Case(NamedTuple):
    end: int
    nan_at: int
    settings: dict
    # Of the first episode.
    tens: list  # of each reward
    ending: int
    after: float
    faults: bool = False


CASES = {
    "termination": Case(3, -1, {}, [1, 2, 3], TERMINATED, 3),
    "truncation": Case(99, -1, {}, [1, 2, 3, 4], TRUNCATED, 4),
    "time limit": Case(99, -1, {"time_limit": 2}, [1, 2], TRUNCATED, 2),
    "repeat": Case(3, -1, {"action_repeat": 2}, [3, 3], TERMINATED, 3),
    "nan after a termination": Case(3, 3, {}, [1, 2, 3], TERMINATED | REPEATED, 2),
    "nan after a repeat that terminates": Case(4, 4, {"action_repeat": 2}, [3, 7], TERMINATED | REPEATED, 2),
    "nan after a truncation": Case(99, 4, {}, [1, 2, 3], 0, 3, faults=True),
    "nan at a time limit": Case(99, 2, {"time_limit": 2}, [1], 0, 1, faults=True),
    "nan in play": Case(99, 3, {}, [1, 2], 0, 2, faults=True),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("name", CASES)
def test_a_step_is_settled_alike(name, way):
    case = CASES[name]
    chunk_of, make = WAYS[way]
    chunk, witness = chunk_of(lambda: make(case.end, case.nan_at), 4, **case.settings)
    length = chunk.pieces.length[0]
    assert (chunk.reward[:length, 0] // 10).tolist() == case.tens
    assert (chunk.pieces.ending[0], chunk.after["obs"][0, 0], bool(witness.faults)) == case[4:]


def test_a_missing_final_observation_is_the_last_one_seen_even_inside_a_repeat():
    class Vanishing(PlainWalk):
        def step(self, action):
            obs, reward, terminated, truncated, info = super().step(action)
            return None if truncated else obs, reward, terminated, truncated, info

    chunk, _ = collected(lambda: Vanishing(99, -1), 1, action_repeat=4)
    assert (chunk.pieces.ending[0], chunk.after["obs"][0, 0]) == (TRUNCATED | REPEATED, 3)


def test_what_a_row_earns_as_it_comes_alive_inside_a_repeat_goes_to_its_first_move():
    class Respawning:
        """A PufferLib batch, whose second row is dead from step 3 to step 4, and paid at step 6."""

        num_agents, emulated = 2, False
        single_observation_space, single_action_space = PlainWalk.observation_space, PlainWalk.action_space
        recv = send = async_reset = None

        def reset(self, seed=0):
            self.time, self.masks = 0, np.ones(2, bool)
            return np.zeros((2, 1), np.float32), []

        def step(self, actions):
            self.time += 1
            self.masks[1] = self.time not in (3, 4)
            flags = np.zeros(2, bool)
            return np.full((2, 1), self.time, np.float32), np.array([0, self.time == 6]), flags, flags, []

    chunk, _ = collected(Respawning, 4, action_repeat=2)
    assert (chunk.reward[:, 1].tolist(), chunk.first[:, 1].tolist()) == ([0, 0, 1, 0], [True, False, True, False])
