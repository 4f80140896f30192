"""Which rows go into which gradient step. Drawn in NumPy, where a shuffle costs nothing to compile."""

import math

import numpy as np


class Minibatches:
    """A minibatch is a set of sequences: runs of one seat's rows. Without memory, each is one row long."""

    def __init__(self, ticks: int, seats: int, length: int, size: int, epochs: int, rows_per_part: int | None) -> None:
        length = min(length, ticks, size)
        starts = np.arange(0, ticks, length)
        times = (starts[:, None] + np.arange(length))[:, None, :]  # [start, seat, time]
        rows = np.where(times < ticks, times * seats + np.arange(seats)[:, None], -1)
        self._sequences = rows.reshape(-1, length).astype(np.int32)
        self._epochs, self._most = epochs, min(size // length, len(self._sequences))
        parts = math.ceil(self._most / max(1, rows_per_part // length)) if rows_per_part else 1
        # [minibatch, part, time, sequence]
        self.shape = (
            epochs * math.ceil(len(self._sequences) / self._most),
            parts,
            length,
            math.ceil(self._most / parts),
        )

    def draw(self, rng: np.random.Generator, valid: np.ndarray) -> tuple[np.ndarray, int]:
        """Row numbers in `self.shape`, with -1 for none, and how many minibatches are in use.

        Each epoch shows every sequence that has a valid row exactly once, in minibatches of even size.
        """
        sequences = self._sequences
        if not valid.all():
            sequences = sequences[np.append(valid, False)[sequences].any(axis=1)]
        _, parts, length, width = self.shape
        count = math.ceil(len(sequences) / self._most)
        dealt = np.full((self._epochs, parts * width * count, length), -1, np.int32)
        for epoch in dealt:
            epoch[: len(sequences)] = sequences.take(rng.permutation(len(sequences)), axis=0)
        order = np.full(self.shape, -1, np.int32)
        # Dealt round like cards, so that any shortfall is spread over all minibatches.
        hands = dealt.reshape(self._epochs, parts, width, count, length).transpose(0, 3, 1, 4, 2)
        order[: self._epochs * count] = hands.reshape(-1, parts, length, width)
        return order, self._epochs * count
