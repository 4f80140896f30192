"""The global state that a central critic sees: the game's `state()`, or else every agent's observation side by side."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rollcage.nets.inputs import Input, Inputs, choose_inputs
from rollcage.spaces.game import GameSpec
from rollcage.spaces.spec import Arrays, Leaf, slots_in_use
from rollcage.workers.messages import Job
from rollcage.workers.tape import COPIES, Tape

_PREFIX = "@global/"
_OWNER = "@seat"  # after the name of a joined list's count: the leaf that says who saw each item


def global_state_inputs(spec: GameSpec, inputs: tuple[Inputs, ...], sees_images: bool = True) -> Inputs:
    """The extra observation leaves that `add_global_state` provides, given how each role's are stored."""
    if spec.state:
        chosen = choose_inputs(spec.state, {}, image_size=2**16).items
        if not sees_images:
            flat = {item.key: "mlp" for item in chosen if item.encoder == "image"}
            chosen = choose_inputs(spec.state, flat, image_size=2**16).items
        return Inputs(tuple(_renamed(item, _PREFIX) for item in chosen))
    items: list[Input] = []
    for role, each in enumerate(inputs):
        seats = len(spec.seats(role))
        for own in each.items:
            item = replace(own, graph=None)  # a custom encoder's graph has room for one seat
            parts = _joined(item, seats) if _is_joined(item) else [_side_by_side(item, seats)]
            items += (_renamed(part, f"{_PREFIX}{role}/") for part in parts)
    return Inputs(tuple(items))


class _View(NamedTuple):
    """One leaf of the global state, as [tick, copy, ...]."""

    before: np.ndarray  # each tick, with one more row for what follows the last
    after: np.ndarray  # each tick, but before any reset

    @classmethod
    def of(cls, fields: Arrays, name: str, ended: np.ndarray) -> "_View":
        before = fields[f"obs/{name}"]
        after = before[1:].copy()
        after[ended] = fields[f"final/{name}"][ended]
        return cls(before, after)


def add_global_state(job: Job, tape: Tape) -> None:
    """Give every seat those leaves, beside its own observation."""
    spec = job.spec
    if spec.state:
        marks = tape.fields[COPIES]
        views = {name: _View.of(marks, name, marks["over"]) for name in spec.state.by_name}
    else:
        views = _all_observations(job, tape)
    for role in range(len(spec.roles)):
        seats = len(spec.seats(role))
        for name, view in views.items():
            tape.fields[role][f"obs/{_PREFIX}{name}"] = view.before.repeat(seats, axis=1)
            tape.fields[role][f"final/{_PREFIX}{name}"] = view.after.repeat(seats, axis=1)


def _all_observations(job: Job, tape: Tape) -> dict[str, _View]:
    is_over = tape.fields[COPIES]["over"]
    copies = is_over.shape[1]
    views: dict[str, _View] = {}
    for role, inputs in enumerate(job.inputs):
        assert inputs
        fields = tape.fields[role]
        ended = fields["ending"] != 0
        # A seat that is empty when its match ends may be filled by the next match, which is no part of this one.
        is_absent = is_over.repeat(len(job.spec.seats(role)), axis=1) & ~ended
        by_seat = {}
        for item in inputs.items:
            view = _View.of(fields, item.name, ended)
            view.after[is_absent] = 0
            by_seat[item.name] = _View(*(array.reshape(len(array), copies, -1, *item.shape) for array in view))
        for key in dict.fromkeys(item.key for item in inputs.items if _is_joined(item)):
            names = [item.name for item in inputs.items if item.key == key]
            before = _join_lists({name: by_seat[name].before for name in names})
            after = _join_lists({name: by_seat[name].after for name in names})
            by_seat |= {name: _View(before[name], after[name]) for name in before}
        views |= {f"{role}/{name}": view for name, view in by_seat.items()}
    return views


def _join_lists(lists: Arrays) -> Arrays:
    """One list of all seats' items, from its count and its other leaves, which are [tick, copy, seat, ...]."""
    (count_name, counts), *leaves = lists.items()
    ticks, copies, seats = counts.shape
    capacity = leaves[0][1].shape[3]
    owners = np.broadcast_to(np.arange(seats, dtype=np.int32)[:, None], (*counts.shape, capacity))
    totals = counts.sum(axis=2, dtype=counts.dtype)
    sources = slots_in_use(counts, capacity)
    targets = slots_in_use(totals, seats * capacity)
    joined = {count_name: totals}
    for name, array in (*leaves, (count_name + _OWNER, owners)):
        joined[name] = np.zeros((ticks, copies, seats * capacity, *array.shape[4:]), array.dtype)
        joined[name][targets] = array[sources]
    return joined


def _is_joined(item: Input) -> bool:
    """The seats' lists become one, so that the critic too ignores order and padding."""
    return item.leaf.list_name is not None and item.encoder == "set"


def _joined(item: Input, seats: int) -> list[Input]:
    leaf = item.leaf
    if not leaf.is_count:
        return [replace(item, leaf=replace(leaf, shape=(seats * leaf.shape[0], *leaf.item.shape)))]
    slots = seats * int(leaf.high)
    last_seat = np.array(seats - 1.0)
    owner = Leaf(leaf.name + _OWNER, "discrete", (slots,), leaf.dtype, np.array(0.0), last_seat, leaf.list_name)
    return [replace(item, leaf=replace(leaf, high=np.array(float(slots)))), replace(item, leaf=owner)]


def _side_by_side(item: Input, seats: int) -> Input:
    leaf = replace(item.leaf, list_name=None, is_count=False)
    bounds = {} if item.shape == leaf.shape else {"low": np.min(leaf.low), "high": np.max(leaf.high)}
    return replace(item, leaf=replace(leaf, shape=(seats, *item.shape), **bounds))


def _renamed(item: Input, prefix: str) -> Input:
    leaf = item.leaf
    return replace(
        item, leaf=replace(leaf, name=prefix + leaf.name, list_name=leaf.list_name and prefix + leaf.list_name)
    )
