"""Take one policy from a run."""

import os
from pathlib import Path

from rollcage.errors import InputError, suggestion
from rollcage.policies.policy import Policy
from rollcage.policies.saved import SavedPolicy
from rollcage.runs.checkpoints import Checkpoint
from rollcage.runs.folder import RunFolder


def load(
    run: str | os.PathLike[str], policy: str | None = None, *, best: bool = False, seed: int | None = None
) -> Policy:
    """The policy of a run's latest checkpoint. It runs no code from the folder, and needs neither the game nor JAX.

    Args:
        run: The run's folder, or one of its checkpoints'.
        policy: Which one, where the run trained several.
        best: Take the best checkpoint instead.
        seed: Seeds any sampling.
    """
    return Policy(load_policy(run, policy, best), seed)


def load_policy(run: str | os.PathLike[str], name: str | None = None, best: bool = False) -> SavedPolicy:
    folder = RunFolder.find(run)
    return pick_policy(folder.checkpoint(best), name, folder.path)


def pick_policy(checkpoint: Checkpoint, name: str | None, run: Path) -> SavedPolicy:
    if name is None and len(checkpoint.trained) == 1:
        name = checkpoint.trained[0]
    if name is None or name not in checkpoint.policies:
        problem = (
            "has several policies."
            if name is None
            else f"has no policy '{name}'.{suggestion(name, checkpoint.policies)}"
        )
        raise InputError(f"{run} {problem}\n  Name one of: {', '.join(checkpoint.trained)}.")
    return checkpoint.policies[name]
