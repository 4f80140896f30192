"""What is known of an algorithm without importing it. Each algorithm's `settings.py` has its `TRAITS`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rollcage.settings.cloning import CloningSettings

# The top-level settings of every algorithm that plays.
PLAYING = (
    "net",
    "start_from",
    "steps",
    "stop",
    "record",
    "eval",
    "shaping",
    "curriculum",
    "curiosity",
    "track",
    "held_out",
    "level_seeds",
    "last_actions",
    "policies",
    "lineup",
    "wait_for_resets",
    "data",
    "bc",
)
_CHOOSING_DATA = ("agents", "policies", "min_return")
# Algorithms that play read the settings of `bc` that choose among demonstrations, and no others.
ONLY_CLONING = tuple(f"bc.{name}" for name in CloningSettings.model_fields if name not in _CHOOSING_DATA)


@dataclass(frozen=True)
class AlgorithmTraits:
    """The defaults are those of an algorithm that plays, and that trains a plain `Network` on fresh steps."""

    # Top-level settings that it reads, besides its own section and those that every algorithm does.
    reads: tuple[str, ...] = PLAYING
    # Settings, or beginnings of their names, that shape its checkpoints. A resume can't change them.
    fixed: tuple[str, ...] = ("net.", "start_from")
    # Settings inside a section that it reads, which mean nothing to it.
    ignores: tuple[str, ...] = ONLY_CLONING
    # What it takes for fixed settings that are left unset. Spelling one out on resume is no change.
    implied: Mapping[str, object] = field(default_factory=lambda: {"net.image_size": 96})
    # Of the policies that it trains, and so of those that it can start from.
    policy_kind: str = "network"
    # The `TrainedActor` that plays those, as module:name. It takes a role, a network's spec and arrays.
    actor: str = "rollcage.policies.network:NetworkActor"
    # It learns by playing, and so needs a game.
    plays: bool = True
    # It learns from a replay, which takes demonstrations with their rewards, and makes each step cost far more.
    replays: bool = False
    # It plays by searching, for which a game's state must be restored.
    searches: bool = False
    # It can relabel goals, where a game has them.
    has_hindsight: bool = False
    # Starting from another run takes all that it trained. Otherwise the policy alone will do.
    starts_with_critic: bool = False
    memory: Literal["always", "optional", "never"] = "optional"
    # An assignment that makes it explore more, for advice.
    more_entropy: str | None = None
