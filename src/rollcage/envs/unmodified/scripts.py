"""Look at a game, and take it through its menus."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from rollcage.envs.unmodified.file import Box, GameFile, Step
from rollcage.envs.unmodified.formulas import Formula
from rollcage.envs.unmodified.keys import chord_named
from rollcage.envs.unmodified.readings import Readings
from rollcage.envs.unmodified.window import Pointer, Sight, View, Window
from rollcage.errors import InputError, RunError

_LONGER_SIDE = 96  # pixels, as `net.image_size` would shrink it to
_SHORTER_SIDE = 36
_AFTER_A_PRESS = 0.1  # seconds, for a game that looks at its keys only once a frame
_BETWEEN_REPEATS = 0.5


class ScriptTimeout(RunError):
    """What a script waited for never came."""


class Operator:
    """Someone at the game's window. A function in a script is given one."""

    sight: Sight

    def __init__(self, file: GameFile, window: Window) -> None:
        check_boxes(file, window.size)
        self.window = window
        self.view = view_of(file, window.size)
        self.readings = Readings(file, window.size)
        self._file = file

    def press(self, keys: str, seconds: float = 0.1) -> None:
        """Such as "enter" or "alt+n". They must be among the file's own."""
        self._hold(chord_named(keys), seconds)

    def click(self, x: int, y: int) -> None:
        self.window.send(frozenset(), Pointer(x, y))
        self.window.wait(_AFTER_A_PRESS)
        self._hold(frozenset(["mouse_left"]), _AFTER_A_PRESS)

    def wait(self, seconds: float) -> None:
        self.window.wait(seconds)

    def read(self) -> dict[str, Any]:
        """The readings, one step from now. None stands for one that has never been readable."""
        self.window.tick()
        self.look()
        return self.readings.known()

    def pixels(self) -> np.ndarray:
        """Of the whole window, at the last look."""
        return self.sight.crop(Box(0, 0, *self.window.size))

    def look(self) -> None:
        self.sight = self.window.look(self.view, self.readings.expressions)
        self.readings.take(self.sight)

    def run(self, script: Sequence[Step], name: str) -> None:
        for number, step in enumerate(script, 1):
            if step.until:
                self._repeat(step, step.until, f"Step {number} of '{name}'")
            else:
                self._do(step)

    def _repeat(self, step: Step, until: Formula, place: str) -> None:
        self.readings.forget()
        steps_between = math.ceil(_BETWEEN_REPEATS / self.window.step_seconds)
        for count in range(math.ceil(step.timeout / self.window.step_seconds)):
            if count % steps_between == 0:
                self._do(step)
            self.read()
            if self.readings.holds(until):
                return
        seen = ", ".join(f"{name} is {_spelt(self.readings.values[name])}" for name in sorted(until.names))
        problem = f"{place} waited {step.timeout:g} s for {until.text}, and {seen}."
        raise ScriptTimeout(f"{problem}\nTry the script in `rollcage setup`, or give the step a longer timeout.")

    def _do(self, step: Step) -> None:
        if step.press:
            self._hold(step.press, step.hold)
        elif step.click:
            self.click(*step.click)
        elif step.wait:
            self.wait(step.wait)
        elif step.js:
            self.window.run(step.js)
        elif step.function:
            self.look()
            step.function(self)

    def _hold(self, keys: frozenset[str], seconds: float) -> None:
        if unlisted := keys - self._file.sent_keys:
            raise InputError(
                f"A function sends {min(unlisted)}, which the file doesn't list.\n  Add it to the step's `sends`."
            )
        self.window.send(keys)
        self.window.wait(seconds)
        self.window.send(frozenset())
        self.window.wait(_AFTER_A_PRESS)


def view_of(file: GameFile, size: tuple[int, int]) -> View | None:
    if not file.picture:
        return None
    box = file.picture.box or Box(0, 0, *size)
    scale = min(1.0, _LONGER_SIDE / max(box.width, box.height))
    width, height = (max(_SHORTER_SIDE, round(side * scale)) for side in (box.width, box.height))
    return View(box, file.picture.size or (width, height), file.picture.grey)


def check_boxes(file: GameFile, size: tuple[int, int]) -> None:
    width, height = size
    for place, box in file.boxes():
        if box.x + box.width > width or box.y + box.height > height:
            problem = (
                f"'{place}' reaches to ({box.x + box.width}, {box.y + box.height}), and the game is {width}×{height}."
            )
            raise InputError(f"{problem}\n  A box is [x, y, width, height]. Draw it again with `rollcage setup`.")


def _spelt(value: float) -> str:
    return "unreadable" if math.isnan(value) else f"{value:g}"
