"""A learning curve that keeps the spread of its returns, so that a change can be told from noise."""

import itertools
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rollcage.diagnosis.statistics import Moments

_MOST_BLOCKS = 96
_MOST_UNFINISHED = 0.25  # of the steps
_FEWEST_MATCHES = 4
_ENDED_SHARE = 0.98  # of the copies. Those that are still in their first match have the longest


@dataclass(frozen=True)
class Block:
    """A stretch of training."""

    steps: int = 0
    updates: int = 0
    returns: Moments = field(default_factory=Moments)  # of matches
    episodes: int = 0
    failures: int = 0  # episodes that ended in a way that the game means as one
    entropy: dict[str, float] = field(default_factory=dict)  # the highest, by metric
    unfinished: int = 0  # its steps, less the lengths of the episodes that ended in it

    @classmethod
    def join(cls, blocks: Sequence["Block"]) -> "Block":
        entropy: dict[str, float] = {}
        for block in blocks:
            for metric, value in block.entropy.items():
                entropy[metric] = max(value, entropy.get(metric, value))
        return cls(
            sum([block.steps for block in blocks]),
            sum([block.updates for block in blocks]),
            Moments.join([block.returns for block in blocks]),
            sum([block.episodes for block in blocks]),
            sum([block.failures for block in blocks]),
            entropy,
            sum([block.unfinished for block in blocks]),
        )


@dataclass
class Curve:
    """Blocks of at least `width` steps each. As the run grows, neighbours are joined."""

    width: int = 1
    blocks: list[Block] = field(default_factory=list)
    steps: int = 0
    updates: int = 0
    copies: int = 1  # that play at once

    def add(self, block: Block) -> None:
        self.steps += block.steps
        self.updates += block.updates
        if self.blocks and self.blocks[-1].steps < self.width:
            self.blocks[-1] = Block.join([self.blocks[-1], block])
        else:
            self.blocks.append(block)
        if len(self.blocks) > _MOST_BLOCKS:
            self.blocks = [Block.join(self.blocks[at : at + 2]) for at in range(0, len(self.blocks), 2)]
            self.width = self.steps // len(self.blocks)

    def between(self, start: float, end: float) -> Block:
        """The blocks that end in this part of the curve, which runs from 0 to 1."""
        ends = list(itertools.accumulate([block.steps for block in self.blocks]))
        return Block.join(self.blocks[bisect_right(ends, start * self.steps) : bisect_right(ends, end * self.steps)])

    def returns(self, start: float, end: float) -> Moments:
        """Of that part, if they are a fair sample.

        All copies begin together, so short matches end first, and long ones then end in waves. Either shows as a gap
        between the steps that were played and the lengths of the episodes that ended.
        """
        part = self.between(start, end)
        so_far = self.between(0, end)
        has_settled = so_far.unfinished <= _MOST_UNFINISHED * so_far.steps
        return part.returns if has_settled and abs(part.unfinished) <= _MOST_UNFINISHED * part.steps else Moments()


class FirstMatches:
    """The returns of each copy's first matches. Each copy gives as many, so that short ones aren't favoured."""

    def __init__(self) -> None:
        self.by_copy = defaultdict[int, list[float]](list)

    def add(self, scores: Iterable[tuple[int, float]]) -> None:
        """The copy and return of each match."""
        for copy, score in scores:
            self.by_copy[copy].append(score)

    def returns(self, copies: int) -> Moments:
        """Empty while too few have ended."""
        if len(self.by_copy) < _ENDED_SHARE * copies:
            return Moments()
        count = min(map(len, self.by_copy.values()))
        returns = Moments.of([score for scores in self.by_copy.values() for score in scores[:count]])
        return returns if returns.count >= _FEWEST_MATCHES else Moments()
