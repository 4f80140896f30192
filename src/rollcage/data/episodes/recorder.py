"""Save rollouts as they come, so that a checkpoint knows exactly which episodes are on disk."""

import contextlib
import math
import shutil
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

import numpy as np

from rollcage.data.chunks import INFO, Chunk, MatchSeed
from rollcage.data.episodes.columns import (
    ENDINGS,
    NAMING,
    SEEDING,
    RoleColumns,
    files_in,
)
from rollcage.data.episodes.editing import check_same_game, end_of
from rollcage.data.episodes.writer import GOES_ON, RoleWriter
from rollcage.envs.rules import REPEATED
from rollcage.errors import InputError
from rollcage.files import PARTIAL, DiskError, rename, writing
from rollcage.runs.folder import EPISODES, is_run, locked
from rollcage.settings.tree import RecordSettings
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import GameSpec
from rollcage.spaces.spec import Arrays

FILE_BYTES = 2**28
GROUP_BYTES = 2**23  # before compression. Writers and readers hold about one group at a time.
_SMALLEST_GROUP = 2**15  # bytes; groups shrink as a size budget runs out, because only a written one has a size
# Matches under way may pass the budget by this share of it or these bytes, whichever is more, and by at most half.
_OVERSHOOT = 0.1
_LEAST_OVERSHOOT = 1e6
_NEW_FOLDER = "Give --record a new or empty folder."
_NO_SEED = MatchSeed(-1, -1)


@dataclass
class RecorderState:
    """What a later recorder needs to carry on. Checkpoints store these fields by name."""

    files: int = 0  # sealed so far
    episodes: int = 0  # begun so far, and so the next id
    bytes: int = 0  # in the sealed files
    policies: list[str] = field(default_factory=list)
    open: list[dict[str, list[int]]] = field(default_factory=list)  # by role, as `_OpenEpisodes.to_json` gives


class Recorder:
    """Writes a run's or an evaluation's chunks to a folder: chunks become rows, and rows become Parquet files."""

    def __init__(
        self,
        folder: Path,
        spec: GameSpec,
        players: Sequence[str],
        copies: int,
        settings: RecordSettings,
        saved: Mapping[str, Any] | None = None,
        warn: Callable[[str], None] = warnings.warn,
        first_match: int = 0,
    ) -> None:
        """`saved` is what `seal` returned. Files from after that are set aside: the run plays those steps again.

        `first_match` is added to the id of each match.
        """
        self._state = state = RecorderState(**saved or {})
        self._folder = folder
        self._every = settings.every
        self._max_mb = settings.max_mb
        self._warn = warn
        state.policies = list(dict.fromkeys([*state.policies, *players]))
        # Once the budget is spent, matches up to this one are played out, so that none is kept in part.
        self._last_match = math.inf
        self._newest_match = -1
        roles = [RoleColumns(spec, index) for index in range(len(spec.roles))]
        policy_of = [state.policies.index(name) for name in players]
        self._writers = [RoleWriter(columns, state.policies) for columns in roles]
        self._open = [_OpenEpisodes(columns, copies, policy_of, first_match) for columns in roles]
        self._rewind()
        self._check_budget()
        for writer, was_open in zip(self._writers, state.open, strict=False):
            if was_open["episode"]:
                writer.add(_killed_rows(writer.columns, was_open))

    @classmethod
    @contextlib.contextmanager
    def in_new_folder(
        cls, folder: Path, spec: GameSpec, players: Sequence[str], copies: int, settings: RecordSettings
    ) -> Iterator[Self]:
        """A recording of its own, which is closed and sealed however the block ends."""
        folder = folder.expanduser()
        _refuse_unless_empty(folder)
        with locked(folder):
            _refuse_unless_empty(folder)  # another writer may have finished in between
            with cls(folder, spec, players, copies, settings)._closing() as recorder:
                yield recorder

    @classmethod
    @contextlib.contextmanager
    def appending(
        cls, folder: Path, spec: GameSpec, players: Sequence[str], copies: int, settings: RecordSettings
    ) -> Iterator[Self]:
        """The same, after the episodes of such a recording, whose files stay as they are."""
        _refuse_a_runs_own(folder)
        with locked(folder):
            check_same_game(folder, spec)
            end = end_of(folder)
            saved = {"files": end.files, "episodes": end.episodes}
            with cls(folder, spec, players, copies, settings, saved, first_match=end.matches)._closing() as recorder:
                yield recorder

    def write(self, chunks: Sequence[Chunk]) -> None:
        for chunk, episodes, writer in zip(chunks, self._open, self._writers, strict=True):
            writer.add(episodes.cut("fault", chunk.abandoned))
            rows, self._state.episodes = episodes.rows_of(chunk, self._admits, self._state.episodes)
            writer.add(rows)
        limit = self._budget if self._last_match == math.inf else self._hard_limit
        enough = min(GROUP_BYTES, max(_SMALLEST_GROUP, limit - self._size()))
        if sum(writer.waiting_bytes for writer in self._writers) >= enough:
            self._flush(and_finish=self._unsealed_bytes() >= FILE_BYTES)
        if self._size() >= self._hard_limit:  # an episode may never end
            self.cut_open_episodes()
            self._last_match = -1

    def cut_open_episodes(self, ending: str = "stopped") -> None:
        for episodes, writer in zip(self._open, self._writers, strict=True):
            writer.add(episodes.cut(ending))

    def seal(self) -> dict[str, Any]:
        """Make every row so far durable, and return what a later recorder needs to carry on from here."""
        self._flush(and_finish=True)
        self._state.open = [episodes.to_json() for episodes in self._open]
        return asdict(self._state)

    @contextlib.contextmanager
    def _closing(self) -> Iterator[Self]:
        try:
            yield self
        except DiskError:
            raise
        except BaseException:
            self._close()
            raise
        self._close()

    def _close(self) -> None:
        self.cut_open_episodes()
        self.seal()

    def _admits(self, matches: np.ndarray) -> np.ndarray:
        self._newest_match = max(self._newest_match, int(matches.max(initial=-1)))
        return (matches % self._every == 0) & (matches <= self._last_match)

    def _size(self) -> int:
        return self._state.bytes + self._unsealed_bytes()

    def _unsealed_bytes(self) -> int:
        return sum(writer.file_bytes for writer in self._writers)

    def _flush(self, and_finish: bool) -> None:
        try:
            for writer in self._writers:
                writer.flush(writer.columns.path(self._folder, self._state.files + 1), GROUP_BYTES)
            if and_finish and (size := sum(writer.finish() for writer in self._writers)):
                self._state.files += 1
                self._state.bytes += size
        except DiskError:
            for writer in self._writers:
                writer.abandon()
            raise
        self._check_budget()

    def _check_budget(self) -> None:
        """By default the budget is half of the room that the disk has for the recording."""
        size = self._size()
        with writing(self._folder):
            self._budget = self._max_mb * 1e6 if self._max_mb else (size + shutil.disk_usage(self._folder).free) / 2
        overshoot = max(_OVERSHOOT * self._budget, _LEAST_OVERSHOOT)
        self._hard_limit = self._budget + min(overshoot, self._budget / 2)
        if size < self._budget or self._last_match != math.inf:
            return
        self._last_match = self._newest_match
        if not self._max_mb:
            self._warn(
                f"{self._folder} holds {size / 1e6:,.0f} MB, which is more than its disk has left, so no more matches "
                "are recorded. Free some space, or record fewer with record.every."
            )

    def _rewind(self) -> None:
        with writing(self._folder):
            self._folder.mkdir(exist_ok=True)
            for path in list(self._folder.rglob(f".*.parquet{PARTIAL}")):
                path.unlink()
            for serial, path in reversed(files_in(self._folder)):
                if serial > self._state.files:
                    rename(path, path.with_name(f"_{path.name}.undone"))


def _refuse_a_runs_own(folder: Path) -> None:
    """It looks empty until its first checkpoint, and a resume sets aside any file that came after the last."""
    if folder.name == EPISODES and is_run(folder.parent):
        raise InputError(f"{folder} is for that run's own recording.\n  {_NEW_FOLDER}")


def _refuse_unless_empty(folder: Path) -> None:
    """Makes it if need be."""
    _refuse_a_runs_own(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        is_used = any(not entry.name.startswith(".") for entry in folder.iterdir())
    except OSError as error:
        raise InputError(f"Can't make the folder {folder}: {error.strerror}.\n  Choose another.") from None
    if is_used:
        raise InputError(f"{folder} isn't empty.\n  {_NEW_FOLDER}")


class _OpenEpisodes:
    """Turns one role's chunks into rows, with no Python per step.

    For each seat, it keeps the row that would close its episode if no more of it came.
    """

    def __init__(self, columns: RoleColumns, copies: int, policy_of_player: Sequence[int], first_match: int) -> None:
        self._first_match = first_match
        self._columns = columns
        self._policy_of = np.array(policy_of_player, np.int64)
        self._agent_of = np.tile(columns.game.seats(columns.index), copies)
        self._is_open = np.zeros(len(self._agent_of), bool)
        self._last = _blank_rows(columns, len(self._agent_of))

    def rows_of(self, chunk: Chunk, admits: Callable[[np.ndarray], np.ndarray], next_id: int) -> tuple[Arrays, int]:
        """The rows of the matches that `admits` flags, if any, and the next unused episode id."""
        kept = np.flatnonzero(admits(chunk.match[chunk.pieces.last_rows]))
        if not len(kept):
            return {}, next_id
        pieces = chunk.pieces[kept]
        is_over = pieces.is_over
        new_ids = next_id + pieces.is_new.cumsum() - 1
        names = {
            "episode": np.where(pieces.is_new, new_ids, self._last["episode"][pieces.seat]),
            "step": np.where(pieces.is_new, 0, self._last["step"][pieces.seat]),
            "match": chunk.match[pieces.last_rows],
            "agent": self._agent_of[pieces.seat],
            "policy": self._policy_of[chunk.player[pieces.last_rows]],
        }
        seeds = np.array([chunk.seeds.get(match, _NO_SEED) for match in names["match"].tolist()], np.int64)
        names |= dict(zip(SEEDING, seeds.T, strict=True))
        names["match"] += self._first_match

        # An episode that is over gets one more row, which closes it.
        counts = pieces.length + is_over
        piece = np.arange(len(pieces)).repeat(counts)
        offset = np.arange(len(piece)) - (counts.cumsum() - counts)[piece]
        closing = counts.cumsum()[is_over] - 1
        at = np.minimum(pieces.start[piece] + offset, pieces.end[piece]), pieces.seat[piece]
        rows = {name: values[piece] for name, values in names.items()}
        rows["step"] += offset
        rows["action"] = chunk.action[at]
        rows["reward"] = chunk.reward[at]
        rows["mask"] = chunk.mask[at]
        rows["ending"] = np.full(len(piece), GOES_ON, np.int8)
        rows["ending"][closing] = np.where(
            pieces.terminated[is_over], ENDINGS.index("terminated"), ENDINGS.index("truncated")
        )
        rows["repeated"] = np.zeros(len(piece), bool)
        rows["repeated"][closing] = pieces.ending[is_over] & REPEATED
        rows["seen"] = np.ones(len(piece), bool)

        going_on = pieces.seat[~is_over]
        for name, leaf in self._sources(chunk).items():
            rows[name] = chunk.obs[leaf][at]
            rows[name][closing] = chunk.after[leaf][kept[is_over]]
            self._last[name][going_on] = chunk.after[leaf][kept[~is_over]]
        next_names = names | {"step": names["step"] + pieces.length}
        for name, values in next_names.items():
            self._last[name][going_on] = values[~is_over]
        self._is_open[pieces.seat] = False
        self._is_open[going_on] = True
        return rows, next_id + int(pieces.is_new.sum())

    def cut(self, why: str, seats: np.ndarray | bool = True) -> Arrays:
        """Closing rows for the open episodes of these seats, if there are any."""
        chosen = self._is_open & seats
        if not chosen.any():
            return {}
        self._is_open &= ~chosen
        rows = {name: array[chosen] for name, array in self._last.items()}
        rows["ending"].fill(ENDINGS.index(why))
        return rows

    def to_json(self) -> dict[str, list[int]]:
        return {name: self._last[name][self._is_open].tolist() for name in NAMING}

    def _sources(self, chunk: Chunk) -> dict[str, str]:
        """Where each column that belongs to an observation is found in a chunk."""
        sources = {}
        for leaf, column in self._columns.observations.items():
            raw = f"raw/{leaf}"
            sources[column.name] = raw if raw in chunk.obs else leaf
        return sources | {"info": INFO}


def _killed_rows(columns: RoleColumns, saved: dict[str, list[int]]) -> Arrays:
    """Closing rows for what `_OpenEpisodes.to_json` listed. Their observations died with the trainer."""
    rows = _blank_rows(columns, len(saved["episode"]))
    rows |= {name: np.array(saved[name], np.int64) for name in NAMING}
    rows["ending"].fill(ENDINGS.index("killed"))
    rows["repeated"].fill(True)
    rows["seen"].fill(False)
    return rows


def _blank_rows(columns: RoleColumns, count: int) -> Arrays:
    codec = ActionCodec(columns.role.action)
    rows: Arrays = {name: np.zeros(count, np.int64) for name in NAMING}
    rows |= {name: np.full(count, -1, np.int64) for name in SEEDING}
    rows |= {column.name: np.zeros((count, *column.shape), column.dtype) for column in columns.observations.values()}
    return rows | {
        "action": np.zeros((count, codec.width), np.float32),
        "reward": np.zeros(count),
        "mask": np.ones((count, codec.mask_width), bool),
        "ending": np.zeros(count, np.int8),
        "repeated": np.zeros(count, bool),
        "seen": np.ones(count, bool),
        "info": np.empty(count, object),
    }
