"""From format 2 to format 3: what diagnosis keeps for a resume."""

from rollcage.runs.migrations.stored import Stored


def upgrade(stored: Stored) -> None:
    state = stored.content["details"].get("diagnosis")
    if not state:
        return
    state.pop("greedy", None)
    state.pop("starts_untrained", None)
    state["warned"] = [name for name in state["warned"] if name != "greedy-below-sampling"]
    state["untrained"] = {"count": 0, "mean": 0.0, "squares": 0.0}
    state["results"] = []
    counts = state["counts"] = state.pop("tally")
    counts["observations"] = counts.pop("sights")
    counts["truncations"] = []
    if random := state["random"]:
        del random["togetherness"]
    state["curve"]["copies"] = 1
    for block in state["curve"]["blocks"]:
        block["unfinished"] = 0
