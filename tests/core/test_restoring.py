"""Saving a game's state, and going back to it."""

import itertools
import multiprocessing
import random
import threading

import gymnasium
import numpy as np
import pytest

from rollcage import InputError
from rollcage.envs.loading.source import source_for
from rollcage.envs.rules import TERMINATED, TRUNCATED
from rollcage.envs.simulation import Simulation
from rollcage.probing.restoring import make_restorable
from rollcage.settings.loading import build_settings


class Dice(gymnasium.Env):
    """It adds each action and a throw of the global generator to its total."""

    observation_space = gymnasium.spaces.Box(0, 1000, (1,))
    action_space = gymnasium.spaces.Discrete(3)

    def reset(self, seed=None, options=None):
        self.total = 0
        return np.zeros(1, np.float32), {}

    def step(self, action):
        self.total += action + self.throw()
        return np.float32([self.total]), 0.0, self.total > 60, False, {}

    def throw(self):
        return random.randint(1, 6)


class Locked(Dice):
    def __init__(self):
        self.lock = threading.Lock()


class Hooked(Locked):
    def get_state(self):
        return self.total

    def set_state(self, state):
        self.total = state


class WrongHooks(Dice):
    def get_state(self):
        return None

    def set_state(self, state):
        self.total = 0


class InClass(Dice):
    def reset(self, seed=None, options=None):
        InClass.throws = itertools.count()
        return super().reset()

    def throw(self):
        return next(InClass.throws)


class ProcessLocked(Dice):
    def __init__(self):
        self.lock = multiprocessing.Lock()


class Forgetful:
    """Its copies lack their attribute."""

    def __init__(self):
        self.sides = 6

    def __getstate__(self):
        return {}


class Lossy(Dice):
    def __init__(self):
        self.die = Forgetful()

    def throw(self):
        return random.randint(1, self.die.sides)


class Unseeded(Dice):
    def throw(self):
        return np.random.default_rng().random()


def simulation_of(env, **settings):
    instance = source_for(env, build_settings(settings)).build(0, 0)
    return Simulation(instance, instance.spec)


def move(simulation, choice):
    return simulation.step([np.full((len(each.reward), 1), choice, np.float32) for each in simulation.buffers])


@pytest.mark.parametrize(
    ("env", "way"),
    [
        (Dice, "attributes"),
        (Hooked, "hooks"),
        (WrongHooks, "attributes"),
        (Locked, "replay"),
        (InClass, "replay"),
        (ProcessLocked, "replay"),
        (Lossy, "replay"),
        ("Pendulum-v1", "attributes"),
        ("Taxi-v4", "attributes"),
        ("pettingzoo.classic.connect_four_v3:env", "attributes"),
        ("pettingzoo.classic.rps_v2:parallel_env", "attributes"),
    ],
)
def test_the_quickest_way_that_works_is_chosen(env, way):
    assert make_restorable(simulation_of(env)) == way


def test_a_game_that_never_repeats_is_refused():
    with pytest.raises(InputError, match="can't be restored"):
        make_restorable(simulation_of(Unseeded))


@pytest.mark.parametrize("by_replay", [False, True])
def test_a_position_can_be_tried_with_one_move_after_another(by_replay):
    simulation = simulation_of("pettingzoo.classic.connect_four_v3:env")
    if not by_replay:
        make_restorable(simulation)
    simulation.reset(0)
    for column in (2, 5, 2, 5, 2, 5):
        move(simulation, column)
    position = simulation.save()
    [buffers] = simulation.buffers
    for column in (*range(7), 2):
        simulation.restore(position)
        assert buffers.deciding.tolist() == [True, False]
        assert move(simulation, column) == (column == 2)
    assert buffers.reward.tolist() == [1, -1] and (buffers.ending == TERMINATED).all()


def test_a_wrapper_outside_the_hooks_is_restored_too():
    simulation = simulation_of(lambda: gymnasium.wrappers.TimeLimit(Hooked(), 3))
    assert make_restorable(simulation) == "hooks"
    simulation.reset(0)
    move(simulation, 0)
    state = simulation.save()
    for _ in range(2):
        simulation.restore(state)
        assert [move(simulation, 0), move(simulation, 0)] == [False, True]
        assert simulation.buffers[0].ending == TRUNCATED
