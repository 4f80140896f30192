"""Follow a game's readings from look to look, so that a misreading pays nothing."""

import math
import statistics
from collections import deque
from typing import Any

import numpy as np

from rollcage.envs.loading.imports import Named
from rollcage.envs.unmodified.file import Box, GameFile, Reading
from rollcage.envs.unmodified.formulas import Formula
from rollcage.envs.unmodified.readers import Reader, reader_for
from rollcage.envs.unmodified.window import Sight
from rollcage.errors import InputError, Mismatch, brief
from rollcage.settings.base import as_sentence

LOOKS_TO_SETTLE = 3
_LOOKS_TO_BELIEVE_A_JUMP = 10


class Follower:
    """One reading's value. While it is unreadable, the last one stands."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        # A flash, or something that drifts past, can spoil any one picture.
        self._latest = deque[float](maxlen=LOOKS_TO_SETTLE if reading.box else 1)
        self.forget()

    def forget(self) -> None:
        self.value = math.nan
        self.change = 0.0
        self.has_fallen = False  # for good, though it only `rises`
        self._doubted = 0
        self._latest.clear()

    def take(self, seen: float) -> None:
        self.change = 0.0
        if math.isnan(seen):
            return
        self._latest.append(seen)
        if len(self._latest) < (self._latest.maxlen or 1) and self._latest.count(seen) < 2:
            return
        value = statistics.median(self._latest)
        change = 0.0 if math.isnan(self.value) else value - self.value
        is_fall = self._reading.rises and change < 0
        if is_fall or abs(change) > (self._reading.most_change or math.inf):
            self._doubted += 1
            if self._doubted < _LOOKS_TO_BELIEVE_A_JUMP:
                return
            self.has_fallen = is_fall
            change = 0.0
        self._doubted = 0
        self.value = value
        self.change = change


class Readings:
    """All of a file's. A function or a JavaScript expression may give an array, which is only for observing."""

    def __init__(self, file: GameFile, size: tuple[int, int]) -> None:
        self.expressions = {name: each.js for name, each in file.readings.items() if each.js}
        self.followers = {name: Follower(each) for name, each in file.readings.items()}
        self.seen: dict[str, Any] = {}  # at the last look, as it was read
        self.problems: dict[str, str] = {}  # why an expression was unreadable
        self._readings = file.readings
        self._whole = Box(0, 0, *size)
        self._readers: dict[str, Reader] = {}
        for name, reading in file.readings.items():
            try:
                self._readers |= {name: reader_for(reading)} if reading.box else {}
            except ValueError as error:
                raise InputError(f"Can't use the reading '{name}'.\n  {as_sentence(str(error))}") from None
        self.forget()

    def forget(self) -> None:
        for follower in self.followers.values():
            follower.forget()
        self.values: dict[str, Any] = dict.fromkeys(self.followers, math.nan)
        self.changes = dict.fromkeys(self.followers, 0.0)

    def take(self, sight: Sight) -> None:
        self.seen = {name: self._read(name, reading, sight) for name, reading in self._readings.items()}
        for name, follower in self.followers.items():
            seen = self.seen[name]
            if (unless := self._readings[name].unless) and unless.holds(self.seen, self.changes):
                seen = math.nan
            if isinstance(seen, np.ndarray):
                self.values[name] = seen
                continue
            follower.take(seen)
            self.changes[name] = follower.change
            if not isinstance(self.values[name], np.ndarray):
                self.values[name] = follower.value

    def known(self) -> dict[str, Any]:
        """For a user's function, with None for what has never been read."""
        return {name: None if np.isnan(value).all() else value for name, value in self.values.items()}

    def holds(self, rule: Formula | Named | None) -> bool:
        if isinstance(rule, Formula):
            return rule.holds(self.values, self.changes)
        return bool(rule and rule(self.known()))

    def pays(self, rule: Formula | Named | None, before: dict[str, Any]) -> Any:
        """`before` is what was `known` a step ago, which only a function needs."""
        if isinstance(rule, Formula):
            return rule.pays(self.values, self.changes)
        return rule(self.known(), before) if rule else 0.0

    def _read(self, name: str, reading: Reading, sight: Sight) -> float | np.ndarray:
        if reading.box:
            return self._readers[name](sight.crop(reading.box))
        given = reading.function(sight.crop(self._whole)) if reading.function else sight.values[name]
        if isinstance(given, Exception):
            self.problems[name] = str(given)
            return math.nan
        try:
            array = np.asarray(given, np.float64)
        except (TypeError, ValueError):
            remedy = "Give a number, a flag or an array of numbers; or nothing, if it is unreadable."
            raise Mismatch(f"The reading '{name}' is {brief(given)}.", remedy) from None
        if array.ndim:
            return np.nan_to_num(array, posinf=0, neginf=0)
        return float(array) if np.isfinite(array) else math.nan
