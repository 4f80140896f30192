"""Finding where each move lies in a game's picture, and saying who won."""

import numpy as np
import pytest
from watching.board_games import CAPTION, CELL, Claims, Corridor, Reversi, Shuffled, Throws

from rollcage.envs.loading.source import source_for
from rollcage.envs.simulation import Simulation
from rollcage.probing.restoring import make_restorable
from rollcage.runs.matches import EpisodeSummary
from rollcage.settings.loading import build_settings
from rollcage.spaces.game import GameSpec
from rollcage.watching.play.board import find_regions, regions_from
from rollcage.watching.play.matches import result_of


def regions_of(env, agent=0, **env_args):
    instance = source_for(env, build_settings({"env_args": env_args})).build(0, 0)
    simulation = Simulation(instance, instance.spec)
    make_restorable(simulation)
    return find_regions(simulation, instance.spec, agent)


def test_columns_span_the_picture_and_grow_until_they_meet():
    """On 4 × 12, pieces two pixels wide land in different rows."""
    marks = {move: [12 * row + 4 * move + np.array([1, 2]) for row in (3, 2)] for move in range(3)}
    regions = regions_from(marks, (4, 12))
    assert np.allclose(list(regions.values()), [(0, 0, 1 / 3, 1), (1 / 3, 0, 2 / 3, 1), (2 / 3, 0, 1, 1)], atol=1e-4)


def test_rows_span_the_picture():
    marks = {move: [np.array([2 * move + column]) for column in (0, 1)] for move in range(4)}
    assert regions_from(marks, (4, 2))[1] == (0, 0.25, 1, 0.5)


def test_moves_that_share_a_place_have_none():
    marks = {0: [np.array([0, 8])], 1: [np.array([4])], 2: [np.array([2])]}
    assert regions_from(marks, (3, 3)) == {}


@pytest.mark.parametrize("agent", [0, 1])
def test_a_square_is_told_from_those_that_it_flips_and_from_a_caption(agent):
    regions = regions_of(Reversi, agent)
    assert regions.keys() == set(range(36)) - {14, 15, 20, 21}  # nor the pass
    for action, region in regions.items():
        row, column = Reversi.square(action)
        pixels = np.multiply(region, [6 * CELL, 6 * CELL + CAPTION] * 2) - [0, CAPTION] * 2
        assert pixels == pytest.approx(CELL * np.array([column, row, column + 1, row + 1]), abs=0.1)


def test_a_square_is_told_from_the_games_own_reply():
    regions = regions_of(Claims)
    expected = [(x / 4, y / 3, (x + 1) / 4, (y + 1) / 3) for y in range(3) for x in range(4)]
    assert np.allclose([regions[action] for action in range(12)], expected, atol=1e-4)


@pytest.mark.parametrize("env", [Shuffled, Corridor, Throws])
def test_nothing_is_claimed_where_moves_have_no_fixed_place_or_there_is_no_picture(env):
    assert regions_of(env) == {}


def test_nothing_is_claimed_of_a_board_that_turns_with_each_move():
    assert regions_of(Reversi, is_turned=True) == {}


@pytest.mark.parametrize(
    ("returns", "people", "is_turn_based", "result"),
    [
        ((1, -1), "a", True, "You won"),
        ((1, 0), "b", True, "You lost"),
        ((-1, 1), "ab", True, "b won"),
        ((0, 0), "ab", True, "A draw"),
        ((2, -2), "ab", False, "a won"),
        ((5, 5), "ab", True, "Return 5"),  # partners
        ((3, 0), "ab", False, "a 3 · b 0"),
        ((3, 6), "a", False, "Return 3"),
    ],
)
def test_a_winner_is_named_only_among_rivals(returns, people, is_turn_based, result):
    spec = GameSpec("any", ("a", "b"), (), (0, 0), turn_based=is_turn_based)
    episodes = [
        EpisodeSummary(agent, "human" if agent in people else "bot", 0, 0, total, 1, True, {})
        for agent, total in zip("ab", returns, strict=True)
    ]
    assert result_of(spec, episodes, ["human"]) == result
