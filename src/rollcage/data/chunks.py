"""What learners and recorders read: each seat's own decisions, one after another."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from rollcage.envs.buffers import NOBODY
from rollcage.envs.rules import TERMINATED
from rollcage.nets.layers import Array
from rollcage.runs.matches import MatchSeed
from rollcage.spaces.spec import Arrays

INFO = "@info"  # recorded infos travel as one more observation leaf, of encoded objects


@dataclass(frozen=True)
class Pieces:
    """A chunk cut into episodes. A piece is the rows that one episode has in the chunk.

    Each field has an entry per piece, listed seat by seat and then by time.
    """

    seat: np.ndarray
    start: np.ndarray  # the time of its first row
    end: np.ndarray  # and of its last
    is_new: np.ndarray  # else it continues what its seat's last chunk left open
    ending: np.ndarray  # 0 if the episode goes on in a later chunk
    episode_length: np.ndarray  # so far, with its rows in earlier chunks

    @classmethod
    def cut(cls, valid: np.ndarray, first: np.ndarray, ending: np.ndarray, earlier: np.ndarray | None = None) -> Self:
        """From a chunk's [time, seat] arrays. `earlier` has the length of each seat's open episode."""
        is_end = ending != 0
        is_end[-1] = True
        is_end[:-1] |= ~valid[1:]
        seat, end = np.divmod(np.flatnonzero((is_end & valid).T), len(valid))  # quicker than `nonzero` on two axes
        start = np.zeros_like(end)
        start[1:] = np.where(seat[1:] == seat[:-1], end[:-1] + 1, 0)
        is_new = first[start, seat]
        length = end + 1 - start
        if earlier is not None:
            length += earlier[seat] * ~is_new
        return cls(seat, start, end, is_new, ending[end, seat], length)

    def __len__(self) -> int:
        return len(self.seat)

    def __getitem__(self, chosen: np.ndarray) -> Self:
        return type(self)(**{name: array[chosen] for name, array in vars(self).items()})

    @property
    def last_rows(self) -> tuple[np.ndarray, np.ndarray]:
        """An index into the chunk's [time, seat] arrays."""
        return self.end, self.seat

    @property
    def length(self) -> np.ndarray:
        return self.end + 1 - self.start

    @property
    def is_over(self) -> np.ndarray:
        return self.ending != 0

    @property
    def terminated(self) -> np.ndarray:
        return (self.ending & TERMINATED) != 0

    @property
    def is_last_of_seat(self) -> np.ndarray:
        return np.concatenate([self.seat[1:], [-1]]) != self.seat


@dataclass
class Chunk:
    """Decisions of one role, as [time, seat]. A seat's rows come first in its column; the rest are padding.

    A row is an observation, the action chosen on seeing it, and all the reward that reached the seat before its next
    decision. Whatever padding holds is finite, and means nothing.
    """

    role: int
    obs: Arrays
    mask: np.ndarray
    action: np.ndarray
    extras: Arrays  # what the actor left for its learner
    reward: np.ndarray
    bonus: np.ndarray | None  # the shaping reward, before its weight
    player: np.ndarray  # NOBODY in padding
    match: np.ndarray
    first: np.ndarray  # the row begins an episode
    ending: np.ndarray  # 0, or TERMINATED or TRUNCATED, perhaps with REPEATED
    pieces: Pieces
    after: Arrays  # [piece, ...]: the observation that follows its last row
    # [seat]: the episode that was open before this chunk will never go on. It ends at that chunk's `after`.
    abandoned: np.ndarray
    # From `info`, by the (time, seat) of an ending.
    numbers: dict[tuple[int, int], dict[str, float]] = field(default_factory=dict)
    # Of each match that has rows here, by id. Only a job that is recorded keeps them.
    seeds: dict[int, MatchSeed] = field(default_factory=dict)

    @property
    def valid(self) -> np.ndarray:
        return self.player != NOBODY

    def share_of(self, player: int, seats: np.ndarray) -> Self:
        """One player's rows, in the columns that it can ever hold. Other players' episodes become padding."""
        if len(seats) == self.player.shape[1] and (self.player[self.pieces.last_rows] == player).all():
            return self
        is_mine = self.player[self.pieces.last_rows] == player
        pieces = self.pieces[is_mine]
        return replace(
            self,
            obs={name: array[:, seats] for name, array in self.obs.items()},
            mask=self.mask[:, seats],
            action=self.action[:, seats],
            extras={name: array[:, seats] for name, array in self.extras.items()},
            reward=self.reward[:, seats],
            bonus=None,
            player=np.where(self.player == player, self.player, NOBODY)[:, seats],
            match=self.match[:, seats],
            first=self.first[:, seats],
            ending=self.ending[:, seats],
            pieces=replace(pieces, seat=np.searchsorted(seats, pieces.seat)),
            after={name: array[is_mine] for name, array in self.after.items()},
            abandoned=self.abandoned[seats],
            numbers={},
        )


def as_rows(array: Array) -> Array:
    """[time, seat, ...] as [time × seat, ...]."""
    return array.reshape(array.shape[0] * array.shape[1], *array.shape[2:])
