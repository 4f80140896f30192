"""Write a recording's rows as Parquet files."""

import contextlib
import math
import os
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from rollcage.data.episodes.columns import ENDINGS, REWARD, SEEDING, RoleColumns, numbers, size_of, strings
from rollcage.files import PARTIAL, rename, sync_folder, writing
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.spec import Arrays

GOES_ON = -1  # in `ending`, which is otherwise an index into ENDINGS


class _OpenFile(NamedTuple):
    """A file that is being written under a hidden name, and will become `path`."""

    path: Path
    file: BinaryIO
    parquet: pq.ParquetWriter


class RoleWriter:
    """Gathers one role's rows into row groups, and row groups into files that appear whole or not at all.

    Rows are arrays named like the columns, except that `action` holds the policy's flat rows, `agent` and
    `policy` hold indices, an unknown seed is -1, and `seen` says whether the row has an observation.
    """

    def __init__(self, columns: RoleColumns, policies: Sequence[str]) -> None:
        self.columns = columns
        self._codec = ActionCodec(columns.role.action)
        self._labels = {"agent": columns.game.agents, "policy": policies, "ending": ENDINGS}
        self._waiting: list[Arrays] = []
        self.waiting_bytes = 0
        self._open: _OpenFile | None = None

    @property
    def file_bytes(self) -> int:
        return self._open.file.tell() if self._open else 0

    def add(self, rows: Arrays) -> None:
        if not rows:
            return
        self._waiting.append(rows)
        self.waiting_bytes += size_of(rows)

    def flush(self, path: Path, group_bytes: int) -> None:
        """Write what is waiting to the file that will become `path`."""
        if not self._waiting:
            return
        batches = self._waiting
        size = self.waiting_bytes
        self._waiting = []
        self.waiting_bytes = 0
        rows = batches[0]
        if len(batches) > 1:
            rows = {name: np.concatenate([batch[name] for batch in batches]) for name in rows}
        batches.clear()
        count = len(rows["step"])
        groups = max(1, round(size / group_bytes))
        group_rows = math.ceil(count / groups)
        with writing(path):
            opened = self._open or self._begin(path)
            for start in range(0, count, group_rows):
                group = {name: array[start : start + group_rows] for name, array in rows.items()}
                opened.parquet.write_table(self._table(group))

    def finish(self) -> int:
        """Make the file durable and visible, and return its size."""
        if not self._open:
            return 0
        path, file, parquet = self._open
        with writing(path):
            parquet.close()
            file.flush()
            os.fsync(file.fileno())
            size = file.tell()
            file.close()
            rename(Path(file.name), path)
            sync_folder(path.parent)
        self._open = None
        return size

    def abandon(self) -> None:
        """After a failed write: let go of the unfinished file, and of the space that it takes."""
        if self._open:
            _, file, parquet = self._open
            self._open = None
            for step in (parquet.close, file.close, Path(file.name).unlink):
                with contextlib.suppress(OSError, ValueError):
                    step()
            parquet.is_open = False  # or it would try again when collected

    def _begin(self, path: Path) -> _OpenFile:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = partial_path(path).open("wb")
        self._open = _OpenFile(path, file, parquet_writer(file, self.columns.schema))
        return self._open

    def _table(self, rows: Arrays) -> pa.Table:
        columns = self.columns
        decides = rows["ending"] == GOES_ON
        arrow = {name: numbers(rows[name]) for name in ("episode", "step", "match", "repeated")}
        arrow |= {name: numbers(rows[name], rows[name] >= 0) for name in SEEDING}
        for name, labels in self._labels.items():
            indices = numbers(rows[name].astype(np.int32), rows[name] >= 0)
            arrow[name] = pa.DictionaryArray.from_arrays(indices, strings(labels))
        arrow |= columns.observations_to_arrow(rows, rows["seen"])
        for leaf, array in self._codec.decode(rows["action"]).items():
            arrow[columns.actions[leaf].name] = columns.actions[leaf].to_arrow(array, decides)
        if columns.mask:
            arrow["mask"] = columns.mask.to_arrow(rows["mask"], decides & ~rows["mask"].all(axis=1))
        arrow["reward"] = REWARD.to_arrow(rows["reward"], decides)
        has_info = rows["info"].astype(bool)
        arrow["info"] = strings(rows["info"][has_info].tolist(), has_info)
        return pa.Table.from_arrays([arrow[name] for name in columns.schema.names], schema=columns.schema)


def partial_path(path: Path) -> Path:
    """Where a file is written until it is whole. pandas skips names that begin with a dot."""
    return path.with_name(f".{path.name}{PARTIAL}")


def parquet_writer(file: BinaryIO, schema: pa.Schema) -> pq.ParquetWriter:
    return pq.ParquetWriter(
        file,
        schema,
        compression="zstd",
        use_dictionary=["episode", "match", *SEEDING, "agent", "policy", "ending"],
        write_statistics=["episode", "match"],
        write_page_checksum=True,
    )
