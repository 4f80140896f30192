"""PyTorch's Core ATen operations in JAX. Each takes the arguments of its schema, and gives as many results."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from rollcage.nets.layers import Array

# These only pick and order the values of their first argument, so PyTorch itself can say where each comes from.
MOVEMENTS = frozenset(
    {"as_strided", "diagonal", "embedding", "flip", "gather", "index", "index_select", "repeat", "unfold"}
    | {f"{kind}_pad{sides}d" for kind in ("reflection", "replication") for sides in (1, 2, 3)}
)
_OF_ONE = "abs ceil cos exp expm1 floor log log1p log2 log10 logical_not reciprocal round sign sin sqrt tanh"
_OF_TWO = "logical_and logical_or logical_xor bitwise_and bitwise_or maximum minimum pow remainder"


def _along(function: Callable[..., Array]) -> Callable[..., Array]:
    def reduce(x: Array, dim: Any = None, keepdim: bool = False, dtype: Any = None) -> Array:
        return function(x, axis=_axes(dim), keepdims=keepdim)

    return reduce


def _axes(dim: int | Sequence[int] | None) -> Any:
    return dim if isinstance(dim, int) else tuple(dim or ()) or None


def _with_places(extreme: Callable[..., Array], place: Callable[..., Array]) -> Callable[..., Any]:
    def reduce(x: Array, dim: int | None = None, keepdim: bool = False) -> Any:
        return extreme(x) if dim is None else (extreme(x, dim, keepdims=keepdim), place(x, dim, keepdims=keepdim))

    return reduce


def _variance(x: Array, dim: Any = None, correction: float | None = None, keepdim: bool = False) -> Array:
    return jnp.var(x, _axes(dim), ddof=1 if correction is None else int(correction), keepdims=keepdim)


def _vector_norm(x: Array, order: Any = 2, dim: Any = None, keepdim: bool = False, dtype: Any = None) -> Array:
    if order == 2:  # as in PyTorch, the gradient at zero is zero
        return jnp.sqrt(jnp.maximum((x * x).sum(_axes(dim), keepdims=keepdim), 1e-30))
    return jnp.linalg.vector_norm(x, axis=_axes(dim), keepdims=keepdim, ord=order)


def _times(factor: float, x: Array) -> Array:
    return x if factor == 1 else factor * x


def _divide(x: Array, y: Array, rounding_mode: str | None = None) -> Array:
    return {None: lambda z: z, "floor": jnp.floor, "trunc": jnp.trunc}[rounding_mode](x / y)


def _elu(x: Array, alpha: float = 1, scale: float = 1, input_scale: float = 1) -> Array:
    return scale * jnp.where(x > 0, x, alpha * jnp.expm1(jnp.minimum(x, 0) * input_scale))


def _affine(x: Array, weight: Array | None, bias: Array | None, axes_after: int = 0) -> Array:
    x = x if weight is None else x * weight.reshape(*weight.shape, *[1] * axes_after)
    return x if bias is None else x + bias.reshape(*bias.shape, *[1] * axes_after)


def _standardised(x: Array, axes: Sequence[int], eps: float) -> Array:
    centred = x - x.mean(axes, keepdims=True)
    return centred * jax.lax.rsqrt((centred * centred).mean(axes, keepdims=True) + eps)


def _layer_norm(x: Array, shape: Sequence[int], weight: Array, bias: Array, eps: float) -> tuple[Array]:
    return (_affine(_standardised(x, tuple(range(-len(shape), 0)), eps), weight, bias),)


def _group_norm(x: Array, weight: Array, bias: Array, *sizes: Any) -> tuple[Array]:
    batch, _, _, groups, eps = sizes
    return (_affine(_standardised(x.reshape(batch, groups, -1), (2,), eps).reshape(x.shape), weight, bias, x.ndim - 2),)


def _batch_norm(x: Array, weight: Array, bias: Array, mean: Array, variance: Array, _: float, eps: float) -> Any:
    """With its running statistics."""
    scale = (variance + eps) ** -0.5 * (1 if weight is None else weight)
    return (_affine(x, scale, (0 if bias is None else bias) - mean * scale, x.ndim - 2),)


def _instance_norm(x: Array, weight: Array, bias: Array, training: bool, momentum: float, eps: float) -> tuple[Array]:
    """It comes as a batch norm with no running statistics."""
    return (_affine(_standardised(x, (0, *range(2, x.ndim)), eps), weight, bias, x.ndim - 2),)


def _for_each(values: Sequence[int], count: int) -> list[int]:
    return list(values) * (count // len(values))


def _convolution(x: Array, weight: Array, bias: Array | None, *options: Any) -> Array:
    stride, padding, dilation, is_transposed, output_padding, groups = options
    sides = x.ndim - 2
    stride, padding, dilation, extra = (_for_each(each, sides) for each in (stride, padding, dilation, output_padding))
    convolve = partial(jax.lax.conv_general_dilated, rhs_dilation=dilation, feature_group_count=groups)
    if not is_transposed:
        return _affine(convolve(x, weight, stride, [(each, each) for each in padding]), None, bias, sides)
    kernel = weight.shape[2:]
    by_group = weight.reshape(groups, -1, *weight.shape[1:]).swapaxes(1, 2)
    weight = jnp.flip(by_group.reshape(-1, *by_group.shape[2:]), range(2, x.ndim))
    reach = np.multiply(dilation, np.subtract(kernel, 1)) - padding
    widths = list(zip(reach.tolist(), (reach + extra).tolist(), strict=True))
    return _affine(convolve(x, weight, [1] * sides, widths, lhs_dilation=stride), None, bias, sides)


def _windows(x: Array, kernel: Any, stride: Any, padding: Any, ceil_mode: bool, dilation: Any = (1,)) -> dict[str, Any]:
    """Over the last two axes. With `ceil_mode`, a last window may run over the edge, if it begins inside."""
    kernel, stride, padding, dilation = (_for_each(each, 2) for each in (kernel, stride or kernel, padding, dilation))
    widths = []
    for side, size, step, pad, gap in zip(x.shape[-2:], kernel, stride, padding, dilation, strict=True):
        room = side + 2 * pad - gap * (size - 1) - 1
        extra = -room % step
        widths.append((pad, pad + extra if ceil_mode and room + extra < side + pad else pad))
    ones = [1] * (x.ndim - 2)
    return {
        "window_dimensions": (*ones, *kernel),
        "window_strides": (*ones, *stride),
        "window_dilation": (*ones, *dilation),
        "padding": [(0, 0)] * len(ones) + widths,
    }


def _max_pool(
    x: Array, kernel: Any, stride: Any = (), padding: Any = (0,), dilation: Any = (1,), ceil_mode: bool = False
) -> tuple[Array]:
    windows = _windows(x, kernel, stride, padding, ceil_mode, dilation)
    return (jax.lax.reduce_window(x, -np.inf, jax.lax.max, **windows),)


def _average_pool(
    x: Array,
    kernel: Any,
    stride: Any = (),
    padding: Any = (0,),
    ceil_mode: bool = False,
    counts_padding: bool = True,
    divisor: int | None = None,
) -> Array:
    windows = _windows(x, kernel, stride, padding, ceil_mode)
    total: Any = partial(jax.lax.reduce_window, init_value=0.0, computation=jax.lax.add)
    declared = [(before, before) for before, _ in windows["padding"]]
    counted = np.pad(np.ones(x.shape, np.float32), declared, constant_values=counts_padding)
    overhang = [(0, after - before) for before, after in windows["padding"]]
    return total(x, **windows) / (divisor or total(counted, **windows | {"padding": overhang}))


def _adaptive_pool(reduce: Callable[..., Array], x: Array, sizes: Sequence[int]) -> Array:
    for axis, count in enumerate(sizes, x.ndim - len(sizes)):
        side = x.shape[axis]
        spans = ((each * side // count, math.ceil((each + 1) * side / count)) for each in range(count))
        parts = [reduce(jax.lax.slice_in_dim(x, *span, axis=axis), axis, keepdims=True) for span in spans]
        x = jnp.concatenate(parts, axis)
    return x


def _resize(x: Array, sizes: Any, scales: Any, align_corners: bool | None = None) -> Array:
    """Of the last two axes. It is bilinear if `align_corners` is given, and otherwise takes the nearest."""
    for index, axis in enumerate((-2, -1)):
        side = x.shape[axis]
        count = sizes[index] if sizes else int(side * scales[index])
        step = side / count if sizes else 1 / scales[index]
        if align_corners is None:
            points = np.floor(np.arange(count) * step)
        else:
            points = np.linspace(0, side - 1, count) if align_corners else (np.arange(count) + 0.5) * step - 0.5
        shares = np.maximum(0, 1 - np.abs(points.clip(0, side - 1) - np.arange(side)[:, None]))
        x = (x.swapaxes(axis, -1) @ shares.astype(np.float32)).swapaxes(axis, -1)
    return x


def _slice(x: Array, dim: int = 0, start: int | None = None, end: int | None = None, step: int = 1) -> Array:
    return jax.lax.slice_in_dim(x, *slice(start, end, step).indices(x.shape[dim]), axis=dim)


def _slice_scatter(x: Array, part: Array, dim: int = 0, start: Any = None, end: Any = None, step: int = 1) -> Array:
    size = x.shape[dim]
    order = np.arange(size)
    order[start:end:step] = size + np.arange(part.shape[dim])
    return jnp.take(jnp.concatenate([x, part], dim), order, dim)


def _pad(x: Array, widths: Sequence[int], value: float = 0) -> Array:
    """The widths begin with those of the last axis."""
    pairs = [(before, after, 0) for before, after in zip(widths[::2], widths[1::2], strict=True)]
    return jax.lax.pad(x, jnp.asarray(value, x.dtype), [(0, 0, 0)] * (x.ndim - len(pairs)) + pairs[::-1])


def _expand(x: Array, sizes: Sequence[int], implicit: bool = False) -> Array:
    return jnp.broadcast_to(x, jnp.broadcast_shapes(x.shape, [max(1, each) for each in sizes]))


def _cast(x: Array, dtype: Any = None, **_: Any) -> Array:
    return x.astype(jax.dtypes.canonicalize_dtype(dtype or x.dtype))


OPERATIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(jnp, name) for name in f"{_OF_ONE} {_OF_TWO}".split()},
    "neg": jnp.negative,
    "bitwise_not": jnp.invert,
    "erf": jax.lax.erf,
    "rsqrt": jax.lax.rsqrt,
    "add": lambda x, y, alpha=1: x + _times(alpha, y),
    "sub": lambda x, y, alpha=1: x - _times(alpha, y),
    "mul": jnp.multiply,
    "div": _divide,
    "eq": jnp.equal,
    "ne": jnp.not_equal,
    "lt": jnp.less,
    "le": jnp.less_equal,
    "gt": jnp.greater,
    "ge": jnp.greater_equal,
    "where": jnp.where,
    "clamp": jnp.clip,
    # Activations
    "relu": jax.nn.relu,
    "sigmoid": jax.nn.sigmoid,
    "elu": _elu,
    "gelu": lambda x, approximate="none": jax.nn.gelu(x, approximate == "tanh"),
    "hardtanh": lambda x, low=-1, high=1: jnp.clip(x, low, high),
    "leaky_relu": jax.nn.leaky_relu,
    "_softmax": lambda x, dim, _: jax.nn.softmax(x, dim),
    "_log_softmax": lambda x, dim, _: jax.nn.log_softmax(x, dim),
    # Reductions
    **{name: _along(getattr(jnp, name)) for name in ("amax", "amin", "any", "argmax", "argmin", "mean", "sum")},
    "max": _with_places(jnp.max, jnp.argmax),
    "min": _with_places(jnp.min, jnp.argmin),
    "var": _variance,
    "linalg_vector_norm": _vector_norm,
    "cumsum": lambda x, dim, dtype=None: jnp.cumsum(x, dim),
    # Layers
    "mm": jnp.matmul,
    "bmm": jnp.matmul,
    "addmm": lambda bias, x, weight, beta=1, alpha=1: _times(alpha, x @ weight) + _times(beta, bias),
    "convolution": _convolution,
    "native_layer_norm": _layer_norm,
    "native_group_norm": _group_norm,
    "_native_batch_norm_legit_no_training": _batch_norm,
    "_native_batch_norm_legit": _instance_norm,
    "max_pool2d_with_indices": _max_pool,
    "avg_pool2d": _average_pool,
    "_adaptive_avg_pool2d": partial(_adaptive_pool, jnp.mean),
    "adaptive_max_pool2d": lambda x, sizes: (_adaptive_pool(jnp.max, x, sizes),),
    "upsample_nearest2d": _resize,
    "upsample_bilinear2d": lambda x, sizes, align_corners, scales: _resize(x, sizes, scales, align_corners),
    # Shapes
    "view": jnp.reshape,
    "permute": jnp.transpose,
    "expand": _expand,
    "unsqueeze": jnp.expand_dims,
    "squeeze": lambda x, dims: x.squeeze([each for each in np.ravel(dims).tolist() if x.shape[each] == 1]),
    "cat": lambda parts, dim=0: jnp.concatenate([each for each in parts if each.size], dim),
    "split_with_sizes": lambda x, sizes, dim=0: jax.lax.split(x, sizes, dim % x.ndim),
    "slice": _slice,
    "select": lambda x, dim, index: jax.lax.index_in_dim(x, index, dim, keepdims=False),
    "slice_scatter": _slice_scatter,
    "select_scatter": lambda x, part, dim, at: _slice_scatter(x, jnp.expand_dims(part, dim), dim, at, at + 1 or None),
    "constant_pad_nd": _pad,
    # Copies
    "stop_gradient": jax.lax.stop_gradient,
    "alias": lambda x: x,
    "clone": _cast,
    "_to_copy": _cast,
    "copy": lambda x, source, *_: jnp.broadcast_to(source, x.shape).astype(x.dtype),
    "full_like": lambda x, value, dtype=None, **_: _cast(jnp.full(x.shape, value), dtype or x.dtype),
    "_assert_tensor_metadata": lambda *_, **__: None,
}
