import math

import numpy as np
import pytest
from gymnasium import spaces

from rollcage.algos.common.entropy import entropy_share, of_choices, shortfall
from rollcage.nets.distribution import Distribution
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.compile import compile_role

LOG_2 = math.log(2)


def share(action_space, outputs, mask, counted=None):
    distribution = Distribution(ActionCodec(compile_role(spaces.Discrete(2), action_space).action))
    counted = np.ones(len(outputs), bool) if counted is None else np.array(counted, bool)
    return entropy_share(np, distribution, np.float32(outputs), np.array(mask, bool), counted)


def test_a_share_is_of_what_the_legal_options_allow():
    halves_and_quarters = np.log([2, 1, 1, 4])
    assert share(spaces.Discrete(4), [[0, 0, 9, 9]], [[1, 1, 0, 0]]) == pytest.approx(1)
    assert share(spaces.Discrete(4), [halves_and_quarters], [[1, 1, 1, 0]]) == pytest.approx(1.5 * LOG_2 / math.log(3))


def test_rows_weigh_by_their_options_and_padding_not_at_all():
    outputs = [[0, 0, 0, 0], [99, 0, 0, 0], [0, 0, 0, 0]]
    mask = [[1, 1, 1, 1], [1, 1, 0, 0], [0, 0, 0, 0]]
    assert share(spaces.Discrete(4), outputs, mask, counted=[1, 1, 0]) == pytest.approx(2 / 3)


def test_several_choices_add_up_and_real_numbers_are_left_out():
    space = spaces.Tuple((spaces.Discrete(2), spaces.Discrete(8), spaces.Box(-1, 1, (2,))))
    assert share(space, [[0, 0, 99, *[0] * 7, 5, 5]], [[1] * 10]) == pytest.approx(1 / 4, abs=1e-6)
    normal_of_deviation_2 = 0.5 * math.log(2 * math.pi * math.e * 4)
    assert of_choices(0.3 + normal_of_deviation_2, np.log([2.0])) == pytest.approx(0.3)


def test_forced_moves_fall_short_of_no_target():
    assert share(spaces.Discrete(3), [[1, 2, 3]], [[0, 1, 0]]) == 1


def test_only_falling_below_the_target_counts():
    assert shortfall(np, np.array([0.1, 0.5, 0.9]), 0.5) == pytest.approx([0.4, 0, 0])
