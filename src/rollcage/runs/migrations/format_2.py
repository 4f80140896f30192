"""From format 2 to format 3: the run's own state, and how its policies act."""

from rollcage.runs.migrations.stored import Stored


def upgrade(stored: Stored) -> None:
    for policy in stored.content["policies"].values():
        policy["deterministic"] = True
        policy["samples_in"] = ["evaluation", "partner"] if policy["kind"] == "dreamer" else ["partner"]
