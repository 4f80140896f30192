"""Start from a policy whose game has since gained or lost observations or actions."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from rollcage.algos.interface import Algorithm, Plan
from rollcage.console.text import counted
from rollcage.errors import InputError
from rollcage.nets.inputs import Input, Inputs, key_of
from rollcage.nets.transfer import Option, action_labels, channel_labels, identity_of, transplant, value_labels
from rollcage.policies.saved import SavedPolicy
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Leaf
from rollcage.spaces.values import squeezed

_MOST_NAMED = 8


class _Channel(NamedTuple):
    """The label of one plane of a picture or a grid, or one column of a series."""

    encoder: Hashable
    label: Hashable


def transfer_policy(policy: SavedPolicy, role: Role, algorithm: Algorithm, plan: Plan) -> tuple[SavedPolicy, str]:
    """A policy for `role` that plays as the old one did, and lines that say what was kept, added and dropped."""
    before = Inputs.from_json(policy.net_spec["inputs"], policy.role.observation)
    inputs = _new_inputs(before, policy.role, role, algorithm.inputs(plan, role))
    observations = _Changes(_observed(before), _observed(inputs))
    actions = _Changes(_acted(policy.role), _acted(role))
    _refuse_losses(before, inputs, policy.role, role, actions)
    if not observations.kept or not actions.kept:
        lacking = "action" if observations.kept else "observation"
        problem = f"The policy to start from was trained on other spaces, with no {lacking} in common."
        sides = f"trained on: {policy.role}", f"the game:   {role}"
        raise InputError("\n  ".join([problem, *sides, "Keep the names of the old keys, or train from scratch."]))

    net_spec: dict[str, Any] = policy.net_spec | {"inputs": inputs.to_json()}
    rng = np.random.default_rng(plan.settings.seed)
    old = algorithm.initial_params(plan, policy.role, policy.net_spec, rng)
    arrays = {name: array for name, array in policy.arrays.items() if name not in old.params}
    arrays |= transplant(policy.arrays, old.layout, algorithm.initial_params(plan, role, net_spec, rng))

    lines = [f"Observations: {observations}.", f"Actions: {actions}."]
    if rescaled := _rescaled(policy.role, role):
        lines.append(
            f"The bounds of {', '.join(rescaled)} have changed, so the old moves are stretched to the new ones."
        )
    return replace(policy, role=role, net_spec=net_spec, arrays=arrays, given_shapes={}), "\n  ".join(lines)


def gains_options(old: Role, role: Role) -> bool:
    (before, _), (now, _) = (action_labels(ActionCodec(each.action)) for each in (old, role))
    return bool(set(now) - set(before))


def _refuse_losses(before: Inputs, inputs: Inputs, old: Role, role: Role, actions: "_Changes") -> None:
    """Of what keeps its name, but has changed so much that no weight suits it."""
    was = _observed(before)
    now = _observed(inputs)
    kept = {item.key for item in inputs.items if now.get(item.name, set()) & was.get(item.name, set())}
    lost = ({item.key for item in before.items} & {item.key for item in inputs.items}) - kept
    changes = [("Observation", key, old.observation, role.observation) for key in sorted(lost)]
    changes += [("Action", name, old.action, role.action) for name in actions.replaced]
    if changes:
        noun, key, *spaces = changes[0]
        first, second = (", ".join(str(leaf) for leaf in each.leaves if key_of(leaf) == key) for each in spaces)
        lines = [
            f"{noun} '{key}' has changed so much that the policy would lose all that it has learned of it.",
            f"trained on: {first}",
            f"the game:   {second}",
            "Keep it as it was, and add what is new under another key. To do without what was learned, rename it.",
        ]
        raise InputError("\n  ".join(lines))


def _new_inputs(before: Inputs, old: Role, role: Role, usual: Inputs) -> Inputs:
    """A key keeps its encoder, or stays skipped. A new one, or one whose encoder no longer fits, is read as usual."""
    old_keys = {key_of(leaf) for leaf in old.observation.leaves}
    by_key = {item.key: item for item in before.items}
    usual_by_name = {item.name: item for item in usual.items}
    items = []
    for leaf in role.observation.leaves:
        was = by_key.get(key_of(leaf))
        if was is None and key_of(leaf) in old_keys:
            continue
        is_kept = was and (_form_of(was.key, old) == _form_of(was.key, role) if was.graph else _suits(was, leaf))
        item = replace(was, leaf=leaf) if was and is_kept else usual_by_name.get(leaf.name)
        if item:
            items.append(item)
    return Inputs(tuple(items), usual.clip)


def _suits(was: Input, leaf: Leaf) -> bool:
    """Whether the leaf can be read as the old one was: with more values or channels perhaps, but the same sides."""
    if leaf.list_name or was.leaf.list_name:
        return bool(leaf.list_name and was.leaf.list_name)
    if len(leaf.shape) != len(was.leaf.shape):
        return False
    if was.is_spatial:
        sides = slice(was.height_axis, was.height_axis + 2)
        return leaf.shape[sides] == was.leaf.shape[sides]
    return was.encoder != "series" or squeezed(leaf.shape)[:1] == was.sides


def _form_of(key: str, role: Role) -> object:
    """All that a custom encoder's input depends on. Its graph suits no other."""
    leaves = [leaf for leaf in role.observation.leaves if key_of(leaf) == key]
    return [(leaf.name, leaf.shape) if leaf.kind == "box" else leaf.to_json() for leaf in leaves]


class _Changes:
    """Between two sets of labels, each by the name of what it belongs to."""

    def __init__(self, old: dict[str, set[Hashable]], new: dict[str, set[Hashable]]) -> None:
        self.kept = [f"'{name}'" for name in new if new[name] & old.get(name, set())]
        self.replaced = [name for name in new if name in old and not new[name] & old[name]]
        self.added = list(_only_in(new, old))
        self.dropped = list(_only_in(old, new))

    def __str__(self) -> str:
        parts = []
        for verb, names in (("kept", self.kept), ("added", self.added), ("dropped", self.dropped)):
            if len(names) > _MOST_NAMED:
                names = [*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more"]
            if names:
                parts.append(f"{verb} {', '.join(names)}")
        return "; ".join(parts)


def _only_in(these: dict[str, set[Hashable]], those: dict[str, set[Hashable]]) -> Iterable[str]:
    for name, labels in these.items():
        extra = labels - those.get(name, set())
        if extra == labels:
            yield f"'{name}'"
        elif extra:
            noun = {Option: "option", _Channel: "channel"}.get(type(next(iter(extra))), "value")
            yield f"{counted(len(extra), noun)} of '{name}'"


def _observed(inputs: Inputs) -> dict[str, set[Hashable]]:
    def labels(item: Input) -> set[Hashable]:
        if item.graph:
            return {identity_of(item)}
        if item.encoder in ("mlp", "set"):
            return set(value_labels(item))
        return {_Channel(identity_of(item), label) for label in channel_labels(item)}

    return {item.name: labels(item) for item in inputs.items if not item.leaf.is_count}


def _acted(role: Role) -> dict[str, set[Hashable]]:
    options, reals = action_labels(ActionCodec(role.action))
    labels: list[Any] = [*options, *reals]
    return {name: {label for label in labels if label[0] == name} for name in role.action.by_name}


def _rescaled(old: Role, new: Role) -> list[str]:
    """Real actions that are in both, with other bounds."""
    names = []
    for leaf in ActionCodec(new.action).real_leaves:
        if was := old.action.by_name.get(leaf.name):
            shared = min(was.size, leaf.size)
            if not np.array_equal(np.array(was.flat_bounds)[:, :shared], np.array(leaf.flat_bounds)[:, :shared]):
                names.append(f"'{leaf.name}'")
    return names
