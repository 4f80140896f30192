"""The keys of one experiment under their current names, and a record of what became of each."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rollcage.errors import brief
from rollcage.settings.nested import map_values
from rollcage.settings.rllib.keys import DEPRECATED, MAPPED, NOT_NEEDED, REFUSED, RENAMED, SECTIONS
from rollcage.settings.secrets import quoted_setting

# RLlib reads YAML 1.1, where these are flags.
_FLAGS = {"yes": True, "on": True, "no": False, "off": False}
_UNSET: tuple[Any, ...] = (None, "None", {})


@dataclass
class KeyEntry:
    """One key of the file, and what became of it."""

    written: str  # its place in the file
    name: str  # such as `config.lr` or `model.use_lstm`
    value: Any
    outcome: str = ""  # MAPPED, NOT_NEEDED, UNSUPPORTED or REFUSED, once it is known
    note: str = ""

    @property
    def is_set(self) -> bool:
        return self.value not in _UNSET and not (self.name in DEPRECATED and self.value == -1)

    def is_one_of(self, values: tuple[Any, ...]) -> bool:
        if self.name == "config.action_mask_key":  # a name in the game, where letter case counts
            return self.value in values
        return _in_lower_case(self.value) in map(_in_lower_case, values)

    def mark(self, outcome: str, note: str) -> None:
        self.outcome = outcome
        self.note = note


class Experiment:
    """An RLlib experiment while it is being translated: its keys, and the settings made from them so far."""

    def __init__(self, data: Mapping[Any, Any]) -> None:
        self.entries = list(_read(map_values(data, _as_flag), "experiment", ""))
        self.settings: dict[str, Any] = {}
        # The names that have a meaning here, to suggest for a typo.
        self.known: set[str] = set()

    def find(self, name: str) -> KeyEntry | None:
        """The entry that gives this key a value, under any of its names."""
        self.known.add(name)
        found = [entry for entry in self.entries if entry.name == name and entry.is_set]
        if not found:
            return None
        first, *others = found
        for other in others:
            if other.value == first.value:
                other.mark(NOT_NEEDED, f"it repeats {first.written}")
            else:
                other.mark(REFUSED, f"{first.written} is another name for it, with another value. Keep one.")
        return first

    def number(self, name: str, least: int | None = None) -> KeyEntry | None:
        """Like `find`, for a value that we calculate with. With `least`, it must be a whole number."""
        entry = self.find(name)
        if entry is None or entry.outcome == REFUSED:
            return None
        value = _as_float(entry.value)
        is_valid = not math.isnan(value) if least is None else value.is_integer() and value >= least
        if not is_valid:
            wanted = "a number" if least is None else f"a whole number, at least {least}"
            entry.mark(REFUSED, f"it is {brief(entry.value)}. Write {wanted}.")
            return None
        entry.value = value if least is None else int(value)
        return entry

    def section(self, name: str) -> list[KeyEntry]:
        return [entry for entry in self.entries if entry.name.startswith(f"{name}.")]

    def put(self, entry: KeyEntry, setting: str, value: Any, remark: str = "") -> None:
        """Give one of our settings the value that this key comes to."""
        self.settings[setting] = value
        note = f"{setting} = {quoted_setting(setting, value)}"
        if remark:
            note += f" ({remark})"
        entry.mark(MAPPED, note)


def _as_float(value: Any) -> float:
    """NaN for anything but a number."""
    try:
        return math.nan if isinstance(value, bool) else float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def _read(group: Mapping[Any, Any], section: str, place: str, stem: str = "") -> Iterator[KeyEntry]:
    for key, value in group.items():
        name = f"{section}.{stem}{key}"
        written = f"{place}{key}"
        if section == "stop" and isinstance(value, Mapping):  # Tune joins nested metrics with slashes
            yield from _read(value, section, f"{written}.", f"{stem}{key}/")
        elif name in SECTIONS and isinstance(value, Mapping) and value:
            yield from _read(value, SECTIONS[name], f"{written}.")
        else:
            yield KeyEntry(written, RENAMED.get(name, name), value)


def _in_lower_case(value: Any) -> Any:
    return map_values(value, lambda part: part.lower() if isinstance(part, str) else part)


def _as_flag(value: Any) -> Any:
    return _FLAGS.get(value.lower(), value) if isinstance(value, str) else value


def is_godot(game: str) -> bool:
    return game.partition(":")[0] == "godot"
