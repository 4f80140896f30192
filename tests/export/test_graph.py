"""The graph between a policy and its exports."""

import numpy as np
import pytest
from export.rig import box, every_operator, saved_run

from rollcage.export.onnx_generic import GenericModel
from rollcage.export.policy import load_step
from rollcage.export.sampling import Noise
from rollcage.nets.graph import CONSTANT, INPUT, OPERATORS
from rollcage.nets.tracing import Tracer


def traced(function, *shape):
    tracer = Tracer()
    return tracer.graph({"y": function(tracer, tracer.input("x", shape, np.float32))})


def test_onnx_gives_every_operator_the_meaning_that_the_graph_does(tmp_path):
    graph = traced(every_operator, 4, 4, 3)
    assert {node.operator for node in graph.nodes} == {*OPERATORS, INPUT, CONSTANT}
    x = np.random.default_rng(1).standard_normal((7, 4, 4, 3)).astype(np.float32)
    step = load_step(saved_run(tmp_path, box(1), box(1)))
    step.trace = lambda masked, samples, has_levels: graph
    model = GenericModel(step, tmp_path / "a.onnx")
    model.find_runtime()
    np.testing.assert_allclose(model.run({"x": x})["y"], graph.run({"x": x})["y"], atol=1e-4)


def test_a_graph_traced_on_one_row_runs_on_any_batch():
    graph = traced(lambda xp, x: (x.reshape(-1, 2)[:, 1] * 10).reshape(-1, 2) + x[:, :1], 4)
    assert graph.run({"x": np.float32([[1, 2, 3, 4], [5, 6, 7, 8]])})["y"].tolist() == [[21, 41], [65, 85]]


def test_what_no_output_needs_is_left_out():
    graph = traced(lambda xp, x: (xp.exp(x), xp.tanh(x))[1], 2)
    assert [node.operator for node in graph.nodes] == [INPUT, "tanh"]


def test_a_layer_cannot_branch_on_values():
    with pytest.raises(TypeError, match="branch"):
        traced(lambda xp, x: x if x > 0 else -x, 1)


def test_uniform_numbers_become_gumbel_and_normal_noise_and_zeros_stay_zeros():
    noise = Noise(options=1, reals=1, extra=1)
    drawn = noise.from_uniform(np, np.random.default_rng(0).random((200_000, noise.uniform_width), np.float32))
    np.testing.assert_allclose(drawn.mean(0), [np.euler_gamma, 0, np.euler_gamma], atol=0.01)
    np.testing.assert_allclose(drawn.var(0), [np.pi**2 / 6, 1, np.pi**2 / 6], atol=0.03)
    assert not noise.from_uniform(np, np.zeros((1, 4), np.float32)).any()
