"""Which stage of its curriculum a checkpoint is of, and what callbacks had set in its game."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from rollcage.errors import InputError, brief, shortened
from rollcage.runs.events import EventLog
from rollcage.runs.state import StageState
from rollcage.settings.base import UNSAVED
from rollcage.settings.curriculum import values_at
from rollcage.settings.secrets import quoted_setting

STAGE = "curriculum/stage"  # the metric
_LONGEST_TEXT = 300


@dataclass(frozen=True)
class Stage:
    """The game's attributes at some point of a run."""

    number: int | None = None  # None without a curriculum
    count: int = 0
    values: dict[str, Any] = field(default_factory=dict)  # the curriculum's
    by_callbacks: dict[str, Any] = field(default_factory=dict)  # as `storable` gives them

    @classmethod
    def of(cls, config: Mapping[str, Any], saved: StageState) -> Self:
        """The config may be newer than the checkpoint, and have fewer stages."""
        stages = json.loads(json.dumps(config.get("curriculum") or []))  # the same in memory as from a manifest
        by_callbacks = saved.set_by_callbacks
        if not stages:
            return cls(by_callbacks=by_callbacks)
        number = min(saved.number or 0, len(stages) - 1)
        return cls(number, len(stages), values_at([each["set"] for each in stages], number), by_callbacks)

    @classmethod
    def chosen(cls, config: Mapping[str, Any], number: Any) -> Self:
        count = len(config.get("curriculum") or [])
        if not count:
            raise InputError("This run has no curriculum, so it has no stages.\n  Leave out --stage.")
        if number not in range(count):
            raise InputError(f"There is no stage {brief(number)}.\n  Choose one from 0 to {count - 1}.")
        return cls.of(config, StageState(int(number)))

    def state(self) -> StageState:
        return StageState(self.number, self.by_callbacks)

    def is_same_game(self, other: "Stage") -> bool:
        """So that their scores can be compared."""
        return (self.number or 0, self.values) == (other.number or 0, other.values)

    def attributes(self, events: EventLog) -> dict[str, Any]:
        """All that can be set again."""
        lost = [name for name, value in self.by_callbacks.items() if value == UNSAVED]
        for name in lost:
            events.warn(f"A callback set '{name}' to a Python object, which a run can't store, so it isn't set now.")
        return self.values | {name: value for name, value in self.by_callbacks.items() if name not in lost}

    def __str__(self) -> str:
        return f"stage {self.number} of 0 to {self.count - 1}"


def storable(value: Any) -> Any:
    """The value, if JSON would give it back as it is."""
    value = value.item() if isinstance(value, np.generic) else value
    try:
        stored = json.loads(json.dumps(value))
    except (TypeError, ValueError):
        return UNSAVED
    return stored if stored == value else UNSAVED


def spelled_out(values: Mapping[str, Any]) -> str:
    parts = (f"{name}={quoted_setting(name, value, _LONGEST_TEXT)}" for name, value in values.items())
    return shortened(", ".join(parts), _LONGEST_TEXT)
