"""Find an action mask that a wrapper has flattened into the observation, where the copies are in other processes."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from rollcage.envs.layers import REWARDS, Stack, space_of
from rollcage.envs.masks import mask_key

_FLATTEN = "FlattenObservation"
_FILTER = "FilterObservation"


def find_flattened_mask(env: Any, width: int) -> tuple[slice | None, str | None]:
    """The mask's columns in the batch's observations or, if a mask of this width may be hidden, a warning."""
    stack = Stack(env)
    altering = [layer for layer in stack.layers[:-1] if layer.changes - {REWARDS}]
    names = [layer.name for layer in stack.remote_layers]
    if not stack.call_copies or not {_FLATTEN, _FILTER}.intersection(names):
        return None, None
    flat = space_of(stack.layers[-1].env, "observation")
    if names[0] == _FLATTEN and not altering:
        inner = _inner_space(stack.call_copies, flat)
        if key := mask_key(inner):
            return _columns_of(inner.spaces, key), None
        if _FILTER not in names and names.count(_FLATTEN) == 1:
            return None, None
    if _FILTER not in names and _count_flags(flat) < width:
        return None, None
    wrapper = _FILTER if _FILTER in names else _FLATTEN
    return None, (
        f"The batch's copies run in other processes, where an action mask under {wrapper} can't be seen. "
        f"If the game has one, leave {wrapper} out, as a Dict is read as it is, or give the game an action_masks()."
    )


def _inner_space(call_copies: Callable[..., Any], own: Any) -> Any:
    """Under each copy's outermost wrapper, which shows that space while its `own` is None.

    Fetching the inner game instead would pickle it, and a failure to would end its process.
    """
    call_copies("__setattr__", "observation_space", None)
    inner = call_copies("get_wrapper_attr", "observation_space")[0]
    call_copies("__setattr__", "observation_space", own)
    return inner


def _columns_of(parts: Mapping[str, Any], key: str) -> slice:
    from gymnasium.spaces import flatdim

    keys = list(parts)
    start = sum(flatdim(parts[earlier]) for earlier in keys[: keys.index(key)])
    return slice(start, start + flatdim(parts[key]))


def _count_flags(space: Any) -> float:
    """How many of its values may be flags, going by their bounds."""
    return np.sum((space.low == 0) & (space.high == 1)) if hasattr(space, "low") else np.inf
