import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollcage.diagnosis.curve import CurveBlock, LearningCurve
from rollcage.probing.statistics import SampleStats, strongest_link, unexplained, z_above, z_by_chance

numbers = st.lists(st.floats(-1e6, 1e6), max_size=20)


@given(numbers, numbers)
def test_joined_moments_are_those_of_all_the_numbers(some, more):
    added = SampleStats.join([SampleStats.of(some), SampleStats.of(more)])
    whole = SampleStats.of(some + more)
    assert (added.count, added.mean, added.squares) == pytest.approx((whole.count, whole.mean, whole.squares), abs=1e-2)


def test_few_matches_need_a_larger_gap_for_the_same_z():
    # Each has a variance of 2.5, so t is the gap itself. With 8 degrees of freedom, 2.306 is as unlikely as 1.96.
    low = SampleStats.of([1, 2, 3, 4, 5])
    high = SampleStats(5, low.mean + 2.306, low.squares)
    assert z_above(high, low) == pytest.approx(1.96, abs=0.02)
    assert z_above(low, high) == -z_above(high, low)
    assert z_above(SampleStats.of([1, 1]), SampleStats.of([0, 0])) == math.inf
    assert z_above(SampleStats.of([9]), low) == z_above(SampleStats.of([0.3] * 9), SampleStats.of([0.1 + 0.2] * 9)) == 0


def test_a_link_is_a_sum_of_products_over_its_spread():
    assert strongest_link(np.array([[1.0], [-1], [1], [-1]]), np.array([[2.0, 1], [-2, 1], [2, 1], [-2, 1]])) == 2
    assert z_by_chance(tests=1, chance=0.05) == pytest.approx(1.96, abs=0.001)


def test_chance_seldom_links_actions_to_outcomes_that_drift():
    rng = np.random.default_rng(0)
    links = [strongest_link(rng.normal(size=(300, 2)), rng.normal(size=(300, 5)).cumsum(axis=0)) for _ in range(400)]
    assert np.mean(np.array(links) > z_by_chance(tests=10, chance=0.05)) <= 0.05


def test_a_fit_leaves_what_its_inputs_dont_hold():
    x = np.array([1.0, -1, 1, -1])
    y = np.array([1.0, 1, -1, -1])
    assert unexplained(x[:, None], np.stack([3 * x + 7, x + y, y], axis=1)) == pytest.approx([0, 0.5, 1], abs=1e-4)


def test_a_long_curve_stays_small_and_loses_no_match():
    curve = LearningCurve(width=10)
    for update in range(5000):
        curve.add(CurveBlock(steps=10, updates=1, returns=SampleStats.of([update])))
    assert len(curve.blocks) <= 96
    assert (curve.steps, curve.between(0, 1).returns.mean) == (50_000, pytest.approx(2499.5))
    assert curve.between(0.5, 1).returns.mean == pytest.approx(3750, rel=0.02)
