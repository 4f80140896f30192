"""Draw minibatches of demonstrations for cloning: every step once, before any is repeated."""

import heapq
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rollcage.data.demos import DemoDataset, Split, ranges
from rollcage.nets.layers import Array, Params

_PADDING = -1  # in place of a row's number


class DemoBatch(NamedTuple):
    """Minibatches, as [minibatch, time, sequence, ...]."""

    obs: Params  # with any stacked frames
    mask: Array
    action: Array
    first: Array  # the row begins an episode
    scored: Array  # else the row is padding, or only warms the memory


class Epoch(NamedTuple):
    """One pass over a split, as [minibatch, time, sequence]."""

    order: np.ndarray  # row numbers
    scored: np.ndarray


class DemoSampler:
    """Its minibatches hold up to `size` rows, in sequences of up to `length` if the network has memory."""

    def __init__(self, demos: DemoDataset, training: Split, size: int, length: int | None) -> None:
        self._demos = demos
        self._replay = demos.as_replay()
        self._training = training
        self._length = length and min(length, size, int((training.stops - training.starts).max()))
        self.sequences = min(size // self._length, len(training.starts)) if self._length else min(size, training.size)
        self.size = self.sequences * (self._length or 1)
        nothing = np.zeros((0, self._length or 1, self.sequences), int)
        self._queued = Epoch(nothing, scored=nothing > 0)

    def epoch(self, rng: np.random.Generator, split: Split, count: int) -> Iterator[tuple[DemoBatch, int]]:
        """Batches of `count` minibatches, so that nothing is compiled twice, and how many of each are real."""
        order, scored = shuffled(rng, split, self.sequences, self._length)
        for start in range(0, len(order), count):
            chosen = np.arange(start, start + count).clip(max=len(order) - 1)
            yield self._gather(order[chosen], scored[chosen]), min(count, len(order) - start)

    def peek(self, rng: np.random.Generator, count: int) -> DemoBatch:
        """The next minibatches of endless epochs. Only `advance` uses them up, so memory runs on without a gap."""
        epochs = [self._queued]
        queued = len(self._queued.order)
        while queued < count:
            epochs.append(shuffled(rng, self._training, self.sequences, self._length))
            queued += len(epochs[-1].order)
        if len(epochs) > 1:
            self._queued = Epoch(*map(np.concatenate, zip(*epochs, strict=True)))
        return self._gather(self._queued.order[:count], self._queued.scored[:count])

    def advance(self, count: int) -> None:
        self._queued = Epoch(self._queued.order[count:], self._queued.scored[count:])

    def _gather(self, order: np.ndarray, scored: np.ndarray) -> DemoBatch:
        obs, rows = self._demos.row_format.read(self._replay, order.clip(min=0), self._demos.frames)
        mask, action, first = (np.ascontiguousarray(rows[name]) for name in ("mask", "action", "first"))
        return DemoBatch(obs, mask, action, first, scored)


def shuffled(rng: np.random.Generator, split: Split, sequences: int, length: int | None) -> Epoch:
    """With a `length`, each sequence plays whole episodes one after another, so that memory can run on through them."""
    return _shuffled_episodes(rng, split, sequences, length) if length else _shuffled_rows(rng, split, sequences)


def _shuffled_rows(rng: np.random.Generator, split: Split, sequences: int) -> Epoch:
    rows = rng.permutation(split.rows())
    padding = np.full(-len(rows) % sequences, _PADDING)
    order = np.append(rows, padding).reshape(sequences, 1, -1).T
    return Epoch(order, scored=order != _PADDING)


def _shuffled_episodes(rng: np.random.Generator, split: Split, sequences: int, length: int) -> Epoch:
    episodes = rng.permutation(len(split.starts))
    starts = split.starts[episodes]
    stops = split.stops[episodes]
    lengths = stops - starts
    start_times, columns = _schedule(lengths, sequences)
    stop_times = start_times + lengths

    rows = ranges(starts, stops)
    places = ranges(start_times, stop_times), columns.repeat(lengths)
    minibatches = math.ceil(stop_times.max() / length)
    order = np.full((minibatches * length, sequences), _PADDING)
    order[places] = rows
    scored = np.zeros(order.shape, bool)
    scored[places] = rows >= split.scored_from[episodes].repeat(lengths)
    return Epoch(order.reshape(-1, length, sequences), scored.reshape(-1, length, sequences))


def _schedule(lengths: np.ndarray, sequences: int) -> np.ndarray:
    """The episodes' start times and their sequences, when each in turn joins the sequence that ends soonest."""
    ends = [(0, sequence) for sequence in range(sequences)]  # a heap
    places = []
    for steps in lengths.tolist():
        time, sequence = ends[0]
        places.append((time, sequence))
        heapq.heapreplace(ends, (time + steps, sequence))
    return np.array(places).T
