"""Replay's rows, and how chunks become them.

A row holds an observation, the reward that arrived with it, and the action chosen afterwards. An episode's final
observation has a row of its own, with no action; the next episode's first row has no reward.
"""

import numpy as np

from rollcage.data.chunks import Chunk
from rollcage.data.replay.store import Replay
from rollcage.nets.inputs import Inputs
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Arrays


class RowFormat:
    """The record that holds one row. Each frame is stored once, as the network reads it."""

    def __init__(self, inputs: Inputs, role: Role, stored: np.dtype | None = None, memory: int = 0) -> None:
        """A resumed run keeps the `stored` type of its files, though its lists may now have more slots.

        `memory` is the width of a recurrent actor's state, which each row keeps as it was after that observation.
        """
        self.memory = memory
        codec = ActionCodec(role.action)
        self.mask_leaf = role.mask_leaf if codec.mask_width else None
        self.leaves = {item.name: f"obs{index}" for index, item in enumerate(inputs.items)}
        fields: list[tuple[str, str | np.dtype, tuple[int, ...]]] = [
            ("before", "<i8", ()),  # the number of this seat's previous row, or -1
            ("seat", "<i4", ()),
            ("reward", "<f4", ()),
            ("action", "<f4", (codec.width,)),
            ("first", "?", ()),
            ("last", "?", ()),
            ("terminal", "?", ()),
            ("mask", "?", (codec.mask_width,)),
        ]
        for item in inputs.items:
            dtype = np.dtype(np.float32) if item.leaf.dtype == np.float64 else item.leaf.dtype
            fields.append((self.leaves[item.name], dtype.newbyteorder("<"), item.shape))
        if memory:
            fields.append(("memory", "<f4", (memory,)))
        self.row = np.dtype(fields)
        if stored:  # fields are only ever reached by name
            self.row = np.dtype([(name, stored[name].base, self.row[name].shape) for name in stored.names or ()])

    def observations(self, rows: np.ndarray) -> Arrays:
        return {name: np.ascontiguousarray(rows[field]) for name, field in self.leaves.items()}

    def blank(self, seats: np.ndarray, obs: Arrays) -> np.ndarray:
        """Rows with only these observations. Every action is legal, unless the observation says otherwise."""
        rows = np.zeros(len(seats), self.row)
        rows["seat"] = seats
        for name, field in self.leaves.items():
            rows[field] = obs[name]
        rows["mask"] = obs[self.mask_leaf].reshape(rows["mask"].shape) if self.mask_leaf in obs else True
        return rows

    def read(self, replay: Replay, numbers: np.ndarray, frames: int) -> tuple[Arrays, np.ndarray]:
        """The observations of some rows, with any stacked frames, and the rows themselves."""
        if frames == 1:
            rows = replay.read(numbers)
            return self.observations(rows), rows
        stacks = replay.read_stacks(numbers, frames)
        return self.observations(stacks), stacks[..., -1]


class RowBuilder:
    """Turns chunks into rows. It holds each open episode's latest outcome until it knows whether a move follows."""

    def __init__(self, row_format: RowFormat, seats: int) -> None:
        self._format = row_format
        self._held = np.zeros(seats, row_format.row)
        self._is_open = np.zeros(seats, bool)

    def read(self, chunk: Chunk) -> np.ndarray:
        """New rows, seat by seat and in order."""
        cut = self._held[chunk.abandoned & self._is_open]
        self._is_open &= ~chunk.abandoned

        seats, times = np.nonzero(chunk.valid.T)
        moves = self._moves(chunk, times, seats)
        pieces = chunk.pieces
        outcomes = self._outcomes(chunk)
        waiting = outcomes[~pieces.is_over]
        self._is_open[seats] = False
        self._is_open[waiting["seat"]] = True
        self._held[waiting["seat"]] = waiting

        rows = np.concatenate([moves, outcomes[pieces.is_over], cut])
        # A final observation comes just after its episode's last move, and a cut episode's before any move.
        when = np.concatenate([times, pieces.end[pieces.is_over] + 0.5, -np.ones(len(cut))])
        return rows[np.lexsort((when, rows["seat"]))]

    def _moves(self, chunk: Chunk, times: np.ndarray, seats: np.ndarray) -> np.ndarray:
        """A row for each of these decisions."""
        moves = self._format.blank(seats, {name: chunk.obs[name][times, seats] for name in self._format.leaves})
        moves["action"] = chunk.action[times, seats]
        moves["mask"] = chunk.mask[times, seats]
        moves["first"] = chunk.first[times, seats]
        if width := self._format.memory:  # another learner of the same role may have made the chunk's wider
            moves["memory"] = chunk.extras["memory"][times, seats, :width]
        arrived = np.concatenate([self._held["reward"][None], chunk.reward[:-1]])
        moves["reward"] = np.where(moves["first"], 0, arrived[times, seats])
        return moves

    def _outcomes(self, chunk: Chunk) -> np.ndarray:
        """For each piece, the row that ends its episode if no move follows."""
        pieces = chunk.pieces
        outcomes = self._format.blank(pieces.seat, chunk.after)
        outcomes["reward"] = chunk.reward[pieces.last_rows]
        outcomes["last"] = True
        outcomes["terminal"] = pieces.terminated
        return outcomes
