"""Gumbel AlphaZero's search (Danihelka et al., 2022), which improves a policy with only a few simulations."""

import math
from collections.abc import Iterator

from rollcage.search.tree import Node, Tree

MOST_CONSIDERED = 16
VISIT_OFFSET = 50
VALUE_SCALE = 0.1


def sequential_halving(tree: Tree, gumbel: list[float], simulations: int) -> Iterator[Node]:
    """Share the simulations among a sample of the root's moves, and keep the better half after each round."""
    root = tree.root
    considered = _ranked(root, gumbel, range(len(root.options)))[: min(MOST_CONSIDERED, simulations)]
    rounds = math.ceil(math.log2(len(considered))) or simulations  # a forced move needs only a value
    left = simulations if len(considered) > 1 else 1
    while True:
        for move in considered * max(1, simulations // (rounds * len(considered))):
            if not left or root.proof:
                return
            left -= 1
            yield from tree.simulate(move)
        considered = _ranked(root, gumbel, considered)[: max(2, len(considered) // 2)]


def chosen_move(root: Node, gumbel: list[float]) -> int:
    """A sample of the improved policy, among the moves that were tried. A proved best move is always taken."""
    mover = root.position.mover
    if root.proof:
        moves = [move for move, exact in enumerate(root.exact) if exact and exact[mover] == root.proof[mover]]
    else:
        moves = [move for move, visits in enumerate(root.visits) if visits] or [0]  # its game failed
    return _ranked(root, gumbel, moves)[0]


def improved_logits(root: Node) -> list[float]:
    """The prior's, plus each move's value on a scale that grows with the visits.

    A move that wasn't tried gets a mix of the network's value and those of the moves that were.
    """
    tried = [(prior, mean) for prior, mean, visits in zip(root.priors, root.means, root.visits, strict=True) if visits]
    expected = sum(prior * mean for prior, mean in tried) / sum(prior for prior, _ in tried) if tried else 0.0
    mixed = (root.values[root.position.mover] + root.count * expected) / (root.count + 1)
    completed = [mean if visits else mixed for mean, visits in zip(root.means, root.visits, strict=True)]
    lowest = min(completed)
    scale = (VISIT_OFFSET + max(root.visits)) * VALUE_SCALE / max(max(completed) - lowest, 1e-8)
    return [math.log(prior) + scale * (value - lowest) for prior, value in zip(root.priors, completed, strict=True)]


def _ranked(root: Node, gumbel: list[float], moves: range | list[int]) -> list[int]:
    logits = improved_logits(root)
    return sorted(moves, key=lambda move: -gumbel[move] - logits[move])
