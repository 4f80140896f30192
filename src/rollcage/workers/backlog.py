"""The rollouts that a collector has played unasked, until its trainer comes for them."""

import contextlib
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from rollcage.spaces.spec import Arrays
from rollcage.workers.collector import TapeStorage
from rollcage.workers.heartbeat import Heartbeat
from rollcage.workers.messages import Collected
from rollcage.workers.tape import COPIES, JournalEntry, TapePart

_MOST_BYTES = 2**28  # beyond this the collector waits, since a gap would leave false episodes


class Backlog:
    """A `TapeStorage` in the worker's own memory, in front of the one that the trainer reads. A crash loses it."""

    def __init__(self, storage: TapeStorage) -> None:
        self.rollouts = deque[tuple[TapePart, Collected]]()
        self._shared, self._add_to_shared_journal = storage.open()
        self._own = TapePart(_copy(self._shared), [])
        tape_bytes = sum(array.nbytes for fields in self._shared.values() for array in fields.values())
        self._most = max(1, _MOST_BYTES // tape_bytes)
        self._error: Exception | None = None

    @property
    def has_room(self) -> bool:
        return len(self.rollouts) < self._most and not self._error

    def open(self) -> tuple[dict[int, Arrays], Callable[[JournalEntry], None]]:
        return self._own.fields, self._own.journal.append

    def add(self, answer: Collected) -> None:
        """What is on its own tape now."""
        self.rollouts.append((TapePart(_copy(self._own.fields), list(self._own.journal)), answer))
        self._own.journal.clear()

    @contextlib.contextmanager
    def keeping_errors(self) -> Iterator[None]:
        """Nobody is listening, so an error in a policy waits for the next request."""
        try:
            yield
        except Exception as error:
            self._error = error

    def clear_tape(self, heartbeat: Heartbeat) -> None:
        """So that a crash from here on can't leave the last rollout to be read again."""
        if self._error:
            raise self._error
        self._shared[COPIES]["stop"].fill(0)
        heartbeat.committed = 0

    def hand_over(self, heartbeat: Heartbeat) -> Collected:
        """Put the oldest on the trainer's tape."""
        part, answer = self.rollouts.popleft()
        for role, fields in part.fields.items():
            for name, array in fields.items():
                np.copyto(self._shared[role][name], array)
        for entry in part.journal:
            self._add_to_shared_journal(entry)
        heartbeat.committed = len(part.fields[COPIES]["over"])
        return replace(answer, timing=replace(answer.timing, waiting=len(self.rollouts)))


def _copy(tape: dict[int, Arrays]) -> dict[int, Arrays]:
    return {role: {name: array.copy() for name, array in fields.items()} for role, fields in tape.items()}
