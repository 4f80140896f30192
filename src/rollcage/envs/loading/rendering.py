"""Keep a game from opening a window that nobody asked for."""

import contextlib
import functools
import inspect
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rollcage.signatures import parameters_of, takes_keywords

RENDER_MODE = "render_mode"
WINDOW_WARNING = (
    'The game has render_mode="human", so every copy draws in a window, which holds it to the frame rate. '
    "Have its class or function take render_mode, and --set env_args.render_mode=rgb_array."
)


def windowless(factory: Callable[..., Any], defaults: Mapping[str, Any] = {}) -> dict[str, str | None]:
    """The argument that replaces a default of "human", if there is one. `defaults` are those of its registration."""
    parameter = _render_parameter(factory)
    if defaults.get(RENDER_MODE, parameter and parameter.default) != "human":
        return {}
    metadata = getattr(factory, "metadata", None)
    modes = metadata.get("render_modes", metadata.get("render.modes", ())) if isinstance(metadata, Mapping) else ()
    annotation = str(parameter.annotation) if parameter else ""
    allows_none = None in modes or "None" in annotation or "Optional" in annotation
    # Many a game asserts that its mode is among those that it lists.
    return {RENDER_MODE: "rgb_array" if "rgb_array" in modes and not allows_none else None}


@contextlib.contextmanager
def explaining(replaced: Mapping[str, str | None]) -> Iterator[None]:
    """Around the building of a game that was given these arguments by `windowless`."""
    try:
        yield
    except Exception as error:
        if replaced:
            done = f"It was given render_mode={replaced[RENDER_MODE]!r}, so that it opens no window."
            error.add_note(f"{done} If it needs one, --set env_args.render_mode=human.")
        raise


def _render_parameter(factory: Callable[..., Any]) -> inspect.Parameter | None:
    """A class may pass its keywords on to a base that declares it."""
    if isinstance(factory, functools.partial) and RENDER_MODE in factory.keywords:
        return None
    for each in getattr(factory, "__mro__", [factory]):
        parameters = parameters_of(each)
        if RENDER_MODE in parameters or not takes_keywords(parameters):
            return parameters.get(RENDER_MODE)
    return None
