"""Choose where JAX runs, and fall back to the CPU when an accelerator lets us down."""

import contextlib
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import jax
import platformdirs

from rollcage.errors import InputError, RollcageError

T = TypeVar("T")
_CACHE_BYTES = 2**28


def on_best_device(wanted: str, build: Callable[[], T], say: Callable[[str], None]) -> T:
    """Call `build` with the default device set. If it fails on an accelerator, call it again on the CPU.

    Whatever depends on the device belongs inside `build`, where `on_cpu` tells which was chosen.
    """
    configure()
    problem = None
    if wanted != "cpu":
        accelerator, problem = _find_accelerator()
        if accelerator is not None:
            jax.config.update("jax_default_device", accelerator)
            # A GPU would round float32 factors to 10 bits, and so train another policy than the one that acts.
            precision = jax.config.jax_default_matmul_precision or "highest"  # type: ignore[attr-defined]
            jax.config.update("jax_default_matmul_precision", precision)
            try:
                return build()
            except RollcageError:
                raise
            except Exception as error:
                problem = f"{accelerator.device_kind} can't run the update ({_first_line(error)})"
    if wanted == "gpu":
        remedy = 'Install the cuda extra (pip install ".[cuda]"), or set device to auto.'
        raise InputError(f"No usable GPU: {problem or 'JAX found none'}.\n  {remedy}")
    if problem:
        say(f"Using the CPU: {problem}.")
    use_cpu()
    return build()


def use_cpu() -> None:
    jax.config.update("jax_default_device", _cpu())


def on_cpu() -> bool:
    """Whether the device that `on_best_device` chose is the CPU."""
    return devices()[0].platform == "cpu"


def on_one_cpu() -> bool:
    """Then a batch is quickest in parts that fit a core's cache. Several devices take their parts at once instead."""
    return on_cpu() and len(devices()) == 1


def devices() -> list[Any]:
    """That device, and this machine's others of its kind."""
    chosen = jax.config.jax_default_device or jax.devices()[0]  # type: ignore[attr-defined]
    return jax.local_devices(backend=chosen.platform)


def configure() -> None:
    """It must come before JAX's first use."""
    # We always wait for the result, and a hand-over between threads costs as much as a small update.
    jax.config.update("jax_cpu_enable_async_dispatch", False)
    if jax.config.jax_compilation_cache_dir:  # type: ignore[attr-defined]
        return
    try:
        folder = platformdirs.user_cache_path("rollcage", appauthor=False, opinion=False) / "compiled"
    except RuntimeError:  # a container's user may have no home, and can train without a cache
        return
    _date_cache_entries(folder)
    jax.config.update("jax_compilation_cache_dir", str(folder))
    if jax.config.jax_compilation_cache_max_size < 0:  # type: ignore[attr-defined]
        jax.config.update("jax_compilation_cache_max_size", _CACHE_BYTES)
    jax.config.update("jax_persistent_cache_min_compile_time_secs", 0.05)


def _date_cache_entries(folder: Path) -> None:
    """JAX can store nothing more while an entry lacks its time of last use. An empty one is the first to be evicted.

    A kill can come between the two files. An unbounded cache never dates entries, so it can't share this folder.
    """
    with contextlib.suppress(OSError):
        names = {path.name for path in folder.iterdir()}
        for name in {name.replace("-cache", "-atime") for name in names} - names:
            (folder / name).touch()


def _find_accelerator() -> tuple[Any, str | None]:
    """JAX logs a plug-in's failure at length, or raises it; we want one line."""
    failures: list[str] = []

    def note(record: logging.LogRecord) -> bool:
        if record.levelno >= logging.WARNING:
            failures.append(_first_line(record.exc_info[1] if record.exc_info else record.getMessage()))
        return record.levelno < logging.WARNING

    log = logging.getLogger("jax._src.xla_bridge")
    log.addFilter(note)
    try:
        device = jax.devices()[0]
    except Exception as error:
        return None, f"an accelerator plug-in failed to start ({_first_line(error)})"
    finally:
        log.removeFilter(note)
    if device.platform != "cpu":
        return device, None
    return None, f"no accelerator started ({failures[0]})" if failures else None


def _cpu() -> Any:
    platforms = jax.config.jax_platforms  # type: ignore[attr-defined]
    try:
        return jax.devices("cpu")[0]
    except RuntimeError:
        if platforms == "cpu":
            raise
    from jax.extend.backend import clear_backends

    jax.config.update("jax_platforms", "cpu")
    clear_backends()
    return jax.devices("cpu")[0]


def _first_line(error: object) -> str:
    return str(error).strip().partition("\n")[0][:200].rstrip(".")
