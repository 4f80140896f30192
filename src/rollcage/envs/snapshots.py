"""Copy a Python game's state, by its own hooks or by its attributes.

`copy.deepcopy` won't do: Gymnasium's and PettingZoo's games rebuild themselves from their arguments, as new games.
"""

import io
import pickle
import random
import types
from typing import Any, Literal, NamedTuple

import numpy as np

from rollcage.envs.access import ObjectAccess
from rollcage.envs.game import Adapter, Game, Resetter
from rollcage.envs.layers import own_attribute
from rollcage.envs.seats import Seat
from rollcage.spaces.spec import GameSpec

Way = Literal["hooks", "attributes", "replay"]

# These hold nothing of a match, or are restored in place.
_KEPT_TYPES = (type, types.FunctionType, types.ModuleType, GameSpec, Seat, Resetter, ObjectAccess)
_PYGAME_HANDLES = ("Surface", "Clock", "Font")


class _Snapshot(NamedTuple):
    data: bytes
    kept: list[Any]  # the objects that it refers to, and didn't copy


class PickledState:
    """A `Snapshotter` of the attributes of the adapter, of each wrapper and of the game.

    With `use_hooks`, the outermost layer that has `get_state` and `set_state` answers for itself and for all within.
    Taking one raises an error where an attribute can't be pickled, as a physics engine's world can't.
    """

    def __init__(self, adapter: Adapter, use_hooks: bool) -> None:
        layers = _games_in(adapter.env)
        self._adapter = adapter
        self._layers = {id(each) for each in (adapter, *layers)}
        self._hooked = None
        if use_hooks:
            depth = next(index for index, layer in enumerate(layers) if _has_hooks(layer))
            self._hooked = layers[depth]
            del layers[depth:]
        self._copied = [adapter, *layers]
        self._originals: list[dict[str, Any]] = []  # the attributes that the first restoring replaced
        self._buffers = list(dict.fromkeys(seat.buffers for seat in adapter.seats))

    @staticmethod
    def has_hooks(adapter: Adapter) -> bool:
        return any(map(_has_hooks, _games_in(adapter.env)))

    def take(self) -> _Snapshot:
        attributes = [vars(each) for each in self._copied]
        own_state = self._hooked.get_state() if self._hooked is not None else None
        seats = [each.state() for each in self._buffers]
        file = io.BytesIO()
        pickler = _Pickler(file, self._layers)
        pickler.dump((attributes, own_state, seats, random.getstate(), np.random.get_state()))
        return _Snapshot(file.getvalue(), pickler.kept)

    def restore(self, snapshot: Any) -> None:
        attributes, own_state, seats, python_generator, numpy_generator = _Unpickler(snapshot).load()
        self._originals = self._originals or [dict(vars(each)) for each in self._copied]
        self._set_attributes(attributes)
        if self._hooked is not None:
            self._hooked.set_state(own_state)
        for buffers, saved in zip(self._buffers, seats, strict=True):
            buffers.restore(saved)
        random.setstate(python_generator)
        np.random.set_state(numpy_generator)

    def abandon(self) -> None:
        """Give the game its own objects back, since copies that didn't play alike may lack something for good."""
        if self._originals:
            self._set_attributes(self._originals)

    def _set_attributes(self, attributes: list[dict[str, Any]]) -> None:
        for each, saved in zip(self._copied, attributes, strict=True):
            vars(each).clear()
            vars(each).update(saved)


def snapshotter_for(game: Game, way: Way) -> PickledState | None:
    if way == "replay":
        return None
    assert isinstance(game, Adapter)
    return PickledState(game, use_hooks=way == "hooks")


def _games_in(env: Any) -> list[Any]:
    """From the outside in: it, and whatever it holds that can be reset and stepped, under any name."""
    games = [env]
    for game in games:
        for value in getattr(game, "__dict__", {}).values():
            is_game = hasattr(type(value), "reset") and hasattr(type(value), "step")
            if is_game and not any(value is known for known in games):
                games.append(value)
    return games


def _has_hooks(layer: Any) -> bool:
    return all(callable(own_attribute(layer, name)) for name in ("get_state", "set_state"))


def _kept(index: int) -> Any:
    """Stands in a pickle for an object that `_Unpickler` hands back as it is."""
    raise NotImplementedError


class _Pickler(pickle.Pickler):
    """It is asked about objects of other types than the built-in ones, so a board of plain numbers costs no call."""

    def __init__(self, file: io.BytesIO, layers: set[int]) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.kept: list[Any] = []
        self._layers = layers

    def reducer_override(self, obj: Any) -> Any:
        kind = type(obj)
        is_space = hasattr(kind, "sample") and hasattr(kind, "contains")
        is_for_drawing = kind.__module__.startswith("pygame") and kind.__name__ in _PYGAME_HANDLES
        if obj is _kept or not (is_space or is_for_drawing or id(obj) in self._layers or isinstance(obj, _KEPT_TYPES)):
            return NotImplemented
        self.kept.append(obj)
        return _kept, (len(self.kept) - 1,)


class _Unpickler(pickle.Unpickler):
    def __init__(self, snapshot: _Snapshot) -> None:
        super().__init__(io.BytesIO(snapshot.data))
        self._kept = snapshot.kept

    def find_class(self, module: str, name: str) -> Any:
        return self._kept.__getitem__ if (module, name) == (__name__, "_kept") else super().find_class(module, name)
