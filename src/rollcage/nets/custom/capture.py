"""From a user's `init` and `apply` to a stored graph, checked against them. Nothing else in `nets/` imports JAX."""

import contextlib
import math
import traceback
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from rollcage.errors import InputError, brief, shortened
from rollcage.nets.custom.lowering import Equation, Lowering, Unsupported
from rollcage.nets.custom.stored import MAX_WEIGHTS, NOT_FINITE_REMEDY, StoredGraph, TooLarge, check_limit
from rollcage.nets.graph import Shape, input_node
from rollcage.nets.layers import Array
from rollcage.nets.tracing import Tensor
from rollcage.spaces.spec import Arrays

_LIBRARIES = (Path(__file__).parents[2], Path(jax.__file__).parent, Path(jax.__file__).parents[1] / "flax")
_STANDARD_LIBRARY = Path(contextlib.__file__).parent
_TOLERANCE = 2e-3  # as a share of the largest value
_ROWS_OF_EACH_KIND = 2
_MOST_FRAMES = 4


def capture(source: Any, shape: Shape, probes: Arrays | None = None) -> StoredGraph:
    """`source` is a class, a factory or an instance. `shape` is that of `x`, without the batch.

    `probes` are values of `x` that a game may well give, each under the words for it.
    """
    captured = _Capture(source, shape)
    graph = captured.graph()
    if probes:
        captured.check_finite(graph, probes)
    return graph


class _Capture:
    """One encoder, for one shape of input."""

    def __init__(self, source: Any, shape: Shape) -> None:
        self._shape = shape
        self._one_row = jax.ShapeDtypeStruct((1, *shape), np.float32)
        self._name = getattr(source, "__name__", type(source).__name__)
        if callable(source) and (isinstance(source, type) or not hasattr(source, "init")):
            with self._running("when it was called with no arguments", "Give its arguments defaults, or an instance."):
                source = source()
            self._name = type(source).__name__
        for method in ("init", "apply"):
            if not callable(getattr(source, method, None)):
                raise self._refusal(
                    f"has no method '{method}'", "Give it init(self, key, x) and apply(self, params, x)."
                )
        self._encoder = source
        self._init = jax.jit(lambda key, x: source.init(key, x))
        with self._running(f"in init, with x of shape {self._one_row.shape}"):
            parameters = jax.eval_shape(self._init, jax.random.key(0), self._one_row)
        self._tree: Any = jax.tree.structure(parameters)
        self._parameters = self._by_path(parameters)

    def graph(self) -> StoredGraph:
        try:
            check_limit(sum(math.prod(each.shape) for each in self._parameters.values()), MAX_WEIGHTS, "parameters")
            graph, custom_gradients = self._lower(self._trace())
        except TooLarge as error:
            raise self._refusal(str(error), "Make it smaller.") from None
        except Unsupported as error:
            remedy = "Write it with products, convolutions, elementwise functions, reductions and reshaping."
            raise self._refusal(
                f"uses {error}, which a stored graph can't hold", _line_of(error.equations), remedy
            ) from None
        with jax.default_matmul_precision("highest"):
            self._verify(graph, custom_gradients)
        return graph

    def check_finite(self, graph: StoredGraph, probes: Arrays) -> None:
        """With the first parameters: a bias of zero is what lets a row of padding reach a root or a division."""

        def total(weights: list[Array], x: Array) -> Array:
            return graph(_PlainJax(), weights, x[None]).sum()

        weights = list(self._draw(0).values())
        with_gradient = jax.jit(jax.value_and_grad(total))
        for case, x in probes.items():
            value, gradients = with_gradient(weights, x)
            if not np.isfinite(value):
                raise self._refusal(f"gives NaN or infinity for {case}", NOT_FINITE_REMEDY)
            if not all(np.isfinite(each).all() for each in gradients):
                problem = f"has a gradient of NaN or infinity for {case}, so it could never learn"
                raise self._refusal(problem, NOT_FINITE_REMEDY)

    def _by_path(self, parameters: Any) -> dict[str, Any]:
        named = {}
        for path, leaf in jax.tree.leaves_with_path(parameters):
            name = jax.tree_util.keystr(path, simple=True, separator="/")
            if name.startswith("batch_stats/"):
                raise self._refusal("keeps batch statistics, which nothing would update", "Use LayerNorm or GroupNorm.")
            if leaf.dtype not in (np.float32, np.float64):
                remedy = "Everything that init returns is trained, so make it float32, or keep it on the encoder."
                raise self._refusal(f"has a parameter '{name}' of type {leaf.dtype}", remedy)
            if name in named:
                raise self._refusal(f"has two parameters whose path is '{name}'", "Rename one.")
            named[name] = leaf
        return named

    def _apply(self, weights: list[Array], x: Array) -> Array:
        return self._encoder.apply(self._tree.unflatten(weights), x)

    def _draw(self, seed: int) -> Arrays:
        x = np.random.default_rng(seed).standard_normal(self._one_row.shape, np.float32)
        leaves = jax.tree.leaves(self._init(jax.random.key(seed), x))
        return {name: np.array(leaf, np.float32) for name, leaf in zip(self._parameters, leaves, strict=True)}

    def _trace(self) -> Any:
        with self._running(f"in apply, with x of shape {self._one_row.shape}"):
            jaxpr, y = jax.make_jaxpr(self._apply, return_shape=True)(list(self._parameters.values()), self._one_row)
        self._check_result(y, batch=1)
        return jaxpr

    def _check_result(self, y: Any, batch: int) -> None:
        shape = getattr(y, "shape", None)
        if shape is None or len(shape) != 2 or shape[0] != batch or not shape[1]:
            found = brief(y) if shape is None else f"shape {shape}"
            remedy = "Return one array of [batch, features]: pool or flatten every other axis."
            raise self._refusal(f"returns {found} for x of shape {(batch, *self._shape)}", remedy)

    def _lower(self, jaxpr: Any) -> tuple[StoredGraph, list[Equation]]:
        x = Tensor(input_node((2, *self._shape)))  # two rows, which tell its tensors from those that all rows share
        parameters = {name: input_node(each.shape) for name, each in self._parameters.items()}
        lowering = Lowering(x)
        arguments = [Tensor(each).reshape(1, *each.shape) for each in parameters.values()]
        [y] = lowering.run(jaxpr, [*arguments, x.reshape(2, 1, *self._shape)])
        y = lowering.for_each_row(y, jaxpr.out_avals[0].shape).reshape(2, -1)
        return StoredGraph.from_nodes(self._name, x.node, parameters, y.node, self._draw), lowering.custom_gradients

    def _verify(self, graph: StoredGraph, custom_gradients: list[Equation]) -> None:
        """On a batch of several rows, and with parameters moved, so that a layer which starts at zero hides nothing."""
        rng = np.random.default_rng(0)
        size = (_ROWS_OF_EACH_KIND, *self._shape)
        x = np.concatenate([rng.normal(size=size), rng.random(size), rng.integers(2, size=size)], dtype=np.float32)
        weights = [_moved(rng, each) for each in self._draw(0).values()]
        apply = jax.jit(self._apply)
        with self._running(f"in apply, with x of shape {x.shape}", "It must take a batch of any size."):
            expected = apply(weights, x)
        self._check_result(expected, batch=len(x))
        if not np.isfinite(expected).any():
            raise self._refusal("gives only NaN or infinity on random inputs", "Look for a log, root or division.")

        if not _agree(graph(np, weights, x), expected):
            if not _agree(np.concatenate([apply(weights, row[None]) for row in x]), expected):
                problem = "mixes the rows of a batch: an observation's features depend on the others"
                raise self._refusal(problem, "Work on each row alone: no sum, mean, index or noise along axis 0.")
            problem = "gives other features than its stored graph does, perhaps by magnifying rounding errors"
            raise self._refusal(problem, "Keep its values near unit size. If they are, please report this.")
        if custom_gradients and not self._has_same_gradients(graph, weights, x):
            remedy = "Write it with stop_gradient, as in x + stop_gradient(f(x) - x)."
            raise self._refusal(
                "has a custom gradient, which a stored graph can't hold", _line_of(custom_gradients), remedy
            )

    def _has_same_gradients(self, graph: StoredGraph, weights: list[np.ndarray], x: np.ndarray) -> bool:
        mix = np.random.default_rng(0).standard_normal((len(x), graph.width), np.float32)
        with self._running("in its gradient"):
            expected = jax.jit(jax.grad(lambda each: (self._apply(each, x) * mix).sum()))(weights)
        found = jax.jit(jax.grad(lambda each: (graph(_PlainJax(), each, x) * mix).sum()))(weights)
        return not weights or _agree(*(np.concatenate([np.ravel(part) for part in each]) for each in (found, expected)))

    @contextlib.contextmanager
    def _running(self, when: str, remedy: str = "Mend that, and train again.") -> Iterator[None]:
        """An error in the user's code is shown with their lines alone."""
        try:
            yield
        except Exception as error:
            frames = [frame for frame in traceback.extract_tb(error.__traceback__) if _is_users(frame.filename)]
            lines = [f"at {frame.filename}:{frame.lineno}: {frame.line}" for frame in frames[-_MOST_FRAMES:]]
            message = shortened(str(error).strip().partition("\n")[0], 500)
            raise self._refusal(f"failed {when}", *lines, f"{type(error).__name__}: {message}", remedy) from None

    def _refusal(self, problem: str, *lines: str) -> InputError:
        return InputError("\n  ".join([f"The encoder {self._name} {problem}.", *filter(None, lines)]))


class _PlainJax:
    """A namespace in which to take a graph's gradient once."""

    relu = staticmethod(jax.nn.relu)
    stop_gradient = staticmethod(jax.lax.stop_gradient)

    def __getattr__(self, name: str) -> Any:
        return getattr(jnp, name)

    @staticmethod
    def conv2d(x: Array, weights: Array) -> Array:
        return jax.lax.conv_general_dilated(x, weights, (1, 1), "VALID", dimension_numbers=("NHWC", "HWIO", "NHWC"))


def _moved(rng: np.random.Generator, weights: np.ndarray) -> np.ndarray:
    spread = float(weights.std()) if weights.size else 0
    return np.asarray(weights + 0.1 * (spread or 1) * rng.standard_normal(weights.shape, np.float32))


def _agree(found: Array, expected: Array) -> bool:
    """Wherever the user's own code gives a number."""
    expected = np.asarray(expected, np.float32)
    if found.shape != expected.shape:
        return False
    is_finite = np.isfinite(expected)
    errors = np.abs(found[is_finite] - expected[is_finite])
    return bool((errors <= _TOLERANCE * np.abs(expected[is_finite]).max(initial=1e-3)).all())


def _is_users(file: str) -> bool:
    path = Path(file)
    return not (
        file.startswith("<frozen") or path.parent == _STANDARD_LIBRARY or any(map(path.is_relative_to, _LIBRARIES))
    )


def _line_of(equations: Iterable[Equation]) -> str:
    """The innermost of the user's lines that led to the first of them."""
    for equation in equations:
        stack = equation.source_info.traceback
        for frame in stack.frames if stack else ():
            if frame.file_name == __file__:  # the rest is whatever called Rollcage
                break
            if _is_users(frame.file_name):
                return f"at {frame.file_name}:{frame.line_num}"
    return ""
