"""One policy's demonstrated episodes, kept as replay's rows, and their split into training and validation."""

import contextlib
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from rollcage.data.replay.rows import RowFormat
from rollcage.data.replay.store import Replay
from rollcage.files import writing
from rollcage.nets.inputs import Inputs
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Arrays

_PART_BYTES = 2**24
_FEWEST_MATCHES = 5  # with fewer, holding one out would cost too much; the end of every episode is held out instead


class Demonstration(NamedTuple):
    """One episode in the arrays that learners take, with a row for each decision."""

    obs: Arrays  # perhaps with the final observation too
    actions: np.ndarray  # flat rows
    masks: np.ndarray
    rewards: np.ndarray | None = None
    terminated: bool = False

    @property
    def has_final(self) -> bool:
        return all(len(array) > len(self.actions) for array in self.obs.values())

    def to_rows(self, row_format: RowFormat) -> np.ndarray:
        """As seat 0. With no final observation, the last action's reward is lost unless the episode terminated."""
        steps = len(self.actions)
        has_ending = self.terminated or self.has_final
        shown = np.arange(steps + has_ending).clip(max=steps - 1 + self.has_final)
        rows = row_format.blank(np.zeros(len(shown)), {name: self.obs[name][shown] for name in row_format.leaves})
        rows["action"][:steps] = self.actions
        rows["mask"][:steps] = self.masks
        if self.rewards is not None:
            rows["reward"][1:] = self.rewards[: len(rows) - 1]
        rows["first"][0] = True
        rows["last"][-1] = True
        rows["terminal"][-1] = self.terminated
        return rows


@dataclass(frozen=True)
class Split:
    """Episodes as ranges of the rows that have an action. Rows before `scored_from` only warm the memory."""

    starts: np.ndarray
    scored_from: np.ndarray
    stops: np.ndarray

    @property
    def size(self) -> int:
        return int((self.stops - self.scored_from).sum())

    def rows(self) -> np.ndarray:
        """Those that are scored."""
        return ranges(self.scored_from, self.stops)


class DemoDataset:
    """The episodes demonstrated to one policy. Their rows are in a nameless file, so they needn't fit in memory."""

    def __init__(self, role: Role, agents: list[str], inputs: Inputs, frames: int, folder: Path) -> None:
        """`agents` are those that the policy can play."""
        self.role = role
        self.recorded_role = role.as_declared()  # episodes have only the game's own leaves
        self.agents = agents
        self.frames = frames
        self.row_format = RowFormat(inputs, role)
        self._inputs = inputs
        self._folder = folder
        self._files = contextlib.ExitStack()
        self.clear()

    @property
    def episodes(self) -> int:
        return len(self._starts)

    @property
    def steps(self) -> int:
        return sum(self._lengths)

    def clear(self) -> None:
        self.close()
        self._file: IO[bytes] | None = None
        self._end = 0
        self._starts: list[int] = []
        self._lengths: list[int] = []
        self._matches: list[int] = []
        self.masked = False

    def add(self, episode: Demonstration, match: int) -> None:
        """With raw observations."""
        rows = episode._replace(obs=self._inputs.prepare(np, episode.obs)).to_rows(self.row_format)
        rows["before"] = self._end - 1 + np.arange(len(rows))
        with writing(self._folder):
            self._file = self._file or self._new_file()
            self._file.write(rows.tobytes())
        self._starts.append(self._end)
        self._lengths.append(len(episode.actions))
        self._matches.append(match)
        self._end += len(rows)
        self.masked = self.masked or not episode.masks.all()

    def finish(self) -> None:
        """After the last `add`, and before any reading."""
        assert self._file
        with writing(self._folder):
            self._file.flush()
            self.rows = np.asarray(np.memmap(self._file, self.row_format.row, "r+", shape=self._end))

    def close(self) -> None:
        self.rows = np.zeros(0, self.row_format.row)
        self._files.close()

    def as_replay(self, latent: np.dtype | None = None) -> Replay:
        """A view of the rows. Any latents begin as zeros, and are never saved."""
        latents = None
        if latent is not None:
            with writing(self._folder):
                file = self._new_file()
                for rows in self.episode_rows():  # written out, because a mapped file can't report a full disk
                    file.write(bytes(len(rows) * latent.itemsize))
                file.flush()
                latents = np.asarray(np.memmap(file, latent, "r+", shape=self._end))
        return Replay.over(self.rows, latents, self._folder)

    def episode_rows(self) -> list[np.ndarray]:
        return np.split(self.rows, self._starts[1:])

    def observations_in_parts(self, split: Split) -> Iterator[Arrays]:
        """Of all its scored rows, a few megabytes at a time."""
        for numbers in np.array_split(split.rows(), 1 + split.size * self.rows.itemsize // _PART_BYTES):
            yield self.row_format.observations(self.rows[numbers])

    def whole(self) -> Split:
        starts = np.array(self._starts)
        return Split(starts, scored_from=starts, stops=starts + self._lengths)

    def split(self, rng: np.random.Generator, share: float) -> tuple[Split, Split | None]:
        """Training and validation. The agents of a match see one game, so they stay on one side."""
        starts = np.array(self._starts)
        lengths = np.array(self._lengths)
        stops = starts + lengths
        matches = np.unique(self._matches)
        if share and len(matches) >= _FEWEST_MATCHES:
            held_matches = rng.choice(matches, max(1, round(share * len(matches))), replace=False)
            held = np.isin(self._matches, held_matches)
            training = Split(starts[~held], scored_from=starts[~held], stops=stops[~held])
            return training, Split(starts[held], scored_from=starts[held], stops=stops[held])
        cuts = stops - np.minimum(np.ceil(share * lengths).astype(np.int64), lengths - 1)
        training = Split(starts, scored_from=starts, stops=cuts)
        held = cuts < stops
        if not held.any():
            return training, None
        return training, Split(starts[held], scored_from=cuts[held], stops=stops[held])

    def _new_file(self) -> IO[bytes]:
        return self._files.enter_context(tempfile.TemporaryFile(dir=self._folder))


def ranges(starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
    """Every number of each range, end to end."""
    lengths = stops - starts
    return np.arange(lengths.sum()) + (starts - (lengths.cumsum() - lengths)).repeat(lengths)
