"""Random matches in a `Lookahead`, whose every position can be gone back to."""

import math
import random
from collections.abc import Iterator
from typing import NamedTuple

from rollcage.envs.positions import Lookahead, Outcome, Position

LONGEST = 256  # moves of a match


class Move(NamedTuple):
    """One that was played."""

    position: Position
    option: int
    dice: int
    outcome: Outcome


def play_on(lookahead: Lookahead, position: Position, seed: int, most: float = LONGEST) -> Iterator[Move]:
    """The seed decides both the moves and the dice."""
    rng = random.Random(seed)
    now: Position | None = position
    while now and (most := most - 1) >= 0:
        option = rng.choice(now.mask.nonzero()[0].tolist())
        dice = rng.getrandbits(31)
        outcome = lookahead.step(now, option, dice)
        yield Move(now, option, dice, outcome)
        now = outcome.position


def random_matches(lookahead: Lookahead, moves: float, first_seed: int = 0, most: float = LONGEST) -> list[list[Move]]:
    """Of about that many moves in all."""
    matches: list[list[Move]] = []
    while moves > 0:
        seed = first_seed + len(matches)
        matches.append(list(play_on(lookahead, lookahead.begin(seed), seed, most)))
        moves -= len(matches[-1]) + 1
    return matches


def shown(outcome: Outcome) -> object:
    """All that a player can tell of it."""
    return outcome.rewards, outcome.position and outcome.position.seen()


def returns_of(match: list[Move]) -> list[float]:
    """By agent."""
    return [math.fsum(each) for each in zip(*(move.outcome.rewards for move in match), strict=True)]
