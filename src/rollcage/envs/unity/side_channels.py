"""What travels beside the steps: the engine's settings, environment parameters, and the game's statistics."""

import math
import struct
import zlib
from collections.abc import Iterator, Mapping, Sequence
from numbers import Real
from typing import Any
from uuid import UUID

from rollcage.envs.buffers import SeatBuffers
from rollcage.envs.statistics import Statistic
from rollcage.envs.unity.options import UnityOptions
from rollcage.errors import InputError, Mismatch, brief
from rollcage.settings.samplers import sampler_numbers

_ENGINE = UUID("e951342c-4f7e-11ea-b238-784f4387d1f7").bytes_le
_PARAMETERS = UUID("534c891e-810f-11ea-a9d0-822485860400").bytes_le
_STATISTICS = UUID("a1d8f7b7-cec8-50f9-b78b-d3e165a78520").bytes_le
_HEADER = struct.Struct("<16sI")
_SAMPLERS = ("uniform", "gaussian", "multirangeuniform")  # in the order of their numbers
_MOST_STATISTICS = 256
_LARGEST_FLOAT = 3e38


class Parameters:
    """The `Access` to a game: it can only be given environment parameters, and doesn't say which it reads."""

    def __init__(self, seed: int, values: Mapping[str, Any]) -> None:
        self._seed = seed
        self._unsent = {name: self._encode(name, value) for name, value in values.items()}

    def has(self, name: str) -> bool:
        return True

    def names(self) -> list[str]:
        return []

    def call(self, name: str, args: Sequence[Any], copies: Sequence[int]) -> list[Any]:
        problem = f"A Unity game can't be asked for '{name}'."
        raise InputError(f"{problem}\n  Pass values with set_attr, and report them with its StatsRecorder.")

    def check_settable(self, name: str, each_episode: bool) -> None:
        self._encode(name, 0)

    def assign(self, name: str, values: Mapping[int, Any]) -> None:
        """The whole scene shares one value."""
        self._unsent[name] = self._encode(name, next(iter(values.values())))

    def take_unsent(self) -> bytes:
        data = b"".join(self._unsent.values())
        self._unsent.clear()
        return data

    def _encode(self, name: str, value: Any) -> bytes:
        if not name.isascii():
            raise InputError(f"An environment parameter can't be called '{name}'.\n  ML-Agents takes only ASCII.")
        key = struct.pack("<i", len(name)) + name.encode()
        if isinstance(value, Real) and abs(float(value)) < _LARGEST_FLOAT:
            return _item(_PARAMETERS, key + struct.pack("<if", 0, value))
        try:
            kind, numbers = sampler_numbers(value)
        except ValueError as error:
            raise InputError(f"Environment parameter '{name}' can't be {brief(value)}.\n  {error}") from None
        seed = zlib.crc32(name.encode(), self._seed) >> 1
        count = struct.pack("<i", len(numbers)) if kind == "multirangeuniform" else b""
        sampler = struct.pack("<iii", 1, seed, _SAMPLERS.index(kind)) + count
        return _item(_PARAMETERS, key + sampler + struct.pack(f"<{len(numbers)}f", *numbers))


def engine_settings(options: UnityOptions) -> bytes:
    """Those that are set."""
    has_size = options.width and options.height
    payloads = [struct.pack("<iii", 0, options.width, options.height)] if has_size else []
    others = (options.quality_level, options.time_scale, options.target_frame_rate, options.capture_frame_rate)
    for kind, (code, value) in enumerate(zip("ifii", others, strict=True), 1):
        if value is not None:
            payloads.append(struct.pack(f"<i{code}", kind, value))
    return b"".join(_item(_ENGINE, payload) for payload in payloads)


def read_side_channels(data: bytes, buffers: SeatBuffers) -> None:
    try:
        for channel, payload in _items(data):
            if channel == _STATISTICS:
                _add_statistic(payload, buffers.statistics)
            else:
                text = f"The game has a side channel of its own, {UUID(bytes_le=channel)}, which nobody reads."
                buffers.warn("side channel", text)
    except struct.error:
        raise Mismatch("The game's side channels can't be read.", "Use ML-Agents 2.0 or later.") from None


def _item(channel: bytes, payload: bytes) -> bytes:
    return _HEADER.pack(channel, len(payload)) + payload


def _items(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    end = 0
    while end < len(data):
        channel, size = _HEADER.unpack_from(data, end)
        end += _HEADER.size + size
        yield channel, data[end - size : end]


def _add_statistic(payload: bytes, statistics: dict[str, Statistic]) -> None:
    [size] = struct.unpack_from("<I", payload)
    value, kind = struct.unpack_from("<fi", payload, 4 + size)
    name = payload[4 : 4 + size].decode(errors="replace")
    if math.isfinite(value) and (name in statistics or len(statistics) < _MOST_STATISTICS):
        # Of a histogram, only the mean is kept.
        latest = Statistic("latest" if kind == 1 else "sum" if kind == 2 else "mean", value)
        statistics[name] = latest.after(statistics.get(name))
