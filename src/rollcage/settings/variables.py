"""`${NAME}` in the arguments of a game, a wrapper or a tracker. It is stored as written, and expanded where used."""

import os
import platform
import re
from collections.abc import Callable, Mapping
from typing import Any

from rollcage.errors import InputError
from rollcage.settings.nested import map_values
from rollcage.settings.secrets import NOT_STORED, VARIABLE, note_secrets

WITH_ARGUMENTS = ("env_args", "wrappers", "log_to")  # the settings that hold those
_REFERENCE = re.compile(rf"(?P<escape>\$)?{VARIABLE.pattern}")


def expanded(args: Mapping[str, Any]) -> dict[str, Any]:
    """With this process's environment variables. From here on, its messages hide the secrets among them."""
    for name, value in args.items():
        if lacks_secret(value):
            problem = f"Argument '{name}' holds a secret, which checkpoints don't store, and no config.yaml gives it."
            raise InputError(f"{problem}\n  Give it with --set, such as --set env_args.NAME=VALUE, or --set wrappers=…")
    values: dict[str, Any] = _with_text(dict(args), lambda text: _REFERENCE.sub(_value, text))
    note_secrets(values)
    return values


def lacks_secret(data: Any) -> bool:
    texts: list[str] = []
    _with_text(data, texts.append)
    return any(NOT_STORED in text for text in texts)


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


def _with_text(data: Any, change: Callable[[str], Any]) -> Any:
    return map_values(data, lambda value: change(value) if type(value) is str else value)
