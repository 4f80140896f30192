"""What a game showed at one tick, and the means to come back to it."""

from typing import NamedTuple

from rollcage.envs.routes import Route


class Moment(NamedTuple):
    """What a reset or a step led to."""

    shown: bytes  # as `Sights` reads it
    digest: int  # of that
    rewards: list[float]  # by column, role after role
    ending: int  # of the match: 0, TERMINATED or TRUNCATED
    is_win: bool
    level: str | None
    position: tuple[float, ...] | None


class Saved(NamedTuple):
    """A state to come back to."""

    route: Route
    moment: Moment
    snapshot: object  # None where the way back is a replay
