"""A row for every recorded episode, to list and sort. It is read newest first, so that a list can show at once."""

import contextlib
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from rollcage.data.episodes.columns import REWARD, ArrayColumn, RoleColumns, files_in
from rollcage.data.episodes.reading import Recording, StoredEpisode, opened
from rollcage.errors import InputError
from rollcage.runs.folder import EPISODES
from rollcage.spaces.spec import Arrays
from rollcage.watching.views import Json, number
from rollcage.watching.watch.stamps import Stamp, stamp

COLUMNS = ("id", "agent", "policy", "total", "steps", "ending")
_PAGE_ROWS = 15
_READ = ["episode", "step", "match", "agent", "policy", "reward", "ending", "seed"]
_NO_SEED = -1

_File = tuple[Path, Stamp]


class Listing(NamedTuple):
    """Which part of the list a person has asked for."""

    column: str = "id"
    is_descending: bool = True
    page: int = 0


class RecordedEpisode(NamedTuple):
    """One episode, with what it takes to play its match again."""

    stored: StoredEpisode
    ending: str
    seed: int | None
    match: list[int]  # the ids of its match's episodes, in the order in which they began


@dataclass(frozen=True, eq=False)
class EpisodeTable:
    """As far as the files have been read."""

    folder: Path
    files: list[Path] = field(default_factory=list)  # those that aren't damaged
    columns: Arrays = field(default_factory=dict)  # by id. It is empty if there are no episodes.
    problems: list[str] = field(default_factory=list)
    is_complete: bool = False

    def __len__(self) -> int:
        return len(self.columns.get("id", ()))

    def has(self, episode: int) -> bool:
        return episode in self.columns.get("id", ())

    def newest(self) -> int | None:
        """A whole one, if there is any."""
        if not len(self):
            return None
        whole = self.columns["id"][np.isin(self.columns["ending"], ("terminated", "truncated"))]
        return int((whole if len(whole) else self.columns["id"])[-1])

    def listed(self, listing: Listing) -> Json:
        pages = max(1, -(-len(self) // _PAGE_ROWS))
        page = min(listing.page, pages - 1)
        rows = []
        hidden = ["agent", "policy"]
        if len(self):
            order = np.argsort(self.columns[listing.column], kind="stable")[:: -1 if listing.is_descending else 1]
            rows = [self._row(index) for index in order[page * _PAGE_ROWS :][:_PAGE_ROWS]]
            hidden = [name for name in hidden if (self.columns[name] == self.columns[name][0]).all()]
        return {
            "columns": [name for name in COLUMNS if name not in hidden],
            "rows": rows,
            "count": len(self),
            "isComplete": self.is_complete,
            "problems": self.problems,
            "sortedBy": listing.column,
            "isDescending": listing.is_descending,
            "page": page,
            "pages": pages,
        }

    def episode(self, episode: int) -> RecordedEpisode:
        if not self.has(episode):
            raise InputError(f"{self.folder} has no episode {episode} that can be read.\n  Choose one from the list.")
        index = np.searchsorted(self.columns["id"], episode)
        row = {name: values[index].item() for name, values in self.columns.items()}
        match = self.columns["id"][self.columns["match"] == row["match"]].tolist()
        seed = None if row["seed"] == _NO_SEED else row["seed"]
        return RecordedEpisode(self.rows_of(episode), row["ending"], seed, match)

    def rows_of(self, episode: int) -> StoredEpisode:
        return Recording(self.folder, files=self.files).rows_of(episode)

    def _row(self, index: int) -> Json:
        row = {name: self.columns[name][index].item() for name in COLUMNS}
        return row | {"total": number(row["total"])}


class EpisodeIndex:
    """Keeps the table in step with a folder. Each file is read once."""

    def __init__(self, folder: Path) -> None:
        self.table = EpisodeTable(folder)
        self._folder = folder
        self._lock = threading.Lock()
        self._tabled: list[_File] | None = None  # the files that the table is of
        self._pieces: dict[_File, list[Arrays]] = {}  # for each row group that has been read, in order
        self._problems: dict[_File, str] = {}  # of each file that has been read to its end; most have none
        self._reading: Iterator[None] = iter(())

    @property
    def is_current(self) -> bool:
        """The table is of the files that are there now."""
        return self._tabled == self._list_files()

    def read_on(self, seconds: float) -> EpisodeTable:
        """For about that long, if there is anything new."""
        with self._lock:
            files = self._list_files()
            if files != self._tabled:
                self._problems = {file: self._problems[file] for file in files if file in self._problems}
                self._pieces = {file: self._pieces[file] for file in self._problems}
                self._reading = self._read(files)
            elif self.table.is_complete:
                return self.table
            deadline = time.monotonic() + seconds
            is_complete = all(time.monotonic() < deadline for _ in self._reading)
            pieces = [piece for file in files for piece in self._pieces.get(file, ())]
            intact = [file[0] for file in files if not self._problems.get(file)]
            problems = [problem for problem in self._problems.values() if problem]
            self.table = EpisodeTable(self._folder, intact, _joined(pieces, is_complete), problems, is_complete)
            self._tabled = files
            return self.table

    def _list_files(self) -> list[_File]:
        return [(path, stamp(path)) for path in recorded_files(self._folder)]

    def _read(self, files: list[_File]) -> Iterator[None]:
        """It yields after each row group."""
        for file in reversed(files):
            if file in self._problems:
                continue
            self._pieces[file] = []
            try:
                with opened(file[0]) as parquet:
                    RoleColumns.of_file(file[0], parquet.schema_arrow)  # which refuses a later format
                    for index in reversed(range(parquet.num_row_groups)):
                        self._pieces[file].insert(0, _pieces_of(parquet.read_row_group(index, _READ, False)))
                        yield
                self._problems[file] = ""
            except InputError as error:
                self._pieces[file] = []
                self._problems[file] = f"{str(error).splitlines()[0]}\nIts episodes are left out."


def recorded_files(folder: Path) -> list[Path]:
    """Of a run or of a recording."""
    with contextlib.suppress(OSError):  # it is being deleted
        return [path for _, path in files_in(folder / EPISODES) or files_in(folder)]
    return []


def _pieces_of(group: pa.Table) -> Arrays:
    """A row for each unbroken run of one episode's rows."""
    ids = group["episode"].to_numpy()
    first = np.flatnonzero(np.diff(ids, prepend=-1))
    last = np.append(first[1:], len(ids)) - 1

    def integers(array: pa.Array, rows: np.ndarray) -> np.ndarray:
        return ArrayColumn("", (), np.dtype(np.int64)).to_numpy(array, empty=-1)[rows]

    def labels(name: str, rows: np.ndarray) -> np.ndarray:
        array = group[name].combine_chunks()
        return np.array([*array.dictionary.to_pylist(), ""])[integers(array.indices, rows)]

    has_seeds = "seed" in group.column_names  # not before version 3
    return {
        "id": ids[first],
        "match": group["match"].to_numpy()[first],
        "agent": labels("agent", first),
        "policy": labels("policy", first),
        "seed": integers(group["seed"].combine_chunks(), first) if has_seeds else np.full(len(first), _NO_SEED),
        "rows": last - first + 1,
        "total": np.add.reduceat(REWARD.to_numpy(group["reward"].combine_chunks()), first),
        "last_step": group["step"].to_numpy()[last],
        "ending": labels("ending", last),
    }


def _joined(groups: list[Arrays], is_complete: bool) -> Arrays:
    """A row for each episode. One that lacks rows is `lost`, or is left out while they may yet be read."""
    if not groups:
        return {}
    order = np.argsort(np.concatenate([group["id"] for group in groups]), kind="stable")
    pieces = {name: np.concatenate([group[name] for group in groups])[order] for name in groups[0]}
    first = np.flatnonzero(np.diff(pieces["id"], prepend=-1))
    last = np.append(first[1:], len(order)) - 1
    rows = np.add.reduceat(pieces["rows"], first)
    is_closed = pieces["ending"][last] != ""
    is_lost = rows != pieces["last_step"][last] + 1
    columns = {name: pieces[name][first] for name in ("id", "match", "agent", "policy", "seed")} | {
        "total": np.add.reduceat(pieces["total"], first),
        "steps": rows - is_closed,
        "ending": np.where(is_lost, "lost", np.where(is_closed, pieces["ending"][last], "unfinished")),
    }
    is_listed = (columns["steps"] > 0) & (is_complete | ~is_lost)
    return {name: values[is_listed] for name, values in columns.items()}
