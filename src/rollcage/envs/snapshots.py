"""Copy a Python game's state, by its own hooks or by its attributes.

`copy.deepcopy` won't do: Gymnasium's and PettingZoo's games rebuild themselves from their arguments, as new games.
"""

import contextlib
import hashlib
import io
import pickle
import types
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple

from rollcage.envs.access import ObjectAccess
from rollcage.envs.game import Adapter, Game, Resetter
from rollcage.envs.generators import GENERATORS, Dice, remember_generators, remember_global_generators
from rollcage.envs.layers import own_attribute
from rollcage.envs.seats import Seat
from rollcage.spaces.game import GameSpec
from rollcage.spaces.search import Way

# These hold nothing of a match, or are restored in place.
_KEPT_TYPES = (type, types.FunctionType, types.ModuleType, GameSpec, Seat, Resetter, ObjectAccess)
_PYGAME_HANDLES = ("Surface", "Clock", "Font")


class _Snapshot(NamedTuple):
    data: bytes
    kept: list[Any]  # the objects that it refers to, and didn't copy


class GameState:
    """Copies the attributes of each wrapper and of the game, and of anything that is `also` named.

    With `use_hooks`, the outermost layer that has `get_state` and `set_state` answers for itself and for all within.
    Taking a snapshot raises an error where an attribute can't be pickled, as a physics engine's world can't.
    With `dice`, a restored game has those in place of its own random generators.
    """

    def __init__(self, env: Any, use_hooks: bool, also: Sequence[Any] = (), dice: Dice | None = None) -> None:
        layers = games_in(env)
        self._dice = dice
        self._layers = {id(each) for each in (*also, *layers)}
        self._hooked: list[Any] = []  # it, and all within
        if use_hooks:
            depth = next(index for index, layer in enumerate(layers) if _has_hooks(layer))
            self._hooked = layers[depth:]
            del layers[depth:]
        self._copied = [*also, *layers]

    def take(self) -> _Snapshot:
        own_state = self._hooked[0].get_state() if self._hooked else None
        return self._dump(([vars(each) for each in self._copied], own_state), self._dice)

    def restore(self, snapshot: _Snapshot) -> None:
        attributes, own_state = _Unpickler(snapshot).load()
        self._set_attributes(attributes)
        if self._hooked:
            self._hooked[0].set_state(own_state)

    def parts(self) -> dict[tuple[int, object], Any]:
        """All that a snapshot would copy, by its layer and its name."""
        layers = [vars(each) for each in self._copied]
        if self._hooked:
            own_state = self._hooked[0].get_state()
            layers.append(own_state if isinstance(own_state, dict) else {"": own_state})
        return {(depth, name): value for depth, layer in enumerate(layers) for name, value in layer.items()}

    def set_parts(self, parts: Mapping[tuple[int, object], Any]) -> None:
        """Those that are attributes. A game's own `get_state` gives only a copy."""
        for (depth, name), value in parts.items():
            if depth < len(self._copied):
                vars(self._copied[depth])[str(name)] = value

    def fingerprint(self, parts: Iterable[Any]) -> bytes | None:
        """The same only for equal parts. None if one is an object whose content can't be read."""
        values = list(parts)
        try:
            snapshot = self._dump(values, dice=None, shares=False)  # which objects are one and the same is an accident
        except (ValueError, RecursionError):  # one refers to itself
            snapshot = self._dump(values, dice=None)
        kinds: set[type] = set(map(type, snapshot.kept))
        is_opaque = "clone" in map(_treatment_of, kinds)
        return None if is_opaque else hashlib.blake2b(snapshot.data, digest_size=16).digest()

    def set_aside(self) -> Callable[[], None]:
        """Returns a function that gives the game its very own objects back. Restore it before it plays."""
        originals = [dict(vars(each)) for each in self._copied]
        own_state = self._dump(self._hooked[0].get_state(), dice=None) if self._hooked else None
        rewind_generators = remember_generators(self._hooked)

        def put_back() -> None:
            self._set_attributes(originals)
            rewind_generators()
            if own_state:
                self._hooked[0].set_state(_Unpickler(own_state).load())

        return put_back

    def _dump(self, value: Any, dice: Dice | None, shares: bool = True) -> _Snapshot:
        file = io.BytesIO()
        pickler = _Pickler(file, self._layers, dice)
        pickler.fast = not shares
        pickler.dump(value)
        return _Snapshot(file.getvalue(), pickler.kept)

    def _set_attributes(self, attributes: list[dict[str, Any]]) -> None:
        for each, saved in zip(self._copied, attributes, strict=True):
            vars(each).clear()
            vars(each).update(saved)


class PickledState:
    """A `Snapshotter` of a game, its adapter, its seats and the global random generators."""

    def __init__(self, adapter: Adapter, use_hooks: bool) -> None:
        self._game = GameState(adapter.env, use_hooks, also=[adapter])
        self._buffers = list(dict.fromkeys(seat.buffers for seat in adapter.seats))
        self._put_back: Callable[[], None] | None = None  # what the first restoring replaced

    def take(self) -> object:
        seats = [each.state() for each in self._buffers]
        return self._game.take(), pickle.dumps((seats, remember_global_generators()))

    def restore(self, snapshot: Any) -> None:
        game, rest = snapshot
        seats, rewind_generators = pickle.loads(rest)
        self._put_back = self._put_back or self._game.set_aside()
        self._game.restore(game)
        for buffers, saved in zip(self._buffers, seats, strict=True):
            buffers.restore(saved)
        rewind_generators()

    @staticmethod
    def bytes_in(snapshot: Any) -> int:
        game, rest = snapshot
        return len(game.data) + len(rest)

    def abandon(self) -> None:
        """Give the game its own objects back, since copies that didn't play alike may lack something for good."""
        if self._put_back:
            with contextlib.suppress(Exception):  # its hooks may be what failed
                self._put_back()


def has_hooks(env: Any) -> bool:
    return any(map(_has_hooks, games_in(env)))


def snapshotter_for(game: Game, way: Way) -> PickledState | None:
    if way == "replay":
        return None
    assert isinstance(game, Adapter)
    return PickledState(game, use_hooks=way == "hooks")


def games_in(env: Any) -> list[Any]:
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


def _cloned(index: int) -> Any:
    """The same for one of which it hands back a clone."""
    raise NotImplementedError


@cache
def _treatment_of(kind: type) -> Literal["keep", "clone", "copy"]:
    is_space = hasattr(kind, "sample") and hasattr(kind, "contains")
    is_for_drawing = kind.__module__.startswith("pygame") and kind.__name__ in _PYGAME_HANDLES
    if kind.__module__.startswith("pyspiel"):  # OpenSpiel's states are pickled as their whole history
        return "clone" if hasattr(kind, "clone") else "keep"
    return "keep" if is_space or is_for_drawing or issubclass(kind, _KEPT_TYPES) else "copy"


class _Pickler(pickle.Pickler):
    """It is asked about objects of other types than the built-in ones, so a board of plain numbers costs no call."""

    def __init__(self, file: io.BytesIO, layers: set[int], dice: Dice | None) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self.kept: list[Any] = []
        self._layers = layers
        self._dice = dice

    def reducer_override(self, obj: Any) -> Any:
        kind: type = type(obj)
        treatment = _treatment_of(kind)
        if treatment == "clone":
            self.kept.append(obj.clone())
            return _cloned, (len(self.kept) - 1,)
        if self._dice and kind in GENERATORS:
            obj = self._dice.in_place_of(obj)
        elif obj is _kept or obj is _cloned or (treatment == "copy" and id(obj) not in self._layers):
            return NotImplemented
        self.kept.append(obj)
        return _kept, (len(self.kept) - 1,)


class _Unpickler(pickle.Unpickler):
    def __init__(self, snapshot: _Snapshot) -> None:
        super().__init__(io.BytesIO(snapshot.data))
        self._kept = snapshot.kept

    def find_class(self, module: str, name: str) -> Any:
        kept = self._kept
        if module != __name__:
            return super().find_class(module, name)
        return kept.__getitem__ if name == "_kept" else lambda index: kept[index].clone()
