"""Replay's storage: a log of numbered rows, cut into segments that each have their own files.

`N.rows` only ever grows, so a checkpoint needs just a count and checksums to name its own part of the log.
A segment may hold fewer rows than it has numbers: none if its file was lost, or some if a resume widened the rows.
`N.latents`, if rows have any, is a cache that training rewrites; whatever is missing from it reads as zeros.
"""

import contextlib
import math
import os
import shutil
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from rollcage.files import DiskError, sync_folder, writing

ROWS = "rows"
LATENTS = "latents"
_SEGMENT_BYTES = 8 * 2**20
_FEWEST_SEGMENTS = 8
_REFRESH_BYTES = 64 * 2**20  # of latents rewritten at each checkpoint, taking segments in turn


class RowsLost(DiskError):
    """Some rows that were asked for are gone, with their file. Replay forgets them, so a learner can draw again."""


@dataclass
class _Segment:
    """A stretch of the log: its rows and latents, and how much of it is on disk."""

    arrays: dict[str, np.ndarray] | None  # its part of the ring; None once it is only on disk
    stored: np.dtype  # the type of the rows in its file
    count: int = 0
    saved: int = 0  # rows that are durable
    checksum: int = 0  # of those


class Segments:
    """Holds the rows from `start` up to `end`. The newest segments stay in memory, as many as fit the budget.

    Those take turns in one array, the ring, so that reading any of their rows is a single gather.
    """

    def __init__(self, folder: Path, row: np.dtype, latent: np.dtype | None, capacity: int, budget: int) -> None:
        self.folder = folder
        self._dtypes = {ROWS: row} if latent is None else {ROWS: row, LATENTS: latent}
        self._capacity = capacity
        self._budget = budget
        self._row_bytes = sum(dtype.itemsize for dtype in self._dtypes.values())
        self.size = max(1, min(_SEGMENT_BYTES // self._row_bytes, capacity // _FEWEST_SEGMENTS))  # rows in a segment
        self.start = 0
        self.end = 0
        self._segments: dict[int, _Segment] = {}
        self._starts: list[int] = []  # at the latest saves, any of which a resume may go back to
        self._refreshed = 0
        self._rings = self._empty_rings()

    @property
    def bytes_in_memory(self) -> int:
        return sum(segment.arrays is not None for segment in self._segments.values()) * self.size * self._row_bytes

    @property
    def outgrows_disk(self) -> bool:
        """Whether it needs more than half of the room that the disk has for it."""
        segments = self._segments.values()
        folder = next(each for each in (self.folder, *self.folder.parents) if each.exists())
        room = shutil.disk_usage(folder).free + sum(each.saved for each in segments) * self._row_bytes
        return len(segments) > _FEWEST_SEGMENTS and sum(each.count for each in segments) * self._row_bytes > room / 2

    def stretches(self) -> list[range]:
        """The numbers of the rows that it holds, by segment."""
        return [range(index * self.size, index * self.size + each.count) for index, each in self._segments.items()]

    def adopt(self, rows: np.ndarray, latents: np.ndarray | None) -> None:
        """Make these arrays, without a copy, the only segment of an empty log."""
        self.size = self.end = len(rows)
        self._rings = {ROWS: rows} if latents is None else {ROWS: rows, LATENTS: latents}
        self._segments[0] = _Segment(self._rings, rows.dtype, len(rows))

    def append(self, rows: np.ndarray, latents: np.ndarray | None = None) -> None:
        while len(rows):
            index, offset = divmod(self.end, self.size)
            if not offset:
                self._spill(index)
                self._segments[index] = _Segment(self._part_of_rings(index), self._dtypes[ROWS])
            arrays = self._segments[index].arrays
            count = min(len(rows), self.size - offset)
            assert arrays
            _raw(arrays[ROWS])[offset : offset + count] = _raw(rows[:count])
            rows = rows[count:]
            if latents is not None:
                arrays[LATENTS][offset : offset + count] = latents[:count]
                latents = latents[count:]
            self._segments[index].count += count
            self.end += count

    def drop_oldest(self) -> None:
        """Its files stay for as long as a checkpoint may need them."""
        del self._segments[self.start // self.size]
        self.start += self.size

    def delete_dropped(self) -> None:
        """Without waiting for the checkpoints that name them to go. A resume from those loses only these rows."""
        self._delete_outside(self.start // self.size, self.end // self.size)

    def drop_missing(self) -> None:
        """Empty every segment that is only on disk, and whose file is gone or cut short."""
        for index, segment in self._segments.items():
            if not segment.arrays and not self._has_file(index):
                self._segments[index] = _Segment(None, self._dtypes[ROWS])

    def read(self, kind: str, numbers: np.ndarray) -> np.ndarray:
        ring = self._rings[kind]
        found = _raw(ring).take(numbers.ravel() % len(ring), axis=0).view(ring.dtype)[:, 0]
        for index, places, offsets in self._on_disk(numbers.ravel()):
            _raw(found)[places] = _raw(self._read_file(index, kind, offsets))
        return found.reshape(numbers.shape)

    def write_latents(self, numbers: np.ndarray, latents: np.ndarray) -> None:
        ring = self._rings[LATENTS]
        is_resident = numbers >= self._first_resident
        _raw(ring)[numbers[is_resident] % len(ring)] = _raw(latents)[is_resident]
        for index, places, offsets in self._on_disk(numbers):
            with self._open(index, LATENTS) as file:
                for place, offset in zip(places.tolist(), offsets.tolist(), strict=True):
                    file.seek(offset * latents.itemsize)
                    file.write(latents[place].tobytes())

    def save(self, keep: int) -> dict[str, Any]:
        """Make every row durable, and return what `restore` needs. The last `keep` saves stay restorable too."""
        resident = [index for index, segment in self._segments.items() if segment.arrays]
        resident.sort(key=lambda index: index <= self._refreshed)
        latent_bytes = self._row_bytes - self._dtypes[ROWS].itemsize
        turns = max(1, _REFRESH_BYTES // max(1, self.size * latent_bytes))
        for turn, index in enumerate(resident):
            self._flush(index, with_latents=turn < turns)
        self._refreshed = resident[:turns][-1] if resident else 0
        self._starts = [*self._starts[-keep:], self.start]
        self._delete_outside(min(self._starts) // self.size, self.end // self.size)
        types = list(dict.fromkeys(segment.stored for segment in self._segments.values()))
        return {
            "size": self.size,
            "starts": self._starts,
            "end": self.end,
            "types": [fields_of(each) for each in types],
            "segments": [[each.saved, each.checksum, types.index(each.stored)] for each in self._segments.values()],
        }

    def restore(self, saved: dict[str, Any]) -> int:
        """Go back to a save. Returns how many rows were lost, with files that are missing or damaged."""
        self.size = saved["size"]
        self._rings = self._empty_rings()
        self._starts = saved["starts"]
        self.end = saved["end"]
        self.start = self._starts[-1]
        types = [record_of(fields) for fields in saved["types"]]
        lost = 0
        for index, (count, checksum, stored) in enumerate(saved["segments"], self.start // self.size):
            segment = _Segment(None, types[stored], count, count, checksum)
            if not self._is_intact(index, segment):
                lost += count
                segment = _Segment(None, self._dtypes[ROWS])
            self._segments[index] = segment
        newest = self._segments.get(self.end // self.size)
        if newest and (not newest.count or newest.stored != self._dtypes[ROWS]):  # it can take no more rows
            self.end = math.ceil(self.end / self.size) * self.size
        for index in list(self._segments)[-self._most_resident :]:
            self._load(index)
        return lost

    @property
    def _most_resident(self) -> int:
        return max(1, min(self._budget // (self.size * self._row_bytes), self._capacity // self.size + 2))

    @property
    def _first_resident(self) -> int:
        return (math.ceil(self.end / self.size) - self._most_resident) * self.size

    def _load(self, index: int) -> None:
        segment = self._segments[index]
        segment.arrays = self._part_of_rings(index)
        for kind, array in segment.arrays.items() if segment.count else ():
            stored = np.zeros(segment.count, segment.stored if kind == ROWS else array.dtype)
            with self._open(index, kind) as file:
                file.readinto(_raw(stored))  # type: ignore[attr-defined]
            _raw(array)[: segment.count] = _raw(_widened(stored, array.dtype))

    def _read_file(self, index: int, kind: str, offsets: np.ndarray) -> np.ndarray:
        dtype = self._dtypes[kind]
        found = np.zeros(len(offsets), self._segments[index].stored if kind == ROWS else dtype)
        length = 0
        with self._open(index, kind) as file:
            for offset, record in zip(offsets.tolist(), _raw(found), strict=True):
                file.seek(offset * found.itemsize)
                length += file.readinto(record)  # type: ignore[attr-defined]
        if kind == ROWS and length < found.nbytes:
            raise RowsLost(f"{self._path(index, kind)} was deleted or cut short.\n  Resume to go on without its rows.")
        return _widened(found, dtype)

    def _empty_rings(self) -> dict[str, np.ndarray]:
        """They take memory only as they are filled."""
        return {kind: np.zeros(self._most_resident * self.size, dtype) for kind, dtype in self._dtypes.items()}

    def _part_of_rings(self, index: int) -> dict[str, np.ndarray]:
        start = index % self._most_resident * self.size
        return {kind: ring[start : start + self.size] for kind, ring in self._rings.items()}

    def _on_disk(self, numbers: np.ndarray) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
        """Each segment outside the ring that holds some of these rows, with their places here and in it."""
        for index in np.unique(numbers[numbers < self._first_resident] // self.size).tolist():
            places = np.flatnonzero(numbers // self.size == index)
            yield index, places, numbers[places] % self.size

    def _spill(self, newest: int) -> None:
        index = newest - self._most_resident
        if index in self._segments:
            self._flush(index, with_latents=True)
            self._segments[index].arrays = None

    def _flush(self, index: int, with_latents: bool) -> None:
        segment = self._segments[index]
        count = segment.count
        assert segment.arrays
        if not self._has_file(index):  # it was deleted, but its rows are still here
            segment.stored = self._dtypes[ROWS]
            segment.saved = segment.checksum = 0
        has_new_rows = count > segment.saved
        if has_new_rows:
            self._write_rows(index, segment.arrays[ROWS][segment.saved : count])
        if LATENTS in self._dtypes and (has_new_rows or with_latents):
            with self._open(index, LATENTS) as file:
                file.write(_raw(segment.arrays[LATENTS][:count]).data)

    def _write_rows(self, index: int, rows: np.ndarray) -> None:
        """Make the rows that follow a segment's saved ones durable."""
        segment = self._segments[index]
        data = _raw(rows).data
        with self._open(index, ROWS) as file:
            file.seek(segment.saved * rows.itemsize)  # over anything that a killed run wrote after its checkpoint
            file.write(data)
            file.truncate()
            file.flush()
            os.fsync(file.fileno())
            if not segment.saved:
                for folder in (self.folder, *self.folder.parents[:2]):
                    sync_folder(folder)
        segment.saved += len(rows)
        segment.checksum = zlib.crc32(data, segment.checksum)

    def _has_file(self, index: int) -> bool:
        """One that is long enough for its saved rows."""
        segment = self._segments[index]
        try:
            return self._path(index, ROWS).stat().st_size >= segment.saved * segment.stored.itemsize
        except FileNotFoundError:
            return not segment.saved

    def _is_intact(self, index: int, segment: _Segment) -> bool:
        length = segment.saved * segment.stored.itemsize
        try:
            data = self._path(index, ROWS).read_bytes()[:length]
        except OSError:
            return not length
        return len(data) == length and zlib.crc32(data) == segment.checksum

    def _delete_outside(self, lowest: int, highest: int) -> None:
        for kind in self._dtypes:
            for path in self.folder.glob(f"*.{kind}"):
                if path.stem.isdecimal() and not lowest <= int(path.stem) <= highest:
                    with contextlib.suppress(OSError):  # the next save tries again
                        path.unlink()

    def _path(self, index: int, kind: str) -> Path:
        return self.folder / f"{index:08d}.{kind}"

    @contextlib.contextmanager
    def _open(self, index: int, kind: str) -> Iterator[BinaryIO]:
        path = self._path(index, kind)
        with writing(path):
            if not path.exists():
                self.folder.mkdir(parents=True, exist_ok=True)
                path.touch()
            with path.open("r+b") as file:
                yield file


def record_of(fields: list[list[Any]]) -> np.dtype:
    return np.dtype([(name, dtype, tuple(shape)) for name, dtype, shape in fields])


def fields_of(record: np.dtype) -> list[list[Any]]:
    return [[name, record[name].base.str, list(record[name].shape)] for name in record.names or ()]


def _widened(records: np.ndarray, dtype: np.dtype) -> np.ndarray:
    """As a type whose lists may have more slots, which are empty."""
    if records.dtype == dtype:
        return records
    wider = np.zeros(len(records), dtype)
    for name in dtype.names or ():
        wider[name][tuple(map(slice, records[name].shape))] = records[name]
    return wider


def _raw(records: np.ndarray) -> np.ndarray:
    """The same memory as [record, byte], which NumPy copies far faster than field by field."""
    return records.view(np.uint8).reshape(len(records), records.itemsize)
