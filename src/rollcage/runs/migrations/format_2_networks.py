"""From format 2 to format 3: each policy's design, and what PPO and Dreamer keep for a resume."""

from rollcage.runs.migrations.stored import Stored


def upgrade(stored: Stored) -> None:
    learners = stored.content["details"].get("learners", {})
    if stored.content["config"]["algo"] == "ppo":
        for details in learners.values():
            details.setdefault("has_cloned", False)
