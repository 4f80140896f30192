import numpy as np
import optax
import pytest

from rollcage.algos.common import adam
from rollcage.algos.common.flat import Packing

PACKING = Packing({"w": np.zeros(3, np.float32)})


def test_the_first_step_is_the_gradients_sign_and_the_second_weighs_both():
    first, state = adam.direction(np.float32([2, -0.01, 0]), adam.fresh_state(PACKING))
    np.testing.assert_allclose(first, [1, -1, 0], atol=1e-4)
    second, state = adam.direction(np.float32([-2, -0.01, 0]), state)
    np.testing.assert_allclose(second, [(0.18 - 0.2) / 0.19 / 2, -1, 0], atol=1e-4)
    assert state.steps == 2


@pytest.mark.parametrize(("decay", "epsilon"), [(0.999, 1e-8), (0.99, 1e-5)])
def test_it_takes_the_steps_that_optax_takes(decay, epsilon):
    reference = optax.scale_by_adam(b2=decay, eps=epsilon)
    theirs = reference.init(np.zeros(3, np.float32))
    ours = adam.fresh_state(PACKING)
    for gradient in np.random.default_rng(0).standard_normal((20, 3), np.float32) * np.float32([1e-5, 1, 100]):
        expected, theirs = reference.update(gradient, theirs)
        found, ours = adam.direction(gradient, ours, decay, epsilon)
        np.testing.assert_allclose(found, expected, rtol=1e-5)


@pytest.mark.parametrize(("most", "expected"), [(1.0, [0.6, 0.8]), (10.0, [3, 4]), (None, [3, 4])])
def test_clipping_only_ever_shortens_a_gradient(most, expected):
    clipped, norm = adam.clipped(np.float32([3, 4]), most)
    np.testing.assert_allclose(clipped, expected, rtol=1e-6)
    assert norm == 5


def test_the_count_of_steps_never_wraps_around():
    state = adam.fresh_state(PACKING)._replace(steps=np.int32(2**31 - 1))
    found, state = adam.direction(np.ones(3, np.float32), state)
    assert state.steps == 2**31 - 1 and np.isfinite(found).all()
