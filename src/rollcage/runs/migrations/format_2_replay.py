"""From format 2 to format 3: replay, and what SAC and DQN keep for a resume."""

from typing import Any

from rollcage.runs.migrations.stored import Stored


def upgrade(stored: Stored) -> None:
    config = stored.content["config"]
    for details in stored.content["details"].get("learners", {}).values():
        if "replay" in details and stored.training:
            _describe_each_segment(details["replay"])
        if config["algo"] in ("sac", "dqn"):
            details["total"] = config["steps"]
            details["successes"] = details["successes"] or {"ended": 0, "went_on": 0}


def _describe_each_segment(replay: dict[str, Any]) -> None:
    """Every segment had rows of one type, and all but the last were full."""
    log = replay["log"]
    starts = range(log["starts"][-1], log["end"], log["size"])
    counts = [min(log["size"], log["end"] - start) for start in starts]
    log["segments"] = [[count, checksum, 0] for count, checksum in zip(counts, log.pop("checksums"), strict=True)]
    log["types"] = [replay["row"]]
    replay["format"] = 2
