"""Play below full strength, with any policy."""

import numpy as np
import pytest
from export.rig import box, saved_run
from gymnasium import spaces

import rollcage

ROWS = np.zeros((20_000, 3))


@pytest.mark.parametrize(("level", "slips"), [(0, 0.5 * 0.8), (0.5, 0.125 * 0.8), (1, 0)])
def test_a_slip_takes_the_next_best_move(level, slips, tmp_path):
    """Of five legal moves, random play would miss the best 0.8 of the time."""
    policy = rollcage.load(saved_run(tmp_path, box(3), spaces.Discrete(6)), seed=0)
    best, second, third = np.argsort(-policy.probabilities(ROWS[0]))[:3]
    actions, _ = policy.act(ROWS, mask=np.tile(np.arange(6) != best, (len(ROWS), 1)), level=level)
    assert set(actions) <= {second, third}
    assert np.mean(actions == third) == pytest.approx(slips, abs=0.01)


def test_a_forced_move_is_never_missed(tmp_path):
    policy = rollcage.load(saved_run(tmp_path, box(3), spaces.Discrete(3)), seed=0)
    assert set(policy.act(ROWS, mask=np.tile([0, 1, 0], (len(ROWS), 1)), level=0)[0]) == {1}


def test_real_actions_grow_unsteady_and_stay_in_bounds(tmp_path):
    policy = rollcage.load(saved_run(tmp_path, box(3), box(2, low=10, high=30)), seed=0)
    weak, middling, full = (policy.act(ROWS, level=level)[0] for level in (0, 0.5, 1))
    assert weak.std(0).min() > middling.std(0).max() > 1e-4 > np.ptp(full, axis=0).max()
    assert weak.min() >= 10 and weak.max() <= 30


@pytest.mark.parametrize("level", [-0.1, 2, float("nan"), "easy", True, None])
def test_a_level_outside_0_to_1_is_refused(level, tmp_path):
    with pytest.raises(rollcage.InputError, match="from 0, a beginner, to 1"):
        rollcage.load(saved_run(tmp_path, box(3), spaces.Discrete(3))).act(ROWS[0], level=level)
