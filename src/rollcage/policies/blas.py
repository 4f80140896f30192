"""Act on one BLAS thread. The products are small, and on a busy machine more threads only wait for each other."""

import contextlib
import functools
import math
import threading
from collections.abc import Iterator

from threadpoolctl import ThreadpoolController

from rollcage.nets.inputs import Inputs
from rollcage.spaces.spec import Arrays

# OpenBLAS splits no product of fewer multiplications than this between threads.
_SMALLEST_THREADED = 9216
_NO_LIMIT = contextlib.nullcontext()
_lock = threading.Lock()


def one_thread(multiplications: float = math.inf) -> contextlib.AbstractContextManager[None]:
    """Hold BLAS to one thread inside a `with` block, unless the block's largest product is too small to matter."""
    return _NO_LIMIT if multiplications < _SMALLEST_THREADED else _limited()


def largest_product(inputs: Inputs | None, weights: Arrays) -> float:
    """The most multiplications that one of a network's products takes for one observation."""
    if inputs and any(not item.is_vector for item in inputs.items):
        return math.inf  # such an encoder uses its weights again at every position
    return max((array.size for array in weights.values()), default=0)


@contextlib.contextmanager
def _limited() -> Iterator[None]:
    # Some libraries have a count for each thread, and others one for the process. So whoever lowers a count restores
    # it, and a caller that finds it at 1 leaves it alone: that may be another caller's limit, not the user's setting.
    blas = _controller()
    limit = contextlib.ExitStack()
    try:
        with _lock:
            if any(library.num_threads != 1 for library in blas.lib_controllers):
                limit.enter_context(blas.limit(limits=1))
        yield
    finally:
        with _lock:
            limit.close()


@functools.cache
def _controller() -> ThreadpoolController:
    """Built once, because it searches every loaded library. NumPy's is among them by now."""
    return ThreadpoolController().select(user_api="blas")
