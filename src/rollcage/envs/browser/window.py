"""A game's page. It stands still between steps, so keys and time are queued, and go with the next look."""

import base64
import contextlib
import io
import json
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from rollcage.clock import TickClock
from rollcage.envs.browser.chromium import browser_context
from rollcage.envs.browser.scripts import FRAME_RATE, events_for, function_in
from rollcage.envs.browser.serving import Site
from rollcage.envs.unmodified.file import Box, BrowserFile
from rollcage.envs.unmodified.window import Pointer, Sight, View
from rollcage.errors import InputError, RunError, import_extra

_NAME = "__rollcage"
_SETUP = """
if (window === top) {{
  const encoded = (bytes) => {{
    let text = "";
    for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
    return btoa(text);
  }};
  const value = (read) => {{
    try {{
      const given = read();
      return ArrayBuffer.isView(given) ? [...given] : (given ?? null);
    }} catch (error) {{
      return {{ error: String(error) }};
    }}
  }};
  const all = {{ advance: {clock}({seed}), ...{controls}({canvas}), encoded, value }};
  Object.defineProperty(window, "{name}", {{ value: all }});
}}
"""
_SECONDS_FOR_A_CANVAS = 20.0  # where the file names one
_SECONDS_FOR_ANY_CANVAS = 2.0
_FRAMES_BETWEEN_LOOKS = 6


class BrowserWindow:
    """A `Window`. Where it `is_shown`, it keeps to the game's own speed."""

    can_launch = True
    takes_seed = True

    def __init__(self, file: BrowserFile, folder: Path, is_shown: bool) -> None:
        self.size = 0, 0
        self.step_seconds = file.frames / FRAME_RATE
        self._site = Site(file, folder)
        self._file = file
        self._error = import_extra("playwright.sync_api", "browser").Error
        self._clock = TickClock(1 / self.step_seconds) if is_shown else None
        self._queued: list[str] = []
        self._frames = 0
        self._script: str | None = None
        self._has_canvas = False
        with contextlib.ExitStack() as opened:
            viewport = dict(zip(("width", "height"), file.viewport, strict=True))
            options = {"viewport": viewport, "service_workers": "block", "accept_downloads": False}
            context = opened.enter_context(browser_context(file.chromium, self._site.flags, is_shown, **options))
            if file.allow:  # which may name a server on this machine
                context.grant_permissions(["local-network-access"])
            context.route("**/*", self._site.answer)
            self._page = context.new_page()
            self._session = context.new_cdp_session(self._page)
            self._session.send("Page.enable")
            self._opened = opened.pop_all()

    @property
    def blocked(self) -> list[str]:
        return sorted(self._site.refused)

    def now(self) -> float:
        return self._frames / FRAME_RATE

    def launch(self, seed: int) -> None:
        self._queued.clear()
        parts = {"clock": function_in("clock.js"), "controls": function_in("controls.js")}
        source = _SETUP.format(name=_NAME, seed=seed, canvas=json.dumps(self._file.canvas), **parts)
        with self._failing_as(f"Can't load {self._file.page}"):
            if self._script:
                self._session.send("Page.removeScriptToEvaluateOnNewDocument", {"identifier": self._script})
                self._evaluate("(localStorage.clear(), sessionStorage.clear())")  # or a seed wouldn't repeat
            self._script = self._session.send("Page.addScriptToEvaluateOnNewDocument", {"source": source})["identifier"]
            self._page.goto(self._site.address)
        if self._has_canvas or not all(self.size):
            self._has_canvas = self._await_canvas()
        self.size = self.size if all(self.size) else tuple(self._evaluate(f"{_NAME}.size()"))

    def send(self, keys: frozenset[str], pointer: Pointer | None = None) -> None:
        self._queued.append(f"{_NAME}.send({json.dumps(events_for(keys))}, {json.dumps(pointer)})")

    def wait(self, seconds: float) -> None:
        frames = max(1, round(seconds * FRAME_RATE))
        self._frames += frames
        self._queued.append(f"await {_NAME}.advance({frames})")

    def tick(self) -> None:
        if self._clock:
            self._clock.wait()
        self.wait(self.step_seconds)

    def look(self, view: View | None, expressions: Mapping[str, str]) -> Sight:
        values = ", ".join(
            f"{_NAME}.value(() => (\n{expression.rstrip().rstrip(';')}\n))" for expression in expressions.values()
        )
        encoded, *given = self._evaluate(f"[{_picture_call(view) if view and self._has_canvas else 'null'}, {values}]")
        by_name = {
            name: RunError(value["error"]) if isinstance(value, dict) and "error" in value else value
            for name, value in zip(expressions, given, strict=True)
        }
        if self._has_canvas:
            return Sight(_decoded(encoded, view) if view else None, self._crop_canvas, by_name)
        screenshot = _Screenshot(self)
        return Sight(screenshot.picture(view) if view else None, screenshot.crop, by_name)

    def run(self, javascript: str) -> None:
        self._evaluate(f"void await (async () => {{\n{javascript}\n}})()")

    def has_lost_focus(self) -> bool:
        return False

    def wait_for_focus(self) -> None:
        """Its keys never pass through the desktop."""

    def person(self) -> None:
        return None

    def close(self) -> None:
        self._opened.close()

    def screenshot(self) -> Image.Image:
        with self._failing_as("The game's page has gone"):
            shot = self._session.send("Page.captureScreenshot", {"optimizeForSpeed": True})
        return Image.open(io.BytesIO(base64.b64decode(shot["data"]))).convert("RGB")

    def _await_canvas(self) -> bool:
        """A page may make it only once it has run for a little, or has loaded more."""
        is_expected = bool(self._file.canvas) or self._has_canvas
        deadline = time.monotonic() + (_SECONDS_FOR_A_CANVAS if is_expected else _SECONDS_FOR_ANY_CANVAS)
        while not self._evaluate(f"{_NAME}.canvas() instanceof HTMLCanvasElement"):
            if time.monotonic() > deadline and is_expected:
                found = self._evaluate('[...document.querySelectorAll("canvas")].map((each) => each.outerHTML)')
                remedy = f"It has {', '.join(found)}." if found else "Leave out `canvas` to use screenshots."
                raise InputError(f"The page has no canvas {self._file.canvas or ''}.\n  {remedy}")
            if time.monotonic() > deadline:
                return False
            self.wait(_FRAMES_BETWEEN_LOOKS / FRAME_RATE)
            self._page.wait_for_timeout(10)
        return True

    def _crop_canvas(self, box: Box) -> np.ndarray:
        view = View(box, box[2:], is_grey=False)
        return _decoded(self._evaluate(_picture_call(view)), view)

    def _evaluate(self, expression: str) -> Any:
        """After whatever is queued."""
        source = f"(async () => {{ {'; '.join(self._queued)}; return {expression}; }})()"
        self._queued.clear()
        with self._failing_as("The game's page has gone"):
            call = {"expression": source, "awaitPromise": True, "returnByValue": True}
            answer = self._session.send("Runtime.evaluate", call)
        if details := answer.get("exceptionDetails"):
            message = details.get("exception", {}).get("description", details["text"]).partition("\n")[0]
            if message.startswith("SyntaxError"):
                raise InputError(
                    f"The file's JavaScript, or its canvas, has a {message}.\n  Try it in a browser's console."
                )
            raise RunError(f"JavaScript failed in the game's page: {message}")
        return answer["result"].get("value")

    @contextlib.contextmanager
    def _failing_as(self, problem: str) -> Iterator[None]:
        try:
            yield
        except self._error as error:
            raise RunError(f"{problem}: {error.message.splitlines()[0]}") from None


class _Screenshot:
    """Of a page with no canvas. It is slow, so it is taken only if it is used."""

    def __init__(self, window: BrowserWindow) -> None:
        self._window = window
        self._image: Image.Image | None = None

    def picture(self, view: View) -> np.ndarray:
        small = self._part(view.box).resize(view.size, Image.Resampling.BOX)
        return np.asarray(small.convert("L"))[..., None] if view.is_grey else np.asarray(small)

    def crop(self, box: Box) -> np.ndarray:
        return np.asarray(self._part(box))

    def _part(self, box: Box) -> Image.Image:
        self._image = self._image or self._window.screenshot()
        return self._image.crop((box.x, box.y, box.x + box.width, box.y + box.height))


def _picture_call(view: View) -> str:
    return f"{_NAME}.encoded({_NAME}.picture(...{json.dumps(view)}))"


def _decoded(encoded: str, view: View) -> np.ndarray:
    width, height = view.size
    return np.frombuffer(base64.b64decode(encoded), np.uint8).reshape(height, width, -1)
