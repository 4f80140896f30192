"""The arrays through which games and the collector speak: one column per seat, over all the copies in a collector."""

import enum
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rollcage.envs.rules import REPEATED, SHOWN, TRUNCATED, Refusals, StepRules, look_finite
from rollcage.envs.statistics import Statistic
from rollcage.errors import Mismatch
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import GameSpec, Role
from rollcage.spaces.spec import Arrays, encodable
from rollcage.spaces.values import LARGEST, Reader

# What a game may say in `info`.
LEVEL_KEY = "level"
SUCCESS_KEY = "is_success"
POSITION_KEY = "position"
LABEL = "\0label"  # among the numbers of an episode, where no game has such a key
LONGEST_LABEL = 100  # characters
MAX_INFO_NUMBERS = 64
NOBODY = -1  # the player of a seat that has no decision to make
_NUMBER_TYPES = (int, float, np.bool_, np.integer, np.floating)


class SeatBuffers:
    """The present state of every seat of one role. Games write into its arrays, and never replace them."""

    def __init__(self, role: Role, columns: int) -> None:
        self.role = role
        self.reader = Reader(role.observation)
        self.codec = ActionCodec(role.action)
        self.rules = StepRules(self.reader, self.codec)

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
        self.playing = np.zeros(columns, bool)  # inside an episode
        self.began = np.full(columns, -1, np.int64)  # the clock at this episode's first observation
        self.unpaid = np.zeros(columns)  # rewards that arrived outside an episode
        self.has_unpaid = False

        # Written by games, and cleared by the collector after each tick. The flags save it a look at the arrays.
        self.reward = np.zeros(columns)
        self.has_beginnings = False
        self.has_finals = False  # an episode has ended, with its last observation in `final`
        self.shows_finals = False  # or with that in `obs`, and SHOWN in its ending
        self.ending = np.zeros(columns, np.uint8)
        self.final = role.observation.zeros(columns)
        self.numbers: dict[int, dict[str, Any]] = {}  # by column, from the last info of an episode
        self.withdrawn: list[int] = []  # columns whose decision is taken back

        # Written by games to their first role's buffers, and read after each rollout.
        self.statistics: dict[str, Statistic] = {}
        self.larger_spec: GameSpec | None = None  # that has seats for agents who have none

        self._flat_obs = _flat_floats(self.obs)
        self._flat_final = _flat_floats(self.final)

    def list_actions(self) -> None:
        self.actions = self.actions or [None] * len(self.rows)

    def begin_tick(self) -> None:
        """What a seat earned before its episode goes to that episode's first move."""
        self.clock += 1
        if self.has_unpaid:
            np.copyto(self.reward, self.unpaid, where=self.deciding)
            self.unpaid[self.deciding] = 0
            self.has_unpaid = bool(self.unpaid.any())

    def has_moved(self, columns: Any) -> Any:
        """For a column or several. A seat that never got to decide has no episode to end."""
        return self.playing[columns] & (self.began[columns] < self.clock)

    def repeat_observations(self, columns: Any) -> None:
        """For episodes that have ended with no final one."""
        self.ending[columns] |= REPEATED
        for name, array in self.final.items():
            array[columns] = self.obs[name][columns]

    def keep_finals(self) -> None:
        """Move those that are SHOWN into `final`, as before anything else is written to `obs` on the same tick."""
        if not self.shows_finals:
            return
        columns = (self.ending >= SHOWN).nonzero()[0]
        self.ending[columns] -= SHOWN
        for name, array in self.final.items():
            array[columns] = self.obs[name][columns]
        self.shows_finals = False
        self.has_finals = True

    def clear_endings(self) -> None:
        self.ending.fill(0)
        self.has_finals = self.shows_finals = False

    def time_out(self, columns: np.ndarray) -> np.ndarray:
        """Truncate these seats' episodes at the observations that they have now. Returns those that had one."""
        ended = columns[self.has_moved(columns)]
        self.repeat_observations(ended)
        self.ending[ended] = np.where(self.deciding[ended], TRUNCATED, TRUNCATED | REPEATED)
        self.has_finals = True
        self.leave(columns)
        if self.on_time_out:
            for column in ended.tolist():
                self.on_time_out(column)
        return ended

    def withdraw(self, column: int) -> None:
        """Take back an episode whose only decision turns out to have been a dead agent's."""
        self.withdrawn.append(column)
        self.unpaid[column] += self.reward[column]
        self.reward[column] = 0
        self.has_unpaid = True
        self.leave(column)

    def leave(self, columns: Any) -> None:
        self.playing[columns] = False
        self.deciding[columns] = False

    def wipe(self, columns: slice) -> None:
        """Empty the seats of an instance that has failed or stopped."""
        self.keep_finals()
        self.leave(columns)
        self.mask[columns] = True
        self.unpaid[columns] = 0
        for array in self.obs.values():
            array[columns] = 0

    def state(self) -> tuple[int, list[np.ndarray]]:
        """What outlasts a tick. These are its own arrays, and no copies."""
        return self.clock, [*self.obs.values(), self.mask, self.deciding, self.playing, self.began, self.unpaid]

    def restore(self, state: tuple[int, list[np.ndarray]]) -> None:
        self.clock, saved = state
        for array, values in zip(self.state()[1], saved, strict=True):
            np.copyto(array, values)
        self.has_unpaid = True

    def bad_outcomes(self) -> list[tuple[int, Mismatch]]:
        """Once the games have stepped, and before any is reset."""
        bad = [] if look_finite([self.reward]) else list(self.rules.bad_rewards(self.reward))
        if self.shows_finals and not look_finite(self._flat_obs):
            self.keep_finals()
        if self.has_finals and not look_finite(self._flat_final):
            bad += self.rules.bad_finals(self.ending, self.final)
            for values in self._flat_final:  # or they would fail every later screen
                values[~(np.abs(values) < np.float64(LARGEST))] = 0
        return bad

    def bad_turns(self) -> list[tuple[int, Mismatch]]:
        """Of what the seats would decide from next."""
        bad = [] if look_finite(self._flat_obs) else list(self._bad_observations())
        if self.masked:
            bad += self.rules.bad_masks(self.mask, self.deciding)
        return bad

    def _bad_observations(self) -> Refusals:
        for column, error in self.rules.bad_observations(self.obs):
            if self.playing[column]:
                yield column, error
                continue
            for array in self.obs.values():  # a batch's row between matches may hold anything
                array[column] = 0

    def note_last_info(self, column: int, info: Any) -> None:
        if self.on_info and info is not None:
            self.on_info(column, info, True)
        self.note_numbers(column, info)

    def note_numbers(self, column: int, last_info: Any) -> None:
        if numbers := summary_of(last_info):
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


def _flat_floats(arrays: Arrays) -> list[np.ndarray]:
    return [array.reshape(-1) for array in arrays.values() if array.dtype.kind == "f"]


def label_of(value: Any) -> str | None:
    """The name that a value of `info` gives to a level, or to any other group of episodes."""
    if isinstance(value, np.generic | np.ndarray) and value.size == 1:
        value = value.item()
    if isinstance(value, enum.Enum):
        value = value.name
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    is_name = isinstance(value, str | float | tuple) or (isinstance(value, int) and abs(value) < LARGEST)
    return encodable(str(value))[:LONGEST_LABEL] if is_name else None


def summary_of(last_info: Any) -> dict[str, Any]:
    """Its numbers, and under LABEL the name of its level."""
    numbers: dict[str, Any] = numbers_in(last_info)
    if isinstance(last_info, dict) and LEVEL_KEY in last_info:
        numbers[LABEL] = label_of(last_info[LEVEL_KEY])
    return numbers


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
