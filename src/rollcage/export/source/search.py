"""What the searches of every language are filled in with."""

from collections.abc import Collection
from typing import Any

from rollcage.export.step import PolicyStep
from rollcage.export.usage import first_action, quoted
from rollcage.policies.levels import MOST_SLIPS
from rollcage.search.tree import EXPLORATION, UNTRIED_PENALTY
from rollcage.spaces.values import LARGEST


def search_slots(step: PolicyStep) -> dict[str, Any]:
    search = step.search
    assert search
    lowest, highest = search.game.outcomes or (-LARGEST, LARGEST)
    unit = float(step.actor.params["value.unit"])
    return {
        "simulations": search.simulations,
        "players": len(search.game.agents),
        "movers": ", ".join(f"{number} for {quoted(name)}" for number, name in enumerate(search.game.agents)),
        "first_action": first_action(step),
        "has_dice": str(search.game.has_dice).lower(),
        "gamma": float(search.gamma),
        "lowest": float(lowest),
        "highest": float(highest),
        "exploration": EXPLORATION * unit,
        "untried_penalty": UNTRIED_PENALTY * unit,
        "most_slips": MOST_SLIPS,
    }


def recorded_moves(step: PolicyStep, leaves: Collection[str], row: str) -> str:
    """A line for each, in the `row` format: the option, the next mover, two checksums, and the scores.

    `leaves` are those of the observation that the file holds.
    """
    assert step.search
    lines = []
    for match in step.search.game.matches:
        for move in match:
            seen = sum(value for name, value in move.leaves.items() if name in leaves)
            lines.append(
                row.format(", ".join(map(str, [move.option, move.mover, move.mask, float(seen), *move.scores])))
            )
    return "\n".join(lines)
