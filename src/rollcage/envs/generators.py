"""Random generators that the copies in one process share. Sharing them changes a copy's play, and does no harm."""

import inspect
import pickle
import random
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

_Restore = Callable[[], object]
GENERATORS = frozenset({random.Random, np.random.RandomState, np.random.Generator})


def seed_global_generators(seed: int) -> None:
    """Many games draw from `random` or `numpy.random`, and ignore the seed that they are given."""
    random.seed(seed)
    np.random.seed(seed)


def remember_global_generators() -> _Restore:
    """Returns a function that takes them back to where they are now. It can be pickled."""
    return partial(_set_global_generators, random.getstate(), np.random.get_state())


def _set_global_generators(python: Any, numpy: Any) -> None:
    random.setstate(python)
    np.random.set_state(numpy)


def remember_generators(owners: Sequence[Any]) -> _Restore:
    """The same for those among these objects' attributes."""
    restorers = list(filter(None, map(_remember_state, generators_of(owners))))
    return lambda: [restore() for restore in restorers]


class Dice:
    """All that a game may draw from while moves are tried in it, so that no search sees what the match will draw."""

    def __init__(self, layers: Sequence[Any]) -> None:
        self._layers = layers
        self._stand_ins: dict[type, Any] = {}

    def in_place_of(self, generator: Any) -> Any:
        """For a copy of the game. It reaches generators at any depth, and spares copying them."""
        kind = type(generator)
        if kind not in self._stand_ins:
            self._stand_ins[kind] = np.random.default_rng(0) if kind is np.random.Generator else kind(0)
        return self._stand_ins[kind]

    def seed(self, seed: int, spaces: Sequence[Any]) -> None:
        Seeder(is_needed=True).seed(spaces, seed)
        generators = {id(each): each for each in (*self._stand_ins.values(), *generators_of(self._layers))}
        for offset, generator in enumerate(generators.values(), 1):
            if type(generator) is np.random.Generator:
                generator.bit_generator.state = type(generator.bit_generator)(seed + offset).state
            else:
                generator.seed(seed + offset)


class Seeder:
    """Seeds what the copies in a collector may draw from besides their own generators: the global ones, and spaces'.

    That takes longer than a short episode, so between matches it is done only once a game is seen to draw from them.
    """

    def __init__(self, is_needed: bool) -> None:
        self.is_needed = is_needed
        self._spaces: dict[int, Any] = {}  # by id, since copies may share them
        self._as_seeded = b""

    def seed(self, spaces: Sequence[Any], seed: int) -> None:
        seed_global_generators(seed)
        for offset, space in enumerate(spaces):
            if callable(reseed := getattr(space, "seed", None)):
                reseed(seed + offset)

    def watch(self, spaces: Sequence[Any]) -> None:
        """Just after seeding them."""
        if not self.is_needed:
            self._spaces |= {id(part): part for space in spaces for part in _spaces_in(space)}
            self._as_seeded = self._states()

    def look(self) -> None:
        self.is_needed = self.is_needed or self._states() != self._as_seeded

    def _states(self) -> bytes:
        generators = (_stored_attribute(space, "_np_random") for space in self._spaces.values())
        of_spaces = [each.bit_generator.state if hasattr(each, "bit_generator") else each for each in generators]
        return pickle.dumps((random.getstate(), np.random.get_state(), of_spaces))


class PrivateGenerators:
    """Gives one copy its own state of each shared generator, by swapping those states in for each of its calls."""

    def __init__(self, env: object) -> None:
        self._env = env
        self._restorers = self._remember()

    def call(self, method: Callable[..., Any], *args: Any) -> Any:
        for restore in self._restorers:
            restore()
        try:
            return method(*args)
        finally:
            self._restorers = self._remember()

    def _remember(self) -> list[_Restore]:
        restorers = [remember_global_generators()]
        if torch := sys.modules.get("torch"):
            restorers.append(partial(torch.set_rng_state, torch.get_rng_state()))
        for owner, name, value in _shared_values(self._env):
            if restore := _remember_state(value):
                restorers.append(partial(setattr, owner, name, value))  # seeding may replace it
                restorers.append(restore)
        return restorers


def generators_of(owners: Sequence[Any]) -> list[Any]:
    return [value for owner in owners for value in getattr(owner, "__dict__", {}).values() if type(value) in GENERATORS]


def _remember_state(value: object) -> _Restore | None:
    """None for anything but a generator."""
    if type(value) is random.Random:
        return partial(value.setstate, value.getstate())
    if type(value) is np.random.RandomState:
        return partial(value.set_state, value.get_state())
    if type(value) is np.random.Generator:
        return partial(setattr, value.bit_generator, "state", value.bit_generator.state)
    return None


def _shared_values(env: object) -> Iterator[tuple[object, str, object]]:
    """Owner, name and value, wherever games keep a generator that isn't their own: a class, its module, or a space."""
    for kind in type(env).__mro__:
        module = sys.modules.get(kind.__module__)
        for owner in (kind, module) if module else (kind,):
            for name, value in list(vars(owner).items()):
                yield owner, name, value
    for name in ("observation_space", "action_space", "observation_spaces", "action_spaces"):
        for space in _spaces_in(_stored_attribute(env, name)):
            yield space, "_np_random", _stored_attribute(space, "_np_random")


def _stored_attribute(owner: object, name: str) -> Any:
    """Runs none of the game's code. `inspect.getattr_static` would build its `__dict__`, which slows every step."""
    if inspect.isdatadescriptor(getattr(type(owner), name, None)):
        return None
    try:
        return object.__getattribute__(owner, name)
    except AttributeError:
        return None


def _spaces_in(declared: Any) -> Iterator[Any]:
    if hasattr(declared, "sample"):
        yield declared
    parts = getattr(declared, "spaces", declared)
    if isinstance(parts, Mapping):
        parts = list(parts.values())
    if isinstance(parts, tuple | list):
        for part in parts:
            yield from _spaces_in(part)
