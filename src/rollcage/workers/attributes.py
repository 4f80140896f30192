"""Attributes of the game that a curriculum or a callback sets, and giving them to each copy between its episodes."""

import contextlib
import pickle
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any, NamedTuple

import cloudpickle
import numpy as np

from rollcage.envs.access import Access
from rollcage.errors import InputError, Mismatch, brief
from rollcage.settings.curriculum import Draw

_PLAIN = (Draw, int, float, str, list, tuple, dict, np.generic, np.ndarray)


class _Value(NamedTuple):
    version: int  # in which it was set
    pickled: bytes  # so that each copy gets its own, and a Ray relay needn't import the user's classes
    is_drawn: bool
    is_plain: bool  # data that can be compared


@dataclass(frozen=True)
class Attributes:
    """All that has been set so far. Each change makes a new version."""

    version: int = 0
    values: dict[str, _Value] = field(default_factory=dict)

    def with_values(self, values: Mapping[str, Any]) -> "Attributes":
        """A value may be a `Draw`."""
        version = self.version + 1
        new = {
            name: _Value(version, _pickled(name, value), isinstance(value, Draw), isinstance(value, _PLAIN))
            for name, value in values.items()
        }
        return Attributes(version, self.values | new)


class Assigner:
    """Keeps the copies of one instance up with the attributes. In an endless game, each agent counts as a copy."""

    def __init__(self, access: Access, copies: int, seed: int, can_read: bool) -> None:
        self._can_read = can_read
        self._readable: dict[str, _Value] = {}  # that have been assigned
        self._access = access
        self._versions = np.zeros(copies, np.int64)  # that each has been given
        self._rng = np.random.default_rng([seed, 2])  # its own, so that a draw changes nothing else in the run

    def assign(self, attributes: Attributes, copies: np.ndarray, draws: bool = True) -> None:
        """These copies are about to begin an episode. Without `draws`, only what is new is assigned."""
        for name, value in attributes.values.items():
            due = copies if value.is_drawn and draws else copies[self._versions[copies] < value.version]
            if len(due):
                self._access.assign(name, {copy: self._one_of(value) for copy in due.tolist()})
        self._versions[copies] = attributes.version
        if self._can_read:
            self._readable = {name: value for name, value in attributes.values.items() if value.is_plain}

    @property
    def is_watching(self) -> bool:
        return bool(self._readable)

    @contextlib.contextmanager
    def kept_by_reset(self) -> Iterator[None]:
        """Refuses a reset that puts another value in the place of one that was assigned. It would never be played."""
        before = {name: self._access.call(name, (), [0])[0] for name in self._readable}
        yield
        for name, value in before.items():
            after = self._access.call(name, (), [0])[0]
            is_used_up = after is None and self._readable[name].is_drawn  # and the next episode gets another
            if not is_used_up and _is_overwritten(value, after):
                problem = f"'{name}' was set to {brief(value)}, but reset() changes it to {brief(after)}."
                remedy = "Give it its first value in __init__ alone, and let reset() read it and leave it as it is."
                raise Mismatch(problem, remedy)

    def _one_of(self, value: _Value) -> Any:
        found = pickle.loads(value.pickled)
        return found.sample(self._rng) if value.is_drawn else found


def _is_overwritten(before: Any, after: Any) -> bool:
    """Converting a value is no overwriting, and nor is rounding a size."""
    if after is before:
        return False
    if isinstance(after, Integral) and isinstance(before, Real) and abs(float(before)) >= 1:
        return abs(int(after) - float(before)) >= 1
    try:
        return not np.allclose(np.asarray(before, float), np.asarray(after, float), atol=0, equal_nan=True)
    except (TypeError, ValueError):
        return after is None or (type(after) is type(before) and repr(after) != repr(before))


def _pickled(name: str, value: Any) -> bytes:
    try:
        return cloudpickle.dumps(value)
    except (TypeError, pickle.PicklingError) as error:
        problem = f"'{name}' can't be set to {brief(value)}: {error}."
        raise InputError(f"{problem}\n  Each copy gets a value of its own, so pass one that can be pickled.") from None
