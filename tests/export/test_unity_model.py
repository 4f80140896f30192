"""The model for Behavior Parameters. Each export is compared with its policy, in both ways of acting."""

import numpy as np
import onnx
import onnxruntime
import pytest
from export.rig import CASES, THREE, box, ordered, saved_run
from gymnasium import spaces

import rollcage

# Those of ours that Unity's Inference Engine 2.2 lists as supported.
IMPORTED = {
    *("Abs", "Add", "ArgMax", "Cast", "Concat", "ConstantOfShape", "Conv", "Cos", "CumSum", "Div", "Equal", "Exp"),
    *("Floor", "Gather", "Identity", "Less", "Log", "MatMul", "Max", "Min", "Mul", "Neg", "Pad", "RandomUniformLike"),
    *("ReduceMax", "ReduceSum", "Relu", "Reshape", "Round", "Shape", "Sign", "Slice", "Sqrt", "Sub", "Tanh"),
    *("Transpose", "Where"),
}


@pytest.mark.parametrize("case", CASES)
def test_every_kind_of_network_keeps_to_what_unity_imports(case, tmp_path):
    observation, action, settings = CASES[case]
    run = saved_run(tmp_path, observation, action, deterministic=len(case) % 2 == 0, **settings)
    model = onnx.load(rollcage.export_policy(run, tmp_path / "Agent.onnx", "unity"))
    assert [each.version for each in model.opset_import] == [15]
    assert {node.op_type for node in model.graph.node} <= IMPORTED


def test_its_tensors_are_those_that_behavior_parameters_asks_for(tmp_path):
    action = ordered(continuous=box(2), discrete=spaces.MultiDiscrete([3, 2]))
    run = saved_run(tmp_path, ordered(rays=box(7), speed=box(2)), action, net={"memory": "lstm", "memory_size": 4})
    session = onnxruntime.InferenceSession(rollcage.export_policy(run, tmp_path / "Agent.onnx", "unity"))
    shapes = {each.name: each.shape[1:] for each in session.get_inputs()}
    assert shapes == {"obs_0": [7], "obs_1": [2], "action_masks": [5], "recurrent_in": [1, 8]}

    zeros = {name: np.zeros([50, *shape], np.float32) for name, shape in shapes.items()}  # as Unity's loader gives
    found = dict(zip([each.name for each in session.get_outputs()], session.run(None, zeros), strict=True))
    assert all(np.isfinite(value).all() for value in found.values())
    constants = {name: found.pop(name).tolist() for name in list(found) if len(found[name]) == 1}
    shapes = {"continuous_action_output_shape": [2], "discrete_action_output_shape": [[3, 2]]}
    assert constants == {"version_number": [3], "memory_size": [8], **shapes}
    assert {name: (value.dtype.name, value.shape[1:]) for name, value in found.items()} == {
        **dict.fromkeys(["continuous_actions", "deterministic_continuous_actions"], ("float32", (2,))),
        **dict.fromkeys(["discrete_actions", "deterministic_discrete_actions"], ("int64", (2,))),
        "recurrent_out": ("float32", (1, 8)),
    }
    assert len(np.unique(found["deterministic_continuous_actions"], axis=0)) == 1
    assert len(np.unique(found["continuous_actions"], axis=0)) > 1


def test_both_ways_of_acting_share_one_network(tmp_path):
    run = saved_run(tmp_path, box(3), THREE)
    model = onnx.load(rollcage.export_policy(run, tmp_path / "Agent.onnx", "unity"))
    assert sum(node.op_type == "MatMul" for node in model.graph.node) == 3


@pytest.mark.parametrize(
    ("observation", "agents", "options", "said"),
    [
        (box(3), (), {"levels": True}, "given a level"),
        (box(3), ("red", "blue"), {}, "which agent"),
        (ordered(foes=spaces.Sequence(box(2))), (), {}, "'foes' is a Sequence"),
    ],
)
def test_what_it_cannot_hold_is_refused_with_csharp_as_the_remedy(observation, agents, options, said, tmp_path):
    run = saved_run(tmp_path, observation, THREE, agents=agents)
    with pytest.raises(rollcage.InputError, match=f"(?s){said}.*Policy.cs"):
        rollcage.export_policy(run, tmp_path / "Agent.onnx", "unity", **options)
