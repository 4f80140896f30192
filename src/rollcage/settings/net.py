from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator

from rollcage.settings.base import UNSAVED, Count, Section, Whole, Width, as_list

BuiltIn = Literal["mlp", "image", "grid", "set", "series", "skip"]
Memory = Literal["none", "linear", "lstm", "gru"]


@dataclass(frozen=True)
class CustomEncoderSetting:
    """A user's encoder, as a value of `net.encoders`."""

    name: str  # as a config spells it
    # Gives its class or instance. None where its code isn't to be run, as on resume.
    load: Callable[[], Any] | None = field(default=None, compare=False)
    # What it has been stored as so far, by the shape of its input.
    graphs: dict[tuple[int, ...], Any] = field(default_factory=dict, compare=False, repr=False)


def _read_encoder(value: Any) -> Any:
    words = get_args(BuiltIn)
    if isinstance(value, CustomEncoderSetting) or (isinstance(value, str) and value in words):
        return value
    if isinstance(value, str) and (":" in value or value.endswith(".py") or value == UNSAVED):
        return CustomEncoderSetting(value)
    if not isinstance(value, str) and (callable(value) or hasattr(value, "init") or hasattr(value, "apply")):
        return CustomEncoderSetting(UNSAVED, lambda: value)
    raise ValueError(f"it should be one of {', '.join(words)}, or your own as file.py:Name")


def _spelled(encoder: Any) -> str:
    return encoder.name if isinstance(encoder, CustomEncoderSetting) else encoder


EncoderChoice = Annotated[BuiltIn | CustomEncoderSetting, PlainValidator(_read_encoder), PlainSerializer(_spelled)]


class NetSettings(Section):
    """The network. Dreamer reads only `encoders` and `image_size`, and takes the rest from its `size`."""

    hidden: Annotated[list[Width], BeforeValidator(as_list), Field(max_length=16)] | None = None
    """Hidden layers of the actor, and of the critic. Default: [64, 64]; with no memory, [64] for grids alone and
    none for images; [128, 128] for DQN, and for SAC unless an observation and an action have five numbers at most."""
    activation: Literal["tanh", "relu"] | None = None
    """Activation of those layers. Default: `tanh`, but `relu` for SAC and DQN, and for grids alone with no memory."""
    memory: Annotated[Memory, BeforeValidator(lambda value: value or "none")] = "none"
    """A recurrent layer, shared by actor and critic. Try `linear` first."""
    memory_size: Width | None = None
    """Its width. Default: 64, or 128 for `linear`."""
    frame_stack: Count = Field(default=1, le=64)
    """Show the network this many of the latest observations."""
    encoders: dict[str, EncoderChoice] = {}
    """Override the encoder chosen for an observation key. A lone observation is called `obs`. Your own
    is `file.py:Name` or, in Python, a class or an instance."""
    image_size: Whole | None = Field(default=None, ge=36, le=1024)
    """Larger images are shrunk until their longer side is this long. Default: 96, but 64 for Dreamer."""
    features: Width | None = None
    """Width of each image's or grid's encoding. Default: 256 with images, 128 with grids, and 64 for AlphaZero."""
    grid_channels: Annotated[list[Width], BeforeValidator(as_list), Field(min_length=1, max_length=16)] | None = None
    """Channels of each 3×3 convolution over a grid. Default: [16], or [16, 32] for AlphaZero."""
    normalise: bool = True
    """Standardise observations with their running mean and deviation."""

    @property
    def custom_encoders(self) -> dict[str, CustomEncoderSetting]:
        return {key: encoder for key, encoder in self.encoders.items() if isinstance(encoder, CustomEncoderSetting)}
