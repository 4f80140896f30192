"""Take a policy's weights from a checkpoint, the run's own or another's, and check that they fit the game."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from rollcage.console.text import quoted
from rollcage.errors import InputError
from rollcage.lineup.lineup import LineupPolicy
from rollcage.policies.saved import SavedPolicy
from rollcage.runs.checkpoints import Checkpoint
from rollcage.runs.folder import RunFolder
from rollcage.runs.policy import pick_policy
from rollcage.settings.algorithms import ALGORITHMS
from rollcage.settings.tree import Settings
from rollcage.spaces.fitting import resize_role, role_without_text
from rollcage.spaces.game import Role


def first_weights(
    seated: LineupPolicy,
    role: Role,
    settings: Settings,
    run: Path,
    resumed: Checkpoint | None,
    warn: Callable[[str], None],
) -> SavedPolicy | None:
    """None for a policy that starts from scratch, or that has no weights. A learner's may be for other spaces."""
    name = seated.name
    own = seated.settings
    learns = seated.settings.kind == "learning"
    if resumed and name in resumed.policies:
        # A checkpoint holds its partners, so their runs needn't exist any more. Naming another one replaces them.
        was = resumed.config.get("policies", {}).get(name, {})
        if learns or (was.get("run"), was.get("policy")) == (own.run, own.policy):
            policy = fitted(resumed.policies[name], role, name, run)
            return _with_clipping(policy, settings) if learns else policy
    if not (source := own.run or (settings.start_from if learns else None)):
        if learns and own.policy:
            raise InputError(f"policies.{name}.policy has no run to choose from.\n  Set policies.{name}.run too.")
        return None
    folder = RunFolder.find(source)
    origin = Path(folder)
    traits = ALGORITHMS[settings.algo]
    checkpoint = folder.checkpoint(warn=(lambda _: None) if learns and traits.starts_with_critic else warn)
    chosen = own.policy or counterpart(checkpoint, name, role) or (name if name in checkpoint.trained else None)
    if chosen is None and len(checkpoint.trained) > 1:
        problem = f"Policy '{name}' could be any of those in {origin}."
        raise InputError(f"{problem}\n  Set policies.{name}.policy to one of: {', '.join(checkpoint.trained)}.")
    policy = pick_policy(checkpoint, chosen, origin)
    chosen = chosen or checkpoint.trained[0]
    if not learns:
        return fitted(policy, role, chosen, origin)
    if policy.kind != traits.policy_kind or (traits.starts_with_critic and chosen not in checkpoint.trained):
        problem = f"With algo '{settings.algo}', '{name}' can't start from the {policy.kind} policy of {origin}."
        remedy = "Use that run's algorithm, or record it with `rollcage eval --record DIR` and pass --data DIR."
        raise InputError(f"{problem}\n  {remedy}")
    if traits.starts_with_critic:
        whole = folder.with_training()
        if whole is None:
            problem = f"{origin} gives only a best checkpoint, which holds no critic for {settings.algo} to start from."
            remedy = "Name another checkpoint, or record it with `rollcage eval --record DIR` and pass --data DIR."
            raise InputError(f"{problem}\n  {remedy}")
        policy = whole.policies[chosen]
        policy = replace(policy, arrays=policy.arrays | whole.training[chosen])
    return policy.with_capacity(role.observation.capacity)


def must_grow(policy: SavedPolicy, role: Role) -> bool:
    """Whether a policy that training starts from lacks something of these spaces, or has more."""
    lacks_agents = bool(role.agents) and policy.role.agents != role.agents
    lacks_lists = bool(role.observation.capacity) and not policy.role.observation.capacity
    lacks_text = role.observation.has_text and not policy.role.observation.has_text
    lacks_actions = role.last_actions > policy.role.last_actions
    return lacks_agents or lacks_lists or lacks_text or lacks_actions or not _fits(policy, role)


def _with_clipping(policy: SavedPolicy, settings: Settings) -> SavedPolicy:
    """Clipping is part of a policy, and a warning mid-run may be what makes someone turn it on."""
    inputs = policy.net_spec["inputs"] | {"clip": settings.out_of_bounds == "clip"}
    return replace(policy, net_spec=policy.net_spec | {"inputs": inputs})


def counterpart(checkpoint: Checkpoint, name: str, role: Role) -> str | None:
    """Which of a run's trained policies is meant: the one of that name, or else the only one with these spaces."""
    fitting = [each for each in checkpoint.trained if _fits(checkpoint.policies[each], role)]
    return name if name in fitting else fitting[0] if len(fitting) == 1 else None


def fitted(policy: SavedPolicy, role: Role, name: str, run: Path) -> SavedPolicy:
    """The policy, with as many slots in its lists as the game has."""
    if not _fits(policy, role):
        problem = f"Policy '{name}' of {run} was trained on other spaces than the game has now."
        sides = f"trained on: {policy.role}", f"the game:   {role}"
        remedy = f"If it is of this game, restore the spaces, or let it grow: train with --set start_from={quoted(run)}"
        raise InputError("\n  ".join([problem, *sides, remedy]))
    return policy.with_capacity(role.observation.capacity)


def _fits(policy: SavedPolicy, role: Role) -> bool:
    """An observation's Box may change its bounds, as our own advice asks. One with no lists or text ignores any."""
    if not policy.role.observation.has_text:
        role = role_without_text(role)
    policy = policy.with_capacity(role.observation.capacity)
    if not policy.role.observation.capacity:
        role = resize_role(role, 0)

    def essentials(each: Role) -> object:
        leaves = each.as_declared().observation.leaves
        boxes = {leaf.name: (leaf.shape, leaf.dtype) if leaf.kind == "box" else leaf.to_json() for leaf in leaves}
        return boxes, each.action

    return essentials(policy.role) == essentials(role)
