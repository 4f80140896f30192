"""TensorBoard events, written as they come.

The libraries' writers add a thread that hides disk errors, and import every cloud's client that is installed.
"""

import contextlib
import os
import struct
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import google_crc32c

from rollcage.files import writing
from rollcage.protos import message_classes

_SCHEMA = {
    "Event": {
        "wall_time": (1, "double"),
        "step": (2, "int64"),
        "file_version": (3, "string"),
        "summary": (5, "Summary"),
        "session_log": (7, "SessionLog"),
    },
    "SessionLog": {"status": (1, "int32")},
    "Summary": {"value": (1, "*Value")},
    "Value": {"tag": (1, "string"), "simple_value": (2, "float"), "image": (4, "Image")},
    "Image": {"height": (1, "int32"), "width": (2, "int32"), "colorspace": (3, "int32"), "png": (4, "bytes")},
}
_Event = message_classes(_SCHEMA, "proto2")["Event"]  # proto3 would leave out a value of 0
_START = 1
_RGB = 3


class TensorBoardLog:
    """One trainer's event file. Opening it hides what earlier trainers logged after `steps`."""

    def __init__(self, run: Path, steps: int) -> None:
        self._path = run / "tensorboard" / f"events.out.tfevents.{time.time():.6f}.{os.getpid()}"
        with writing(self._path):
            self._path.parent.mkdir(exist_ok=True)
            self._file = self._path.open("wb")
        self._write(0, file_version="brain.Event:2")
        # TensorBoard takes the first START in a run for its beginning, and drops old points only at later ones.
        # Earlier files may hold none, so write two.
        for _ in range(2):
            self._write(steps + 1, session_log={"status": _START})

    def scalars(self, steps: int, values: Mapping[str, Any]) -> None:
        numbers = {tag: value for tag, value in values.items() if tag != "steps" and isinstance(value, int | float)}
        entries = [{"tag": _as_utf8(tag), "simple_value": value} for tag, value in numbers.items()]
        self._write(steps, summary={"value": entries})

    def image(self, steps: int, tag: str, png: bytes, width: int, height: int) -> None:
        image = {"height": height, "width": width, "colorspace": _RGB, "png": png}
        self._write(steps, summary={"value": [{"tag": _as_utf8(tag), "image": image}]})

    def close(self) -> None:
        with contextlib.suppress(OSError):  # any failure has been reported by the write that met it
            self._file.close()

    def _write(self, steps: int, **content: Any) -> None:
        """As a TFRecord."""
        event = _Event(wall_time=time.time(), step=steps, **content).SerializeToString()
        with writing(self._path):
            for part in (struct.pack("<Q", len(event)), event):
                self._file.write(part + struct.pack("<I", _masked_checksum(part)))
            self._file.flush()


def _masked_checksum(data: bytes) -> int:
    checksum = google_crc32c.value(data)
    return ((checksum >> 15 | checksum << 17) + 0xA282EAD8) & 0xFFFFFFFF


def _as_utf8(tag: str) -> str:
    """A tag made from a file's name can hold lone surrogates, which protobuf refuses."""
    return tag.encode(errors="backslashreplace").decode()
