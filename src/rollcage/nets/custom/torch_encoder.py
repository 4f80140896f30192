"""An encoder that is a `torch.nn.Module`. `torch.export` gives its operations, which `aten.py` has in JAX."""

import contextlib
import copy
import operator
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import jax
import numpy as np
import torch
from torch.utils._pytree import tree_leaves, tree_map  # these know the lists and dicts of its graphs

from rollcage.nets.custom.aten import MOVEMENTS, OPERATIONS
from rollcage.nets.custom.user_code import refusal, running
from rollcage.nets.graph import Shape
from rollcage.nets.layers import Array
from rollcage.spaces.spec import Arrays

_REMEDY = "Write that layer with products, convolutions, norms, elementwise functions, reductions and reshaping."


class TorchEncoder:
    """A `UserEncoder`, in evaluation mode. Its buffers are constants, and its frozen parameters get no gradient."""

    def __init__(self, name: str, build: Callable[[], Any], shape: Shape) -> None:
        """`build` may give the same module each time, which is never changed."""
        self.name = name
        self._build = build
        self._row = torch.zeros(1, *shape)
        self._module = self._built(seed=0)
        own = dict(self._module.named_parameters())
        self.parameters = {path: tuple(each.shape) for path, each in own.items()}
        self._is_trained = [each.requires_grad for each in own.values()]
        self._program = self._exported()

        # Parameters that layers share have several paths, and one place.
        places = {id(each): place for place, each in enumerate(own.values())}
        self._place_of = {
            path: places[id(each)] for path, each in self._module.named_parameters(remove_duplicate=False)
        }

    def draw(self, seed: int) -> Arrays:
        """The graph holds the first module's buffers. Where those are drawn too, only its own parameters suit them."""
        module = self._built(seed)
        if not all(map(torch.equal, module.buffers(), self._module.buffers())):
            module = self._module
        return {path: each.detach().numpy() for path, each in module.named_parameters()}

    def in_jax(self, weights: Sequence[Array], x: Array) -> Array:
        """What depends on neither the input nor a parameter stays a tensor, and PyTorch works it out."""
        values = dict(zip(self._program.graph.nodes, self._inputs(weights, x), strict=False))
        for node in self._program.graph.nodes:
            args, kwargs = torch.fx.map_arg((node.args, node.kwargs), values.__getitem__)
            if node.op == "call_function":
                values[node] = self._call(node, args, kwargs)
        [outputs] = args  # of the last node
        return _as_array(outputs[0]) if len(outputs) == 1 else tuple(outputs)

    def as_written(self, weights: Sequence[np.ndarray], x: np.ndarray) -> Array:
        given = dict(zip(self.parameters, map(torch.tensor, weights), strict=True))
        with torch.no_grad(), _plain_attention():
            return torch.func.functional_call(self._module, given, torch.tensor(x)).numpy()

    def origin_of(self, equations: Iterable[Any]) -> str:
        return next(filter(None, (str(each.source_info.name_stack) for each in equations)), "")

    def _built(self, seed: int) -> Any:
        with (
            torch.random.fork_rng(devices=[]),
            running(self.name, f"in forward, with x of shape {(*self._row.shape,)}"),
        ):
            torch.manual_seed(seed)
            module = copy.deepcopy(self._build()).to("cpu", torch.float32).eval()
            module(self._row)  # which gives lazy layers their weights
        return module

    def _exported(self) -> Any:
        remedy = "It must take the same path for every observation: use torch.where in place of `if`."
        with running(self.name, "in torch.export", remedy), _plain_attention(), warnings.catch_warnings():
            warnings.simplefilter("ignore")  # they are about PyTorch's own insides
            program = torch.export.export(self._module, (self._row,))
            _mark_stopped_gradients(program.graph_module)
            program = program.run_decompositions()
        if changed := list(program.graph_signature.buffers_to_mutate.values()):
            problem = f"changes its buffer '{changed[0]}' as it runs"
            raise refusal(self.name, problem, "An encoder has no state. For memory, set net.memory.")
        return program

    def _inputs(self, weights: Sequence[Array], x: Array) -> Iterator[Any]:
        known = self._program.state_dict | self._program.constants
        for each in self._program.graph_signature.input_specs:
            if each.target in self._place_of:
                place = self._place_of[each.target]
                yield weights[place] if self._is_trained[place] else jax.lax.stop_gradient(weights[place])
            else:
                yield known[each.target].detach() if each.target else x

    def _call(self, node: Any, args: Any, kwargs: Any) -> Any:
        if node.target is operator.getitem or not _is_traced((args, kwargs)):
            return node.target(*args, **kwargs)
        name = node.target.__name__.partition(".")[0]
        origin = f"'{name}' in {_layer_of(node)}"
        with jax.named_scope(f"from {origin}"):
            x, *rest = args
            if name in MOVEMENTS and not _is_traced(rest):
                return x.ravel()[node.target(torch.arange(x.size).reshape(x.shape), *rest, **kwargs).numpy()]
            if name not in OPERATIONS:
                why = ", with indices that depend on its input or parameters" * (name in MOVEMENTS)
                raise refusal(self.name, f"uses {origin}{why}, which a stored graph can't hold", _REMEDY)
            args, kwargs = tree_map(_as_array, (args, kwargs))
            return OPERATIONS[name](*args, **kwargs)


@torch.library.custom_op("rollcage::stop_gradient", mutates_args=())
def _stop_gradient(x: torch.Tensor) -> torch.Tensor:
    return x.clone()


_stop_gradient.register_fake(torch.empty_like)


def _mark_stopped_gradients(module: Any) -> None:
    """Decomposing drops `detach` and `no_grad`, but keeps an operation of our own."""
    graph = module.graph
    stopped = graph.find_nodes(op="call_function", target=torch.ops.aten.detach.default)
    for block in graph.nodes:
        if str(block.target) == "wrap_with_set_grad_enabled" and not block.args[0]:
            stopped += block.users
    for node in stopped:
        with graph.inserting_after(node):
            mark = graph.call_function(torch.ops.rollcage.stop_gradient.default)
        node.replace_all_uses_with(mark, propagate_meta=True)
        mark.args = (node,)
    module.recompile()


def _as_array(value: Any) -> Any:
    if isinstance(value, torch.dtype):
        return torch.zeros(0, dtype=value).numpy().dtype
    return value.numpy() if isinstance(value, torch.Tensor) else value


def _is_traced(values: Any) -> bool:
    return any(isinstance(each, jax.Array) for each in tree_leaves(values))


def _layer_of(node: Any) -> str:
    path, kind = [("", ""), *node.meta.get("nn_module_stack", {}).values()][-1]
    return f"its layer '{path}' ({kind.rpartition('.')[2]})" if path else "its forward"


@contextlib.contextmanager
def _plain_attention() -> Iterator[None]:
    """The fast path is one fused operation."""
    was_enabled = torch.backends.mha.get_fastpath_enabled()
    torch.backends.mha.set_fastpath_enabled(False)
    try:
        yield
    finally:
        torch.backends.mha.set_fastpath_enabled(was_enabled)
