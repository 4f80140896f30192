"""A graph as a list of NumPy calls, on arrays that are allocated once.

For small layers, the Python around each operation and the new array for its result cost more than its arithmetic.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial

import numpy as np

from rollcage.nets.graph import CONSTANT, UFUNCS, Graph, Node
from rollcage.spaces.spec import Arrays

_MOST_REPEATED = 2**14  # numbers. In a larger array, broadcasting a row is no slower than reading a copy for each.

_Call = Callable[[], object]


class NumpyProgram:
    """It reads the very arrays that it is given, so fill those, and `run` it. Each run overwrites the `outputs`."""

    def __init__(self, graph: Graph, inputs: Arrays, weights: Arrays) -> None:
        """Both are inputs of the graph. What depends on `weights` alone is worked out only by `take_weights`."""
        given = inputs | weights
        self._arrays = {node: given[name] for name, node in graph.inputs.items()}
        self._varying = {graph.inputs[name] for name in inputs}
        self._readers = Counter([*graph.outputs.values(), *(each for node in graph.nodes for each in node.operands)])
        self._results: set[Node] = set()  # that each run writes to an array which is no view
        self._on_run: list[_Call] = []
        self._on_weights: list[_Call] = []
        for node in graph.nodes:
            if node.operator == CONSTANT:
                self._arrays[node] = node.attributes["value"]
            elif node.operands:
                self._arrays[node] = self._add(node)
        self.outputs = {name: self._arrays[node] for name, node in graph.outputs.items()}

    def take_weights(self) -> None:
        for call in self._on_weights:
            call()

    def run(self) -> None:
        for call in self._on_run:
            call()

    def _add(self, node: Node) -> np.ndarray:
        operands = [self._arrays[each] for each in node.operands]
        varies = not self._varying.isdisjoint(node.operands)
        if varies:
            self._varying.add(node)
        example = np.asarray(node.function()(*operands))
        if np.may_share_memory(example, operands[0]):  # a view follows its operand with no call
            return example
        result = example.copy()
        if not varies:
            self._on_weights.append(_writing_to(result, node, operands))
            return result
        if node.operator in (*UFUNCS, "relu"):
            operands = [self._repeated(each, result.shape) for each in node.operands]
            result = next((self._arrays[each] for each in node.operands if self._can_overwrite(each, result)), result)
            result[...] = example
        self._results.add(node)
        self._on_run.append(_writing_to(result, node, operands))
        return result

    def _can_overwrite(self, operand: Node, result: np.ndarray) -> bool:
        array = self._arrays[operand]
        is_spent = operand in self._results and self._readers[operand] == 1
        return is_spent and (array.shape, array.dtype) == (result.shape, result.dtype)

    def _repeated(self, operand: Node, shape: tuple[int, ...]) -> np.ndarray:
        """A bias for every row: over short rows, broadcasting takes NumPy longer than adding."""
        array = self._arrays[operand]
        if operand in self._varying or array.shape == shape or np.prod(shape) > _MOST_REPEATED:
            return array
        repeated = np.broadcast_to(array, shape).copy()
        if operand.operator != CONSTANT:
            self._on_weights.append(partial(repeated.__setitem__, ..., array))
        return repeated


def _writing_to(result: np.ndarray, node: Node, operands: list[np.ndarray]) -> _Call:
    x = operands[0]
    function = node.function()
    match node.operator:
        case "argmax" | "max" | "sum":
            return partial(getattr(x, node.operator), node.attributes["axis"], out=result, keepdims=True)
        case "cast":
            return partial(result.__setitem__, ..., x)
        case "matmul" if operands[1].ndim == 2:
            return partial(x.dot, operands[1], result)
        case "maximum" | "minimum":  # the two that take `out` only by name, which is slower
            return partial(function, *operands, out=result)
        case "relu":
            return partial(np.maximum, x, np.zeros((), x.dtype), out=result)
        case name if name in UFUNCS:
            return partial(function, *operands, result)
    return lambda: result.__setitem__(..., function(*operands))
