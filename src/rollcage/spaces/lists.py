"""Give the lists of a compiled space another number of slots. With 0, they are skipped."""

from dataclasses import replace

import numpy as np

from rollcage.errors import InputError
from rollcage.spaces.compile import MAX_VALUES
from rollcage.spaces.game import GameSpec, Role
from rollcage.spaces.spec import Leaf, Space, replace_lists


def resize_game(spec: GameSpec, capacity: int) -> GameSpec:
    if not spec.capacity:
        return spec
    resized = [resize_role(role, capacity) for role in spec.roles]
    roles = tuple(dict.fromkeys(resized))  # those that differed only in their lists may now be equal
    role_of = tuple(roles.index(resized[index]) for index in spec.role_of)
    state = spec.state and resize_space(spec.state, capacity)
    return replace(spec, roles=roles, role_of=role_of, state=state if state and state.leaves else None)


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


def _resize_leaf(leaf: Leaf, capacity: int) -> Leaf:
    if leaf.is_count:
        return replace(leaf, high=np.array(float(capacity)))
    if not leaf.has_slots:
        return leaf
    if capacity * leaf.item.size > MAX_VALUES:
        problem = f"{capacity:,} items of '{leaf.name}' hold more than {MAX_VALUES:,} values."
        raise InputError(f"{problem}\n  Set max_items to {MAX_VALUES // leaf.item.size} or less.")
    return replace(leaf, shape=(capacity, *leaf.item.shape))
