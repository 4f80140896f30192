"""What the collector asks of a game, however many copies it holds, and that contract for a game with one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol

import numpy as np

from rollcage.envs.access import Access
from rollcage.envs.buffers import Columns
from rollcage.envs.game import Adapter, Game
from rollcage.envs.lookahead import PythonLookahead
from rollcage.envs.positions import Lookahead
from rollcage.envs.repeat import step_repeatedly
from rollcage.envs.seats import Seat
from rollcage.spaces.game import GameSpec
from rollcage.spaces.search import Way

_THE_COPY = np.zeros(1, np.int64)


class Instance(Protocol):
    """One built game. Its copies step in one call and fail together, and each plays matches of its own.

    It reads actions from its columns of the `SeatBuffers`, and writes back what came of them. Copies are numbered
    from 0 within it.
    """

    spec: GameSpec

    @property
    def dialect(self) -> str:
        """Its API, as that has turned out to be in play."""

    @property
    def environment(self) -> object:
        """The user's own object, where there is one."""

    @property
    def access(self) -> Access:
        """To the game's own methods and attributes."""

    @property
    def takes_seeds(self) -> bool:
        """Whether `restart` does."""

    @property
    def spaces(self) -> Sequence[Any]:
        """The game's own space objects, whose generators it may draw from."""

    @property
    def restarts_itself(self) -> bool:
        """Whether only a match that was cut needs `restart`."""

    @property
    def step(self) -> Callable[[], int]:
        """Send the actions. Returns how many matches ended; in an endless game none ever does."""

    def with_spare_seats(self, spec: GameSpec, max_agents: int | None) -> GameSpec | None:
        """The run's spec, with room for any agents that come and go. None if its agents can't."""

    def lookahead(self, spec: GameSpec, way: Way) -> Lookahead | None:
        """To try moves in its matches. None if its state is out of reach."""

    def sit(self, spec: GameSpec, columns: Sequence[Columns]) -> None:
        """Take these columns, one entry for each role of the run's spec. `reset` comes next."""

    def reset(self, seed: int) -> None:
        """Begin a match in every copy."""

    def finished(self) -> np.ndarray:
        """The copies whose matches ended in the last step."""

    def cut(self, copies: np.ndarray) -> np.ndarray:
        """Truncate their matches where they stand. Returns those that were in one."""

    def restart(self, seed: int | None) -> None:
        """Begin the next match in the copies that have finished or been cut. A batch takes no seed here."""

    def state(self) -> Any:
        """Only called when the spec has a state."""

    def render(self) -> Any:
        """Of its first copy."""

    def close(self) -> None: ...


class OneCopy:
    """The `Instance` of a `Game`, to which it gives a `Seat` for each column."""

    restarts_itself = False

    def __init__(self, game: Game, action_repeat: int = 1) -> None:
        self.game = game
        self.spec = game.spec
        self.environment = game.environment
        self.access = game.access
        self.spaces = game.spaces
        self.with_spare_seats = game.with_spare_seats
        # Not a method of ours, which would cost a call on every step.
        self.step: Callable[[], bool] = (
            game.step if action_repeat == 1 else partial(step_repeatedly, game, action_repeat)
        )

    @property
    def dialect(self) -> str:
        return self.game.dialect

    @property
    def takes_seeds(self) -> bool:
        return self.game.takes_seeds

    def lookahead(self, spec: GameSpec, way: Way) -> Lookahead | None:
        if not isinstance(self.game, Adapter):
            return None
        return PythonLookahead(self.game.env, spec.roles[0], len(spec.agents), way)

    def sit(self, spec: GameSpec, columns: Sequence[Columns]) -> None:
        free = [iter(range(each.span.start, each.span.stop)) for each in columns]
        agents = zip(spec.agents, spec.role_of, strict=True)
        self.game.sit(spec, [Seat(columns[role].buffers, next(free[role]), agent) for agent, role in agents])

    def reset(self, seed: int | None) -> None:
        for seat in self.game.seats:
            buffers = seat.buffers
            if buffers.has_unpaid and seat.unpaid:
                text = f"Agent '{seat.agent}' was paid outside any episode of its own; that reward is lost."
                buffers.warn(text, text)
                seat.forfeit()
            buffers.leave(seat.column)
        self.game.reset(seed)

    def finished(self) -> np.ndarray:
        return _THE_COPY

    def cut(self, copies: np.ndarray) -> np.ndarray:
        self.game.before_cut()
        for seat in self.game.seats:
            if len(seat.buffers.time_out(np.array([seat.column]))):
                seat.buffers.note_numbers(seat.column, seat.info)
        return copies

    def restart(self, seed: int | None) -> None:
        self.reset(seed)

    def state(self) -> Any:
        return self.game.state()

    def render(self) -> Any:
        return self.game.render()

    def close(self) -> None:
        self.game.close()
