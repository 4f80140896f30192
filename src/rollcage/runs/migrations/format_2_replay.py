"""From format 2 to format 3: what SAC and DQN keep for a resume."""

from rollcage.runs.migrations.stored import Stored


def upgrade(stored: Stored) -> None:
    config = stored.content["config"]
    if config["algo"] in ("sac", "dqn"):
        for details in stored.content["details"].get("learners", {}).values():
            details["total"] = config["steps"]
