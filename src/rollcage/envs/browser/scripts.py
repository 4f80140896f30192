"""The JavaScript that is put into a game's page."""

from collections.abc import Collection
from importlib import resources
from typing import Any

from rollcage.envs.unmodified.keys import BUTTONS, KEYS

FRAME_RATE = 60


def function_in(file: str) -> str:
    """One of this package's, as an expression."""
    return f"({resources.files(__package__).joinpath(file).read_text('utf-8')})"


def events_for(keys: Collection[str]) -> dict[str, dict[str, Any]]:
    """What `send` in controls.js takes."""
    return {name: _details(name) for name in sorted(keys)}


def _details(name: str) -> dict[str, Any]:
    if name in BUTTONS:
        return {"button": BUTTONS.index(name)}
    key = KEYS[name]
    return {"key": key.key, "code": key.code, "keyCode": key.virtual_key}
