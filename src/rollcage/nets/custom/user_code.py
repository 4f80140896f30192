"""What capturing needs of a user's encoder, whichever library it is written for, and how it is refused."""

import contextlib
import sys
import traceback
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from rollcage.errors import InputError, shortened
from rollcage.nets.graph import Shape
from rollcage.nets.layers import Array
from rollcage.spaces.spec import Arrays

_LIBRARIES = ("rollcage", "jax", "flax", "torch")
_STANDARD_LIBRARY = Path(contextlib.__file__).parent
_MOST_FRAMES = 4


class UserEncoder(Protocol):
    """For one shape of input. `weights` are in the order of `parameters`."""

    name: str
    parameters: dict[str, Shape]  # by path

    def draw(self, seed: int) -> Arrays:
        """The first parameters."""

    def in_jax(self, weights: Sequence[Array], x: Array) -> Array:
        """For tracing, on one row."""

    def as_written(self, weights: Sequence[np.ndarray], x: np.ndarray) -> Array:
        """What the user's own code gives for a batch."""

    def origin_of(self, equations: Iterable[Any]) -> str:
        """Where in the user's code the first of these lines of a jaxpr comes from."""


def refusal(name: str, problem: str, *lines: str) -> InputError:
    return InputError("\n  ".join([f"The encoder {name} {problem}.", *filter(None, lines)]))


@contextlib.contextmanager
def running(name: str, when: str, remedy: str = "Mend that, and train again.") -> Iterator[None]:
    """An error in the user's code is shown with their lines alone."""
    try:
        yield
    except InputError as error:
        error.__notes__ = []  # JAX adds one about a traceback, which nobody is shown
        raise
    except Exception as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if is_users(frame.filename)]
        lines = [f"at {frame.filename}:{frame.lineno}: {frame.line}" for frame in frames[-_MOST_FRAMES:]]
        message = shortened(str(error).strip().partition("\n")[0], 500)
        raise refusal(name, f"failed {when}", *lines, f"{type(error).__name__}: {message}", remedy) from None


def is_users(file: str) -> bool:
    path = Path(file)
    libraries = (folder for name in _LIBRARIES if name in sys.modules for folder in sys.modules[name].__path__)
    return not (
        file.startswith("<frozen") or path.parent == _STANDARD_LIBRARY or any(map(path.is_relative_to, libraries))
    )
