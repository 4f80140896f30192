"""A space as a flat list of named leaves."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self, TypeVar

import numpy as np

from rollcage.spaces.text import decoded

Arrays = dict[str, np.ndarray]
LeafKind = Literal["box", "discrete", "multi_discrete", "multi_binary", "text"]
_Value = TypeVar("_Value")
MASK_KEY = "action_mask"
DEFAULT_CAPACITY = 32  # slots of a list, unless `max_items` says otherwise


@dataclass(frozen=True)
class ListTree:
    """A `Sequence` in the tree of a space."""

    name: str
    count: str  # the leaf that says how many items there are
    item: "Tree"
    # The game gives one item with a leading axis on each array, in place of a tuple of items.
    is_stacked: bool


# The nesting of a space: a leaf's name, None for a part that we skip, a list, or a dict or tuple of the same.
Tree = str | ListTree | dict[Any, "Tree"] | tuple["Tree", ...] | None


@dataclass(frozen=True, eq=False)
class Leaf:
    """One array of a space. `low` and `high` are inclusive, and are scalars where all elements agree."""

    name: str
    kind: LeafKind
    shape: tuple[int, ...]
    dtype: np.dtype
    low: np.ndarray
    high: np.ndarray
    # The `Sequence` that it belongs to. Its first axis then runs over the list's slots, of which the first are in use.
    list_name: str | None = None
    # It is a whole number that says how many are. Each list has one, before its other leaves.
    is_count: bool = False
    # What the game says that it is, where it does. A table has a row for each thing, and zeros in its spare rows. A
    # picture is [height, width, channel].
    form: Literal["table", "picture"] | None = None

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def is_text(self) -> bool:
        """Its last axis holds a string, as `spaces.text` encodes it."""
        return self.kind == "text"

    @property
    def has_slots(self) -> bool:
        return self.list_name is not None and not self.is_count

    @cached_property
    def item(self) -> "Leaf":
        """What one of its slots holds. Its bounds are the same, since they never have an axis for the slots."""
        return replace(self, shape=self.shape[1:], list_name=None)

    @cached_property
    def flat_bounds(self) -> tuple[np.ndarray, np.ndarray]:
        return np.broadcast_to(self.low, self.shape).ravel(), np.broadcast_to(self.high, self.shape).ravel()

    @cached_property
    def counts(self) -> np.ndarray:
        """How many values each element of a whole-number leaf can take."""
        low, high = self.flat_bounds
        return (high - low + 1).astype(np.int64)

    def __str__(self) -> str:
        if self.kind == "discrete":
            start = f", start={self.low:g}" if self.low else ""
            return f"Discrete({self.counts[0]}{start})"
        if self.is_text:
            return f"Text({self.shape[-1]} bytes)"
        if self.kind == "multi_binary":
            return f"MultiBinary({self.shape})"
        if self.kind == "multi_discrete":
            return f"MultiDiscrete({_short(self.counts.reshape(self.shape))})"
        return f"Box({_short(self.low)}, {_short(self.high)}, {self.shape}, {self.dtype})"

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "name": self.name,
            "kind": self.kind,
            "shape": list(self.shape),
            "dtype": self.dtype.name,
            "low": _bound_to_json(self.low),
            "high": _bound_to_json(self.high),
        }
        if self.list_name is not None:
            data["list_name"] = self.list_name
        if self.is_count:
            data["is_count"] = True
        if self.form:
            data["form"] = self.form
        return data

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        low = _bound_from_json(data["low"], unbounded=-np.inf)
        high = _bound_from_json(data["high"], unbounded=np.inf)
        optional = data.get("list_name"), data.get("is_count", False), data.get("form")
        return cls(data["name"], data["kind"], tuple(data["shape"]), np.dtype(data["dtype"]), low, high, *optional)


@dataclass(frozen=True, eq=False)
class Space:
    """Leaves in declared order, and the tree that nests them."""

    leaves: tuple[Leaf, ...]
    tree: Tree
    skipped: tuple[str, ...] = ()

    @cached_property
    def by_name(self) -> dict[str, Leaf]:
        return {leaf.name: leaf for leaf in self.leaves}

    @cached_property
    def count_of(self) -> dict[str, str]:
        """For each leaf that has slots, the name of the leaf that says how many are in use."""
        counts = {leaf.list_name: leaf.name for leaf in self.leaves if leaf.is_count}
        return {leaf.name: counts[leaf.list_name] for leaf in self.leaves if leaf.has_slots}

    @cached_property
    def capacity(self) -> int:
        """The slots that each of its lists has, or 0 if it has none."""
        return next((int(leaf.high) for leaf in self.leaves if leaf.is_count), 0)

    @cached_property
    def has_text(self) -> bool:
        return any(leaf.is_text for leaf in self.leaves)

    def nest(self, values: Mapping[str, Any]) -> Any:
        """Arrange one value per leaf in the game's own structure.

        Text becomes strings. A list loses its padding, and has an entry for each row where the values are of several
        steps or copies.
        """
        if self.has_text:
            values = {**values} | {leaf.name: decoded(values[leaf.name]) for leaf in self.leaves if leaf.is_text}
        return _nest(self.tree, values)

    def label(self, name: str, prefix: str) -> str:
        """What a file calls a leaf: `prefix/name`, or `prefix` if the space is that leaf or a list of it."""
        whole = self.tree.item if isinstance(self.tree, ListTree) else self.tree
        return prefix if name == whole else f"{prefix}/{name}"

    def zeros(self, *axes: int) -> Arrays:
        return {leaf.name: np.zeros((*axes, *leaf.shape), leaf.dtype) for leaf in self.leaves}

    def __str__(self) -> str:
        parts = {}
        given = set(leaf_names(self.tree))
        for leaf in self.leaves:
            if leaf.name not in given:
                continue
            if leaf.list_name is None:
                parts[leaf.name] = str(leaf)
            elif leaf.is_count:
                parts[leaf.list_name] = self._describe_list(leaf.list_name)
        return next(iter(parts.values())) if isinstance(self.tree, str | ListTree) else _braced(parts)

    def _describe_list(self, name: str) -> str:
        leaves = [leaf for leaf in self.leaves if leaf.has_slots and leaf.list_name == name]
        parts = {leaf.name.removeprefix(f"{name}/"): str(leaf.item) for leaf in leaves}
        return f"Sequence({parts[name] if list(parts) == [name] else _braced(parts)}, up to {self.capacity})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Space) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(tuple(self.by_name))

    def to_json(self) -> dict[str, Any]:
        return {"leaves": [leaf.to_json() for leaf in self.leaves], "tree": _tree_to_json(self.tree)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(tuple(map(Leaf.from_json, data["leaves"])), _tree_from_json(data["tree"]))


def encodable(name: str) -> str:
    """The name with any lone surrogates spelt out. `os.listdir` gives them, and no file format takes them."""
    return name.encode(errors="backslashreplace").decode()


def name_some(names: Iterable[str], most: int = 4) -> str:
    names = list(names)
    return ", ".join(names) if len(names) <= most else f"{names[0]} … {names[-1]} ({len(names)})"


def leaf_names(tree: Tree) -> list[str]:
    if isinstance(tree, str):
        return [tree]
    if tree is None:
        return []
    if isinstance(tree, ListTree):
        return [tree.count, *leaf_names(tree.item)]
    children = tree.values() if isinstance(tree, dict) else tree
    return [name for child in children for name in leaf_names(child)]


def replace_lists(tree: Tree, replacement: Callable[[ListTree], Tree]) -> Tree:
    if isinstance(tree, dict):
        return {key: replace_lists(child, replacement) for key, child in tree.items()}
    if isinstance(tree, tuple):
        return tuple(replace_lists(child, replacement) for child in tree)
    return replacement(tree) if isinstance(tree, ListTree) else tree


def slots_in_use(counts: np.ndarray, capacity: int) -> np.ndarray:
    """Flags of shape [*counts.shape, capacity]."""
    return np.arange(capacity) < counts[..., None]


def _braced(parts: Mapping[str, str]) -> str:
    return "{" + ", ".join(f"{name}: {text}" for name, text in parts.items()) + "}"


def _bound_to_json(bound: np.ndarray) -> Any:
    """JSON has no infinity, so null stands for it."""
    return np.where(np.isinf(bound), np.array(None), bound).tolist()


def _bound_from_json(data: Any, unbounded: float) -> np.ndarray:
    bound = np.array(data, np.float64)  # null reads as NaN
    return np.where(np.isnan(bound), unbounded, bound)


def _short(values: np.ndarray) -> str:
    formatter: Any = {"all": lambda value: f"{value:.4g}"}
    return " ".join(np.array2string(values, separator=", ", threshold=8, formatter=formatter).split())


def _nest(tree: Tree, values: Mapping[str, Any]) -> Any:
    if isinstance(tree, str):
        return values[tree]
    if isinstance(tree, dict):
        return {key: _nest(child, values) for key, child in tree.items() if child is not None}
    if isinstance(tree, ListTree):
        return _nest_list(tree, values[tree.count], {name: values[name] for name in leaf_names(tree.item)})
    return None if tree is None else tuple(_nest(child, values) for child in tree)


def _nest_list(tree: ListTree, count: Any, slots: Mapping[str, Any]) -> Any:
    def at(index: int | slice) -> dict[str, Any]:
        return {name: array[index] for name, array in slots.items()}

    if np.ndim(count):
        return [_nest_list(tree, each, at(row)) for row, each in enumerate(count)]
    if tree.is_stacked:
        return _nest(tree.item, at(slice(count)))
    if isinstance(tree.item, str):
        return tuple(slots[tree.item][:count])
    return tuple(_nest(tree.item, at(slot)) for slot in range(count))


def _tree_to_json(tree: Tree) -> Any:
    if isinstance(tree, dict):
        return {"dict": [[key, _tree_to_json(child)] for key, child in tree.items()]}
    if isinstance(tree, tuple):
        return {"tuple": [_tree_to_json(child) for child in tree]}
    if isinstance(tree, ListTree):
        return {"list": tree.name, "count": tree.count, "item": _tree_to_json(tree.item), "stacked": tree.is_stacked}
    return tree


def _tree_from_json(data: Any) -> Tree:
    if not isinstance(data, dict):
        return data
    if "dict" in data:
        pairs: Sequence[Any] = data["dict"]
        return {key: _tree_from_json(child) for key, child in pairs}
    if "list" in data:
        return ListTree(data["list"], data["count"], _tree_from_json(data["item"]), data["stacked"])
    return tuple(map(_tree_from_json, data["tuple"]))


def prefixed(prefix: str, arrays: Mapping[str, _Value]) -> dict[str, _Value]:
    return {prefix + name: array for name, array in arrays.items()}


def under(prefix: str, arrays: Mapping[str, _Value]) -> dict[str, _Value]:
    """Those whose names begin so, without that beginning."""
    return {name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)}
