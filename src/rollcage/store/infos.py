"""`info` values as JSON text."""

from typing import Any


def encode_info(info: Any) -> Any:
    raise NotImplementedError
