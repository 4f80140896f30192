"""A game's file as it is being edited. Saving changes only what was edited, and keeps the comments."""

import copy
import io
import itertools
from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from rollcage.envs.loading.names import GameFileName
from rollcage.envs.unmodified.file import FORMAT, GameFile, parse_game_file, spelt_keys
from rollcage.errors import InputError
from rollcage.files import write_atomically
from rollcage.settings.limits import MAX_BYTES
from rollcage.settings.yaml_io import parse_yaml, read_yaml

# The fields of the page, with the brackets that their text goes in. None of them says which program is run.
_BRACKETS = {"keys": "[]", "observe": "[]", "taps": "{}", "mouse": "{}"}
_SCRIPTS = ("start", "restart")
FIELDS = (*_BRACKETS, *_SCRIPTS, "reward", "ending")
_EDITED = (*FIELDS, "picture", "readings")


class Draft:
    """`given` are keys from the command line."""

    def __init__(self, name: GameFileName, given: Mapping[str, Any]) -> None:
        self.name = name
        self._stored = _tidied(read_yaml(name.path)) if name.path.exists() else {}
        self.data = (copy.deepcopy(self._stored) or {"version": FORMAT}) | dict(given)
        self._at_first = copy.deepcopy(self.data)

    @property
    def is_saved(self) -> bool:
        return self.data == self._stored

    @property
    def is_edited(self) -> bool:
        return self.data != self._at_first

    @property
    def readings(self) -> dict[str, dict[str, Any]]:
        return self.data.get("readings") or {}

    def launching(self) -> GameFile:
        """Without what the page can mend."""
        return parse_game_file(self.name, {key: value for key, value in self.data.items() if key not in _EDITED})

    def parsed(self) -> GameFile:
        return parse_game_file(self.name, self.data)

    def text_of(self, field: str) -> str:
        value = self.data.get(field)
        if value is None:
            return ""
        if field in _SCRIPTS:
            return "\n".join(map(_inline, value if isinstance(value, list) else [value]))
        return _inline(value) if field in _BRACKETS else str(value)

    def set_text(self, field: str, text: str) -> None:
        value: Any = text.strip()
        if field in _SCRIPTS:
            value = [parse_yaml(f"{{{line.lstrip('- ')}}}", field) for line in value.splitlines() if line.strip()]
        elif value and field in _BRACKETS:
            value = parse_yaml(value.join(_BRACKETS[field]), field)
        self.set(field, value)

    def set(self, key: str, value: Any) -> None:
        """An empty value removes it."""
        if value:
            self.data[key] = value
        else:
            self.data.pop(key, None)

    def set_reading(self, name: str, reading: dict[str, Any] | None) -> None:
        self.set("readings", {key: each for key, each in (self.readings | {name: reading}).items() if each})

    def save(self) -> None:
        self._write(self.name.path)
        self._stored = copy.deepcopy(self.data)

    def set_aside(self) -> Path:
        """In a new file beside its own, so that labelling is never lost."""
        path = self.name.path
        names = (path.with_stem(f"{path.stem}-unsaved-{number}") for number in itertools.count(1))
        aside = next(each for each in names if not each.exists())
        self._write(aside)
        return aside

    def _write(self, target: Path) -> None:
        yaml = YAML()
        yaml.preserve_quotes = True
        yaml.width = MAX_BYTES
        yaml.indent(sequence=4, offset=2)
        path = self.name.path
        document = CommentedMap()
        if path.exists():
            read_yaml(path)  # someone may have spoilt it meanwhile
            document = yaml.load(path.read_bytes())
        _apply(document, self._stored, self.data)
        text = io.BytesIO()
        yaml.dump(document, text)
        if text.tell() > MAX_BYTES:
            raise InputError(f"The file would be larger than {MAX_BYTES:,} bytes.\n  Remove some samples.")
        write_atomically(target, text.getvalue())


def _tidied(data: Mapping[str, Any]) -> dict[str, Any]:
    tidy = spelt_keys(data)
    readings = tidy.get("readings") or {}
    if not isinstance(readings, Mapping) or not all(isinstance(each, Mapping) for each in readings.values()):
        raise InputError(
            "The file's readings aren't names, each with its keys.\n  Write `score: {digits: [0, 0, 99, 20]}`."
        )
    if readings:
        tidy["readings"] = {str(name).lower(): spelt_keys(each) for name, each in readings.items()}
    return tidy


def _apply(document: MutableMapping[Any, Any], before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
    """Make the changes from `before` to `after`."""
    typed_as = {name: key for key in document for name in spelt_keys({key: None})}
    for name in before.keys() - after.keys():
        document.pop(typed_as.get(name, name), None)
    for name, value in after.items():
        key = typed_as.get(name, name)
        if isinstance(value, Mapping) and isinstance(before.get(name), Mapping) and isinstance(document.get(key), dict):
            _apply(document[key], before[name], value)
        elif name not in before or value != before[name]:
            document[key] = _styled(value)


def _styled(value: Any, is_item: bool = False) -> Any:
    """Boxes and the steps of a script take one line each."""
    if isinstance(value, Mapping):
        mapping = CommentedMap({key: _styled(part) for key, part in value.items()})
        if is_item:
            mapping.fa.set_flow_style()
        return mapping
    if isinstance(value, list):
        items = CommentedSeq(_styled(each, is_item=True) for each in value)
        if not any(isinstance(each, Mapping) for each in value):
            items.fa.set_flow_style()
        return items
    return value


def _inline(value: Any) -> str:
    """Without its outer brackets."""
    if not isinstance(value, list | dict):
        return str(value)
    yaml = YAML()
    yaml.default_flow_style = True
    yaml.width = MAX_BYTES
    text = io.StringIO()
    yaml.dump(value, text)
    return text.getvalue().strip()[1:-1]
