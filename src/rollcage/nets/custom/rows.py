"""XLA's array operations, built from the graph's, for every row of a batch apart.

An encoder is traced on a batch of one, and each array of that trace is a tensor here, with one more axis in front for
the real batch. So rows can't mix, wherever the user's code moves its own batch axis. Axes and shapes that are passed
to these functions leave the front axis out. It has length 1 for parameters and constants, which all rows share.
"""

import functools
import math
from collections.abc import Callable, Sequence

import numpy as np

from rollcage.nets.custom.stored import MAX_VALUES, check_limit
from rollcage.nets.graph import CONSTANT, STOP_GRADIENT, Graph, Shape, operation
from rollcage.nets.layers import space_to_depth
from rollcage.nets.tracing import Tensor, Tracer, constant

LARGEST = float(np.finfo(np.float32).max)  # stands for infinity, which exported C may not have
_LARGEST_KERNEL = 5  # that every namespace's `conv2d` takes

xp = Tracer()


def is_shared(x: Tensor) -> bool:
    return len(x) == 1


def shared(array: np.ndarray) -> Tensor:
    """A constant. An axis along which nothing changes is left to broadcasting."""
    array = np.clip(np.asarray(array, np.float32), -LARGEST, LARGEST)[None]
    for axis in range(1, array.ndim):
        if array.size and (array == (first := array.take([0], axis))).all():
            array = first
    return constant(array)


def number(x: Tensor) -> float | None:
    """Its value, if it is one constant throughout."""
    return x.node.attributes["value"].item() if x.node.operator == CONSTANT and math.prod(x.shape) == 1 else None


def stop_gradient(x: Tensor) -> Tensor:
    return Tensor(operation(STOP_GRADIENT, [x.node]))


def reshape(x: Tensor, shape: Sequence[int]) -> Tensor:
    return x.reshape(len(x), *shape)


def broadcast(x: Tensor, shape: Shape) -> Tensor:
    if x.shape[1:] == shape:
        return x
    for axis, size in enumerate(shape):
        if x.shape[axis + 1] != size:
            x = x + np.zeros((size, *[1] * (len(shape) - axis - 1)), np.float32)
    return x


def elementwise(function: Callable[..., Tensor], *operands: Tensor) -> Tensor:
    """Axes of length 1 are dropped meanwhile, which leaves a plain layer's graph with no reshaping."""
    shape = np.broadcast_shapes(*(x.shape[1:] for x in operands))

    def squeezed(x: Tensor) -> Tensor:
        sizes = x.shape[1:] or (1,) * len(shape)
        kept = [size for size, full in zip(sizes, shape, strict=True) if full > 1] or [1]
        if not is_shared(x):
            return reshape(x, kept)
        fewest = 0 if x.node.operator == CONSTANT else 1
        while len(kept) > fewest and kept[0] == 1:
            del kept[0]
        return x.reshape(*kept)

    result = function(*map(squeezed, operands)).astype(np.float32)
    return result.reshape(-1, *shape)


def transpose(x: Tensor, axes: Sequence[int]) -> Tensor:
    shape = x.shape[1:]
    long = [axis for axis in axes if shape[axis] > 1]
    if long != sorted(long):
        x = reshape(x, [size for size in shape if size > 1])
        x = xp.transpose(x, [0, *(1 + sorted(long).index(axis) for axis in long)])
    return reshape(x, [shape[axis] for axis in axes])


def along(function: Callable[[Tensor], Tensor], x: Tensor, axis: int) -> Tensor:
    """Apply a function of [row, before, axis, after], which may change the length of that axis."""
    shape = x.shape[1:]
    y = function(reshape(x, (math.prod(shape[:axis]), shape[axis], math.prod(shape[axis + 1 :]))))
    return reshape(y, (*shape[:axis], y.shape[2], *shape[axis + 1 :]))


def reduce(kind: str, x: Tensor, axes: Sequence[int]) -> Tensor:
    """`sum`, `max` or `min`. The axes are kept."""
    if kind == "min":
        return -reduce("max", -x, axes)
    for axis in axes:
        if x.shape[axis + 1] > 1:
            x = getattr(x, kind)(axis + 1, keepdims=True)
    return x


def cut(x: Tensor, axis: int, start: int, count: int, stride: int = 1) -> Tensor:
    """`count` positions along an axis, `stride` apart. A `take` would do, but its gradient is slow."""
    if stride == 1 or count == 1:
        return x[(*[slice(None)] * (axis + 1), slice(start, start + count))]
    x = pad_axis(x, axis, -start, start + count * stride - x.shape[axis + 1])
    return along(lambda y: reshape(y, (y.shape[1], count, stride, -1))[:, :, :, 0], x, axis)


def pad_axis(x: Tensor, axis: int, before: int, after: int, between: int = 0) -> Tensor:
    """With zeros. A negative width cuts instead."""
    if between:

        def spaced(y: Tensor) -> Tensor:
            gaps = xp.pad(y[:, :, :, None], [(0, 0), (0, 0), (0, 0), (0, between), (0, 0)])
            return reshape(gaps, (y.shape[1], -1, y.shape[3]))

        x = along(spaced, x, axis)
        after -= between
    size = x.shape[axis + 1]
    if before > 0 or after > 0:
        widths = [(0, 0)] * len(x.shape)
        widths[axis + 1] = (max(before, 0), max(after, 0))
        x = xp.pad(x, widths)
    return cut(x, axis, max(-before, 0), size + before + after)


def pad(x: Tensor, widths: Sequence[Sequence[int]], fill: Tensor | None = None) -> Tensor:
    """`widths` has the arguments of `pad_axis` for each axis."""
    inside = constant(np.ones((1, *x.shape[1:]), np.float32))
    for axis, each in enumerate(widths):
        x = pad_axis(x, axis, *each)
        inside = pad_axis(inside, axis, *each)
    if fill is None or number(fill) == 0:
        return x
    [outside] = 1 - Graph({}, {"inside": inside.node}).run({})["inside"]
    return elementwise(lambda y, flags, value: y + flags * value, x, shared(outside), fill) if outside.any() else x


def dot(x: Tensor, y: Tensor, summed: Sequence[Sequence[int]], stacked: Sequence[Sequence[int]]) -> Tensor:
    """XLA's `dot_general`. The result has the stacked axes, then those left of `x`, then those left of `y`."""
    free = [
        [axis for axis in range(len(side.shape) - 1) if axis not in (*summed[index], *stacked[index])]
        for index, side in enumerate((x, y))
    ]
    stack = [x.shape[axis + 1] for axis in stacked[0]]
    rows = [x.shape[axis + 1] for axis in free[0]]
    columns = [y.shape[axis + 1] for axis in free[1]]
    if is_shared(x) and not is_shared(y):  # weights go on the right, where every target expects them
        axes = np.split(np.arange(len(stack + columns + rows)), [len(stack), len(stack + columns)])
        return transpose(dot(y, x, summed[::-1], stacked[::-1]), [*axes[0], *axes[2], *axes[1]])

    inner = math.prod(x.shape[axis + 1] for axis in summed[0])
    x = transpose(x, [*stacked[0], *free[0], *summed[0]])
    y = transpose(y, [*stacked[1], *summed[1], *free[1]])
    count = math.prod(stack)
    if is_shared(y) and count == 1:
        product = x.reshape(-1, inner) @ y.reshape(inner, -1)
    else:
        product = reshape(x, (count, -1, inner)) @ reshape(y, (count, inner, -1))
    return product.reshape(-1, *stack, *rows, *columns)


def _taps(x: Tensor, axis: int, size: int, stride: int, dilation: int) -> list[Tensor]:
    """For each position in a sliding window, what lies there in every window."""
    count = (x.shape[axis + 1] - (size - 1) * dilation - 1) // stride + 1
    check_limit(math.prod(x.shape[1:]) // x.shape[axis + 1] * count * size, MAX_VALUES, "values in one array")
    return [cut(x, axis, tap * dilation, count, stride) for tap in range(size)]


def pool(kind: str, x: Tensor, sizes: Shape, strides: Shape, dilations: Shape) -> Tensor:
    """The `sum` or `max` of each window."""
    for axis, (size, stride, dilation) in enumerate(zip(sizes, strides, dilations, strict=True)):
        shape = x.shape[1:]
        if size > 1 and dilation == 1 and size in (stride, shape[axis]):  # windows lie side by side
            count = shape[axis] // size
            x = reshape(cut(x, axis, 0, count * size), (math.prod(shape[:axis]) * count, size, -1))
            x = reshape(reduce(kind, x, [1]), (*shape[:axis], count, *shape[axis + 1 :]))
        else:
            taps = _taps(x, axis, size, stride, dilation)
            x = functools.reduce(xp.add if kind == "sum" else xp.maximum, taps)
    return x


def convolve(x: Tensor, kernel: Tensor, strides: Shape, dilations: Shape, groups: int) -> Tensor:
    """With no padding. x: [image, *sides, channel]; kernel: [*sides, input, output]."""
    *sizes, inputs, outputs = kernel.shape[1:]
    is_square = len(sizes) == 2 and sizes[0] == sizes[1] and strides[0] == strides[1]
    is_plain = groups == 1 and set(dilations) == {1} and is_shared(kernel)
    if is_square and is_plain and 1 < math.ceil(sizes[0] / strides[0]) <= _LARGEST_KERNEL:
        return _convolve_folded(x, kernel, strides[0])

    last = len(sizes) + 1
    for axis in reversed(range(len(sizes))):  # so that channels end up in the kernel's order
        taps = _taps(x, axis + 1, sizes[axis], strides[axis], dilations[axis])
        x = xp.concatenate(taps, last + 1) if len(taps) > 1 else taps[0]
    places = x.shape[1:-1]
    patches = reshape(x, (-1, math.prod(sizes), groups, inputs))
    kernel = reshape(kernel, (-1, inputs, groups, outputs // groups))
    y = dot(patches, kernel, summed=((1, 3), (0, 1)), stacked=((2,), (2,)))  # [group, place, output]
    return reshape(transpose(y, (1, 0, 2)), (*places, outputs))


def _convolve_folded(x: Tensor, kernel: Tensor, stride: int) -> Tensor:
    """Through the namespace's `conv2d`, with the stride folded into the channels of both."""
    size = kernel.shape[1]
    inputs, outputs = kernel.shape[-2:]
    folded = math.ceil(size / stride)
    images = x.shape[1]
    for axis in (1, 2):
        side = x.shape[axis + 1]
        x = pad_axis(x, axis, 0, ((side - size) // stride + folded) * stride - side)
        kernel = pad_axis(kernel, axis - 1, 0, folded * stride - size)
    x = x.reshape(-1, *x.shape[2:])
    if stride > 1:
        x = space_to_depth(xp, x, stride)
        kernel = space_to_depth(xp, reshape(kernel, (*kernel.shape[1:3], inputs * outputs)), stride)
    y = xp.conv2d(x, kernel.reshape(folded, folded, -1, outputs))
    return y.reshape(-1, images, *y.shape[1:])
