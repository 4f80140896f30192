"""Convolution for a CPU, by Winograd's minimal filtering (Lavin and Gray, 2016).

Along an axis, a tile of the image and the kernel are both evaluated at a few points, as polynomials. Their products
there give the tile's outputs, with half to a third of the multiplications. Every step is a matrix product, which is
what XLA does best on a CPU: its own convolution is many times slower inside a loop, and copying patches is slow too.
"""

import math
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from rollcage.device.products import tall_product
from rollcage.nets.layers import Array

# And infinity. More points would save more multiplications, but rounding errors grow quickly with their number.
_POINTS = (0.0, 1.0, -1.0, 2.0, -0.5)


class _Transforms(NamedTuple):
    """The constant matrices for one axis of an image."""

    image: np.ndarray  # [point × tile, pixel]
    kernel: np.ndarray  # [point, tap]
    output: np.ndarray  # [output pixel, point × tile]
    tiles: int


def conv2d(x: Array, weights: Array) -> Array:
    """Stride 1, no padding. x: [batch, height, width, inputs]; weights: [kernel, kernel, inputs, outputs]."""
    batch, height, width, inputs = x.shape
    kernel, _, _, outputs = weights.shape
    down = _transforms(height, kernel)
    across = _transforms(width, kernel)

    # A row of tiles lies between the two point axes. Repeating the kernel for each is cheaper than moving the image.
    of_kernel = np.kron(down.kernel.repeat(down.tiles, axis=0), across.kernel)
    # Outputs come before inputs, which is how `tall_product` works out the gradient.
    kernels = _transform(of_kernel, weights.mT.astype(np.float32).reshape(kernel * kernel, -1))

    image = x.astype(np.float32)  # in bfloat16, the transforms would leave few digits
    image = _transform(across.image, image.reshape(-1, width, inputs))
    image = _transform(down.image, image.reshape(batch, height, -1))
    image = image.reshape(batch, -1, inputs).transpose(1, 0, 2)

    # [point down × tile down × point across, tile across × batch, channel]
    y = tall_product(image.reshape(len(of_kernel), -1, inputs), kernels.reshape(-1, outputs, inputs).mT)

    y = _transform(across.output, y.reshape(len(down.image), len(across.image), -1))
    y = _transform(down.output, y.reshape(len(down.image), -1))
    return y.reshape(len(down.output), len(across.output), batch, outputs).transpose(2, 0, 1, 3).astype(x.dtype)


def _transforms(side: int, kernel: int) -> _Transforms:
    outputs = side - kernel + 1

    def products(points: int) -> int:
        return points * math.ceil(outputs / (points - kernel + 1))

    points = min(range(kernel, len(_POINTS) + 2), key=products)
    step = points - kernel + 1  # the outputs of one tile
    tiles = math.ceil(outputs / step)

    def evaluation(terms: int) -> np.ndarray:
        """From a polynomial's coefficients to its values. At infinity, that is its leading coefficient."""
        return np.vstack([np.vander(_POINTS[: points - 1], terms, increasing=True), np.eye(terms)[-1]])

    # The last tile may hang over the edge, where the image counts as zero.
    image = np.zeros((points, tiles, tiles * step + kernel - 1))
    output = np.zeros((tiles * step, points, tiles))
    for tile in range(tiles):
        start = tile * step
        image[:, tile, start : start + points] = np.linalg.inv(evaluation(points)).T
        output[start : start + step, :, tile] = evaluation(step).T
    return _Transforms(
        image=image[:, :, :side].reshape(-1, side),
        kernel=evaluation(kernel),
        output=output[:outputs].reshape(outputs, -1),
        tiles=tiles,
    )


def _transform(matrix: np.ndarray, x: Array) -> Array:
    """matrix @ x. JAX's own gradient would transpose x, where this one transposes the small matrix."""

    @jax.custom_vjp
    def product(x: Array) -> Array:
        return jnp.broadcast_to(matrix.astype(np.float32), (*x.shape[:-2], *matrix.shape)) @ x

    product.defvjp(lambda x: (product(x), None), lambda _, gradient: (_transform(matrix.T, gradient),))
    return product(x)
