"""Find agents that a shared policy couldn't tell apart."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from rollcage.envs.buffers import NOBODY
from rollcage.spaces.spec import GameSpec
from rollcage.workers.tape import Tape


def look_alikes(spec: GameSpec, tapes: Sequence[Tape]) -> tuple[frozenset[int], ...]:
    """Groups of agents, by index, that decided at the same times on the same observations, in the tapes' first copy.

    An engine's agents are often copies of one scene, and spare seats have no lasting names, so neither is looked at.
    """
    if spec.endless or spec.spare_seats:
        return ()
    return tuple(group for role in range(len(spec.roles)) for group in _groups_of(spec.seats(role), role, tapes))


def _groups_of(agents: list[int], role: int, tapes: Sequence[Tape]) -> list[frozenset[int]]:
    if len(agents) < 2:
        return []
    by_history = defaultdict[tuple[bytes | None, ...], set[int]](set)
    for seat, agent in enumerate(agents):
        history = tuple(_view(tape, role, tick, seat) for tape in tapes for tick in range(tape.ticks_played[0]))
        by_history[history].add(agent)
    groups = []
    for history, group in by_history.items():
        views = set(history) - {None}
        # A few among many may each have seen nothing of note so far.
        if len(group) > 1 and (len(views) > 1 or (views and len(group) == len(agents))):
            groups.append(frozenset(group))
    return groups


def _view(tape: Tape, role: int, tick: int, column: int) -> bytes | None:
    """None if the seat isn't deciding."""
    fields = tape.fields[role]
    if fields["player"][tick, column] == NOBODY:
        return None
    leaves = (array[tick, column] for name, array in fields.items() if name.startswith("obs/"))
    return b"".join(np.asarray(leaf).tobytes() for leaf in leaves)
