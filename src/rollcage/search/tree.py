"""Monte Carlo tree search for any number of agents, each of which seeks its own return.

A search is a generator. It yields each new node to be evaluated, so that many searches can share a batch.
"""

import math
import random
from collections.abc import Iterator
from typing import Any

import numpy as np

from rollcage.envs.positions import Lookahead, Position
from rollcage.spaces.search import SearchSpec

# In units of the returns' deviation. Exported searches have the same.
EXPLORATION = 1.25
UNTRIED_PENALTY = 0.2

Values = list[float]  # by agent


class Node:
    """A position. Its lists have an entry for each legal move."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.options: list[int] = position.mask.nonzero()[0].tolist()
        moves = len(self.options)
        self.priors: list[float] = []
        self.values: Values = []  # as the network has them
        self.count = 0
        self.visits = [0] * moves
        self.sums: list[Values | None] = [None] * moves
        self.means = [0.0] * moves  # for the mover, of the moves that have visits
        self.exact: list[Values | None] = [None] * moves  # of a move whose every outcome is known
        self.proof: Values | None = None  # of the position, likewise
        # A move's rewards and node. With dice, a dict of nodes by what their movers see.
        self.children: list[Any] = [None] * moves

    def mean_values(self, move: int) -> Values:
        total = self.sums[move]
        return self.values if total is None else [each / self.visits[move] for each in total]


class Tree:
    """One search. `unit` is about the deviation of the game's returns, and `rng` rolls its dice."""

    def __init__(self, root: Node, lookahead: Lookahead, spec: SearchSpec, unit: float, rng: random.Random) -> None:
        self.root = root
        self._lookahead = lookahead
        self._gamma = spec.gamma
        self._has_dice = spec.game.has_dice
        self._lowest, self._highest = spec.game.outcomes or (-math.inf, math.inf)
        self._unit = unit
        self._rng = rng

    def search(self, simulations: int) -> Iterator[Node]:
        """For the best move. It ends early once that is certain."""
        for _ in range(simulations):
            if self.root.proof or len(self.root.options) == 1:
                return
            yield from self.simulate(self.select(self.root))

    def scores(self) -> list[float]:
        """Logits for the root's moves: by their visits, apart from any that is known to be worse than another."""
        root = self.root
        mover = root.position.mover
        scores = []
        for visits, prior, exact in zip(root.visits, root.priors, root.exact, strict=True):
            if root.proof:
                is_worse = not exact or exact[mover] < root.proof[mover]
            else:
                is_worse = bool(exact and exact[mover] <= self._lowest)
            scores.append(math.log(visits + prior + 1e-9) - 100 * is_worse)
        return scores

    def below(self, move: int) -> Node | None:
        """The one position that a move of the root's is known to lead to."""
        known = self.root.children[move]
        return known[1] if known and not self._has_dice else None

    def select(self, node: Node) -> int:
        """PUCT."""
        unit = self._unit
        weight = EXPLORATION * unit * math.sqrt(node.count + 1)
        untried = node.values[node.position.mover] - UNTRIED_PENALTY * unit
        scores = [
            (mean if visits else untried) + weight * prior / (visits + 1)
            for mean, visits, prior in zip(node.means, node.visits, node.priors, strict=True)
        ]
        return scores.index(max(scores))

    def simulate(self, move: int) -> Iterator[Node]:
        """Go down from this move of the root's to a new position or an ending, and back up what that is worth."""
        node = self.root
        position: Position | None = node.position
        path = []
        while True:
            rewards, child, position, is_truncated = self._follow(node, position, move)
            path.append((node, move, rewards))
            if child is None:  # after a time limit, play would have gone on much as it stood
                values = node.values if is_truncated else [0.0] * len(rewards)
                is_exact = not is_truncated and not self._has_dice
                break
            if not child.values or child.proof:
                if not child.values:
                    yield child
                values = child.proof or child.values
                is_exact = bool(child.proof)
                break
            node = child
            move = self.select(node)
        self._back_up(path, values, is_exact)

    def _follow(self, node: Node, position: Any, move: int) -> tuple[Values, Node | None, Position | None, bool]:
        """With dice the move is played on every visit, so that each outcome is met as often as it happens."""
        known = node.children[move]
        if known and not self._has_dice:
            return known
        dice = self._rng.getrandbits(31) if self._has_dice else None
        rewards, after, is_truncated = self._lookahead.step(position, node.options[move], dice)
        if not self._has_dice:
            node.children[move] = rewards, after and Node(after), after, is_truncated
            return node.children[move]
        if after is None:
            return rewards, None, None, is_truncated
        outcomes = node.children[move] = known or {}
        seen = after.seen()
        if seen not in outcomes:
            outcomes[seen] = Node(after)
        return rewards, outcomes[seen], after, False

    def _back_up(self, path: list[tuple[Node, int, Values]], values: Values, is_exact: bool) -> None:
        for node, move, rewards in reversed(path):
            mover = node.position.mover
            future = values[mover]
            values = [reward + value for reward, value in zip(rewards, values, strict=True)]
            values[mover] = rewards[mover] + self._gamma * future
            node.count += 1
            visits = node.visits[move] = node.visits[move] + 1
            total = node.sums[move]
            if is_exact or total is None:
                total = [value * visits for value in values]
            else:
                total = [before + value for before, value in zip(total, values, strict=True)]
            node.sums[move] = total
            node.means[move] = total[mover] / visits
            if is_exact:
                node.exact[move] = values
                if values[mover] >= self._highest or None not in node.exact:
                    node.proof = values = max(filter(None, node.exact), key=lambda each: each[mover])
                is_exact = bool(node.proof)


def set_evaluations(nodes: list[Node], logits: np.ndarray, values: np.ndarray) -> None:
    """From a network's [node, option] and [node, agent], whose agents begin with each node's mover."""
    for node, row, own_first in zip(nodes, logits.tolist(), values.tolist(), strict=True):
        legal = [row[option] for option in node.options]
        highest = max(legal)
        odds = [math.exp(logit - highest) + 1e-30 for logit in legal]  # each keeps a logarithm
        total = sum(odds)
        node.priors = [each / total for each in odds]
        before = len(own_first) - node.position.mover
        node.values = own_first[before:] + own_first[:before]
