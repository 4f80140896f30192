"""`{copy}`, `{copy+N}`, `{port}` and `${VARIABLE}` in the arguments of a game or a wrapper."""

import contextlib
import random
import re
import socket
from collections.abc import Mapping
from typing import Any

from rollcage.errors import RunError
from rollcage.settings.variables import expanded

_PLACEHOLDER = re.compile(r"\{(?:(?P<port>port)|copy\s*(?:\+\s*(?P<offset>\d+)\s*)?)\}")
# Below the ports that systems give to outgoing connections, and spaced, as some games use the next few too.
_PORTS = range(12_000, 22_000, 4)
_CLAIM_OFFSET = 10_000
_LOOPBACK = "127.0.0.1"


class Placeholders:
    """Their values for one copy. Its port is its own until `release`."""

    def __init__(self, copy: int) -> None:
        self.copy = copy
        self.port: int | None = None  # once `{port}` has been filled in
        self._claim: socket.socket | None = None

    def fill_in(self, args: Mapping[str, Any]) -> dict[str, Any]:
        return {key: self._filled(value) for key, value in expanded(args).items()}

    def release(self) -> None:
        if self._claim:
            self._claim.close()

    def _filled(self, value: Any) -> Any:
        value = _as_text(value)
        if isinstance(value, dict):
            return {key: self._filled(part) for key, part in value.items()}
        if isinstance(value, list):
            return [self._filled(part) for part in value]
        if not isinstance(value, str):
            return value
        filled = _PLACEHOLDER.sub(lambda found: str(self._number(found)), value)
        return int(filled) if _PLACEHOLDER.fullmatch(value) else filled

    def _number(self, found: re.Match[str]) -> int:
        if not found["port"]:
            return self.copy + int(found["offset"] or 0)
        if self.port is None:
            self.port, self._claim = _claim_port()
        return self.port


def is_free_port(value: Any) -> bool:
    """Whether an argument is `{port}`, alone or inside text."""
    text = _as_text(value)
    return isinstance(text, str) and "{port}" in text


def uses_copy_index(value: Any) -> bool:
    """Whether `{copy}` or `{copy+N}` stands anywhere in these arguments."""
    value = _as_text(value)
    if isinstance(value, dict | list):
        return any(map(uses_copy_index, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and any(not found["port"] for found in _PLACEHOLDER.finditer(value))


def _as_text(value: Any) -> Any:
    """Unquoted in a YAML file, a placeholder reads as a mapping with that one key."""
    if isinstance(value, dict) and len(value) == 1:
        [(key, part)] = value.items()
        if part is None and _PLACEHOLDER.fullmatch(text := f"{{{key}}}"):
            return text
    return value


def _claim_port() -> tuple[int, socket.socket]:
    """A free port, and a socket `_CLAIM_OFFSET` above it that stands for it.

    The game must bind its port itself, and may do so late. Holding this twin keeps every other copy, worker and run
    from choosing the same one, and the system lets go of it however we end.
    """
    for port in random.SystemRandom().sample(_PORTS, len(_PORTS)):
        with contextlib.suppress(OSError), contextlib.ExitStack() as unless_claimed:
            claim = unless_claimed.enter_context(socket.socket())
            claim.bind((_LOOPBACK, port + _CLAIM_OFFSET))
            for kind in (socket.SOCK_STREAM, socket.SOCK_DGRAM):
                with socket.socket(type=kind) as trial:
                    trial.bind((_LOOPBACK, port))
            unless_claimed.pop_all()
            return port, claim
    raise RunError(
        f"No port from {_PORTS.start} to {_PORTS.stop} could be opened for {{port}}.\n"
        "  Use fewer copies, or choose the ports yourself, as in {copy+8000}."
    )
