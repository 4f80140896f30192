"""What particular libraries do to masks, infos and observations, and which can reset one copy."""

import types

import gymnasium as gym
import numpy as np
import pytest
from batched import batch_games as games
from core.support import play
from gymnasium import spaces, wrappers

from rollcage.envs.loading.source import Source
from rollcage.envs.rules import TRUNCATED
from rollcage.errors import InputError


class MaskInObservation(games.Counter):
    observation_space = spaces.Dict(place=games.Counter.observation_space, action_mask=spaces.MultiBinary(3))

    def observe(self, place):
        return {"place": place, "action_mask": np.int8(np.arange(3) == self.t % 3)}

    def reset(self, **options):
        obs, info = super().reset(**options)
        return self.observe(obs), info

    def step(self, action):
        assert action == self.t % 3
        obs, *rest = super().step(action)
        return self.observe(obs), *rest


def flattened():
    return wrappers.FlattenObservation(MaskInObservation())


def flattened_turns():
    from pettingzoo.classic import tictactoe_v3
    from pettingzoo.utils import BaseWrapper

    class Board(BaseWrapper):
        def observation_space(self, agent):
            return self.env.observation_space(agent)["observation"]

        def observe(self, agent):
            return self.env.observe(agent)["observation"]

    return Board(tictactoe_v3.raw_env())


@pytest.mark.parametrize(
    ("env", "added"),
    [
        (flattened, []),
        (flattened, [wrappers.NormalizeObservation, {wrappers.FrameStackObservation: {"stack_size": 2}}]),
        (MaskInObservation, [{wrappers.FilterObservation: {"filter_keys": ["place"]}}]),
        (lambda: gym.vector.SyncVectorEnv([flattened] * 2), []),
        (lambda: gym.vector.SyncVectorEnv([MaskInObservation] * 2), [wrappers.vector.FlattenObservation]),
        (flattened_turns, []),
    ],
)
def test_a_mask_that_a_wrapper_hides_is_obeyed(env, added):
    chunk, witness = play(env, ticks=20, copies=2, wrappers=added)
    assert not witness.faults and not chunk.mask[chunk.valid].all()


class MaskLast(MaskInObservation):
    observation_space = spaces.Dict(
        [("place", games.Counter.observation_space), ("action_mask", spaces.MultiBinary(3))]
    )


def test_a_mask_that_is_flattened_in_another_process_is_obeyed():
    def factory():
        return gym.vector.AsyncVectorEnv([lambda: wrappers.FlattenObservation(MaskLast())], context="spawn")

    chunk, witness = play(factory, ticks=20)
    assert not witness.faults and not witness.warnings
    assert (chunk.mask == chunk.obs["obs"][..., 2:])[chunk.valid].all()


class SubprocVecEnv(games.VecEnv):
    """Stable-Baselines3's, whose copies can be reached only through `env_method`."""

    def __init__(self, game):
        self.num_envs, self.games, self.keeps_finals = 1, [game], True
        self.observation_space, self.action_space = game.observation_space, game.action_space

    def env_method(self, name, *args):
        return [game.get_wrapper_attr(name)(*args) for game in self.games]


class Lenient(MaskInObservation):
    def step(self, action):
        return super().step(self.t % 3)


@pytest.mark.parametrize(
    ("game", "is_masked", "culprit"),
    [
        (flattened(), True, None),
        (wrappers.FlattenObservation(games.Counter()), False, None),
        (wrappers.TimeLimit(wrappers.FlattenObservation(Lenient()), 99), False, "FlattenObservation"),
        (wrappers.FlattenObservation(wrappers.FilterObservation(Lenient(), ["place"])), False, "FilterObservation"),
    ],
)
def test_a_mask_in_another_process_is_read_or_said_to_be_out_of_sight(game, is_masked, culprit):
    space = game.observation_space
    chunk, witness = play(SubprocVecEnv(game), ticks=1)
    assert chunk.mask.all() != is_masked
    assert [culprit in warning for warning in witness.warnings] == [True] * bool(culprit)
    assert game.observation_space == space


def test_a_hidden_mask_is_not_laid_over_other_actions():
    def fewer():
        return wrappers.TransformAction(flattened(), int, spaces.Discrete(2))

    assert not hasattr(Source.of(fewer, {}).build(0, 0).game.env, "action_masks")


class OtherName(games.Counter):
    def step(self, action):
        *result, info = super().step(action)
        return *result, info | {"legal_action_mask": np.arange(3) == self.t % 3}


def test_a_batch_may_give_its_masks_under_another_name():
    chunk, _ = play(lambda: gym.vector.SyncVectorEnv([OtherName] * 2), 14)
    steps = chunk.obs["obs"][..., 1]
    assert (chunk.action[..., 0] == steps)[chunk.valid & (steps > 0)].all()
    assert chunk.mask[chunk.valid & (steps == 0)].all()


def test_envpools_masks_are_obeyed_after_a_cut_too():
    pytest.importorskip("envpool")
    args = {"task_id": "Play2048-v1", "env_type": "gymnasium"}
    chunk, witness = play("envpool:make", 64, copies=4, env_args=args, time_limit=5)
    over = chunk.pieces[chunk.pieces.is_over]
    assert not witness.faults and not chunk.mask[chunk.valid].all()
    assert set(over.length) == {5}  # an illegal move would end the game


@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
@pytest.mark.parametrize("game", ["MaskInInfo", "Nested"])
def test_infos_as_a_list_give_the_same_play(mode, game):
    settings = {"env_args": {"mode": mode, "game": game}, "copies": 2}
    plain, _ = play(games.vector, **settings)
    listed, witness = play(games.vector, wrappers=[wrappers.vector.DictInfoToList], **settings)
    assert not witness.faults
    np.testing.assert_equal([listed.obs, listed.after, listed.mask], [plain.obs, plain.after, plain.mask])


class DummyVecEnv(games.VecEnv):
    def env_method(self, name, *args, indices=None):
        return [getattr(self.games[row], name)(*args) for row in indices or range(self.num_envs)]


def test_stable_baselines_copies_are_reset_one_at_a_time():
    def uneven():
        env = DummyVecEnv(2, "Endless")
        env.games[0] = games.Counter()
        return env

    chunk, witness = play(uneven, 7, time_limit=3)
    assert not witness.faults and not witness.warnings
    assert chunk.obs["obs"][:, 1].tolist() == [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2], [2, 0]]
    assert chunk.obs["obs"][:, 0].tolist() == [[0, 0], [0, 1], [1, 0], [1, 1], [1, 2], [2, 0], [2, 1]]
    assert chunk.ending[2, 1] == TRUNCATED


class Packed:
    """PufferLib's emulation of a Dict whose parts differ in type."""

    record = np.dtype([("lamp", np.int32), ("parts", [("f0", np.uint8, (1,)), ("f1", np.float32, (2,))])], align=True)
    declared = spaces.Dict(
        lamp=spaces.Discrete(9), parts=spaces.Tuple([spaces.Box(0, 9, (1,), np.uint8), spaces.Box(-1, 1, (2,))])
    )
    num_agents = 2
    single_observation_space = spaces.Box(0, 255, (record.itemsize,), np.uint8)
    single_action_space = spaces.Discrete(2)
    emulated = {"emulated_observation_dtype": record}
    driver_env = types.SimpleNamespace(env=types.SimpleNamespace(observation_space=declared))
    recv = None

    def reset(self, seed=0):
        rows = np.array([(3, ([7], [0.5, -1])), (4, ([8], [0.25, 1]))], self.record)
        return rows.view(np.uint8).reshape(2, -1), []

    def step(self, actions):
        return self.reset()[0], np.zeros(2), np.zeros(2, bool), np.zeros(2, bool), []


def test_pufferlibs_bytes_are_unpacked_unless_a_run_began_with_them():
    chunk, _ = play(Packed, 2)
    assert [array[1].tolist() for array in chunk.obs.values()] == [[3, 4], [[7], [8]], [[0.5, -1], [0.25, 1]]]
    source = Source.of(Packed, {})
    source.as_built = True
    assert source.build(0, 0).spec.roles[0].observation.leaves[0].shape == (16,)


def test_brax_with_a_mujoco_that_is_too_new_is_told_which_to_install():
    class Env:
        __module__ = "brax.envs.base"
        observation_size = action_size = 1
        step = None

        def reset(self, key):
            return type("MjModel", (), {})().geom_solmix

    with pytest.raises(InputError, match=r"(?s)geom_solmix.*mujoco<4"):
        play(Env)


def test_an_array_that_all_copies_share_is_left_alone_by_a_reset_of_some():
    from rollcage.envs.batched.jax_batch import where_rows

    flags = np.array([True, False])
    assert where_rows(flags, np.ones(2), np.zeros(2)).tolist() == [1, 0]
    assert where_rows(flags, np.ones(3), np.zeros(3)).tolist() == [0, 0, 0]
