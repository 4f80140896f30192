"""A worker's first instance, lent to functions that step it themselves, from call to call."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rollcage.envs.instance import Instance
from rollcage.spaces.game import BatchTraits
from rollcage.workers.heartbeat import Heartbeat


@dataclass
class Bench:
    """Whoever steps the game keeps the heartbeat going."""

    game: Instance
    heartbeat: Heartbeat
    relaunch: Callable[[int, BatchTraits | None], Instance]  # closes the game, and builds it with a seed
    kept: Any = None  # for the next call
