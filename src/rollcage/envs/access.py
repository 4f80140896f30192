"""Reach the methods and attributes of a built game, through its wrappers, whatever its API."""

import inspect
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import numpy as np

from rollcage.envs.layers import layers_of
from rollcage.errors import InputError, brief


class Access(Protocol):
    """To one instance. Copies are numbered from 0 within it."""

    def has(self, name: str) -> bool: ...

    def names(self) -> list[str]:
        """Those that are known, for a hint."""

    def call(self, name: str, args: Sequence[Any], copies: Sequence[int]) -> list[Any]:
        """The answer of each of these copies. An attribute that isn't a method answers with its value."""

    def check_settable(self, name: str, each_episode: bool) -> None:
        """Raises InputError if a name that it `has` can't be assigned, or not anew for each episode."""

    def assign(self, name: str, values: Mapping[int, Any]) -> None:
        """`values` is by copy."""


class ObjectAccess:
    """To a Python object. A batch of `copies` answers once for all, and an attribute holds one value or a row each."""

    def __init__(self, env: Any, copies: int = 0) -> None:
        self._copies = copies
        self._layers = [layer.env for layer in layers_of(env)]
        self._holders: dict[str, Any] = {}

    def has(self, name: str) -> bool:
        return self._holder_of(name) is not None

    def names(self) -> list[str]:
        return [name for layer in self._layers for name in dir(layer) if not name.startswith("_")]

    def call(self, name: str, args: Sequence[Any], copies: Sequence[int]) -> list[Any]:
        found = getattr(self._holder_of(name), name)
        return [found(*args) if args or callable(found) else found] * len(copies)

    def check_settable(self, name: str, each_episode: bool) -> None:
        holder = self._holder_of(name)
        present = getattr(holder, name)
        _refuse_method(name, present)
        has_rows = self._copies and _shape_of(present)[:1] == (self._copies,)
        declared = getattr(type(holder), name, None)
        if isinstance(declared, property) and declared.fset is None and not has_rows:
            raise InputError(f"'{name}' is a property that can only be read.\n  Give it a setter.")
        if each_episode and self._copies and not has_rows:
            problem = f"'{name}' has one value for the whole batch, so it can't be drawn for each episode."
            raise InputError(f"{problem}\n  Make it an array with a row for each copy.")

    def assign(self, name: str, values: Mapping[int, Any]) -> None:
        holder = self._holder_of(name)
        first = next(iter(values.values()))
        rows = getattr(holder, name, None) if self._copies else None
        if not _shape_of(rows) or _shape_of(rows) != (self._copies, *np.shape(first)):
            setattr(holder, name, first)
            return
        for copy, value in values.items():
            if isinstance(rows, np.ndarray) and rows.dtype.kind in "iu" and np.any(np.mod(value, 1)):
                problem = f"'{name}' is an array of whole numbers, so it can't hold {brief(value)}."
                raise InputError(f"{problem}\n  Make it an array of floats, or draw it with randint.")
            rows[copy] = value  # type: ignore[index]

    def _holder_of(self, name: str) -> Any:
        """The outermost layer that has it itself. Many wrappers pass reads inwards, but would keep a write."""
        if self._holders.get(name) is None:
            holder = next((layer for layer in self._layers if _owns(layer, name)), None)
            if holder is None and hasattr(self._layers[-1], name):
                holder = self._layers[-1]
            self._holders[name] = holder
        return self._holders[name]


class VectorAccess:
    """To the environments that Gymnasium's `SyncVectorEnv` or `AsyncVectorEnv` holds."""

    def __init__(self, vector: Any) -> None:
        self._vector = vector
        self._each = [ObjectAccess(env) for env in getattr(vector, "envs", ())]

    def has(self, name: str) -> bool:
        return all(self._vector.call("has_wrapper_attr", name))

    def names(self) -> list[str]:
        return self._each[0].names() if self._each else []

    def call(self, name: str, args: Sequence[Any], copies: Sequence[int]) -> list[Any]:
        if self._each:
            return [self._each[copy].call(name, args, [copy])[0] for copy in copies]
        answers = self._vector.call(name, *args)  # an asynchronous one can only ask them all
        return [answers[copy] for copy in copies]

    def check_settable(self, name: str, each_episode: bool) -> None:
        if self._each:
            self._each[0].check_settable(name, each_episode)
        else:
            _refuse_method(name, self._vector.call("get_wrapper_attr", name)[0])

    def assign(self, name: str, values: Mapping[int, Any]) -> None:
        if self._each:
            for copy, value in values.items():
                self._each[copy].assign(name, {0: value})
            return
        present = self._vector.call("get_wrapper_attr", name)  # an asynchronous one can only set them all
        self._vector.set_attr(name, [values.get(copy, value) for copy, value in enumerate(present)])


class VecEnvAccess:
    """To the environments that Stable-Baselines3's `DummyVecEnv` or `SubprocVecEnv` holds."""

    def __init__(self, vector: Any) -> None:
        self._vector = vector

    def has(self, name: str) -> bool:
        return all(self._vector.env_method("has_wrapper_attr", name))

    def names(self) -> list[str]:
        return []

    def call(self, name: str, args: Sequence[Any], copies: Sequence[int]) -> list[Any]:
        if not args and not callable(self._vector.get_attr(name, indices=copies[0])[0]):
            return self._vector.get_attr(name, indices=list(copies))
        return self._vector.env_method(name, *args, indices=list(copies))

    def check_settable(self, name: str, each_episode: bool) -> None:
        _refuse_method(name, self._vector.get_attr(name, indices=0)[0])

    def assign(self, name: str, values: Mapping[int, Any]) -> None:
        for copy, value in values.items():  # its own `set_attr` stops at the outermost wrapper
            self._vector.env_method("set_wrapper_attr", name, value, indices=copy)


def _refuse_method(name: str, present: Any) -> None:
    if inspect.ismethod(present):
        remedy = "Set an attribute, or a property whose setter calls it. A callback can call it with run.call."
        raise InputError(f"'{name}' is a method, so it can't be set.\n  {remedy}")


def _shape_of(value: Any) -> tuple[int, ...]:
    """Of an array or a tensor; nothing else has rows."""
    return tuple(getattr(value, "shape", ()))


def _owns(layer: Any, name: str) -> bool:
    """Unlike `hasattr`, it doesn't fall back on `__getattr__`."""
    try:
        object.__getattribute__(layer, name)
    except AttributeError:
        return False
    return True
