"""Act quickly on vectors: trace a policy's step once, and then make only the NumPy calls."""

import copy
from collections.abc import Callable

import numpy as np

from rollcage.nets.graph import Graph
from rollcage.nets.layers import Params
from rollcage.nets.program import NumpyProgram
from rollcage.nets.tracing import Tracer
from rollcage.policies.actor import Actor
from rollcage.policies.network import NetworkActor
from rollcage.spaces.spec import Arrays, prefixed, under

_SMALL_BATCH = 64
_MOST_WIDTH = 1024  # beyond it there is little to gain, and much memory to hold

Step = Callable[[Arrays, np.ndarray | None, Arrays, np.ndarray | None], tuple[np.ndarray, Arrays, Arrays]]


def quickest_step(actor: Actor, most_rows: int) -> Step:
    """The actor's `step`, to the bit. But its next call may overwrite what it returns, so it is for one thread."""
    # Other encoders have quicker forms in NumPy itself.
    if isinstance(actor, NetworkActor) and not actor.encoder.by_key and max(actor.network.actor.sizes) <= _MOST_WIDTH:
        return _TracedStep(actor, most_rows).step
    return actor.step


class _Batch:
    """The program for one number of rows."""

    def __init__(self, graph: Graph, examples: Arrays, weights: Arrays) -> None:
        inputs = {name: array.copy() for name, array in examples.items()}
        self.program = NumpyProgram(graph, inputs, weights)
        self.has_weights = False  # the latest
        self.obs = list(under("obs/", inputs).items())
        self.state = list(under("state/", inputs).items())
        self.mask = inputs.get("mask")
        self.noise = inputs.get("noise")
        outputs = self.program.outputs
        self.results = outputs["rows"], under("extras/", outputs), under("state/", outputs)


class _TracedStep:
    """It follows the weights that its actor loads."""

    def __init__(self, actor: NetworkActor, most_rows: int) -> None:
        self._actor = actor
        self._most_rows = most_rows
        self._leaves = [item.name for item in actor.inputs.items]
        self._weights: Arrays = {}  # which every program reads
        self._params = actor.params  # that those are copies of
        self._graphs: dict[tuple[bool, bool], Graph] = {}  # by whether it lacks a mask, and noise
        self._batches: dict[tuple[int, bool, bool], _Batch] = {}  # likewise, after the number of rows

    def step(
        self, obs: Arrays, mask: np.ndarray | None, state: Arrays, noise: np.ndarray | None
    ) -> tuple[np.ndarray, Arrays, Arrays]:
        rows = len(obs[self._leaves[0]])
        batch = self._batches.get((rows, mask is None, noise is None))
        if batch is None:
            if _SMALL_BATCH < rows < self._most_rows:  # arrays for every such number would take too much memory
                return self._actor.step(obs, mask, state, noise)
            batch = self._batches[rows, mask is None, noise is None] = self._new_batch(obs, mask, state, noise)
        if self._params is not self._actor.params:
            self._copy_weights()
        if not batch.has_weights:
            batch.program.take_weights()
            batch.has_weights = True
        for name, array in batch.state:
            array[...] = state[name]
        for name, array in batch.obs:
            array[...] = obs[name]
        if batch.mask is not None:
            batch.mask[...] = mask
        if batch.noise is not None:
            batch.noise[...] = noise
        batch.program.run()
        return batch.results

    def _copy_weights(self) -> None:
        self._params = self._actor.params
        for name, array in self._weights.items():
            array[...] = self._params[name]
        for batch in self._batches.values():
            batch.has_weights = False

    def _new_batch(self, obs: Arrays, mask: np.ndarray | None, state: Arrays, noise: np.ndarray | None) -> _Batch:
        inputs = {f"obs/{name}": obs[name] for name in self._leaves} | prefixed("state/", state)
        inputs |= {name: array for name, array in {"mask": mask, "noise": noise}.items() if array is not None}
        kind = mask is None, noise is None
        if kind not in self._graphs:
            self._graphs[kind] = self._trace(inputs)
        graph = self._graphs[kind]
        for name in graph.inputs.keys() - inputs.keys() - self._weights.keys():
            self._weights[name] = np.array(self._params[name])
        return _Batch(graph, inputs, self._weights)

    def _trace(self, examples: Arrays) -> Graph:
        """Its inputs are the examples, and the weights that it reads."""
        tracer = Tracer()
        inputs = {name: tracer.input(name, array.shape[1:], array.dtype) for name, array in examples.items()}
        weights: Params = {name: tracer.weights(name, array) for name, array in self._actor.params.items()}
        actor = copy.copy(self._actor)
        actor.load(weights)
        obs = under("obs/", inputs)
        decision = actor.decide(tracer, obs, inputs.get("mask"), under("state/", inputs), inputs.get("noise"))
        extras = {name: decision.extras[name] for name, width in actor.extras.items() if width}
        outputs = {"rows": decision.rows} | prefixed("extras/", extras) | prefixed("state/", decision.state)
        graph = tracer.graph(outputs)
        used = {name: node for name, node in graph.inputs.items() if name in inputs or node in graph.nodes}
        return Graph(used, graph.outputs)
