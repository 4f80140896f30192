"""What is done about the wrappers that a game comes in."""

import gymnasium as gym
import numpy as np
import pytest
from batched.batch_games import Counter, Endless, VecEnv, vector
from core.support import opened, play
from gymnasium import spaces, wrappers
from gymnasium.wrappers.utils import RunningMeanStd

from rollcage.envs.loading.source import Source
from rollcage.errors import InputError


def normalised():
    return wrappers.NormalizeReward(wrappers.NormalizeObservation(Endless()))


class VecNormalize(VecEnv):
    """The attributes of Stable-Baselines3's."""

    def __init__(self, venv, training=True):
        self.venv, self.training, self.ret_rms = venv, training, RunningMeanStd()
        self.observation_space = venv.observation_space

    def __getattr__(self, name):
        return getattr(self.venv, name)

    def reset(self):
        self.venv.seed(self.first_seed)
        return self.venv.reset()

    def step(self, actions):
        obs, rewards, *rest = self.venv.step(actions)
        return obs / 2, rewards / 2, *rest


class OwnNormaliser(gym.ObservationWrapper):
    def __init__(self, env):
        super().__init__(env)
        self.moments = RunningMeanStd(shape=(2,))

    def observation(self, obs):
        self.moments.update(obs[None])
        return np.float32(obs - self.moments.mean)


class Hides(gym.Env):
    def __init__(self, game):
        self.observation_space, self.action_space = game.observation_space, game.action_space
        self.reset, self.step = game.reset, game.step


def clipped(env):
    return wrappers.TransformObservation(env, lambda obs: obs.clip(-10, 10), env.observation_space)


REGISTERED = gym.envs.registration.EnvSpec(
    "Normalised-v0", Endless, additional_wrappers=(wrappers.NormalizeObservation.wrapper_spec(),)
)


@pytest.mark.parametrize(
    ("env", "added"),
    [
        (normalised, []),
        (Endless, [wrappers.NormalizeObservation, wrappers.NormalizeReward, wrappers.RecordEpisodeStatistics]),
        (REGISTERED, []),
        (normalised, [wrappers.FlattenObservation]),
        (Endless, [OwnNormaliser]),
        (Endless, [wrappers.NormalizeReward, {wrappers.TransformAction: {"func": int, "action_space": None}}]),
        (lambda: vector(2, "Endless"), [wrappers.vector.NormalizeObservation, wrappers.vector.NormalizeReward]),
        (lambda: gym.vector.SyncVectorEnv([normalised] * 2), []),
        (lambda: gym.vector.AsyncVectorEnv([normalised] * 2, context="spawn"), []),
        (lambda: VecNormalize(VecEnv(2, "Endless")), []),
    ],
)
def test_normalisers_are_taken_off_wherever_they_are(env, added):
    chunk, witness = play(env, ticks=3, copies=2, wrappers=added)
    assert chunk.obs["obs"][:, 1].tolist() == [[0, 0], [0, 1], [0, 2]]
    assert (chunk.reward[:, 1] - chunk.action[:, 1, 0]).tolist() == [10, 20, 30]
    [warning] = witness.warnings
    assert "Took off" in warning and "Normali" in warning


def test_the_game_s_own_space_comes_back():
    with opened(normalised) as game, opened(Endless) as bare:
        assert game.spec == bare.spec and game.spec.wrappers == ()


@pytest.mark.parametrize(
    ("env", "added", "culprit"),
    [
        (normalised, [clipped], "TransformObservation"),
        (normalised, [{wrappers.ClipReward: {"max_reward": 10}}], "ClipReward"),
        (normalised, [Hides], "Hides"),
        (lambda: gym.vector.SyncVectorEnv([normalised]), [{wrappers.vector.ClipReward: {"max_reward": 1}}], "Clip"),
    ],
)
def test_a_normaliser_that_another_wrapper_relies_on_is_refused(env, added, culprit):
    with pytest.raises(InputError, match=f"(?s){culprit}.*Remove Normalize"):
        play(env, wrappers=added)


def test_a_normaliser_that_does_more_is_refused():
    class NormaliseAndWiden(OwnNormaliser):
        observation_space = spaces.Box(-9, 9, (4,))

    with pytest.raises(InputError, match="also changes the game's spaces"):
        play(Endless, wrappers=[NormaliseAndWiden])


def test_fixed_scaling_and_frozen_statistics_stay_on():
    class NormalizeObservation(gym.ObservationWrapper):
        def observation(self, obs):
            return obs / 2

    for env in (lambda: NormalizeObservation(Endless()), lambda: VecNormalize(VecEnv(2, "Endless"), training=False)):
        chunk, witness = play(env, ticks=3)
        assert chunk.obs["obs"][:, 0, 1].tolist() == [0, 0.5, 1] and not witness.warnings


def test_a_run_that_began_with_its_normalisers_keeps_them():
    source = Source.of(normalised, {})
    source.as_built = True
    assert source.build(0, 0).spec.wrappers == ("NormalizeObservation(epsilon=1e-08)",)


class MadeFromAnother(gym.Env):
    def __init__(self):
        self.env = wrappers.FlattenObservation(Counter())
        self.observation_space, self.action_space = self.env.observation_space, self.env.action_space

    def reset(self, *, seed=None, options=None):
        return self.env.reset(seed=seed)

    def step(self, action):
        return self.env.step(action)


def stacked():
    return wrappers.FrameStackObservation(wrappers.StickyAction(wrappers.TimeLimit(Counter(), 9), 0.25), 2)


STACKED = ("StickyAction", "FrameStackObservation")


@pytest.mark.parametrize(
    ("env", "added", "names"),
    [
        ("CartPole-v1", [wrappers.RecordEpisodeStatistics, {wrappers.ClipReward: {"max_reward": 1}}], ()),
        (lambda: gym.make("CartPole-v1"), [], ()),
        ("pettingzoo.classic.tictactoe_v3:env", [], ()),
        (MadeFromAnother, [], ()),
        (stacked, [], STACKED),
        (stacked, [Hides, lambda env: env], (*STACKED, "Hides")),
        (
            lambda: gym.vector.SyncVectorEnv([stacked]),
            [wrappers.vector.FlattenObservation],
            (*STACKED, "FlattenObservation"),
        ),
    ],
)
def test_the_spec_names_the_wrappers_that_alter_observations_or_actions(env, added, names):
    with opened(env, wrappers=added) as game:
        assert tuple(each.partition("(")[0] for each in game.spec.wrappers) == names


def test_a_wrapper_is_named_with_its_numbers():
    with opened("Pendulum-v1", wrappers=[{wrappers.RescaleAction: {"min_action": 0.0, "max_action": 10.0}}]) as game:
        assert game.spec.wrappers == ("RescaleAction(min_action=0.0, max_action=10.0)",)


def test_a_wrapper_is_named_without_its_secrets():
    class Login(gym.ObservationWrapper, gym.utils.RecordConstructorArgs):
        def __init__(self, env, password, retries):
            gym.utils.RecordConstructorArgs.__init__(self, password=password, retries=retries)
            super().__init__(env)

    assert Source.of(lambda: Login(Counter(), 123456, 3), {}).build(0, 0).spec.wrappers == ("Login(retries=3)",)
