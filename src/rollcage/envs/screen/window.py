"""A game's window on a desktop: launch or find it, capture it, and keep its time."""

import contextlib
import itertools
import math
import os
import time
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from PIL import Image

from rollcage.clock import TickClock
from rollcage.console.messages import say
from rollcage.envs.screen.desktop import WindowInfo, matching, no_such_window, open_desktop
from rollcage.envs.screen.keyboard import Keyboard
from rollcage.envs.screen.programs import PrivateDisplay, Program
from rollcage.envs.unmodified.file import Box, ScreenFile
from rollcage.envs.unmodified.window import Pointer, Sight, View
from rollcage.errors import InputError, Mismatch, RunError, Stopped, import_extra
from rollcage.processes import environment_with

_SECONDS_TO_SPEAK = 10.0
_SECONDS_TO_OPEN = 60.0
_SECONDS_TO_SETTLE = 0.5  # for which a new window must keep its size
_POLL = 0.05
_LUMA = np.array([0.114, 0.587, 0.299], np.float32)  # of blue, green and red


class ScreenWindow:
    """A `Window`. It sends a step's keys at once and captures on the clock, so a policy acts on a fresh picture."""

    takes_seed = False

    def __init__(self, file: ScreenFile, folder: Path, copy: int, rate: float, is_private: bool) -> None:
        self.size = 0, 0
        self.step_seconds = 1 / rate
        self.can_launch = file.command is not None
        self._file = file
        self._folder = folder
        self._copy = copy
        self._clock = TickClock(rate)
        self._game: Program | None = None
        self._mss = import_extra("mss", "screen")
        with contextlib.ExitStack() as opened:
            self._display = PrivateDisplay(file.display_size) if is_private else None
            if self._display:
                opened.callback(self._display.close)
            with environment_with(self._display.variables if self._display else {}):
                self._desktop = opened.enter_context(contextlib.closing(open_desktop()))
                self._screen = opened.enter_context(self._mss.MSS())
            self.keyboard = opened.enter_context(contextlib.closing(Keyboard(self._desktop, file, not is_private)))
            self._opened = opened.pop_all()
        if not is_private:
            say(f"Keys go to the game only while it has the focus. {file.panic.upper()} stops.")

    @property
    def blocked(self) -> list[str]:
        return []

    def now(self) -> float:
        return time.monotonic()

    def launch(self, seed: int) -> None:
        self._end_game()
        if command := self._file.command:
            words = command if isinstance(command, list) else list(map(str, command(self._copy)))
            environment = self._display.environment() if self._display else dict(os.environ)
            self._game = Program(words, self._folder, environment | self._file.environment)
        window = self._await_window()
        with self.keyboard.lock:
            self._desktop.focus(window)
            self.keyboard.window = window
        self.wait_for_focus()
        self.size = self.size if all(self.size) else self._place()[2:]

    def send(self, keys: frozenset[str], pointer: Pointer | None = None) -> None:
        self._check_panic()
        self.keyboard.send(keys, pointer)

    def wait(self, seconds: float) -> None:
        self.keyboard.keep_for(seconds)
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            time.sleep(min(left, _POLL))
            self._check_panic()
        self._clock.excuse(self.step_seconds)

    def tick(self) -> None:
        self.keyboard.keep_for(self.step_seconds)
        self._clock.wait()
        self._check_panic()

    def look(self, view: View | None, expressions: Mapping[str, str]) -> Sight:
        pixels = self._capture()

        def crop(box: Box) -> np.ndarray:
            return pixels[box.y : box.y + box.height, box.x : box.x + box.width, 2::-1]

        return Sight(_shrunk(pixels, view) if view else None, crop)

    def run(self, javascript: str) -> None:
        raise NotImplementedError("A screen game's file can't hold JavaScript.")

    def has_lost_focus(self) -> bool:
        if self.keyboard.has_lost_focus:
            self._place()  # a window that has closed is a fault instead
        return self.keyboard.has_lost_focus

    def wait_for_focus(self) -> None:
        keyboard = self.keyboard
        for looks in itertools.count():
            self._place()
            with keyboard.lock:
                if self._display or (keyboard.window and self._desktop.has_focus(keyboard.window)):
                    keyboard.has_lost_focus = False
                    return
            if looks == round(1 / _POLL):
                say("Waiting until the game has the focus. Click its window.")
            self.wait(_POLL)

    def person(self) -> tuple[set[str], Pointer] | None:
        if self._display:
            return None
        place = self._place()
        with self.keyboard.lock:
            x, y = self._desktop.pointer()
        return self.keyboard.take_taps(), Pointer(x - place.x, y - place.y)

    def close(self) -> None:
        with self._opened:
            self._end_game()

    def _end_game(self) -> None:
        with contextlib.suppress(Exception):  # its display may be gone
            self.keyboard.send(frozenset(), None)
        self.keyboard.window = None
        if self._game:
            self._game.end()
            self._game = None

    def _await_window(self) -> int:
        """One that is launched may show others first, and change its size."""
        deadline = time.monotonic() + (_SECONDS_TO_OPEN if self._game else 0)
        speak_at = time.monotonic() + _SECONDS_TO_SPEAK
        seen: tuple[WindowInfo | None, float] = None, 0.0
        while True:
            with self.keyboard.lock:
                windows = self._desktop.windows()
            found = self._choose(windows)
            if found != seen[0]:
                seen = found, time.monotonic()
            if found and (not self._game or time.monotonic() - seen[1] > _SECONDS_TO_SETTLE):
                return found.id
            # On a desktop, a launcher may have passed the game on to a program that was already running.
            if self._game and (self._game.status or (self._display and self._game.has_ended)):
                raise RunError(f"The game ended before it opened a window.\n{self._game.last_words()}")
            if not found and time.monotonic() >= deadline:
                raise self._not_found(windows)
            if not found and time.monotonic() >= speak_at:
                speak_at = math.inf
                say(f"Still waiting for the game's window. {self._not_found(windows) if windows else ''}".rstrip())
            self.wait(_POLL)

    def _choose(self, windows: list[WindowInfo]) -> WindowInfo | None:
        pids = self._game.pids() if self._game else set()
        if self._file.window:
            windows = matching(windows, self._file.window)
        launched = [each for each in windows if self._display or each.pid in pids]
        if launched or not self._file.window:
            return max(launched, key=lambda each: each.area, default=None)
        if len(windows) > 1:
            problem = f"Several windows match {self._file.window!r}."
            raise no_such_window(problem, windows, "Give more of its title, or close the others.")
        return windows[0] if windows else None

    def _not_found(self, windows: list[WindowInfo]) -> InputError:
        if self._file.window:
            remedy = "Give part of its title or its program's name as `window`. With no `command`, start it first."
            return no_such_window(f"No window matches {self._file.window!r}.", windows, remedy)
        problem = f"The command opened no window of its own in {_SECONDS_TO_OPEN:g} s."
        return no_such_window(problem, windows, "If it only starts a launcher, name the game's title as `window` too.")

    def _place(self) -> Box:
        keyboard = self.keyboard
        with keyboard.lock:
            place = keyboard.window and self._desktop.place_of(keyboard.window)
            if not place and self._game and (found := self._choose(self._desktop.windows())):  # it has made another
                keyboard.window = found.id
                place = self._desktop.place_of(found.id)
        if not place:
            raise RunError(f"The game's window has closed.\n{self._game.last_words() if self._game else ''}")
        return place

    def _capture(self) -> np.ndarray:
        """[height, width] of blue, green, red and a spare byte."""
        place = self._place()
        if self._file.capture:
            pixels = _from_rgb(self._file.capture())
        else:
            try:
                shot = self._screen.grab((place.x, place.y, place.x + place.width, place.y + place.height))
            except self._mss.ScreenShotError:
                self._place()
                remedy = "Raise display_size." if self._display else "Keep all of it on the screen."
                raise Mismatch(f"Can't capture the game's {place.width}×{place.height} window.", remedy) from None
            pixels = np.frombuffer(shot.raw, np.uint8).reshape(shot.height, shot.width, 4)
        if pixels.shape[1::-1] != self.size:
            sizes = "{}×{} to {}×{}".format(*self.size, *pixels.shape[1::-1])
            raise RunError(f"The game's picture has changed from {sizes}, so its boxes no longer fit.")
        return pixels

    def _check_panic(self) -> None:
        if self.keyboard.has_panicked:
            raise Stopped(f"{self._file.panic.upper()} was pressed, so no more keys are sent.")


def _from_rgb(given: object) -> np.ndarray:
    pixels = np.asarray(given)
    if pixels.ndim != 3 or pixels.shape[2] != 3 or pixels.dtype != np.uint8:
        problem = f"`capture` returned {pixels.dtype} of shape {pixels.shape}."
        raise Mismatch(problem, "Return the window's red, green and blue bytes, as (height, width, 3).")
    return np.ascontiguousarray(pixels[..., [2, 1, 0, 0]])


def _shrunk(pixels: np.ndarray, view: View) -> np.ndarray:
    x, y, width, height = view.box
    image = Image.frombuffer("RGBX", pixels.shape[1::-1], pixels, "raw", "RGBX", 0, 1)
    small = np.asarray(image.resize(view.size, Image.Resampling.BOX, (x, y, x + width, y + height), reducing_gap=1.0))
    return (small[..., :3] @ _LUMA + 0.5).astype(np.uint8)[..., None] if view.is_grey else small[..., 2::-1]
