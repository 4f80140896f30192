"""The way to a state of a game: a seed, and what every seat did on each tick."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import GameSpec
from rollcage.spaces.values import LARGEST


class Route(NamedTuple):
    """`actions` is [tick, width], laid out by a `JointActions`."""

    seed: int
    actions: np.ndarray

    @property
    def steps(self) -> int:
        return len(self.actions)

    def until(self, tick: int) -> "Route":
        return Route(self.seed, self.actions[:tick])

    def then(self, actions: np.ndarray) -> "Route":
        return Route(self.seed, np.concatenate([self.actions, actions]))


class JointActions:
    """One row for a tick of one instance: role by role, and then seat by seat, as policies make them."""

    def __init__(self, spec: GameSpec) -> None:
        self.codecs = [ActionCodec(role.action) for role in spec.roles]
        self.columns = [spec.copies_as_built * len(spec.seats(role)) for role in range(len(spec.roles))]
        sizes = (codec.width * columns for codec, columns in zip(self.codecs, self.columns, strict=True))
        edges = list(itertools.accumulate(sizes, initial=0))
        self._parts = list(zip(itertools.starmap(slice, itertools.pairwise(edges)), self.columns, strict=True))
        self.width = edges[-1]

    def start(self, seed: int) -> Route:
        return Route(seed, np.zeros((0, self.width), np.float32))

    def route(self, seed: int, rows: Sequence[Sequence[float]]) -> Route | None:
        """From stored numbers. None unless the game could be sent them."""
        if not 0 <= seed < 2**32 or any(len(row) != self.width for row in rows):
            return None
        actions = np.array(rows, np.float64).reshape(-1, self.width)
        options = [[*codec.counts, *[0] * codec.reals] * n for codec, n in zip(self.codecs, self.columns, strict=True)]
        counts = np.concatenate(options)
        choices = actions[:, counts > 0]
        is_option = (choices >= 0) & (choices < counts[counts > 0]) & (choices % 1 == 0)
        return (
            Route(seed, actions.astype(np.float32)) if is_option.all() and (np.abs(actions) < LARGEST).all() else None
        )

    def split(self, row: np.ndarray) -> list[np.ndarray]:
        """Views, by role: [seat, width]."""
        return [row[part].reshape(columns, -1) for part, columns in self._parts]

    @staticmethod
    def join(by_role: Sequence[np.ndarray]) -> np.ndarray:
        """From each role's [tick, seat, width]."""
        flat = [each.reshape(len(each), each.shape[1] * each.shape[2]) for each in by_role]
        return np.concatenate(flat, axis=1, dtype=np.float32)
