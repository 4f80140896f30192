"""A learning curve that keeps the spread of its returns, so that a change can be told from noise."""

import itertools
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field

from rollcage.probing.statistics import SampleStats

_MOST_BLOCKS = 96
_MOST_UNFINISHED = 0.25  # of the steps


@dataclass(frozen=True)
class CurveBlock:
    """A stretch of training."""

    steps: int = 0
    updates: int = 0
    returns: SampleStats = field(default_factory=SampleStats)  # of matches
    episodes: int = 0
    failures: int = 0  # episodes that ended in a way that the game means as one
    entropy: dict[str, float] = field(default_factory=dict)  # the highest, by metric
    unfinished: int = 0  # its steps, less the lengths of the episodes that ended in it

    @classmethod
    def join(cls, blocks: Sequence["CurveBlock"]) -> "CurveBlock":
        entropy: dict[str, float] = {}
        for block in blocks:
            for metric, value in block.entropy.items():
                entropy[metric] = max(value, entropy.get(metric, value))
        return cls(
            sum([block.steps for block in blocks]),
            sum([block.updates for block in blocks]),
            SampleStats.join([block.returns for block in blocks]),
            sum([block.episodes for block in blocks]),
            sum([block.failures for block in blocks]),
            entropy,
            sum([block.unfinished for block in blocks]),
        )


@dataclass
class LearningCurve:
    """Blocks of at least `width` steps each. As the run grows, neighbours are joined."""

    width: int = 1
    blocks: list[CurveBlock] = field(default_factory=list)
    steps: int = 0
    updates: int = 0
    copies: int = 1  # that play at once

    def add(self, block: CurveBlock) -> None:
        self.steps += block.steps
        self.updates += block.updates
        if self.blocks and self.blocks[-1].steps < self.width:
            self.blocks[-1] = CurveBlock.join([self.blocks[-1], block])
        else:
            self.blocks.append(block)
        if len(self.blocks) > _MOST_BLOCKS:
            self.blocks = [CurveBlock.join(self.blocks[at : at + 2]) for at in range(0, len(self.blocks), 2)]
            self.width = self.steps // len(self.blocks)

    def between(self, start: float, end: float) -> CurveBlock:
        """The blocks that end in this part of the curve, which runs from 0 to 1."""
        ends = list(itertools.accumulate([block.steps for block in self.blocks]))
        first = bisect_right(ends, start * self.steps)
        stop = bisect_right(ends, end * self.steps)
        return CurveBlock.join(self.blocks[first:stop])

    def returns(self, start: float, end: float) -> SampleStats:
        """Of that part, if they are a fair sample.

        All copies begin together, so short matches end first, and long ones then end in waves. Either shows as a gap
        between the steps that were played and the lengths of the episodes that ended.
        """
        part = self.between(start, end)
        so_far = self.between(0, end)
        has_settled = so_far.unfinished <= _MOST_UNFINISHED * so_far.steps
        return part.returns if has_settled and abs(part.unfinished) <= _MOST_UNFINISHED * part.steps else SampleStats()
