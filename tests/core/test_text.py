"""Observations that are strings."""

import gymnasium as gym
import numpy as np
import pytest
from core.strategies import UNREADABLE
from gymnasium import spaces
from helpers import invoke
from hypothesis import given, settings, strategies

import rollcage
from rollcage.device.namespace import xp
from rollcage.errors import Mismatch
from rollcage.nets.trigrams import bag_of_trigrams
from rollcage.spaces.compile import compile_space
from rollcage.spaces.text import encoded
from rollcage.spaces.values import Reader

QUICK = {"workers": 0, "envs": 8, "quiet": True}
BRIEFLY = {"bc": {"epochs": 2}, "quiet": True}
DOORS = ("red", "green", "青い")
ORDERS = [f"open the {door} door, not the {other} door" for door in DOORS for other in DOORS if other != door]


class Orders(gym.Env):
    """Both doors are named, so only the order of the words says which pays. Chance earns a third."""

    observation_space = spaces.Dict(order=spaces.Text(60), hour=spaces.Box(0, 1))
    action_space = spaces.Discrete(3)

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.door, other = self.np_random.permutation(3)[:2]
        self.obs = {"order": f"open the {DOORS[self.door]} door, not the {DOORS[other]} door", "hour": np.zeros(1, "f")}
        return self.obs, {}

    def step(self, action):
        return self.obs, float(action == self.door), True, False, {}


class OrdersUnread(Orders):
    """It has the spec that a run stored when text was skipped."""

    observation_space = spaces.Dict(order=UNREADABLE, hour=spaces.Box(0, 1))


def reader(declared):
    return Reader(compile_space(declared, "observation"))


@pytest.mark.parametrize("namespace", [np, xp], ids=["numpy", "jax"])
def test_the_bag_of_two_letters(namespace):
    """Of 61 buckets, "a" is 97 % 61 = 36, and "ab" is (37 × 97 + 98) % 61 = 27."""
    bag = np.asarray(bag_of_trigrams(namespace, np.stack([encoded("ab", 8)[0], encoded("", 8)[0]])))
    assert {int(place): float(bag[0, place]) for place in bag[0].nonzero()[0]} == {27: 1, 36: 1, 88: 0.5, 97: -0.5}
    assert bag.shape == (2, 122) and not bag[1].any()


def test_a_space_of_strings_gets_the_bytes_that_they_need():
    class Mission(spaces.Space):
        def __init__(self):
            super().__init__(dtype=str)

    declared = spaces.Tuple([spaces.Text(9), spaces.Text(9, charset="a青"), spaces.Text(10**9), Mission()])
    assert [leaf.shape for leaf in reader(declared).space.leaves] == [(9,), (27,), (1024,), (256,)]
    with pytest.raises(Mismatch, match="a policy can't produce"):
        compile_space(spaces.Text(9), "action")


@settings(max_examples=50, deadline=None, derandomize=True)
@given(strategies.lists(strategies.text(strategies.characters(min_codepoint=1, codec="utf-8"), max_size=8), max_size=3))
def test_any_strings_come_back_as_they_were_given(texts):
    read = reader(spaces.Dict(log=spaces.Sequence(spaces.Text(32)), title=spaces.Text(96)))
    obs = {"log": tuple(texts), "title": "".join(texts)}
    assert read.space.nest(read.read(obs)) == obs and not read.warnings


def test_long_text_is_cut_with_a_warning_and_a_number_is_refused():
    read = reader(spaces.Text(4))
    assert read.space.nest(read.read("goblin")) == "gobl"
    assert "cut short after 4 bytes" in read.warnings["obs"]
    with pytest.raises(Mismatch, match="declares text"):
        read.read(7)


def obeys(run):
    chosen, _ = rollcage.load(run).act({"order": ORDERS, "hour": np.zeros((6, 1))}, deterministic=True)
    return chosen.tolist() == [0, 0, 1, 1, 2, 2]


def test_words_and_their_order_are_learned(tmp_path):
    assert obeys(rollcage.train(Orders, steps=2000, out=tmp_path, **QUICK))
    assert rollcage.load(tmp_path).act({"order": ORDERS[-1], "hour": [0]}, deterministic=True)[0] == 2
    with pytest.warns(UserWarning, match="bytes of 'order', and drops the rest"):
        rollcage.load(tmp_path).act({"order": "a" * 2000, "hour": [0]})
    with pytest.raises(rollcage.InputError, match="'order' takes one string"):
        rollcage.load(tmp_path).act({"order": ORDERS[:2], "hour": [0]}, batched=False)


@pytest.mark.slow
def test_text_is_replayed_recorded_and_cloned(tmp_path):
    run = rollcage.train(Orders, "dqn", steps=2000, out=tmp_path / "run", record=True, **QUICK)
    assert obeys(run)
    assert next(iter(rollcage.read_episodes(run.path))).observations["order"][0] in ORDERS
    assert obeys(rollcage.train(algo="bc", data=run.path, out=tmp_path / "clone", **BRIEFLY))
    invoke("episodes", run.path, "--export", "minari", "--to", tmp_path / "orders-v0")
    assert obeys(rollcage.train(algo="bc", data=tmp_path / "orders-v0", out=tmp_path / "again", **BRIEFLY))
    invoke("episodes", run.path, "--export", "jsonl", "--to", tmp_path / "episodes.jsonl")
    assert "open the red door" in (tmp_path / "episodes.jsonl").read_text()


@pytest.mark.slow
def test_a_run_that_skipped_its_text_goes_on_without_it_and_a_new_one_gains_it(tmp_path):
    old = rollcage.train(OrdersUnread, steps=256, out=tmp_path / "old", record=True, **QUICK)
    assert rollcage.resume(old, old.steps + 1, Orders, quiet=True).steps > old.steps
    assert rollcage.evaluate(old, env=Orders, episodes=4).episodes == 4
    clone = rollcage.train(Orders, "bc", data=old.path, out=tmp_path / "clone", bc={"epochs": 1}, workers=0, quiet=True)
    assert repr(rollcage.load(clone)) == repr(rollcage.load(old))
    assert rollcage.train(Orders, steps=256, data=old.path, out=tmp_path / "shown", **QUICK).steps
    assert obeys(rollcage.train(Orders, steps=4000, start_from=old.path, out=tmp_path / "new", **QUICK))


class BrokenOrdersUnread(OrdersUnread):
    def step(self, action):
        raise KeyError("door")


class BrokenOrders(BrokenOrdersUnread):
    observation_space = Orders.observation_space


@pytest.mark.slow
def test_a_replay_from_when_text_was_skipped_still_plays(tmp_path):
    game = f"{__file__}:BrokenOrders"
    [bug] = rollcage.playtest(f"{game}Unread", seconds=1, out=tmp_path, quiet=True).bugs
    assert rollcage.replay(tmp_path / bug.replay, env=game).shows
