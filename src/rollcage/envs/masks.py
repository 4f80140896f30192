"""Notice legal moves that a game lists under a name that we don't read."""

import contextlib
import inspect
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from rollcage.envs.seats import Seat
from rollcage.errors import Mismatch
from rollcage.spaces.actions import ActionCodec

_MOVES = "(legal|valid|avail|available|allowed|possible)(agent)?(action|move)s?"
_MASK_NAME = re.compile(f"(get)?({_MOVES}(masks?)?|(legal|valid|actions?|moves?)?masks?)")
_LEGAL = "(legal|valid|avail|available|allowed)"
_CERTAIN = re.compile(f"(get)?({_LEGAL}(agent)?(action|move)s|({_LEGAL}(actions?|moves?)?|actions?)masks?)")


@lru_cache(1024)  # a batch asks on every step
def is_mask_name(name: Any) -> bool:
    """Whether it can mean nothing but the legal actions."""
    return _is_mask_name(name) and bool(_CERTAIN.fullmatch(_letters(name)))


def unread_mask_in_play(seat: Seat) -> str | None:
    """A warning if the seat's observation or `info` seems to hold a mask."""
    buffers = seat.buffers
    for name, array in buffers.obs.items():
        last_key = name.rpartition("/")[-1]
        if _is_mask_name(last_key) and _is_flags(array[seat.column], buffers.codec):
            return _warning(f"Observation '{name}'", "name that key 'action_mask', at the top of the observation")
    if isinstance(seat.info, Mapping):
        for key, value in seat.info.items():
            if _is_mask_name(key) and _lists_moves(key, value, buffers.codec):
                return _warning(f"info['{key}']", "give one flag per action in info['action_mask']")
    return None


def unread_mask_of_game(env: Any, seat: Seat, agent: Any) -> str | None:
    """A warning if a method or an attribute seems to give this agent's mask."""
    for layer in _layers(env):
        for name in filter(_is_mask_name, _attribute_names(type(layer))):
            with contextlib.suppress(Exception):  # the game never asked for this call, so it can't be at fault
                value = getattr(layer, name)
                title = f"The game's {name}"
                if callable(value):
                    title += "()"
                    value = _answer(value, agent)
                if isinstance(value, Mapping) and agent in value:
                    value = value[agent]
                if _lists_moves(name, value, seat.buffers.codec):
                    return _warning(title, "return one flag per action from a method named action_masks()")
    return None


def _warning(what: str, remedy: str) -> str:
    return f"{what} looks like an action mask, but isn't used as one. To rule out illegal actions, {remedy}."


def _layers(env: Any) -> Iterator[Any]:
    yield env
    if (inner := getattr(env, "unwrapped", env)) is not env:
        yield inner


def _attribute_names(kind: type) -> list[str]:
    """The class's own names, and those that its methods use.

    `dir` on the game itself would build its `__dict__`, which slows every later use of its attributes.
    """
    names = set(dir(kind))
    for base in kind.__mro__:
        for method in filter(inspect.isfunction, vars(base).values()):
            names.update(method.__code__.co_names)
    return sorted(names)


def _answer(method: Any, agent: Any) -> Any:
    try:
        return method()
    except TypeError:
        return method(agent)


def _is_mask_name(name: Any) -> bool:
    return isinstance(name, str) and not name.startswith("_") and bool(_MASK_NAME.fullmatch(_letters(name)))


def _letters(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower())


def _lists_moves(name: str, value: Any, codec: ActionCodec) -> bool:
    """As flags or, under a name such as `legal_moves`, as the choices themselves."""
    if _is_flags(value, codec):
        return True
    if "mask" in name.lower() or len(codec.counts) != 1:
        return False
    if not isinstance(value, list | tuple | set | np.ndarray):
        return False
    if isinstance(value, np.ndarray) and value.ndim != 1:
        return False
    lows, highs = codec.choice_leaves[0].flat_bounds
    are_choices = all(isinstance(move, int | np.integer) and lows[0] <= move <= highs[0] for move in value)
    return are_choices and 0 < len(value) == len(set(value))


def _is_flags(value: Any, codec: ActionCodec) -> bool:
    try:
        flags = codec.read_mask(value)
    except Mismatch:
        return False
    is_flat = isinstance(value, np.ndarray) or (isinstance(value, list | tuple) and np.isscalar(value[0]))
    if is_flat and not np.isin(value, (0, 1)).all():
        return False
    return value is not None and bool(flags.any())
