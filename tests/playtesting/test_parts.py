"""The arithmetic and the searches of a playtest, against values that were worked by hand."""

import json
import random

import numpy as np
import pytest
from gymnasium.spaces import Discrete
from hypothesis import given, settings, strategies

from rollcage.envs.faults import Fault
from rollcage.envs.routes import Route
from rollcage.playtesting.archive import Level, Path
from rollcage.playtesting.cells import Cells, Landmarks, are_clocks
from rollcage.playtesting.keyframes import INTERVAL, Keyframes
from rollcage.playtesting.moments import Moment, Saved
from rollcage.playtesting.shrinking import Shrinker
from rollcage.playtesting.sights import Sights
from rollcage.playtesting.trips import Visit
from rollcage.playtesting.verdicts import steps_to_give_up
from rollcage.runs.shares import mean_interval, share_interval
from rollcage.spaces.compile import compile_role
from rollcage.spaces.game import GameSpec


def route_of(*actions):
    return Route(0, np.float32(actions).reshape(-1, 1))


def test_wilsons_interval_for_8_of_10_and_students_for_ten_values():
    assert share_interval(8, 10) == pytest.approx((0.490, 0.943), abs=1e-3)
    assert share_interval(0, 10) == pytest.approx((0, 0.278), abs=1e-3)
    assert mean_interval([0, 2] * 5) == pytest.approx((1 - 2.262 / 3, 1 + 2.262 / 3), abs=1e-3)
    assert mean_interval([0, 2] * 4) is None


def test_tiles_get_a_bin_each_readings_a_few_and_a_clock_none():
    rng = np.random.default_rng(0)
    ticks = np.arange(50)
    episodes = [np.stack([rng.integers(9, size=50), rng.normal(0, 30, 50), ticks / 50, 0 * ticks], 1) for _ in range(8)]
    cells = Cells.fit(episodes, [np.float64([[0, 0], [16, 0], [16, 0], [16, 16]])] * 8, np.array([8, np.inf, 1, 1]))
    assert cells.widths.tolist() == pytest.approx([1, 30, np.inf, 0.125], rel=0.1)
    assert cells.is_slow.tolist() == [False, False, True, True]
    assert cells.place((32.0, -16.0)) == (2, -1)


def test_each_value_of_a_category_is_a_cell_however_many_there_are():
    spans = Sights(GameSpec.of("Gymnasium", {"agent": compile_role(Discrete(500), Discrete(2))})).spans()
    ids = np.random.default_rng(0).integers(500, size=(200, 1))
    assert Cells.fit([ids], [np.zeros(0)], spans).widths.tolist() == [1]


@pytest.mark.parametrize(("won", "times"), [(4, 10), (12, 5), (50, 3), (900, 3)])
def test_the_more_levels_were_won_the_sooner_another_is_given_up(won, times):
    """4 / C(14, 4) is 0.004, and 12 / C(16, 4) is 0.0066."""
    assert steps_to_give_up(Level("last"), [100_000] * won) == times * 100_000


def test_a_level_is_searched_on_while_it_shows_new_places_but_not_for_a_trickle_of_values():
    level = Level("last", _landmark_steps=[*range(99), 900_000])
    assert steps_to_give_up(level, [1] * 4) == 100_000
    level.last_place = 50_000
    assert steps_to_give_up(level, [1] * 4) == 200_000


def test_a_count_that_depends_on_the_play_is_no_clock():
    ticks = np.arange(10.0)
    episodes = [np.stack([100 - ticks, ticks * (1 + each)], axis=1) for each in range(4)]
    assert are_clocks(episodes).tolist() == [True, False]


def test_a_landmark_has_a_new_value_and_not_just_a_new_combination():
    landmarks = Landmarks()
    assert landmarks.find(np.array([[0, 0], [1, 1], [0, 1], [1, 1], [2, 0]])) == {0, 1, 4}
    assert landmarks.find(np.array([[2, 1], [1, 0]])) == set()


def test_a_cell_keeps_its_shortest_way_and_a_full_level_forgets_cells():
    level, rng, actions = Level("cave"), random.Random(0), route_of(1, 2, 3, 4).actions
    far = level.visit(Visit("cave", 7, 4, None, False, 0.0), Path(5), actions, 100, rng)
    assert level.visit(Visit("cave", 7, 1, None, False, 0.0), Path(5).then(actions[:2]), actions[3:], 100, rng) is far
    route = far.path.route(width=1)
    assert (route.seed, route.actions.ravel().tolist()) == (5, [1, 2, 4])

    for key in range(1000):
        level.visit(Visit("cave", key, 1, (key, 0), True, 0.0), Path(5), actions, 100, rng)
    assert (len(level.cells), len(level.visits)) == (100, 100)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(strategies.lists(strategies.integers(0, 6), max_size=60), strategies.randoms(use_true_random=False))
def test_shrinking_leaves_only_the_moves_that_matter(filler, rng):
    """The bug needs a 7, later an 8, and later a 9."""
    actions = list(filler)
    for offset, (place, move) in enumerate(
        zip(sorted(rng.randint(0, len(filler)) for _ in range(3)), (7, 8, 9), strict=True)
    ):
        actions.insert(place + offset, move)

    def shows(route):
        moves = route.actions.ravel().tolist()
        return route.until(moves.index(9) + 1) if [each for each in moves if each > 6] == [7, 8, 9] else None

    shrunk = Shrinker(shows, lambda route: [], seconds=60).shrink(route_of(*actions))
    assert shrunk.actions.ravel().tolist() == [7, 8, 9]


def test_a_cause_leaves_out_values_lines_folders_and_libraries():
    def cause(folder, line, value, code="self.load(name)"):
        frames = [
            (f"{folder}/game.py", line, "step", code),
            ("/usr/lib/python3.11/json/decoder.py", 9, "decode", "raise"),
        ]
        trace = "\n".join(f'  File "{file}", line {at}, in {name}\n    {text}' for file, at, name, text in frames)
        return Fault(0, "exception", f"The game raised KeyError: {json.dumps(value)}", trace=trace).cause

    assert cause("/a", 10, "orc") == cause("C:\\b", 12, "elf") != cause("/a", 10, "orc", code="self.save(name)")
    one, other = (
        Fault(0, "bad value", f"Observation 'hp'[{at}] is {value}.").cause for at, value in ((0, "nan"), (2, -1e9))
    )
    assert one == other != Fault(0, "bad value", "Observation 'xp'[0] is nan.").cause


def test_a_route_starts_from_its_latest_keyframe_and_never_from_another_routes(monkeypatch):
    route = route_of(*range(3 * INTERVAL))
    keyframes = Keyframes()
    monkeypatch.setattr("rollcage.playtesting.keyframes.bytes_in", lambda saved: 30_000_000)

    def keep(tick):
        keyframes.keep(Saved(route.until(tick), Moment(b"", 0, [], 0, False, None, None), snapshot="some"))

    def start_of(other):
        keyframe = keyframes.latest_on(other)
        return keyframe and keyframe.route.steps

    for tick in (INTERVAL, 2 * INTERVAL, 2 * INTERVAL + 1):
        keep(tick)
    assert start_of(route) == 2 * INTERVAL
    assert start_of(route.until(2 * INTERVAL + 1)) == 2 * INTERVAL + 1
    assert start_of(route.until(2 * INTERVAL - 1).then(route.actions[:2])) == INTERVAL
    assert start_of(route._replace(seed=route.seed + 1)) is None

    keep(3)  # a fourth, which has no room beside the least recently used
    assert start_of(route) == INTERVAL
