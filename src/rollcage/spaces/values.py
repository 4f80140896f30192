"""Copy a game's values into arrays of the declared shape: accept what is harmless, never broadcast."""

import itertools
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from rollcage.console.text import counted
from rollcage.errors import BadValue, Mismatch, brief
from rollcage.spaces.spec import Arrays, Leaf, ListTree, Space, Tree
from rollcage.spaces.text import MOST_BYTES, encoded

# Anything larger overflows when it is scaled or subtracted in float32.
LARGEST = 1e37
FINITE_REMEDY = "Return finite numbers; a division by zero is the usual cause."
_MOST_WARNINGS = 32  # a game may invent keys for ever


class Reader:
    """Reads values of one space, and remembers each kind of repair that it made."""

    def __init__(self, space: Space, purpose: str = "observation") -> None:
        self.space = space
        self.purpose = purpose
        self.repairs: dict[tuple[str, str], str] = {}  # by leaf and kind of repair
        self.warnings: dict[str, str] = {}  # by topic
        self.overflows: dict[str, str] = {}  # the warnings of too many items, by list
        self.longest_list = 0  # of those that had too many
        self.given_shapes: dict[str, tuple[int, ...]] = {}  # only where they differ from the declared ones
        if space.skipped:
            self.warnings[""] = f"Skipping {purpose} {', '.join(space.skipped)}: a network can't learn from it."

    def writer(self, rows: Arrays) -> Callable[[Any], None]:
        """A function that copies one value into `rows`. This runs once per step, so plain arrays go straight in."""
        coerce = self.coerce
        ndarray = np.ndarray

        def write_nested(value: Any) -> None:
            for node, part in self._parts(self.space.tree, value, ()):
                if isinstance(node, Leaf):
                    plain = type(part) is ndarray and part.shape == node.shape and part.dtype == node.dtype
                    rows[node.name][...] = part if plain else coerce(node, part)
                else:
                    self._write_list(node, part, rows)

        def writer_of(name: str) -> Callable[[Any], None]:
            leaf = self.space.by_name[name]
            row = rows[name]
            shape = leaf.shape
            dtype = np.dtype(leaf.dtype.type)  # the very object that arrays have, which an unpickled one isn't

            def write(value: Any) -> None:
                plain = type(value) is ndarray and value.shape == shape and value.dtype is dtype
                row[...] = value if plain else coerce(leaf, value)

            return write

        tree = self.space.tree
        if isinstance(tree, str):
            return writer_of(tree)
        if not isinstance(tree, dict) or not all(isinstance(child, str) for child in tree.values()):
            return write_nested
        writers = {key: writer_of(str(name)) for key, name in tree.items()}

        def write_dict(value: Any) -> None:
            if type(value) is not dict or value.keys() != writers.keys():
                return write_nested(value)
            for key, write in writers.items():
                write(value[key])
            return None

        return write_dict

    def read(self, value: Any) -> Arrays:
        """One value as fresh arrays."""
        arrays = self.space.zeros()
        self.writer(arrays)(value)
        return arrays

    def read_batch(self, value: Any, count: int) -> Arrays:
        """As [count, *shape] for each leaf. These may be the game's own arrays, which it will use again."""
        leaf = self.space.leaves[0]
        is_plain = type(value) is np.ndarray and value.dtype == leaf.dtype and value.shape == (count, *leaf.shape)
        if is_plain and isinstance(self.space.tree, str):
            return {leaf.name: value}
        arrays = {}
        for leaf, part in self.parts(value, has_rows=True):
            array = part if type(part) is np.ndarray and part.dtype == leaf.dtype else self.to_array(leaf, part)
            shape = count, *leaf.shape
            if array.shape != shape:
                if array.shape[:1] != (count,) or squeezed(array.shape[1:]) != squeezed(leaf.shape):
                    problem = f"{self._title([leaf.name])} has shape {array.shape}, but {count} copies need {shape}."
                    raise Mismatch(problem, f"Return a row for every copy, or change the {self.purpose} space.")
                array = array.reshape(shape)
            arrays[leaf.name] = self.cast(leaf, array)
        return arrays

    def fits(self, value: Any) -> bool:
        try:
            Reader(self.space).read(value)
        except Mismatch:
            return False
        return True

    def parts(self, value: Any, has_rows: bool = False) -> Iterator[tuple[Leaf, Any]]:
        """Each leaf with the game's value for it, unconverted, except that a list comes as its padded arrays.

        With `has_rows`, the value is of several copies or steps, so a list has an entry for each.
        """
        for node, part in self._parts(self.space.tree, value, ()):
            if isinstance(node, Leaf):
                yield node, part
            elif has_rows:
                yield from self._padded(node, part)
            else:
                yield from ((leaf, array[0, ...]) for leaf, array in self._padded(node, [part]))

    def _parts(self, tree: Tree, value: Any, path: tuple[Any, ...]) -> Iterator[tuple[Leaf | ListTree, Any]]:
        if isinstance(tree, str):
            yield self.space.by_name[tree], value
        elif isinstance(tree, dict):
            value = self._keyed(tree, value, path)
            for key, child in tree.items():
                if child is not None:
                    yield from self._parts(child, value[key], (*path, key))
        elif isinstance(tree, ListTree):
            yield tree, value
        elif tree is not None:
            listed = isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim > 0)
            if not listed or len(value) != len(tree):
                problem = f"{self._title(path)} is {brief(value)}, but the space declares a tuple of {len(tree)}."
                raise Mismatch(problem, f"Return {len(tree)} parts, or change {self.purpose}_space.")
            for index, child in enumerate(tree):
                yield from self._parts(child, value[index], (*path, index))

    def _padded(self, tree: ListTree, lists: Any) -> list[tuple[Leaf, np.ndarray]]:
        """[list, *shape] for the count and each other leaf."""
        if length_of(lists) is None:
            problem = f"{self._title([tree.name])} is {brief(lists)}, but it should hold several lists."
            raise Mismatch(problem, "Give a list or tuple with one for each copy or step.")
        leaves = [self.space.by_name[tree.count], *self._slotted[tree.name]]
        arrays = {leaf.name: np.zeros((len(lists), *leaf.shape), leaf.dtype) for leaf in leaves}
        for row, value in enumerate(lists):
            self._write_list(tree, value, {name: array[row, ...] for name, array in arrays.items()})
        return [(leaf, arrays[leaf.name]) for leaf in leaves]

    def _write_list(self, tree: ListTree, value: Any, arrays: Arrays) -> None:
        leaves = self._slotted[tree.name]
        is_plain = type(tree.item) is str and (type(value) is tuple or (type(value) is np.ndarray and value.ndim))
        if is_plain and len(value) <= self.space.capacity:  # the usual forms, which this reads on every step
            count = len(value)
            columns = [value]
        else:
            count, columns = self._columns(tree, value)
        for index, leaf in enumerate(leaves):
            slots = arrays[leaf.name]
            if count:
                slots[:count] = self._stack(leaf.item, columns[index])
            slots[count:] = 0
        arrays[tree.count][...] = count

    def _columns(self, tree: ListTree, value: Any) -> tuple[int, list[Any]]:
        """How many of a list's items are kept, and for each leaf of an item, its value in all of those."""
        if isinstance(tree.item, str):
            columns = [value]
        elif length_of(value) == 0:
            return 0, []
        elif isinstance(value, Mapping) or (tree.is_stacked and isinstance(tree.item, tuple)):
            columns = [column for _, column in self._parts(tree.item, value, (tree.name,))]
        else:
            _, (items,) = self._kept(tree, [value])
            parts = ([part for _, part in self._parts(tree.item, item, (tree.name,))] for item in items)
            columns = list(zip(*parts, strict=True))
        return self._kept(tree, columns)

    def _kept(self, tree: ListTree, columns: list[Any]) -> tuple[int, list[Any]]:
        count = length_of(columns[0])
        for column in columns:
            if count is None or (length := length_of(column)) is None:
                problem = f"{self._title([tree.name])} holds {brief(column)}, but the space declares a Sequence."
                raise Mismatch(problem, "Return a tuple of items, or an array with a row for each. It may be empty.")
            if length != count:
                problem = f"{self._title([tree.name])} has {count} items in one part, and {length} in another."
                raise Mismatch(problem, "Give every part a row for each item.")
        assert count is not None
        capacity = self.space.capacity
        if count <= capacity:
            return count, columns
        self.longest_list = max(self.longest_list, count)
        # It gives no length, so that every worker has the same words and the user reads them once.
        self.overflows[tree.name] = (
            f"{self._title([tree.name])} has more than {counted(capacity, 'item')}: those after the first {capacity} "
            "are dropped. Raise max_items, or list first what matters most."
        )
        return capacity, [list(itertools.islice(column, capacity)) for column in columns]

    def _stack(self, item: Leaf, column: Any) -> np.ndarray:
        """[len(column), *item.shape]. What one conversion doesn't settle is repaired or refused an item at a time."""
        try:
            array = np.asarray(column)
        except (ValueError, TypeError, RuntimeError):  # ragged, or tensors that NumPy can't reach
            array = np.array(None)
        if array.dtype.kind in "biuf" and array.shape[1:] == item.shape and not item.is_text:
            if array.dtype == item.dtype:
                return array
            self.coerce(item, next(iter(column)))  # to note the repair
            return self.cast(item, array)
        return np.stack([self.coerce(item, each) for each in column])

    @cached_property
    def _slotted(self) -> dict[str | None, list[Leaf]]:
        """By list, the leaves of its items."""
        leaves = (leaf for leaf in self.space.leaves if leaf.has_slots)
        return {name: list(group) for name, group in itertools.groupby(leaves, lambda leaf: leaf.list_name)}

    def _keyed(self, tree: dict[Any, Tree], value: Any, path: tuple[Any, ...]) -> Mapping[Any, Any]:
        if not isinstance(value, Mapping):
            if not hasattr(value, "_asdict"):
                problem = f"{self._title(path)} is {brief(value)}, but the space declares a dict of {list(tree)}."
                raise Mismatch(problem, f"Return a dict with those keys, or change {self.purpose}_space.")
            value = value._asdict()
        if value.keys() != tree.keys():
            for key, child in tree.items():
                if key not in value and child is not None:
                    problem = f"{self._title(path)} lacks the declared key {key!r}; it has {brief(list(value))}."
                    raise Mismatch(problem, f"Return {key!r} too, or take it out of {self.purpose}_space.")
            for key in value.keys() - tree.keys():
                name = "/".join(map(str, (*path, key)))
                if len(self.warnings) < _MOST_WARNINGS:
                    self.warnings[name] = f"Skipping {self.purpose} key '{name}': the space doesn't declare it."
        return value

    def to_array(self, leaf: Leaf, value: Any) -> np.ndarray:
        """The value as a numeric array of whatever shape it has."""
        if leaf.is_text:
            return self._to_bytes(leaf, value)
        if isinstance(value, np.ndarray | np.generic):
            array = np.asarray(value)
        else:
            if leaf.shape and (leaf.name, "type") not in self.repairs:
                self._repair(leaf, "type", f"converted a {type(value).__name__} to an array")
            try:
                array = np.asarray(value.detach().cpu() if hasattr(value, "detach") else value)
            except (ValueError, TypeError):
                problem = f"{self._title([leaf.name])} isn't a regular array: {brief(value)}."
                raise Mismatch(problem, f"Return numbers of shape {leaf.shape}.") from None
        if array.dtype.kind in "biuf":
            return array
        if array.dtype.kind == "O" and all(isinstance(item, int | float | np.number | None) for item in array.flat):
            return array.astype(np.float64)  # None becomes NaN, and is reported as one
        raise Mismatch(f"{self._title([leaf.name])} isn't numeric: {brief(value)}.", f"Return a value of {leaf}.")

    def _to_bytes(self, leaf: Leaf, value: Any) -> np.ndarray:
        """Of a string, or of each in a list of them."""
        size = leaf.shape[-1]
        if isinstance(value, np.ndarray):
            return value if value.dtype == np.uint8 else self._to_bytes(leaf, value.tolist())
        if isinstance(value, list | tuple):
            rows = [self._to_bytes(leaf, each) for each in value]
            if len({row.shape for row in rows}) <= 1:
                return np.stack(rows) if rows else np.zeros((0, size), np.uint8)
        if not isinstance(value, str | bytes | None):
            problem = f"{self._title([leaf.name])} is {brief(value)}, but the space declares text."
            raise Mismatch(problem, f"Return a string, or change {self.purpose}_space.")
        array, is_cut = encoded(value, size)
        if is_cut:
            remedy = "Put first what matters most." if size == MOST_BYTES else "Declare a Text of more max_length."
            self.warnings[leaf.name] = f"{self._title([leaf.name])} is cut short after {size:,} bytes. {remedy}"
        return array

    def coerce(self, leaf: Leaf, value: Any) -> np.ndarray:
        """The value in the leaf's shape, safe to cast to its dtype."""
        array = self.to_array(leaf, value)
        if array.shape != leaf.shape:
            if value is None or squeezed(array.shape) != squeezed(leaf.shape):
                raise self.wrong_shape(leaf, value, array.shape)
            if self.given_shapes.get(leaf.name) != array.shape:
                self.given_shapes[leaf.name] = array.shape
                self._repair(leaf, "axes", f"reshaped {array.shape} to {leaf.shape}")
            array = array.reshape(leaf.shape)
        if array.dtype != leaf.dtype and isinstance(value, np.ndarray) and (leaf.name, "dtype") not in self.repairs:
            self._repair(leaf, "dtype", f"converted {array.dtype} to {leaf.dtype}")
        return self.cast(leaf, array)

    def cast(self, leaf: Leaf, array: np.ndarray) -> np.ndarray:
        """Convert to the leaf's dtype, refusing where NumPy would wrap around or drop a fraction in silence."""
        if array.dtype == leaf.dtype:
            return array
        with np.errstate(invalid="ignore", over="ignore"):
            converted = array.astype(leaf.dtype)
        if leaf.dtype.kind == "f" or (converted == array).all():
            return converted
        self.check_finite(leaf, array)
        is_image = leaf.dtype == np.uint8 and len(leaf.shape) >= 2
        if is_image and array.min() >= 0 and 1 < array.max() <= 255:
            self._repair(leaf, "round", "rounded fractional pixel values")
            return np.rint(array).astype(np.uint8)
        lost = array[converted != array].flat[0]
        problem = f"{self._title([leaf.name])} holds {lost}, which its declared type, {leaf.dtype}, can't store."
        raise Mismatch(problem, f"Declare '{leaf.name}' as a float32 Box, or return values that fit.")

    def check_finite(self, leaf: Leaf, array: np.ndarray) -> None:
        if array.dtype.kind == "f" and not (np.abs(array) < np.float64(LARGEST)).all():
            raise self.not_finite(leaf, array)

    def not_finite(self, leaf: Leaf, array: np.ndarray) -> BadValue:
        index, place = first_bad(np.abs(array) < np.float64(LARGEST))
        return BadValue(f"{self._title([leaf.name])} is {array[index]}{place}.", FINITE_REMEDY)

    def wrong_shape(self, leaf: Leaf, value: Any, shape: tuple[int, ...]) -> Mismatch:
        found = "is None" if value is None else f"has shape {shape}"
        wanted = counted(leaf.size, "value") if len(leaf.shape) < 2 else f"shape {leaf.shape}"
        return Mismatch(
            f"{self._title([leaf.name])} {found}, but the space declares {leaf.shape}.",
            f"Return {wanted} for '{leaf.name}', or change {self.purpose}_space.",
        )

    def _repair(self, leaf: Leaf, kind: str, text: str) -> None:
        self.repairs[leaf.name, kind] = f"{self._title([leaf.name])}: {text}."

    def _title(self, path: Any) -> str:
        if not path:
            return f"The {self.purpose}"
        name = "/".join(map(str, path))
        return f"{self.purpose.capitalize()} '{name}'"


def length_of(value: Any) -> int | None:
    """None for what can't be a list of items."""
    if type(value) is tuple or type(value) is list:
        return len(value)
    if isinstance(value, str | bytes | Mapping):
        return None
    try:
        return len(value)
    except TypeError:
        return None


def first_bad(good: np.ndarray) -> tuple[tuple[int, ...], str]:
    """The index of the first False, and the words for it in a message, such as " at [2, 0]". A scalar has none."""
    if not good.ndim:
        return (), ""
    index = np.argwhere(~good)[0].tolist()
    return tuple(index), f" at {index}"


def squeezed(shape: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(side for side in shape if side != 1)


def read_number(value: Any, what: str) -> float:
    """A reward or a flag, given as any kind of number or as an array of one."""
    try:
        if not isinstance(value, str | bytes):
            return float(value if isinstance(value, int | float | np.generic) else np.asarray(value).item())
    except (TypeError, ValueError, OverflowError):
        pass
    raise Mismatch(f"The {what} is {brief(value)}, but it must be one number.", f"Return a single value as the {what}.")
