"""The arrays through which games and the collector speak: one column per seat, over all the copies in a collector."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.spec import Role, encodable
from rollcage.spaces.values import LARGEST, Reader

# How an episode ended. REPEATED is added if the game gave no usable final observation, so the last one stands in.
TERMINATED = 1
TRUNCATED = 2
REPEATED = 4
MAX_INFO_NUMBERS = 64
NOBODY = -1  # the player of a seat that has no decision to make
NOT_FINITE_AT_END = "A terminated episode's last observation isn't finite: repeated the one before."
_NUMBER_TYPES = (int, float, np.bool_, np.integer, np.floating)


class SeatBuffers:
    """The present state of every seat of one role. Games write into its arrays, and never replace them."""

    def __init__(self, role: Role, columns: int) -> None:
        self.role = role
        self.reader = Reader(role.observation)
        self.codec = ActionCodec(role.action)

        # Written by the collector.
        self.clock = 0  # counts ticks
        self.rows = np.zeros((columns, self.codec.width), np.float32)  # the actions, as a policy makes them
        self.actions: list[Any] = []  # the same in the game's own structure, once `list_actions` has asked for them
        self.match_seed = np.zeros((columns, 2), np.int64)  # a `MatchSeed`
        self.on_info: Callable[[int, Any, bool], None] | None = None  # takes the column; True for an episode's last
        self.on_time_out: Callable[[int], None] | None = None

        # Written by games.
        self.obs = role.observation.zeros(columns)
        self.mask = np.ones((columns, self.codec.mask_width), bool)
        self.masked = False
        self.deciding = np.zeros(columns, bool)  # on the next tick
        self.began = np.full(columns, -1, np.int64)  # the clock at this episode's first observation

        # Written by games, and cleared by the collector after each tick. The flags save it a look at the arrays.
        self.reward = np.zeros(columns)
        self.has_beginnings = False
        self.has_endings = False
        self.ending = np.zeros(columns, np.uint8)
        self.final = role.observation.zeros(columns)
        self.numbers: dict[int, dict[str, float]] = {}  # by column, from the last info of an episode
        self.withdrawn: list[int] = []  # columns whose decision is taken back

        float_leaves = [leaf for leaf in role.observation.leaves if leaf.dtype.kind == "f"]
        self._floats = [(leaf, self.obs[leaf.name].reshape(-1)) for leaf in float_leaves]

    def list_actions(self) -> None:
        self.actions = self.actions or [None] * len(self.rows)

    def looks_finite(self, arrays: Mapping[str, np.ndarray] | None = None) -> bool:
        """Of `obs`, or of other observations. It takes one dot product per leaf, and huge values can fool it."""
        for leaf, every_seat in self._floats:
            values = every_seat if arrays is None else arrays[leaf.name].ravel()
            if not float(values.dot(values)) < LARGEST * LARGEST:
                return False
        return True

    def check_finite(self, arrays: Mapping[str, np.ndarray], column: int) -> None:
        for leaf, _ in self._floats:
            row = arrays[leaf.name][column : column + 1].reshape(-1)
            if not float(row.dot(row)) < LARGEST * LARGEST:
                self.reader.check_finite(leaf, row.reshape(leaf.shape))

    def not_finite(self, arrays: Mapping[str, np.ndarray], columns: np.ndarray) -> np.ndarray:
        """Which of these columns `check_finite` would refuse."""
        is_bad = np.zeros(len(columns), bool)
        for leaf, _ in self._floats:
            is_good = np.abs(arrays[leaf.name][columns]) < np.float64(LARGEST)
            if not is_good.all():
                is_bad |= ~is_good.reshape(len(columns), -1).all(axis=1)
        return is_bad

    def note_numbers(self, column: int, last_info: Any) -> None:
        if numbers := numbers_in(last_info):
            self.numbers[column] = numbers

    def warn(self, topic: str, text: str) -> None:
        """Only a topic's first warning reaches the user."""
        self.reader.warnings.setdefault(topic, text)

    def note_repair(self, topic: str, text: str) -> None:
        self.reader.repairs.setdefault(("", topic), text)


@dataclass(frozen=True)
class Columns:
    """The seats of one role that one instance of a game holds: copy by copy, and within a copy, agent by agent."""

    buffers: SeatBuffers
    span: slice


def numbers_in(info: Any) -> dict[str, float]:
    """The finite numbers at the top of an info dict, such as `is_success`."""
    if not isinstance(info, dict) or not info:
        return {}
    numbers: list[tuple[str, float]] = []
    for key, value in info.items():
        if not isinstance(key, str) or not isinstance(value, _NUMBER_TYPES) or isinstance(value, np.timedelta64):
            continue
        number = value if type(value) is int else float(value)  # a huge int would overflow a float
        if -LARGEST < number < LARGEST:
            numbers.append((encodable(key), float(number)))
            if len(numbers) == MAX_INFO_NUMBERS:
                break
    return dict(numbers)
