"""A graph as an ONNX model.

It keeps to operators and types that ONNX Runtime 1.15 has, which is the one inside the Godot plugin.
"""

import itertools
import json
import math
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import onnx
import onnxruntime
from google.protobuf.message import DecodeError
from onnx import helper, numpy_helper

from rollcage import __version__
from rollcage.export.step import AGENT, NOISE, PolicyStep
from rollcage.export.verify import PolicyFile
from rollcage.nets.graph import CONSTANT, INPUT, Graph, Node
from rollcage.spaces.spec import Arrays

IR_VERSION = 8
FORMAT = 2  # of the names and meanings of inputs and outputs
PRODUCER = "rollcage"
DRAWN = "rollcage:noise"  # the random numbers of a model that draws its own

# Those that ONNX has just as they are.
_OPERATORS = {
    "abs": "Abs",
    "add": "Add",
    "concatenate": "Concat",
    "cos": "Cos",
    "divide": "Div",
    "equal": "Equal",
    "exp": "Exp",
    "floor": "Floor",
    "less": "Less",
    "log": "Log",
    "matmul": "MatMul",
    "maximum": "Max",
    "minimum": "Min",
    "multiply": "Mul",
    "negative": "Neg",
    "relu": "Relu",
    "rint": "Round",
    "sign": "Sign",
    "sqrt": "Sqrt",
    "subtract": "Sub",
    "tanh": "Tanh",
    "where": "Where",
}


class OnnxModel(PolicyFile):
    """A graph as ONNX, and as a function from inputs to outputs on ONNX Runtime."""

    name = f"ONNX Runtime {onnxruntime.__version__}"
    batches = (1, 32)
    target: ClassVar[str]
    opset = 17
    draws_noise = False  # the model makes the graph's noise itself, for a caller that can't give it

    def __init__(
        self, step: PolicyStep, path: Path, graph: Graph, usage: Iterable[str], facts: Mapping[str, np.ndarray] = {}
    ) -> None:
        """`facts` are outputs that never change, and have no batch axis."""
        super().__init__(step, path)
        metadata = {"rollcage.format": str(FORMAT), "rollcage.target": self.target}
        metadata["rollcage.deterministic"] = json.dumps(step.is_greedy)
        if step.role.agents:
            metadata["rollcage.agents"] = json.dumps(step.role.agents)
        if step.origin.action_names:
            metadata["rollcage.action_names"] = json.dumps(step.origin.action_names)
        proto = _write_graph(step, graph, self.draws_noise, facts)
        self.signature = {"inputs": _described(proto.input), "outputs": _described(proto.output)}
        self.data = _write_model(proto, self.opset, metadata, "\n".join(usage))
        self.seconds = math.inf

    @staticmethod
    def is_ours(content: bytes) -> bool:
        try:
            return onnx.load_model_from_string(content).producer_name == PRODUCER
        except DecodeError:
            return False

    def find_runtime(self) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        model = onnx.load_model_from_string(self.data)
        if any(DRAWN in node.output for node in model.graph.node):  # the policy is compared on the same numbers
            model.graph.output.append(helper.make_tensor_value_info(DRAWN, onnx.TensorProto.FLOAT, None))
        self._session = onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])

    def run(self, inputs: Arrays) -> Arrays:
        names = [output.name for output in self._session.get_outputs()]
        inputs = {name: inputs[name] for name in self.signature["inputs"]}
        start = time.perf_counter()
        outputs = self._session.run(names, inputs)
        self.seconds = min(self.seconds, time.perf_counter() - start)  # the quickest is a warm batch of one
        return dict(zip(names, outputs, strict=True))


def _write_graph(step: PolicyStep, graph: Graph, draws_noise: bool, facts: Mapping[str, np.ndarray]) -> onnx.GraphProto:
    writer = _Writer()
    inputs = dict(graph.inputs)
    names = {node: name for name, node in inputs.items()}
    if draws_noise:
        noise = inputs.pop(NOISE)
        names[noise] = writer.uniform(rows_of=next(iter(inputs)), width=noise.shape[1])
    for name, highest, problem in _limits(step):
        names[inputs[name]] = writer.checked(name, inputs[name].dtype, highest, problem)
    for node in graph.nodes:
        if node.operator != INPUT:
            names[node] = writer.write(node, [names[operand] for operand in node.operands])
    values = {name: names[node] for name, node in graph.outputs.items()}
    values |= {name: writer.constant(fact) for name, fact in facts.items()}
    nodes = writer.nodes + [helper.make_node("Identity", [value], [name]) for name, value in values.items()]
    for each in nodes:  # ONNX Runtime 1.19 names the nodes that it fuses after these, and refuses two of one name
        each.name = each.name or each.output[0]
    outputs = _declare(graph.outputs) + [_tensor(name, fact.dtype, fact.shape) for name, fact in facts.items()]
    return helper.make_graph(nodes, "policy", _declare(inputs), outputs, writer.constants)


def _limits(step: PolicyStep) -> Iterator[tuple[str, int, str]]:
    """The inputs that must be from 0 to some number: the name, that number, and what to say if one isn't."""
    capacity = step.role.observation.capacity
    for leaf, name in step.obs_names.items():
        if step.role.observation.by_name[leaf].is_count:
            yield name, capacity, f"{name} must be from 0 to {capacity}. For more, export with a higher --max-items."
    if agents := step.role.agents:
        yield AGENT, len(agents) - 1, f"{AGENT} must be a place in {json.dumps(agents)}."


def _write_model(graph: onnx.GraphProto, opset: int, metadata: dict[str, str], usage: str) -> bytes:
    model = helper.make_model(
        graph,
        opset_imports=[helper.make_opsetid("", opset)],
        ir_version=IR_VERSION,
        producer_name=PRODUCER,
        producer_version=__version__,
        doc_string=usage,
    )
    helper.set_model_props(model, metadata)
    onnx.checker.check_model(model, full_check=True)
    return model.SerializeToString()


def _described(values: Iterable[onnx.ValueInfoProto]) -> dict[str, str]:
    """Each as text such as `float32 [batch, 4]`."""
    described = {}
    for value in values:
        tensor = value.type.tensor_type
        axes = ", ".join(axis.dim_param or str(axis.dim_value) for axis in tensor.shape.dim)
        described[value.name] = f"{helper.tensor_dtype_to_np_dtype(tensor.elem_type)} [{axes}]"
    return described


class _Writer:
    """Collects ONNX's nodes and constants. Each method returns the name of a value, and adds none twice."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []
        self._names = (f"rollcage:{index}" for index in itertools.count())
        self._written: dict[bytes, str] = {}  # by what each is

    def write(self, node: Node, operands: list[str]) -> str:
        given = node.attributes
        if node.operator == CONSTANT:
            return self.constant(given["value"])
        x = operands[0]
        match node.operator:
            case "argmax":
                return self._node("ArgMax", [x], axis=given["axis"])
            case "cast":
                return self._cast(x, node.dtype)
            case "conv2d":  # the layers put channels last, and ONNX first
                image = self._node("Transpose", [x], perm=(0, 3, 1, 2))
                weights = self._node("Transpose", [operands[1]], perm=(3, 2, 0, 1))
                return self._node("Transpose", [self._node("Conv", [image, weights])], perm=(0, 2, 3, 1))
            case "cumsum":
                return self._node("CumSum", [x, self._integers(given["axis"])])
            case "max":
                return self._node("ReduceMax", [x], axes=[given["axis"]])
            case "maximum" | "minimum" if node.dtype not in (np.float32, np.float64):
                wide = np.result_type(node.dtype, np.float32)  # runtimes lack these two for most other types
                widened = [self._cast(operand, wide) for operand in operands]
                return self._cast(self._node(_OPERATORS[node.operator], widened), node.dtype)
            case "pad":
                before, after = zip(*given["widths"], strict=True)
                return self._node("Pad", [x, self._integers(before + after)])
            case "reshape":
                return self._node("Reshape", [x, self._integers((-1, *given["shape"]))])
            case "scatter_sum":
                places = self._node("Unsqueeze", [x, self._integers([2])])
                is_there = self._node("Equal", [places, self.constant(np.arange(given["size"], dtype=np.int32))])
                values = self._node("Unsqueeze", [operands[1], self._integers([1])])
                sums = self._node("MatMul", [values, self._cast(is_there, node.dtype)])
                return self._node("Reshape", [sums, self._integers((-1, given["size"]))])
            case "slice":
                bounds = given["starts"], given["stops"], range(1, len(node.shape))
                return self._node("Slice", [x, *map(self._integers, bounds)])
            case "sum":
                return self._node("ReduceSum", [x, self._integers([given["axis"]])])
            case "take":
                return self._node("Gather", [x, self._integers(given["indices"])], axis=given["axis"])
            case "transpose":
                return self._node("Transpose", [x], perm=given["axes"])
        return self._node(_OPERATORS[node.operator], operands, **given)

    def uniform(self, rows_of: str, width: int) -> str:
        """With no seed, ONNX Runtime takes one from the clock at each launch."""
        rows = self._node("Shape", [rows_of], end=1)
        zeros = self._node("ConstantOfShape", [self._node("Concat", [rows, self._integers([width])], axis=0)])
        self.nodes.append(helper.make_node("RandomUniformLike", [zeros], [DRAWN]))
        return DRAWN

    def checked(self, x: str, dtype: np.dtype, highest: int, problem: str) -> str:
        """ONNX has no assertion, but a `Gather` past the end is an error, which shows the node's name."""
        is_negative = self._node("Less", [x, self.constant(np.array(0, dtype))])  # it would count from the end
        index = self._node("Where", [is_negative, self.constant(np.array(highest + 1, dtype)), x])
        return self._node("Gather", [self.constant(np.arange(highest + 1, dtype=dtype)), index], name=problem)

    def constant(self, array: np.ndarray) -> str:
        tensor = numpy_helper.from_array(array)
        if (key := tensor.SerializeToString()) not in self._written:
            self._written[key] = tensor.name = next(self._names)
            self.constants.append(tensor)
        return self._written[key]

    def _node(self, operator: str, operands: Sequence[str], **attributes: Any) -> str:
        node = helper.make_node(operator, operands, [], **attributes)
        if (key := node.SerializeToString()) not in self._written:
            self._written[key] = next(self._names)
            node.output.append(self._written[key])
            self.nodes.append(node)
        return self._written[key]

    def _cast(self, x: str, dtype: np.dtype) -> str:
        return self._node("Cast", [x], to=helper.np_dtype_to_tensor_dtype(dtype))

    def _integers(self, values: Any) -> str:
        return self.constant(np.asarray(values, np.int64))


def _declare(values: Mapping[str, Node]) -> list[onnx.ValueInfoProto]:
    return [_tensor(name, node.dtype, ["batch", *node.shape[1:]]) for name, node in values.items()]


def _tensor(name: str, dtype: np.dtype, shape: Sequence[int | str]) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(dtype), shape)
