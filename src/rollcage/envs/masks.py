"""Legal moves that a game gives under another name than `action_mask`."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from rollcage.envs.layers import ACTIONS, acts_alike, layers_of, own_attribute
from rollcage.errors import Mismatch
from rollcage.signatures import binding_error
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.spec import MASK_KEY

if TYPE_CHECKING:
    from rollcage.envs.seats import Seat

_LEGAL = "(legal|valid|avail|available|allowed)"
_CERTAIN = re.compile(f"(get)?({_LEGAL}(agent)?(action|move)s|({_LEGAL}(actions?|moves?)?|actions?)masks?)")
# A bare mask may hide padding or fog, and what is possible need not be legal now.
_DOUBTFUL = re.compile("(get)?((moves?)?masks?|possible(action|move)s)")
_ATTRIBUTES = ("action_mask", "mask", "legal_actions", "legal_moves", "valid_actions", "valid_moves")
_LOOKS = 2  # at a seat's first decisions: old Gym has no info until it steps


@lru_cache(1024)  # a batch asks on every step
def is_mask_name(name: Any) -> bool:
    """Whether it can mean nothing but the legal actions."""
    return _matches(_CERTAIN, name)


def mask_key(space: Any) -> str | None:
    """The part of a declared Dict that holds the legal actions."""
    parts = getattr(space, "spaces", None)
    if not isinstance(parts, Mapping):
        return None
    return MASK_KEY if MASK_KEY in parts else next(filter(is_mask_name, parts), None)


def read_legal(name: str, value: Any, codec: ActionCodec) -> np.ndarray | None:
    """A flat mask from flags or, under a name such as `legal_moves`, from the choices. None if it is neither."""
    if value is None or np.isscalar(value):
        return None
    if "mask" not in name.lower() and (listed := _from_choices(value, codec)) is not None:
        return listed
    try:
        flags = codec.read_mask(value)
    except Mismatch:
        return None
    is_flat = isinstance(value, np.ndarray) or (isinstance(value, list | tuple) and np.isscalar(value[0]))
    if is_flat and not np.isin(value, (0, 1)).all():
        return None
    return None if codec.leave_nothing(flags[None])[0] else flags


def _from_choices(value: Any, codec: ActionCodec) -> np.ndarray | None:
    """With two options, [0, 1] could be flags too. Read as choices, it rules out nothing that is legal."""
    is_list = isinstance(value, list | tuple | set | frozenset | range) or np.ndim(value) == 1
    if len(codec.counts) != 1 or not is_list:
        return None
    [low], [high] = codec.choice_leaves[0].flat_bounds
    are_choices = all(np.issubdtype(type(move), np.integer) and low <= move <= high for move in value)
    if not are_choices or not 0 < len(value) == len(set(value)):
        return None
    flags = np.zeros(codec.mask_width, bool)
    flags[[int(move - low) for move in value]] = True
    return flags


class _Candidate(NamedTuple):
    """Somewhere that may hold the legal moves."""

    title: str
    name: str
    read: Callable[[], Any]
    is_certain: bool
    runs_code: bool = False  # reading it calls a method or a property of the game


class MaskFinder:
    """A seat's `find_mask`. It looks on the first decisions, and then reads what it found or takes itself off."""

    def __init__(self, env: Any, seat: "Seat", agent: Callable[[], Any], only_warns: bool) -> None:
        self._env = env
        self._seat = seat
        self._agent = agent  # what the game calls whoever has the seat now
        self._only_warns = only_warns
        self._looks = 0
        self._found: _Candidate | None = None

    def __call__(self) -> np.ndarray | None:
        if self._found:
            return self._read(self._found)
        self._looks += 1
        if self._looks >= _LOOKS:
            self._seat.find_mask = None
        for candidate in sorted(self._candidates(), key=lambda each: not each.is_certain):
            is_usable = candidate.is_certain and not self._only_warns
            if candidate.runs_code and not is_usable:  # a call may have effects, which a hint isn't worth
                self._warn(f"{candidate.title} is named like an action mask, but isn't used.")
                return None
            try:
                flags = self._read(candidate)
            except Exception:  # the game never asked for this call, so it can't be at fault
                continue
            if flags is None:
                continue
            if not is_usable:
                self._warn(f"{candidate.title} looks like an action mask, but isn't used.")
                return None
            self._found = candidate
            self._seat.find_mask = self
            self._seat.buffers.note_repair("mask", f"{candidate.title} is used as the action mask.")
            return flags
        return None

    def _warn(self, problem: str) -> None:
        if not self._seat.buffers.masked:
            remedy = "To rule out illegal actions, return one flag per action from a method named action_masks()."
            self._seat.buffers.warn("unread mask", f"{problem} {remedy}")

    def _read(self, candidate: _Candidate) -> np.ndarray | None:
        value = candidate.read()
        if isinstance(value, Mapping) and self._agent() in value:
            value = value[self._agent()]
        return read_legal(candidate.name, value, self._seat.buffers.codec)

    def _candidates(self) -> Iterator[_Candidate]:
        seat = self._seat
        for name, array in seat.buffers.obs.items():
            if _may_be_mask(key := name.rpartition("/")[-1]):
                is_certain = is_mask_name(key) and seat.buffers.role.observation.by_name[name].list_name is None
                yield _Candidate(f"Observation '{name}'", "mask", partial(array.__getitem__, seat.column), is_certain)
        for key in filter(_may_be_mask, seat.info if isinstance(seat.info, Mapping) else ()):
            yield _Candidate(f"info['{key}']", key, partial(self._from_info, key), is_mask_name(key))
        is_same_action = True
        for layer in layers_of(self._env):
            yield from self._members(layer.env, is_same_action)
            inner = layer.inner and getattr(layer.env, layer.inner)
            is_same_action &= layer.is_wrapper and layer.changes != {ACTIONS} and acts_alike(layer.env, inner)

    def _from_info(self, key: str) -> Any:
        return self._seat.info.get(key) if isinstance(self._seat.info, Mapping) else None

    def _members(self, env: Any, is_same_action: bool) -> Iterator[_Candidate]:
        """A plain attribute may be out of date, or list every action once and for all."""
        kind: type = type(env)
        for name in _mask_members(kind):
            is_certain = is_same_action and is_mask_name(name)
            if isinstance(getattr(kind, name, None), property):
                yield _Candidate(f"The game's {name}", name, partial(getattr, env, name), is_certain, runs_code=True)
            elif not callable(member := own_attribute(env, name)):
                yield _Candidate(f"The game's {name}", name, partial(own_attribute, env, name), False)
            elif self._agent() is not None and not binding_error(member, self._agent()):
                yield _Candidate(f"The game's {name}()", name, partial(self._ask, member), is_certain, runs_code=True)
            elif not binding_error(member):
                yield _Candidate(f"The game's {name}()", name, member, is_certain, runs_code=True)

    def _ask(self, method: Callable[[Any], Any]) -> Any:
        return method(self._agent())


@cache
def _mask_members(kind: type) -> list[str]:
    return sorted({*filter(_may_be_mask, dir(kind)), *_ATTRIBUTES})


def _may_be_mask(name: Any) -> bool:
    return is_mask_name(name) or _matches(_DOUBTFUL, name)


def _matches(pattern: re.Pattern[str], name: Any) -> bool:
    is_public = isinstance(name, str) and not name.startswith("_")
    return is_public and bool(pattern.fullmatch(re.sub(r"[\s_-]", "", name.lower())))
