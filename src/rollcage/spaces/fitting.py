"""Fit a compiled space to a run: give its lists another number of slots, or skip its lists or its text."""

from dataclasses import replace

import numpy as np

from rollcage.errors import InputError
from rollcage.spaces.compile import MAX_VALUES
from rollcage.spaces.game import GameSpec, Role
from rollcage.spaces.spec import Leaf, ListTree, Space, Tree, leaf_names, replace_lists


def resize_game(spec: GameSpec, capacity: int) -> GameSpec:
    """With 0, its lists are skipped."""
    if not spec.capacity:
        return spec
    resized = _with_roles(spec, [resize_role(role, capacity) for role in spec.roles])
    state = spec.state and resize_space(spec.state, capacity)
    return replace(resized, state=state if state and state.leaves else None)


def resize_role(role: Role, capacity: int) -> Role:
    return replace(role, observation=resize_space(role.observation, capacity))


def resize_space(space: Space, capacity: int) -> Space:
    if not space.capacity:
        return space
    if capacity:
        return replace(space, leaves=tuple(_resize_leaf(leaf, capacity) for leaf in space.leaves))
    leaves = tuple(leaf for leaf in space.leaves if leaf.list_name is None)
    skipped = [f"'{leaf.list_name}' (a Sequence that the run began without)" for leaf in space.leaves if leaf.is_count]
    return Space(leaves, replace_lists(space.tree, lambda _: None), (*space.skipped, *skipped))


def game_without_text(spec: GameSpec) -> GameSpec:
    return _with_roles(spec, list(map(role_without_text, spec.roles))) if spec.has_text else spec


def role_without_text(role: Role) -> Role:
    space = role.observation
    texts = {leaf.name for leaf in space.leaves if leaf.is_text}
    tree = _without(space.tree, texts)
    gone = set(leaf_names(space.tree)) - set(leaf_names(tree))
    leaves = tuple(leaf for leaf in space.leaves if leaf.name not in gone)
    skipped = [f"'{name}' (text that the run began without)" for name in sorted(texts)]
    return replace(role, observation=Space(leaves, tree, (*space.skipped, *skipped)))


def _without(tree: Tree, names: set[str]) -> Tree:
    """A list that has no other leaves goes too."""
    if isinstance(tree, dict):
        return {key: _without(child, names) for key, child in tree.items()}
    if isinstance(tree, tuple):
        return tuple(_without(child, names) for child in tree)
    if isinstance(tree, ListTree):
        item = _without(tree.item, names)
        return replace(tree, item=item) if leaf_names(item) else None
    return None if tree in names else tree


def _with_roles(spec: GameSpec, changed: list[Role]) -> GameSpec:
    roles = tuple(dict.fromkeys(changed))  # some may now be equal
    return replace(spec, roles=roles, role_of=tuple(roles.index(changed[index]) for index in spec.role_of))


def _resize_leaf(leaf: Leaf, capacity: int) -> Leaf:
    if leaf.is_count:
        return replace(leaf, high=np.array(float(capacity)))
    if not leaf.has_slots:
        return leaf
    if capacity * leaf.item.size > MAX_VALUES:
        problem = f"{capacity:,} items of '{leaf.name}' hold more than {MAX_VALUES:,} values."
        raise InputError(f"{problem}\n  Set max_items to {MAX_VALUES // leaf.item.size} or less.")
    return replace(leaf, shape=(capacity, *leaf.item.shape))
