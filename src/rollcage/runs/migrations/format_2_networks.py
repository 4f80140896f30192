"""From format 2 to format 3: each policy's design, and what PPO and Dreamer keep for a resume."""

from typing import Any

import numpy as np

from rollcage.runs.migrations.stored import Stored
from rollcage.spaces.spec import Arrays


def upgrade(stored: Stored) -> None:
    for name, policy in stored.content["policies"].items():
        if policy["kind"] == "dreamer":
            _complete_dreamer(policy["design"], policy["role"]["observation"]["leaves"])
        else:
            _complete_network(policy["design"], stored.policies[name])
    learners = stored.content["details"].get("learners", {})
    algo = stored.content["config"]["algo"]
    if algo == "ppo":
        for details in learners.values():
            details.setdefault("has_cloned", False)
        for arrays in stored.training.values():
            _keep_scales(arrays)
    if algo == "dreamer":  # at first it neither weighed nor scaled rewards
        for details in learners.values():
            details.setdefault("reward_weight", 1.0)
        for arrays in stored.training.values():
            arrays.setdefault("largest_reward", np.ones((), np.float32))


def _complete_dreamer(design: dict[str, Any], leaves: list[dict[str, Any]]) -> None:
    design["normalise"] = False
    design["keeps_order"] = False
    design["guesses"] = next((int(leaf["high"]) for leaf in leaves if leaf.get("is_count")), 32)


def _complete_network(design: dict[str, Any], arrays: Arrays) -> None:
    design.setdefault("layer_norm", False)
    design.setdefault("outputs_deviation", False)
    design["narrows"] = "narrow.w" in arrays
    design["tracks_range"] = False
    design["has_pointers"] = False
    _keep_scales(arrays)


def _keep_scales(arrays: Arrays) -> None:
    """Format 2 added 1e-8 to every variance. Where less would be added now, the variance takes that in.

    Otherwise a resume would at once magnify readings that the weights have learned as tiny.
    """
    for name, variance in arrays.items():
        if ".stats." in name and name.endswith(".variance"):
            arrays[name] = np.where((variance > 0) & (variance < 1e-6), variance + 1e-8, variance)
