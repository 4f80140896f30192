"""Each way to convolve, against XLA's own."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest

from rollcage.device import namespace, winograd
from rollcage.device.products import patch_conv2d
from rollcage.nets.layers import convolve, depth_to_space, space_to_depth

# Height, width and kernel: Atari's three layers, tiles that hang over the edge, a single output, and a long side.
SHAPES = [(21, 21, 2), (10, 10, 2), (9, 9, 3), (8, 13, 3), (3, 3, 3), (2, 7, 2), (9, 6, 5), (5, 130, 3)]


def reference(x, weights):
    return jax.lax.conv_general_dilated(x, weights, (1, 1), "VALID", dimension_numbers=("NHWC", "HWIO", "NHWC"))


def operands(height, width, kernel):
    rng = np.random.default_rng(0)
    x = rng.standard_normal((3, height, width, 4), np.float32)
    return x, rng.standard_normal((kernel, kernel, 4, 5), np.float32)


def assert_close(ours, expected, share=1e-5):
    assert ours.shape == expected.shape
    np.testing.assert_allclose(ours, expected, atol=share * np.abs(expected).max())


@pytest.mark.parametrize(
    "conv2d, shape",
    [*((winograd.conv2d, shape) for shape in SHAPES), (patch_conv2d, (8, 13, 3)), (patch_conv2d, (2, 7, 2))],
)
def test_values_and_gradients_are_those_of_a_plain_convolution(conv2d, shape):
    x, weights = operands(*shape)
    expected = reference(x, weights)
    cotangent = np.random.default_rng(1).standard_normal(expected.shape, np.float32)

    def value_and_gradients(function):
        y, pull_back = jax.vjp(function, x, weights)
        return y, *pull_back(cotangent)

    assert_close(convolve(np, x, weights), expected)
    results = jax.jit(value_and_gradients, static_argnums=0)
    for ours, plain in zip(results(conv2d), results(reference), strict=True):
        assert_close(ours, plain)


def test_bfloat16_loses_no_more_than_its_own_rounding():
    x, weights = (jnp.asarray(array, jnp.bfloat16) for array in operands(9, 9, 3))
    y = jax.jit(winograd.conv2d)(x, weights)
    assert y.dtype == jnp.bfloat16
    assert_close(y.astype(np.float32), reference(x.astype(np.float32), weights.astype(np.float32)), share=2**-8)


def test_an_image_that_is_not_finite_spoils_no_other():
    x, weights = operands(9, 9, 3)
    x[0, 4, 4] = np.inf
    assert_close(jax.jit(winograd.conv2d)(x, weights)[1:], reference(x[1:], weights))


@pytest.mark.parametrize("on_cpu", [True, False])
def test_only_an_accelerator_gets_the_convolution_of_xla(monkeypatch, on_cpu):
    monkeypatch.setattr(namespace, "on_cpu", lambda: on_cpu)
    program = jax.make_jaxpr(lambda *arguments: namespace.xp.conv2d(*arguments))(*operands(9, 9, 3))
    assert ("conv_general_dilated" in str(program)) != on_cpu


def test_depth_to_space_undoes_space_to_depth():
    x = np.arange(2 * 4 * 6 * 3).reshape(2, 4, 6, 3)
    np.testing.assert_array_equal(depth_to_space(np, space_to_depth(np, x, 2), 2), x)
