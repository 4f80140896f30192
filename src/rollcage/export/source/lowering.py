"""From a graph to loops, for a batch of one.

A node's value stays an expression for as long as it can. So a chain of elementwise operators becomes one loop, and a
slice or a transposition only changes how that loop indexes.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from rollcage.export.source.loops import (
    ACTIVATIONS,
    LANES,
    Buffer,
    BufferView,
    Elementwise,
    Expression,
    Program,
    map_views,
    parts,
    table,
    whole,
)
from rollcage.nets.graph import CONSTANT, ELEMENTWISE, REDUCTIONS, Graph, Node

_LONGEST_EXPRESSION = 12  # parts; a longer one makes a line that is hard to read
_WIDEST_ROW = 256  # inputs to one dense statement, for each of which GDScript has a variable
_NEUTRAL = {"add": 0, "subtract": 0, "multiply": 1, "divide": 1, "maximum": -math.inf, "minimum": math.inf}


def lower(graph: Graph, inputs: Mapping[str, BufferView], outputs: Mapping[str, BufferView]) -> Program:
    """The views say where the caller keeps each input and output. An output may take the place of an input."""
    lowering = _Lowering(graph)
    for name, node in graph.inputs.items():
        lowering.values[node] = inputs[name]
    for node in graph.nodes:
        if node not in lowering.values:
            lowering.add(node)
    overwritten = {view.buffer for view in outputs.values()}
    results = {}
    for name, node in graph.outputs.items():
        value = lowering.operand(node, node.shape)
        if any(view.buffer in overwritten for view in _views(value)):
            value = lowering.copy(value, node.shape)
        results[name] = value
    for name, value in results.items():
        lowering.program.assign(outputs[name], value)
    lowering.program.finish()
    return lowering.program


class _Lowering:
    """Takes nodes in order, and adds to the program the statements that can't wait."""

    def __init__(self, graph: Graph) -> None:
        self.program = Program()
        self.values: dict[Node, Expression] = {}
        self._constants: dict[Node, np.ndarray] = {}
        self._users: dict[Node, list[Node | None]] = defaultdict(list)  # None stands for the caller
        for node in graph.nodes:
            for operand in node.operands:
                self._users[operand].append(node)
            if node.operator == CONSTANT:
                self._constants[node] = node.attributes["value"]
            elif node.operands and all(operand in self._constants for operand in node.operands):
                self._constants[node] = np.asarray(node.function()(*map(self._constants.get, node.operands)))
        for node in graph.outputs.values():
            self._users[node].append(None)

    def add(self, node: Node) -> None:
        if node not in self._constants:
            value = self._compute(node)
            is_shared = len(self._users[node]) > 1
            # A copy is float32, which would round the bounds of a float64 action.
            is_long = node.dtype == np.float32 and len(list(parts(value))) > _LONGEST_EXPRESSION
            if isinstance(value, Elementwise) and (is_shared or is_long):
                value = self.copy(value, node.shape)
            self.values[node] = value

    def operand(self, node: Node, shape: Sequence[int]) -> Expression:
        """The node's value, broadcast to `shape`."""
        if node not in self.values:
            constant = self._constants[node]
            distinct = np.unique(constant)
            self.values[node] = float(distinct[0]) if len(distinct) == 1 else table(constant)
        value = self.values[node]
        if isinstance(value, Elementwise) and math.prod(shape) > math.prod(
            node.shape
        ):  # or it would be worked out again
            value = self.copy(value, node.shape)
        return _moved(value, lambda positions: np.broadcast_to(positions, shape))

    def copy(self, value: Expression, shape: Sequence[int]) -> BufferView:
        target = _scratch(shape)
        self.program.assign(target, value)
        return target

    def _compute(self, node: Node) -> Expression:
        if node.operator in ELEMENTWISE:
            return _elementwise(node, [self.operand(operand, node.shape) for operand in node.operands])
        if node.operator in REDUCTIONS:
            return self._reduce(node)
        match node.operator:
            case "concatenate":
                return self._concatenate(node)
            case "pad":
                return self._pad(node)
            case "matmul":
                return self._matmul(node)
            case "conv2d":
                return self._conv2d(node)
            case "scatter_sum":
                return self._scatter_sum(node)
        return self._move(node)

    def _contiguous(self, node: Node) -> BufferView:
        value = self.operand(node, node.shape)
        if isinstance(value, BufferView) and (np.diff(value.positions.ravel()) == 1).all():
            return value
        return self.copy(value, node.shape)

    def _move(self, node: Node) -> Expression:
        """An operator that only picks and orders elements does the same to their positions."""
        (x,) = node.operands
        move = node.function()
        value = _moved(self.operand(x, x.shape), move)
        if node.operator != "take" and any(None in view.strides() for view in _views(value)):
            return _moved(self._contiguous(x), move)  # a copy is smaller than a table of every position
        return value

    def _concatenate(self, node: Node) -> BufferView:
        axis = node.attributes["axis"]
        target = _scratch(node.shape)
        start = 0
        for part in node.operands:
            stop = start + part.shape[axis]
            self.program.assign(_along(target, axis, slice(start, stop)), self.operand(part, part.shape))
            start = stop
        return target

    def _pad(self, node: Node) -> BufferView:
        (x,) = node.operands
        target = self.copy(0.0, node.shape)
        widths = node.attributes["widths"]
        inside = tuple(slice(before, before + size) for (before, _), size in zip(widths, x.shape, strict=True))
        self.program.assign(target[inside], self.operand(x, x.shape))
        return target

    def _reduce(self, node: Node) -> BufferView:
        (x,) = node.operands
        axis = node.attributes["axis"]
        match node.operator:
            case "sum":
                return self._sum(self.operand(x, x.shape), x.shape, axis)
            case "max":
                return self._max(self._contiguous(x), axis)
            case "cumsum":
                sums = self.copy(self.operand(x, x.shape), x.shape)
                later = _along(sums, axis, slice(1, None))
                self.program.assign(later, Elementwise("add", (_along(sums, axis, slice(-1)), later)))
                return sums
            case "argmax":
                return self._argmax(self._contiguous(x), axis)
        raise NotImplementedError(node.operator)

    def _sum(self, value: Expression, shape: tuple[int, ...], axis: int) -> BufferView:
        total = self.copy(0.0, (*shape[:axis], 1, *shape[axis + 1 :]))
        running = total.broadcast(shape)
        self.program.assign(running, Elementwise("add", (running, value)))
        return total

    def _max(self, x: BufferView, axis: int) -> BufferView:
        """It starts from the first element, since games are often built with -ffast-math, which has no infinity."""
        first = _along(x, axis, slice(1))
        rest = _along(x, axis, slice(1, None))
        largest = self.copy(first, first.positions.shape)
        running = largest.broadcast(rest.positions.shape)
        self.program.assign(running, Elementwise("maximum", (running, rest)))
        return largest

    def _argmax(self, x: BufferView, axis: int) -> BufferView:
        """It looks for the largest from the far end, so that the first of equals wins."""
        shape = x.positions.shape
        largest = self._max(x, axis)
        result = self.copy(0.0, largest.positions.shape)
        running = result.broadcast(shape)
        backwards = slice(None, None, -1)
        indices = table(np.indices(shape, np.float32, sparse=True)[axis]).broadcast(shape)
        is_largest = Elementwise("equal", (_along(x, axis, backwards), largest.broadcast(shape)))
        self.program.assign(running, Elementwise("where", (is_largest, _along(indices, axis, backwards), running)))
        return result

    def _scatter_sum(self, node: Node) -> BufferView:
        places, values = node.operands
        sums = self.copy(0.0, node.shape)
        firsts = sums[:, :1].broadcast(places.shape)
        self.program.add_at(firsts, self._contiguous(places), self.operand(values, values.shape))
        return sums

    def _matmul(self, node: Node) -> Expression:
        x, y = node.operands
        weights = self._constants.get(y)
        if weights is not None and weights.ndim == 2:
            return self._layer(node, [(self._contiguous(x), weights)])
        left = self._contiguous(x)
        *stack, rows, columns = node.shape
        inner = x.shape[-1]
        if weights is None:
            shape = (*stack, rows, inner, columns)
            right = self._contiguous(y)
            terms = Elementwise("multiply", (left[..., None].broadcast(shape), right[..., None, :, :].broadcast(shape)))
            return self._sum(terms, shape, len(shape) - 2)[..., 0, :]
        target = _padded_rows(node.shape)
        left = left.broadcast((*stack, rows, inner))
        matrices = np.broadcast_to(weights, (*stack, inner, columns))
        for index in np.ndindex(*stack):
            self._dense(target[index], [(left[index], matrices[index])], np.zeros(columns), activation=None)
        return target[..., :columns]

    def _conv2d(self, node: Node) -> BufferView:
        """What one row of the kernel covers is contiguous in the image, so no patch is ever gathered."""
        x, y = node.operands
        image = self._contiguous(x)
        kernel, _, channels, outputs = y.shape
        height = node.shape[1]
        lines = image.positions.reshape(*x.shape[:2], -1)
        windows = BufferView(image.buffer, sliding_window_view(lines, kernel * channels, axis=2)[:, :, ::channels])
        weights = self._constants[y].reshape(kernel, -1, outputs)
        return self._layer(node, [(windows[:, top : top + height], weights[top]) for top in range(kernel)])

    def _layer(self, node: Node, terms: list[tuple[BufferView, np.ndarray]]) -> BufferView:
        """A product, together with any bias and activation that are all that follow it."""
        outputs = node.shape[-1]
        target = _padded_rows(node.shape)
        result = target[..., :outputs]
        bias = np.zeros(outputs)
        activation = None
        user = self._only_user(node)
        addend = self._constants.get(user.operands[1]) if user and user.operator == "add" else None
        if user and addend is not None and addend.shape == bias.shape:
            bias = addend
            self.values[user] = result
            user = self._only_user(user)
        if user and user.operator in ACTIVATIONS:
            activation = user.operator
            self.values[user] = result
        self._dense(target, terms, bias, activation)
        return result

    def _only_user(self, node: Node) -> Node | None:
        users = self._users[node]
        return users[0] if len(users) == 1 and users[0] and users[0].shape == node.shape else None

    def _dense(
        self, target: BufferView, terms: list[tuple[BufferView, np.ndarray]], bias: np.ndarray, activation: str | None
    ) -> None:
        """The sum of each term's rows times its weights."""
        pieces = [
            (source[..., start : start + _WIDEST_ROW], weights[start : start + _WIDEST_ROW])
            for source, weights in terms
            for start in range(0, len(weights), _WIDEST_ROW)
        ]
        for index, (source, weights) in enumerate(pieces):
            is_last = index == len(pieces) - 1
            matrix = np.vstack([bias if is_last else np.zeros_like(bias), weights])
            self.program.dense(target, source, matrix, adds=index > 0, activation=activation if is_last else None)


def _elementwise(node: Node, operands: list[Expression]) -> Expression:
    x = operands[0]
    match node.operator, operands:
        case "cast", _:
            return _cast(x, node.operands[0].dtype, node.dtype)
        case "relu", _:
            return Elementwise("maximum", (x, 0.0))
        case "less" | "equal", _:
            return Elementwise("where", (Elementwise(node.operator, tuple(operands)), 1.0, 0.0))
        case "where", [Elementwise("where", (condition, 1.0, 0.0)), then, otherwise]:
            return Elementwise("where", (condition, then, otherwise))
        case "where", [flag, then, otherwise]:
            return Elementwise("where", (Elementwise("equal", (flag, 0.0)), otherwise, then))
        case operator, [_, float(number)] if number == _NEUTRAL.get(operator):
            return x
    return Elementwise(node.operator, tuple(operands))


def _cast(x: Expression, old: np.dtype, new: np.dtype) -> Expression:
    """Every value is held as a float, so only a cast that drops something has work to do."""
    if new.kind == "b":
        return Elementwise("where", (Elementwise("equal", (x, 0.0)), 0.0, 1.0))
    if old.kind == "f" and new.kind != "f":
        return Elementwise("trunc", (x,))
    return x


def _scratch(shape: Sequence[int]) -> BufferView:
    return whole(Buffer(math.prod(shape)), shape)


def _padded_rows(shape: Sequence[int]) -> BufferView:
    return _scratch((*shape[:-1], shape[-1] + -shape[-1] % LANES))


def _views(value: Expression) -> list[BufferView]:
    return [part for part in parts(value) if isinstance(part, BufferView)]


def _moved(value: Expression, move: Callable[[np.ndarray], np.ndarray]) -> Expression:
    return map_views(value, lambda view: BufferView(view.buffer, move(view.positions)))


def _along(view: BufferView, axis: int, part: slice) -> BufferView:
    return view[(slice(None),) * axis + (part,)]
