"""The clock, the last actions, formulas, controls and the test of a key's effect, against hand-worked values."""

import math
from pathlib import Path

import numpy as np
import pytest
from gymnasium import spaces

from rollcage.clock import TickClock
from rollcage.envs.loading.names import GameFileName
from rollcage.envs.unmodified.controls import Controls
from rollcage.envs.unmodified.file import parse_game_file
from rollcage.envs.unmodified.formulas import Formula
from rollcage.envs.unmodified.keys import KEYS
from rollcage.envs.unmodified.trials import first_effect
from rollcage.envs.unmodified.window import Pointer
from rollcage.policies.last_actions import LastActions
from rollcage.spaces.compile import compile_role
from rollcage.spaces.game import Role


class FakeClock:
    now = 0.0

    def wall(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


def ticks_after(work, excused=()):
    """When each tick of a 10 Hz clock began, and which were late."""
    time = FakeClock()
    clock = TickClock(10, time)
    began = []
    late = []
    for index, seconds in enumerate(work):
        late += [index] * clock.wait()
        began.append(round(time.now, 3))
        time.sleep(seconds)
        if index in excused:
            clock.excuse()
    return began, late


def test_a_small_delay_is_made_up_and_a_long_one_is_not():
    assert ticks_after([0.01, 0.13, 0.01, 0.01]) == ([0, 0.1, 0.23, 0.3], [])
    assert ticks_after([0.17, 0.01, 0.01]) == ([0, 0.17, 0.2], [1])
    assert ticks_after([0.45, 0.01, 0.01]) == ([0, 0.45, 0.55], [1])


def test_a_reset_makes_no_step_late_and_a_quick_one_keeps_the_beat():
    assert ticks_after([3.0, 0.01, 0.01], excused=[0, 1]) == ([0, 3.0, 3.1], [])


def test_last_actions_are_one_hots_and_clipped_reals_with_zeros_before_the_episode():
    action = spaces.Tuple([spaces.Discrete(2), spaces.Box(-1, 1, (1,))])
    declared = compile_role(spaces.Discrete(3), action)
    role = declared.telling_apart(["a", "b"]).seeing_actions(2)
    assert list(role.observation.by_name) == ["obs", "@action1", "@action2", "@agent"]
    assert Role.from_json(role.to_json()) == role and role.as_declared() == declared
    along = LastActions(role).along(np.float32([[1, 0.5], [0, -3]]), rows=3)
    assert along["@action1"].tolist() == [[0, 0, 0], [0, 1, 0.5], [1, 0, -1]]
    assert along["@action2"].tolist() == [[0, 0, 0], [0, 0, 0], [0, 1, 0.5]]


VALUES = {"score": 12.0, "lives": 0.0, "fog": math.nan}
CHANGES = {"score": 2.0, "lives": -1.0, "fog": 0.0}


@pytest.mark.parametrize(
    ("text", "pay"),
    [
        ("gain(score) - 5 * loss(lives)", -3),
        ("GAIN(Lives) + change(lives) + 1e-2", -0.99),
        ("gain(score) + fog / 2", 2),
        ("min(score, 3) / lives + abs(-1)", 1),
        ("(lives == 0) * -10", -10),
    ],
)
def test_a_term_that_is_unknown_pays_nothing(text, pay):
    assert Formula(text).pays(VALUES, CHANGES) == pytest.approx(pay)


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("lives <= 0", True),
        ("not fog", False),
        ("fog != 1", False),
        ("fog or score", True),
        ("not (fog and lives)", True),
    ],
)
def test_a_condition_holds_only_where_that_is_known(text, holds):
    assert Formula(text).holds(VALUES, CHANGES) is holds


@pytest.mark.parametrize(
    "text", ["__import__('os')", "score.real", "9**9**9", "'a'", "gain(1)", "x = 1", "-" * 600 + "1"]
)
def test_a_formula_is_never_python(text):
    with pytest.raises(ValueError, match=r"formula|longer"):
        Formula(text)


def controls(**keys):
    return Controls(parse_game_file(GameFileName("screen", Path("g.yaml")), {"window": "g", **keys}), (100, 50))


def test_each_group_of_keys_and_each_axis_is_a_choice():
    both = controls(keys=[["Left", "RIGHT"], ["space", "Space + click"]], mouse={"grid": [5, 2]})
    assert both.space == spaces.MultiDiscrete([3, 3, 5, 2])
    assert both.decode([2, 2, 0, 1]) == ({"right", "space", "mouse_left"}, Pointer(10, 37))
    assert both.encode({"left", "space", "mouse_left", "x"}, Pointer(66, 3)) == [1, 2, 3, 0]
    assert both.bindings()["arrowleft", " "] == [1, 1, 2, 1]
    assert controls(keys=["a", 1]).names == ["none", "a", "1"]


def test_a_relative_mouse_is_finer_near_zero():
    aiming = controls(mouse={"grid": [5, 1], "reach": 40})
    assert aiming.axes == [[-40, -10, 0, 10, 40], [0]]
    assert [aiming.encode((), Pointer(x, 0))[0] for x in (50, 62, 0)] == [2, 3, 0]


def test_no_two_keys_share_a_code_on_any_system():
    for field in ("code", "virtual_key", "mac"):
        assert len({getattr(key, field) for key in KEYS.values()}) == len(KEYS)
    assert (KEYS["w"].scan_code, KEYS["w"].mac, KEYS["/"].scan_code, KEYS["`"].mac) == (17, 0x0D, 53, 0x32)


def test_an_effect_is_dated_among_much_noise_and_noise_alone_seldom_shows_one():
    rng = np.random.default_rng(0)
    pressed, idle = rng.normal(size=(10, 6, 200)), rng.normal(size=(15, 6, 200))
    pressed[:, 3:, 7] += 6
    assert first_effect(pressed, idle, rng) == 3
    alarms = [first_effect(rng.normal(size=(10, 3, 20)), rng.normal(size=(15, 3, 20)), rng) for _ in range(100)]
    assert alarms.count(None) >= 96
