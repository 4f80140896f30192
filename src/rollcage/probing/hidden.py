"""Whether a game holds something that the agent who is to move can't see, such as another's cards.

Dice that are yet to be rolled are nobody's secret, so every comparison here rolls the same ones on both sides.
"""

from collections import Counter

import numpy as np

from rollcage.envs.positions import Lookahead, Position
from rollcage.probing.playouts import Move, play_on, shown

_MOST_PAIRS = 6  # for each move of a match
_MOVES_COMPARED = 48
_FEWEST_DEALS = 64
_FEWEST_VALUES = 8
_LEAST_SPREAD = 0.2  # of a value's range. Rarer ones agree with others by chance.
_SHARED = 0.7  # a correlation


def hides_something(lookahead: Lookahead, matches: list[list[Move]], moves: float) -> bool:
    """It plays about so many more moves."""
    starts = [match[0].position for match in matches]
    return _look_alikes_differ(lookahead, matches, moves) or _are_dealt_apart(lookahead, starts)


def _look_alikes_differ(lookahead: Lookahead, matches: list[list[Move]], moves: float) -> bool:
    """Two positions that look the same to their mover go on differently after the same moves."""
    first_seen: dict[object, Position] = {}
    counts = Counter[int]()
    pairs = []
    for match in matches:
        for number, move in enumerate(match):
            other = first_seen.setdefault((number, move.position.seen()), move.position)
            if other is not move.position:
                counts[number] += 1
                pairs.append((counts[number], number, other, move.position))
    for seed, (count, _, *positions) in enumerate(sorted(pairs, key=lambda pair: pair[:2])):
        if moves <= 0 or (count > _MOST_PAIRS and len(counts) > _MOST_PAIRS):
            break
        one, other_play = (
            [shown(move.outcome) for move in play_on(lookahead, each, seed, _MOVES_COMPARED)] for each in positions
        )
        if one != other_play:
            return True
        moves -= 2 * len(one)
    return False


def _are_dealt_apart(lookahead: Lookahead, starts: list[Position]) -> bool:
    """Large hands never come twice. But most of what the second mover sees of a deal is then news to the first."""
    starts = [each for each in starts if each.mover == starts[0].mover]
    if len({each.seen() for each in starts}) < _FEWEST_DEALS:
        return False
    pairs = [(each, lookahead.step(each, int(each.mask.argmax()), dice=0).position) for each in starts]
    views = [(_flat(first), _flat(second)) for first, second in pairs if second and second.mover != first.mover]
    if len(views) < _FEWEST_DEALS:
        return False
    first, second = (np.array(each) for each in zip(*views, strict=True))
    first = first[:, first.std(axis=0) > 0]
    second = second[:, second.std(axis=0) > _LEAST_SPREAD * np.ptp(second, axis=0)]
    if second.shape[1] < _FEWEST_VALUES or not first.size:
        return False
    correlations = _standardised(second).T @ _standardised(first) / len(first)
    return bool((np.abs(correlations).max(axis=1) < _SHARED).mean() > 0.5)


def _flat(position: Position) -> np.ndarray:
    return np.concatenate([array.ravel() for array in position.obs.values()], dtype=np.float64)


def _standardised(columns: np.ndarray) -> np.ndarray:
    return (columns - columns.mean(axis=0)) / columns.std(axis=0)
