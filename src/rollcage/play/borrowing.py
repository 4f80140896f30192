"""Take a policy from one run to play, or to start from, in another."""

from pathlib import Path

from rollcage.errors import InputError
from rollcage.policies.saved import SavedPolicy
from rollcage.spaces.spec import Role
from rollcage.store.checkpoints import Checkpoint


def counterpart(checkpoint: Checkpoint, name: str, role: Role) -> str | None:
    """Which of a run's trained policies is meant: the one of that name, or else the only one with these spaces."""
    fitting = [each for each in checkpoint.trained if _fits(checkpoint.policies[each], role)]
    return name if name in fitting else fitting[0] if len(fitting) == 1 else None


def check_fits(policy: SavedPolicy, role: Role, name: str, run: Path) -> None:
    if not _fits(policy, role):
        problem = f"Policy '{name}' of {run} was trained on other spaces than the game has now."
        sides = f"trained on: {policy.role}", f"the game:   {role}"
        raise InputError("\n  ".join([problem, *sides, "Restore the spaces, or train a new run."]))


def _fits(policy: SavedPolicy, role: Role) -> bool:
    """An observation's Box may change its bounds, as our own advice asks."""

    def essentials(each: Role) -> object:
        leaves = each.observation.leaves
        boxes = {leaf.name: (leaf.shape, leaf.dtype) if leaf.kind == "box" else leaf.to_json() for leaf in leaves}
        return boxes, each.action

    return essentials(policy.role) == essentials(role)
