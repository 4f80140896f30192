"""Values that hold others."""

from collections.abc import Callable
from typing import Any


def map_values(data: Any, change: Callable[[Any], Any]) -> Any:
    """A copy of nested dicts, lists and tuples, with each of the values in them changed. It shares no part."""
    if isinstance(data, dict):
        return {key: map_values(part, change) for key, part in data.items()}
    if isinstance(data, list):
        return [map_values(part, change) for part in data]
    if type(data) is tuple:
        return tuple(map_values(part, change) for part in data)
    return change(data)
