"""Where the names of a game's actions come from."""

import enum
from types import SimpleNamespace

import gymnasium as gym
import pytest
from watching.link import Link
from watching.rig import playing, watched

from rollcage.envs.meanings import declared_names

Moves = enum.IntEnum("Moves", {"right": 1, "left": 0, "jump": 2})


@pytest.mark.parametrize(
    ("attributes", "actions", "names"),
    [
        ({"actions": Moves}, range(3), ["left", "right", "jump"]),
        ({"Actions": Moves}, range(1, 3), ["right", "jump"]),
        ({"actions": Moves}, range(4), []),
        ({"action_names": ("a", "b")}, range(2), ["a", "b"]),
        ({"action_names": ("a", "b", "c")}, range(2), []),
        ({"ACTIONS": {1: "b", 0: "a"}}, range(2), ["a", "b"]),
        ({"actions": [(0, 1), (1, 0)]}, range(2), []),
    ],
)
def test_an_attribute_names_the_actions_only_if_it_fits_them(attributes, actions, names):
    assert declared_names(SimpleNamespace(**attributes), actions) == names


def test_a_docstring_names_the_actions_unless_a_wrapper_changes_them():
    env = gym.make("FrozenLake-v1")
    assert declared_names(env, range(4)) == ["Move left", "Move down", "Move right", "Move up"]
    assert declared_names(gym.wrappers.TransformAction(env, lambda action: 3 - action, None), range(4)) == []


def test_the_page_gets_an_enums_names():
    with playing(watched("Enumerated")) as played, Link(played.address) as link:
        assert link.next("game")["people"][0]["options"] == [["red", "green", "blue"]]
