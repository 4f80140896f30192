"""`${NAME}` in the arguments of a game, a wrapper or a tracker. It is stored as written, and expanded where used."""

import os
import platform
import re
from collections.abc import Callable, Mapping
from typing import Any

from rollcage.errors import InputError
from rollcage.settings.secrets import VARIABLE, note_secrets

_REFERENCE = re.compile(rf"(?P<escape>\$)?{VARIABLE.pattern}")


def expanded(args: Mapping[str, Any]) -> dict[str, Any]:
    """With this process's environment variables. From here on, its messages hide the secrets among them."""
    values: dict[str, Any] = _with_text(dict(args), lambda text: _REFERENCE.sub(_value, text))
    note_secrets(values)
    return values


def escaped(data: Any) -> Any:
    """So that whatever looks like a variable stays text."""
    return _with_text(data, lambda text: VARIABLE.sub(r"$\g<0>", text))


def _value(found: re.Match[str]) -> str:
    if found["escape"]:
        return found[0].removeprefix("$")
    name = found["name"]
    if name not in os.environ:
        raise InputError(
            f"The settings use {found[0]}, but no such environment variable is set on {platform.node()}.\n"
            f"  Set it; on a Ray node, before `ray start`. For that very text, write ${found[0]}."
        )
    note_secrets({name: os.environ[name]})
    return os.environ[name]


def _with_text(data: Any, change: Callable[[str], str]) -> Any:
    if type(data) is str:
        return change(data)
    if isinstance(data, dict):
        return {key: _with_text(part, change) for key, part in data.items()}
    if isinstance(data, list) or type(data) is tuple:
        parts = [_with_text(part, change) for part in data]
        return parts if isinstance(data, list) else tuple(parts)
    return data
