"""Find the square, column or row of a game's picture that each move stands for, by trying the moves.

A move's mark is the pixels that it alone, of the legal moves, changes in that way. So a line of text that says whose
turn it is belongs to no move. A move has a place if its marks agree over several positions.
"""

import functools
import itertools
import math
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from rollcage.envs.simulation import Simulation
from rollcage.evaluation.video import from_render
from rollcage.probing.restoring import random_actions
from rollcage.spaces.game import GameSpec

_MARKS = 3  # of each move, in different positions
_MOST_TRIES = 8  # of a move that leaves no mark, such as a pass
_FEWEST_MOVES = 3
_MOST_STEPS = 2000
_LONGEST_MATCH = 200
_SHARE_TRIED = 0.4  # of the positions; passing over some varies the rest
_CPU_SECONDS = 10.0
_LONGEST_SIDE = 320  # a larger picture is thinned


class Region(NamedTuple):
    """In shares of the picture's width and height."""

    left: float
    top: float
    right: float
    bottom: float


class _NoBoard(Exception):
    """The pictures prove that moves have no fixed places, or can prove nothing."""


def find_regions(simulation: Simulation, spec: GameSpec, agent: int) -> dict[int, Region]:
    """By option, for a game that can be restored. A move without one has none that was proved."""
    codec = simulation.buffers[spec.role_of[agent]].codec
    if codec.width != 1 or codec.mask_width < _FEWEST_MOVES:
        return {}
    try:
        trials = _Trials(simulation, spec, agent)
        trials.run()
    except (_NoBoard, TimeoutError):
        return {}
    marks = {move: each for move, each in trials.marks.items() if len(each) >= _MARKS}
    if len(marks) < _FEWEST_MOVES or 2 * len(marks) <= len(trials.tries):
        return {}
    return regions_from(marks, trials.shape)


def regions_from(marks: Mapping[int, list[np.ndarray]], shape: tuple[int, ...]) -> dict[int, Region]:
    """Each mark is flat indices into a picture of that height and width."""
    height, width = shape
    columns = {move: _shared([mark % width for mark in each]) for move, each in marks.items()}
    rows = {move: _shared([mark // width for mark in each]) for move, each in marks.items()}
    squares = {move: _shared(each) for move, each in marks.items()}
    if _are_apart(columns):
        boxes = {move: (xs[0], 0, xs[-1] + 1, height) for move, xs in columns.items()}
    elif _are_apart(rows):
        boxes = {move: (0, ys[0], width, ys[-1] + 1) for move, ys in rows.items()}
    elif all(map(len, squares.values())):
        places = {move: np.divmod(pixels, width) for move, pixels in squares.items()}
        boxes = {move: (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1) for move, (ys, xs) in places.items()}
    else:
        return {}
    corners = np.array(list(boxes.values()), float).reshape(-1, 2, 2)  # [move, low or high, x or y]
    low, high = corners[:, 0], corners[:, 1]
    centres = corners.mean(axis=1)
    if ((low[:, None] <= centres) & (centres <= high[:, None])).all(axis=2).sum() > len(boxes):
        return {}  # one covers the middle of another
    # A piece is smaller than its square, so each grows until the nearest two meet.
    gaps = np.maximum(low[:, None] - high, low - high[:, None]).max(axis=2)
    margin = np.clip(gaps[~np.eye(len(boxes), dtype=bool)].min() / 2, 0, (high - low).min())
    grown = np.hstack([low - margin, high + margin]) / [width, height, width, height]
    return dict(zip(boxes, map(Region._make, grown.clip(0, 1).round(4).tolist()), strict=True))


class _Trials:
    """Plays at random, and tries every legal move in some of one agent's positions."""

    def __init__(self, simulation: Simulation, spec: GameSpec, agent: int) -> None:
        self.marks = defaultdict[int, list[np.ndarray]](list)
        self.tries = Counter[int]()
        self._simulation = simulation
        self._role = spec.role_of[agent]
        self._column = spec.seats(self._role).index(agent)
        self._buffers = simulation.buffers[self._role]
        self._rng = np.random.default_rng(agent)
        self._tried: set[int] = set()  # hashes of pictures
        simulation.reset(0)
        began = time.thread_time()
        self.shape = self._picture().shape
        if (time.thread_time() - began) * _MARKS * self._buffers.codec.mask_width > _CPU_SECONDS:
            raise _NoBoard

    def run(self) -> None:
        deadline = time.thread_time() + _CPU_SECONDS
        for _ in itertools.islice(self._positions(), _MOST_STEPS):
            if time.thread_time() > deadline or not any(map(self._needs_more, range(self._buffers.codec.mask_width))):
                return
            if self._buffers.deciding[self._column] and self._rng.random() < _SHARE_TRIED:
                legal = np.flatnonzero(self._buffers.mask[self._column]).tolist()
                if len(legal) > 1 and any(map(self._needs_more, legal)):
                    self._try_each(legal)

    def _positions(self) -> Iterator[None]:
        for seed in itertools.count():
            self._simulation.reset(seed)
            for _ in range(_LONGEST_MATCH):
                yield
                if self._simulation.step(random_actions(self._simulation, self._rng)):
                    break

    def _needs_more(self, move: int) -> bool:
        """Only a move that has never left a mark is given up."""
        return len(self.marks[move]) < _MARKS and (bool(self.marks[move]) or self.tries[move] < _MOST_TRIES)

    def _try_each(self, legal: list[int]) -> None:
        simulation = self._simulation
        before = self._picture()
        if before.shape != self.shape:
            raise _NoBoard
        if (key := hash(before.tobytes())) in self._tried:
            return
        self._tried.add(key)
        position = simulation.save()
        others = random_actions(simulation, self._rng)
        changes = {}  # each pixel's index, above the 24 bits of its new colour
        for move in legal:
            actions = [rows.copy() for rows in others]
            actions[self._role][self._column] = move
            # A last picture may be cleared, or covered by the result.
            if not simulation.step(actions):
                after = self._picture()
                if after.shape != self.shape:
                    raise _NoBoard
                changed = np.flatnonzero(after != before)
                changes[move] = changed << 24 | after.ravel()[changed]
            simulation.restore(position)
        if not np.array_equal(self._picture(), before):  # it is animated, or drawn over the one before
            raise _NoBoard
        self.tries.update(legal)
        if len(changes) > 1:
            self._note_marks(changes)

    def _note_marks(self, changes: dict[int, np.ndarray]) -> None:
        distinct, counts = np.unique(np.concatenate(list(changes.values())), return_counts=True)
        made_once = distinct[counts == 1]
        for move, change in changes.items():
            if len(mark := np.intersect1d(change, made_once, assume_unique=True) >> 24):
                self.marks[move].append(mark)
                rows, columns = zip(*(np.divmod(each, self.shape[1]) for each in self.marks[move]), strict=True)
                if not len(_shared(list(rows))) and not len(_shared(list(columns))):
                    raise _NoBoard

    def _picture(self) -> np.ndarray:
        """[height, width], with a number for each colour."""
        rendered = self._simulation.instance.render()
        pixels = np.asarray(rendered)
        if pixels.ndim not in (2, 3) or pixels.dtype.kind not in "biuf" or not pixels.size:
            raise _NoBoard
        pixels = from_render(pixels)
        step = math.ceil(max(pixels.shape[:2]) / _LONGEST_SIDE)
        return pixels[::step, ::step].astype(np.int64) @ [2**16, 2**8, 1]


def _shared(sets: list[np.ndarray]) -> np.ndarray:
    """In order."""
    return functools.reduce(np.intersect1d, sets, np.unique(sets[0]))


def _are_apart(lines: Mapping[int, np.ndarray]) -> bool:
    """Whether each move has some, and none lies between those of another."""
    if not all(map(len, lines.values())):
        return False
    spans = sorted((each[0], each[-1]) for each in lines.values())
    return all(end < start for (_, end), (start, _) in itertools.pairwise(spans))
