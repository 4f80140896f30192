"""`info` values as strict JSON text. What JSON lacks is an object whose first key begins with `$`."""

import base64
import contextlib
import enum
import functools
import itertools
import json
import math
import types
from collections import deque
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

MAX_BYTES = 2**20  # of one info: its text, bytes and arrays, and ITEM_BYTES for each item of a container
ITEM_BYTES = 16
MAX_DEPTH = 32
_LISTED = 64  # arrays up to this size are written as numbers, for people and SQL to read

_dumps = json.JSONEncoder(separators=(",", ":"), check_circular=False, allow_nan=False).encode
_CODE = (type, types.ModuleType, types.FunctionType, types.MethodType, types.BuiltinFunctionType, types.GeneratorType)


def encode_info(info: Any) -> str | None:
    """None for an empty dict. Never raises: what can't be kept becomes a string that begins with `<cut`."""
    if type(info) is dict and not info:
        return None
    return _dumps(_InfoEncoder().encode(info))


def decode_info(text: str | None) -> Any:
    """Builds only Python's and NumPy's own values, so it runs no code that the text could choose."""
    return {} if text is None else _loads(text)


class _InfoEncoder:
    """Turns one info into values that JSON can hold, within the limits on size and depth."""

    def __init__(self) -> None:
        self.left = MAX_BYTES
        self.inside: list[int] = []  # ids of the containers that lead here

    def encode(self, value: Any) -> Any:
        kind = type(value)
        if kind is float:
            return value if math.isfinite(value) else {"$float": repr(value)}
        if value is None or kind is bool or (kind is int and -(2**63) <= value < 2**64):
            return value
        if id(value) in self.inside:
            return "<cut: cycle>"
        if len(self.inside) > MAX_DEPTH:
            return "<cut: too deep>"
        self.inside.append(id(value))
        try:
            return _method_for(kind)(self, value)  # type: ignore[arg-type]
        except _InfoTooLarge:
            return "<cut: too large>"
        except (Exception, SystemExit) as error:
            return f"<cut: {type(error).__name__}>"
        finally:
            self.inside.pop()

    def spend(self, size: int) -> None:
        """Paid before any work, so a huge value costs no time, and leaves room for its neighbours."""
        if size > self.left:
            raise _InfoTooLarge
        self.left -= size

    def take(self, items: Any) -> list[Any]:
        count = len(items)
        self.spend(ITEM_BYTES * count)
        return list(itertools.islice(items, count))

    def text(self, value: str) -> str:
        self.spend(len(value))
        return str.__str__(value)

    def binary(self, value: Any) -> Any:
        self.spend(memoryview(value).nbytes)
        return {"$bytes": _base64(bytes(value))}

    def number(self, value: Any) -> Any:
        if isinstance(value, complex):
            return {"$complex": [self.encode(value.real), self.encode(value.imag)]}
        if isinstance(value, Decimal | Fraction):
            tag = "$decimal" if isinstance(value, Decimal) else "$fraction"
            return {tag: self.text(str(value))}
        if isinstance(value, float):
            return self.encode(float(value))
        self.spend(value.bit_length() // 8)
        return int(value) if value.bit_length() < 64 else {"$int": hex(value)}

    def scalar(self, value: np.generic) -> Any:
        if _is_plain(value.dtype) and math.isfinite(item := value.item()):
            return {"$number": item, "dtype": value.dtype.str}
        return {"$scalar": self.array(np.asarray(value))}

    def array(self, value: Any) -> Any:
        if not isinstance(value, np.ndarray):  # another library's
            if math.prod(value.shape) > self.left:
                raise _InfoTooLarge
            value = value.detach().cpu() if hasattr(value, "detach") else value
        value = np.asarray(value)
        dtype = value.dtype
        shape = value.shape
        if dtype.hasobject:
            self.spend(ITEM_BYTES * value.size)
            return {"$objects": [self.encode(item) for item in value.ravel().tolist()], "shape": shape}
        self.spend(value.nbytes)
        if value.size <= _LISTED and _is_plain(dtype):
            items = value.ravel().tolist()
            if dtype.kind != "f" or math.isfinite(sum(items)):
                return {"$array": items, "dtype": dtype.str, "shape": shape}
        described = self.encode(np.lib.format.dtype_to_descr(dtype))
        return {"$array": _base64(value.tobytes()), "dtype": described, "shape": shape}

    def sequence(self, value: Any) -> Any:
        items = [self.encode(item) for item in self.take(value)]
        return {"$tuple": items} if isinstance(value, tuple) else items

    def members(self, value: Any) -> Any:
        tag = "$frozenset" if isinstance(value, frozenset) else "$set"
        return {tag: [self.key(each) for each in self.take(value)]}

    def mapping(self, value: Any) -> Any:
        pairs = self.take(value.items())
        for key, _ in pairs:
            if type(key) is not str or key[:1] == "$" or len(key) > 4 * ITEM_BYTES:
                return {"$dict": [[self.key(key), self.encode(item)] for key, item in pairs]}
        return {key: self.encode(item) for key, item in pairs}

    def key(self, value: Any) -> Any:
        """An object would come back as a dict, which can't be a key, so its text stands in."""
        return self.encode(value if _is_key(value) else str(value))

    def fields(self, value: Any) -> Any:
        if isinstance(value, enum.Enum):
            return self.mapping({"name": value.name, "value": value.value})
        if isinstance(value, _CODE):
            return {}
        found = {name: item for name, item in getattr(value, "__dict__", {}).items() if str(name)[:1] != "_"}
        for name in _declared_fields(type(value)):  # type: ignore[arg-type]
            with contextlib.suppress(Exception):  # such as a slot that was never set
                found[name] = getattr(value, name)
        return self.mapping(found)


class _InfoTooLarge(Exception):
    """A value needs more than is left of `MAX_BYTES`."""


@functools.lru_cache(1024)
def _method_for(kind: type) -> Callable[[_InfoEncoder, Any], Any]:
    methods: list[tuple[Any, Callable[[_InfoEncoder, Any], Any]]] = [
        (str, _InfoEncoder.text),
        (bytes | bytearray | memoryview, _InfoEncoder.binary),
        (np.generic, _InfoEncoder.scalar),
        (int | float | complex | Decimal | Fraction, _InfoEncoder.number),
        (Mapping, _InfoEncoder.mapping),
        (list | tuple | deque | range, _InfoEncoder.sequence),
        (set | frozenset, _InfoEncoder.members),
    ]
    for base, method in methods:
        if issubclass(kind, base):
            return method
    if hasattr(kind, "__array__") and hasattr(kind, "shape"):
        return _InfoEncoder.array
    return _InfoEncoder.fields


@functools.lru_cache(1024)
def _declared_fields(kind: type) -> list[str]:
    """Slots, and the fields of compiled classes. A property written in Python could do anything, so it isn't run."""
    return [
        name
        for base in kind.__mro__
        for name, member in vars(base).items()
        if not name.startswith("_") and _is_field(member)
    ]


def _is_field(member: Any) -> bool:
    if isinstance(member, property):
        return not isinstance(member.fget, types.FunctionType)
    return isinstance(member, types.MemberDescriptorType | types.GetSetDescriptorType)


def _is_plain(dtype: np.dtype) -> bool:
    return dtype.kind in "biuf" and dtype.itemsize <= 8


def _is_key(value: Any) -> bool:
    if isinstance(value, tuple | frozenset):
        return all(map(_is_key, value))
    return value is None or isinstance(value, str | bytes | int | float | complex | np.generic | Decimal | Fraction)


def _base64(data: bytes) -> str:
    return base64.b64encode(data).decode("ascii")


def _array(items: Any, dtype: Any, shape: list[int]) -> np.ndarray:
    dtype = np.lib.format.descr_to_dtype(dtype)
    if isinstance(items, list):
        return np.array(items, dtype).reshape(shape)
    return np.frombuffer(bytearray(base64.b64decode(items)), dtype).reshape(shape)  # refuses a dtype of objects


_BUILDERS: dict[str, Callable[..., Any]] = {
    "$array": _array,
    "$bytes": base64.b64decode,
    "$complex": lambda parts: complex(*parts),
    "$decimal": Decimal,
    "$dict": dict,
    "$float": float,
    "$fraction": lambda text: Fraction(*map(int, text.split("/"))),
    "$frozenset": frozenset,
    "$int": lambda text: int(text, 16),
    "$number": lambda item, dtype: np.dtype(dtype).type(item),
    "$objects": lambda items, shape: np.fromiter(items, object, len(items)).reshape(shape),
    "$scalar": lambda array: array[()] if isinstance(array, np.ndarray) else array,
    "$set": set,
    "$tuple": tuple,
}


def _build(data: dict[str, Any]) -> Any:
    builder = _BUILDERS.get(next(iter(data), ""))
    try:
        return builder(*data.values()) if builder else data
    except (ValueError, TypeError, ArithmeticError):  # one odd value shouldn't cost the episode
        return "<cut: unreadable>"


_loads = json.JSONDecoder(object_hook=_build).decode
