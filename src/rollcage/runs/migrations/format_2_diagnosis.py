"""From format 2 to format 3: the evidence that diagnosis keeps for a resume."""

from rollcage.runs.migrations.stored import Stored


def upgrade(stored: Stored) -> None:
    evidence = stored.content["details"].get("diagnosis")
    if not evidence:
        return
    evidence.pop("greedy", None)
    evidence.pop("starts_untrained", None)
    evidence["warned"] = [name for name in evidence["warned"] if name != "greedy-below-sampling"]
    evidence["untrained"] = {"count": 0, "mean": 0.0, "squares": 0.0}
    evidence["outcomes"] = []
    counts = evidence["counts"] = evidence.pop("tally")
    counts["observations"] = counts.pop("sights")
    counts["truncations"] = []
    if random := evidence["random"]:
        del random["togetherness"]
    evidence["curve"]["copies"] = 1
    for block in evidence["curve"]["blocks"]:
        block["unfinished"] = 0
