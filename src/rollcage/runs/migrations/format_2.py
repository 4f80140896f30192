"""From format 2 to format 3: the run's own state, and how its policies act."""

from typing import Any

from rollcage.runs.migrations.stored import Stored
from rollcage.settings.migrations import from_version_1

_UNCHANGED = ("faults", "curriculum", "next_match", "evaluated_at", "diagnosis", "recording", "policy_names")


def upgrade(stored: Stored) -> None:
    stored.content["details"] = _grouped(stored.content["details"])
    stored.content["details"]["learners"]["critic_sees_images"] = _has_central_convolutions(stored)
    stored.content["config"] = {"version": 2} | from_version_1(stored.content["config"])
    stored.content["game"]["wrappers"] = _wrappers_in(stored.content["config"])
    for policy in stored.content["policies"].values():
        _keep_way_of_acting(policy)
        policy["drops_items"] = True


def _grouped(details: dict[str, Any]) -> dict[str, Any]:
    """Format 2 had one flat dict, whose keys varied with the release and the kind of checkpoint."""
    return {key: details[key] for key in _UNCHANGED if key in details} | {
        "source": details["source"] | {"as_built": True} if details.get("source") else {},
        "stats": details.get("tally", {}),
        "stage": {"number": details.get("stage"), "set_by_callbacks": details.get("set_by_callbacks", {})},
        "learners": {
            "details": details.get("learners", {}),
            "snapshots": details.get("snapshots", {}),
            "largest_rewards": details.get("largest_rewards", {}),
            "had_demonstrations": details.get("had_demonstrations", False),
        },
        "best_score": details.get("score", details.get("best_score")),
    }


def _has_central_convolutions(stored: Stored) -> bool:
    """Format 2 took fewer shapes for images, and didn't store how a central critic read the game's state."""
    tensors = (each for arrays in stored.training.values() for each in arrays.items())
    central = [array for name, array in tensors if name.startswith("world.")]
    return not central or any(array.ndim == 4 for array in central)


def _wrappers_in(config: dict[str, Any]) -> list[str]:
    names = (entry if isinstance(entry, str) else next(iter(entry)) for entry in config.get("wrappers", ()))
    return [name.rpartition(":")[2] for name in names]


def _keep_way_of_acting(policy: dict[str, Any]) -> None:
    """In format 2, each use of a policy had a default of its own."""
    policy["deterministic"] = True
    policy["samples_in"] = ["partner", "node", *(["evaluation"] if policy["kind"] == "dreamer" else [])]
