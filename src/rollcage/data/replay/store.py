"""Replay's rows, and the links between them."""

import warnings
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

import numpy as np

from rollcage.data.replay.segments import ROWS, RowsLost, Segments, fields_of, record_of
from rollcage.errors import InputError

FORMAT = 2
NONE = -1  # in place of a row's number
_INDEX = {"before": np.int64, "after": np.int64, "reward": np.float32, "seat": np.int32}


class Replay:
    """Rows of all seats share one log, and each links to its seat's previous one.

    So the number of seats can change between resumes, and a seat that seldom plays takes no room. Links and rewards
    stay in memory even when their rows don't, so following an episode reads nothing. A number whose row is gone
    has no seat, and no link to or from it.
    """

    def __init__(
        self,
        folder: Path,
        row: np.dtype,
        latent: np.dtype | None,
        capacity: int,
        budget: int,
        warn: Callable[[str], None] = warnings.warn,
    ) -> None:
        """`budget` is in bytes. A latent is a record beside each row that training may rewrite."""
        self.capacity = capacity
        self.log = Segments(folder, row, latent, capacity, budget)
        self.rows_by_seat = Counter[int]()
        self.transitions = 0  # rows that have a next one in their episode
        self._types = {"row": fields_of(row), "latent": None if latent is None else fields_of(latent)}
        self._warn = warn
        self._gap_starts = np.zeros(0, np.int64)
        self._index = {name: np.zeros(0, dtype) for name, dtype in _INDEX.items()}  # of the rows from `_base` on
        self._base = 0
        self._newest: dict[int, int] = {}  # by seat

    @classmethod
    def over(cls, rows: np.ndarray, latents: np.ndarray | None, folder: Path) -> Self:
        """Reads rows that are linked already, where they are. It is never added to or saved."""
        replay = cls(folder, rows.dtype, None if latents is None else latents.dtype, len(rows), budget=0)
        replay.log.adopt(rows, latents)
        replay._take_in(0, rows)
        return replay

    def __len__(self) -> int:
        return self.rows_by_seat.total()

    @property
    def span(self) -> int:
        """How many numbers the log covers, with those of rows that are gone."""
        return self.log.end - self.log.start

    @property
    def gaps(self) -> int:
        """Stretches of rows that are gone, with others before them."""
        return int((self._gap_starts > self.log.start).sum())

    def add(self, rows: np.ndarray, latents: np.ndarray | None = None) -> None:
        """Append rows, and forget the oldest that the capacity or the disk has no room for."""
        log = self.log
        newest_segment = log.end // log.size
        before = []
        for number, seat in enumerate(rows["seat"].tolist(), log.end):
            before.append(self._newest.get(seat, NONE))
            self._newest[seat] = number
        rows["before"] = before
        self._take_in(log.end, rows)
        log.append(rows, latents)
        while self.span > self.capacity and self.span > log.size:
            self._drop_oldest_segment()
        while log.end // log.size > newest_segment and log.outgrows_disk:
            self._drop_oldest_segment()
            log.delete_dropped()
            self._warn(
                f"Replay in {log.folder} has half of the room on its disk, so it forgets its oldest steps early."
            )

    def read(self, numbers: np.ndarray) -> np.ndarray:
        try:
            return self.log.read(ROWS, numbers)
        except RowsLost:
            held = len(self)
            self.log.drop_missing()
            self._unlink_gaps()
            self._warn(self._loss(held - len(self)))
            raise

    def read_stacks(self, numbers: np.ndarray, count: int) -> np.ndarray:
        """[..., count]: the rows up to each, oldest first. Those from before its episode are zeros."""
        stack = [numbers]
        is_shown = [np.ones(numbers.shape, bool)]
        for _ in range(count - 1):
            before = self.before(stack[0])
            is_shown.insert(0, is_shown[0] & (before >= self.log.start))
            is_shown[0] &= self.after(np.maximum(before, self.log.start)) == stack[0]
            stack.insert(0, np.where(is_shown[0], before, stack[0]))
        rows = self.read(np.stack(stack, axis=-1))
        rows[~np.stack(is_shown, axis=-1)] = np.zeros((), rows.dtype)
        return rows

    def before(self, numbers: np.ndarray) -> np.ndarray:
        """Each row's previous one in its seat, of whatever episode. Where that is gone, a number below the log's."""
        return self._index["before"][np.maximum(numbers, self.log.start) - self._base]

    def after(self, numbers: np.ndarray) -> np.ndarray:
        """Each row's next one in its episode, or NONE."""
        return self._index["after"][numbers - self._base]

    def reward(self, numbers: np.ndarray) -> np.ndarray:
        return self._index["reward"][numbers - self._base]

    def save(self, keep: int) -> dict[str, Any]:
        return {"format": FORMAT, "log": self.log.save(keep), **self._types}

    def restore(self, saved: dict[str, Any], warn: Callable[[str], None]) -> None:
        log = self.log
        if saved["format"] > FORMAT:
            problem = f"{log.folder} has format version {saved['format']}; this Rollcage reads up to {FORMAT}."
            raise InputError(f"{problem}\n  Upgrade Rollcage.")
        lost = log.restore(saved["log"])
        self._base = log.start
        self._index = {name: np.full(self.span, NONE, dtype) for name, dtype in _INDEX.items()}
        for stretch in log.stretches():
            rows = self.read(np.arange(stretch.start, stretch.stop))
            self._newest.update(zip(rows["seat"].tolist(), stretch, strict=True))
            self._take_in(stretch.start, rows)
        self._unlink_gaps()
        if lost:
            warn(self._loss(lost))

    def _loss(self, rows: int) -> str:
        return f"Files in {self.log.folder} are missing or damaged. Replay lost {rows:,} rows and keeps {len(self):,}."

    def _unlink_gaps(self) -> None:
        start = self.log.start
        index = {name: array[start - self._base :][: self.span] for name, array in self._index.items()}
        is_gone = np.ones(self.span, bool)
        for stretch in self.log.stretches():
            is_gone[stretch.start - start : stretch.stop - start] = False
        index["seat"][is_gone] = NONE
        for links in (index["before"], index["after"]):
            leads_to_gone = (links >= start) & is_gone[np.maximum(links - start, 0)]
            links[is_gone | leads_to_gone] = NONE
        self._newest = {seat: row for seat, row in self._newest.items() if row >= start and not is_gone[row - start]}
        self._gap_starts = start + 1 + np.flatnonzero(is_gone[1:] & ~is_gone[:-1])
        self.rows_by_seat = Counter(index["seat"][~is_gone].tolist())
        self.transitions = int((index["after"] != NONE).sum())

    def _take_in(self, start: int, rows: np.ndarray) -> None:
        """Index rows that are numbered from `start`."""
        self._make_room(start, len(rows))
        places = slice(start - self._base, start - self._base + len(rows))
        before = rows["before"]
        self._index["before"][places] = before
        self._index["reward"][places] = rows["reward"]
        self._index["seat"][places] = rows["seat"]
        self._index["after"][places] = NONE
        continues = np.flatnonzero(~rows["first"] & (before >= self.log.start))
        self._index["after"][before[continues] - self._base] = start + continues
        self.transitions += len(continues)
        self.rows_by_seat.update(rows["seat"].tolist())

    def _make_room(self, start: int, count: int) -> None:
        if start + count <= self._base + len(self._index["before"]):
            return
        for name, array in self._index.items():
            kept = array[self.log.start - self._base : start - self._base]
            self._index[name] = np.concatenate([kept, np.zeros(len(kept) // 2 + count, array.dtype)])
        self._base = self.log.start

    def _drop_oldest_segment(self) -> None:
        places = self.log.start - self._base + np.arange(self.log.size)
        seats = self._index["seat"][places]
        self.rows_by_seat.subtract(seats[seats != NONE].tolist())
        self.transitions -= int((self._index["after"][places] != NONE).sum())
        self.log.drop_oldest()


def stored_types(saved: dict[str, Any]) -> tuple[np.dtype, np.dtype | None]:
    """The types of the rows and of the latents in the files that `Replay.save` described."""
    return record_of(saved["row"]), record_of(saved["latent"]) if saved["latent"] else None
