"""The one pass that settles a rollout, whichever collectors played it.

While the games wait, a collector does only what the next decision needs, and leaves the rest of its tape raw.
"""

import numpy as np

from rollcage.envs.buffers import NOBODY
from rollcage.envs.rules import SHOWN, UNUSABLE
from rollcage.spaces.game import GameSpec
from rollcage.spaces.spec import Arrays, under


def settle(spec: GameSpec, roles: list[Arrays], marks: Arrays) -> None:
    """In place, on the fields of each role and those of the copies."""
    _void_after_stops(roles, marks)
    for fields in roles:
        _complete_finals(fields)
    if spec.is_solo_batch:
        marks["over"] |= roles[0]["ending"] != 0


def has_final(ending: np.ndarray) -> np.ndarray:
    """Where a raw tape holds a final observation."""
    return (ending != 0) & (ending < UNUSABLE)


def _void_after_stops(roles: list[Arrays], marks: Arrays) -> None:
    stops = marks["stop"][0]
    ticks = len(marks["over"])
    if stops.min() == ticks:
        return
    is_void = np.arange(ticks)[:, None] >= stops
    for name in ("over", "cut"):
        marks[name][is_void] = False
    for fields in roles:
        in_seats = is_void.repeat(fields["ending"].shape[1] // len(stops), axis=1)
        for name in fields.keys() & {"reward", "bonus", "ending"}:
            fields[name][in_seats] = 0
        fields["player"][1:][in_seats] = NOBODY


def _complete_finals(fields: Arrays) -> None:
    """One that was shown is the next tick's observation. For an unusable one, that of the last move stands in."""
    ending = fields["ending"]
    places = np.flatnonzero(ending >= UNUSABLE)
    if not len(places):
        return
    ticks, columns = np.divmod(places, ending.shape[1])
    flags = ending[ticks, columns]
    ending[ticks, columns] = flags % UNUSABLE
    source = ticks + (flags >= SHOWN)
    for name, obs in under("obs/", fields).items():
        fields[f"final/{name}"][ticks, columns] = obs[source, columns]
