"""The keys of one experiment, under their current names."""

from collections.abc import Iterator, Mapping
from typing import Any

from rollcage.settings import foreign
from rollcage.settings.foreign import REFUSED, ForeignFile, as_flag
from rollcage.settings.nested import map_values
from rollcage.settings.rllib.keys import DEPRECATED, RENAMED, SECTIONS


class KeyEntry(foreign.KeyEntry):
    """With RLlib's ways of leaving a key unset."""

    @property
    def is_set(self) -> bool:
        return super().is_set and self.value != "None" and not (self.name in DEPRECATED and self.value == -1)

    def is_one_of(self, values: tuple[Any, ...]) -> bool:
        if self.name == "config.action_mask_key":  # a name in the game, where letter case counts
            return self.value in values
        return _in_lower_case(self.value) in map(_in_lower_case, values)


class Experiment(ForeignFile[KeyEntry]):
    """A key may be written under any of its names."""

    kind = "an RLlib experiment"
    trainers = "RLlib's"

    def __init__(self, data: Mapping[Any, Any], origin: str) -> None:
        super().__init__(origin, _read(map_values(data, as_flag), "experiment", ""))

    def mark_rival(self, entry: KeyEntry, first: KeyEntry) -> None:
        entry.mark(REFUSED, f"{first.written} is another name for it, with another value. Keep one.")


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


def is_godot(game: str) -> bool:
    return game.partition(":")[0] == "godot"
