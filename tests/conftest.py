import gc
import os
from importlib.metadata import version

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, max_examples=60, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# These compile about nine times as fast, to code that runs a few times slower. A quick test makes few updates.
QUICK_COMPILING = (
    "--xla_backend_optimization_level=0",
    "--xla_cpu_parallel_codegen_split_count=1",
)
if version("jaxlib").startswith("0.10."):  # later ones lack this flag, and abort on any that they don't know
    QUICK_COMPILING += ("--xla_cpu_use_fusion_emitters=false",)


def pytest_addoption(parser):
    parser.addoption(
        "--no-skips", action="store_true", help="fail a test that lacks a program or package that it needs"
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    is_for_another_platform = any(mark.args[0] for mark in item.iter_markers("skipif"))
    if report.skipped and item.config.getoption("--no-skips") and not is_for_another_platform:
        report.outcome = "failed"
    return report


def pytest_configure(config):
    """Through the environment, so that it reaches the processes that tests start."""
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")  # or its idle threads spin on the other worker's core
    os.environ.setdefault("JAX_COMPILATION_CACHE_DIR", str(config.rootpath / "build" / "compiled"))
    os.environ.setdefault("JAX_DEFAULT_MATMUL_PRECISION", "highest")  # as training has it on a GPU
    os.environ.setdefault("JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS", "0")
    if "not slow" in config.option.markexpr:  # the slow tests run as users' programs do
        paths = os.environ.get("PYTHONPATH"), str(config.rootpath / "tests" / "startup")
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
        os.environ.setdefault("XLA_FLAGS", " ".join(QUICK_COMPILING))
    # Imports and JAX's caches leave millions of objects, and each full collection walks them all.
    gc.set_threshold(50_000, 10, 100)
