"""Decide from the spec how each observation leaf enters a network, and get it into that form."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from rollcage.errors import InputError, suggestion
from rollcage.nets.custom.stored import StoredGraph
from rollcage.nets.layers import Array, Namespace
from rollcage.nets.trigrams import bag_of_trigrams, bag_width
from rollcage.spaces.game import AGENT_LEAF
from rollcage.spaces.spec import Leaf, Space
from rollcage.spaces.values import squeezed

MIN_IMAGE_SIDE = 20
MAX_GRID_SIDE = 32
MIN_SERIES_LENGTH = 65  # for a table to be taken for a window; shorter ones suit an MLP
_SHRUNK_MIN_SIDE = 36  # the smallest that the full image stack takes
_WIDEST_RANGE = 2**16
_MAX_SAMPLES = 4  # per axis, of the pixels averaged into one when shrinking


@dataclass(frozen=True)
class Input:
    """One observation leaf, and the form in which an encoder reads it."""

    leaf: Leaf
    encoder: str  # the name of a built-in one
    channels_first: bool = False
    sides: tuple[int, ...] = ()  # height and width, after any shrinking; of a series, its length
    # A custom encoder, in place of the built-in one, which still says how the leaf is shrunk and scaled.
    graph: StoredGraph | None = None

    @property
    def name(self) -> str:
        return self.leaf.name

    @property
    def key(self) -> str:
        """What `net.encoders` calls it. The leaves of a list share theirs."""
        return key_of(self.leaf)

    @property
    def is_vector(self) -> bool:
        return self.encoder == "mlp" and not self.graph

    @property
    def is_spatial(self) -> bool:
        return self.encoder in ("image", "grid")

    @property
    def height_axis(self) -> int:
        shape = self.leaf.shape
        if self.channels_first:
            return len(shape) - 2
        is_stacked_last = shape[-2] < self.sides[1]  # that axis is too short to be the width
        return len(shape) - (4 if is_stacked_last else 3)

    @property
    def inner_channels(self) -> int:
        """Those whose axes come after the width."""
        return math.prod(self.leaf.shape[self.height_axis + 2 :])

    @cached_property
    def shape(self) -> tuple[int, ...]:
        """The leaf's shape after shrinking."""
        shape = self.leaf.shape
        if not self.is_spatial:
            return shape
        axis = self.height_axis
        return (*shape[:axis], *self.sides, *shape[axis + 2 :])

    @property
    def channels(self) -> int:
        return math.prod(self.shape) // math.prod(self.sides)

    @cached_property
    def columns(self) -> int:
        """How many values are scaled apart: all of a vector's, those of one thing in a set, or else the channels."""
        if self.encoder == "set":
            return math.prod(self.shape[1:])
        return self.channels

    @cached_property
    def is_categorical(self) -> bool:
        return self.encoder in ("mlp", "set") and self.leaf.kind in ("discrete", "multi_discrete")

    @cached_property
    def is_coded(self) -> bool:
        """A network reads its `code`, and not its values."""
        return self.is_categorical or self.leaf.is_text

    @property
    def is_reading(self) -> bool:
        """A quantity, which statistics can describe."""
        return self.leaf.kind == "box" and self.leaf.dtype != bool and not self.leaf.is_count

    @cached_property
    def is_pixels(self) -> bool:
        """Bytes that stand for 0 to 1."""
        return self.encoder == "image" and self.leaf.dtype == np.uint8 and bool(np.max(self.leaf.high) > 127)

    @cached_property
    def black_and_white(self) -> tuple[float, float] | None:
        """The bounds of an image, if they say anything about its values."""
        if self.is_pixels:
            return 0, 255
        low = float(np.min(self.leaf.low))
        high = float(np.max(self.leaf.high))
        return (low, high) if self.encoder == "image" and 0 < high - low < _WIDEST_RANGE else None

    @property
    def width(self) -> int:
        """Its values in one frame, or those of their `code`."""
        if self.leaf.is_text:
            return math.prod(self.shape[:-1]) * bag_width(self.shape[-1])
        return int(self.leaf.counts.sum()) if self.is_categorical else self.leaf.size

    def shrink(self, xp: Namespace, x: Array) -> Array:
        """Resize [batch, *leaf.shape] by averaging an even grid of samples, whose cost ignores the source's size."""
        if tuple(x.shape[1:]) == self.shape:
            return x
        if self.leaf.dtype == bool:
            x = xp.astype(x, np.uint8)
        axis = self.height_axis + 1  # after the batch
        height, width = self.sides
        row_samples = _sample_points(x.shape[axis], height)
        column_samples = _sample_points(x.shape[axis + 1], width)
        x = sum(xp.astype(xp.take(x, rows, axis=axis), np.float32) for rows in row_samples)
        x = sum(xp.take(x, columns, axis=axis + 1) for columns in column_samples)
        x = x / (len(row_samples) * len(column_samples))
        return xp.astype(x if self.leaf.dtype.kind == "f" else xp.floor(x + 0.5), self.leaf.dtype)

    def channels_last(self, xp: Namespace, x: Array, frames: int = 1) -> Array:
        """[batch, (frames,) *shape] as [batch, height, width, frames × channels]."""
        height, width = self.sides
        inner = self.inner_channels
        outer = frames * self.channels // inner
        if outer > 1:
            x = xp.transpose(x.reshape(-1, outer, height, width, inner), (0, 2, 3, 1, 4))
        return x.reshape(-1, height, width, outer * inner)

    def code(self, xp: Namespace, x: Array) -> Array:
        """[row, columns] to their one-hots or bags of trigrams, side by side. An unknown option lights nothing."""
        if self.leaf.is_text:
            bags = bag_of_trigrams(xp, x.reshape(-1, self.shape[-1]))
            return bags.reshape(-1, self.columns // self.shape[-1] * bags.shape[1])
        element, option = self._one_hot_table
        return xp.astype(xp.equal(xp.take(xp.astype(x, np.int32), element, axis=1), option), np.float32)

    @cached_property
    def _one_hot_table(self) -> tuple[np.ndarray, np.ndarray]:
        counts = self.leaf.counts[: self.columns]
        low = self.leaf.flat_bounds[0][: self.columns]
        options = np.concatenate([start + np.arange(count) for start, count in zip(low, counts, strict=True)])
        return np.repeat(np.arange(len(counts)), counts), options.astype(np.int32)

    def __str__(self) -> str:
        if self.graph:
            shape = "×".join(map(str, self.graph.input_shape))
            shrunk = ", shrunk" if self.shape != self.leaf.shape else ""
            return f"{self.key}: {self.graph.name} ({shape}{shrunk} → {self.graph.width})"
        if self.is_vector:
            return f"{self.name}: {'trigrams' if self.leaf.is_text else 'MLP'}"
        if self.encoder == "set":
            return f"{self.key}: set of up to {int(self.leaf.high) if self.leaf.is_count else self.shape[0]}"
        if self.encoder == "series":
            return f"{self.name}: series ({self.sides[0]} rows of {self.channels})"
        shrunk = ", shrunk" if self.shape != self.leaf.shape else ""
        height, width = self.sides
        return f"{self.name}: {self.encoder} CNN ({height}×{width}×{self.channels}{shrunk})"


@dataclass(frozen=True)
class Inputs:
    """Everything that a policy reads from an observation."""

    items: tuple[Input, ...]
    clip: bool = False

    @cached_property
    def changed(self) -> tuple[Input, ...]:
        """The inputs that `prepare` alters."""
        return tuple(item for item in self.items if item.shape != item.leaf.shape or self._clips(item))

    def prepare(self, xp: Namespace, obs: Mapping[str, Array]) -> dict[str, Array]:
        """Clip and shrink a batch, keeping each leaf's dtype. Preparing twice changes nothing."""
        prepared = dict(obs)
        for item in self.changed:
            x = obs[item.name]
            if self._clips(item) and tuple(x.shape[1:]) == item.leaf.shape:
                low, high = _storable_bounds(item.leaf)
                x = xp.minimum(xp.maximum(x, low), high)
                if item.leaf.has_slots:  # padding stays as it is, though zero may be out of bounds
                    present = is_present(xp, [each for each in self.items if each.key == item.key], obs)
                    x = xp.where(present.reshape(-1, x.shape[1], *[1] * len(item.leaf.item.shape)), x, obs[item.name])
            prepared[item.name] = item.shrink(xp, x)
        return prepared

    def columns_of(self, item: Input, obs: Mapping[str, np.ndarray]) -> np.ndarray:
        """The [row, item.columns] values that an input's statistics describe. Padding is left out."""
        x = item.channels_last(np, obs[item.name]) if item.is_spatial else obs[item.name]
        x = x.reshape(-1, item.columns)
        if item.encoder == "set":
            return x[is_present(np, [each for each in self.items if each.key == item.key], obs).ravel()]
        return x

    def __str__(self) -> str:
        return ", ".join(dict.fromkeys(map(str, self.items)))

    def _clips(self, item: Input) -> bool:
        return self.clip and can_leave_bounds(item.leaf)

    def to_json(self) -> dict[str, Any]:
        """The graph of a custom encoder ends the first item of its key."""
        items: list[list[Any]] = []
        keys = set()
        for item in self.items:
            items.append([item.name, item.encoder, item.channels_first, list(item.sides)])
            if item.graph and item.key not in keys:
                items[-1].append(item.graph.to_json())
            keys.add(item.key)
        return {"items": items, "clip": self.clip}

    @classmethod
    def from_json(cls, data: Mapping[str, Any], space: Space) -> Self:
        items = []
        graphs = {}
        for name, encoder, channels_first, sides, *graph in data["items"]:
            leaf = space.by_name[name]
            if graph:
                graphs[key_of(leaf)] = StoredGraph.from_json(*graph)
            items.append(Input(leaf, encoder, channels_first, tuple(sides), graphs.get(key_of(leaf))))
        return cls(tuple(items), data["clip"])


def key_of(leaf: Leaf) -> str:
    return leaf.list_name or leaf.name


def is_present(xp: Namespace, items: Sequence[Input], obs: Mapping[str, Array]) -> Array:
    """[row, slot] flags for the things of a set. A list has a count; in a table, a row of zeros is padding."""
    first = items[0]
    slots = items[-1].shape[0]
    x = xp.astype(obs[first.name], np.float32)
    if first.leaf.is_count:
        return np.arange(slots, dtype=np.float32) < x.reshape(-1, 1)
    return xp.abs(x.reshape(-1, slots, first.columns)).max(2) > 0


def can_leave_bounds(leaf: Leaf) -> bool:
    """Whether the leaf's dtype can hold a value outside its bounds."""
    lowest, highest = _dtype_range(leaf.dtype)
    return bool(np.any(leaf.low > lowest) or np.any(leaf.high < highest))


def choose_inputs(
    space: Space,
    overrides: Mapping[str, object],
    image_size: int,
    clip: bool = False,
    leave_out: str | None = None,
) -> Inputs:
    """Pick an encoder for each leaf. `leave_out` is unused unless an override or nothing else asks for it.

    A key with a custom encoder gets the usual one here, and its graph from `with_graphs`.
    """
    items = []
    for leaf in space.leaves:
        is_left_out = leaf.name == leave_out and bool(space.by_name.keys() - {leave_out, AGENT_LEAF})
        default = "skip" if is_left_out else _encoder_for(leaf)
        encoder = overrides.get(key_of(leaf), default)
        if not isinstance(encoder, str):
            encoder = _encoder_for(leaf)
        if encoder != "skip":
            items.append(_input_for(leaf, encoder, image_size))
    if not items:
        raise InputError("net.encoders skips every observation key.\n  Leave the policy something to see.")
    return Inputs(tuple(items), clip)


def check_overrides(overrides: Mapping[str, object], spaces: list[Space]) -> None:
    names = list(dict.fromkeys(key_of(leaf) for space in spaces for leaf in space.leaves))
    for key in overrides.keys() - set(names):
        problem = f"net.encoders names '{key}', which isn't an observation key.{suggestion(key, names)}"
        raise InputError(f"{problem}\n  The keys are: {', '.join(names)}.")


def _sample_points(source: int, target: int) -> list[np.ndarray]:
    """Along one axis: for each of the samples that are averaged, its source pixel for every target pixel."""
    count = min(_MAX_SAMPLES, math.ceil(source / target))
    points = ((np.arange(target * count) + 0.5) * source / (target * count)).astype(np.int64)
    return [points[offset::count] for offset in range(count)]


class _Axes(NamedTuple):
    """How a shape reads as an image or a board."""

    channels_first: bool
    sides: tuple[int, ...]  # height and width


def _guess_axes(leaf: Leaf) -> _Axes:
    shape = leaf.shape
    if leaf.form == "picture":
        return _Axes(channels_first=False, sides=shape[:2])
    if len(shape) == 2:
        return _Axes(channels_first=True, sides=shape)
    if len(shape) > 3 and min(shape[-4:-2]) >= MIN_IMAGE_SIDE > max(shape[-2:]):  # colours and frames
        return _Axes(channels_first=False, sides=shape[-4:-2])
    first, middle, last = shape[-3:]
    if min(middle, last) >= MIN_IMAGE_SIDE > first:
        channels_first = True
    elif min(first, middle) >= MIN_IMAGE_SIDE > last:
        channels_first = False
    else:  # a board's sides are the two most alike
        channels_first = first == 1 or (last > 1 and abs(middle - last) < abs(first - middle))
    return _Axes(channels_first, sides=(middle, last) if channels_first else (first, middle))


def _encoder_for(leaf: Leaf) -> str:
    if leaf.list_name or leaf.form == "table":
        return "set"
    if len(leaf.shape) not in (2, 3, 4, 5) or leaf.kind == "multi_discrete":
        return "mlp"
    sides = _guess_axes(leaf).sides
    channels = leaf.size // math.prod(sides)
    if _looks_like_image(leaf, sides, channels):
        return "image"
    is_board_sized = min(sides) >= 4 and max(sides) <= MAX_GRID_SIDE
    if is_board_sized and (leaf.dtype.kind != "f" or channels > 1 or leaf.form):
        return "grid"
    return "series" if _looks_like_series(leaf) else "mlp"


def _looks_like_series(leaf: Leaf) -> bool:
    shape = squeezed(leaf.shape)
    return leaf.kind == "box" and len(shape) == 2 and shape[0] >= max(MIN_SERIES_LENGTH, 4 * shape[1])


def _looks_like_image(leaf: Leaf, sides: tuple[int, ...], channels: int) -> bool:
    if min(sides) < MIN_IMAGE_SIDE or max(sides) > 8 * min(sides):
        return False
    bounds = (np.min(leaf.low), np.max(leaf.high))
    if max(sides) <= MAX_GRID_SIDE:  # it could be a board, so only plain pixels count
        is_bytes = leaf.dtype == np.uint8 and bounds == (0, 255)
        return is_bytes and channels <= 4 and min(sides) >= 28
    if leaf.dtype.kind != "f" or channels > 1 or leaf.form:
        return True
    return bounds in ((0, 1), (0, 255)) or (bounds == (-1, 1) and len(leaf.shape) > 2)


def _input_for(leaf: Leaf, encoder: str, image_size: int) -> Input:
    if leaf.list_name and encoder not in ("set", "mlp"):
        problem = f"Observation '{leaf.list_name}' is a list, which doesn't suit the {encoder} encoder."
        raise InputError(f"{problem}\n  Choose set, or mlp to read it padded.")
    if encoder == "mlp" or leaf.list_name:
        return Input(leaf, encoder)
    if leaf.is_text:
        raise InputError(f"Observation '{leaf.name}' is text, which doesn't suit the {encoder} encoder.\n  Choose mlp.")
    if encoder == "set":
        if len(leaf.shape) < 2:
            raise _unsuited(leaf, encoder, "It needs a table with a row for each thing, and zeros in the spare rows")
        return Input(leaf, encoder)
    if encoder == "series":
        shape = squeezed(leaf.shape)
        if not shape:
            raise _unsuited(leaf, encoder, "It needs a table with a row for each time, newest last")
        return Input(leaf, encoder, sides=shape[:1])
    return _spatial_input(leaf, encoder, image_size)


def _unsuited(leaf: Leaf, encoder: str, need: str) -> InputError:
    problem = f"Observation '{leaf.name}' has shape {leaf.shape}, which doesn't suit the {encoder} encoder."
    return InputError(f"{problem}\n  {need}; choose another.")


def _spatial_input(leaf: Leaf, encoder: str, image_size: int) -> Input:
    smallest = MIN_IMAGE_SIDE if encoder == "image" else 1
    if len(leaf.shape) < 2 or min(_guess_axes(leaf).sides) < smallest:
        raise _unsuited(leaf, encoder, f"It needs a height and a width of at least {smallest}")
    channels_first, sides = _guess_axes(leaf)
    longest = max(sides)
    if encoder == "image" and longest > image_size:
        sides = tuple(max(min(side, _SHRUNK_MIN_SIDE), round(side * image_size / longest)) for side in sides)
    return Input(leaf, encoder, channels_first, sides)


def _dtype_range(dtype: np.dtype) -> tuple[float, float]:
    if dtype.kind == "b":
        return 0, 1
    if dtype.kind != "f" and dtype.itemsize == 8:  # the float nearest to a 64-bit integer's limit lies beyond it
        lowest = -(2.0**62) if dtype.kind == "i" else 0.0
        return lowest, 2.0**62
    info: Any = np.finfo(dtype) if dtype.kind == "f" else np.iinfo(dtype)
    return float(info.min), float(info.max)


def _storable_bounds(leaf: Leaf) -> tuple[np.ndarray, ...]:
    return tuple(np.clip(bound, *_dtype_range(leaf.dtype)).astype(leaf.dtype) for bound in (leaf.low, leaf.high))
