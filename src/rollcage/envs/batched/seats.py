"""How a batch writes to the collector's arrays: every copy at once."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rollcage.envs.buffers import Columns
from rollcage.envs.rules import SHOWN, TERMINATED, TRUNCATED
from rollcage.spaces.spec import MASK_KEY, Arrays

Infos = Callable[[int], Any] | None  # gives one copy's info; None if there are none


class BatchView(NamedTuple):
    """What a batch shows, with a row for every copy."""

    obs: Any
    infos: Infos = None
    mask: Any = None
    movers: np.ndarray | None = None  # in a game of turns, the agent that `obs` is for
    is_live: np.ndarray | None = None  # where a row may stand empty


class BatchSeats:
    """What `Seat` is for one seat. Its arrays are by seat, and one agent of a copy decides at a time.

    Copies are given as flags. A usual step writes whole arrays, which is several times quicker than picking rows.
    """

    def __init__(self, columns: Columns, agents: int, repeats_actions: bool) -> None:
        self.buffers = buffers = columns.buffers
        self._span = span = columns.span
        self._agents = agents
        self._may_earn_early = agents > 1 or repeats_actions  # before an episode's first move
        self.copies = (span.stop - span.start) // agents
        self._obs = {name: array[span] for name, array in buffers.obs.items()}
        self._rows = buffers.rows[span]
        self._mask = buffers.mask[span]
        self._deciding = buffers.deciding[span]
        self._began = buffers.began[span]
        self._reward = buffers.reward[span]
        self._ending = buffers.ending[span]
        self._is_playing = buffers.playing[span]
        self._unpaid = buffers.unpaid[span]
        self._infos: Infos = None
        self.everyone = np.ones(self.copies, bool)
        self.is_in_match = ~self.everyone  # replaced, and never changed, so that it can be `everyone` itself
        self._movers: slice | np.ndarray = slice(0, None, agents)  # each copy's seat whose turn it is

    def leave(self) -> None:
        """Before the whole batch is reset."""
        self.buffers.keep_finals()
        self.buffers.leave(self._span)
        self.is_in_match = ~self.everyone

    def actions(self) -> Any:
        """In the game's own structure, with a row for every copy. That of one that isn't deciding means nothing."""
        return self.buffers.codec.for_batch(self._rows[self._movers])

    def pay(self, rewards: np.ndarray) -> None:
        """By seat. A copy that is between matches earns nothing."""
        if self._may_earn_early:
            has_moved = self.buffers.has_moved(self._span)
            np.add(self._unpaid, rewards, out=self._unpaid, where=self._by_seat(self.is_in_match) > has_moved)
            self.buffers.has_unpaid = True
            np.add(self._reward, rewards, out=self._reward, where=has_moved)
        elif self.is_in_match is self.everyone:
            self._reward += rewards
        else:
            np.copyto(self._reward, rewards, where=self.is_in_match)

    def end(self, copies: np.ndarray, terminated: np.ndarray, infos: Infos, is_shown: bool) -> None:
        """End their matches. The final observations are shown to `see` next, or else given to `set_finals`."""
        buffers = self.buffers
        seats = ended = self._by_seat(copies)
        if self._may_earn_early:  # only then can a match end before a seat has moved
            ended = seats & buffers.has_moved(self._span)
            self._unpaid[seats] = 0
        shown = SHOWN if is_shown else 0
        self._ending[ended] = TRUNCATED | shown
        self._ending[ended & self._by_seat(terminated)] = TERMINATED | shown
        buffers.shows_finals |= is_shown
        self._is_playing[seats] = False
        self.is_in_match = self.is_in_match > copies
        if infos:
            for seat in ended.nonzero()[0].tolist():
                buffers.note_last_info(self._span.start + seat, infos(seat // self._agents))

    def set_finals(self, copies: np.ndarray, final: Arrays | None) -> None:
        """For copies that have just ended, by index, with a row for each. None repeats the last observation."""
        buffers = self.buffers
        columns = self._columns_of(copies)
        has_ended = buffers.ending[columns] != 0
        columns = columns[has_ended]
        buffers.has_finals = True
        if final is None:
            buffers.repeat_observations(columns)
            return
        rows = has_ended.nonzero()[0] // self._agents
        for name, array in final.items():
            buffers.final[name][columns] = array[rows]

    def time_out(self, copies: np.ndarray) -> None:
        ended = self.buffers.time_out(self._columns_of(copies.nonzero()[0]))
        self._unpaid[self._by_seat(copies)] = 0
        self.is_in_match = self.is_in_match > copies
        if self._infos:
            for column in ended.tolist():
                self.buffers.note_numbers(column, self._infos((column - self._span.start) // self._agents))

    def see(self, copies: np.ndarray, obs: Arrays, view: BatchView) -> None:
        """Take a view of the whole batch, in which only these copies have a turn."""
        self._take_movers(view)
        for name, array in obs.items():
            self._obs[name][self._movers] = array
        self._give_turns(copies)
        self._read_rest(copies, obs, view)

    def see_some(self, copies: np.ndarray, obs: Arrays, view: BatchView) -> None:
        """Take a view of these copies alone, which have been reset. The others keep what they had."""
        self._take_movers(view)
        seats = self._seats_to_move(copies)
        for name, array in obs.items():
            self._obs[name][seats] = array[copies]
        self._give_turns(copies | self.is_in_match)
        self._read_rest(copies, obs, view)

    def _take_movers(self, view: BatchView) -> None:
        if view.movers is not None and self._agents > 1:
            self._movers = np.arange(self.copies) * self._agents + view.movers

    def _give_turns(self, copies: np.ndarray) -> None:
        """The first after an ending begins a new episode."""
        if self._agents > 1:
            self._deciding.fill(False)
        elif copies is self.is_in_match:  # as they were
            return
        self._deciding[self._movers] = self.is_in_match = copies
        is_new = self._deciding > self._is_playing
        if np.count_nonzero(is_new):
            self._is_playing |= is_new
            self._began[is_new] = self.buffers.clock
            self.buffers.has_beginnings = True

    def _read_rest(self, copies: np.ndarray, obs: Arrays, view: BatchView) -> None:
        """Masks and infos. A copy with no turn keeps its mask, since the view's may allow nothing."""
        buffers = self.buffers
        mask = obs[MASK_KEY] if view.mask is None and buffers.role.mask_leaf else view.mask
        if mask is not None and buffers.codec.mask_width:
            masks = buffers.codec.read_masks(mask, self.copies)
            if copies is self.everyone:
                self._mask[self._movers] = masks
            else:
                self._mask[self._seats_to_move(copies)] = masks[copies]
            buffers.masked = True
        elif buffers.masked:
            self._mask[self._seats_to_move(copies)] = True
        self._infos = infos = view.infos
        if infos and buffers.on_info:
            for seat in self._seats_to_move(copies).tolist():
                buffers.on_info(self._span.start + seat, infos(seat // self._agents), False)

    def _seats_to_move(self, copies: np.ndarray) -> np.ndarray:
        return np.arange(len(self._deciding))[self._movers][copies]

    def _by_seat(self, flags: np.ndarray) -> np.ndarray:
        return flags if self._agents == 1 else flags.repeat(self._agents)

    def _columns_of(self, copies: np.ndarray) -> np.ndarray:
        """From indices of copies."""
        return (copies[:, None] * self._agents + np.arange(self._agents)).ravel() + self._span.start
