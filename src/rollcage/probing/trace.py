"""Whether two plays matched, and where they parted."""

import zlib
from bisect import bisect_left

import numpy as np

from rollcage.envs.buffers import NOBODY
from rollcage.spaces.spec import Arrays
from rollcage.workers.tape import COPIES, Tape


class Trace:
    """For each tick, a checksum of all that the game has given so far. It ends at the first fault."""

    def __init__(self, copies: int) -> None:
        """It covers this many of a job's first copies."""
        self.checksums: list[int] = []
        self.is_cut = False
        self._copies = copies

    def add(self, tape: Tape) -> None:
        if self.is_cut:
            return
        ticks = int(tape.ticks_played[: self._copies].min())
        self.is_cut = ticks < len(tape.fields[COPIES]["over"])
        arrays = []
        for role in sorted(tape.fields.keys() - {COPIES}):
            seats = tape.fields[role]["player"].shape[1] // len(tape.ticks_played)
            arrays += _given(tape.fields[role], ticks, seats * self._copies)
        checksum = self.checksums[-1] if self.checksums else 0
        for rows in zip(*arrays, strict=True):
            for row in rows:
                checksum = zlib.crc32(row, checksum)
            self.checksums.append(checksum)

    def first_difference(self, other: "Trace") -> int | None:
        """A tick. None if they matched for as long as both lasted."""
        ticks = min(len(self.checksums), len(other.checksums))
        tick = bisect_left(range(ticks), True, key=lambda at: self.checksums[at] != other.checksums[at])
        return tick if tick < ticks else None


def _given(fields: Arrays, ticks: int, columns: int) -> list[np.ndarray]:
    """Each [tick, column, ...]. What a waiting seat's row holds is left over from earlier, so it is blanked."""
    is_waiting = fields["player"][:ticks, :columns] == NOBODY
    given = []
    for name, array in fields.items():
        is_seen = name == "mask" or name.startswith("obs/")
        if not is_seen and name not in ("reward", "bonus", "ending"):
            continue
        rows = array[:ticks, :columns]
        if is_seen and is_waiting.any():
            rows = rows.copy()
            rows[is_waiting] = 0
        given.append(np.ascontiguousarray(rows))
    return given
