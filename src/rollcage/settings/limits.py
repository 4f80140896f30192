"""How large settings may be. Aliases and shared Python objects count each time they are used."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ruamel.yaml.nodes import MappingNode, ScalarNode, SequenceNode

from rollcage.errors import InputError

MAX_BYTES = 1_000_000
MAX_DEPTH = 32
MAX_VALUES = 100_000
MAX_DIGITS = 4300  # Python prints no longer number
# Characters, with each value under its whole dotted name, as messages and reports hold them.
MAX_FLATTENED = 100_000_000
MAX_FOREIGN_KEYS = 2000
# Over all the points of a sweep, which are built before any is trained.
MAX_SWEEP_VALUES = 1_000_000

_COLLECTIONS = (Mapping, list, tuple, set, frozenset, MappingNode, SequenceNode)
_TOO_MANY_DIGITS = 10**MAX_DIGITS
_BULK_REMEDY = "An alias counts each time it is used. Pass bulk data as a file's path."


@dataclass
class SettingsSize:
    """The size of some settings, written out in full."""

    values: int = 0
    text: int = 0  # characters of keys and values
    flattened: int = 0  # see MAX_FLATTENED


def check_size(data: Any, origin: str) -> SettingsSize:
    """Measure Python data, or the YAML nodes that it will be built from, and refuse it as soon as it passes a limit."""
    size = SettingsSize()

    def visit(part: Any, depth: int, name_length: int) -> None:
        length = _length(part, origin)
        size.values += 1
        size.text += length
        size.flattened += name_length + length
        if size.values > MAX_VALUES:
            raise InputError(f"{origin} holds more than {MAX_VALUES:,} values.\n  {_BULK_REMEDY}")
        if size.flattened > MAX_FLATTENED:
            problem = f"{origin} comes to more than {MAX_FLATTENED:,} characters, with every key spelled out."
            raise InputError(f"{problem}\n  Shorten the keys, and pass bulk data as a file's path.")
        if not isinstance(part, _COLLECTIONS):
            return
        if depth == MAX_DEPTH:
            raise too_deep(origin)
        for key, value in _items(part):
            text_before = size.text
            if isinstance(key, _COLLECTIONS):
                visit(key, depth + 1, name_length)
            else:
                size.text += _length(key, origin)
            key_length = size.text - text_before
            visit(value, depth + 1, name_length + key_length)

    visit(data, 0, 0)
    return size


def too_deep(origin: str) -> InputError:
    remedy = "Each dot in a setting's name is a level. Use fewer, and remove circular aliases."
    return InputError(f"{origin} is nested more than {MAX_DEPTH} deep.\n  {remedy}")


def too_much_text(origin: str) -> InputError:
    return InputError(f"{origin} comes to more than {MAX_BYTES:,} bytes when written out.\n  {_BULK_REMEDY}")


def _items(collection: Any) -> Iterable[tuple[Any, Any]]:
    """Its keys and values. A list's keys are None."""
    if isinstance(collection, Mapping):
        return collection.items()
    if isinstance(collection, MappingNode):
        return collection.value
    return ((None, item) for item in (collection.value if isinstance(collection, SequenceNode) else collection))


def _length(value: Any, origin: str) -> int:
    """Characters in a value that can be of any length. A number's are rounded down."""
    if isinstance(value, ScalarNode):
        return len(value.value)
    if isinstance(value, str | bytes):
        return len(value)
    if not isinstance(value, int):
        return 0
    if abs(value) >= _TOO_MANY_DIGITS:
        raise InputError(f"{origin} holds a number of more than {MAX_DIGITS:,} digits.\n  If it is text, quote it.")
    return value.bit_length() // 4
