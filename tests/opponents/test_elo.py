import itertools
import math

import numpy as np
import pytest

from rollcage.evaluation.elo import EloFit, expected_points, points_in
from rollcage.runs.state import Tally


def tally(player, rival, side, won, lost, drawn=0):
    """A win is by a margin of 2."""
    return Tally(player, rival, side, won + lost + drawn, 2.0 * (won - lost), 4.0 * (won + lost), 2.0)


def test_three_wins_in_four_are_191_points():
    fit = EloFit([tally(1, 0, side, 750, 250) for side in (0, 1)], players=2, sides=2)
    rated = fit.player(1)
    assert rated.rating == pytest.approx(400 * math.log10(3), abs=0.1)
    deviation = 400 / math.log(10) / math.sqrt(2000 * 0.75 * 0.25)
    assert rated.high - rated.rating == pytest.approx(1.96 * deviation, rel=0.01)
    assert fit.player(0).rating == fit.side(0).rating == pytest.approx(0, abs=1e-6)


def test_a_seats_advantage_is_told_apart_from_skill():
    """Odds of 8 from the first seat and 2 from the second: 4 for skill, and 2 for the seat."""
    fit = EloFit([tally(1, 0, 0, 8000, 1000), tally(1, 0, 1, 6000, 3000)], players=2, sides=2)
    found = fit.player(1).rating, fit.side(0).rating, fit.side(1).rating
    assert found == pytest.approx([400 * math.log10(odds) for odds in (4, 2, 1 / 2)], abs=0.1)


def test_players_that_never_met_are_compared_through_others():
    tallies = [tally(player, player - 1, side, 3000, 1000) for player in (1, 2) for side in (0, 1)]
    assert EloFit(tallies, players=3, sides=2).lead(2, 0).rating == pytest.approx(400 * math.log10(9), abs=0.2)


def test_a_player_that_never_lost_has_a_finite_rating_that_is_clearly_higher():
    rated = EloFit([tally(1, 0, side, 50, 0) for side in (0, 1)], players=2, sides=2).player(1)
    assert 0 < rated.low < rated.rating < rated.high < 3000


def test_a_draw_is_half_a_point_and_a_narrow_win_is_less_than_a_whole_one():
    assert points_in(tally(1, 0, 0, won=3, lost=1, drawn=2), widest=2.0) == 4
    assert points_in(tally(1, 0, 0, won=1, lost=0), widest=8.0) == 0.625


@pytest.mark.parametrize("draws", [0.0, 0.8])
def test_an_interval_holds_the_true_rating_95_times_in_100(draws):
    """`draws` is the share of all possible draws that happen."""
    rng, truth, advantage = np.random.default_rng(0), [0, 100, 250], 60
    held = []
    for _ in range(300):
        tallies = []
        for (rival, player), side in itertools.product(itertools.combinations(range(3), 2), (0, 1)):
            share = expected_points(truth[player] - truth[rival] + advantage * (1 - 2 * side))
            drawn = draws * 2 * min(share, 1 - share)
            counts = rng.multinomial(40, [share - drawn / 2, 1 - share - drawn / 2, drawn])
            tallies.append(tally(player, rival, side, *counts.tolist()))
        fit = EloFit(tallies, players=3, sides=2)
        found = zip((fit.player(1), fit.player(2), fit.side(0)), (*truth[1:], advantage), strict=True)
        held += [each.low <= true <= each.high for each, true in found]
    assert 0.925 <= np.mean(held) <= 0.975
