"""From format 2 to format 3: each policy's design, and what PPO and Dreamer keep for a resume."""

from typing import Any

import numpy as np

from rollcage.runs.migrations.stored import Stored
from rollcage.spaces.spec import Arrays


def upgrade(stored: Stored) -> None:
    for name, policy in stored.content["policies"].items():
        if policy["kind"] != "dreamer":
            _complete_network(policy["design"], stored.policies[name])
    learners = stored.content["details"].get("learners", {})
    algo = stored.content["config"]["algo"]
    if algo == "ppo":
        for details in learners.values():
            details.setdefault("has_cloned", False)
    if algo == "dreamer":  # at first it neither weighed nor scaled rewards
        for details in learners.values():
            details.setdefault("reward_weight", 1.0)
        for arrays in stored.training.values():
            arrays.setdefault("largest_reward", np.ones((), np.float32))


def _complete_network(design: dict[str, Any], arrays: Arrays) -> None:
    design.setdefault("layer_norm", False)
    design.setdefault("outputs_deviation", False)
    design["narrows"] = "narrow.w" in arrays
