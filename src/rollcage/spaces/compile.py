"""Compile a declared space into a `Space`.

Spaces are recognised by class name and attributes, so Gymnasium, old Gym, RLlib, dm_env and TF-Agents
all work without being imported.
"""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from rollcage.errors import Mismatch, brief
from rollcage.spaces.game import Role
from rollcage.spaces.spec import DEFAULT_CAPACITY, Leaf, LeafKind, ListTree, Space, Tree, encodable
from rollcage.spaces.text import declared_bytes

MAX_DEPTH = 16
MAX_LEAVES = 1024
MAX_VALUES = 2**26  # in one leaf: room for a 4K RGBA frame
MAX_CHOICES = 2**16  # one-hot width of one leaf

Purpose = Literal["observation", "action", "state"]
_ROOT_NAMES = {"observation": "obs", "action": "action", "state": "state"}
_USABLE = "Use Box, Discrete, MultiDiscrete or MultiBinary, alone or inside Dict and Tuple."


def compile_role(observation_space: Any, action_space: Any) -> Role:
    return Role(compile_space(observation_space, "observation"), compile_space(action_space, "action"))


def compile_space(declared: Any, purpose: Purpose) -> Space:
    """Its lists have the default capacity, which `spaces.fitting` can change."""
    leaves: list[Leaf] = []
    names: set[str] = set()  # of leaves and of lists
    skipped: list[str] = []

    def refuse(problem: str, remedy: str) -> Mismatch:
        return Mismatch(f"The {purpose} space {problem}.", remedy)

    def free_name(path: tuple[str, ...]) -> str:
        name = encodable("/".join(path)) or _ROOT_NAMES[purpose]
        while name in names:  # {"a/b": …} beside {"a": {"b": …}}
            name += "'"
        return name

    def add(leaf: Leaf, position: int) -> None:
        if len(leaves) == MAX_LEAVES:
            raise refuse(f"has more than {MAX_LEAVES} parts", "Join them into larger Box spaces.")
        leaves.insert(position, leaf)
        names.add(leaf.name)

    def visit(node: Any, path: tuple[str, ...], list_name: str | None = None) -> Tree:
        if len(path) > MAX_DEPTH:
            raise refuse(f"is nested more than {MAX_DEPTH} deep", "Flatten it.")
        is_container = {"Dict", "Tuple"} & class_names(node)
        children = getattr(node, "spaces", None) if is_container else node
        if isinstance(children, Mapping):
            return {_plain_key(key): visit(child, (*path, str(key)), list_name) for key, child in children.items()}
        if isinstance(children, tuple | list):
            return tuple(visit(child, (*path, str(index)), list_name) for index, child in enumerate(children))
        if _item_space(node) is not None and purpose != "action" and list_name is None:
            return visit_list(node, path)
        name = free_name(path)
        leaf = _leaf(node, name, purpose)
        if leaf is None and purpose == "action":
            raise refuse(f"has '{name}' of type {brief(node)}, which a policy can't produce", _USABLE)
        if leaf is None or leaf.size == 0:
            skipped.append(f"'{name}' ({type(node).__name__}{' in a Sequence' if list_name else ''})")
            return None
        if list_name:
            leaf = replace(leaf, shape=(DEFAULT_CAPACITY, *leaf.shape), list_name=list_name)
        add(leaf, len(leaves))
        return name

    def visit_list(node: Any, path: tuple[str, ...]) -> Tree:
        name = free_name(path)
        first = len(leaves)
        item = visit(_item_space(node), path, name)
        if len(leaves) == first:
            return None
        names.add(name)
        count = free_name((*path, "count"))  # after the item's own, which may have that name
        bounds = np.array(0.0), np.array(float(DEFAULT_CAPACITY))
        add(Leaf(count, "box", (), np.dtype(np.int32), *bounds, list_name=name, is_count=True), first)
        return ListTree(name, count, item, is_stacked=bool(getattr(node, "stack", False)))

    tree = visit(declared, ())
    if not leaves:
        raise refuse(f"has nothing to learn from: {brief(declared)}", _USABLE)
    return Space(tuple(leaves), tree, tuple(skipped))


def class_names(value: Any) -> set[str]:
    """The names of its class and of every base."""
    return {base.__name__ for base in type(value).__mro__}


def _item_space(node: Any) -> Any:
    """Of Gymnasium's `Sequence` or RLlib's `Repeated`. None for what isn't a list."""
    names = class_names(node)
    if "Sequence" in names:
        return getattr(node, "feature_space", None)
    return getattr(node, "child_space", None) if "Repeated" in names else None


def _dtype_of(node: Any) -> np.dtype:
    return np.dtype(getattr(node.dtype, "as_numpy_dtype", node.dtype))  # TensorFlow has dtypes of its own


def _plain_key(key: Any) -> str | int:
    if isinstance(key, str):
        return str.__str__(key)
    if isinstance(key, int | np.integer):
        return int(key)
    raise Mismatch(f"A space has the key {brief(key)}, which can't be saved with a policy.", "Use str or int keys.")


def _leaf(node: Any, name: str, purpose: Purpose) -> Leaf | None:
    if purpose == "observation" and (size := declared_bytes(node)):
        return Leaf(name, "text", (size,), np.dtype(np.uint8), np.array(0.0), np.array(255.0))
    found = _describe(node, purpose)
    if found is None:
        return None
    kind, shape, low, high = found
    dtype = _dtype_of(node)
    if dtype.kind not in "biuf":
        return None
    what = f"The {purpose} space's '{name}'"
    if math.prod(shape) > MAX_VALUES:
        raise Mismatch(f"{what} has shape {shape}: more than {MAX_VALUES:,} values.", "Make it smaller.")
    leaf = Leaf(name, kind, shape, dtype, _bound(low, shape), _bound(high, shape))
    if not np.all(leaf.low <= leaf.high):
        raise Mismatch(f"{what} has a lower bound above its upper bound, or a NaN bound.", "Correct the bounds.")
    if kind in ("discrete", "multi_discrete") and leaf.counts.sum() > MAX_CHOICES:
        problem = f"{what} has {leaf.counts.sum():,} choices; the limit is {MAX_CHOICES:,}."
        raise Mismatch(problem, "Declare a quantity as a Box, or split the choice with MultiDiscrete.")
    return leaf


def _describe(node: Any, purpose: Purpose) -> tuple[LeafKind, tuple[int, ...], Any, Any] | None:
    """Its kind, its shape, and its lower and upper bounds. None for a type that we don't know."""
    names = class_names(node)
    if "Discrete" in names:
        start = int(getattr(node, "start", 0))
        return "discrete", (), start, start + int(node.n) - 1
    if getattr(node, "shape", None) is None or getattr(node, "dtype", None) is None:
        return None
    shape = tuple(int(side) for side in node.shape)
    if "MultiDiscrete" in names:
        starts = np.asarray(getattr(node, "start", 0), np.int64)
        return "multi_discrete", shape, starts, starts + np.asarray(node.nvec, np.int64) - 1
    if "MultiBinary" in names:
        return "multi_binary", shape, 0, 1
    if "Box" in names:
        return "box", shape, node.low, node.high
    if "DiscreteArray" in names:
        return "discrete", (), 0, int(node.num_values) - 1
    if names & {"Array", "ArraySpec", "TensorSpec"}:
        low = getattr(node, "minimum", -np.inf)
        high = getattr(node, "maximum", np.inf)
        # TF-Agents has no discrete spec: a choice is a bounded whole number.
        is_whole_scalar = _dtype_of(node).kind in "iu" and shape == ()
        if is_whole_scalar and purpose == "action" and float(high) - float(low) < MAX_CHOICES:
            return "discrete", shape, low, high
        return "box", shape, low, high
    return None


def _bound(values: Any, shape: tuple[int, ...]) -> np.ndarray:
    bound = np.broadcast_to(values, shape)
    if bound.size == 0:
        return np.array(0.0)
    return np.array(bound.flat[0] if bound.min() == bound.max() else bound, np.float64)
