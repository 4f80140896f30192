"""Actions as a policy makes them, one flat row of numbers, and as a game takes them.

A row holds the index of each choice, then each real number. Bounded reals run from -1 to 1.
"""

import functools
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from rollcage.errors import Mismatch, brief
from rollcage.spaces.spec import Arrays, Leaf, Space, leaf_names
from rollcage.spaces.values import Reader

# A whole-number Box with up to this many values per element is a choice; a wider one is a rounded real.
MAX_BOX_CHOICES = 64
# People write huge bounds, such as float32's largest value, to mean that there are none.
NO_BOUND = 1e18


class NumpyChoice(int):
    """An `int` that also has the attributes of a NumPy integer, such as `item()` and `dtype`.

    Games are written for either, so each is sent one that is both.
    """

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # NumPy would take it for an array, and read the memory of a temporary
            raise AttributeError(name)
        return getattr(np.int64(int(self)), name)

    def __reduce__(self) -> tuple[Any, ...]:
        return int, (int(self),)  # the process that it is sent to may not have Rollcage


# Looking one up is quicker than making it.
numpy_choice: Callable[[int], int] = functools.lru_cache(4096)(NumpyChoice)


class ActionScaling(NamedTuple):
    """From a row to a real leaf: value = clip(centre + scale * row, low, high)."""

    centre: np.ndarray
    scale: np.ndarray


class ActionCodec:
    """Converts between a policy's rows and one action space's values, and reads that space's masks."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.choice_leaves = [leaf for leaf in space.leaves if _is_choice(leaf)]
        self.real_leaves = [leaf for leaf in space.leaves if not _is_choice(leaf)]
        self.counts = tuple(int(count) for leaf in self.choice_leaves for count in leaf.counts)  # options per choice
        self.reals = sum(leaf.size for leaf in self.real_leaves)
        self.width = len(self.counts) + self.reals
        self.mask_width = sum(self.counts)
        self.columns: dict[str, slice] = {}
        start = 0
        for leaf in self.choice_leaves + self.real_leaves:
            self.columns[leaf.name] = slice(start, start + leaf.size)
            start += leaf.size
        self.scaling = {leaf.name: _scaling(leaf) for leaf in self.real_leaves}
        first = space.leaves[0]
        self._plain_choice = isinstance(space.tree, str) and first.kind == "discrete" and not first.low
        self._starts = np.cumsum([0, *self.counts[:-1]])  # of each choice's options in a flat mask

    def decode(self, rows: np.ndarray, xp: Any = np) -> Arrays:
        """[batch, width] to one array per leaf, in the declared shape, dtype and bounds."""
        arrays = {}
        for leaf in self.space.leaves:
            values = rows[:, self.columns[leaf.name]]
            low, high = leaf.flat_bounds
            if leaf.name in self.scaling:
                centre, scale = self.scaling[leaf.name]
                values = xp.minimum(xp.maximum(values * scale + centre, low), high)
                if leaf.dtype.kind != "f":
                    values = xp.rint(values)
            else:
                values = values + low
            arrays[leaf.name] = values.astype(leaf.dtype).reshape(len(rows), *leaf.shape)
        return arrays

    def for_batch(self, rows: np.ndarray) -> Any:
        """In the game's own structure, with a row for each action in every leaf."""
        if self._plain_choice:
            return rows[:, 0].astype(self.space.leaves[0].dtype)
        return self.space.nest(self.decode(rows))

    def for_game(self, rows: np.ndarray, choice: Callable[[int], int] = int) -> list[Any]:
        """One action per row in the game's own structure. `choice` makes each Discrete's value."""
        if self._plain_choice:
            return list(map(choice, rows.astype(np.int64, copy=False).ravel().tolist()))
        each: dict[str, list[Any]] = {}
        for name, array in self.decode(rows).items():
            if self.space.by_name[name].kind == "discrete":
                each[name] = list(map(choice, array.tolist()))
            elif array.ndim > 1:
                each[name] = list(array)
            else:
                each[name] = [np.array(value) for value in array]
        if isinstance(self.space.tree, str):
            return each[self.space.tree]
        return [self.space.nest(dict(zip(each, parts, strict=True))) for parts in zip(*each.values(), strict=True)]

    def encode(self, arrays: Arrays) -> np.ndarray:
        """The inverse of `decode`."""
        batch = len(next(iter(arrays.values())))
        rows = np.zeros((batch, self.width), np.float32)
        for leaf in self.space.leaves:
            values = arrays[leaf.name].reshape(len(rows), leaf.size)
            low, high = leaf.flat_bounds
            Reader(self.space, "action").check_finite(leaf, values)
            if leaf.name in self.scaling:
                centre, scale = self.scaling[leaf.name]
                rows[:, self.columns[leaf.name]] = (values - centre) / np.where(scale > 0, scale, 1)
                continue
            outside = (values < low) | (values > high)
            if outside.any():
                problem = f"Action '{leaf.name}' is {values[outside][0]}, which is outside {leaf}."
                raise Mismatch(problem, "Give an action from the action space.")
            rows[:, self.columns[leaf.name]] = values - low
        return rows

    def read_mask(self, mask: Any) -> np.ndarray:
        """Flatten a mask, given flat or nested like the action, to one flag per option of each choice."""
        is_plain = type(mask) is np.ndarray and mask.shape == (self.mask_width,)
        if is_plain and (mask.dtype.kind in "bu" or (mask.dtype.kind == "i" and mask[mask.argmin()] >= 0)):
            return mask.astype(bool, copy=False)  # the usual form, which a search reads for every move that it tries
        try:
            flat = self._flatten_mask(mask, self.space.tree)
        except (TypeError, ValueError, KeyError):
            flat = None
        if flat is None or flat.size != self.mask_width:
            found = brief(mask) if flat is None else f"{flat.size} values"
            problem = f"The action mask is {found}, but {self.space} has {self.mask_width} options."
            raise Mismatch(problem, "Give one flag for each option of each discrete action, in declared order.")
        return flat

    def read_masks(self, masks: Any, count: int) -> np.ndarray:
        """The same for a batch, as [count, mask_width]."""
        is_plain = isinstance(masks, np.ndarray) and masks.dtype.kind in "biuf" and masks.min() >= 0
        if is_plain and masks.size == count * self.mask_width:
            return masks.astype(bool, copy=False).reshape(count, -1)
        if isinstance(masks, Mapping) or not hasattr(masks, "__len__") or len(masks) != count:
            problem = f"The action masks are {brief(masks)}, but there are {count} copies."
            raise Mismatch(problem, "Give a row of flags for each.")
        return np.stack([self.read_mask(mask) for mask in masks])

    def leave_nothing(self, masks: np.ndarray) -> np.ndarray:
        """Which of these flat masks leave some choice with no option."""
        if len(self.counts) == 1:
            return ~np.logical_or.reduce(masks, axis=1)
        return ~np.logical_and.reduce(np.logical_or.reduceat(masks, self._starts, axis=1), axis=1)

    def nothing_legal(self, mask: np.ndarray) -> Mismatch:
        """The error for one of those."""
        choice = np.logical_or.reduceat(mask, self._starts).argmin()
        name = next(name for name, columns in self.columns.items() if choice < columns.stop)
        problem = f"The action mask leaves nothing legal for '{name}'."
        return Mismatch(problem, "Allow at least one action, such as a pass, or end the episode.")

    def check_legal(self, mask: np.ndarray) -> None:
        if self.leave_nothing(mask[None])[0]:
            raise self.nothing_legal(mask)

    def _flatten_mask(self, mask: Any, tree: Any) -> np.ndarray:
        if isinstance(mask, Mapping):
            parts = [(mask.get(key), child) for key, child in dict(tree).items()]
        elif isinstance(mask, tuple | list) and len(mask) and not np.isscalar(mask[0]):
            children = tree if isinstance(tree, tuple) and len(tree) == len(mask) else [None] * len(mask)
            parts = list(zip(mask, children, strict=True))
        elif mask is None:  # this part of a nested action has no restriction
            leaves = [self.space.by_name[name] for name in leaf_names(tree)]
            return np.ones(sum(int(leaf.counts.sum()) for leaf in leaves if _is_choice(leaf)), bool)
        else:
            array = np.asarray(mask)
            if array.dtype.kind not in "biuf" or (array.dtype.kind != "b" and not (array >= 0).all()):
                raise ValueError  # such as 0 and -inf, where it is the zeros that are legal
            return array.astype(bool, copy=False).ravel()
        return np.concatenate([self._flatten_mask(part, child) for part, child in parts])


def _is_choice(leaf: Leaf) -> bool:
    if leaf.kind != "box":
        return True
    return leaf.dtype.kind != "f" and bool(np.all(leaf.high - leaf.low < MAX_BOX_CHOICES))


def _scaling(leaf: Leaf) -> ActionScaling:
    low, high = leaf.flat_bounds
    has_low = low > -NO_BOUND
    has_high = high < NO_BOUND
    low = np.where(has_low, low, 0)
    high = np.where(has_high, high, 0)
    has_both = has_low & has_high
    # With one bound, start a unit inside it, so that most samples aren't clipped.
    centre = np.select([has_both, has_low, has_high], [(low + high) / 2, low + 1, high - 1], 0.0)
    scale = np.where(has_both, (high - low) / 2, 1.0)
    return ActionScaling(centre, scale)
