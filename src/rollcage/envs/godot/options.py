"""The `env_args` of a Godot game, and the command-line arguments that they become."""

import shlex
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationError

from rollcage.errors import InputError, suggestion
from rollcage.settings.base import Count, Positive, Section, Whole, as_sentence
from rollcage.settings.secrets import quoted_setting

EDITOR_PORT = 11008
_FRAMERATE = 60  # the plugin's own tick rate: one physics tick per frame


def _words(value: Any) -> Any:
    """A line as it would be typed, a list, or a mapping that stands for `--key=value` pairs."""
    if isinstance(value, str):
        return shlex.split(value.replace("\\", "\\\\"))  # a backslash is part of a Windows path
    if isinstance(value, Mapping):
        return [f"--{str(key).lstrip('-')}={_as_gdscript(part)}" for key, part in value.items()]
    return [_as_gdscript(part) for part in value] if isinstance(value, list | tuple) else value


def _as_gdscript(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, int | float) else value


class GodotOptions(Section):
    """The `env_args` that a Godot game takes."""

    show_window: bool = False
    speedup: Positive | None = None
    action_repeat: Count | None = None
    framerate: Count | None = None
    seed: Annotated[Whole, Field(ge=0, lt=2**62)] | None = None
    extra_args: Annotated[list[str], BeforeValidator(_words)] = Field(default_factory=list)
    show_output: bool = False
    connect_timeout: Positive = 60.0
    port: Annotated[Whole, Field(ge=1, le=65535)] | None = None
    call: Annotated[list[str], BeforeValidator(_words)] = Field(default_factory=list)

    def arguments(self, port: int, copy: int, seed: int) -> list[str]:
        """The plugin reads only `--key=value`, and the engine only `--key value`."""
        env_seed = seed if self.seed is None else self.seed + copy
        words = [f"--port={port}", f"--env_seed={env_seed}"]
        if self.speedup:
            words.append(f"--speedup={self.speedup:g}")
        if self.action_repeat:
            words.append(f"--action_repeat={self.action_repeat}")
        if not self.show_window:
            words += ["--headless", "--no-window", "--disable-render-loop"]  # each engine ignores the other's flag
        elif self.framerate:
            words.append("--disable-vsync")
        if self.framerate or not self.show_window:
            words += ["--fixed-fps", str(self.framerate or _FRAMERATE)]  # this is what ends real-time pacing
        return words + self.extra_args

    def for_launches_only(self) -> list[str]:
        """The options that were given but can't reach a game that the editor starts."""
        names = ("speedup", "action_repeat", "framerate", "seed", "extra_args")
        return [name for name in names if name in self.model_fields_set]


def read_options(args: Mapping[str, Any]) -> GodotOptions:
    for key in args:
        if key not in GodotOptions.model_fields:
            hint = (
                " Name the game as godot:PATH."
                if key == "env_path"
                else suggestion(str(key), GodotOptions.model_fields)
            )
            raise InputError(
                f"A Godot game takes no env_args.{key}.{hint}\n  It takes {', '.join(GodotOptions.model_fields)}.\n"
                f"  To pass the game an argument of its own, use --set env_args.extra_args.{key}=VALUE."
            )
    try:
        options = GodotOptions.model_validate({key: value for key, value in args.items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        key = str(first["loc"][0])
        problem = f"env_args.{key} can't be {quoted_setting(key, args[key])}."
        raise InputError(f"{problem}\n  {as_sentence(first['msg'])}") from None
    if any(word.startswith("--port=") for word in options.extra_args):
        raise InputError("env_args.extra_args sets --port, so the game would dial elsewhere.\n  Use env_args.port.")
    return options
