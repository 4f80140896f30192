"""The evidence for sampling, against hand-worked cases."""

from types import SimpleNamespace

import numpy as np
import pytest
from acting import acting_games as games
from core.support import opened, playing
from gymnasium import spaces

from rollcage.evaluation.acting import Budget, Comparison, Played
from rollcage.probing.probe import probe_game
from rollcage.probing.rivalry import Predictability, Rivalry, are_opposed
from rollcage.runs.matches import EpisodeSummary, Match
from rollcage.spaces.compile import compile_role
from rollcage.spaces.game import GameSpec


def ended(*scores):
    return [Played(score, terminated=True, is_cut=False) for score in scores]


def test_the_same_seeds_show_a_small_lead_that_the_spread_would_hide():
    levels = np.arange(8) * 100.0
    lead = np.array([1, 2, 1, 2, 1, 2, 1, 2])  # t = 1.5 / (0.5345 / √8) = 7.94, with 7 degrees of freedom: z = 3.9
    comparison = Comparison(ended(*levels), ended(*levels + lead))
    assert comparison.lead_of_sampling == pytest.approx(3.9, abs=0.05) and not comparison.deterministic
    assert (comparison.score.mean, comparison.score.matches) == (351.5, 8)
    assert Comparison(ended(*levels + lead), ended(*levels)).deterministic


def test_equal_ways_are_seldom_taken_for_a_lead():
    rng = np.random.default_rng(0)
    pairs = (Comparison(ended(*rng.normal(10, size=8)), ended(*rng.normal(10, size=8))) for _ in range(1000))
    assert 10 <= sum(not each.deterministic for each in pairs) <= 35  # 2.3% are expected


def test_a_large_lead_needs_less_proof_where_matches_are_few():
    greedy, sampled = [0, 0, 0, 0, 1, 1, 0, 1], [1, 1, 1, 1, 1, 0, 1, 1]  # t = 0.5 / (0.756 / √8) = 1.87
    assert not Comparison(ended(*greedy), ended(*sampled)).deterministic
    assert Comparison(ended(*np.add(greedy, 10)), ended(*np.add(sampled, 10))).deterministic


def test_a_few_doubtful_matches_do_not_overturn_an_inherited_way():
    greedy, sampled = ended(3, 1, 3, 1, 3, 1, 3, 2), ended(*[2] * 8)
    assert (
        Comparison(greedy, sampled).deterministic and not Comparison(greedy, sampled, was_sampling=True).deterministic
    )
    assert Comparison(greedy * 4, sampled * 4, was_sampling=True).deterministic
    assert Comparison(sampled, sampled, was_sampling=True).deterministic


def test_greedy_play_stalls_if_it_runs_out_of_time_for_no_gain():
    timed_out, cut = Played(0, False, False), Played(0, False, True)
    sampled = ended(*[0] * 8)
    assert Comparison([timed_out] * 4 + sampled[4:], sampled).greedy_stalls
    assert not Comparison([timed_out] * 3 + sampled[3:], sampled).greedy_stalls
    assert Comparison([cut, *sampled[1:]], sampled, cut=30, stall_ticks=30).greedy_stalls
    assert not Comparison([cut, *sampled[1:]], sampled, cut=20, stall_ticks=30).greedy_stalls


def test_outlasting_is_no_stall_and_a_cut_match_gives_no_score():
    comparison = Comparison([Played(30, False, True)] * 8, ended(*range(8)), cut=30, stall_ticks=30)
    assert comparison.deterministic and comparison.score is None


def test_matches_that_are_cut_before_they_pay_tell_nothing():
    unpaid, paid = [Played(0, False, True)] * 8, [Played(1, False, True)] * 8
    assert not Comparison(unpaid, unpaid).is_telling and not Comparison().is_telling
    assert Comparison(paid, unpaid).is_telling and Comparison(unpaid, paid).is_telling


@pytest.mark.parametrize(("steps", "cut", "is_whole"), [(160_000, 600, True), (4800, 300, True), (800, 50, False)])
def test_a_budget_cuts_matches_that_it_cannot_afford(steps, cut, is_whole):
    budget = Budget(copies=4, places=4, steps_per_tick=1, usual_ticks=100, longest_ticks=200, steps=steps)
    assert (budget.first_pairs, budget.cut, budget.affords_whole_matches) == (8, cut, is_whole)


@pytest.mark.parametrize("count", [8, 32, 512])
@pytest.mark.parametrize("agents", [2, 16])
def test_agents_who_earn_apart_or_together_are_no_rivals(count, agents):
    rng = np.random.default_rng(count)
    apart = rng.normal(size=(200, count, agents))
    assert sum(map(are_opposed, apart)) <= 2
    assert not any(map(are_opposed, apart + 2 * rng.normal(size=(200, count, 1))))


def test_a_single_winner_and_hunters_with_their_prey_are_rivals():
    rng = np.random.default_rng(0)
    assert are_opposed(np.eye(4)[rng.integers(4, size=16)])
    assert are_opposed(rng.poisson(3, (32, 1)) * [1, 1, 1, -1] + rng.normal(0, 0.1, (32, 4)))


@pytest.mark.parametrize(
    ("game", "are_rivals", "see_everything"),
    [
        (games.Race, True, True),
        (games.HiddenCoin, True, False),
        (games.DealtCards, True, False),
        (games.Duet, False, False),
    ],
)
def test_what_random_play_shows_of_a_game(game, are_rivals, see_everything):
    with opened(game) as open_game:
        rivalry, predictability = Rivalry(open_game.spec), Predictability(open_game.spec)
    with playing(game, ticks=64, copies=4) as (next_rollout, _):
        for _ in range(3):
            rollout = next_rollout()
            rivalry.watch(rollout)
            predictability.watch(rollout.tape)
    assert (rivalry.is_shown, predictability.is_shown) == (are_rivals, see_everything)


@pytest.mark.parametrize(("game", "groups"), [(games.Duet, [{0, 1}]), (games.Soloists, []), (games.Race, [])])
def test_only_agents_that_see_the_same_at_once_look_alike(game, groups):
    with opened(game) as open_game:
        assert list(probe_game(open_game).look_alikes) == groups


@pytest.mark.parametrize("are_rivals", [False, True])
def test_agents_that_are_seldom_paid_are_rivals_only_if_one_loses_what_the_other_wins(are_rivals):
    paid = (np.random.default_rng(0).random((2000, 2)) < 0.03).astype(float)
    returns = paid - paid[:, ::-1] if are_rivals else paid
    role = compile_role(spaces.Discrete(2), spaces.Discrete(2))
    rivalry = Rivalry(GameSpec.of("test", {"a": role, "b": role}))
    matches = [
        Match(
            0,
            0,
            [EpisodeSummary(agent, "main", 0, 0, total, 1, True, {}) for agent, total in zip("ab", row, strict=True)],
        )
        for row in returns
    ]
    rivalry.watch(SimpleNamespace(matches=matches))
    assert rivalry.is_shown == are_rivals
