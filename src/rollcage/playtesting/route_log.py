"""The route that a worker is on, in shared memory, so that it outlives a crash or a hang."""

import ctypes
from typing import Any

import numpy as np

from rollcage.envs.buffers import LONGEST_LABEL
from rollcage.envs.routes import Route
from rollcage.runs.replays import MOST_NUMBERS

_MOST_STEPS = 100_000


class _Header(ctypes.Structure):
    seed: int
    steps: int  # the one under way too
    digest: int  # of what was shown before that one
    level: bytes

    _fields_ = (
        ("seed", ctypes.c_int64),
        ("steps", ctypes.c_int64),
        ("digest", ctypes.c_int64),
        ("level", ctypes.c_char * (4 * LONGEST_LABEL)),
    )


LOG_BYTES = ctypes.sizeof(_Header) + 4 * MOST_NUMBERS


class RouteLog:
    """Over a buffer of LOG_BYTES."""

    def __init__(self, buffer: Any, width: int) -> None:
        self.header = _Header.from_buffer(buffer)
        shape = min(_MOST_STEPS, MOST_NUMBERS // width), width
        self.actions = np.ndarray(shape, np.float32, buffer, ctypes.sizeof(_Header))

    @property
    def level(self) -> str | None:
        return self.header.level.decode(errors="replace") or None

    def route(self) -> Route:
        return Route(self.header.seed, self.actions[: self.header.steps].copy())

    def put(self, route: Route) -> None:
        self.header.seed = route.seed
        self.header.steps = route.steps
        self.actions[: route.steps] = route.actions
