"""The reports of a run, in `metrics.jsonl` and TensorBoard."""

import io
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from rollcage.files import write_atomically, writing
from rollcage.runs.events import EventLog
from rollcage.runs.folder import EVENTS, METRICS
from rollcage.runs.jsonl import append_line, read_lines, rewind
from rollcage.settings.algorithms import ALGORITHMS

if TYPE_CHECKING:
    from rollcage.runs.tensorboard import TensorBoardLog

MOST_NAMES = 1000  # in each family, over a whole run
_FAMILIES = {"info", "eval", "return", "time", "curriculum", *ALGORITHMS}  # any other name is of one more


class MetricNames:
    """The first names of each family. A game that keeps inventing `info` keys can't crowd out the other metrics."""

    def __init__(self) -> None:
        self._by_family = defaultdict[str, set[str]](set)

    def admits(self, name: str) -> bool:
        first, _, _ = name.partition("/")
        names = self._by_family[first if first in _FAMILIES else ""]
        if len(names) < MOST_NAMES:
            names.add(name)
        return name in names


class MetricsLog:
    """`metrics.jsonl` and TensorBoard. Opening it drops whatever was reported after the checkpoint at `steps`."""

    def __init__(self, run: Path, steps: int) -> None:
        self._path = run / METRICS
        self._pictures = run / "pictures"
        self.last_steps = rewind(self._path, steps)
        self._first_steps = steps
        self._events = EventLog(run / EVENTS, lambda: self.last_steps)
        self._names = MetricNames()
        for record in read_lines(self._path):
            self._admitted(record)

    def write(self, report: Mapping[str, Any]) -> dict[str, Any]:
        """Returns the report as it is written."""
        kept = self._admitted(report)
        if report["steps"] > self.last_steps:
            append_line(self._path, kept)
            self._tensorboard.scalars(report["steps"], kept)
            self.last_steps = report["steps"]
        if len(kept) < len(report):
            self._events.warn(
                f"The run has over {MOST_NAMES:,} metrics of one kind, so new names aren't reported.\n"
                "  Give `info` keys and logged metrics fixed names, and put what changes in their values."
            )
        return kept

    def write_picture(self, steps: int, name: str, pixels: np.ndarray) -> None:
        """`pixels` are [height, width, 3] bytes."""
        from PIL import Image

        picture = Image.fromarray(pixels)
        png = io.BytesIO()
        picture.save(png, "PNG")
        with writing(self._pictures):
            self._pictures.mkdir(exist_ok=True)
        write_atomically(self._pictures / f"{name}-{steps:010d}.png", png.getvalue())
        self._tensorboard.image(steps, name, png.getvalue(), *picture.size)

    def close(self) -> None:
        self._tensorboard.close()

    @cached_property
    def _tensorboard(self) -> "TensorBoardLog":
        from rollcage.runs.tensorboard import TensorBoardLog  # those who only read metrics don't need it

        return TensorBoardLog(self._path.parent, self._first_steps)

    def _admitted(self, report: Mapping[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in report.items() if self._names.admits(name)}
