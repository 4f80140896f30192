"""How a batch writes to the collector's arrays: every copy at once."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rollcage.envs.buffers import Columns
from rollcage.spaces.spec import MASK_KEY, Arrays

Infos = Callable[[int], Any] | None  # gives one copy's info; None if there are none
NO_COPIES = np.zeros(0, np.int64)


class BatchSeats:
    """What `Seat` is for one seat. Its arrays are [copy, agent], and one agent of a copy decides at a time."""

    def __init__(self, columns: Columns, agents: int, repeats_actions: bool) -> None:
        self.buffers = buffers = columns.buffers
        self._agents = agents
        self._may_earn_early = agents > 1 or repeats_actions  # before an episode's first move
        self._first = columns.span.start

        def own(array: np.ndarray) -> np.ndarray:
            return array[columns.span].reshape(-1, agents, *array.shape[1:])

        self.copies = (columns.span.stop - columns.span.start) // agents
        self._obs = {name: own(array) for name, array in buffers.obs.items()}
        self._columns = own(np.arange(columns.span.stop))
        self._rows = own(buffers.rows)
        self._mask = buffers.mask[columns.span].reshape(self.copies, agents, buffers.codec.mask_width)
        self._deciding = own(buffers.deciding)
        self._began = own(buffers.began)
        self._reward = own(buffers.reward)
        self._is_playing = own(buffers.playing)
        self.is_in_match = np.zeros(self.copies, bool)
        self._unpaid = own(buffers.unpaid)
        self._infos: Infos = None
        self.everyone = np.ones(self.copies, bool)
        self._is_full = False  # every seat is deciding, so a tick that ends nothing changes only what they see
        # An index of each copy's seat whose turn it is.
        self._movers: tuple[Any, Any] = slice(None), 0
        buffers.leave(columns.span)

    def actions(self) -> Any:
        """In the game's own structure, with a row for every copy. One that isn't deciding repeats an earlier action."""
        return self.buffers.codec.for_batch(self._rows[self._movers])

    def pay(self, rewards: np.ndarray) -> None:
        """[copy, agent]. A copy that is between matches earns nothing."""
        if self._is_full and not self._may_earn_early:
            self._reward += rewards
            return
        has_moved = self._is_playing
        if self._may_earn_early:
            has_moved = self.buffers.has_moved(self._columns)
            np.add(self._unpaid, rewards, out=self._unpaid, where=self.is_in_match[:, None] > has_moved)
            self.buffers.has_unpaid = True
        np.add(self._reward, rewards, out=self._reward, where=has_moved)

    def end(self, copies: np.ndarray, endings: np.ndarray, final: Arrays | None, infos: Infos) -> None:
        """End the matches of these copies. `final` has a row for each. With none, the last observation is repeated."""
        buffers = self.buffers
        seats = columns = self._columns.take(copies, axis=0).ravel()
        rows: slice | np.ndarray = slice(None)
        if self._may_earn_early:  # only then can a match end before a seat has moved
            has_moved = buffers.has_moved(seats)
            rows = has_moved.nonzero()[0] // self._agents
            columns = seats[has_moved]
        for name, array in (final or {}).items():
            buffers.final[name][columns] = array[rows]
        buffers.ending[columns] = endings[rows]
        if final is None:
            buffers.repeat_observations(columns)
        buffers.has_endings = True
        buffers.leave(seats)
        self._leave_matches(copies)
        if infos:
            for column in columns.tolist():
                buffers.note_last_info(column, infos(self._copy_of(column)))

    def time_out(self, copies: np.ndarray) -> None:
        ended = self.buffers.time_out(self._columns[copies].ravel())
        self._leave_matches(copies)
        if self._infos:
            for column in ended.tolist():
                self.buffers.note_numbers(column, self._infos(self._copy_of(column)))

    def see(
        self, shown: np.ndarray, obs: Arrays, mask: np.ndarray | None, infos: Infos, movers: np.ndarray | None = None
    ) -> None:
        """It is a turn in each copy flagged in `shown`. The rest keep what they had, so their rows may hold anything.

        The first observation after an ending begins a new episode.
        """
        buffers = self.buffers
        self._infos = infos
        is_all_shown = shown is self.everyone
        if movers is None:
            is_turn = shown[:, None]
        else:
            self._movers = np.arange(self.copies), movers
            is_turn = shown[:, None] & (movers[:, None] == np.arange(self._agents))
        hidden = NO_COPIES if is_all_shown else (~shown).nonzero()[0]
        for name, array in self._obs.items():
            self._write(array, obs[name], hidden)
        if mask is None and buffers.role.mask_leaf:
            mask = obs[MASK_KEY]
        if mask is not None and buffers.codec.mask_width:
            self._write(self._mask, buffers.codec.read_masks(mask, self.copies), hidden)
            buffers.masked = True
        elif buffers.masked:
            self._mask[is_turn] = True
        if not self._is_full:
            self._give_turns(shown, is_turn)
            self._is_full = is_all_shown and self._agents == 1
        if infos and buffers.on_info:
            for seat in np.flatnonzero(is_turn).tolist():
                buffers.on_info(self._first + seat, infos(seat // self._agents), False)

    def _give_turns(self, shown: np.ndarray, is_turn: np.ndarray) -> None:
        if self._agents == 1:  # whose turn nobody else can take
            self._deciding |= is_turn
        else:
            np.copyto(self._deciding, is_turn, where=shown[:, None])
        is_new = is_turn > self._is_playing
        if np.count_nonzero(is_new):
            self._is_playing |= is_new
            self.is_in_match |= shown
            self._began[is_new] = self.buffers.clock
            self.buffers.has_beginnings = True

    def _leave_matches(self, copies: np.ndarray) -> None:
        self._is_full = False
        self.is_in_match[copies] = False
        if self._may_earn_early:
            self._unpaid[copies] = 0

    def _copy_of(self, column: int) -> int:
        return (column - self._first) // self._agents

    def _write(self, array: np.ndarray, values: np.ndarray, hidden: np.ndarray) -> None:
        """To every mover's seat, apart from the hidden. Putting a few rows back is quicker than picking the rest."""
        kept = array.take(hidden, axis=0) if len(hidden) else None
        array[self._movers] = values
        if kept is not None:
            array[hidden] = kept
