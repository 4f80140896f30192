"""Turn tapes, which have a row for every tick, into chunks, which have a row for every decision."""

import numpy as np

from rollcage.data.chunks import Chunk, Pieces, as_rows
from rollcage.envs.buffers import NOBODY
from rollcage.runs.matches import MatchSeed
from rollcage.spaces.game import GameSpec
from rollcage.spaces.spec import Arrays, under
from rollcage.workers.tape import COPIES, Tape

_PADDING = {"player": NOBODY, "mask": True}

MatchEnd = tuple[int, int]  # the copy and the id of a match that has ended


class Chunker:
    """Numbers the matches, and keeps what spans tapes."""

    def __init__(self, spec: GameSpec, copies: int, next_match: int = 0) -> None:
        self.next_match = next_match
        self._spec = spec
        self._matches = np.zeros(copies, np.int64)  # under way in each copy
        self._roles = [_RoleChunker(role, copies, len(spec.seats(role))) for role in range(len(spec.roles))]

    @property
    def oldest_match(self) -> int:
        """Every match with a lower id is over."""
        if not self._spec.endless:
            return int(self._matches.min())
        return min(int(role.matches[role.is_open].min(initial=self.next_match)) for role in self._roles)

    def vacant(self, chunks: list[Chunk]) -> set[tuple[int, str]]:
        """The copy and agent of each seat that had no episode in the latest chunks."""
        seats = set()
        for chunk, role in zip(chunks, self._roles, strict=True):
            agents = self._spec.seats(chunk.role)
            for column in np.flatnonzero(~(chunk.valid.any(axis=0) | role.is_open | role.is_waiting)).tolist():
                copy, seat = divmod(column, len(agents))
                seats.add((copy, self._spec.agents[agents[seat]]))
        return seats

    def read(self, tape: Tape) -> tuple[list[Chunk], list[MatchEnd]]:
        """A chunk for each role, and the matches that ended."""
        marks = tape.fields[COPIES]
        matches = self._number(np.concatenate([marks["fresh"], marks["over"]]), self._matches)
        self._matches = matches[-1]
        chunks = [role.read(tape, matches[:-1]) for role in self._roles]
        if self._spec.endless:
            finished = self._number_each_episode(chunks)
        else:
            ticks, copies = np.divmod(np.flatnonzero(marks["over"]), matches.shape[1])
            finished = list(zip(copies.tolist(), matches[ticks, copies].tolist(), strict=True))
        for chunk, role in zip(chunks, self._roles, strict=True):
            if role.seeds is not None:
                rows = chunk.pieces.start, chunk.pieces.seat
                seeds = map(MatchSeed._make, role.seeds[rows].tolist())
                chunk.seeds = dict(zip(chunk.match[rows].tolist(), seeds, strict=True))
        return chunks, finished

    def _number_each_episode(self, chunks: list[Chunk]) -> list[MatchEnd]:
        """In an endless game, each is a match of its own."""
        finished: list[MatchEnd] = []
        for chunk, role in zip(chunks, self._roles, strict=True):
            chunk.match = self._number(chunk.first, role.matches)
            role.matches = chunk.match[-1]
            times, seats = np.nonzero(chunk.ending)
            finished += zip((seats // role.seats_per_copy).tolist(), chunk.match[times, seats].tolist(), strict=True)
        return finished

    def _number(self, starts: np.ndarray, current: np.ndarray) -> np.ndarray:
        """Give each start a new id, and carry it down its column."""
        count = int(np.count_nonzero(starts))
        ids = np.zeros(starts.shape, np.int64)
        ids[0] = current
        ids[starts] = np.arange(self.next_match, self.next_match + count)
        self.next_match += count
        return np.maximum.accumulate(ids, out=ids)


class _RoleChunker:
    """For each seat of one role: whether an episode is open, and a move whose outcome hasn't come yet."""

    def __init__(self, role: int, copies: int, seats_per_copy: int) -> None:
        seats = copies * seats_per_copy
        self.seats_per_copy = seats_per_copy
        self.matches = np.zeros(seats, np.int64)  # in an endless game
        self.seeds: np.ndarray | None = None  # [time, seat, 2], of the last chunk
        self._role = role
        self.is_open = np.zeros(seats, bool)
        self._lengths = np.zeros(seats, np.int64)  # of the open episodes
        self.is_waiting = np.zeros(seats, bool)  # its last move is in `_held`, until its next observation comes
        self._held: Arrays = {}

    def read(self, tape: Tape, matches: np.ndarray) -> Chunk:
        fields = tape.fields[self._role]
        is_fresh = tape.fields[COPIES]["fresh"][0].repeat(self.seats_per_copy)
        stop = tape.ticks_played.repeat(self.seats_per_copy)
        abandoned = is_fresh & self.is_open
        self.is_open &= ~is_fresh
        self.is_waiting &= ~is_fresh

        ticks, seats = fields["ending"].shape
        rows = {name: array[:ticks] for name, array in fields.items() if not name.startswith("final/")}
        rows["match"] = matches.repeat(self.seats_per_copy, axis=1) if self.seats_per_copy > 1 else matches
        tick = np.arange(ticks)[:, None]
        decided = (rows["player"] != NOBODY) & (tick < stop)
        decides_next = fields["player"][stop, np.arange(seats)] != NOBODY
        if decided.all() and decides_next.all() and not self.is_waiting.any():  # the usual case needs no copying
            end_tick = tick.repeat(seats, axis=1)
        else:
            rows, end_tick = self._compact(rows, decided, decides_next)

        self.seeds = rows.get("seed")
        valid = rows["player"] != NOBODY
        first = np.concatenate([~self.is_open[None], rows["ending"][:-1] != 0]) & valid
        pieces = Pieces.cut(valid, first, rows["ending"], self._lengths)
        last = pieces.is_last_of_seat
        moved = pieces.seat[last]
        self.is_open[moved] = pieces.ending[last] == 0
        self._lengths[moved] = pieces.episode_length[last]
        return Chunk(
            self._role,
            obs=under("obs/", rows),
            mask=rows["mask"],
            action=rows["action"],
            extras=under("extras/", rows),
            reward=rows["reward"],
            bonus=rows.get("bonus"),
            player=rows["player"],
            match=rows["match"],
            first=first,
            ending=rows["ending"],
            pieces=pieces,
            after=self._observations_after(pieces, fields, stop, end_tick),
            abandoned=abandoned,
            numbers=self._numbers(pieces, tape, end_tick) if tape.numbers else {},
        )

    def _observations_after(self, pieces: Pieces, fields: Arrays, stop: np.ndarray, end_tick: np.ndarray) -> Arrays:
        """The final one if the episode is over; else that of a held move; else what the seat sees at the tape's end."""
        is_over = pieces.is_over
        is_held = ~is_over & self.is_waiting[pieces.seat]
        final_at = end_tick[pieces.last_rows][is_over], pieces.seat[is_over]
        after = {}
        for name, obs in under("obs/", fields).items():
            after[name] = obs[stop[pieces.seat], pieces.seat]
            after[name][is_over] = fields[f"final/{name}"][final_at]
            if self._held:
                after[name][is_held] = self._held[f"obs/{name}"][pieces.seat[is_held]]
        return after

    def _numbers(self, pieces: Pieces, tape: Tape, end_tick: np.ndarray) -> dict[tuple[int, int], dict[str, float]]:
        over = pieces[pieces.is_over]
        numbers = {}
        for time, seat in zip(over.end.tolist(), over.seat.tolist(), strict=True):
            if found := tape.numbers.get((self._role, int(end_tick[time, seat]), seat)):
                numbers[time, seat] = found
        return numbers

    def _compact(self, rows: Arrays, decided: np.ndarray, decides_next: np.ndarray) -> tuple[Arrays, np.ndarray]:
        """Close the gaps between each seat's decisions, and credit what happened in a gap to the decision before it.

        Also returns the tick at which each row's episode ended.
        """
        ticks, seats = decided.shape
        latest = decided.cumsum(axis=0) + self.is_waiting - 1  # [tick, seat]: the row of its latest decision
        target = (latest * seats + np.arange(seats)).ravel()  # the same among flat rows; negative if there is none
        source = np.full(ticks * seats, -1)
        moves = np.flatnonzero(decided)
        source[target[moves]] = moves
        padding = np.flatnonzero(source < 0)
        packed = {}
        for name, array in rows.items():
            if name in ("reward", "bonus"):
                flat = np.bincount(target + seats, array.ravel(), (ticks + 1) * seats)[seats:]
            elif name == "ending":
                flat = np.zeros(ticks * seats, array.dtype)
            else:
                flat = as_rows(array).take(source, axis=0)
                flat[padding] = _PADDING.get(name, 0)
            packed[name] = flat.reshape(array.shape)
        for name, array in self._held.items():
            earned = packed[name][0, self.is_waiting] if name in ("reward", "bonus") else None
            held = array[self.is_waiting]
            packed[name][0, self.is_waiting] = held if earned is None else held + earned

        ends = np.flatnonzero(rows["ending"])
        ends = ends[target[ends] >= 0]
        packed["ending"].ravel()[target[ends]] = rows["ending"].ravel()[ends]
        end_tick = np.zeros(ticks * seats, np.int64)
        end_tick[target[ends]] = ends // seats
        self._hold_unanswered_moves(packed, latest[-1], decides_next)
        return packed, end_tick.reshape(ticks, seats)

    def _hold_unanswered_moves(self, packed: Arrays, last: np.ndarray, decides_next: np.ndarray) -> None:
        """More reward may reach a seat before its next turn, so its last move goes into a later chunk."""
        seats = np.arange(len(last))
        waiting = (last >= 0) & ~decides_next & (packed["ending"][last, seats] == 0)
        self.is_waiting = waiting
        self._held = {name: array[last, seats] for name, array in packed.items()} if waiting.any() else {}
        packed["player"][last[waiting], seats[waiting]] = NOBODY
        packed["reward"][last[waiting], seats[waiting]] = 0
