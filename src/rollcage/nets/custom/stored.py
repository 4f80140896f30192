"""A custom encoder as data, and the interpreter that runs it in any namespace."""

import base64
import hashlib
import json
import math
import operator
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple, Self

import numpy as np

from rollcage.errors import InputError, brief
from rollcage.nets.graph import CONSTANT, ELEMENTWISE, INPUT, OPERATORS, Node
from rollcage.nets.layers import Array, Namespace, convolve, relu, stop_gradient
from rollcage.spaces.spec import Arrays

MAX_OPERATIONS = 5_000
MAX_VALUES = 2**24  # in one array, for one observation
NOT_FINITE_REMEDY = "Keep every divisor, root and logarithm away from zero, as in total / jnp.maximum(count, 1)."
MAX_WEIGHTS = 2**28
MAX_CONSTANTS = 2**20
STOP_GRADIENT = "stop_gradient"  # only training sees it, so no export target has it
_FORMAT = 1

Shape = tuple[int, ...]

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
_OPERAND_COUNTS = {name: function.nin for name, function in OPERATORS.items() if isinstance(function, np.ufunc)}
_OPERAND_COUNTS |= {"conv2d": 2, "where": 3}


class TooLarge(ValueError):
    """A graph passes one of the limits. The message ends a sentence that begins with the encoder's name."""


class _Step(NamedTuple):
    """One operation. Values are numbered: the input, each parameter, each constant, then each step's result."""

    operator: str
    operands: tuple[int, ...]
    attributes: dict[str, Any]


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
        self._constants = [np.frombuffer(base64.b64decode(text), "<f4").reshape(at) for at, text in data["constants"]]
        self._steps = [_read_step(*step) for step in data["steps"]]
        self._output: int = _whole(data["output"])
        self.multiplications = 0
        batch, self.width = self._shapes()[self._output]
        if batch != 1 or not self.width:
            raise ValueError("its output isn't [batch, features]")

    @classmethod
    def from_nodes(
        cls, name: str, x: Node, parameters: Mapping[str, Node], nodes: Sequence[Node], draw: Callable[[int], Arrays]
    ) -> Self:
        """`nodes` are in order, and end with the output. Equal ones are stored once."""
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
            output=numbers[nodes[-1]],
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
        if xp is np:
            values = [x, *weights, *self._constants]
            with np.errstate(all="ignore"):  # the branch that a `where` drops may well overflow
                for function, pick in self._numpy_steps:
                    values.append(function(*pick(values)))
            return values[self._output]

        values = [x, *(each.astype(np.float32) for each in weights), *self._constants]
        for step in self._steps:
            operands = [values[index] for index in step.operands]
            is_known = all(isinstance(each, np.ndarray | np.generic) for each in operands)  # as weights are in export
            values.append(_function(np if is_known else xp, step)(*operands))
        return values[self._output]

    @cached_property
    def _numpy_steps(self) -> Sequence[tuple[Callable[..., Array], Callable[[list[Array]], Any]]]:
        """Each step's function, and what picks its operands. Most are NumPy's own, so a step runs no Python."""
        steps = []
        for step in self._steps:
            first, *others = step.operands
            pick = operator.itemgetter(first, *others) if others else operator.itemgetter(slice(first, first + 1))
            steps.append((_function(np, step), pick))
        return steps

    def _shapes(self) -> list[Shape]:
        """Of every value, for a batch of one. It counts the multiplications on the way."""
        shapes = [(1, *self.input_shape), *self.parameters.values(), *(each.shape for each in self._constants)]
        flags = set()
        for step in self._steps:
            takes_flag = step.operator in ("cast", "where")
            if [index in flags for index in step.operands] != [takes_flag] + [False] * (len(step.operands) - 1):
                raise ValueError(f"'{step.operator}' has operands of the wrong type")
            if step.operator in ("less", "equal"):
                flags.add(len(shapes))
            operands = [shapes[index] for index in step.operands]
            shapes.append(_result_shape(step, operands))
            size = math.prod(shapes[-1])
            check_limit(size, max(MAX_VALUES, *map(math.prod, operands)), "values in one array")
            if step.operator == "matmul":
                self.multiplications += size * operands[0][-1]
            elif step.operator == "conv2d":
                self.multiplications += size * math.prod(operands[1][:3])
        return shapes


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


def _read_step(name: str, operands: list[int], *attributes: Any) -> _Step:
    if name not in _ATTRIBUTES:
        raise ValueError(f"there is no operator {brief(name)}")
    if not operands or (name != "concatenate" and len(operands) != _OPERAND_COUNTS.get(name, 1)):
        raise ValueError(f"'{name}' has {len(operands)} operands")
    return _Step(name, _whole(operands), dict(zip(_ATTRIBUTES[name], map(_whole, attributes), strict=True)))


def _result_shape(step: _Step, operands: list[Shape]) -> Shape:
    """Without computing anything. Operands that don't fit raise an error."""
    x = operands[0]
    given = step.attributes

    def resized(shape: Shape, size: int) -> Shape:
        result = list(shape)
        result[given["axis"]] = size
        return tuple(result)

    match step.operator:
        case "reshape" | "slice" | "transpose":
            return OPERATORS[step.operator](np.broadcast_to(np.float32(0), x), **given).shape
        case "max" | "sum":
            return resized(x, 1)
        case "cumsum":
            return resized(x, x[given["axis"]])
        case "pad":
            return tuple(size + before + after for size, (before, after) in zip(x, given["widths"], strict=True))
        case "take" if max(given["indices"]) < x[given["axis"]]:
            return resized(x, len(given["indices"]))
        case "concatenate" if len({resized(each, 0) for each in operands}) == 1:
            return resized(x, sum(each[given["axis"]] for each in operands))
        case "matmul" if x[-1] == operands[1][-2]:
            return (*np.broadcast_shapes(x[:-2], operands[1][:-2]), x[-2], operands[1][-1])
        case "conv2d":
            batch, height, width, inputs = x
            kernel = operands[1][0]
            if operands[1][:-1] == (kernel, kernel, inputs) and kernel <= min(height, width):
                return batch, height - kernel + 1, width - kernel + 1, operands[1][-1]
        case name if name in ELEMENTWISE or name == STOP_GRADIENT:
            return np.broadcast_shapes(*operands)
    raise ValueError(f"'{step.operator}' doesn't fit operands of shapes {brief(operands)}")


def _function(xp: Namespace, step: _Step) -> Callable[..., Array]:
    """From a step's operands to its result, in the namespace's quickest form."""
    given = step.attributes
    match step.operator:
        case "cast":
            return operator.methodcaller("astype", np.float32)
        case "concatenate":
            return lambda *parts: xp.concatenate(parts, given["axis"])
        case "conv2d":
            return partial(convolve, xp)
        case "cumsum":
            return partial(xp.cumsum, **given)
        case "matmul":
            return getattr(xp, "matrix_product", operator.matmul)
        case "max" | "sum":
            return operator.methodcaller(step.operator, given["axis"], keepdims=True)
        case "pad":
            return lambda x: xp.pad(x, given["widths"])
        case "relu":
            return partial(relu, xp)
        case "reshape":
            return operator.methodcaller("reshape", -1, *given["shape"])
        case "slice":
            return operator.itemgetter((slice(None), *map(slice, given["starts"], given["stops"])))
        case "stop_gradient":
            return partial(stop_gradient, xp)
        case "take":
            return partial(xp.take, indices=np.array(given["indices"]), axis=given["axis"])
        case "transpose":
            return partial(xp.transpose, axes=given["axes"])
    return getattr(xp, step.operator)
