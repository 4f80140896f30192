"""TensorBoard events, written as they come. tensorboardX's own writer would add a thread that hides disk errors."""

import contextlib
import os
import struct
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tensorboardX.proto.event_pb2 import Event, SessionLog
from tensorboardX.proto.summary_pb2 import Summary
from tensorboardX.record_writer import masked_crc32c

from rollcage.files import writing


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
            self._write(steps + 1, session_log=SessionLog(status=SessionLog.START))

    def scalars(self, steps: int, values: Mapping[str, Any]) -> None:
        numbers = {tag: value for tag, value in values.items() if tag != "steps" and isinstance(value, int | float)}
        entries = [Summary.Value(tag=_as_utf8(tag), simple_value=value) for tag, value in numbers.items()]
        self._write(steps, summary=Summary(value=entries))

    def image(self, steps: int, tag: str, png: bytes, width: int, height: int) -> None:
        image = Summary.Image(height=height, width=width, colorspace=3, encoded_image_string=png)
        self._write(steps, summary=Summary(value=[Summary.Value(tag=_as_utf8(tag), image=image)]))

    def close(self) -> None:
        with contextlib.suppress(OSError):  # any failure has been reported by the write that met it
            self._file.close()

    def _write(self, steps: int, **content: Any) -> None:
        """As a TFRecord. tensorboardX's writer can't flush without syncing, which takes as long as an update."""
        event = Event(wall_time=time.time(), step=steps, **content).SerializeToString()
        with writing(self._path):
            for part in (struct.pack("<Q", len(event)), event):
                self._file.write(part + struct.pack("<I", masked_crc32c(part)))
            self._file.flush()


def _as_utf8(tag: str) -> str:
    """A tag made from a file's name can hold lone surrogates, which protobuf refuses."""
    return tag.encode(errors="backslashreplace").decode()
