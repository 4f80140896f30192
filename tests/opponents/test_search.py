"""The search's arithmetic, on trees that are small enough to work by hand."""

import math
import random

import numpy as np
import pytest

from rollcage.envs.positions import Outcome, Position
from rollcage.search.gumbel import chosen_move, improved_logits, sequential_halving
from rollcage.search.tree import Node, Tree, set_evaluations
from rollcage.spaces.search import SearchSpec, SearchTraits


class Table:
    """`positions` maps a name to its mover and moves. A move is its rewards, and a name or None; or a list of those."""

    def __init__(self, positions):
        self.positions = positions
        self.steps = 0

    def at(self, name):
        mover, moves = self.positions[name]
        return Position(name, mover, {"name": np.array(name)}, np.ones(len(moves), bool))

    def step(self, position, option, dice):
        self.steps += 1
        move = self.positions[position.state][1][option]
        rewards, name = random.Random(dice).choice(move) if isinstance(move, list) else move
        return Outcome(rewards, name and self.at(name))


def grown(positions, search, values=None, priors=None, gamma=1.0, **traits):
    """`values` are the network's, by position, with the mover's first."""
    table = Table(positions)
    agents = len(next(iter(values.values()))) if values else 2
    spec = SearchSpec(SearchTraits(("agent",) * agents, **traits), gamma, 0, 0)

    def evaluate(node):
        name = node.position.state
        logits = np.log([(priors or {}).get(name, [1.0] * len(node.options))])
        set_evaluations([node], logits, np.array([(values or {}).get(name, [0.0] * agents)]))

    tree = Tree(Node(table.at("root")), table, spec, 1.0, random.Random(0))
    evaluate(tree.root)
    for node in search(tree):
        evaluate(node)
    return tree


NOTHING, WON, LOST = [0.0, 0.0], [1.0, -1.0], [-1.0, 1.0]


def endless(*names):
    """The second agent's positions, after which play goes on for ever."""
    return {name: (1, [(NOTHING, name)]) for name in names}


def test_priors_are_a_softmax_of_the_legal_moves_and_values_go_by_agent():
    node = Node(Position(None, 1, {}, np.array([True, False, True])))
    set_evaluations([node], np.array([[0.0, 99.0, math.log(3)]]), np.array([[0.5, 0.6, 0.7]]))
    assert node.priors == pytest.approx([0.25, 0.75])
    assert node.values == [0.7, 0.5, 0.6]


def test_puct_follows_the_prior_until_values_outweigh_it():
    """1st: −0.2 + 1.25 × (0.75, 0.25). 2nd: (−1 + 1.25√2 × 0.75 / 2, −0.2 + 1.25√2 × 0.25) = (−0.34, 0.24)."""
    positions = {"root": (0, [(NOTHING, "a"), (NOTHING, "b")])} | endless("a", "b")
    values = {"a": [1.0, -1.0], "b": [-0.5, 0.5]}
    for simulations, visits in (1, [1, 0]), (2, [1, 1]), (3, [1, 2]):
        tree = grown(positions, lambda tree, count=simulations: tree.search(count), values, {"root": [0.75, 0.25]})
        assert tree.root.visits == visits
    assert tree.root.means == [-1.0, 0.5]
    assert tree.scores() == pytest.approx([math.log(1.75), math.log(2.25)])


def test_each_agent_is_discounted_only_at_its_own_moves():
    positions = {"root": (0, [([1.0, 0.0], "a")]), "a": (1, [([0.0, 2.0], "b")]), "b": (0, [(NOTHING, "b")])}

    def twice(tree):
        yield from tree.simulate(0)
        yield from tree.simulate(0)

    tree = grown(positions, twice, {"a": [0.0, 0.0], "b": [8.0, 4.0]}, gamma=0.5)
    assert tree.root.mean_values(0) == [(1 + (1 + 0.5 * 8)) / 2, (0 + (2 + 0.5 * 4)) / 2]


def test_a_proved_win_ends_the_search_whatever_the_network_thinks():
    positions = {
        "root": (0, [(NOTHING, "trap"), (NOTHING, "fork")]),
        "trap": (1, [(WON, None), (LOST, None)]),
        "fork": (1, [(NOTHING, "left"), (NOTHING, "right")]),
        "left": (0, [(LOST, None), (WON, None)]),
        "right": (0, [(WON, None), (LOST, None)]),
    }
    values = {"trap": [-1.0, 1.0], "fork": [1.0, -1.0]}
    tree = grown(positions, lambda tree: tree.search(1000), values, {"root": [0.9, 0.1]}, outcomes=(-1, 1))
    assert tree.root.proof == WON
    assert tree.root.exact[0] == LOST
    assert np.argmax(tree.scores()) == chosen_move(tree.root, gumbel=[50.0, 0.0]) == 1
    assert tree.root.count < 200


def test_with_three_agents_each_seeks_its_own_return():
    """Were the second agent out to hurt the first, it would choose 0 for it, and the sure 1 would be better."""
    positions = {
        "root": (0, [([1.0, 0.0, 0.0], None), ([0.0] * 3, "a")]),
        "a": (1, [([0.0, 1.0, 5.0], None), ([2.0, 3.0, 0.0], None)]),
    }
    tree = grown(positions, lambda tree: tree.search(1000), {"root": [0.0] * 3})
    assert tree.root.proof == [2.0, 3.0, 0.0]


def test_a_gamble_is_worth_its_mean_and_is_never_proved():
    gamble = [(WON, None), (WON, None), (WON, None), (LOST, None)]
    positions = {"root": (0, [([0.2, -0.2], None), gamble])}
    tree = grown(positions, lambda tree: tree.search(2000), has_dice=True, outcomes=(-1, 1))
    assert tree.root.means == pytest.approx([0.2, 0.5], abs=0.05)
    assert tree.root.proof is None
    assert np.argmax(tree.scores()) == 1


def test_sequential_halving_gives_the_better_half_the_later_rounds():
    """Four moves and 16 simulations make two rounds of 8."""
    positions = {"root": (0, [(NOTHING, name) for name in "abcd"])} | endless(*"abcd")
    values = {name: [-value, value] for name, value in zip("abcd", (0.1, 0.9, 0.0, 0.5), strict=True)}
    tree = grown(positions, lambda tree: sequential_halving(tree, [0.0] * 4, 16), values)
    assert tree.root.visits == [2, 6, 2, 6]
    assert chosen_move(tree.root, [0.0] * 4) == 1


def test_the_improved_policy_completes_the_values_of_untried_moves():
    """Two moves are tried once each. The third gets (0.1 + 2 × (0.5 × 0.8 + 0.25 × −0.4) / 0.75) / 3 = 0.3."""
    positions = {"root": (0, [(NOTHING, name) for name in "abc"])} | endless(*"abc")
    values = {"root": [0.1, -0.1], "a": [-0.8, 0.8], "b": [0.4, -0.4]}
    priors = {"root": [0.5, 0.25, 0.25]}
    tree = grown(positions, lambda tree: sequential_halving(tree, [0.0, 0.0, -1.0], 2), values, priors)
    assert tree.root.visits == [1, 1, 0]
    scale = (50 + 1) * 0.1
    expected = [math.log(0.5) + scale, math.log(0.25), math.log(0.25) + scale * (0.3 + 0.4) / 1.2]
    assert improved_logits(tree.root) == pytest.approx(expected)
