from typing import Literal

from pydantic import Field

from rollcage.settings.base import Count, Fraction, NonNegative, Positive, Schedule, ScheduleValue, Section, Whole
from rollcage.settings.net import NetSettings
from rollcage.settings.traits import ONLY_CLONING, AlgorithmTraits

_OWN_LAYERS = tuple(f"net.{name}" for name in NetSettings.model_fields if name not in ("encoders", "image_size"))
TRAITS = AlgorithmTraits(
    fixed=("net.", "start_from", "dreamer.size", "dreamer.convolutions"),
    ignores=ONLY_CLONING + _OWN_LAYERS,
    implied={"net.image_size": 64},
    policy_kind="dreamer",
    actor="rollcage.algos.dreamer.actor:DreamerActor",
    replays=True,
    starts_with_critic=True,
    memory="always",
    more_entropy="dreamer.entropy=0.01",
)

SizeName = Literal["small", "size1m", "size12m", "size25m", "size50m", "size200m"]


class DreamerSettings(Section):
    """DreamerV3. Where two defaults are given, the first is for size `small` and the second for the others."""

    size: SizeName | None = None
    """The model. Default: `small` on a CPU and `size12m` on a GPU."""
    train_ratio: Positive | None = Field(default=None, le=2**16)
    """Steps replayed for each step played. Default: 256, but 64 for `small` on images."""
    batch: Count | None = Field(default=None, le=1024)
    """Sequences per update. Default: 16, but 32 for `small` without images."""
    length: Whole | None = Field(default=None, ge=2, le=1024)
    """Steps per sequence, which is how far back memory is trained. Default: 16, or 64."""
    horizon: Count = Field(default=15, le=256)
    """Steps imagined from each replayed one."""
    imagined: Count | None = None
    """How many of an update's sequences imagination starts from. Default: 4, or all."""
    lr: Schedule | None = None
    """The learning rate. Default: 1e-3, or 4e-5."""
    warmup: Whole | None = Field(default=None, ge=0, le=10**9)
    """Updates over which the learning rate rises from zero. Default: 20, or 1,000."""
    gamma: Fraction | None = None
    """Discount per step. Default: 0.99, or 0.997."""
    entropy: NonNegative | None = None
    """Weight of the entropy bonus. Default: 3e-3, or 3e-4."""
    entropy_target: Schedule | None = None
    """A share of the most entropy that the legal choices allow. Below it, a further bonus grows with the shortfall.
    Default: from 0.9 to 0.8 over 10,000 steps (at most 60% of the run), and on down to 0; or 0. It is 0 if
    `entropy` is set, and starts at 0.3 with `start_from`."""
    rollout: Count | None = Field(default=None, le=4096)
    """Steps that each copy plays before it gets new weights. Default: about 16 updates' worth, from 4 to 64."""
    replay_steps: Count = Field(default=5_000_000, le=10**10)
    """The most that replay holds. Past this, the oldest are forgotten."""
    replay_memory_mb: Whole = Field(default=2048, ge=16, le=2**24)
    """Memory for each policy's replay; all together get at most half of the machine's. What doesn't fit is read from
    the run folder."""
    data_share: Fraction = 0.25
    """With `data`: the share of each update's sequences that are demonstrations."""
    convolutions: Literal["light", "full"] | None = None
    """`full` is the paper's stack of 5×5 layers. Default: `light` on a CPU and `full` on a GPU."""
    precision: Literal["auto", "float32", "bfloat16"] = "auto"
    """Of the layers while learning. `auto` is float32 on a CPU and bfloat16 on a GPU."""


class ResolvedDreamer(DreamerSettings):
    """With the defaults for one game and device."""

    size: SizeName
    train_ratio: float
    batch: int
    length: int
    imagined: int
    lr: ScheduleValue
    warmup: int
    gamma: float
    entropy: float
    entropy_target: ScheduleValue
    rollout: int
    convolutions: Literal["light", "full"]
