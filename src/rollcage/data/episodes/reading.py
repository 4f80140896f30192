"""Read a recording one row group at a time, and put its episodes back together."""

import contextlib
import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from rollcage.data.episodes.columns import NAMING, REWARD, SEEDING, RoleColumns, files_in, size_of
from rollcage.data.episodes.episode import Episode
from rollcage.data.infos import decode_info
from rollcage.errors import InputError, suggestion
from rollcage.files import writing
from rollcage.runs.folder import CONFIG, EPISODES
from rollcage.spaces.spec import Arrays, name_some

HELD_BYTES = 2**27  # of episodes whose end is still to come; more waits in temporary files

Names = str | Sequence[str] | None


def read_episodes(
    path: str | os.PathLike[str], *, agents: Names = None, policies: Names = None, infos: bool = True
) -> Iterator[Episode]:
    """Stream a recording's episodes, roughly in the order in which they ended. It runs no code from the folder.

    Args:
        path: A run that was recorded, or the folder given to `eval --record`.
        agents: Keep only these agents: names, or patterns such as `cook_*`.
        policies: Keep only what these policies played.
        infos: False leaves `infos` as None, which is quicker.
    """
    return (episode for _, episode in Recording(path, agents, policies).episodes(infos=infos))


def chosen(name: str, patterns: Sequence[str]) -> bool:
    """With no patterns, every name is."""
    return not patterns or any(name == pattern or fnmatchcase(name, pattern) for pattern in patterns)


def check_patterns(kind: str, patterns: Sequence[str], names: Iterable[str]) -> None:
    names = sorted(names)
    for pattern in patterns:
        if not any(chosen(name, [pattern]) for name in names):
            problem = f"The episodes have no {kind} called '{pattern}'.{suggestion(pattern, names)}"
            raise InputError(f"{problem}\n  They have: {name_some(names, 12) or 'no names at all'}.")


class StoredEpisode(NamedTuple):
    """An episode's rows, by column, as they are in the files. The last closes it, if it has an ending."""

    columns: RoleColumns
    agent: str
    policy: str
    ending: str | None
    rows: Arrays


class Recording:
    """A folder of recorded episodes, and which agents' and policies' to read from it."""

    def __init__(
        self, path: str | os.PathLike[str], agents: Names = None, policies: Names = None, files: Sequence[Path] = ()
    ) -> None:
        """`files` are to be read in place of all that it has."""
        self.path = Path(path).expanduser()
        self.files = list(files) or [file for _, file in files_in(self.path / EPISODES) or files_in(self.path)]
        if not self.files:
            raise _nothing_at(self.path)
        self._agents = _as_list(agents)
        self._policies = _as_list(policies)
        with opened(self.files[-1]) as file:
            self.game = RoleColumns.of_file(self.files[-1], file.schema_arrow).game
        check_patterns("agent", self._agents, self.game.agents)

    def episodes(self, arrays: bool = True, infos: bool = True) -> Iterator[tuple[RoleColumns, Episode]]:
        """Without `arrays`, they have rewards but no observations, actions or masks."""
        under_way: dict[int, _Unfinished] = {}
        policies: set[str] = set()
        with contextlib.closing(_Spool()) as spool:
            for columns, group in self._groups(arrays, infos):
                for head, rows in _pieces(group):
                    policies.add(head.policy)
                    if not (chosen(head.agent, self._agents) and chosen(head.policy, self._policies)):
                        continue
                    episode = under_way.setdefault(head.episode, _Unfinished(columns, head))
                    if head.step < episode.next_step:
                        problem = f"Episode {head.episode} of {self.path} has some rows twice."
                        raise InputError(f"{problem}\n  Restore the recording's files as they were written.")
                    if head.step > episode.next_step:  # a file between the two is missing
                        yield from episode.finish(spool.take(episode.held), "lost")
                        episode = under_way[head.episode] = _Unfinished(columns, head)
                    episode.next_step += len(rows["reward"])
                    if head.ending:
                        del under_way[head.episode]
                        pieces = spool.take(episode.held)
                        if head.ending != "killed":  # that row is blank, and a resume wrote it, perhaps wider
                            pieces.append(rows)
                        yield from episode.finish(pieces, head.ending, head.repeated)
                    else:
                        episode.held.append(spool.put(rows))
            for episode in under_way.values():  # the trainer was killed, or is still running
                yield from episode.finish(spool.take(episode.held), "killed")
        check_patterns("policy", self._policies, policies)

    def rows_of(self, episode: int) -> StoredEpisode:
        """One episode, by its id. Only the row groups that may hold it are read."""
        found = [
            (columns, head, {name: array.copy() for name, array in rows.items()})
            for columns, group in self._groups(arrays=True, infos=False, episode=episode)
            for head, rows in _pieces(group)
            if head.episode == episode
        ]
        if not found:
            raise InputError(f"{self.path} has no episode {episode}.\n  See `rollcage episodes`.")
        columns = found[0][0]
        last = found[-1][1]
        pieces = [piece for _, _, piece in found]
        if last.ending == "killed":
            pieces[-1] = _blank_row(pieces[0])
        rows = {name: np.concatenate([piece[name] for piece in pieces]) for name in pieces[0]}
        return StoredEpisode(columns, last.agent, last.policy, last.ending, rows)

    def _groups(
        self, arrays: bool, infos: bool, episode: int | None = None
    ) -> Iterator[tuple[RoleColumns, dict[str, Any]]]:
        by_metadata: dict[tuple[bytes, ...], RoleColumns] = {}
        for path in self.files:
            with opened(path) as file:
                schema = file.schema_arrow
                metadata = tuple((schema.metadata or {}).values())
                if metadata not in by_metadata:
                    by_metadata[metadata] = RoleColumns.of_file(path, schema)
                columns = by_metadata[metadata]
                for index in range(file.num_row_groups):
                    ids = file.metadata.row_group(index).column(0).statistics
                    if episode is None or ids is None or ids.min <= episode <= ids.max:
                        yield columns, _read_group(file, index, columns, arrays, infos)


class _Head(NamedTuple):
    """Says what a piece is: an unbroken run of one episode's rows. The fields are named like their columns."""

    # From its first row.
    episode: int
    step: int
    match: int
    agent: str
    policy: str
    seed: int | None
    number: int | None
    # From its last.
    ending: str | None
    repeated: bool


class _Held(NamedTuple):
    """A piece in the spool. If it is in a file, `rows` has only the names of its arrays."""

    rows: Arrays
    bytes_in_memory: int = 0
    path: Path | None = None


@dataclass
class _Unfinished:
    """An episode whose last row hasn't been read yet."""

    columns: RoleColumns
    head: _Head
    held: list[_Held] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.next_step = self.head.step

    def finish(self, pieces: list[Arrays], ending: str, repeated: bool = True) -> Iterator[tuple[RoleColumns, Episode]]:
        """The episode, if any decision of it is left. It empties the pieces, so that none is in memory twice."""
        is_unclosed = ending in ("killed", "lost")
        if sum(len(piece["reward"]) for piece in pieces) + is_unclosed < 2:
            return
        if is_unclosed:
            pieces.append(_blank_row(pieces[-1]))
        rows = {name: np.concatenate([piece.pop(name) for piece in pieces]) for name in list(pieces[0])}
        cut = None if ending in ("terminated", "truncated") else ending
        episode = Episode(
            observations=None,
            actions=None,
            rewards=rows["reward"][:-1],
            terminated=ending == "terminated",
            truncated=ending == "truncated",
            cut="lost" if self.head.step else cut,
            repeated=repeated,
            agent=self.head.agent,
            policy=self.head.policy,
            match=self.head.match,
            id=self.head.episode,
            seed=self.head.seed,
            number=self.head.number,
        )
        if "info" in rows:
            episode.infos = [decode_info(text or None) for text in rows["info"].tolist()]
        if "mask" in rows and not rows["mask"][:-1].all():
            episode.masks = rows["mask"][:-1]
        if all(column.name in rows for column in self.columns.actions.values()):
            episode.observations = self._observations(rows, is_unclosed)
            actions = {leaf: rows[column.name][:-1] for leaf, column in self.columns.actions.items()}
            episode.actions = self.columns.role.action.nest(actions)
        yield self.columns, episode

    def _observations(self, rows: Arrays, is_unclosed: bool) -> Any:
        arrays = {leaf: rows[column.name] for leaf, column in self.columns.observations.items()}
        if is_unclosed:  # its final observation died with the trainer, or went with a file
            for array in arrays.values():
                array[-1] = array[-2]
        return self.columns.role.observation.nest(arrays)


class _Spool:
    """Holds the pieces of unfinished episodes. Many copies of a long pixel game would not fit in memory."""

    def __init__(self) -> None:
        self._bytes_in_memory = 0
        self._files = 0
        self._folder: tempfile.TemporaryDirectory[str] | None = None

    def put(self, rows: Arrays) -> _Held:
        size = size_of(rows)
        if self._bytes_in_memory + size <= HELD_BYTES:
            self._bytes_in_memory += size
            copies = {name: array.copy() for name, array in rows.items()}  # a view would pin its group
            return _Held(copies, bytes_in_memory=size)
        self._folder = self._folder or tempfile.TemporaryDirectory(prefix="rollcage-")
        self._files += 1
        path = Path(self._folder.name, str(self._files))
        with writing(path), path.open("wb") as file:
            for name, array in rows.items():
                np.save(file, _as_lines(array) if name == "info" else array, allow_pickle=False)
        return _Held(dict.fromkeys(rows, np.empty(0)), path=path)

    def take(self, pieces: Sequence[_Held]) -> list[Arrays]:
        return [self._take_one(piece) for piece in pieces]

    def close(self) -> None:
        if self._folder:
            self._folder.cleanup()

    def _take_one(self, piece: _Held) -> Arrays:
        self._bytes_in_memory -= piece.bytes_in_memory
        if piece.path is None:
            return piece.rows
        with piece.path.open("rb") as file:
            rows = {name: np.load(file, allow_pickle=False) for name in piece.rows}
        piece.path.unlink()
        if "info" in rows:
            rows["info"] = _from_lines(rows["info"])
        return rows


def _blank_row(like: Arrays) -> Arrays:
    return {name: np.zeros_like(array[-1:]) for name, array in like.items()}


def _as_lines(texts: np.ndarray) -> np.ndarray:
    """Encoded infos as bytes, which NumPy can save without pickling."""
    return np.frombuffer("\n".join(text or "" for text in texts).encode(), np.uint8)


def _from_lines(data: np.ndarray) -> np.ndarray:
    return np.array(data.tobytes().decode().split("\n"), object)


def _as_list(names: Names) -> list[str]:
    return [names] if isinstance(names, str) else list(names or ())


def _read_group(file: pq.ParquetFile, index: int, columns: RoleColumns, arrays: bool, infos: bool) -> dict[str, Any]:
    """Arrow arrays for the columns that describe an episode, and NumPy arrays for those that it holds."""
    wanted = [REWARD]
    if arrays:
        wanted += [*columns.observations.values(), *columns.actions.values()]
        if columns.mask:
            wanted.append(columns.mask)
    names = [*_Head._fields, *(column.name for column in wanted)]
    if infos:
        names.append("info")
    table = file.read_row_group(index, names, use_threads=False)
    group = dict.fromkeys(SEEDING, pa.nulls(len(table)))  # a file from before version 3 has none
    group |= {name: table[name].combine_chunks() for name in table.column_names}
    for column in wanted:
        empty = 1 if column is columns.mask else 0  # a row without a mask allows everything
        group[column.name] = column.to_numpy(group[column.name], empty)
    if infos:
        group["info"] = group["info"].to_numpy(zero_copy_only=False)
    return group


def _pieces(group: dict[str, Any]) -> Iterator[tuple[_Head, Arrays]]:
    ids = group["episode"].to_numpy()
    starts = np.flatnonzero(np.diff(ids, prepend=-1))
    stops = np.append(starts[1:], len(ids))
    fields = [group[name].take(starts if name in NAMING + SEEDING else stops - 1).to_pylist() for name in _Head._fields]
    heads = map(_Head._make, zip(*fields, strict=True))
    arrays = {name: array for name, array in group.items() if isinstance(array, np.ndarray)}
    for head, start, stop in zip(heads, starts.tolist(), stops.tolist(), strict=True):
        yield head, {name: array[start:stop] for name, array in arrays.items()}


@contextlib.contextmanager
def opened(path: Path) -> Iterator[pq.ParquetFile]:
    try:
        # Arrow can't open a path that isn't UTF-8.
        with path.open("rb") as raw, pq.ParquetFile(raw, page_checksum_verification=True) as file:
            yield file
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError, KeyError, TypeError, IndexError) as error:
        reason = str(error).strip().partition("\n")[0][:200].rstrip(".")
        remedy = "The file is damaged. Restore it from a copy, or move it away to read the rest."
        raise InputError(f"Can't read {path}: {reason}.\n  {remedy}") from None


def _nothing_at(path: Path) -> InputError:
    if (path / EPISODES).is_dir():
        return InputError(f"{path} has no episodes yet.\n  They appear with each checkpoint.")
    if (path / CONFIG).is_file():
        return InputError(f"{path} wasn't recorded.\n  Train with --record, or use `rollcage eval --record DIR`.")
    problem = f"{path} holds no recording." if path.exists() else f"There is nothing at {path}."
    return InputError(f"{problem}\n  Give a recorded run's folder, or the folder that `eval --record` wrote.")
