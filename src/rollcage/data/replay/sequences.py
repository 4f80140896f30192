"""Draw sequences from replay: stretches of one seat's rows, which may span episodes."""

from collections import deque
from collections.abc import Callable
from typing import Any

import numpy as np

from rollcage.data.replay.segments import LATENTS
from rollcage.data.replay.store import Replay

_MOST_FRESH = 4096  # only a train ratio below 1 lets them pile up


class SequenceSampler:
    """A replay's sequences, each a context row and then `length` more. A sequence is named by its last row."""

    def __init__(self, replay: Replay, length: int) -> None:
        self.replay = replay
        self.length = length
        self._unqueued: dict[int, int] = {}  # rows since its last fresh sequence, by seat
        self._fresh: deque[int] = deque(maxlen=_MOST_FRESH)

    def __len__(self) -> int:
        """A lower bound where rows were lost, since a seat's first rows after each gap end no sequence."""
        unusable = self.length * (1 + self.replay.gaps)
        return sum(max(0, rows - unusable) for rows in self.replay.rows_by_seat.values())

    def add(self, rows: np.ndarray, latents: np.ndarray) -> None:
        for number, seat in enumerate(rows["seat"].tolist(), self.replay.log.end):
            self._unqueued[seat] = self._unqueued.get(seat, 0) + 1
            if self._unqueued[seat] > self.length:  # its last row is the next one's context, so none is left out
                self._fresh.append(number)
                self._unqueued[seat] = 1
        self.replay.add(rows, latents)

    def draw(self, rng: np.random.Generator, count: int, fresh: bool = True) -> np.ndarray:
        """Row numbers as [1 + length, count]: sequences that no batch has had yet, then uniform ones."""
        assert len(self)
        log = self.replay.log
        fresh_count = min(count, len(self._fresh)) if fresh else 0
        queued = [self._fresh.popleft() for _ in range(fresh_count)]
        found = self._whole_sequences(np.array(queued, np.int64))
        while found.shape[1] < count:
            ends = rng.integers(log.start, log.end, 2 * count)
            found = np.concatenate([found, self._whole_sequences(ends)], axis=1)
        return found[:, :count]

    def read(self, numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The rows of some sequences, and the latents of their context rows."""
        return self.replay.read(numbers), self.replay.log.read(LATENTS, numbers[0])

    def refresh(self, numbers: np.ndarray, latents: np.ndarray) -> None:
        """Store what training made of these sequences' rows. It took the context rows as given, so they stay."""
        self.replay.log.write_latents(numbers[1:].ravel(), latents.ravel())

    def save(self, keep: int) -> dict[str, Any]:
        return self.replay.save(keep) | {"fresh": list(self._fresh)}

    def restore(self, saved: dict[str, Any], warn: Callable[[str], None]) -> None:
        self.replay.restore(saved, warn)
        self._fresh.extend(number for number in saved["fresh"] if number < self.replay.log.end)

    def _whole_sequences(self, ends: np.ndarray) -> np.ndarray:
        """Follow the links back, and leave out the sequences that reach past their seat's oldest row."""
        numbers = np.empty((self.length + 1, len(ends)), np.int64)
        numbers[-1] = ends
        for time in range(self.length, 0, -1):
            numbers[time - 1] = self.replay.before(numbers[time])
        return numbers[:, numbers.min(axis=0) >= self.replay.log.start]
