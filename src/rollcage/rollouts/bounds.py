"""Notice observations outside their declared bounds, a whole tape at a time."""

import numpy as np

from rollcage.envs.buffers import NOBODY
from rollcage.errors import Mismatch
from rollcage.nets.inputs import can_leave_bounds
from rollcage.spaces.spec import Arrays, Leaf, slots_in_use
from rollcage.workers.messages import Job
from rollcage.workers.tape import Tape

_ROUNDINGS = 4  # a normalised vector, for one, can be this many float32 steps too long


class BoundsWatch:
    """Applies `out_of_bounds`. With "clip" it has nothing to do, because clipping is part of the policy."""

    def __init__(self, job: Job, out_of_bounds: str, game: str, reported: set[tuple[int, str]]) -> None:
        """`reported` has the role and key of each offence so far, in any job. It adds to that."""
        self._reported = reported
        self._spec = job.spec
        self._stops = out_of_bounds == "stop"
        self._game = game
        altered = [{item.name for item in inputs.changed} if inputs else set() for inputs in job.inputs]
        self._watched = {
            (index, leaf): tolerated_bounds(leaf)
            for index, role in enumerate(job.spec.roles)
            for leaf in role.observation.leaves
            if out_of_bounds != "clip" and can_leave_bounds(leaf) and leaf.name not in altered[index]
        }

    def check(self, tape: Tape) -> list[str]:
        """A warning for the first offence of each key, which then isn't watched again."""
        warnings = []
        for (role, leaf), (low, high) in self._watched.items():
            is_reported = (role, leaf.name) in self._reported
            count = self._spec.roles[role].observation.count_of.get(leaf.name)
            if is_reported or not (offence := first_offence(leaf, count, low, high, tape.fields[role])):
                continue
            problem, _, column = offence
            if self._stops:
                where = f"{self._game}, copy {column // len(self._spec.seats(role))}"
                raise Mismatch(problem, "Widen the bounds, or set out_of_bounds to 'warn' or 'clip'.", where)
            self._reported.add((role, leaf.name))
            warnings.append(f"{problem} Such values are kept; out_of_bounds can clip them or stop instead.")
        return warnings


def first_offence(
    leaf: Leaf, count: str | None, low: np.ndarray, high: np.ndarray, fields: Arrays
) -> tuple[str, int, int] | None:
    """What it was, with its tick and its column. `count` names the leaf that tells a list's items from its padding."""
    values = fields[f"obs/{leaf.name}"]
    if (values.min(axis=0) >= low).all() and (values.max(axis=0) <= high).all():
        return None
    is_seated = fields["player"] != NOBODY
    outside = ((values < low) | (values > high)).reshape(*is_seated.shape, -1) & is_seated[..., None]
    if count:
        outside &= slots_in_use(fields[f"obs/{count}"], leaf.shape[0]).repeat(leaf.item.size, axis=-1)
    if not outside.any():
        return None
    tick, column, flat = np.argwhere(outside)[0]
    index = [int(axis) for axis in np.unravel_index(flat, leaf.shape)]
    bounds = ", ".join(f"{bound[flat]:g}" for bound in leaf.flat_bounds)
    value = values[tick, column].ravel()[flat]
    return f"Observation '{leaf.name}'{index or ''} is {value!s}, outside its bounds [{bounds}].", int(tick), column


def tolerated_bounds(leaf: Leaf) -> tuple[np.ndarray, np.ndarray]:
    """Wider by what rounding can add. Engines compute in float32, whatever type a game declares."""
    if leaf.dtype.kind != "f":
        return leaf.low, leaf.high
    error = _ROUNDINGS * float(np.finfo(np.float32).eps)
    with np.errstate(over="ignore"):
        scale = np.minimum(leaf.high - leaf.low, 1)  # for a bound near 0, such as that of 1 - cos(x)
        low = leaf.low - error * np.maximum(np.abs(leaf.low), scale)
        high = leaf.high + error * np.maximum(np.abs(leaf.high), scale)
        return low.astype(leaf.dtype), high.astype(leaf.dtype)  # as the game would round them
