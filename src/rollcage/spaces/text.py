"""A string as a leaf: its UTF-8 bytes, and then zeros."""

from functools import lru_cache
from typing import Any

import numpy as np

MOST_BYTES = 1024
USUAL_BYTES = 256  # where a space doesn't say how long its strings are


def declared_bytes(space: Any) -> int | None:
    """How many a space's strings need. None for a space of anything else."""
    dtype = getattr(space, "dtype", None)
    is_of_strings = dtype is str or getattr(dtype, "kind", None) == "U" or type(space).__name__ == "StringArray"
    if not is_of_strings or getattr(space, "shape", None):
        return None
    if not hasattr(space, "max_length"):
        return USUAL_BYTES
    widest = max((len(_utf8(each)) for each in getattr(space, "character_set", ())), default=1)
    return min(MOST_BYTES, space.max_length * widest)


@lru_cache(maxsize=1024)
def encoded(text: str | bytes | None, size: int) -> tuple[np.ndarray, bool]:
    """With whether it had to be cut short. None is the empty string."""
    data = _utf8(text) if isinstance(text, str) else text or b""
    return np.frombuffer(data[:size].ljust(size, b"\0"), np.uint8), len(data) > size


def decoded(rows: Any) -> Any:
    """[..., byte] as a string, or as an array of them."""
    rows = np.asarray(rows, np.uint8)
    texts = [row.tobytes().rstrip(b"\0").decode(errors="ignore") for row in rows.reshape(-1, rows.shape[-1])]
    return np.array(texts, object).reshape(rows.shape[:-1])[()]


def _utf8(text: str) -> bytes:
    return text.encode(errors="replace")
