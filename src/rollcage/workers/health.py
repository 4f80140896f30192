"""When to rebuild a failed copy, with which seed, and when to give up."""

import time
from collections import Counter
from collections.abc import Sequence

import numpy as np

from rollcage.collect.job import Fault
from rollcage.collect.tape import COPIES
from rollcage.errors import RunError
from rollcage.spaces.spec import Arrays

# A copy has made progress once it ends an episode or lives this many steps.
PROGRESS_STEPS = 64
FIRST_DELAY, LONGEST_DELAY = 0.25, 30.0

_Unit = int | range  # a copy, or the copies of one worker


class Health:
    def __init__(self, retries: int, patience: float) -> None:
        self._retries, self._patience = retries, patience
        self._streaks = Counter[_Unit]()  # failures since the last progress
        self._due: dict[_Unit, float] = {}
        self._lives, self._ages = Counter[int](), Counter[int]()
        self._has_worked, self._failing_since = False, 0.0
        self._last_fault: Fault | None = None

    def restart(self) -> None:
        """A new job: seeds begin again."""
        self._lives.clear()
        self._ages.clear()

    def next_seed(self, base: Sequence[int], copy: int) -> int:
        """Below 2**31, which any engine takes."""
        self._lives[copy] += 1
        return int(np.random.SeedSequence([copy, self._lives[copy], *base]).generate_state(1)[0] >> 1)

    def is_due(self, unit: _Unit) -> bool:
        return self._due.get(unit, 0.0) <= time.monotonic()

    def played(self, copies: range, tape: dict[int, Arrays]) -> None:
        for slot, stop in enumerate(tape[COPIES]["stop"][0].tolist()):
            self._ages[copies[slot]] += stop
            if stop and (self._ages[copies[slot]] >= PROGRESS_STEPS or _ended_any(tape, slot, len(copies), stop)):
                self._has_worked = True
                self._streaks.pop(copies[slot], None)
                self._streaks.pop(copies, None)

    def failed(self, copies: range, faults: Sequence[Fault], whole_worker: bool) -> None:
        if not self._streaks[copies]:
            self._failing_since = time.monotonic()
        self._streaks[copies] += 1
        self._last_fault = faults[-1]
        for fault in faults:
            self._streaks[fault.copy] += 1
            self._back_off(fault.copy)
        if whole_worker:
            self._back_off(copies)
        for copy in copies if whole_worker else [fault.copy for fault in faults]:
            self._ages[copy] = 0

    def check_alive(self, workers: Sequence[range], game: str) -> None:
        """Raise once every worker has been failing for long enough."""
        if not self._last_fault or (failures := min(self._streaks[copies] for copies in workers)) < self._retries:
            return
        if self._has_worked and time.monotonic() - self._failing_since < self._patience:
            return
        raise RunError(f"{game} failed {failures} times in a row with no progress.\n{self._last_fault.describe(game)}")

    def _back_off(self, unit: _Unit) -> None:
        """The first retry is at once; most faults are one-offs."""
        streak = min(self._streaks[unit], 16)
        self._due[unit] = time.monotonic() + (streak > 1) * min(LONGEST_DELAY, FIRST_DELAY * 2.0 ** (streak - 2))


def _ended_any(tape: dict[int, Arrays], slot: int, copies: int, stop: int) -> bool:
    endings = (fields["ending"][:stop] for role, fields in tape.items() if role != COPIES)
    return any(ending.reshape(stop, copies, -1)[:, slot].any() for ending in endings)
