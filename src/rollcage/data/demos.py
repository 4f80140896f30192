"""One policy's demonstrated steps, their split, and the order in which they are learned."""

import heapq
import math
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from rollcage.files import writing
from rollcage.nets.frames import stack_frames
from rollcage.nets.inputs import Inputs
from rollcage.spaces.spec import Arrays, Role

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


class _Summary(NamedTuple):
    """What is kept in memory of each episode."""

    length: int
    match: int
    has_final: bool
    terminated: bool


class Epoch(NamedTuple):
    """One pass over a split, as [minibatch, time, lane]. A lane is one of the sequences in a minibatch."""

    order: np.ndarray  # row numbers, or -1 for none
    scored: np.ndarray


class Steps(NamedTuple):
    """Some rows, as a network reads them."""

    obs: Arrays  # with any stacked frames
    mask: np.ndarray
    action: np.ndarray
    first: np.ndarray  # the row begins an episode


class _RowFile(NamedTuple):
    """Holds one array's rows, end to end."""

    file: IO[bytes]
    dtype: np.dtype
    shape: tuple[int, ...]  # of one row

    def mapped(self, rows: int) -> np.ndarray:
        self.file.flush()
        if not all(self.shape):  # an empty file can't be mapped
            return np.zeros((rows, 0), self.dtype)
        return np.asarray(np.memmap(self.file, self.dtype, "r", shape=(rows, *self.shape)))


@dataclass(frozen=True)
class Split:
    """Episodes as ranges of rows. Rows before `scored_from` only warm the memory."""

    starts: np.ndarray
    scored_from: np.ndarray
    stops: np.ndarray

    @property
    def size(self) -> int:
        return int((self.stops - self.scored_from).sum())

    def rows(self) -> np.ndarray:
        """Those that are scored."""
        return _ranges(self.scored_from, self.stops)

    def deal(self, rng: np.random.Generator, lanes: int, length: int | None) -> Epoch:
        """With a `length`, each lane plays whole episodes one after another, so that memory can run on through them."""
        if length is None:
            return self._deal_rows(rng, lanes)
        return self._deal_episodes(rng, lanes, length)

    def _deal_rows(self, rng: np.random.Generator, lanes: int) -> Epoch:
        rows = rng.permutation(self.rows())
        minibatches = math.ceil(len(rows) / lanes)
        padding = np.full(minibatches * lanes - len(rows), -1)
        order = np.append(rows, padding).reshape(lanes, 1, minibatches).T
        return Epoch(order, scored=order >= 0)

    def _deal_episodes(self, rng: np.random.Generator, lanes: int, length: int) -> Epoch:
        shuffled = rng.permutation(len(self.starts))
        starts = self.starts[shuffled]
        stops = self.stops[shuffled]
        lengths = stops - starts
        start_times, episode_lanes = _schedule(lengths, lanes)
        stop_times = start_times + lengths

        rows = _ranges(starts, stops)
        places = _ranges(start_times, stop_times), episode_lanes.repeat(lengths)
        minibatches = math.ceil(stop_times.max() / length)
        order = np.full((minibatches * length, lanes), -1)
        order[places] = rows
        scored = np.zeros(order.shape, bool)
        scored[places] = rows >= self.scored_from[shuffled].repeat(lengths)
        return Epoch(order.reshape(-1, length, lanes), scored.reshape(-1, length, lanes))


class DemoDataset:
    """The steps demonstrated to one policy. They wait in nameless files in `folder`, so needn't fit in memory."""

    def __init__(self, inputs: Inputs, frames: int, folder: Path) -> None:
        self.inputs = inputs
        self.frames = frames
        self._folder = folder
        self._files: dict[str, _RowFile] = {}
        self._arrays: Arrays = {}
        self._episodes: list[_Summary] = []
        self.masked = False

    @property
    def episodes(self) -> int:
        return len(self._episodes)

    @property
    def rows(self) -> int:
        return sum(episode.length for episode in self._episodes)

    def add(self, episode: Demonstration, match: int) -> None:
        """With raw observations."""
        steps = len(episode.actions)
        prepared = self.inputs.prepare(np, episode.obs)
        arrays = {f"obs/{item.name}": prepared[item.name][:steps] for item in self.inputs.items}
        arrays |= {f"final/{item.name}": prepared[item.name][-1:] for item in self.inputs.items}
        arrays |= {"action": episode.actions, "mask": episode.masks, "step": np.arange(steps, dtype=np.int32)}
        arrays["reward"] = np.zeros(steps, np.float32) if episode.rewards is None else episode.rewards
        with writing(self._folder):
            for name, array in arrays.items():
                if name not in self._files:
                    file = tempfile.TemporaryFile(dir=self._folder)  # noqa: SIM115
                    self._files[name] = _RowFile(file, array.dtype, array.shape[1:])
                self._files[name].file.write(array.tobytes())
        self._episodes.append(_Summary(steps, match, episode.has_final, episode.terminated))
        self.masked = self.masked or not episode.masks.all()

    def finish(self) -> None:
        with writing(self._folder):
            for name, row_file in self._files.items():
                self._arrays[name] = row_file.mapped(self.episodes if name.startswith("final/") else self.rows)

    @property
    def rewards(self) -> np.ndarray:
        return self._arrays["reward"]

    def clip_rewards(self, bound: float) -> None:
        self._arrays["reward"] = self.rewards.clip(-bound, bound)

    def close(self) -> None:
        self._arrays.clear()
        for row_file in self._files.values():
            row_file.file.close()

    def clear(self) -> None:
        self.close()
        self._files.clear()
        self._episodes.clear()
        self.masked = False

    def whole(self) -> Split:
        lengths = np.array([episode.length for episode in self._episodes])
        stops = lengths.cumsum()
        return Split(stops - lengths, scored_from=stops - lengths, stops=stops)

    def split(self, rng: np.random.Generator, share: float) -> tuple[Split, Split | None]:
        """Training and validation. The agents of a match see one game, so they stay on one side."""
        whole = self.whole()
        starts = whole.starts
        stops = whole.stops
        lengths = stops - starts
        match_of = [episode.match for episode in self._episodes]
        matches = np.unique(match_of)
        if share and len(matches) >= _FEWEST_MATCHES:
            held_matches = rng.choice(matches, max(1, round(share * len(matches))), replace=False)
            held = np.isin(match_of, held_matches)
            training = Split(starts[~held], scored_from=starts[~held], stops=stops[~held])
            return training, Split(starts[held], scored_from=starts[held], stops=stops[held])
        cuts = stops - np.minimum(np.ceil(share * lengths).astype(np.int64), lengths - 1)
        training = Split(starts, scored_from=starts, stops=cuts)
        held = cuts < stops
        if not held.any():
            return training, None
        return training, Split(starts[held], scored_from=cuts[held], stops=stops[held])

    def each(self) -> Iterator[Demonstration]:
        """With prepared observations."""
        start = 0
        for index, episode in enumerate(self._episodes):
            rows = np.arange(start, start + episode.length)
            start += episode.length
            obs = self.observations(rows)
            if episode.has_final:
                obs = {
                    name: np.concatenate([array, self._arrays[f"final/{name}"][[index]]]) for name, array in obs.items()
                }
            actions, masks, rewards = (self._arrays[name][rows] for name in ("action", "mask", "reward"))
            yield Demonstration(obs, actions, masks, rewards, episode.terminated)

    def observations(self, rows: np.ndarray) -> Arrays:
        return {item.name: self._arrays[f"obs/{item.name}"][rows] for item in self.inputs.items}

    def observations_in_parts(self, split: Split) -> Iterator[Arrays]:
        """Of all its scored rows, a few megabytes at a time."""
        parts = 1 + split.size * self.row_bytes // _PART_BYTES
        return map(self.observations, np.array_split(split.rows(), parts))

    def gather(self, rows: np.ndarray) -> Steps:
        step = self._arrays["step"][rows]
        if self.frames == 1:
            obs = self.observations(rows)
        else:
            obs = {
                item.name: stack_frames(self._arrays[f"obs/{item.name}"], rows, step, self.frames)
                for item in self.inputs.items
            }
        return Steps(obs, mask=self._arrays["mask"][rows], action=self._arrays["action"][rows], first=step == 0)

    @property
    def row_bytes(self) -> int:
        gathered = ["action", "mask", "step", *(f"obs/{item.name}" for item in self.inputs.items)]
        return self.frames * sum(self._arrays[name][:1].nbytes for name in gathered)


@dataclass(frozen=True)
class DemoLearner:
    """A policy that learns from demonstrations."""

    role: Role
    agents: list[str]  # that it can play
    examples: DemoDataset
    needs_rewards: bool = False

    @cached_property
    def declared(self) -> Role:
        """Its role as episodes hold it, with no leaf that tells agents apart."""
        return self.role.telling_apart(())


def _schedule(lengths: np.ndarray, lanes: int) -> tuple[np.ndarray, np.ndarray]:
    """Each episode's start time and lane, when each in turn takes the lane that is free soonest."""
    free = [(0, lane) for lane in range(lanes)]  # a heap
    start_times = []
    episode_lanes = []
    for steps in lengths.tolist():
        time, lane = heapq.heappop(free)
        start_times.append(time)
        episode_lanes.append(lane)
        heapq.heappush(free, (time + steps, lane))
    return np.array(start_times), np.array(episode_lanes)


def _ranges(starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
    lengths = stops - starts
    return np.arange(lengths.sum()) + (starts - (lengths.cumsum() - lengths)).repeat(lengths)
