"""A network as data: a list of array operations that belongs to no framework or file format.

Shapes are those of the batch that was traced. A reshape leaves its first axis free, so a graph runs on any batch.
"""

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from operator import itemgetter, matmul, methodcaller
from typing import Any

import numpy as np

from rollcage.errors import brief
from rollcage.nets.layers import Array, Namespace, convolve, relu, scatter_sum, stop_gradient

Shape = tuple[int, ...]

INPUT = "input"
CONSTANT = "constant"  # its `value` is an attribute
STOP_GRADIENT = "stop_gradient"  # only training sees it, so no export has it

# These mean what NumPy's functions of the same names do.
UFUNCS = (
    *("abs", "cos", "exp", "floor", "log", "negative", "rint", "sign", "sqrt", "tanh"),
    *("add", "divide", "equal", "less", "maximum", "minimum", "multiply", "subtract"),
)
# Operands broadcast as in NumPy, and have one dtype, apart from the condition of `where`.
ELEMENTWISE = (*UFUNCS, "cast", "relu", "where")
MOVEMENTS = ("concatenate", "pad", "reshape", "slice", "take", "transpose")
REDUCTIONS = ("argmax", "cumsum", "max", "sum")  # each runs along one `axis`, and keeps it
# A format that can write these can write any policy.
OPERATORS = (*ELEMENTWISE, *MOVEMENTS, *REDUCTIONS, "conv2d", "matmul", "scatter_sum")


@dataclass(frozen=True, eq=False)
class Node:
    """One operation, and the array that it gives."""

    operator: str
    operands: tuple["Node", ...]
    attributes: Mapping[str, Any]
    shape: Shape
    dtype: np.dtype
    order: int = field(default_factory=itertools.count().__next__)  # later than that of any operand

    def function(self, xp: Namespace = np) -> Callable[..., Array]:
        """What each operator means: from its operands to its result, in the namespace's quickest form."""
        given = self.attributes
        match self.operator:
            case "argmax" | "max" | "sum":
                return methodcaller(self.operator, given["axis"], keepdims=True)
            case "cast":
                return methodcaller("astype", given["dtype"])
            case "concatenate":
                return lambda *parts: xp.concatenate(parts, given["axis"])
            case "conv2d":
                return partial(convolve, xp)
            case "cumsum" | "take" | "transpose":
                return partial(getattr(xp, self.operator), **given)
            case "matmul":
                return getattr(xp, "matrix_product", matmul)
            case "pad":
                return lambda x: xp.pad(x, given["widths"])
            case "relu":
                return partial(relu, xp)
            case "reshape":
                return methodcaller("reshape", -1, *given["shape"])
            case "scatter_sum":
                return partial(scatter_sum, xp, **given)
            case "slice":  # its bounds are for every axis after the first
                return itemgetter((slice(None), *map(slice, given["starts"], given["stops"])))
            case "stop_gradient":
                return partial(stop_gradient, xp)
        return getattr(xp, self.operator)


@dataclass(frozen=True, eq=False)
class Graph:
    """Named inputs and outputs, and through them every operation in between."""

    inputs: Mapping[str, Node]
    outputs: Mapping[str, Node]

    @cached_property
    def nodes(self) -> list[Node]:
        """Those that the outputs depend on, in the order in which the layers made them."""
        found = set(self.outputs.values())
        unvisited = list(found)
        while unvisited:
            fresh = set(unvisited.pop().operands) - found
            found |= fresh
            unvisited += fresh
        return sorted(found, key=lambda node: node.order)

    def run(self, inputs: Mapping[str, Array], xp: Namespace = np) -> dict[str, Array]:
        values = [*map(inputs.__getitem__, self.inputs), *self._constants.values()]
        for node, function, pick in self._steps:
            operands = pick(values)
            # What depends on NumPy's arrays alone, as weights do in an export, is worked out at once.
            if xp is not np and not all(isinstance(each, np.ndarray | np.generic) for each in operands):
                function = node.function(xp)
            values.append(function(*operands))
        return {name: values[self._places[node]] for name, node in self.outputs.items()}

    @cached_property
    def _constants(self) -> dict[Node, np.ndarray]:
        return {node: node.attributes["value"] for node in self.nodes if node.operator == CONSTANT}

    @cached_property
    def _places(self) -> dict[Node, int]:
        """Among the values of a run."""
        operations = [node for node in self.nodes if node.operands]
        return {node: place for place, node in enumerate([*self.inputs.values(), *self._constants, *operations])}

    @cached_property
    def _steps(self) -> list[tuple[Node, Callable[..., Array], Callable[[list[Array]], Any]]]:
        """Each operation, its function in NumPy, and what picks its operands. Most of those run no Python."""
        steps: list[Any] = []
        for node in self.nodes:
            if node.operands:
                first, *others = (self._places[each] for each in node.operands)
                pick = itemgetter(first, *others) if others else itemgetter(slice(first, first + 1))
                steps.append((node, node.function(), pick))
        return steps


def input_node(shape: Shape, dtype: Any = np.float32) -> Node:
    return Node(INPUT, (), {}, shape, np.dtype(dtype))


def constant_node(value: np.ndarray) -> Node:
    return Node(CONSTANT, (), {"value": value}, value.shape, value.dtype)


def operation(operator: str, operands: Sequence[Node], **attributes: Any) -> Node:
    """It computes and allocates nothing. Operands that don't fit raise an error."""
    shape = _result_shape(operator, [each.shape for each in operands], attributes)
    dtypes = [each.dtype for each in operands]
    if operator in UFUNCS:
        dtype = getattr(np, operator).resolve_dtypes((*dtypes, None))[-1]
    else:
        dtype = np.int64 if operator == "argmax" else attributes.get("dtype", dtypes[-1])
    return Node(operator, tuple(operands), attributes, shape, np.dtype(dtype))


def blank(shape: Shape) -> np.ndarray:
    """An array that takes no memory, on which NumPy can work out the shape of a view."""
    return np.broadcast_to(False, shape)


def _result_shape(operator: str, operands: list[Shape], given: Mapping[str, Any]) -> Shape:
    x = operands[0]

    def resized(shape: Shape, size: int) -> Shape:
        result = list(shape)
        result[given["axis"]] = size
        return tuple(result)

    match operator:
        case "reshape":
            return blank(x).reshape(-1, *given["shape"]).shape
        case "slice":
            return blank(x)[:, *map(slice, given["starts"], given["stops"])].shape
        case "transpose":
            return blank(x).transpose(given["axes"]).shape
        case "argmax" | "max" | "sum":
            return resized(x, 1)
        case "cumsum":
            return resized(x, x[given["axis"]])
        case "pad":
            return tuple(size + before + after for size, (before, after) in zip(x, given["widths"], strict=True))
        case "take" if given["indices"].ndim == 1 and (given["indices"] < x[given["axis"]]).all():
            return resized(x, len(given["indices"]))
        case "concatenate" if len({resized(each, 0) for each in operands}) == 1:
            return resized(x, sum(each[given["axis"]] for each in operands))
        case "matmul" if x[-1] == operands[1][-2]:
            return (*np.broadcast_shapes(x[:-2], operands[1][:-2]), x[-2], operands[1][-1])
        case "scatter_sum" if len(x) == 2 and x == operands[1]:
            return x[0], given["size"]
        case "conv2d":
            batch, height, width, inputs = x
            kernel = operands[1][0]
            if operands[1][:-1] == (kernel, kernel, inputs) and kernel <= min(height, width):
                return batch, height - kernel + 1, width - kernel + 1, operands[1][-1]
        case _ if operator in (*ELEMENTWISE, STOP_GRADIENT):
            return np.broadcast_shapes(*operands)
    raise ValueError(f"'{operator}' doesn't fit operands of shapes {brief(operands)}")
