"""The `env_args` of a Godot game, and the command-line arguments that they become."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from rollcage.envs.builds.options import BuildOptions, Words, parse_options
from rollcage.errors import InputError
from rollcage.settings.base import Count, Positive, Whole

EDITOR_PORT = 11008
_FRAMERATE = 60  # the plugin's own tick rate: one physics tick per frame


class GodotOptions(BuildOptions):
    """The `env_args` that a Godot game takes."""

    speedup: Positive | None = None
    action_repeat: Count | None = None
    framerate: Count | None = None
    seed: Annotated[Whole, Field(ge=0, lt=2**62)] | None = None
    call: Words = Field(default_factory=list)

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
    options = parse_options(GodotOptions, args, "Godot", own_values="extra_args")
    if any(word.startswith("--port=") for word in options.extra_args):
        raise InputError("env_args.extra_args sets --port, so the game would dial elsewhere.\n  Use env_args.port.")
    return options
