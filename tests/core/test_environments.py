import collections

import dm_env
import gymnasium as gym
import numpy as np
import pytest
from core.support import play, playing
from dm_env import specs
from games import Signal
from gymnasium import spaces

from rollcage.envs.rules import TERMINATED, TRUNCATED
from rollcage.errors import InputError, Mismatch


class Counter:
    """Shows the step's number and pays ten times that. Each subclass speaks another dialect."""

    observation_space = spaces.Box(0, 9, (1,), np.float32)
    action_space = spaces.Discrete(2)
    seeds = []

    def begin(self):
        self.t = 0
        return np.float32([0])

    def advance(self):
        self.t += 1
        return np.float32([self.t]), 10.0 * self.t, self.t == 3


class Modern(Counter):
    def reset(self, seed=None, options=None):
        self.seeds.append(seed)
        return self.begin(), {}

    def step(self, action):
        return *self.advance(), False, {}


class Unseeded(Counter):
    def reset(self):
        return self.begin()

    def step(self, action):
        return *self.advance(), {}


class Old(Unseeded):
    def seed(self, seed):
        self.seeds.append(seed)


class OldBehindAWrapper(Old):
    def reset(self, **keywords):
        return super().reset(**keywords)


class NewResetOldStep(Modern):
    step = Unseeded.step


class Sloppy(Modern):
    def step(self, action):
        obs, reward, done = self.advance()
        return [obs[None].astype(np.int64), np.float32([reward]), np.array([done]), 0, None]


class DeepMind(Counter, dm_env.Environment):
    def observation_spec(self):
        return specs.BoundedArray((1,), np.float32, 0, 9)

    def action_spec(self):
        return specs.DiscreteArray(2)

    def reset(self):
        return dm_env.restart(self.begin())

    def step(self, action):
        self.action_spec().validate(action)
        obs, reward, done = self.advance()
        return (dm_env.termination if done else dm_env.transition)(reward, obs)


class LikeTFAgents(DeepMind):
    Step = collections.namedtuple("Step", "step_type reward discount observation")

    def time_step_spec(self):
        return None

    def action_spec(self):
        return specs.BoundedArray((), np.int32, 0, 1)

    def seed(self, seed):
        raise NotImplementedError

    def step(self, action):
        return self.Step(*map(np.asarray, super().step(action)))


@pytest.mark.parametrize(
    "env, dialect",
    [
        (Modern, "Gymnasium"),
        (Sloppy, "Gymnasium"),
        (Unseeded, "old Gym"),
        (Old, "old Gym"),
        (OldBehindAWrapper, "old Gym"),
        (NewResetOldStep, "half-migrated Gym"),
        (DeepMind, "dm_env"),
        (LikeTFAgents, "TF-Agents"),
    ],
)
def test_every_dialect_gives_the_same_rows(env, dialect):
    chunk, witness = play(env, ticks=5)
    assert chunk.obs["obs"].ravel().tolist() == [0, 1, 2, 0, 1]
    assert chunk.reward.ravel().tolist() == [10, 20, 30, 10, 20]
    assert chunk.ending.ravel().tolist() == [0, 0, TERMINATED, 0, 0]
    assert chunk.first.ravel().tolist() == [True, False, False, True, False]
    assert chunk.pieces.end.tolist() == [2, 4] and chunk.after["obs"].ravel().tolist() == [3, 2]
    assert witness.game_info.dialect == dialect


@pytest.mark.parametrize("env", [Modern, Old, OldBehindAWrapper])
def test_each_episode_of_each_copy_gets_its_own_seed(env):
    Counter.seeds.clear()
    chunk, _ = play(env, copies=3)
    seeds = [seed for seed in Counter.seeds if seed is not None]
    assert len(set(seeds)) == len(seeds) == chunk.first.sum() == 9


def test_time_limits_are_truncations_in_every_dialect():
    class OldTimeLimit(Old):
        def step(self, action):
            return *self.advance(), {"TimeLimit.truncated": True}

    class DeepMindTimeLimit(DeepMind):
        def step(self, action):
            step = super().step(action)
            return step._replace(discount=1.0)

    for env in (OldTimeLimit, DeepMindTimeLimit):
        assert play(env, ticks=3)[0].ending.ravel().tolist() == [0, 0, TRUNCATED]


@pytest.mark.parametrize("with_info", [False, True])
def test_a_pair_observation_is_told_from_observation_and_info(with_info):
    class Pair(Unseeded):
        observation_space = spaces.Tuple((Counter.observation_space, spaces.Dict(hp=spaces.Discrete(5))))

        def reset(self):
            obs = self.begin(), {"hp": 4}
            return (obs, {"hp": 1}) if with_info else obs

        def step(self, action):
            return (np.float32([1]), {"hp": 3}), 0, False, {}

    assert play(Pair, ticks=2)[0].obs["1/hp"].ravel().tolist() == [4, 3]


def test_a_reused_buffer_is_copied_before_the_reset_overwrites_it():
    class Reuses(Modern):
        buffer = np.zeros(1, np.float32)

        def begin(self):
            self.buffer[:] = super().begin()
            return self.buffer

        def advance(self):
            self.buffer[:], *rest = super().advance()
            return self.buffer, *rest

    chunk, _ = play(Reuses, ticks=4)
    assert chunk.obs["obs"].ravel().tolist() == [0, 1, 2, 0] and chunk.after["obs"].ravel().tolist() == [3, 1]


def test_action_repeat_sums_rewards_and_stops_at_the_ending():
    chunk, _ = play(Modern, ticks=3, action_repeat=2)
    assert chunk.obs["obs"].ravel().tolist() == [0, 2, 0] and chunk.reward.ravel().tolist() == [30, 30, 30]


def test_the_time_limit_setting_truncates_with_the_final_observation():
    chunk, _ = play(Modern, ticks=4, time_limit=2)
    assert chunk.ending.ravel().tolist() == [0, TRUNCATED] * 2 and chunk.after["obs"].ravel().tolist() == [2, 2]


class Narrow(Modern):
    observation_space = spaces.Box(0, 1.5, (1,), np.float32)


def test_values_out_of_bounds_are_kept_with_one_warning():
    with playing(Narrow, ticks=3) as (next_rollout, witness):
        assert [next_rollout().chunks[0].obs["obs"].max() for _ in range(2)] == [2, 2]
    assert len(witness.warnings) == 1 and "'obs'[0] is 2.0, outside its bounds [0, 1.5]" in witness.warnings[0]


@pytest.mark.parametrize(("high", "warnings"), [(np.nextafter(np.float32(2), 0), 0), (1.9999, 1)])
def test_a_value_that_only_rounding_puts_out_of_bounds_draws_no_warning(high, warnings):
    class Tight(Modern):
        observation_space = spaces.Box(1e-8, high, (1,), np.float32)  # it shows 0, 1 and 2

    with playing(Tight, ticks=3) as (next_rollout, witness):
        next_rollout()
    assert len(witness.warnings) == warnings


def test_values_out_of_bounds_can_stop_the_run():
    with pytest.raises(Mismatch, match="outside its bounds"):
        play(Narrow, out_of_bounds="stop")


class OnlyTheLamp(Signal):
    def legal(self):
        return np.arange(3) == self.lamp


class ByMethod(OnlyTheLamp):
    action_masks = OnlyTheLamp.legal


class ByInfo(OnlyTheLamp):
    def reset(self, **options):
        return super().reset(**options)[0], {"action_mask": self.legal().tolist()}

    def step(self, action):
        return *super().step(action)[:4], {"action_mask": self.legal().tolist()}


class ByKey(OnlyTheLamp):
    observation_space = spaces.Dict(lamp=Signal.observation_space, action_mask=spaces.MultiBinary(3))

    def show(self):
        return {"lamp": super().show(), "action_mask": np.int8(self.legal())}


@pytest.mark.parametrize("env", [ByMethod, ByInfo, ByKey, lambda: gym.wrappers.TimeLimit(ByMethod(), 99)])
def test_masks_from_every_source_are_obeyed_and_kept(env):
    chunk, _ = play(env, ticks=30, copies=2)
    assert (chunk.reward == 0.2).all() and (chunk.mask.argmax(2) == chunk.action[..., 0]).all()


def test_a_step_with_nothing_legal_is_reported_by_name():
    class Stuck(Signal):
        def action_masks(self):
            return [self.turn < 2] * 3

    with pytest.raises(InputError, match=r"(?s)nothing legal for 'action'.*step 2 of episode 1"):
        play(Stuck)


@pytest.mark.parametrize(
    "result, words",
    [((1, 2, 3), "3 values"), ((np.ones(1), [1, 2], False, {}), "reward"), ((np.ones(1), True, 0.5, {}), "order")],
)
def test_a_malformed_step_is_refused(result, words):
    class Malformed(Modern):
        def step(self, action):
            return result

    with pytest.raises(InputError, match=words):
        play(Malformed)


def test_copy_placeholders_and_argument_mistakes():
    built = []

    def factory(port, url):
        built.append((port, url))
        return Modern()

    play(factory, copies=2, env_args={"port": "{copy+8000}", "url": ["host:{copy}"]})
    assert built == [(8000, ["host:0"]), (8001, ["host:1"])]
    with pytest.raises(InputError, match="Did you mean 'port'"):
        play(factory, env_args={"prot": 1, "url": ""})


def test_a_file_can_import_its_neighbours_and_shows_its_own_errors(tmp_path):
    (tmp_path / "rules_next_door.py").write_text("from games import Signal")
    (tmp_path / "my game.py").write_text("from rules_next_door import Signal\nclass Game(Signal): pass")
    (tmp_path / "broken.py").write_text("x = 1\nx / 0")
    assert play(f"{tmp_path}/my game.py:Game")[0].valid.all()
    for name, words in [("my game.py:Gam", "Did you mean 'Game'"), ("broken.py:Game", r"(?s)line 2.*ZeroDivision")]:
        with pytest.raises(InputError, match=words):
            play(f"{tmp_path}/{name}")


def test_returns_add_up_across_rollouts():
    with playing(Modern, ticks=2, copies=2) as (next_rollout, _):
        episodes = [episode for _ in range(3) for episode in next_rollout().episodes]
    assert [(each.copy, each.total_reward, each.length) for each in episodes] == [(0, 60, 3), (1, 60, 3)] * 2
    assert len({each.match for each in episodes}) == 4
