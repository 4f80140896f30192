"""Matrix products whose gradients take the forms that are quick on a CPU."""

import jax
import jax.numpy as jnp

from rollcage.nets.layers import Array


@jax.custom_vjp
def tall_product(x: Array, weights: Array) -> Array:
    """x @ weights, for an x with many rows. Both may be stacks of matrices."""
    return x @ weights


def _tall_gradients(saved: tuple[Array, Array], gradient: Array) -> tuple[Array, Array]:
    # XLA's quick CPU kernel can't read its left side transposed. So transpose whichever side is narrower, behind
    # barriers that stop the compiler from folding this back into the slow form.
    x, weights = saved
    barrier = jax.lax.optimization_barrier
    if x.shape[-1] < gradient.shape[-1]:
        return gradient @ weights.mT, barrier(x.mT) @ gradient
    return gradient @ weights.mT, barrier(barrier(gradient.mT) @ x).mT


tall_product.defvjp(lambda x, weights: (x @ weights, (x, weights)), _tall_gradients)


def patch_conv2d(x: Array, weights: Array) -> Array:
    """A convolution as one product, with a row for each patch. Its shapes are those of `layers.convolve`."""
    kernel, _, inputs, outputs = weights.shape
    batch, height, width, _ = x.shape
    down = height - kernel + 1
    across = width - kernel + 1
    taps = [x[:, row : row + down, column : column + across] for row in range(kernel) for column in range(kernel)]
    patches = jnp.concatenate(taps, axis=3).reshape(-1, kernel * kernel * inputs)
    return tall_product(patches, weights.astype(x.dtype).reshape(-1, outputs)).reshape(batch, down, across, outputs)
