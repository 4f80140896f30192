"""The `env_args` that every engine's games take, and reading those of one."""

import shlex
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field, ValidationError

from rollcage.errors import InputError, suggestion
from rollcage.settings.base import Positive, Section, Whole, as_sentence
from rollcage.settings.secrets import quoted_setting


def split_command(line: str) -> list[str]:
    return shlex.split(line.replace("\\", "\\\\"))  # a backslash is part of a Windows path


def _words(value: Any) -> Any:
    """A line as it would be typed, a list, or a mapping that stands for `--key=value` pairs."""
    if isinstance(value, str):
        return split_command(value)
    if isinstance(value, Mapping):
        return [f"--{str(key).lstrip('-')}={_as_word(part)}" for key, part in value.items()]
    return [_as_word(part) for part in value] if isinstance(value, list | tuple) else value


def _as_word(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, int | float) else value


Words = Annotated[list[str], BeforeValidator(_words)]


class BuildOptions(Section):
    """Each engine adds its own."""

    show_window: bool = False
    extra_args: Words = Field(default_factory=list)
    show_output: bool = False
    connect_timeout: Positive = 60.0
    port: Annotated[Whole, Field(ge=1, le=65535)] | None = None  # of copy 0; each later copy takes the next


Options = TypeVar("Options", bound=BuildOptions)


def parse_options(kind: type[Options], args: Mapping[str, Any], engine: str, own_values: str) -> Options:
    """`own_values` is the option through which a game takes values of its own."""
    for key in args:
        if key not in kind.model_fields:
            naming = f" Name the game as {engine.lower()}:PATH."
            hint = naming if key == "env_path" else suggestion(str(key), kind.model_fields)
            raise InputError(
                f"A {engine} game takes no env_args.{key}.{hint}\n  It takes {', '.join(kind.model_fields)}.\n"
                f"  To pass the game an argument of its own, use --set env_args.{own_values}.{key}=VALUE."
            )
    try:
        return kind.model_validate({key: value for key, value in args.items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        key = str(first["loc"][0])
        problem = f"env_args.{key} can't be {quoted_setting(key, args[key])}."
        raise InputError(f"{problem}\n  {as_sentence(first['msg'])}") from None
