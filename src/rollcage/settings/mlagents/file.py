"""The keys of one trainer file."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rollcage.settings.algorithms import ALGORITHMS, readers_of
from rollcage.settings.foreign import NOT_NEEDED, UNSUPPORTED, ForeignFile, KeyEntry, as_flag
from rollcage.settings.nested import map_values


@dataclass
class TrainerKey(KeyEntry):
    """With the behaviour that it is written under, if any."""

    behaviour: str | None = None


class TrainerFile(ForeignFile[TrainerKey]):
    """One set of settings serves all behaviours, so the first that has a key decides it."""

    kind = "an ML-Agents trainer file"
    trainers = "that of ML-Agents"
    algo: str  # ours, once it is known

    def __init__(self, data: Mapping[Any, Any], origin: str) -> None:
        ordered = sorted(map_values(data, as_flag).items(), key=lambda pair: pair[0] != "behaviors")
        super().__init__(origin, (entry for key, value in ordered for entry in _top_level(str(key), value)))
        self.behaviours = list(dict.fromkeys(entry.behaviour for entry in self.entries if entry.behaviour))

    def mark_rival(self, entry: TrainerKey, first: TrainerKey) -> None:
        if entry.behaviour:
            entry.mark(UNSUPPORTED, f"all behaviours share one value, which is that of {first.behaviour}")
        else:
            entry.mark(NOT_NEEDED, f"{first.behaviour} has its own")

    def of_behaviour(self, behaviour: str | None, name: str) -> TrainerKey | None:
        """Its own, or else the default."""
        self.known.add(name)
        entries = (entry for entry in self.entries if entry.name == name and entry.is_set)
        return next((entry for entry in entries if entry.behaviour in (behaviour, None)), None)

    def under(self, section: str) -> list[TrainerKey]:
        """An empty section, as in `self_play: {}`, turns its feature on too."""
        return self.section(section) or [each for each in self.entries if each.name == section and each.value == {}]

    def put(self, entry: TrainerKey, setting: str, value: Any, remark: str = "") -> None:
        if self.algo in readers_of(setting.partition(".")[0]) and setting not in ALGORITHMS[self.algo].ignores:
            super().put(entry, setting, value, remark)
        else:
            entry.mark(UNSUPPORTED, f"{self.algo} has no such setting")


def _top_level(key: str, value: Any) -> Iterator[TrainerKey]:
    if key == "behaviors" and value and isinstance(value, Mapping):
        for behaviour, settings in value.items():
            yield from _entries(f"{key}.{behaviour}", "behavior", settings, str(behaviour))
    elif key == "environment_parameters" and value and isinstance(value, Mapping):
        yield from (TrainerKey(f"{key}.{name}", f"parameter.{name}", each) for name, each in value.items())
    else:
        yield from _entries(key, "behavior" if key == "default_settings" else key, value, None)


def _entries(written: str, name: str, value: Any, behaviour: str | None) -> Iterator[TrainerKey]:
    if value and isinstance(value, Mapping):
        for key, part in value.items():
            yield from _entries(f"{written}.{key}", f"{name}.{key}", part, behaviour)
    else:
        yield TrainerKey(written, name, value, behaviour=behaviour)
