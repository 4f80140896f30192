"""From a jaxpr to the graph's operators. `rows.py` says how its arrays are held.

Flags and whole numbers are float32 too. A broadcast is put off until an operation that isn't elementwise needs it.
"""

import functools
import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rollcage.nets.custom import rows
from rollcage.nets.custom.rows import LARGEST, xp
from rollcage.nets.custom.stored import MAX_OPERATIONS, MAX_VALUES, check_limit
from rollcage.nets.graph import Shape
from rollcage.nets.layers import sigmoid
from rollcage.nets.tracing import Tensor

Equation = Any  # one line of a jaxpr
Value = Any  # a tensor, or an array that is known already

# Primitives that only wrap a jaxpr, and the parameter that holds it.
_WRAPPERS = {
    "jit": "jaxpr",
    "remat2": "jaxpr",
    "closed_call": "call_jaxpr",
    "custom_jvp_call": "call_jaxpr",
    "custom_vjp_call": "call_jaxpr",
}
_MOST_EQUATIONS = 4 * MAX_OPERATIONS
# A least-squares fit of artanh(erf(x)) / x in powers of x², for |x| ≤ 4. It gives erf within 4e-6.
_ERF = (1.12835886, 0.102922171, -4.63116492e-4, -4.48798282e-4, 4.43354093e-5, -1.34238297e-6)
_TINY = float(np.finfo(np.float32).tiny)


class Unsupported(Exception):
    """An operation that no graph can hold. `equations` lead to it, from the inside out."""

    def __init__(self, what: str) -> None:
        super().__init__(what)
        self.equations: list[Equation] = []


class Lowering:
    """Follows a jaxpr, equation by equation. Whatever depends on no input is worked out at once, by JAX."""

    def __init__(self, x: Tensor) -> None:
        self._x = x
        self._equation_count = 0
        # The equations whose own rule for gradients was dropped.
        self.custom_gradients: list[Equation] = []

    def run(self, jaxpr: Any, arguments: Sequence[Value]) -> list[Value]:
        known = getattr(jaxpr, "consts", ())
        jaxpr = getattr(jaxpr, "jaxpr", jaxpr)
        values = dict(zip([*jaxpr.constvars, *jaxpr.invars], [*known, *arguments], strict=True))
        self._equation_count += len(jaxpr.eqns)
        check_limit(self._equation_count, _MOST_EQUATIONS, "JAX operations or more")

        def read(variable: Any) -> Value:
            return np.asarray(variable.val, variable.aval.dtype) if hasattr(variable, "val") else values[variable]

        for equation in jaxpr.eqns:
            try:
                results = self._equation(equation, [read(each) for each in equation.invars])
            except Unsupported as error:
                error.equations.append(equation)
                raise
            values.update(zip(equation.outvars, results, strict=True))
        return [read(each) for each in jaxpr.outvars]

    def for_each_row(self, value: Value, shape: Shape) -> Tensor:
        """With nothing left to broadcasting, even along the batch."""
        x = rows.broadcast(_tensor(value), shape)
        if not rows.is_shared(x):
            return x
        return x + rows.reshape(rows.reshape(self._x, [-1])[:, :1] * 0, [1] * len(shape))

    def _equation(self, equation: Equation, operands: list[Value]) -> list[Value]:
        name = equation.primitive.name
        if name in _WRAPPERS:
            return self._unwrap(equation, operands)
        if equation.effects or "callback" in name:
            raise Unsupported(f"'{name}'")
        shapes = [each.aval.shape for each in equation.outvars]
        largest = max((math.prod(each.aval.shape) for each in equation.invars), default=0)
        check_limit(max(map(math.prod, shapes)), max(MAX_VALUES, largest), "values in one array")
        if not any(isinstance(each, Tensor) for each in operands):
            results = equation.primitive.bind(*operands, **equation.params)
        elif not any(map(math.prod, shapes)):
            return [np.zeros(each.aval.shape, each.aval.dtype) for each in equation.outvars]
        else:
            results = self._primitive(equation, operands)
        return list(results) if equation.primitive.multiple_results else [results]

    def _unwrap(self, equation: Equation, operands: list[Value]) -> list[Value]:
        inner = equation.params[_WRAPPERS[equation.primitive.name]]
        if equation.primitive.name.startswith("custom_") and any(isinstance(each, Tensor) for each in operands):
            origin = inner.jaxpr.debug_info
            is_from_jax = "/jax/_src/" in (origin.func_filename or "").replace("\\", "/")
            if is_from_jax and origin.func_name in _CUSTOM:
                return [rows.elementwise(_CUSTOM[origin.func_name], *map(_tensor, operands))]
            if not is_from_jax:
                self.custom_gradients.append(equation)
        return self.run(inner, operands)

    def _primitive(self, equation: Equation, operands: list[Value]) -> Any:
        name = equation.primitive.name
        given = equation.params
        result = equation.outvars[0].aval
        if name in ("gather", "dynamic_slice"):
            return _pick(equation, operands)
        tensors = [_tensor(each) for each in operands]
        if name in ("max", "min", "select_n", "pow") and (simpler := _simplified(name, tensors)) is not None:
            return simpler
        if name == "broadcast_in_dim":
            sizes = dict(zip(given["broadcast_dimensions"], tensors[0].shape[1:], strict=True))
            return rows.reshape(tensors[0], [sizes.get(axis, 1) for axis in range(result.ndim)])
        if function := _elementwise(equation):
            y = rows.elementwise(function, *tensors)
            return y if len(y.shape) > result.ndim else rows.reshape(y, [1] * result.ndim)

        tensors = [rows.broadcast(x, each.aval.shape) for x, each in zip(tensors, equation.invars, strict=True)]
        if name in ("concatenate", "stack"):
            axis = given["dimension" if name == "concatenate" else "axis"]
            return self._join([x for x in tensors if math.prod(x.shape)], axis, result.shape)
        return _rearranged(name, given, tensors, result.shape)

    def _join(self, parts: list[Tensor], axis: int, shape: Shape) -> Tensor:
        parts = [rows.reshape(x, (*shape[:axis], -1, *shape[axis + 1 :])) for x in parts]
        if not all(map(rows.is_shared, parts)):
            parts = [self.for_each_row(x, x.shape[1:]) for x in parts]
        return xp.concatenate(parts, axis + 1)


def _tensor(value: Value) -> Tensor:
    return value if isinstance(value, Tensor) else rows.shared(value)


def _simplified(name: str, operands: list[Tensor]) -> Tensor | None:
    """What a constant operand leaves of an operation, if that is less."""
    numbers = [rows.number(x) for x in operands]
    if name == "select_n":
        return None if numbers[0] is None else operands[1 + int(numbers[0])]
    if name == "pow":
        power = numbers[1]
        is_whole = power is not None and power.is_integer() and len(operands[0].shape) >= len(operands[1].shape)
        return rows.elementwise(lambda x: _power(x, int(power or 0)), operands[0]) if is_whole else None
    neutral = -LARGEST if name == "max" else LARGEST
    return operands[1 - numbers.index(neutral)] if neutral in numbers else None


def _truncated(x: Tensor) -> Tensor:
    return xp.sign(x) * xp.floor(xp.abs(x))


def _opposite(flag: Tensor) -> Tensor:
    return 1 - flag.astype(np.float32)


def _select(which: Tensor, *cases: Tensor) -> Tensor:
    if len(cases) == 2 and which.node.operator == "cast":  # straight from a comparison
        return xp.where(Tensor(which.node.operands[0]), cases[1], cases[0])
    result = cases[0]
    for index, case in enumerate(cases[1:], 1):
        result = xp.where(xp.equal(which, index), case, result)
    return result


def _power(x: Tensor, power: int) -> Tensor:
    if power < 0:
        return 1 / _power(x, -power)
    if power < 2:
        return x if power else x * 0 + 1
    rest = _power(x * x, power // 2)
    return rest * x if power % 2 else rest


def _erf(x: Tensor) -> Tensor:
    x = xp.minimum(xp.maximum(x, -4), 4)
    square = x * x
    series: Any = _ERF[-1]
    for coefficient in _ERF[-2::-1]:
        series = square * series + coefficient
    return xp.tanh(x * series)


def _logaddexp(x: Tensor, y: Tensor) -> Tensor:
    larger = rows.stop_gradient(xp.maximum(x, y))
    return larger + xp.log(xp.exp(x - larger) + xp.exp(y - larger))


# JAX's functions whose plain form has another gradient at zero, which is where biases and padding begin.
_CUSTOM: dict[str, Callable[..., Tensor]] = {"relu": xp.relu, "logaddexp": _logaddexp}
_ELEMENTWISE: dict[str, Callable[..., Any]] = {
    "abs": np.abs,
    "add": np.add,
    "add_any": np.add,
    "ceil": lambda x: -xp.floor(-x),
    "clamp": lambda low, x, high: xp.minimum(xp.maximum(x, low), high),
    "copy": lambda x: x,
    "cos": np.cos,
    "eq": np.equal,
    "erf": _erf,
    "erfc": lambda x: 1 - _erf(x),
    "exp": np.exp,
    "exp2": lambda x: xp.exp(x * math.log(2)),
    "expm1": lambda x: xp.exp(x) - 1,
    "floor": np.floor,
    "ge": lambda x, y: _opposite(x < y),
    "gt": np.greater,
    "is_finite": lambda x: xp.abs(x) < LARGEST,
    "le": lambda x, y: _opposite(y < x),
    "log": np.log,
    "log1p": lambda x: xp.log(x + 1),
    "logistic": functools.partial(sigmoid, xp),
    "lt": np.less,
    "max": np.maximum,
    "min": np.minimum,
    "mul": np.multiply,
    "name": lambda x: x,
    "ne": lambda x, y: _opposite(xp.equal(x, y)),
    "neg": np.negative,
    "pow": lambda x, y: xp.exp(xp.log(xp.maximum(x, _TINY)) * y),
    "rem": lambda x, y: x - _truncated(x / y) * y,
    "rsqrt": lambda x: 1 / xp.sqrt(x),
    "select_n": _select,
    "sign": np.sign,
    "sin": lambda x: xp.cos(x - math.pi / 2),
    "sqrt": np.sqrt,
    "square": lambda x: x * x,
    "stop_gradient": rows.stop_gradient,
    "sub": np.subtract,
    "tanh": np.tanh,
}
# For flags. On whole numbers these primitives work bit by bit.
_LOGIC: dict[str, Callable[..., Any]] = {
    "and": np.multiply,
    "not": _opposite,
    "or": np.maximum,
    "xor": _ELEMENTWISE["ne"],
}
_REDUCTIONS = {"reduce_and": "min", "reduce_max": "max", "reduce_min": "min", "reduce_or": "max", "reduce_sum": "sum"}


def _elementwise(equation: Equation) -> Callable[..., Any] | None:
    name = equation.primitive.name
    old = equation.invars[0].aval.dtype
    new = equation.outvars[0].aval.dtype
    if new not in (np.float32, np.float64, np.int32, np.int64, bool):
        raise Unsupported(f"'{name}' with a result of type {new}")
    match name:
        case "convert_element_type" if new.kind == "b":
            return lambda x: xp.abs(x) > 0
        case "convert_element_type":
            return _truncated if (old.kind, new.kind) == ("f", "i") else lambda x: x
        case "div":
            return np.divide if new.kind == "f" else lambda x, y: _truncated(x / y)
        case "integer_pow":
            return lambda x: _power(x, equation.params["y"])
        case "round" if equation.params["rounding_method"].name == "TO_NEAREST_EVEN":
            return np.rint
    return _LOGIC[name] if name in _LOGIC and new.kind == "b" else _ELEMENTWISE.get(name)


def _pick(equation: Equation, operands: list[Value]) -> Tensor:
    """Indexing. With known indices, JAX itself can say where each value comes from."""
    name = equation.primitive.name
    x, *indices = operands
    if any(isinstance(each, Tensor) for each in indices):
        raise Unsupported(f"'{name}' with indices that depend on its input or parameters")
    shape = equation.invars[0].aval.shape
    size = math.prod(shape)
    check_limit(size, MAX_VALUES, "values in one array")
    numbered = np.arange(size, dtype=np.int32).reshape(shape)
    options = equation.params | ({"fill_value": -1} if name == "gather" else {})
    positions = np.asarray(equation.primitive.bind(numbered, *indices, **options))
    if positions.min() < 0:
        raise Unsupported(f"'{name}' with an index that is out of bounds")
    return rows.reshape(xp.take(rows.reshape(rows.broadcast(x, shape), [size]), positions.ravel(), 1), positions.shape)


def _rearranged(name: str, given: dict[str, Any], operands: list[Tensor], shape: Shape) -> Any:
    """The operations that aren't elementwise. `shape` is the result's."""
    x = operands[0]
    match name:
        case "reshape" | "squeeze":
            order = given["dimensions"] if name == "reshape" else None
            return rows.reshape(rows.transpose(x, order) if order else x, shape)
        case "transpose":
            return rows.transpose(x, given["permutation"])
        case "slice":
            for axis, stride in enumerate(given["strides"] or [1] * len(shape)):
                x = rows.cut(x, axis, given["start_indices"][axis], shape[axis], stride)
            return x
        case "split":
            starts = itertools.accumulate(map(int, given["sizes"]), initial=0)
            return [rows.cut(x, given["axis"], start, stop - start) for start, stop in itertools.pairwise(starts)]
        case "unstack":
            axis = given["axis"]
            return [rows.reshape(rows.cut(x, axis, index, 1), shape) for index in range(x.shape[axis + 1])]
        case "rev":
            return _reversed(x, given["dimensions"])
        case "tile":
            for axis, count in enumerate(given["reps"]):
                x = xp.concatenate([x] * count, axis + 1) if count > 1 else x
            return x
        case "pad":
            return rows.pad(x, given["padding_config"], operands[1])
        case "cumsum":
            flipped = [given["axis"]] if given["reverse"] else []
            return _reversed(xp.cumsum(_reversed(x, flipped), given["axis"] + 1), flipped)
        case "argmax" | "argmin":
            return rows.reshape(rows.along(_first_largest, x if name == "argmax" else -x, *given["axes"]), shape)
        case _ if name in _REDUCTIONS:
            return rows.reshape(rows.reduce(_REDUCTIONS[name], x, given["axes"]), shape)
        case "reduce_window_sum" | "reduce_window_max":
            fill = None if name.endswith("sum") else rows.shared(np.array(-LARGEST))
            x = rows.pad(x, _widths(given["padding"], given["base_dilation"]), fill)
            return rows.pool(
                name[-3:], x, given["window_dimensions"], given["window_strides"], given["window_dilation"]
            )
        case "dot_general":
            return rows.dot(x, operands[1], *given["dimension_numbers"])
        case "conv_general_dilated" if given["batch_group_count"] == 1:
            return _convolution(x, operands[1], given)
    raise Unsupported(f"'{name}'")


def _reversed(x: Tensor, axes: Sequence[int]) -> Tensor:
    for axis in axes:
        x = xp.take(x, np.arange(x.shape[axis + 1])[::-1], axis + 1)
    return x


def _first_largest(x: Tensor) -> Tensor:
    size = x.shape[2]
    from_end = np.arange(size, 0, -1)[:, None]
    return size - (xp.equal(x, x.max(2, keepdims=True)).astype(np.float32) * from_end).max(2, keepdims=True)


def _widths(padding: Sequence[Sequence[int]], dilations: Sequence[int]) -> list[Shape]:
    return [(*map(int, ends), dilation - 1) for ends, dilation in zip(padding, dilations, strict=True)]


def _convolution(x: Tensor, kernel: Tensor, given: dict[str, Any]) -> Tensor:
    # Each lists the axis of the images or the outputs, then that of the channels or the inputs, then the sides.
    of_x, of_kernel, of_result = given["dimension_numbers"]
    x = rows.transpose(x, [of_x[0], *of_x[2:], of_x[1]])
    x = rows.pad(x, [(0, 0), *_widths(given["padding"], given["lhs_dilation"])])
    kernel = rows.transpose(kernel, [*of_kernel[2:], of_kernel[1], of_kernel[0]])
    y = rows.convolve(x, kernel, given["window_strides"], given["rhs_dilation"], given["feature_group_count"])
    return rows.transpose(y, np.argsort([of_result[0], *of_result[2:], of_result[1]]).tolist())
