"""The positions of a match that people can go back to."""

import copy
from collections import deque
from typing import NamedTuple

from rollcage.watching.frames import AgentFrame
from rollcage.watching.live import LiveGame
from rollcage.watching.play.matches import Progress
from rollcage.workers.rewinding import MOST_SAVED


class Position(NamedTuple):
    """This process's side of it. The worker keeps the game's, and the players'."""

    live: LiveGame
    progress: Progress
    seen: dict[int, AgentFrame | None]  # by each person


class History:
    """Each position is the one just before a person's move."""

    def __init__(self) -> None:
        self._positions = deque[Position](maxlen=MOST_SAVED)

    def __bool__(self) -> bool:
        return bool(self._positions)

    def clear(self) -> None:
        self._positions.clear()

    def save(self, position: Position) -> bool:
        """False after a fault, which has ended the match."""
        live = position.live
        game = live.evaluator.game
        job = game.supervisor.job
        outlasting = live.evaluator, live.spec, game.events, game.supervisor, job, job.spec
        self._positions.append(copy.deepcopy(position, {id(each): each for each in outlasting}))
        return game.calls.save_match()

    def go_back(self) -> Position | None:
        """To the last. None if the game didn't come back to it, which has ended the match."""
        position = self._positions.pop()
        return position if position.live.evaluator.game.calls.restore_match(position.progress.steps) else None
