"""What the readers of other trainers' files share: a record of what became of each key."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rollcage.console.tables import table
from rollcage.console.text import counted
from rollcage.errors import InputError, brief, shortened
from rollcage.settings.limits import MAX_FOREIGN_KEYS
from rollcage.settings.secrets import quoted_setting

# What can become of a key.
MAPPED = "mapped"
NOT_NEEDED = "not needed"
UNSUPPORTED = "unsupported"
REFUSED = "refused"

_LONGEST_KEY = 100
_FLAGS = {"yes": True, "on": True, "no": False, "off": False}


@dataclass
class KeyEntry:
    """One key of the file, and what became of it."""

    written: str  # its place in the file
    name: str  # such as `config.lr` or `model.use_lstm`
    value: Any
    outcome: str = ""  # once it is known
    note: str = ""

    @property
    def is_set(self) -> bool:
        return self.value not in (None, {})

    def mark(self, outcome: str, note: str) -> None:
        self.outcome = outcome
        self.note = note


@dataclass(frozen=True)
class Translation:
    """The settings that a file comes to. As text, it says what became of each key."""

    heading: str
    settings: dict[str, Any]
    entries: list[Any]
    trainer: str

    def __str__(self) -> str:
        rows = [(shortened(entry.written, _LONGEST_KEY), f"{entry.outcome}: {entry.note}") for entry in self.entries]
        closing = f"Whatever the file leaves out takes Rollcage's default, not {self.trainer}."
        return "\n  ".join([self.heading, *table(rows).splitlines(), closing])


Entry = TypeVar("Entry", bound=KeyEntry)


class ForeignFile(Generic[Entry]):
    """A file while it is being translated: its keys, and the settings made from them so far."""

    kind: str  # such as "an RLlib experiment"
    trainers: str  # such as "RLlib's"

    def __init__(self, origin: str, entries: Iterable[Entry]) -> None:
        self.origin = origin
        self.entries = list(entries)
        self.settings: dict[str, Any] = {}
        # The names that have a meaning here, to suggest for a typo.
        self.known: set[str] = set()
        if len(self.entries) > MAX_FOREIGN_KEYS:
            count = f"{len(self.entries):,} keys; the limit is {MAX_FOREIGN_KEYS:,}"
            raise InputError(f"{origin} is {self.kind} with {count}.\n  Pass bulk data as a file's path.")

    def find(self, name: str) -> Entry | None:
        """The first entry that gives this key a value."""
        self.known.add(name)
        found = [entry for entry in self.entries if entry.name == name and entry.is_set]
        if not found:
            return None
        first, *others = found
        for other in others:
            if other.value == first.value:
                other.mark(NOT_NEEDED, f"it repeats {first.written}")
            else:
                self.mark_rival(other, first)
        return first

    def mark_rival(self, entry: Entry, first: Entry) -> None:
        """It gives another value to the key that `first` has set."""
        raise NotImplementedError

    def number(self, name: str, least: int | None = None) -> Entry | None:
        """Like `find`, for a value that we calculate with. With `least`, it must be a whole number."""
        entry = self.find(name)
        return entry and self.as_number(entry, least)

    def as_number(self, entry: Entry, least: int | None = None) -> Entry | None:
        if entry.outcome == REFUSED:
            return None
        value = as_float(entry.value)
        is_valid = not math.isnan(value) if least is None else value.is_integer() and value >= least
        if not is_valid:
            wanted = "a number" if least is None else f"a whole number, at least {least}"
            entry.mark(REFUSED, f"it is {brief(entry.value)}. Write {wanted}.")
            return None
        entry.value = value if least is None else int(value)
        return entry

    def section(self, name: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.name.startswith(f"{name}.")]

    def put(self, entry: Entry, setting: str, value: Any, remark: str = "") -> None:
        """Give one of our settings the value that this key comes to."""
        self.settings[setting] = value
        note = f"{setting} = {quoted_setting(setting, value)}"
        if remark:
            note += f" ({remark})"
        entry.mark(MAPPED, note)

    def translation(self) -> Translation:
        """Once every key is marked."""
        if refused := [f"{entry.written}: {entry.note}" for entry in self.entries if entry.outcome == REFUSED]:
            problem = f"{self.origin} is {self.kind} with {counted(len(refused), 'key')} that can't be followed."
            raise InputError("\n  ".join([problem, *refused]))
        return Translation(f"Reading {self.origin} as {self.kind}:", self.settings, self.entries, self.trainers)


def as_float(value: Any) -> float:
    """NaN for anything but a number."""
    try:
        return math.nan if isinstance(value, bool) else float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def as_flag(value: Any) -> Any:
    """Other trainers read YAML 1.1, where `yes` and `off` are flags."""
    return _FLAGS.get(value.lower(), value) if isinstance(value, str) else value
