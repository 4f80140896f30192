"""The array namespace that makes a graph: run layers on its tensors, and their lines become nodes."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from rollcage.nets.graph import CONSTANT, UFUNCS, Graph, Node, blank, constant_node, input_node, operation

_UFUNCS = {getattr(np, name): name for name in (*UFUNCS, "matmul")}


class Tensor(NDArrayOperatorsMixin):
    """Stands for an array while layers are traced."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.shape = node.shape
        self.dtype = node.dtype

    def __len__(self) -> int:
        return self.shape[0]

    def __bool__(self) -> bool:
        raise TypeError("A layer can't branch on the values in a tensor: the graph would keep only one branch.")

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *operands: Any, **options: Any) -> "Tensor":
        if ufunc is np.greater:
            ufunc = np.less
            operands = operands[::-1]
        if ufunc not in _UFUNCS or method != "__call__" or options:
            return NotImplemented
        return _apply(_UFUNCS[ufunc], *_alike(operands))

    def __getitem__(self, index: tuple[slice | int | None, ...]) -> "Tensor":
        """Plain slices, single positions and new axes, after a first `:`."""
        parts = [part for part in index if part is not None]
        assert parts[0] == slice(None), "the batch can't be sliced"
        parts += [slice(None)] * (len(self.shape) - len(parts))
        kept = [_positions(part, size) for part, size in zip(parts[1:], self.shape[1:], strict=True)]
        x = self
        if tuple(map(len, kept)) != self.shape[1:]:
            starts = tuple(each.start for each in kept)
            stops = tuple(each.stop for each in kept)
            x = _apply("slice", self, starts=starts, stops=stops)
        return x.reshape(*blank(self.shape)[index].shape)

    def reshape(self, *shape: int) -> "Tensor":
        shape = blank(self.shape).reshape(shape).shape
        if shape == self.shape:
            return self
        if self.node.operator == CONSTANT:
            return constant(self.node.attributes["value"].reshape(shape))
        if self.node.operator == "reshape":  # only the last of several matters
            [source] = self.node.operands
            return Tensor(source).reshape(*shape)
        return _apply("reshape", self, shape=shape[1:])

    def astype(self, dtype: Any) -> "Tensor":
        return self if self.dtype == dtype else _apply("cast", self, dtype=np.dtype(dtype))

    def dot(self, weights: np.ndarray) -> "Tensor":
        return self @ weights

    def argmax(self, axis: int) -> "Tensor":
        return self._reduce("argmax", axis, keepdims=False)

    def max(self, axis: int, keepdims: bool = False) -> "Tensor":
        return self._reduce("max", axis, keepdims)

    def sum(self, axis: int, keepdims: bool = False) -> "Tensor":
        return self._reduce("sum", axis, keepdims)

    def _reduce(self, operator: str, axis: int, keepdims: bool) -> "Tensor":
        axis %= len(self.shape)
        x = _apply(operator, self, axis=axis)
        return x if keepdims else x.reshape(*x.shape[:axis], *x.shape[axis + 1 :])


class Tracer:
    """The namespace. It declares the inputs, and gives the graph once the outputs are known."""

    def __init__(self) -> None:
        self._inputs: dict[str, Node] = {}

    def __getattr__(self, name: str) -> Any:
        """NumPy's own function, which a tensor takes over."""
        if name in UFUNCS:
            return getattr(np, name)
        raise AttributeError(f"A graph has no operator '{name}'.")

    def input(self, name: str, shape: Sequence[int], dtype: Any) -> Tensor:
        """`shape` leaves out the batch."""
        self._inputs[name] = input_node((1, *shape), dtype)
        return Tensor(self._inputs[name])

    def weights(self, name: str, like: np.ndarray) -> Tensor:
        """An input that is the same for every row."""
        self._inputs[name] = input_node(like.shape, like.dtype)
        return Tensor(self._inputs[name])

    def graph(self, outputs: Mapping[str, Tensor]) -> Graph:
        return Graph(self._inputs, {name: tensor.node for name, tensor in outputs.items()})

    def astype(self, x: Tensor, dtype: Any) -> Tensor:
        return x.astype(dtype)

    def concatenate(self, parts: Sequence[Tensor], axis: int) -> Tensor:
        return _apply("concatenate", *_alike(parts), axis=axis % len(parts[0].shape))

    def conv2d(self, x: Tensor, weights: Any) -> Tensor:
        return _apply("conv2d", *_alike([x, weights]))

    def cumsum(self, x: Tensor, axis: int) -> Tensor:
        return _apply("cumsum", x, axis=axis % len(x.shape))

    def pad(self, x: Tensor, widths: Sequence[tuple[int, int]]) -> Tensor:
        return _apply("pad", x, widths=tuple(widths))

    def relu(self, x: Tensor) -> Tensor:
        return _apply("relu", x)

    def scatter_sum(self, places: Tensor, values: Tensor, size: int) -> Tensor:
        return _apply("scatter_sum", places, values, size=size)

    def take(self, x: Tensor, indices: np.ndarray, axis: int) -> Tensor:
        return _apply("take", x, indices=indices.astype(np.int64), axis=axis % len(x.shape))

    def transpose(self, x: Tensor, axes: Sequence[int]) -> Tensor:
        return _apply("transpose", x, axes=tuple(axes))

    def where(self, condition: Any, x: Any, otherwise: Any) -> Tensor:
        return _apply("where", _as_tensor(condition, bool), *_alike([x, otherwise]))


def constant(array: np.ndarray) -> Tensor:
    return Tensor(constant_node(array))


def _apply(operator: str, *operands: Tensor, **attributes: Any) -> Tensor:
    return Tensor(operation(operator, [each.node for each in operands], **attributes))


def _alike(operands: Sequence[Any]) -> list[Tensor]:
    """Constants take the dtype of the tensors that they meet, so that no float64 creeps into a graph."""
    dtypes = [each.dtype for each in operands if isinstance(each, Tensor)]
    dtype = np.result_type(*dtypes) if dtypes else np.float32
    return [_as_tensor(each, dtype) for each in operands]


def _as_tensor(value: Any, dtype: Any) -> Tensor:
    if isinstance(value, Tensor):
        return value.astype(dtype)
    with np.errstate(over="ignore"):  # a bound past float32's range is as good as infinite
        return constant(np.asarray(value, dtype))


def _positions(part: slice | int, size: int) -> range:
    if isinstance(part, int):
        return range(part % size, part % size + 1)
    assert part.step is None, "a slice can't skip"
    return range(size)[part]
