"""Find the truncations that are really losses, so that they are learned as terminations.

A learner values what would have followed a truncation. That is right for a limit on time, which cuts play at
observations like any others. A loss ends it where play never goes on: beyond the range of some number, or at an
observation or a reward of its own. A clock does that too, but always after as many steps.
"""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from rollcage.data.chunks import Chunk
from rollcage.envs.rules import TERMINATED, TRUNCATED
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Arrays

_FEWEST_MATCHES = 10
_LARGEST_LEAF = 512  # numbers; a picture would cost too much to scan
_BUCKETS = 2048  # that whole observations are hashed into
_REWARD = _BUCKETS  # the column that follows them


@dataclass
class Lengths:
    """Of some truncated episodes, one from each match."""

    count: int = 0
    shortest: int = 0
    longest: int = 0

    def add(self, lengths: list[int]) -> None:
        if lengths:
            self.shortest = min(self.shortest or lengths[0], *lengths)
            self.longest = max(self.longest, *lengths)
            self.count += len(lengths)

    @property
    def vary(self) -> bool:
        """By more than turns or repeated actions make a fixed limit vary."""
        return self.count >= _FEWEST_MATCHES and self.longest >= 1.25 * self.shortest + 2


@dataclass
class Boundary:
    """A value that one feature has reached only at truncations."""

    value: float
    lengths: Lengths = field(default_factory=Lengths)


@dataclass
class TruncationState:
    """What one role's truncations have shown. A checkpoint stores it."""

    lengths: Lengths = field(default_factory=Lengths)
    at_longest: int = 0  # how many of them came close to the longest so far, as a fixed limit's do
    boundaries: dict[int, Boundary] = field(default_factory=dict)  # by feature
    other_rewards: float = 0.0  # the sum over all steps but truncated ones
    losses: int = 0  # truncations at a boundary, which are learned as terminations
    unclear: int = 0  # the rest at a boundary: they may be wins, or ways out of a game whose steps cost


class LossDetector:
    """Reads each chunk of one role, in order."""

    def __init__(self, role: Role, state: TruncationState) -> None:
        self.state = state
        self._leaves = [leaf.name for leaf in role.observation.leaves if leaf.size <= _LARGEST_LEAF]
        self._highest: np.ndarray | None = None  # of each feature, where play went on

    def with_losses_terminated(self, chunk: Chunk) -> Chunk:
        """The same chunk, unless it has any."""
        pieces = chunk.pieces
        if not len(pieces):
            return chunk
        (truncated,) = (pieces.ending & TRUNCATED).nonzero()
        if not len(truncated) and not self.state.lengths.vary:
            return chunk
        last_rows = pieces.end[truncated], pieces.seat[truncated]
        one_per_match = list({match: index for index, match in enumerate(chunk.match[last_rows].tolist())}.values())
        counted = pieces.episode_length[truncated[one_per_match]].tolist()
        state = self.state
        state.lengths.add(counted)
        state.at_longest += sum(length >= 0.8 * state.lengths.longest - 2 for length in counted)
        if not state.lengths.vary:  # which spares most games the rest
            return chunk

        highest = self._note_play(chunk)
        if not len(truncated):
            return chunk
        rewards = chunk.reward[last_rows]
        finals = _features(self._numbers(chunk.after, truncated), rewards)
        is_beyond = finals > highest
        self._note_boundaries(finals[one_per_match], is_beyond[one_per_match], np.array(counted))
        known = [feature for feature, boundary in state.boundaries.items() if boundary.lengths.vary]
        is_at_boundary = is_beyond[:, known].any(axis=1)

        places = zip(*(axis.tolist() for axis in last_rows), strict=True)
        is_success = np.array([bool(chunk.numbers.get(place, {}).get("is_success")) for place in places])
        # Where steps cost, a termination would make losing pay. And a win may be truncated to keep it worth having.
        is_loss = is_at_boundary & ~is_success & ~is_beyond[:, _REWARD] & (state.other_rewards >= 0)
        state.losses += int(is_loss.sum())
        state.unclear += int((is_at_boundary & ~is_loss).sum())
        return _terminated(chunk, truncated[is_loss]) if is_loss.any() else chunk

    def _note_play(self, chunk: Chunk) -> np.ndarray:
        """Raise the features' highest values, and drop each boundary that play has gone on from."""
        valid = chunk.valid
        pieces = chunk.pieces
        seen = np.concatenate([self._numbers(chunk.obs, valid), self._numbers(chunk.after, ~pieces.is_over)])
        rewards = chunk.reward[valid & (chunk.ending == 0)]
        highest = np.concatenate(
            [
                np.bincount(_bucket(seen), minlength=_BUCKETS) > 0,
                [rewards.max(initial=-np.inf), -rewards.min(initial=np.inf)],
                seen.max(axis=0),
                -seen.min(axis=0),
            ]
        )
        self._highest = highest = highest if self._highest is None else np.maximum(highest, self._highest)
        state = self.state
        state.other_rewards += float(rewards.sum() + chunk.reward[pieces[pieces.terminated].last_rows].sum())
        state.boundaries = {
            feature: boundary
            for feature, boundary in state.boundaries.items()
            if feature < len(highest) and highest[feature] < boundary.value
        }
        return highest

    def _note_boundaries(self, finals: np.ndarray, is_beyond: np.ndarray, lengths: np.ndarray) -> None:
        for feature in np.flatnonzero(is_beyond.any(axis=0)).tolist():
            beyond = is_beyond[:, feature]
            nearest = float(finals[beyond, feature].min())
            boundary = self.state.boundaries.setdefault(feature, Boundary(nearest))
            if not boundary.lengths.vary:  # later, a time-out just short of it would have it dropped
                boundary.value = min(boundary.value, nearest)
            boundary.lengths.add(lengths[beyond].tolist())

    def _numbers(self, obs: Arrays, rows: np.ndarray) -> np.ndarray:
        """[row, number]."""
        count = int(rows.sum()) if rows.dtype == bool else len(rows)
        leaves = [obs[name][rows] for name in self._leaves]
        columns = [leaf.reshape(count, math.prod(leaf.shape[1:])) for leaf in leaves]
        return np.concatenate([np.zeros((count, 0)), *columns], axis=1, dtype=np.float32)


def _features(numbers: np.ndarray, rewards: np.ndarray) -> np.ndarray:
    """[row, feature]. Each number comes with both signs, so that any boundary is an upper one."""
    in_bucket = _bucket(numbers)[:, None] == np.arange(_BUCKETS)
    return np.column_stack([in_bucket, rewards, -rewards, numbers, -numbers])


def _bucket(numbers: np.ndarray) -> np.ndarray:
    """Multiply-shift hashing of each row's bits."""
    factors = np.random.PCG64(0).random_raw(numbers.shape[1])
    return ((numbers.view(np.uint32) @ factors) >> np.uint64(32)).astype(np.int64) % _BUCKETS


def _terminated(chunk: Chunk, chosen: np.ndarray) -> Chunk:
    """`chosen` are truncated pieces."""
    ending = chunk.ending.copy()
    ending[chunk.pieces[chosen].last_rows] ^= TRUNCATED | TERMINATED
    return replace(chunk, ending=ending, pieces=replace(chunk.pieces, ending=ending[chunk.pieces.last_rows]))
