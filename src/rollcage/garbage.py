"""Keep the garbage collector out of start-up, where it would search JAX's objects again and again for nothing."""

import contextlib
import gc
from collections.abc import Iterator


@contextlib.contextmanager
def collection_paused() -> Iterator[None]:
    """For imports and compiling, whose objects mostly last. Afterwards they count as old, and can still be freed."""
    if not gc.isenabled() or gc.get_freeze_count():  # the program manages its collector itself
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.unfreeze()
        gc.enable()
