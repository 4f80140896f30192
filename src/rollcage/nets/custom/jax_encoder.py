"""An encoder that has `init` and `apply`, as a Flax module does."""

from collections.abc import Iterable, Sequence
from typing import Any

import jax
import numpy as np

from rollcage.nets.custom.user_code import is_users, refusal, running
from rollcage.nets.graph import Shape
from rollcage.nets.layers import Array
from rollcage.spaces.spec import Arrays


class JaxEncoder:
    """A `UserEncoder`."""

    def __init__(self, name: str, encoder: Any, shape: Shape) -> None:
        self.name = name
        for method in ("init", "apply"):
            if not callable(getattr(encoder, method, None)):
                remedy = "Give it init(self, key, x) and apply(self, params, x), or make it a torch.nn.Module."
                raise refusal(name, f"has no method '{method}'", remedy)
        self._encoder = encoder
        self._one_row = jax.ShapeDtypeStruct((1, *shape), np.float32)
        self._init = jax.jit(lambda key, x: encoder.init(key, x))
        with running(name, f"in init, with x of shape {self._one_row.shape}"):
            parameters = jax.eval_shape(self._init, jax.random.key(0), self._one_row)
        self._tree: Any = jax.tree.structure(parameters)
        self.parameters = self._by_path(parameters)
        self.as_written: Any = jax.jit(self.in_jax)

    def draw(self, seed: int) -> Arrays:
        x = np.random.default_rng(seed).standard_normal(self._one_row.shape, np.float32)
        leaves = jax.tree.leaves(self._init(jax.random.key(seed), x))
        return {name: np.array(leaf, np.float32) for name, leaf in zip(self.parameters, leaves, strict=True)}

    def in_jax(self, weights: Sequence[Array], x: Array) -> Array:
        return self._encoder.apply(self._tree.unflatten(weights), x)

    def origin_of(self, equations: Iterable[Any]) -> str:
        """The innermost of the user's lines."""
        for equation in equations:
            stack = equation.source_info.traceback
            for frame in stack.frames if stack else ():
                if frame.file_name == __file__:  # the rest is whatever called Rollcage
                    break
                if is_users(frame.file_name):
                    return f"at {frame.file_name}:{frame.line_num}"
        return ""

    def _by_path(self, parameters: Any) -> dict[str, Shape]:
        shapes = {}
        for path, leaf in jax.tree.leaves_with_path(parameters):
            name = jax.tree_util.keystr(path, simple=True, separator="/")
            if name.startswith("batch_stats/"):
                problem = "keeps batch statistics, which nothing would update"
                raise refusal(self.name, problem, "Use LayerNorm or GroupNorm.")
            if leaf.dtype not in (np.float32, np.float64):
                remedy = "Everything that init returns is trained, so make it float32, or keep it on the encoder."
                raise refusal(self.name, f"has a parameter '{name}' of type {leaf.dtype}", remedy)
            if name in shapes:
                raise refusal(self.name, f"has two parameters whose path is '{name}'", "Rename one.")
            shapes[name] = leaf.shape
        return shapes
