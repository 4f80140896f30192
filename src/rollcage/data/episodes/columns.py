"""The Parquet format: a row per observation, so T + 1 per episode. The last has an ending, and no action or reward."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import pyarrow as pa

from rollcage.errors import InputError
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import GameSpec, Role
from rollcage.spaces.spec import Arrays, Leaf, Space, slots_in_use

FORMAT = 3  # 2 added lists, and 3 the seeds
ENDINGS = ("terminated", "truncated", "fault", "stopped", "killed")
NAMING = ("episode", "step", "match", "agent", "policy")  # the columns that say which row this is
SEEDING = ("seed", "number")  # those of the match's `MatchSeed`
LABELS = pa.dictionary(pa.int32(), pa.string())
# Parquet spends several nanoseconds on each item of a list, so larger arrays are stored as their bytes.
MOST_LISTED = 256
_KEY = b"rollcage"
_NAME = re.compile(r"(\d+)\.parquet")


@dataclass(frozen=True)
class ArrayColumn:
    """Holds one array per row."""

    name: str
    shape: tuple[int, ...]
    dtype: np.dtype

    @cached_property
    def size(self) -> int:
        return int(np.prod(self.shape))

    @cached_property
    def type(self) -> pa.DataType:
        if self.size > MOST_LISTED or (self.dtype.kind == "f" and self.dtype.itemsize not in (4, 8)):
            return pa.binary(self.size * self.dtype.itemsize)
        item = pa.from_numpy_dtype(self.dtype)
        return pa.list_(item) if self.shape else item

    def to_arrow(self, rows: np.ndarray, present: np.ndarray) -> pa.Array:
        rows = np.ascontiguousarray(rows, self.dtype)
        if pa.types.is_fixed_size_binary(self.type):
            return _from_buffers(self.type, present, rows)
        if not self.shape:
            return numbers(rows, present)
        values = numbers((rows if present.all() else rows[present]).ravel())
        return _from_buffers(self.type, present, _offsets(present * self.size), children=[values])

    def to_numpy(self, array: pa.Array, empty: int = 0) -> np.ndarray:
        """Nulls become `empty`."""
        values = array.drop_null()
        if pa.types.is_fixed_size_binary(self.type):
            skipped = values.offset * self.type.byte_width
            rows = np.frombuffer(values.buffers()[1] or b"", self.dtype, len(values) * self.size, skipped)
        else:
            rows = (values.flatten() if self.shape else values).to_numpy(zero_copy_only=False)
        rows = rows.reshape(len(values), *self.shape)
        if not array.null_count:
            return rows
        filled = np.full((len(array), *self.shape), empty, self.dtype)
        filled[array.is_valid().to_numpy(zero_copy_only=False)] = rows
        return filled


@dataclass(frozen=True)
class ListColumn(ArrayColumn):
    """Holds a list of arrays per row. In NumPy they are padded to `shape`; the file has only those in use."""

    @cached_property
    def item(self) -> ArrayColumn:
        return ArrayColumn(self.name, self.shape[1:], self.dtype)

    @cached_property
    def type(self) -> pa.DataType:
        return pa.list_(self.item.type)

    def lists_to_arrow(self, rows: np.ndarray, counts: np.ndarray, present: np.ndarray) -> pa.Array:
        counts = counts * present
        items = rows[slots_in_use(counts, self.shape[0])]
        values = self.item.to_arrow(items, np.ones(len(items), bool))
        return _from_buffers(self.type, present, _offsets(counts), children=[values])

    def to_numpy(self, array: pa.Array, empty: int = 0) -> np.ndarray:
        rows = np.full((len(array), *self.shape), empty, self.dtype)
        rows[slots_in_use(np.diff(array.offsets.to_numpy()), self.shape[0])] = self.item.to_numpy(array.flatten())
        return rows


REWARD = ArrayColumn("reward", (), np.dtype(np.float64))


@dataclass(frozen=True)
class RoleColumns:
    """The columns of one role. Each file carries its own, so it can be read alone."""

    game: GameSpec
    index: int

    @property
    def role(self) -> Role:
        return self.game.roles[self.index]

    @cached_property
    def observations(self) -> dict[str, ArrayColumn]:
        """By leaf. The agent and its actions have columns already, so the leaves that we add get none."""
        return _columns("obs", self.role.as_declared().observation)

    def observations_to_arrow(self, rows: Arrays, present: np.ndarray) -> dict[str, pa.Array]:
        """Both are by column."""
        arrow = {}
        for leaf, column in self.observations.items():
            if isinstance(column, ListColumn):
                counts = rows[self.observations[self.role.observation.count_of[leaf]].name]
                arrow[column.name] = column.lists_to_arrow(rows[column.name], counts, present)
            else:
                arrow[column.name] = column.to_arrow(rows[column.name], present)
        return arrow

    @cached_property
    def actions(self) -> dict[str, ArrayColumn]:
        return _columns("action", self.role.action)

    @cached_property
    def mask(self) -> ArrayColumn | None:
        options = ActionCodec(self.role.action).mask_width
        return ArrayColumn("mask", (options,), np.dtype(bool)) if options else None

    @cached_property
    def schema(self) -> pa.Schema:
        fields = [("episode", pa.int64()), ("step", pa.int64()), ("match", pa.int64())]
        fields += [("agent", LABELS), ("policy", LABELS)]
        arrays = [*self.observations.values(), *self.actions.values(), REWARD, self.mask]
        fields += [(column.name, column.type) for column in arrays if column]
        fields += [("ending", LABELS), ("repeated", pa.bool_()), ("info", pa.string())]
        fields += [(name, pa.int64()) for name in SEEDING]
        game = {"game": self.game.to_json(), "policy_names": self.game.policy_names}
        return pa.schema(fields, {_KEY: json.dumps({"format": FORMAT, "role": self.index, **game})})

    @classmethod
    def of_file(cls, path: Path, schema: pa.Schema) -> Self:
        if _KEY not in (schema.metadata or {}):
            raise InputError(f"{path} wasn't recorded by Rollcage.\n  Give a folder that --record wrote.")
        header = json.loads(schema.metadata[_KEY])
        if header["format"] > FORMAT:
            problem = f"Recording {path} has format version {header['format']}; this Rollcage reads up to {FORMAT}."
            raise InputError(f"{problem}\n  Upgrade Rollcage.")
        names = header["policy_names"]
        game = replace(GameSpec.from_json(header["game"]), policy_names=names and tuple(names))
        return cls(game, index=header["role"])

    def path(self, folder: Path, serial: int) -> Path:
        """A folder holds files of one schema, so that pandas can read it whole."""
        if len(self.game.roles) > 1:
            folder = folder / f"role-{self.index}"
        return folder / f"{serial:06d}.parquet"


def files_in(folder: Path) -> list[tuple[int, Path]]:
    """The files of a recording with their serial numbers, in the order of writing."""
    paths = [*folder.glob("*.parquet"), *folder.glob("role-*/*.parquet")]
    return sorted((int(name[1]), path) for path in paths if (name := _NAME.fullmatch(path.name)))


def size_of(rows: Arrays) -> int:
    """In memory, with the text of their infos."""
    size = sum(array.nbytes for array in rows.values())
    if "info" in rows:
        size += sum(map(len, filter(None, rows["info"].tolist())))
    return size


def numbers(values: np.ndarray, present: np.ndarray | None = None) -> pa.Array:
    present = np.ones(len(values), bool) if present is None else present
    data = np.packbits(values, bitorder="little") if values.dtype == bool else np.ascontiguousarray(values)
    return _from_buffers(pa.from_numpy_dtype(values.dtype), present, data)


def strings(texts: Sequence[str], present: np.ndarray | None = None) -> pa.Array:
    """`texts` has one for each row that is present."""
    present = np.ones(len(texts), bool) if present is None else present
    encoded = [text.encode(errors="replace") for text in texts]
    lengths = np.zeros(len(present), np.int64)
    lengths[present] = list(map(len, encoded))
    return _from_buffers(pa.string(), present, _offsets(lengths), b"".join(encoded))


def _offsets(lengths: np.ndarray) -> np.ndarray:
    return np.append(0, lengths.cumsum()).astype(np.int32)


def _from_buffers(kind: pa.DataType, present: np.ndarray, *data: Any, children: Any = None) -> pa.Array:
    """`pa.array` would import pandas wherever it is installed, which stalls training for a second."""
    buffers = map(pa.py_buffer, (np.packbits(present, bitorder="little"), *data))
    return pa.Array.from_buffers(kind, len(present), list(buffers), children=children)


def _columns(prefix: str, space: Space) -> dict[str, ArrayColumn]:
    def column(leaf: Leaf) -> ArrayColumn:
        kind = ListColumn if leaf.has_slots else ArrayColumn
        return kind(space.label(leaf.name, prefix), leaf.shape, leaf.dtype)

    return {leaf.name: column(leaf) for leaf in space.leaves}
