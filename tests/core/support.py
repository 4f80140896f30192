"""Play games through the real collector, in this process and without JAX."""

import contextlib
import dataclasses

import numpy as np

from rollcage.envs.loading.source import source_for
from rollcage.nets.network import Network, NetworkSpec
from rollcage.policies.saved import SavedPolicy
from rollcage.probing.random_play import random_job
from rollcage.rollouts.game import open_game
from rollcage.runs.events import EventLog
from rollcage.settings.loading import build_settings
from rollcage.spaces.compile import compile_role
from rollcage.workers.messages import GameInfo
from rollcage.workers.supervisor import WaitOptions


class Witness(EventLog):
    """Keeps the warnings and faults of some play, and what that showed of the game."""

    def __init__(self):
        super().__init__()
        self.warnings, self.faults, self.game_info = [], 0, GameInfo()

    def warn(self, text):
        if text not in self.warnings:
            self.warnings.append(text)

    def fault(self, fault, game, route=None):
        self.faults += 1


def opened(env, events=None, **settings):
    settings = build_settings({"workers": 0}, settings)
    return open_game(source_for(env, settings), settings, events or EventLog())


@contextlib.contextmanager
def playing(env, ticks=8, copies=1, player=None, job=None, **settings):
    """Yields a function that returns the next rollout, and a `Witness`."""
    witness = Witness()
    with opened(env, witness, **settings) as game:
        base, request = random_job(game.spec, ticks)
        changes = ({"players": (player,), "inputs": (player.actor.inputs,)} if player else {}) | (job or {})
        rollouts = game.rollouts(dataclasses.replace(base, **changes), copies, 1, (0,))

        def next_rollout():
            rollout = rollouts.next(request, WaitOptions(strict=True))
            witness.game_info |= rollout.tape.game_info
            return rollout

        yield next_rollout, witness


def play(env, ticks=8, **options):
    """The first chunk of random play, and a `Witness`."""
    with playing(env, ticks, **options) as (next_rollout, witness):
        return next_rollout().chunks[0], witness


def untrained(observation_space, action_space, **settings):
    """A policy with random weights, large enough for its actions to depend on what it sees."""
    role = compile_role(observation_space, action_space)
    net_spec = NetworkSpec.choose(role, build_settings(settings))
    network = Network(net_spec, role)
    arrays = network.init(np.random.default_rng(0)) | network.encoder.init_stats()
    arrays[f"{network.actor.output}.w"] *= 100
    return SavedPolicy("network", role, net_spec.to_json(), arrays)
