"""A custom encoder's stored graph, against the code that it was made from."""

import json
import pickle

import flax.linen as nn
import jax
import jax.numpy as jnp
import numpy as np
import pytest
from core.encoders import Applies, Gated, Pooled

from rollcage.device.namespace import xp
from rollcage.errors import InputError
from rollcage.nets.custom.capture import capture
from rollcage.nets.custom.stored import StoredGraph
from rollcage.nets.tracing import Tracer


class Layers(nn.Module):
    body: object

    @nn.compact
    def __call__(self, x):
        return self.body(x).reshape(len(x), -1)


def transformer(x):
    x = nn.Dense(8)(x)
    mask = nn.make_causal_mask(x[..., 0])
    x = x + nn.MultiHeadDotProductAttention(2)(nn.LayerNorm()(x), mask=mask)
    return (x + nn.Dense(8)(nn.gelu(nn.Dense(12)(nn.RMSNorm()(x)), approximate=False))).mean(1)


def masked_attention(x):
    present = x[..., -1] > 0
    x = nn.DenseGeneral((2, 3))(x)
    return jax.nn.dot_product_attention(x, x, x, mask=present[:, None, None]) * present[..., None, None]


def residual(x):
    x = nn.max_pool(nn.Conv(4, (3, 3))(x), (3, 3), (2, 2), "SAME")
    x = x + nn.Conv(4, (3, 3), feature_group_count=4)(nn.relu(nn.GroupNorm(2)(x)))
    return nn.avg_pool(x, (2, 2), (2, 2))


def strided(x):
    x = nn.relu(nn.Conv(3, (8, 8), (4, 4), "VALID")(x))
    return nn.ConvTranspose(2, (3, 2), (2, 1))(nn.Conv(2, (1, 1))(nn.InstanceNorm()(x)))


def causal(x):
    x = nn.PReLU()(nn.Conv(4, (3,), padding="CAUSAL", kernel_dilation=2)(x))
    return nn.Conv(2, (3,), 2, padding="CIRCULAR")(x + nn.Embed(9, 4)(jnp.arange(9)))


def activations(x):
    x = nn.Dense(6)(x)
    functions = [nn.silu, nn.elu, nn.selu, nn.celu, nn.softplus, nn.leaky_relu, nn.relu6, nn.hard_swish, nn.soft_sign]
    functions += [nn.log_softmax, nn.log_sigmoid, nn.glu, jax.nn.mish, jnp.sin, jnp.square, jnp.abs]
    return jnp.concatenate([function(x) for function in functions], 1)


def arithmetic(x):
    x = nn.Dense(6)(x)
    parts = [x[:, ::-1], jnp.roll(x, 2, 1), jnp.cumsum(x, 1), jnp.tile(x[:, :2], 3), jnp.repeat(x[:, 1::2], 2, 1)]
    parts += [x / jnp.linalg.norm(x, axis=1, keepdims=True), jnp.clip(x, -0.5, 0.5) ** 3, (1 + x * x) ** -0.3]
    parts += [jax.nn.one_hot(x.argmax(1), 6), x * x.std(1)[:, None], jnp.pad(x[:, [0, 4]], ((0, 0), (1, 3)))]
    return jnp.stack(parts, 2) + jax.nn.logsumexp(x, 1)[:, None, None]


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("encoder", "shape"),
    [
        (Gated(), (5,)),
        slow(Pooled(), (7, 6, 2)),
        slow(Layers(transformer), (4, 3)),
        slow(Layers(masked_attention), (5, 3)),
        slow(Layers(residual), (9, 8, 2)),
        slow(Layers(strided), (21, 17, 2)),
        slow(Layers(causal), (9, 2)),
        slow(Layers(activations), (3,)),
        slow(Layers(arithmetic), (3,)),
    ],
    ids=lambda value: getattr(getattr(value, "body", None), "__name__", None),
)
def test_a_graph_has_the_codes_features_and_gradients_in_every_namespace(encoder, shape):
    rng = np.random.default_rng(5)
    x = rng.standard_normal((7, *shape), np.float32)
    leaves, tree = jax.tree.flatten(jax.jit(encoder.init)(jax.random.key(3), x))
    weights = [np.asarray(leaf + 0.2 * rng.standard_normal(leaf.shape), np.float32) for leaf in leaves]
    graph = StoredGraph.from_json(json.loads(json.dumps(capture(encoder, shape).to_json())))
    mix = rng.standard_normal((7, graph.width), np.float32)

    def results(function):
        def total(each):
            y = function(each)
            return (y * mix).sum(), y

        return jax.jit(jax.grad(total, has_aux=True))(weights)

    gradients, expected = results(lambda each: encoder.apply(tree.unflatten(each), x))
    found_gradients, found = results(lambda each: graph(xp, each, jnp.asarray(x)))
    tracer = Tracer()
    exported = tracer.graph({"y": graph(tracer, weights, tracer.input("x", shape, np.float32))})
    for features in (found, graph(np, weights, x), exported.run({"x": x})["y"]):
        assert features.dtype == np.float32
        np.testing.assert_allclose(features, expected, atol=1e-4, rtol=1e-4)
    for ours, theirs in zip(found_gradients, gradients, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-3, rtol=1e-3)


@jax.custom_vjp
def reverses_gradient(x):
    return x


reverses_gradient.defvjp(lambda x: (x, None), lambda _, gradient: (-gradient,))


@pytest.mark.parametrize(
    ("encoder", "message"),
    [
        (Applies(lambda x: jax.pure_callback(lambda y: y, x, x)), r"uses 'pure_callback'.*\n.*test_custom_graphs\.py:"),
        (Applies(jnp.sort), "uses 'sort'"),
        (Applies(lambda x: jax.lax.scan(lambda y, _: (y * 2, None), x, length=2)[0]), "uses 'scan'"),
        (Applies(lambda x: jnp.take_along_axis(x, x.argmax(1)[:, None], 1)), "indices that depend on its input"),
        (Applies(lambda x: x.astype(jnp.bfloat16)), "bfloat16"),
        (Applies(lambda x: x[:, None]), r"returns shape \(1, 1, 16\)"),
        (Applies(lambda x: x @ x), r"failed in apply.*\n(.*\n)*.*x @ x.*\n *TypeError"),
        (Applies(lambda x: jnp.tile(x, 2**21)), "values in one array; the limit is"),
        (Applies, "called with no arguments"),
        (Gated(2**27), "parameters; the limit is"),
        (Layers(lambda x: nn.BatchNorm(use_running_average=True)(x)), "batch statistics"),
        (dict, "has no method 'init'"),
        slow(Applies(lambda x: x - x.mean(0)), "mixes the rows"),
        slow(Applies(reverses_gradient), "custom gradient"),
        slow(Applies(lambda x: jnp.log(-1 - x * x)), "only NaN"),
    ],
)
def test_what_a_graph_cannot_hold_is_refused_by_name(encoder, message):
    with pytest.raises(InputError, match=message):
        capture(encoder, (3,))


@pytest.fixture(scope="module")
def gated():
    return capture(Gated, (3,))


def test_parameters_are_the_users_own_and_a_worker_gets_none_of_their_code(gated):
    expected = Gated().init(jax.random.key(7), np.zeros((1, 3)))
    np.testing.assert_allclose(StoredGraph.from_json(gated.to_json()).draw(7)["w"], expected["w"], atol=1e-6)
    sent = pickle.dumps((gated, gated.to_json()))
    assert b"encoders" not in sent and b"jax" not in sent
    assert pickle.loads(sent)[0] == gated


# relu(x @ w) - 1, as the format describes it.
BY_HAND = {
    "format": 1,
    "name": "Tiny",
    "input": [2],
    "parameters": [["w", [2, 3]]],
    "constants": [[[], "AACAPw=="]],
    "steps": [["matmul", [0, 1]], ["relu", [3]], ["subtract", [4, 2]], ["slice", [5], [1], [3]]],
    "output": 6,
}


def test_a_graph_written_by_hand_runs():
    weights = np.float32([[1, 2, 3], [4, -5, 6]])
    assert StoredGraph.from_json(BY_HAND)(np, [weights], np.float32([[1, 2]])).tolist() == [[-1, 14]]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "format 2, and this Rollcage reads 1"),
        ({"steps": [["save", [0]]]}, "no operator 'save'"),
        ({"steps": [["matmul", [1, 1]]]}, "doesn't fit"),
        ({"steps": [["relu", [9]]]}, "can't be read"),
        ({"steps": [["pad", [0], [[0, 0], [0, 2**40]]]]}, "the limit is"),
        ({"parameters": [["w", [2**20, 2**20]]]}, "the limit is"),
        ({"output": 1}, "isn't \\[batch, features\\]"),
    ],
)
def test_a_damaged_graph_is_refused_before_it_runs(change, message):
    with pytest.raises(InputError, match=message):
        StoredGraph.from_json(BY_HAND | change)
