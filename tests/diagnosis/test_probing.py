"""The parts that every probe is made of: a budget, a trace, and the measure of rivalry."""

import numpy as np
import pytest
from acting.acting_games import DimRelay, EvenRelay, HiddenCoin, Race, Relay
from core.support import opened, playing
from diagnosis.flawed_games import Ferry, Fleet

import rollcage
from rollcage.probing.look_alikes import paid_differently
from rollcage.probing.probe import probe_game
from rollcage.probing.random_play import PlayBudget, RandomPlay, random_job
from rollcage.probing.rivalry import Rivalry, variance_ratio


def played(game, budget):
    play = RandomPlay.probing(game, ticks=8, strict=True)
    for _ in play.within(budget):
        pass
    return play


@pytest.mark.parametrize(("budget", "ticks"), [(PlayBudget(31), 24), (PlayBudget(7), 0), (PlayBudget(seconds=0), 8)])
def test_a_budget_buys_whole_rollouts_and_the_clock_never_stops_the_first(budget, ticks):
    with opened(Ferry) as game:
        assert played(game, budget).ticks == ticks


@pytest.mark.parametrize("env", [Ferry, Fleet, Race])
def test_a_replay_matches_unless_its_actions_are_drawn_again(env):
    with opened(env) as game:
        play = played(game, PlayBudget(64))
        assert play.replay(64) is None
        assert play.replay(64, redrawn=slice(None)) < 8


def test_a_replay_names_the_tick_at_which_the_game_differed():
    class Ages(Ferry):
        age = 0

        def pay(self, docked):
            self.age += 1
            return float(self.age == 64 + 21)

    with opened(Ages) as game:
        assert played(game, PlayBudget(64)).replay(64) == 20


def test_a_replay_that_fails_does_not_count_as_a_match():
    class Breaks(Ferry):
        age = 0

        def steer(self, action):
            self.age += 1
            if self.age == 64 + 21:
                raise RuntimeError("the rudder broke")
            return super().steer(action)

    with opened(Breaks) as game:
        assert played(game, PlayBudget(64)).replay(64) == 20


def test_the_variance_ratio_counts_the_matches_in_which_nobody_earned():
    returns = np.array([[1.0, 0], [0, 1], [1, 1]])
    assert variance_ratio(returns, matches=4) == 1  # two fair coins
    assert variance_ratio(returns[:2], matches=2) == 0
    assert variance_ratio(returns[2:], matches=2) == 2
    assert variance_ratio(returns[2:], matches=1) is None


@pytest.mark.parametrize(
    ("env", "agents", "is_ruled_out"), [(Fleet, None, True), (Race, None, False), (Race, [0], False)]
)
def test_rivalry_is_ruled_out_only_among_agents_who_earn_apart(env, agents, is_ruled_out):
    with opened(env) as game:
        rivalry = Rivalry(game.spec, agents)
    with playing(env, ticks=256, copies=4) as (next_rollout, _):
        rivalry.watch(next_rollout())
    assert rivalry.is_ruled_out == is_ruled_out
    assert rivalry.is_shown == (env is Race and agents is None)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("env", "groups"), [(Relay, [{0, 1}]), (DimRelay, [{0, 1}]), (EvenRelay, []), (Race, []), (HiddenCoin, [])]
)
def test_agents_that_take_turns_are_told_apart_only_where_one_policy_could_not_serve(env, groups, seed):
    with opened(env, seed=seed) as game:
        assert list(probe_game(game).look_alikes) == groups


def test_rewards_must_differ_by_more_than_chance():
    # A move that pays only one of two seats adds its tries less one. For one move, chance allows 1 + 2√12 + 24 = 31.9.
    assert paid_differently([{0: [1.0] * 16, 1: [0.0] * 17}]) == {0, 1}
    assert not paid_differently([{0: [1.0] * 16, 1: [0.0] * 16}])
    assert not paid_differently([{0: [0.1] * 50, 1: [0.1] * 70}])


class Stormy(Ferry):
    """Its reset calms the wind, and leaves the rest."""

    wind = 0.0

    def __init__(self, copy=0):
        self.cargo = [copy]

    def clear_clock(self):
        self.moves = 0
        self.wind = 0.0


def stages(*sets):
    return [{"set": each, "until": {"steps": 10**6}} for each in sets[:-1]] + [{"set": sets[-1]}]


@pytest.mark.parametrize("first", [{"wind": 0.0}, {"limit": 5}])
def test_a_late_stage_that_reset_undoes_is_refused_at_the_start(first):
    result = rollcage.check(Stormy, workers=0, curriculum=stages(first, {"limit": 9}, {"wind": 2.0}))
    [error] = [finding.message for finding in result.findings if finding.level == "error"]
    assert error.startswith("Stage 2 of the curriculum can't be played: 'wind' was set to 2.0, but reset() changes it")


def test_trying_the_later_stages_leaves_every_copy_as_it_was():
    curriculum = stages({"limit": 5}, {"limit": 9, "cargo": ["coal"]})
    with opened(Stormy, curriculum=curriculum, env_args={"copy": "{copy}"}) as game:
        probe_game(game)
        job, request = random_job(game.spec, ticks=1)
        game.rollouts(job, copies=2, workers=1, seed=(0,)).next(request)
        assert game.calls.call_all("limit") == {0: 5, 1: 5}
        assert game.calls.call_all("cargo") == {0: [0], 1: [1]}
