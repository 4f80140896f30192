"""What an exported file says about itself. It is ASCII, and no name in it can end a line or a comment."""

import json
import math
from collections.abc import Iterator, Mapping

import numpy as np

from rollcage import __version__
from rollcage.export.step import PolicyStep
from rollcage.spaces.actions import NO_BOUND
from rollcage.spaces.spec import Leaf, encodable

SIGNATURE = "exported by Rollcage"  # by this a later export knows that it may replace the file
_MOST_LISTED = 32


def quoted(key: str | int) -> str:
    """A literal that reads the same in JSON, JavaScript and GDScript."""
    return json.dumps(encodable(key) if isinstance(key, str) else key)


def title(step: PolicyStep) -> str:
    return f"Policy {quoted(step.origin.name)} after {step.origin.steps:,} steps, {SIGNATURE} {__version__}."


def first_action(step: PolicyStep) -> int:
    """Of a policy with one choice: the action that its first option stands for."""
    return int(step.codec.choice_leaves[0].flat_bounds[0][0])


def way_of_acting(step: PolicyStep) -> str:
    return "It takes the likeliest action." if step.is_greedy else "It samples its actions."


def left_to_the_game(step: PolicyStep) -> Iterator[str]:
    """What stood between the policy and the game in training, and isn't in the file."""
    if step.origin.wrappers:
        yield "It was trained through these wrappers, innermost first, which the file leaves out."
        yield "The game must first do to its observations and actions what they did:"
        yield from (f"  {wrapper}" for wrapper in step.origin.wrappers)
    if step.origin.action_repeat:
        yield f"In training, each action was held for {step.origin.action_repeat} ticks of the game."
    if step.origin.real_time:
        yield f"In training, it acted {step.origin.real_time:g} times a second."


def describe(
    step: PolicyStep,
    observations: Mapping[str, str],
    actions: Mapping[str, str],
    has_mask: bool = True,
    is_padded: bool = True,
) -> Iterator[str]:
    """The policy's inputs and outputs. The mappings say how the caller refers to each leaf.

    `is_padded` is for a file that takes a list as its count and slots.
    """
    yield way_of_acting(step)
    yield from left_to_the_game(step)
    yield "Observation:"
    for name, label in observations.items():
        leaf = step.role.observation.by_name[name]
        yield f"  {label}: {_observed(leaf, is_padded)}{_purpose(step, leaf)}"
    if capacity := step.role.observation.capacity:
        if is_padded:
            yield "  Put a list's items in its first slots, and zeros in the rest."
        if step.drops_items:
            drop = "Drop" if is_padded else "It drops"
            yield f"  It was trained on lists that were cut short. {drop} any item past {capacity}."
        else:
            yield f"  A list of more than {capacity} is refused. For longer ones, export with a higher --max-items."
    yield "Action:"
    for name, label in actions.items():
        yield f"  {label}: {_contents(step.role.action.by_name[name])}"
    if len(names := step.origin.action_names) <= _MOST_LISTED:
        yield from (f"    {first_action(step) + option}: {quoted(name)}" for option, name in enumerate(names))
    if has_mask and step.codec.mask_width:
        yield f"Mask: {step.codec.mask_width} flags, one for each option, set where it is legal."
        for leaf in step.codec.choice_leaves:
            yield f"  {leaf.counts.sum()} for {actions[leaf.name]}"
        if step.takes_mask:
            yield "  The policy was trained with a mask, and refuses to act without one."
    if step.state:
        yield "The policy remembers earlier steps, so each agent needs its own state, cleared between episodes."


def _observed(leaf: Leaf, is_padded: bool) -> str:
    if leaf.is_count and is_padded:
        return f"how many items the list {quoted(leaf.list_name or '')} has, from 0 to {leaf.high:g}"
    if leaf.is_count:
        return f"a list of up to {leaf.high:g} items"
    if leaf.has_slots:
        item = _observed(leaf.item, is_padded)
        return f"{leaf.shape[0]} slots, each {item}" if is_padded else item
    if leaf.is_text:
        form = "the UTF-8 bytes of a string, and then zeros" if is_padded else "a string"
        return f"{form}, of which {leaf.size} bytes are read"
    return _contents(leaf)


def _contents(leaf: Leaf) -> str:
    """Such as "3 x 4 numbers from -1 to 1"."""
    noun = "number" if leaf.dtype.kind == "f" else "whole number"
    if leaf.dtype.kind == "b":
        noun = "flag"
    sides = " x ".join(map(str, leaf.shape))
    text = f"a list of {sides} {noun}{'s' if leaf.size > 1 else ''}" if leaf.shape else f"a {noun}"
    low = float(np.min(leaf.low))
    high = float(np.max(leaf.high))
    if leaf.dtype.kind != "b" and math.fabs(low) < NO_BOUND and math.fabs(high) < NO_BOUND:
        text += f" from {low:g} to {high:g}"
    return text


def _purpose(step: PolicyStep, leaf: Leaf) -> str:
    if leaf.name == step.mask_leaf:
        return ", which masks the actions"
    return "" if leaf.name in step.obs_names else ", which the policy ignores"
