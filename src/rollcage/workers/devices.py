"""What JAX may take of an accelerator, for a game that uses it: here, and in the workers that start meanwhile."""

import contextlib
import importlib
import importlib.util
import os
import sys
from collections.abc import Iterator

_PLATFORMS = "JAX_PLATFORMS"


@contextlib.contextmanager
def jax_limited_to(device: str) -> Iterator[None]:
    """JAX opens every accelerator at its first use, even to reach the CPU, and takes 75% of a GPU's memory."""
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    variable = os.environ.get(_PLATFORMS)
    if device != "cpu" or variable == "cpu":
        yield
        return
    jax = sys.modules.get("jax")  # it reads the variable only as it is imported
    setting = jax.config.jax_platforms if jax else variable
    os.environ[_PLATFORMS] = "cpu"
    if jax:
        jax.config.update("jax_platforms", "cpu")
    try:
        yield
    finally:
        del os.environ[_PLATFORMS]
        if variable is not None:
            os.environ[_PLATFORMS] = variable
        if jax := sys.modules.get("jax"):
            _forget_a_lone_cpu()
            jax.config.update("jax_platforms", setting)


def _forget_a_lone_cpu() -> None:
    """JAX looks for devices once, so a later run in this process would otherwise find no accelerator."""
    if importlib.util.find_spec("jax_plugins"):
        backend = importlib.import_module("jax.extend.backend")
        if list(backend.backends()) == ["cpu"]:
            backend.clear_backends()
