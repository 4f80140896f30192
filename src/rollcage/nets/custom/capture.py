"""From a user's encoder to a stored graph, checked against it."""

import math
import sys
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from rollcage.errors import InputError, brief
from rollcage.nets.custom.jax_encoder import JaxEncoder
from rollcage.nets.custom.lowering import Equation, Lowering, Unsupported
from rollcage.nets.custom.stored import MAX_WEIGHTS, NOT_FINITE_REMEDY, StoredGraph, TooLarge, check_limit
from rollcage.nets.custom.user_code import UserEncoder, refusal, running
from rollcage.nets.graph import Shape, input_node
from rollcage.nets.layers import Array
from rollcage.nets.tracing import Tensor
from rollcage.spaces.spec import Arrays

_TOLERANCE = 2e-3  # as a share of the largest value
_ROWS_OF_EACH_KIND = 2


def capture(source: Any, shape: Shape, probes: Arrays | None = None) -> StoredGraph:
    """`source` is a class, a factory or an instance. `shape` is that of `x`, without the batch.

    `probes` are values of `x` that a game may well give, each under the words for it.
    """
    captured = _Capture(_opened(source, shape), shape)
    graph = captured.graph()
    if probes:
        captured.check_finite(graph, probes)
    return graph


def _opened(source: Any, shape: Shape) -> UserEncoder:
    encoder = source
    if callable(source) and not _is_torch(source) and (isinstance(source, type) or not hasattr(source, "init")):
        name = getattr(source, "__name__", type(source).__name__)
        with running(name, "when it was called with no arguments", "Give its arguments defaults, or an instance."):
            encoder = source()
    if not _is_torch(encoder):
        return JaxEncoder(type(encoder).__name__, encoder, shape)
    from rollcage.nets.custom.torch_encoder import TorchEncoder

    return TorchEncoder(type(encoder).__name__, (lambda: source) if encoder is source else source, shape)


def _is_torch(value: Any) -> bool:
    return "torch" in sys.modules and isinstance(value, sys.modules["torch"].nn.Module)


class _Capture:
    """One encoder, for one shape of input."""

    def __init__(self, encoder: UserEncoder, shape: Shape) -> None:
        self._encoder = encoder
        self._name = encoder.name
        self._shape = shape

    def graph(self) -> StoredGraph:
        try:
            check_limit(sum(map(math.prod, self._encoder.parameters.values())), MAX_WEIGHTS, "parameters")
            graph, custom_gradients = self._lower(self._trace())
        except TooLarge as error:
            raise self._refusal(str(error), "Make it smaller.") from None
        except Unsupported as error:
            remedy = "Write it with products, convolutions, elementwise functions, reductions and reshaping."
            raise self._refusal(
                f"uses {error}, which a stored graph can't hold", self._encoder.origin_of(error.equations), remedy
            ) from None
        with jax.default_matmul_precision("highest"):
            self._verify(graph, custom_gradients)
        return graph

    def check_finite(self, graph: StoredGraph, probes: Arrays) -> None:
        """With the first parameters: a bias of zero is what lets a row of padding reach a root or a division."""

        def total(weights: list[Array], x: Array) -> Array:
            return graph(_PlainJax(), weights, x[None]).sum()

        weights = list(self._encoder.draw(0).values())
        with_gradient = jax.jit(jax.value_and_grad(total))
        for case, x in probes.items():
            value, gradients = with_gradient(weights, x)
            if not np.isfinite(value):
                raise self._refusal(f"gives NaN or infinity for {case}", NOT_FINITE_REMEDY)
            if not all(np.isfinite(each).all() for each in gradients):
                problem = f"has a gradient of NaN or infinity for {case}, so it could never learn"
                raise self._refusal(problem, NOT_FINITE_REMEDY)

    def _trace(self) -> Any:
        shapes = (1, *self._shape), *self._encoder.parameters.values()
        x, *weights = (jax.ShapeDtypeStruct(each, np.float32) for each in shapes)
        with running(self._name, f"in apply, with x of shape {x.shape}"):
            jaxpr, y = jax.make_jaxpr(self._encoder.in_jax, return_shape=True)(weights, x)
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
        parameters = {name: input_node(each) for name, each in self._encoder.parameters.items()}
        lowering = Lowering(x)
        arguments = [Tensor(each).reshape(1, *each.shape) for each in parameters.values()]
        [y] = lowering.run(jaxpr, [*arguments, x.reshape(2, 1, *self._shape)])
        y = lowering.for_each_row(y, jaxpr.out_avals[0].shape).reshape(2, -1)
        graph = StoredGraph.from_nodes(self._name, x.node, parameters, y.node, self._encoder.draw)
        return graph, lowering.custom_gradients

    def _verify(self, graph: StoredGraph, custom_gradients: list[Equation]) -> None:
        """On a batch of several rows, and with parameters moved, so that a layer which starts at zero hides nothing."""
        rng = np.random.default_rng(0)
        size = (_ROWS_OF_EACH_KIND, *self._shape)
        x = np.concatenate([rng.normal(size=size), rng.random(size), rng.integers(2, size=size)], dtype=np.float32)
        weights = [_moved(rng, each) for each in self._encoder.draw(0).values()]
        apply = self._encoder.as_written
        with running(self._name, f"in apply, with x of shape {x.shape}", "It must take a batch of any size."):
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
                "has a custom gradient, which a stored graph can't hold",
                self._encoder.origin_of(custom_gradients),
                remedy,
            )

    def _has_same_gradients(self, graph: StoredGraph, weights: list[np.ndarray], x: np.ndarray) -> bool:
        mix = np.random.default_rng(0).standard_normal((len(x), graph.width), np.float32)
        with running(self._name, "in its gradient"):
            expected = jax.jit(jax.grad(lambda each: (self._encoder.in_jax(each, x) * mix).sum()))(weights)
        found = jax.jit(jax.grad(lambda each: (graph(_PlainJax(), each, x) * mix).sum()))(weights)
        return not weights or _agree(*(np.concatenate([np.ravel(part) for part in each]) for each in (found, expected)))

    def _refusal(self, problem: str, *lines: str) -> InputError:
        return refusal(self._name, problem, *lines)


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
