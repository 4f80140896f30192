"""How often each claim about learning is made falsely, on seeded simulations whose truth is known."""

from collections import Counter

import numpy as np
import pytest

from rollcage.diagnosis.curve import CurveBlock, LearningCurve
from rollcage.diagnosis.learning_checks import verdict
from rollcage.diagnosis.monitor import diagnose
from rollcage.diagnosis.state import DiagnosisState, RunFacts
from rollcage.probing.analysis import RandomResult
from rollcage.probing.statistics import FirstMatches, SampleStats, gap_error

PHRASES = ("is better.", "is worse", "about the same", "was still improving,", "getting worse", "levelled off")
UPDATES = 20


def wins(rng, chance, count):
    return SampleStats.of((rng.random(count) < chance).astype(float).tolist())


def claims_of(state):
    said = " ".join(verdict(state)).replace("whether this is better", "")
    facts = RunFacts(total_steps=state.curve.steps, entropy_floors={"entropy": 0.02})
    return {phrase for phrase in PHRASES if phrase in said} | {each.name for each in diagnose(state, facts)}


def rates(chance_at, at_random, matches, runs=200):
    """Of each claim, in a game that is won or lost. `matches` end in each update, and the entropy dies at once."""
    counts = Counter()
    for seed in range(runs):
        rng = np.random.default_rng(seed)
        state = DiagnosisState(random=RandomResult(returns=wins(rng, chance_at(0), at_random)))
        for update in range(UPDATES):
            returns = wins(rng, chance_at((update + 1) / UPDATES), matches)
            state.curve.add(CurveBlock(1000, 1, returns, entropy={"entropy": 0.0 if update else 1.0}))
        counts.update(claims_of(state))
    return Counter({claim: count / runs for claim, count in counts.items()})


@pytest.mark.parametrize(("at_random", "matches"), [(4, 2), (8, 5), (8, 50), (40, 10)])
@pytest.mark.parametrize(
    ("chance_at", "false"),
    [
        (lambda at: 0.15, ["is better.", "is worse", "was still improving,", "getting worse", "collapse"]),
        (lambda at: 0.9, ["is better.", "is worse", "was still improving,", "getting worse", "collapse"]),
        (lambda at: 0.1 + 0.9 * at, ["levelled off", "about the same", "no-better-than-random", "getting worse"]),
        (lambda at: 0.6 if at else 0.3, ["about the same", "no-better-than-random", "exploration-died"]),
    ],
    ids=["seldom wins", "mostly wins", "climbs", "gains at once"],
)
def test_a_false_claim_is_rare_however_few_the_matches(chance_at, false, at_random, matches):
    found = rates(chance_at, at_random, matches, runs=100)
    assert {claim: found[claim] for claim in false if found[claim] > 0.03} == {}


@pytest.mark.parametrize(
    ("chance_at", "claim"),
    [
        (lambda at: 0.8 if at else 0.4, "is better."),
        (lambda at: 0.1 if at else 0.5, "is worse"),
        (lambda at: 0.1 + 0.9 * at, "was still improving,"),
        (lambda at: min(0.98, 3 * at), "levelled off"),
    ],
)
def test_a_true_claim_is_made_once_there_are_enough_matches(chance_at, claim):
    assert rates(chance_at, at_random=40, matches=100, runs=30)[claim] >= 0.9


def test_a_gap_that_eight_matches_cannot_settle_is_too_early_to_say():
    state = DiagnosisState(random=RandomResult(returns=SampleStats.of([1, 1, 1, -1, -1, -1, -1, -0.2])))
    for returns in ([-1, 1] * 5, [-1, 1] * 5, [-1, 1] * 5, [-1, 1] * 10, [-1, 1, 1, 1] * 5):
        state.curve.add(CurveBlock(100, 1, SampleStats.of(returns)))
    assert verdict(state) == [
        "Random play scored -0.15 over 8 matches. It is too early to say whether this is better.",
        "It went from 0 to 0.5 over the last fifth of the run, which could be chance: "
        "it is too early to say whether it was still improving.",
    ]


def test_returns_that_are_all_alike_borrow_the_spread_of_the_others():
    # The pooled variance is 4 / 16, and Welch's squared error only 4 / 15 / 16.
    assert gap_error(SampleStats.of([0, 0]), SampleStats.of([0, 1] * 8)) == pytest.approx((0.25 / 2 + 0.25 / 16) ** 0.5)


def unskilled(ticks, seed, copies=256):
    """The curve of a policy that never changes. Half its matches are won in 5 steps, and half lost in about 200."""
    rng = np.random.default_rng(seed)
    is_won = rng.random((copies, 60)) < 0.5
    lengths = np.where(is_won, 5, rng.integers(150, 250, is_won.shape))
    ends = lengths.cumsum(axis=1)
    state = DiagnosisState(curve=LearningCurve(copies=copies))
    span = ticks // 40
    for start in range(0, ticks, span):
        ended = (start < ends) & (ends <= start + span)
        steps = span * copies
        returns = SampleStats.of(is_won[ended].astype(float).tolist())
        state.curve.add(CurveBlock(steps, 1, returns, unfinished=steps - int(lengths[ended].sum())))
    return state


@pytest.mark.parametrize("ticks", [40, 160, 200, 240, 320, 400, 520, 800, 2000])
def test_short_matches_that_end_first_show_no_skill_and_no_loss_of_it(ticks):
    false = Counter()
    for seed in range(10):
        state = unskilled(ticks, seed)
        state.random = RandomResult(returns=SampleStats.of([0, 1] * 128))
        false.update(claims_of(state) - {"about the same", "no-better-than-random"})
    assert false.total() <= 1


def test_a_baseline_waits_for_the_copies_with_long_matches_and_takes_as_many_from_each():
    first = FirstMatches()
    first.add([(copy, 1.0) for copy in range(19)] * 3)
    assert not first.returns(copies=20).count
    first.add([(19, -19.0)])
    assert (first.returns(copies=20).count, first.returns(copies=20).mean) == (20, 0)
