"""A program of plain loops over flat arrays, which any language can spell.

It has two statements: `Assign` sets each element of an array, and `Dense` passes rows through a layer.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

LANES = 4  # outputs that a dense layer works out together: a SIMD register in C, and a Vector4 in GDScript
ACTIVATIONS = ("relu", "tanh")  # that a dense layer applies itself


@dataclass(eq=False)
class Buffer:
    """A flat array of numbers. Flags are 0 and 1."""

    size: int
    name: str = ""  # `Program.finish` names those that the caller doesn't see
    values: np.ndarray | None = None  # of a constant


class DenseLayer(NamedTuple):
    """y = activation(x · weights + bias), where that sum first gains the old y if the layer `adds`."""

    name: str
    inputs: int
    outputs: int  # a multiple of LANES
    values: np.ndarray  # [outputs / LANES, 1 + inputs, LANES]: the bias, then the weights
    adds: bool
    activation: str | None  # one of ACTIVATIONS


@dataclass(frozen=True, eq=False)
class BufferView:
    """An array whose elements lie in a buffer. To slice or transpose it, do that to its `positions`."""

    buffer: Buffer
    positions: np.ndarray

    def __getitem__(self, index: object) -> "BufferView":
        return BufferView(self.buffer, self.positions[index])  # type: ignore[call-overload]

    def broadcast(self, shape: Sequence[int]) -> "BufferView":
        return BufferView(self.buffer, np.broadcast_to(self.positions, shape))

    def strides(self) -> list[int | None]:
        """How far one step along each axis moves in the buffer. None where the steps are uneven."""
        strides: list[int | None] = []
        for axis in range(self.positions.ndim):
            steps = np.diff(self.positions, axis=axis)
            first = int(steps.flat[0]) if steps.size else 0
            strides.append(first if (steps == first).all() else None)
        return strides


class Element(NamedTuple):
    """A view as a loop addresses it: buffer[start + each axis's counter × its stride + lookup]."""

    buffer: Buffer
    start: int
    strides: list[int]
    lookup: "Element | None"  # in a table of offsets, for axes with uneven steps; or an offset that was computed


class Elementwise(NamedTuple):
    """An elementwise operator. `less` and `equal` appear only as the condition of a `where`."""

    function: str
    operands: tuple["Expression", ...]


Expression = (
    Elementwise | BufferView | Element | float
)  # views while it is built, and elements once it is in a statement
Loops = dict[int, int]  # from an axis to its count, outermost first


class Assign(NamedTuple):
    """Elements are set one after another, so a target that a loop doesn't move accumulates."""

    loops: Loops
    target: Element
    value: Expression


class Dense(NamedTuple):
    """The row that begins at `source` becomes the row that begins at `target`."""

    loops: Loops
    target: Element
    source: Element
    layer: DenseLayer


class Program:
    """Collects statements, and the arrays that they need."""

    def __init__(self) -> None:
        self.statements: list[Assign | Dense] = []
        self.layers: list[DenseLayer] = []
        self.tables: list[Buffer] = []
        self.scratch: dict[str, int] = {}  # the size of each, by name

    def assign(self, target: BufferView, value: Expression) -> None:
        """Every view in `value` has the target's shape."""
        if target.positions.size:
            element = _address(target)
            value = map_views(value, _address)
            loops = _merged_loops(target.positions.shape, _elements(element, value))
            self.statements.append(Assign(loops, element, value))

    def add_at(self, target: BufferView, offsets: BufferView, value: Expression) -> None:
        """Each value is added so far beyond its element of the target. Both views step evenly."""
        element = _address(target)._replace(lookup=_address(offsets))
        value = Elementwise("add", (element, map_views(value, _address)))
        self.statements.append(Assign(_merged_loops(target.positions.shape, _elements(value)), element, value))

    def dense(
        self, target: BufferView, source: BufferView, matrix: np.ndarray, adds: bool, activation: str | None
    ) -> None:
        """target: [..., outputs rounded up to LANES]; source: [..., inputs]. Both have contiguous rows.

        matrix: [1 + inputs, outputs], whose first row is the bias.
        """
        padded = np.pad(matrix.astype(np.float32), ((0, 0), (0, -matrix.shape[1] % LANES)))
        blocks = padded.reshape(len(padded), -1, LANES).transpose(1, 0, 2)
        layer = DenseLayer(f"layer{len(self.layers)}", len(padded) - 1, padded.shape[1], blocks, adds, activation)
        self.layers.append(layer)
        first_output = _address(target[..., 0])
        first_input = _address(source[..., 0])
        loops = _merged_loops(target.positions.shape[:-1], _elements(first_output, first_input))
        self.statements.append(Dense(loops, first_output, first_input, layer))

    def finish(self) -> None:
        """Name the tables, and let arrays that are never needed at the same time share their memory."""
        used = [list(dict.fromkeys(each.buffer for each in _used_by(statement))) for statement in self.statements]
        last_use = {buffer: index for index, buffers in enumerate(used) for buffer in buffers}
        free: list[str] = []
        for index, buffers in enumerate(used):
            for buffer in buffers:
                if buffer.name:
                    continue
                if buffer.values is None:
                    buffer.name = self._claim(buffer.size, free)
                else:
                    buffer.name = f"table{len(self.tables)}"
                    self.tables.append(buffer)
            free += [buffer.name for buffer in buffers if last_use[buffer] == index and buffer.name in self.scratch]

    @property
    def multiplications(self) -> int:
        """Of the dense layers, in one run."""
        dense = [each for each in self.statements if isinstance(each, Dense)]
        return sum(math.prod(each.loops.values()) * each.layer.values.size for each in dense)

    @property
    def assignments(self) -> int:
        """Elements that everything else sets, in one run."""
        return sum(math.prod(each.loops.values()) for each in self.statements if isinstance(each, Assign))

    def _claim(self, size: int, free: list[str]) -> str:
        """The free array that is nearest in size, grown if need be, or else a new one."""
        if free:
            name = min(free, key=lambda name: abs(self.scratch[name] - size))
            free.remove(name)
        else:
            name = f"x{len(self.scratch)}"
        self.scratch[name] = max(size, self.scratch.get(name, 0))
        return name


def whole(buffer: Buffer, shape: Sequence[int], start: int = 0) -> BufferView:
    """A contiguous view."""
    return BufferView(buffer, np.arange(start, start + math.prod(shape)).reshape(shape))


def table(values: np.ndarray) -> BufferView:
    """Constants. Whole numbers become floats, as they do everywhere else."""
    flat = values.ravel().astype(np.result_type(values.dtype, np.float32))
    return whole(Buffer(values.size, values=flat), values.shape)


def parts(expression: Expression) -> Iterator[Expression]:
    """The expression and everything in it."""
    yield expression
    if isinstance(expression, Elementwise):
        for operand in expression.operands:
            yield from parts(operand)


def map_views(expression: Expression, function: Callable[[BufferView], Expression]) -> Expression:
    if isinstance(expression, Elementwise):
        return Elementwise(expression.function, tuple(map_views(operand, function) for operand in expression.operands))
    return function(expression) if isinstance(expression, BufferView) else expression


def _address(view: BufferView) -> Element:
    strides = view.strides()
    even_strides = [stride or 0 for stride in strides]
    if None not in strides:
        return Element(view.buffer, int(view.positions.flat[0]), even_strides, None)
    offsets = view.positions[tuple(slice(None) if stride is None else slice(1) for stride in strides)]
    lookup = whole(Buffer(offsets.size, values=offsets.ravel().astype(np.int32)), offsets.shape)
    return Element(view.buffer, 0, even_strides, _address(lookup))


def _elements(*expressions: Expression) -> list[Element]:
    found = [part for expression in expressions for part in parts(expression) if isinstance(part, Element)]
    return found + [element.lookup for element in found if element.lookup]


def _used_by(statement: Assign | Dense) -> list[Element]:
    return _elements(statement.target, statement.value if isinstance(statement, Assign) else statement.source)


def _merged_loops(shape: Sequence[int], elements: list[Element]) -> Loops:
    """One loop serves neighbouring axes wherever every array steps evenly across both."""
    loops: Loops = {}
    for axis, count in enumerate(shape):
        if count == 1:
            continue
        outer = max(loops, default=None)
        if outer is not None and all(each.strides[outer] == each.strides[axis] * count for each in elements):
            count *= loops.pop(outer)
        loops[axis] = count
    return loops
