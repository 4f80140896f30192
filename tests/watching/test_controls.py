"""Which keys make which action."""

import gymnasium as gym
import numpy as np
import pytest
from gymnasium import spaces

from rollcage.errors import InputError
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.compile import compile_space
from rollcage.watching.play import controls
from rollcage.watching.play.controls import DOWN, LEFT, RIGHT, SPACE, UP


def codec_of(space):
    return ActionCodec(compile_space(space, "action"))


def actions(found, codec):
    """What the game gets for each set of keys."""
    rest = found.rest or [0]
    rows = {(): rest} if found.rest else {}
    for binding in found.bindings:
        rows[tuple(binding.keys)] = [binding.sets.get(column, value) for column, value in enumerate(rest)]
    return {keys: np.asarray(codec.for_game(np.float32([row]))[0]).tolist() for keys, row in rows.items()}


def guessed(space, meanings=(), is_turn_based=False):
    codec = codec_of(space)
    return actions(controls.guess(codec, meanings, is_turn_based), codec)


def test_a_game_may_name_keys_in_any_of_gymnasiums_forms():
    codec = codec_of(spaces.Discrete(6, start=10))
    mapping = {(): 11, "a": 10, "wd": 12, (ord("s"), 32): 13, (2**30 + 80,): 14, "up": 15}
    expected = {(): 11, ("a",): 10, ("w", "d"): 12, ("s", SPACE): 13, (LEFT,): 14, (UP,): 15}
    assert actions(controls.from_game(mapping, codec, []), codec) == expected


@pytest.mark.parametrize("nothing", [None, (None,), (), "", "noop", -1])
def test_no_key_may_be_written_in_any_way(nothing):
    codec = codec_of(spaces.Discrete(3))
    assert actions(controls.from_game({"a": 0, nothing: 2, "x": None}, codec, []), codec) == {(): 2, ("a",): 0}


@pytest.mark.parametrize(
    ("keys", "names"),
    [
        ("pageup", ["pageup"]),
        ("left shift", ["shift"]),
        ("ArrowLeft", [LEFT]),
        (("return", "LCTRL"), ["enter", "control"]),
        (("w", " "), ["w", SPACE]),
        ("w ", ["w", SPACE]),
        ((ord("\n"),), ["enter"]),
        (np.int64(97), ["a"]),
        ((65361, 65362), [LEFT, UP]),
        ("é", ["é"]),
    ],
)
def test_keys_are_read_as_other_libraries_spell_them(keys, names):
    assert controls.from_game({keys: 1}, codec_of(spaces.Discrete(2)), []).bindings[0].keys == names


def test_pygames_codes_are_the_keys_that_it_names():
    pygame = pytest.importorskip("pygame")
    codes = {"pagedown": pygame.K_PAGEDOWN, "home": pygame.K_HOME, "f12": pygame.K_F12, "alt": pygame.K_LALT}
    codes |= {"0": pygame.K_KP0, "4": pygame.K_KP4, "enter": pygame.K_KP_ENTER, "delete": pygame.K_DELETE}
    found = controls.from_game(dict.fromkeys(codes.values(), 1), codec_of(spaces.Discrete(2)), [])
    assert [binding.keys for binding in found.bindings] == [[name] for name in codes]


def test_mountain_cars_own_keys_are_the_arrows():
    game = gym.make("MountainCar-v0").unwrapped
    codec = codec_of(game.action_space)
    found = actions(controls.from_game(game.get_keys_to_action(), codec, []), codec)
    assert found == {(): 1, (LEFT,): 0, (RIGHT,): 2, (RIGHT, LEFT): 1}


@pytest.mark.parametrize(
    ("mapping", "problem"),
    [([1], "Return a dict"), ({"a": 9}, "can't be played"), ({(10**6,): 0}, "the page doesn't know")],
)
def test_keys_that_cannot_work_are_refused(mapping, problem):
    with pytest.raises(InputError, match=problem):
        controls.from_game(mapping, codec_of(spaces.Discrete(2)), [])


def test_named_actions_go_on_the_keys_that_mean_them():
    meanings = ["north", "move left", "stay", "interact", "dance"]
    assert guessed(spaces.Discrete(5), meanings) == {(): 2, (UP,): 0, (LEFT,): 1, ("z",): 2, (SPACE,): 3, ("x",): 4}


def test_no_action_is_guessed_to_do_nothing():
    assert guessed(spaces.Discrete(3)) == {(LEFT,): 0, (DOWN,): 1, (RIGHT,): 2}
    assert () not in guessed(spaces.Discrete(7))
    assert controls.from_game({"a": 1}, codec_of(spaces.Discrete(2)), []).rest is None
    assert controls.from_game({"a": 0}, codec_of(spaces.Discrete(2)), ["go", "NOOP"]).rest == [1]


def test_moves_go_on_their_digits():
    found = guessed(spaces.Discrete(3, start=1), is_turn_based=True)
    assert [found[(digit,)] for digit in "123"] == [1, 2, 3]


def test_a_wheel_gets_a_pair_of_keys_and_a_pedal_gets_one():
    space = spaces.Box(np.float32([-2, 0]), np.float32([2, 5]))
    assert guessed(space) == {(): [0, 0], (LEFT,): [-2, 0], (RIGHT,): [2, 0], (SPACE,): [0, 5]}


def test_a_second_person_gets_other_keys():
    first, second = (controls.guess(codec_of(spaces.Discrete(4)), [], False) for _ in range(2))
    second.avoid(first.keys)
    assert first.keys == {LEFT, UP, RIGHT, DOWN} and second.keys == set("wasd")


def test_nobody_shares_a_key_when_the_spare_ones_run_out():
    first, second = (controls.guess(codec_of(spaces.Discrete(30)), [], False) for _ in range(2))
    second.avoid(first.keys)
    assert len(second.keys) == 30 and not first.keys & second.keys


@pytest.mark.parametrize("row", [None, [], [0, 0], [3], [-1], [0.5], ["1"], [True], [float("nan")], [10**400]])
def test_a_row_that_is_no_action_is_dropped(row):
    codec = codec_of(spaces.Discrete(3))
    assert controls.read_row(row, codec) is None
    assert controls.read_row([2], codec).tolist() == [2]
