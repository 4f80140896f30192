"""An instance in whose matches players search."""

from collections.abc import Callable

import numpy as np

from rollcage.envs.buffers import Columns
from rollcage.envs.instance import Instance
from rollcage.envs.positions import Turn
from rollcage.errors import InputError
from rollcage.workers.messages import Job


class SearchedGame:
    """What the game raises in a search is raised again by its next step, so that it is that instance's fault alone."""

    def __init__(self, game: Instance, job: Job, columns: Columns, turns: np.ndarray, beat: Callable[[], None]) -> None:
        """It fills in its own columns of `turns`."""
        assert job.searches_by
        lookahead = game.lookahead(job.spec, job.searches_by)
        if lookahead is None:
            problem = "This policy searches, and the game's state is out of reach, as an engine's or a batch's is."
            raise InputError(f"{problem}\n  Play it in a Python game with one copy, or in a JAX game.")
        lookahead.before_step = beat
        self.note_reset = lookahead.note_reset
        self._lookahead = lookahead
        self._game = game
        self._columns = columns
        self._errors: list[BaseException] = []
        for seat, column in enumerate(range(columns.span.start, columns.span.stop)):
            turns[column] = Turn(lookahead, *divmod(seat, len(job.spec.agents)), self._errors.append)

    def step(self) -> int:
        if self._errors:
            raise self._errors[0]
        buffers = self._columns.buffers
        if buffers.actions:  # it has one copy
            mover = self._columns.span.start + int(buffers.deciding[self._columns.span].argmax())
            self._lookahead.note_move(buffers.actions[mover])
        return self._game.step()
