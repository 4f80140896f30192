"""The `env_args` of a Unity game."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from rollcage.envs.builds.options import BuildOptions, parse_options
from rollcage.errors import InputError
from rollcage.settings.base import Count, Real, Whole

PORT_FLAG = "--mlagents-port"
_Pixels = Annotated[Count, Field(le=16_384)]
_Rate = Annotated[Whole, Field(ge=-1, le=100_000)]


class UnityOptions(BuildOptions):
    """Those of the engine have ML-Agents' names."""

    parameters: dict[str, Any] = Field(default_factory=dict)
    time_scale: Annotated[Real, Field(ge=1, le=1e6)] | None = None
    width: _Pixels | None = None
    height: _Pixels | None = None
    quality_level: Annotated[Whole, Field(ge=0, le=100)] | None = None
    target_frame_rate: _Rate | None = None
    capture_frame_rate: _Rate | None = None
    no_graphics: bool | None = None
    num_areas: Annotated[Count, Field(le=4096)] = 1

    def for_training(self) -> "UnityOptions":
        """As fast as the game can go, and so as `mlagents-learn` has it."""
        fast = {"time_scale": 20.0, "width": 84, "height": 84, "target_frame_rate": -1, "capture_frame_rate": 60}
        return self.model_copy(update={key: value for key, value in fast.items() if getattr(self, key) is None})

    def for_watching(self) -> "UnityOptions":
        """At the game's own speed and size, whatever training used."""
        own = dict.fromkeys(("time_scale", "width", "height", "target_frame_rate", "capture_frame_rate"))
        return self.model_copy(update=own | {"no_graphics": False})


def read_options(args: Mapping[str, Any]) -> UnityOptions:
    options = parse_options(UnityOptions, args, "Unity", own_values="parameters")
    if PORT_FLAG in options.extra_args:
        problem = f"env_args.extra_args sets {PORT_FLAG}, so the game would dial elsewhere."
        raise InputError(f"{problem}\n  Use env_args.port.")
    return options
