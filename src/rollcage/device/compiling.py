"""Compile for the device that was chosen, and share an update between all the machine's devices of that kind.

Every device holds the weights, and works on a part of each batch. XLA adds the sums between them.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import jax
from jax.sharding import Mesh, NamedSharding, PartitionSpec

from rollcage.device.selection import devices, on_cpu

T = TypeVar("T")
_ROWS = "rows"
_CPU_OPTIONS = {
    "xla_cpu_prefer_vector_width": 512,  # or half of the widest vectors goes unused
    "xla_cpu_scheduler_type": "CPU_SCHEDULER_TYPE_MEMORY_OPTIMIZED",  # fewer short operations then change threads
}
_GPU_OPTIONS = {"xla_gpu_deterministic_ops": True}  # or kernels are chosen by timing them, and no seed repeats a run


def compile_for_device(function: Callable[..., T], **jit_options: Any) -> Callable[..., T]:
    return jax.jit(function, compiler_options=_CPU_OPTIONS if on_cpu() else _GPU_OPTIONS, **jit_options)


def compile_update(function: Callable[..., T], **jit_options: Any) -> Callable[..., T]:
    """For a function that calls `sharded`. Its results are whole on every device."""
    return compile_for_device(function, out_shardings=_sharding(), **jit_options)


def replicated(tree: T) -> T:
    """A learner's state, placed as `compile_update` returns it."""
    return jax.device_put(tree, _sharding())


def sharded(tree: T, axis: int = 0) -> T:
    """Inside an update: each device takes a part of this axis."""
    sharding = _sharding(*[None] * axis, _ROWS)
    return jax.lax.with_sharding_constraint(tree, sharding) if sharding else tree


def _sharding(*axes: str | None) -> NamedSharding | None:
    return NamedSharding(Mesh(devices(), (_ROWS,)), PartitionSpec(*axes)) if len(devices()) > 1 else None
