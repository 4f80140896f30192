import numpy as np
import pytest

from rollcage.report.statistics import chance_of_gap, combine, median_interval


def two_peaks(high_share):
    return lambda rng, size: rng.normal(0, 1, size) + 30 * (rng.random(size) < high_share)


SCORES = {
    "normal": lambda rng, size: rng.normal(5, 2, size),
    "skewed": lambda rng, size: rng.lognormal(0, 1.5, size),
    "two even peaks": two_peaks(0.5),
    "one seed in five collapses": two_peaks(0.8),
}


@pytest.mark.parametrize("seeds", [6, 7, 8, 10, 20, 50])
@pytest.mark.parametrize("kind", SCORES)
def test_the_interval_holds_the_true_median_about_95_times_in_100(kind, seeds):
    rng = np.random.default_rng(1)
    truth = 15 if kind == "two even peaks" else np.median(SCORES[kind](rng, 200_000))
    low, high = np.transpose([median_interval(scores) for scores in SCORES[kind](rng, (2000, seeds)).tolist()])
    assert 0.94 <= np.mean((low <= truth) & (truth <= high)) <= 0.99


def test_the_interval_against_hand_worked_values():
    # The median is below the lowest of eight scores 1 time in 256, and below the second 9 times: 10 in all is 3.9%.
    assert median_interval([8, 7, 6, 5, 4, 3, 2, 1]) == (1, 7)
    assert median_interval(range(1, 10)) == (2, 8)  # 10 times in 512 at each end
    assert median_interval(range(1, 7)) == (1, 6)
    assert median_interval([0, 1, 2, 3, 4]) is None


def test_the_chance_of_a_gap_against_hand_worked_values():
    assert chance_of_gap([7, 8, 9], [1, 2, 3]) == pytest.approx(2 / 20)
    assert chance_of_gap([1, 2, 3, 4], [6, 7, 8, 900]) == pytest.approx(2 / 70)
    assert chance_of_gap([2, 4], [1, 3]) == pytest.approx(4 / 6)


@pytest.mark.parametrize("settings", [2, 8])
@pytest.mark.parametrize("kind", ["normal", "skewed", "two even peaks"])
def test_the_first_of_equally_good_settings_is_seldom_called_a_winner(kind, settings):
    sweeps = SCORES[kind](np.random.default_rng(2), (150, settings, 4))
    chances = [chance_of_gap(*sorted(sweep, key=np.mean)[-2:]) for sweep in sweeps]
    assert np.mean(np.array(chances) <= 0.05) <= 0.05


def test_seeds_are_combined_only_where_all_have_values():
    x, mean, low, high = combine([(np.array([0, 10]), np.array([0, 10])), (np.array([2, 20]), np.array([6, 6]))])
    assert (x[0], x[-1], mean[0], mean[-1], low[0], high[0]) == (2, 10, 4, 8, 2, 6)
    assert combine([(np.array([1]), np.array([0])), (np.array([2]), np.array([0]))]) is None
