"""A custom encoder's graph: its stored form, and its limits."""

import base64
import hashlib
import json
import math
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np

from rollcage.errors import InputError, brief
from rollcage.nets.graph import (
    CONSTANT,
    ELEMENTWISE,
    INPUT,
    STOP_GRADIENT,
    UFUNCS,
    Graph,
    Node,
    Shape,
    constant_node,
    input_node,
    operation,
)
from rollcage.nets.layers import Array, Namespace
from rollcage.spaces.spec import Arrays

MAX_OPERATIONS = 5_000
MAX_VALUES = 2**24  # in one array, for one observation
NOT_FINITE_REMEDY = "Keep every divisor, root and logarithm away from zero, as in total / jnp.maximum(count, 1)."
MAX_WEIGHTS = 2**28
MAX_CONSTANTS = 2**20
_FORMAT = 1

# Each operator that may be stored, with its attributes. Every value is float32, apart from the flags of a comparison.
_ATTRIBUTES: dict[str, tuple[str, ...]] = {
    **dict.fromkeys((*ELEMENTWISE, "conv2d", "matmul", STOP_GRADIENT), ()),
    **dict.fromkeys(("concatenate", "cumsum", "max", "sum"), ("axis",)),
    "pad": ("widths",),
    "reshape": ("shape",),
    "slice": ("starts", "stops"),
    "take": ("indices", "axis"),
    "transpose": ("axes",),
}
_OPERAND_COUNTS = {name: getattr(np, name).nin for name in UFUNCS} | {"conv2d": 2, "matmul": 2, "where": 3}


class TooLarge(ValueError):
    """A graph passes one of the limits. The message ends a sentence that begins with the encoder's name."""


class _Captured(dict[str, Any]):
    """A graph's data, in the process that ran the user's code. It is stored and sent as a plain dict, without that."""

    draw: Callable[[int], Arrays]

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


class StoredGraph:
    """From a batch and the parameters to [batch, width]. It is checked whole before anything is run or allocated."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        self._data = data
        self.draw = data.draw if isinstance(data, _Captured) else None  # gives new parameters from a seed
        self.name = str(data["name"])
        self.input_shape: Shape = _whole(data["input"])  # without the batch
        self.parameters: dict[str, Shape] = {str(path): _whole(shape) for path, shape in data["parameters"]}
        self.weight_count = sum(map(math.prod, self.parameters.values()))
        check_limit(self.weight_count, MAX_WEIGHTS, "parameters")
        check_limit(len(data["steps"]), MAX_OPERATIONS, "operations")
        check_limit(sum(math.prod(_whole(shape)) for shape, _ in data["constants"]), MAX_CONSTANTS, "constant values")

        # Values are numbered: the input, each parameter, each constant, then each step's result.
        nodes = [input_node(shape) for shape in ((1, *self.input_shape), *self.parameters.values())]
        inputs = {str(number): node for number, node in enumerate(nodes)}
        for shape, text in data["constants"]:
            nodes.append(constant_node(np.frombuffer(base64.b64decode(text), "<f4").reshape(shape)))
        for step in data["steps"]:
            nodes.append(_read_step(nodes, *step))
        output = nodes[_whole(data["output"])]
        self._graph = Graph(inputs, {"features": output})
        self.multiplications = sum(map(_multiplications, nodes))
        batch, self.width = output.shape
        if batch != 1 or not self.width:
            raise ValueError("its output isn't [batch, features]")

    @classmethod
    def from_nodes(
        cls, name: str, x: Node, parameters: Mapping[str, Node], y: Node, draw: Callable[[int], Arrays]
    ) -> Self:
        """From the input `x` to the output `y`. Equal nodes are stored once."""
        nodes = Graph({}, {"y": y}).nodes
        numbers = {node: index for index, node in enumerate([x, *parameters.values()])}
        first = len(numbers)
        constants: dict[tuple[Shape, str], int] = {}
        for node in nodes:
            if node.operator == CONSTANT:
                text = base64.b64encode(node.attributes["value"].astype("<f4").tobytes()).decode()
                numbers[node] = constants.setdefault((node.shape, text), first + len(constants))
        first += len(constants)
        steps: dict[tuple[Any, ...], int] = {}
        for node in nodes:
            if node.operator not in (INPUT, CONSTANT):
                operands = tuple(numbers[each] for each in node.operands)
                attributes = tuple(_whole(_listed(node.attributes[key])) for key in _ATTRIBUTES[node.operator])
                numbers[node] = steps.setdefault((node.operator, operands, *attributes), first + len(steps))
        data = _Captured(
            format=_FORMAT,
            name=name,
            input=list(x.shape[1:]),
            parameters=[[path, list(node.shape)] for path, node in parameters.items()],
            constants=[[list(shape), text] for shape, text in constants],
            steps=[[kind, *map(_listed, rest)] for kind, *rest in steps],
            output=numbers[y],
        )
        data.draw = draw
        return cls(data)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        try:
            if data["format"] != _FORMAT:
                raise ValueError(f"it has format {brief(data['format'])}, and this Rollcage reads {_FORMAT}")
            return cls(data)
        except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError) as error:
            problem = f"The policy's stored encoder can't be read: {error}."
            raise InputError(f"{problem}\n  Upgrade Rollcage, or copy the run again if it was edited.") from None

    def to_json(self) -> Mapping[str, Any]:
        return self._data

    @cached_property
    def digest(self) -> str:
        """The same for two graphs if one can take the other's weights and compute the same."""
        return hashlib.sha256(json.dumps({**self._data, "name": ""}, sort_keys=True).encode()).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StoredGraph) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker gets the data, and never the user's code."""
        return StoredGraph, (self._data,)

    def __call__(self, xp: Namespace, weights: Sequence[Array], x: Array) -> Array:
        """`weights` are in the order of `parameters`."""
        if xp is not np:
            weights = [each.astype(np.float32) for each in weights]
        with np.errstate(all="ignore"):  # the branch that a `where` drops may well overflow
            return self._graph.run(dict(zip(self._graph.inputs, (x, *weights), strict=True)), xp)["features"]


def check_limit(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise TooLarge(f"has {count:,} {things}; the limit is {limit:,}")


def _listed(value: Any) -> Any:
    return np.asarray(value, np.int64).tolist()


def _whole(value: Any) -> Any:
    """Whole numbers from zero up, with lists of them as tuples."""
    if isinstance(value, list):
        return tuple(map(_whole, value))
    if type(value) is not int or value < 0:
        raise ValueError(f"{brief(value)} stands where a whole number should")
    return value


def _read_step(nodes: list[Node], operator: str, numbers: list[int], *values: Any) -> Node:
    if operator not in _ATTRIBUTES:
        raise ValueError(f"there is no operator {brief(operator)}")
    operands = [nodes[number] for number in _whole(numbers)]
    if not operands or (operator != "concatenate" and len(operands) != _OPERAND_COUNTS.get(operator, 1)):
        raise ValueError(f"'{operator}' has {len(operands)} operands")
    if [each.dtype == bool for each in operands] != [operator in ("cast", "where")] + [False] * (len(operands) - 1):
        raise ValueError(f"'{operator}' has operands of the wrong type")
    attributes = dict(zip(_ATTRIBUTES[operator], map(_whole, values), strict=True))
    if operator == "cast":
        attributes["dtype"] = np.float32
    if operator == "take":
        attributes["indices"] = np.array(attributes["indices"], np.int64)
    node = operation(operator, operands, **attributes)
    largest = max(math.prod(each.shape) for each in operands)
    check_limit(math.prod(node.shape), max(MAX_VALUES, largest), "values in one array")
    return node


def _multiplications(node: Node) -> int:
    if node.operator == "matmul":
        return math.prod(node.shape) * node.operands[0].shape[-1]
    if node.operator == "conv2d":
        return math.prod(node.shape) * math.prod(node.operands[1].shape[:3])
    return 0
