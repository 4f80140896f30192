"""A behaviour's sensors as the leaves of an observation, and reading their values."""

import io
import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from PIL import Image

from rollcage.errors import Mismatch
from rollcage.spaces.compile import MAX_LEAVES, MAX_VALUES
from rollcage.spaces.spec import Arrays, Leaf, Space

_VARIABLE_SIZE = 4  # a dimension property
_CHANNELS_FIRST = [1, 2, 2]  # those of a picture, from package 3.0
_LAST_INTERLEAVED = (4, 0, 0)  # up to this package, a picture's floats come pixel by pixel, whatever it declares
_PNG_END = b"IEND\xaeB`\x82"
_SAME_SENSORS = "Give all agents with one Behavior Name the same sensors, and keep those as they are while it plays."


class Sensors:
    """From the observations of one agent. `package` has the version of ML-Agents in it."""

    def __init__(self, observations: Sequence[Any], package: str) -> None:
        if not 0 < len(observations) <= MAX_LEAVES:
            problem = f"An agent has {len(observations):,} sensors."
            raise Mismatch(problem, "Give it a Vector Observation size in Behavior Parameters, or a sensor.")
        version = tuple(map(int, re.findall(r"\d+", package)[:3]))
        names = [each.name or f"obs_{index}" for index, each in enumerate(observations)]
        names = [name if names.count(name) == 1 else f"{name}_{index}" for index, name in enumerate(names)]
        self._sensors = [_Sensor(name, each, version) for name, each in zip(names, observations, strict=True)]
        self.space = Space(tuple(each.leaf for each in self._sensors), {name: name for name in names})

    def read(self, agents: Sequence[Any]) -> Arrays:
        """With a row for each."""
        count = len(self._sensors)
        observations = [each for agent in agents for each in agent.observations]
        if len(observations) != count * len(agents):
            raise Mismatch(f"An agent doesn't have the {count} sensor(s) of its behaviour.", _SAME_SENSORS)
        return {each.leaf.name: each.read(observations[index::count]) for index, each in enumerate(self._sensors)}


class _Sensor:
    """A picture becomes [height, width, channel]: of bytes if it comes compressed, and otherwise of floats."""

    def __init__(self, name: str, observation: Any, version: tuple[int, ...]) -> None:
        shape = tuple(observation.shape)
        if not shape or min(shape) < 1 or math.prod(shape) > MAX_VALUES:
            raise Mismatch(f"Sensor '{name}' has the shape {shape}.", f"Give it from 1 to {MAX_VALUES:,} values.")
        dimensions = list(observation.dimensions)
        is_picture = len(shape) == 3
        declares_channels_first = is_picture and dimensions == _CHANNELS_FIRST
        if declares_channels_first:
            shape = (*shape[1:], shape[0])
        self._has_planes = declares_channels_first and version > _LAST_INTERLEAVED
        if observation.is_compressed and not is_picture:
            raise Mismatch(f"Sensor '{name}' is compressed, but is no picture.", "Set its compression to None.")
        if observation.is_compressed:
            self.leaf = Leaf(name, "box", shape, np.dtype(np.uint8), np.array(0.0), np.array(255.0), form="picture")
            return
        is_table = len(shape) == 2 and dimensions[:1] == [_VARIABLE_SIZE]
        bounds = np.array(-np.inf), np.array(np.inf)
        form: Any = "picture" if is_picture else "table" if is_table else None
        self.leaf = Leaf(name, "box", shape, np.dtype(np.float32), *bounds, form=form)

    def read(self, observations: Sequence[Any]) -> np.ndarray:
        leaf = self.leaf
        if leaf.dtype == np.uint8:
            return np.stack([self._decompress(each) for each in observations])
        data = b"".join([each.floats.data for each in observations])
        if len(data) != 4 * leaf.size * len(observations):
            raise Mismatch(f"Sensor '{leaf.name}' doesn't have its {leaf.size:,} values for some agent.", _SAME_SENSORS)
        values = np.frombuffer(data, "<f4")
        if self._has_planes:
            return values.reshape(-1, leaf.shape[2], *leaf.shape[:2]).transpose(0, 2, 3, 1)
        return values.reshape(-1, *leaf.shape)

    def _decompress(self, observation: Any) -> np.ndarray:
        """Each PNG holds three channels. The mapping says where each goes; those that meet are averaged."""
        height, width, channels = self.leaf.shape
        mapping = np.array(observation.channel_mapping or ([0, 0, 0] if channels == 1 else range(channels)))
        try:
            pngs = observation.pngs.split(_PNG_END)[:-1][: math.ceil(len(mapping) / 3)]
            planes = np.concatenate([_pixels(each + _PNG_END, (width, height)) for each in pngs], axis=2)
            if np.array_equal(mapping, range(channels)):
                return planes[:, :, :channels].reshape(self.leaf.shape)
            sources = [np.flatnonzero(mapping == channel) for channel in range(channels)]
            means = [planes[:, :, each].sum(axis=2) / max(1, len(each)) for each in sources]
        except (OSError, ValueError, IndexError, SyntaxError, Image.DecompressionBombError):
            problem = f"Sensor '{self.leaf.name}' sent no {width}×{height} PNGs with {channels} channel(s)."
            raise Mismatch(problem, "Check its GetCompressedObservation(), or set its compression to None.") from None
        return np.rint(np.stack(means, axis=2)).astype(np.uint8)


def _pixels(png: bytes, size: tuple[int, int]) -> np.ndarray:
    with Image.open(io.BytesIO(png), formats=["PNG"]) as image:
        if image.size != size:
            raise ValueError(image.size)
        return np.asarray(image.convert("RGB"))
