"""The list of algorithms. Each has a package of its name in `algos`, and a section of its name in the settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rollcage.settings.cloning import CloningSettings
from rollcage.settings.net import NetSettings


@dataclass(frozen=True)
class AlgorithmTraits:
    """What is known of an algorithm without importing it."""

    # Top-level settings that it reads, besides its own section and those that every algorithm does.
    reads: tuple[str, ...]
    # Settings, or beginnings of their names, that shape its checkpoints. A resume can't change them.
    fixed: tuple[str, ...]
    # Settings inside a section that it reads, which mean nothing to it.
    ignores: tuple[str, ...] = ()
    # What it takes for fixed settings that are left unset. Spelling one out on resume is no change.
    implied: Mapping[str, object] = field(default_factory=lambda: {"net.activation": "tanh", "net.image_size": 96})
    # Of the policies that it trains, and so of those that it can start from.
    policy_kind: str = "network"
    # It learns by playing, and so needs a game.
    plays: bool = True

    @property
    def starts_with_critic(self) -> bool:
        """Whether starting from another run takes all that it trained. A plain network can get a new critic."""
        return self.policy_kind != "network"


_PLAYING = (
    "steps",
    "stop",
    "record",
    "eval",
    "shaping",
    "curriculum",
    "curiosity",
    "track",
    "policies",
    "lineup",
    "wait_for_resets",
    "data",
    "bc",
)
_CHOOSING_DATA = ("agents", "policies", "min_return")
# Algorithms that play read the settings of `bc` that choose among demonstrations, and no others.
_ONLY_CLONING = tuple(f"bc.{name}" for name in CloningSettings.model_fields if name not in _CHOOSING_DATA)
_OFF_POLICY = AlgorithmTraits(
    reads=("net", "start_from", *_PLAYING),
    fixed=("net.", "start_from"),
    ignores=_ONLY_CLONING,
    implied={"net.activation": "relu", "net.image_size": 96},
)

ALGORITHMS = {
    "ppo": AlgorithmTraits(
        reads=("net", "start_from", *_PLAYING),
        fixed=("net.", "start_from", "ppo.central_critic"),
        ignores=_ONLY_CLONING,
    ),
    "sac": replace(_OFF_POLICY, policy_kind="sac"),
    "dqn": replace(_OFF_POLICY, policy_kind="dqn"),
    "dreamer": AlgorithmTraits(
        reads=("net", "start_from", *_PLAYING),
        policy_kind="dreamer",
        implied={"net.image_size": 64},
        ignores=_ONLY_CLONING
        + tuple(f"net.{name}" for name in NetSettings.model_fields if name not in ("encoders", "image_size")),
        fixed=("net.", "start_from", "dreamer.size", "dreamer.convolutions"),
    ),
    "bc": AlgorithmTraits(
        reads=("net", "data"),
        fixed=("net.", "seed", "bc.validation"),
        plays=False,
    ),
}


def readers_of(setting: str) -> list[str]:
    """The algorithms that read a setting, or a whole section."""
    top = setting.partition(".")[0]
    readers = [name for name, traits in ALGORITHMS.items() if top == name or top in traits.reads]
    return [name for name in readers or ALGORITHMS if setting not in ALGORITHMS[name].ignores]
