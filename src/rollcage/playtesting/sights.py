"""Read what many moments showed, all at once."""

from collections.abc import Iterator, Sequence

import numpy as np

from rollcage.envs.buffers import NOBODY
from rollcage.envs.routes import JointActions
from rollcage.nets.inputs import can_leave_bounds
from rollcage.playtesting.moments import Moment
from rollcage.rollouts.bounds import first_offence, tolerated_bounds
from rollcage.spaces.game import GameSpec
from rollcage.spaces.spec import Leaf

_LARGEST_WHOLE = 4096  # values of a leaf; a larger one is pooled
_SAMPLED_SIDE = 64
_POOLED_SIDE = 12


class Sights:
    """The layout of `Moment.shown`: for each role, who decides, the masks, and then the observations."""

    def __init__(self, spec: GameSpec) -> None:
        self._spec = spec
        joint = JointActions(spec)
        fields: list[tuple[str, object, tuple[int, ...]]] = []
        self._leaves: list[tuple[int, Leaf]] = []
        for role, (codec, columns) in enumerate(zip(joint.codecs, joint.columns, strict=True)):
            leaves = spec.roles[role].observation.leaves
            fields += [(f"{role} deciding", bool, (columns,)), (f"{role} mask", bool, (columns, codec.mask_width))]
            fields += [(f"{role}/{leaf.name}", leaf.dtype, (columns, *leaf.shape)) for leaf in leaves]
            self._leaves += [(role, leaf) for leaf in leaves]
        self._dtype = np.dtype(fields)
        self._bounded = [(role, leaf, *tolerated_bounds(leaf)) for role, leaf in self._leaves if can_leave_bounds(leaf)]

    def read(self, moments: Sequence[Moment]) -> np.ndarray:
        """A record for each."""
        return np.frombuffer(b"".join([each.shown for each in moments]), self._dtype)

    @staticmethod
    def deciding(records: np.ndarray, role: int) -> np.ndarray:
        return records[f"{role} deciding"]

    @staticmethod
    def masks(records: np.ndarray, role: int) -> np.ndarray:
        return records[f"{role} mask"]

    @staticmethod
    def observations(records: np.ndarray, role: int, leaf: Leaf) -> np.ndarray:
        return records[f"{role}/{leaf.name}"]

    def features(self, records: np.ndarray) -> np.ndarray:
        """[moment, value]. An agent that waits for its turn has only an old view, which counts as zeros."""
        parts = []
        for role, leaf in self._leaves:
            values = self.observations(records, role, leaf)[:, : len(self._spec.seats(role))]
            values = _pooled(values) if leaf.size > _LARGEST_WHOLE else values.reshape(*values.shape[:2], -1)
            if len(self._spec.agents) > 1:
                values = values * self.deciding(records, role)[:, : values.shape[1], None]
            parts.append(values.reshape(len(records), -1))
        return np.concatenate(parts, axis=1, dtype=np.float32)

    def spans(self) -> np.ndarray:
        """Of each feature's declared bounds. That of a category is NaN, since its values are in no order."""
        parts = []
        for role, leaf in self._leaves:
            low, high = leaf.flat_bounds
            span = (high.astype(np.float64) - low).reshape(1, 1, *leaf.shape)
            if leaf.kind in ("discrete", "multi_discrete", "text") and leaf.size <= _LARGEST_WHOLE:
                span = np.full_like(span, np.nan)
            span = _pooled(span) if leaf.size > _LARGEST_WHOLE else span
            parts.append(np.tile(span.ravel(), len(self._spec.seats(role))))
        return np.concatenate(parts)

    def offences(self, records: np.ndarray, has_ended: bool) -> Iterator[tuple[str, int]]:
        """The first of each leaf that leaves its bounds, with its place among the records."""
        for role, leaf, low, high in self._bounded:
            is_seen = self.deciding(records, role).copy()
            is_seen[-1] |= has_ended and len(self._spec.agents) == 1
            fields = {
                "player": np.where(is_seen, 0, NOBODY),
                f"obs/{leaf.name}": self.observations(records, role, leaf),
            }
            if count := self._spec.roles[role].observation.count_of.get(leaf.name):
                fields[f"obs/{count}"] = records[f"{role}/{count}"]
            if offence := first_offence(leaf, count, low, high, fields):
                yield offence[:2]


def _pooled(values: np.ndarray) -> np.ndarray:
    """[moment, seat, …] as [moment, seat, block]: means over blocks of the two longest axes, and all of the others."""
    longest = sorted(np.argsort(values.shape[2:])[-2:] + 2)
    for axis in longest:  # a sample of a large picture's pixels will do
        values = values[(slice(None),) * axis + (slice(None, None, max(1, values.shape[axis] // _SAMPLED_SIDE)),)]
    for axis in longest:
        size = values.shape[axis]
        starts = np.unique(np.arange(_POOLED_SIDE) * size // _POOLED_SIDE)
        values = np.add.reduceat(values, starts, axis, np.float32) * (len(starts) / size)
    others = tuple(axis for axis in range(2, values.ndim) if axis not in longest)
    return values.mean(axis=others).reshape(*values.shape[:2], -1)
