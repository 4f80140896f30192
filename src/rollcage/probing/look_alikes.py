"""Find agents that a shared policy couldn't tell apart."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from rollcage.data.chunks import Chunk
from rollcage.envs.buffers import NOBODY
from rollcage.probing.random_play import PlayBudget, RandomPlay
from rollcage.probing.statistics import SampleStats
from rollcage.rollouts.game import OpenGame
from rollcage.spaces.actions import ActionCodec
from rollcage.workers.tape import Tape

# What each seat of one role saw at each tick, or None where it wasn't deciding.
_Views = list[list[bytes | None]]

# The outcome shapes the network, so the clock cuts short only a very slow game.
_LONGER_PLAY = PlayBudget(ticks=512, seconds=15.0)
_TICKS = 32  # in a rollout
_NEARLY_ALWAYS = 0.95
_FEWEST_TURNS = 16
_FEWEST_TRIES = 4  # of one move by one agent
_LOG_ODDS = 12.0  # against a difference in rewards that is chance


def look_alikes(game: OpenGame, tapes: Sequence[Tape]) -> tuple[frozenset[int], ...]:
    """Groups of agents, by index. It plays for longer if, in these tapes, some that take turns had the same view.

    An engine's agents are often copies of one scene, and spare seats have no lasting names, so neither is looked at.
    """
    spec = game.spec
    if spec.endless or spec.spare_seats:
        return ()
    groups = []
    for role in range(len(spec.roles)):
        agents = spec.seats(role)
        if len(agents) > 1:
            views = _views(tapes, role, len(agents))
            found = _alike_in_turns(game, role) if _share_a_view_in_turns(views) else _alike_at_once(views)
            groups += [frozenset(agents[seat] for seat in seats) for seats in found]
    return tuple(groups)


def _views(tapes: Sequence[Tape], role: int, seats: int) -> _Views:
    """In the first copy."""
    return [
        [_view(tape, role, tick, seat) for seat in range(seats)]
        for tape in tapes
        for tick in range(tape.ticks_played[0])
    ]


def _view(tape: Tape, role: int, tick: int, column: int) -> bytes | None:
    fields = tape.fields[role]
    if fields["player"][tick, column] == NOBODY:
        return None
    return b"".join(array[tick, column].tobytes() for name, array in fields.items() if name.startswith("obs/"))


def _alike_at_once(views: _Views) -> Iterator[set[int]]:
    """Seats that decided at the same times on the same observations."""
    by_history = defaultdict[tuple[bytes | None, ...], set[int]](set)
    for seat, history in enumerate(zip(*views, strict=True)):
        by_history[history].add(seat)
    for history, seats in by_history.items():
        seen = set(history) - {None}
        # A few among many may each have seen nothing of note so far.
        if len(seats) > 1 and (len(seen) > 1 or (seen and len(by_history) == 1)):
            yield seats


def _turns(views: _Views) -> list[tuple[int, bytes]]:
    """The seat and view of each decision, in order."""
    return [(seat, view) for tick in views for seat, view in enumerate(tick) if view is not None]


def _share_a_view_in_turns(views: _Views) -> bool:
    take_turns = all(len(tick) - tick.count(None) <= 1 for tick in views)
    turns = set(_turns(views))
    return take_turns and len({view for _, view in turns}) < len(turns)


def _alike_in_turns(game: OpenGame, role: int) -> Iterator[set[int]]:
    """Meeting the same position is no reason to tell them apart: in most games, it has the same best move for all."""
    spec = game.spec
    seats = len(spec.seats(role))
    choices = len(ActionCodec(spec.roles[role].action).counts)
    faults = game.faults
    views = []
    rewards = defaultdict[bytes, defaultdict[int, list[float]]](lambda: defaultdict(list))  # by move, and then by seat
    for rollout in RandomPlay.probing(game, _TICKS, strict=False).within(_LONGER_PLAY):
        views += _views([rollout.tape], role, seats)
        for move, column, reward in _moves(rollout.chunks[role], choices):
            rewards[move][column % seats].append(reward)
        if game.faults > faults:  # so that it uses up none of the run's retries
            break
    if found := _shown_the_same(_turns(views)) | paid_differently(list(rewards.values())):
        yield found


def _shown_the_same(turns: list[tuple[int, bytes]]) -> set[int]:
    """Seats that nearly always see just what the one before them did, and those before them."""
    handovers = Counter[tuple[int, int]]()
    unchanged = Counter[tuple[int, int]]()
    for (before, earlier_view), (seat, view) in itertools.pairwise(turns):
        if seat != before:
            handovers[before, seat] += 1
            unchanged[before, seat] += view == earlier_view
    pairs = (pair for pair, count in unchanged.items() if count >= max(_FEWEST_TURNS, _NEARLY_ALWAYS * handovers[pair]))
    return {seat for pair in pairs for seat in pair}


def _moves(chunk: Chunk, choices: int) -> Iterator[tuple[bytes, int, float]]:
    """Each decision's observation and action, its column, and its reward. Of a real action, only the sign counts."""
    for time, column in np.argwhere(chunk.valid).tolist():
        action = chunk.action[time, column]
        seen = (array[time, column] for array in (*chunk.obs.values(), chunk.mask))
        parts = (*seen, action[:choices], action[choices:] > 0)
        yield b"".join(part.tobytes() for part in parts), column, float(chunk.reward[time, column])


def paid_differently(moves: Sequence[dict[int, list[float]]]) -> set[int]:
    """The seats, if what a move earns surely depends on who makes it. Each move has its rewards by seat.

    This is an analysis of variance within each move, summed into one chi-squared statistic.
    """
    seats: set[int] = set()
    statistic = 0.0
    freedom = 0
    for rewards in moves:
        by_seat = {seat: SampleStats.of(each) for seat, each in rewards.items() if len(each) >= _FEWEST_TRIES}
        whole = SampleStats.join(list(by_seat.values()))
        if len(by_seat) > 1 and math.sqrt(whole.variance) > 1e-6 * abs(whole.mean):
            statistic += (whole.squares - sum(each.squares for each in by_seat.values())) / whole.variance
            freedom += len(by_seat) - 1
            seats.update(by_seat)
    by_chance = freedom + 2 * math.sqrt(freedom * _LOG_ODDS) + 2 * _LOG_ODDS  # Laurent and Massart, 2000
    return seats if statistic > by_chance else set()
