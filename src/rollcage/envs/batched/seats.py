"""How a batch fills the collector's arrays: every copy at once."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rollcage.envs.buffers import NOT_FINITE_AT_END, REPEATED, TERMINATED, TRUNCATED, Columns
from rollcage.errors import BadValue, Mismatch
from rollcage.spaces.spec import MASK_KEY, Arrays
from rollcage.spaces.values import LARGEST, first_bad

Infos = Callable[[int], Any] | None  # gives one copy's info; None if there are none


class BatchSeats:
    """What `Seat` is for one seat. Its arrays are [copy, agent], and one agent of a copy decides at a time."""

    def __init__(self, columns: Columns, agents: int, repeats_actions: bool) -> None:
        self.buffers = buffers = columns.buffers
        self._agents = agents
        self._may_earn_early = agents > 1 or repeats_actions  # before an episode's first move, or in parts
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
        self._is_playing = np.zeros((self.copies, agents), bool)  # inside an episode
        self.is_in_match = np.zeros(self.copies, bool)
        self._unpaid = np.zeros((self.copies, agents))  # arrived before an episode's first move, and goes to that
        self._infos: Infos = None
        # An index of each copy's seat whose turn it is.
        self._movers: tuple[Any, Any] = slice(None), 0
        self._deciding.fill(False)

    def actions(self) -> Any:
        """In the game's own structure, with a row for every copy. One that isn't deciding repeats an earlier action."""
        return self.buffers.codec.for_batch(self._rows[self._movers])

    def pay(self, rewards: np.ndarray) -> None:
        """[copy, agent]. A copy that is between matches earns nothing."""
        if not float(np.vdot(rewards, rewards)) < LARGEST * LARGEST:
            is_good = (np.abs(rewards) < LARGEST) | ~self.is_in_match[:, None]
            if not is_good.all():
                index, _ = first_bad(is_good)
                problem = f"Row {index[0]}: the reward is {rewards[index]}."
                raise BadValue(problem, "Return a finite reward; end the episode for a failure.")
        if not self._may_earn_early:
            np.copyto(self._reward, rewards, where=self._is_playing)
            return
        unpaid = self._unpaid
        np.add(unpaid, rewards, out=unpaid, where=self.is_in_match[:, None])
        has_moved = self._has_moved()
        np.add(self._reward, unpaid, out=self._reward, where=has_moved)
        unpaid[has_moved] = 0

    def end(self, copies: np.ndarray, endings: np.ndarray, final: Arrays | None, infos: Infos) -> None:
        """End the matches of these copies. `final` has a row for each. With none, the last observation is repeated."""
        buffers = self.buffers
        columns = self._end_episodes(copies, endings, final)
        if infos:
            for column in columns.tolist():
                info = infos(self._copy_of(column))
                if buffers.on_info:
                    buffers.on_info(column, info, True)
                buffers.note_numbers(column, info)

    def time_out(self, copies: np.ndarray) -> None:
        """Truncate these matches at the observations that their seats have now."""
        buffers = self.buffers
        final = None
        if self._agents == 1:
            final = {name: array[copies, 0] for name, array in self._obs.items()}
        for column in self._end_episodes(copies, np.full(len(copies), TRUNCATED), final).tolist():
            if buffers.on_time_out:
                buffers.on_time_out(column)
            if self._infos:
                buffers.note_numbers(column, self._infos(self._copy_of(column)))

    def see(
        self, shown: np.ndarray, obs: Arrays, mask: np.ndarray | None, infos: Infos, movers: np.ndarray | None = None
    ) -> None:
        """It is a turn in each copy flagged in `shown`. The rest keep what they had, so their rows may hold anything.

        The first observation after an ending begins a new episode.
        """
        buffers = self.buffers
        self._infos = infos
        if movers is None:
            is_turn = shown[:, None]
        else:
            self._movers = np.arange(self.copies), movers
            is_turn = shown[:, None] & (movers[:, None] == np.arange(self._agents))
        hidden = (~shown).nonzero()[0]
        for name, array in self._obs.items():
            self._write(array, obs[name], hidden)
        if mask is None and buffers.role.mask_leaf:
            mask = obs[MASK_KEY]
        if mask is not None and buffers.codec.mask_width:
            self._restrict(mask, shown, hidden)
        elif buffers.masked:
            self._mask[is_turn] = True
        np.copyto(self._deciding, is_turn, where=shown[:, None])
        is_new = is_turn > self._is_playing
        if np.count_nonzero(is_new):
            self._is_playing |= is_new
            self.is_in_match |= shown
            self._began[is_new] = buffers.clock
            buffers.has_beginnings = True
        if infos and buffers.on_info:
            for seat in np.flatnonzero(is_turn).tolist():
                buffers.on_info(self._first + seat, infos(seat // self._agents), False)

    def _end_episodes(self, copies: np.ndarray, endings: np.ndarray, final: Arrays | None) -> np.ndarray:
        """Returns their columns. An agent that never got to decide has no episode."""
        buffers = self.buffers
        has_moved = self._has_moved().take(copies, axis=0)
        rows, _ = has_moved.nonzero()
        columns = self._columns.take(copies, axis=0)[has_moved]
        endings = endings[rows]
        is_repeated: np.ndarray | None = np.ones(len(rows), bool) if final is None else None
        if final is not None:
            for name, array in buffers.final.items():
                array[columns] = final[name].take(rows, axis=0)
            if not buffers.looks_finite(final):
                is_repeated = self._unusable_finals(columns, endings)
        if is_repeated is not None:
            endings = np.where(is_repeated, endings | REPEATED, endings)
            for name, array in buffers.final.items():
                array[columns[is_repeated]] = buffers.obs[name][columns[is_repeated]]
        buffers.ending[columns] = endings
        buffers.has_endings = True
        self._is_playing[copies] = self.is_in_match[copies] = False
        self._deciding[copies] = False
        self._unpaid[copies] = 0
        return columns

    def _copy_of(self, column: int) -> int:
        return (column - self._first) // self._agents

    def _has_moved(self) -> np.ndarray:
        return self._is_playing & (self._began < self.buffers.clock)

    def _write(self, array: np.ndarray, values: np.ndarray, hidden: np.ndarray) -> None:
        """To every mover's seat, apart from the hidden. Putting a few rows back is quicker than picking the rest."""
        kept = array.take(hidden, axis=0) if len(hidden) else None
        array[self._movers] = values
        if kept is not None:
            array[hidden] = kept

    def _unusable_finals(self, columns: np.ndarray, endings: np.ndarray) -> np.ndarray:
        """A NaN after a termination needn't cost the last reward, since nothing bootstraps from there."""
        buffers = self.buffers
        is_bad = buffers.not_finite(buffers.final, columns)
        if is_bad.any():
            for column in columns[is_bad & (endings != TERMINATED)]:
                buffers.check_finite(buffers.final, column)
            buffers.note_repair("final", NOT_FINITE_AT_END)
        return is_bad

    def _restrict(self, mask: Any, shown: np.ndarray, hidden: np.ndarray) -> None:
        codec = self.buffers.codec
        flags = codec.read_masks(mask, self.copies)
        for copy in np.flatnonzero(shown & codec.leave_nothing(flags)):
            try:
                codec.check_legal(flags[copy])
            except Mismatch as mismatch:
                raise Mismatch(f"Row {copy}: {mismatch.problem}", mismatch.remedy) from None
        self._write(self._mask, flags, hidden)
        self.buffers.masked = True
