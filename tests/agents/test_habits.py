"""Multi-agent games as people write them: lists with an item per agent, dead agents' NaNs, and slips in `last()`."""

import importlib

import gymnasium as gym
import numpy as np
import pytest
from core.support import play
from gymnasium import spaces

from rollcage import InputError
from rollcage.envs.loading.detect import adapt
from rollcage.envs.rules import TERMINATED

SEEN = spaces.Box(0, 99, (1,), np.float32)
MOVE = spaces.Discrete(2)


class Lists(gym.Env):
    """Agent i sees 10i plus the step's number, and earns i + 1. A match lasts two steps."""

    observation_space = SEEN
    action_space = MOVE
    num_agents = 2

    def observe(self):
        return [np.float32([self.t]), np.float32([10 + self.t])]

    def reset(self, *, seed=None, options=None):
        self.t = 0
        return self.observe(), [{}, {}]

    def step(self, actions):
        assert [MOVE.contains(action) for action in actions] == [True, True]
        self.t += 1
        return self.observe(), [1, 2], [self.t == 2] * 2, [False] * 2, [{}, {}]


class CountsWithN(Lists):
    num_agents = None
    n = 2


class LikeParticles:
    observation_space = [SEEN, SEEN]
    action_space = [MOVE, MOVE]
    observe = Lists.observe

    def reset(self):
        return Lists.reset(self)[0]

    def step(self, action_n):
        return *Lists.step(self, action_n)[:3], {"n": [{}, {}]}


class TuplesAndOneFlag(Lists):
    observation_space = spaces.Tuple([SEEN, SEEN])
    action_space = spaces.Tuple([MOVE, MOVE])
    num_agents = None

    def reset(self, **options):
        return tuple(super().reset()[0]), {}

    def step(self, actions):
        obs, rewards, *_ = super().step([action.item() for action in actions])
        return np.stack(obs), np.array(rewards), self.t == 2, False, {}


@pytest.mark.parametrize("env", [Lists, CountsWithN, LikeParticles, TuplesAndOneFlag])
def test_lists_give_each_agent_its_own_rows(env):
    chunk, witness = play(env, ticks=3)
    assert chunk.obs["obs"][..., 0].T.tolist() == [[0, 1, 0], [10, 11, 10]]
    assert chunk.reward.T.tolist() == [[1, 1, 1], [2, 2, 2]]
    assert chunk.ending.T.tolist() == [[0, TERMINATED, 0]] * 2
    assert witness.faults == 0


def test_one_reward_is_paid_to_every_listed_agent():
    class Shared(Lists):
        def step(self, actions):
            return super().step(actions)[0], 5.0, self.t == 2, False, {}

    assert play(Shared, ticks=2)[0].reward.tolist() == [[5, 5]] * 2


def test_a_listed_agent_that_died_waits_for_the_others_whatever_it_sees():
    class OneDies(Lists):
        def step(self, actions):
            obs = super().step(actions)[0]
            return [obs[0], np.float32([np.nan])], [1, 2 * (self.t == 1)], [self.t == 3, True], {}

    chunk, witness = play(OneDies, ticks=3)
    assert chunk.valid.sum(axis=0).tolist() == [3, 1]
    assert (chunk.reward * chunk.valid).sum(axis=0).tolist() == [3, 2]
    assert witness.faults == 0


def test_listed_agents_obey_their_own_masks():
    class Masked(Lists):
        def action_masks(self):
            return [[1, 0], [0, 1]]

    assert play(Masked, ticks=6)[0].action[..., 0].tolist() == [[0, 1]] * 6


def test_tuple_spaces_with_one_reward_and_one_flag_stay_one_agent():
    class Central(TuplesAndOneFlag):
        num_agents = 2

        def step(self, actions):
            return self.observe(), 1.0, False, False, {}

    assert adapt(Central()).spec.agents == ("agent",)


def test_lists_with_no_count_are_told_to_give_one():
    class Uncounted(Lists):
        num_agents = None

    with pytest.raises(InputError, match="num_agents"):
        play(Uncounted)


def test_a_list_that_lacks_an_agent_is_refused():
    class Short(Lists):
        def step(self, actions):
            return self.observe()[:1], [1, 2], False, {}

    with pytest.raises(InputError, match="has 2 agents"):
        play(Short)


def test_a_dead_agent_that_stays_in_a_parallel_game_may_see_nan():
    class Parallel:
        possible_agents = agents = ["a", "b"]

        def observation_space(self, agent):
            return SEEN

        def action_space(self, agent):
            return MOVE

        def reset(self, seed=None):
            self.t = 0
            return dict.fromkeys("ab", np.float32([1])), {}

        def step(self, actions):
            actions["a"].item()
            self.t += 1
            obs = {"a": np.float32([1]), "b": np.float32([np.nan])}
            return obs, {"a": 1, "b": 7 * (self.t == 1)}, {"a": self.t == 4, "b": True}, {}, {}

    chunk, witness = play(Parallel, ticks=4)
    assert (chunk.reward * chunk.valid).sum(axis=0).tolist() == [4, 7]
    assert witness.faults == 0


class Turns:
    """Each of six moves pays the mover 1."""

    possible_agents = ["x", "o"]
    observation_space = SEEN
    action_space = MOVE

    def reset(self, seed=None):
        self.agents = ["x", "o"]
        self.agent_selection = "x"
        self.t = 0
        self.rewards = dict.fromkeys("xo", 0)
        self._cumulative_rewards = dict.fromkeys("xo", 0)

    def observe(self, agent):
        return np.float32([self.t])

    def last(self):
        return self.observe(None), self._cumulative_rewards[self.agent_selection], self.t == 6, False, {}

    def step(self, action):
        mover = self.agent_selection
        self.agent_selection = "o" if mover == "x" else "x"
        if action is None:
            self.agents.remove(mover)
        else:
            self.t += 1
            self.pay(mover)

    def pay(self, mover):
        self.rewards = dict.fromkeys("xo", 0) | {mover: 1}
        self._cumulative_rewards[mover] = 1


class NeverClears(Turns):
    def pay(self, mover):
        before = self._cumulative_rewards[mover]
        super().pay(mover)
        self._cumulative_rewards[mover] += before


class NeverAddsUp(Turns):
    def pay(self, mover):
        super().pay(mover)
        self._cumulative_rewards[mover] = 0


class LeavesRewardsEmpty(Turns):
    def pay(self, mover):
        self._cumulative_rewards[mover] = 1


class LeavesRewardsStale(Turns):
    def pay(self, mover):
        self.rewards[mover] = self._cumulative_rewards[mover] = 1


@pytest.mark.parametrize("env, words", [(NeverClears, "again"), (NeverAddsUp, "never reach")])
def test_rewards_that_last_gives_twice_or_never_are_paid_once(env, words):
    chunk, witness = play(env, ticks=20)
    assert chunk.reward[chunk.valid].tolist() == [1] * 19
    [warning] = witness.warnings
    assert words in warning
    assert "_cumulative_rewards" in warning


@pytest.mark.parametrize("env", [Turns, LeavesRewardsEmpty, LeavesRewardsStale])
def test_a_game_that_pays_once_gets_no_warning(env):
    chunk, witness = play(env, ticks=20)
    assert witness.warnings == [] and chunk.reward[chunk.valid].tolist() == [1] * 19


@pytest.mark.parametrize("name", ["tictactoe_v3", "connect_four_v3", "rps_v2"])
def test_the_classic_games_of_pettingzoo_get_no_warning(name):
    assert play(importlib.import_module(f"pettingzoo.classic.{name}").env, ticks=200)[1].warnings == []
