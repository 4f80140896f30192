"""A rollout as it happened, tick by tick, in arrays that can live in shared memory.

Each role has these fields, with axes [tick, column]. A column is one seat of one copy.

    obs/<leaf>, mask, player, seed   before the tick; one more row holds what follows the last tick
    action, extras/<name>            the decision, where `player` names one
    reward, bonus, ending            what reached the seat during the tick, whether or not it moved
    final/<leaf>                     the last observation, where `ending` is set

`raw/<leaf>` is stored like a leaf. The fields under COPIES have one column per copy: `over` marks the end of a match,
`cut` one that ended for lasting too long, `fresh` a copy that began anew with this tape, and `stop` counts its good
ticks. Nothing after `stop` means anything. `settling.py` completes what a collector leaves raw.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from rollcage.data.chunks import INFO
from rollcage.envs.buffers import NOBODY
from rollcage.envs.statistics import Statistic
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.spec import Arrays
from rollcage.workers.messages import GameInfo, Job, Timing
from rollcage.workers.settling import has_final, settle

COPIES = -1
_ALIGNMENT = 64
_INFO_FIELDS = {"infos": f"obs/{INFO}", "final infos": f"final/{INFO}"}


class TapeField(NamedTuple):
    """One array of a tape."""

    shape: tuple[int, ...]
    dtype: DTypeLike

    @property
    def padded_bytes(self) -> int:
        return (math.prod(self.shape) * np.dtype(self.dtype).itemsize // _ALIGNMENT + 1) * _ALIGNMENT


TapeLayout = dict[int, dict[str, TapeField]]  # by role, or COPIES, and then by name


class JournalEntry(NamedTuple):
    """A part of a rollout that has no fixed size. A journal lists them beside the arrays."""

    kind: str  # infos, final infos, numbers, unmoved, frame or statistics
    tick: int
    role: int
    values: Any  # by column, except for the last two


class TapePart(NamedTuple):
    """One collector's share of a rollout."""

    fields: dict[int, Arrays]
    journal: list[JournalEntry]


@dataclass
class Tape:
    """The tapes of all collectors, joined, in memory that the trainer may keep."""

    fields: dict[int, Arrays]
    numbers: dict[tuple[int, int, int], dict[str, float]] = field(default_factory=dict)  # by role, tick and column
    # Likewise: the reward and the player of a seat whose match ended before its first move.
    unmoved: dict[tuple[int, int, int], tuple[float, int]] = field(default_factory=dict)
    frames: list[np.ndarray] = field(default_factory=list)
    statistics: list[tuple[str, Statistic]] = field(default_factory=list)  # the game's own
    timing: Timing = field(default_factory=Timing)  # of the average collector
    game_info: GameInfo = field(default_factory=GameInfo)

    @property
    def ticks_played(self) -> np.ndarray:
        """By each copy, before any fault."""
        return self.fields[COPIES]["stop"][0]


def layout_of(job: Job, copies: int) -> TapeLayout:
    layout = {role: _role_fields(job, role, copies * len(job.spec.seats(role))) for role in range(len(job.spec.roles))}
    state = job.spec.state.leaves if job.keep_state and job.spec.state else ()
    layout[COPIES] = _observation_fields(
        {leaf.name: TapeField(leaf.shape, leaf.dtype) for leaf in state}, job.ticks, copies
    )
    layout[COPIES] |= {
        "over": TapeField((job.ticks, copies), bool),
        "cut": TapeField((job.ticks, copies), bool),
        "fresh": TapeField((1, copies), bool),
        "stop": TapeField((1, copies), np.int64),
    }
    return layout


def size_of(layout: TapeLayout) -> int:
    return sum(each.padded_bytes for fields in layout.values() for each in fields.values())


def lay_out(layout: TapeLayout, buffer: Any = None) -> dict[int, Arrays]:
    """Arrays over a buffer of `size_of(layout)` bytes, or over new zeros."""
    buffer = np.zeros(size_of(layout), np.uint8) if buffer is None else buffer
    offset = 0
    arrays: dict[int, Arrays] = {}
    for role, fields in layout.items():
        for name, each in fields.items():
            arrays.setdefault(role, {})[name] = np.ndarray(each.shape, each.dtype, buffer, offset)
            offset += each.padded_bytes
    return arrays


def blank(layout: TapeLayout) -> TapePart:
    """The tape of a collector that played nothing."""
    arrays = lay_out(layout)
    for role in arrays.keys() - {COPIES}:
        arrays[role]["player"].fill(NOBODY)
    return TapePart(arrays, [])


def join(job: Job, parts: Sequence[TapePart], timing: Timing, game_info: GameInfo) -> Tape:
    """Copy collectors' tapes into one, in order, and settle it."""
    fields: dict[int, Arrays] = {}
    for role, first in parts[0].fields.items():
        names = [name for name in first if not name.startswith("final/")]
        fields[role] = {name: np.concatenate([part.fields[role][name] for part in parts], axis=1) for name in names}
        _join_finals(fields[role], finals_in(role, fields[role]), [part.fields[role] for part in parts])
    settle(job.spec, [fields[role] for role in range(len(job.spec.roles))], fields[COPIES])
    tape = Tape(fields, timing=timing, game_info=game_info)
    _read_journals(job, tape, parts)
    return tape


def finals_in(role: int, fields: Arrays) -> np.ndarray:
    """The places at which a collector has written one."""
    return fields["over"] if role == COPIES else has_final(fields["ending"])


def _join_finals(joined: Arrays, is_final: np.ndarray, parts: list[Arrays]) -> None:
    """Copy only the finals that are set: the others' pages then stay untouched, and cost no memory."""
    names = [name for name in parts[0] if name.startswith("final/")]
    if not names:
        return
    for name in names:
        like = parts[0][name]
        joined[name] = np.zeros((*is_final.shape, *like.shape[2:]), like.dtype)
    start = 0
    for part in parts:
        width = part[names[0]].shape[1]
        ticks, columns = np.divmod(np.flatnonzero(is_final[:, start : start + width]), width)
        for name in names:
            joined[name][ticks, start + columns] = part[name][ticks, columns]
        start += width


def _read_journals(job: Job, tape: Tape, parts: Sequence[TapePart]) -> None:
    roles = range(len(job.spec.roles))
    if job.keep_infos:
        for role in roles:
            for name in _INFO_FIELDS.values():
                tape.fields[role][name] = np.empty(tape.fields[role]["player"].shape, object)
    first_column = dict.fromkeys(roles, 0)  # of each part in turn
    for part in parts:
        for kind, tick, role, values in part.journal:
            if kind == "frame":
                tape.frames.append(values)
                continue
            if kind == "statistics":
                tape.statistics += values.items()
                continue
            for own_column, value in values.items():
                column = first_column[role] + own_column
                if kind == "numbers":
                    tape.numbers[role, tick, column] = value
                elif kind == "unmoved":
                    tape.unmoved[role, tick, column] = value
                else:
                    tape.fields[role][_INFO_FIELDS[kind]][tick, column] = value
        for role in roles:
            first_column[role] += part.fields[role]["player"].shape[1]


def _role_fields(job: Job, role: int, columns: int) -> dict[str, TapeField]:
    ticks = job.ticks
    spaces = job.spec.roles[role]
    codec = ActionCodec(spaces.action)
    leaves = {leaf.name: TapeField(leaf.shape, leaf.dtype) for leaf in spaces.observation.leaves}
    if inputs := job.inputs[role]:
        for item in inputs.changed:
            if job.keep_raw:
                leaves[f"raw/{item.name}"] = leaves[item.name]
            leaves[item.name] = leaves[item.name]._replace(shape=item.shape)
    fields = _observation_fields(leaves, ticks, columns) | {
        "mask": TapeField((ticks + 1, columns, codec.mask_width), bool),
        "player": TapeField((ticks + 1, columns), np.int16),
        "action": TapeField((ticks, columns, codec.width), np.float32),
        "reward": TapeField((ticks, columns), np.float64),
        "ending": TapeField((ticks, columns), np.uint8),
    }
    for name, width in _extra_widths(job, role).items():
        fields[f"extras/{name}"] = TapeField((ticks, columns, width), np.float32)
    if job.keeps_seeds:
        fields["seed"] = TapeField((ticks + 1, columns, 2), np.int64)
    if job.shaping_key:
        fields["bonus"] = TapeField((ticks, columns), np.float64)
    return fields


def _extra_widths(job: Job, role: int) -> dict[str, int]:
    """Room for the widest of the role's learners."""
    widths: dict[str, int] = {}
    for player in job.players:
        if player.role == role and player.learns:
            for name, width in player.actor.extras.items():
                widths[name] = max(width, widths.get(name, 0))
    return widths


def _observation_fields(leaves: dict[str, TapeField], ticks: int, columns: int) -> dict[str, TapeField]:
    fields = {}
    for name, leaf in leaves.items():
        fields[f"obs/{name}"] = TapeField((ticks + 1, columns, *leaf.shape), leaf.dtype)
        fields[f"final/{name}"] = TapeField((ticks, columns, *leaf.shape), leaf.dtype)
    return fields
