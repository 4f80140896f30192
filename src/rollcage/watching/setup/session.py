"""All the state of the `setup` page: the game as it runs, and what the draft reads from it."""

import contextlib
import math
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from rollcage.console.messages import say
from rollcage.console.text import quoted
from rollcage.envs.unmodified.file import Box, GameFile
from rollcage.envs.unmodified.keys import BUTTONS, KEYS
from rollcage.envs.unmodified.readers import digit_reader, sample_of
from rollcage.envs.unmodified.readings import LOOKS_TO_SETTLE
from rollcage.envs.unmodified.scripts import Operator
from rollcage.envs.unmodified.window import Pointer, Window
from rollcage.errors import InputError, RollcageError, Stopped
from rollcage.signals import StopRequest
from rollcage.watching.pacer import Pacer
from rollcage.watching.server import LEFT, VIEW, Message, Page
from rollcage.watching.setup.boxes import as_hex, reading_in
from rollcage.watching.setup.draft import FIELDS, Draft
from rollcage.watching.views import Json, picture_of

_BOX_KINDS = ("digits", "bar", "count", "patch")
_OPTIONS = ("unless", "most_change", "tolerance", "rises", "js")
_KEY_NAMES = {key.code: name for name, key in KEYS.items()}  # by a browser's code
_FASTEST_SHOWN = 15  # pictures a second


class SetupSession:
    """While the draft has a problem, the last one that had none goes on reading."""

    def __init__(self, page: Page, draft: Draft, window: Window, is_on_desktop: bool) -> None:
        self._page = page
        self._draft = draft
        self._window = window
        self._is_on_desktop = is_on_desktop
        self._pacer = Pacer(page, speeds=(1,))
        self._file = draft.launching()
        self._operator = Operator(self._file, window)
        self._held = frozenset[str]()
        self._tapped = frozenset[str]()  # since the last step
        self._pointer: Pointer | None = None
        self._is_frozen = False
        self._is_done = False
        self._earned = 0.0
        self._problem = ""  # of the draft
        self._failure = ""  # of the last thing that was tried
        self._shown_at = -math.inf

    def run(self, stop: StopRequest) -> None:
        self._look()
        self._take_draft()
        while not (stop or self._is_done):
            self._pacer.poll(self)

    def can_step(self) -> bool:
        return self._page.is_watched and not self._is_frozen

    def step(self) -> None:
        self._pacer.hold(self._window.step_seconds)
        with self._telling_failure(on_failure=self._freeze):
            self._window.send(self._held | self._tapped, self._pointer)
            self._tapped = frozenset()
            self._pointer = None
            self._window.tick()
            before = self._operator.readings.known()
            self._look()
            self._earned += float(self._operator.readings.pays(self._file.reward, before))
            if time.monotonic() - self._shown_at > 1 / _FASTEST_SHOWN:
                self._show()

    def handle(self, message: Message) -> None:
        if message["do"] == "here":
            return
        if message["do"] in ("keys", LEFT):
            self._take_keys(message)
            return
        self._failure = ""
        with self._telling_failure():
            if not self._command(message):
                self._edit(message)
                self._take_draft()
        self._publish_draft()

    def _command(self, message: Message) -> bool:
        match message:
            case {"do": "freeze", "on": bool(is_frozen)}:
                self._is_frozen = is_frozen
                self._show()
            case {"do": "run", "script": "start" | "restart" as script}:
                self._is_frozen = False
                if script == "start":
                    self._window.launch(seed=0)
                self._window.wait_for_focus()
                self._operator.run(getattr(self._file, script), script)
                self._operator.readings.forget()
                self._earned = 0.0
            case {"do": "save"}:
                if self._problem:
                    raise InputError("Mend the problem first.")
                self._draft.save()
                say(f"Saved {self._draft.name.path}.")
            case {"do": "finish"}:
                self._is_done = True
            case _:
                return False
        return True

    def _edit(self, message: Message) -> None:
        draft = self._draft
        name = str(message.get("name", "")).strip().lower()
        reading = dict(draft.readings.get(name, {}))
        match message:
            case {"do": "field", "field": str(field), "text": str(text)} if field in FIELDS:
                draft.set_text(field, text)
            case {"do": "box", "kind": "picture", "box": [int(), int(), int(), int()] as box}:
                draft.set("picture", self._picture_options() | {"box": box})
            case {"do": "grey", "on": bool(is_grey)}:
                draft.set("picture", self._picture_options() | {"grey": is_grey})
            case {"do": "box", "kind": str(kind), "box": [int(), int(), int(), int()] as box} if kind in _BOX_KINDS:
                kept = {key: reading[key] for key in _OPTIONS if key in reading and kind in reading}
                draft.set_reading(name, reading_in(kind, Box(*box), self._crop(Box(*box))) | kept)
            case {"do": "colour", "at": [int(x), int(y)]} if reading:
                reading.pop("like", None)
                reading.pop("samples", None)  # they are the ink of the old colour
                draft.set_reading(name, reading | {"colour": as_hex(self._crop(Box(x, y, 1, 1)))})
            case {"do": "label", "text": str(text)} if "digits" in reading and text.strip():
                self._label(name, reading, "".join(text.split()))
            case {"do": "unlabel", "text": str(text)} if reading.get("samples"):
                samples = {key: each for key, each in reading["samples"].items() if str(key) != text}
                draft.set_reading(name, reading | {"samples": samples})
            case {"do": "option", "option": str(option), "value": str() | bool() as value} if option in _OPTIONS:
                reading[option] = _typed(value) if option in ("most_change", "tolerance") else value
                draft.set_reading(name, {key: each for key, each in reading.items() if each not in ("", False)})
            case {"do": "remove"}:
                draft.set_reading(name, None)

    def _label(self, name: str, reading: dict[str, Any], text: str) -> None:
        """A label that contradicts the others is refused."""
        parsed = self._file.readings.get(name)
        if self._problem or not parsed or not parsed.digits:
            raise InputError("Mend the problem first.")
        sample = {text: sample_of(self._crop(parsed.digits), parsed)}
        try:
            digit_reader(parsed.model_copy(update={"samples": parsed.samples | sample}))
        except ValueError as error:
            raise InputError(f"That label wasn't kept: {error}.") from None
        self._draft.set_reading(name, reading | {"samples": parsed.samples | sample})
        self._is_frozen = False

    def _take_keys(self, message: Message) -> None:
        codes = _KEY_NAMES | {name: name for name in BUTTONS}
        held = message.get("held") if not self._is_on_desktop else None
        self._held = (
            frozenset(codes[code] for code in map(str, held) if code in codes)
            if isinstance(held, list)
            else frozenset()
        )
        self._tapped |= self._held
        match message.get("at"):
            case [int(x), int(y)] if not self._is_on_desktop:
                self._pointer = Pointer(x, y)

    def _take_draft(self) -> None:
        try:
            file = self._draft.parsed()
            operator = Operator(file, self._window)
            self._read_again(operator)
        except InputError as error:
            self._problem = str(error)
        else:
            self._problem = ""
            self._file = file
            self._operator = operator
            self._earned = 0.0
        self._publish_draft()
        self._show()

    def _read_again(self, operator: Operator) -> None:
        """From the picture that is shown, which may be frozen."""
        operator.look()
        operator.sight = operator.sight._replace(crop=self._crop)
        operator.readings.forget()
        for _ in range(LOOKS_TO_SETTLE):
            operator.readings.take(operator.sight)

    def _look(self) -> None:
        self._operator.look()
        self._pixels = self._operator.pixels()

    def _crop(self, box: Box) -> np.ndarray:
        pixels = self._pixels[max(0, box.y) : box.y + box.height, max(0, box.x) : box.x + box.width]
        if pixels.shape[:2] != (box.height, box.width) or not pixels.size:
            raise InputError("That lies outside the picture.")
        return pixels

    def _picture_options(self) -> dict[str, Any]:
        picture = self._draft.data.get("picture")
        return picture if isinstance(picture, dict) else {}

    def _freeze(self) -> None:
        self._is_frozen = True
        self._publish_draft()

    @contextlib.contextmanager
    def _telling_failure(self, on_failure: Callable[[], None] = lambda: None) -> Any:
        """The draft must outlive a game that crashes, and a function that raises."""
        try:
            yield
        except Stopped as stopped:
            say(str(stopped))
            self._is_done = True
        except Exception as error:
            self._failure = str(error) if isinstance(error, RollcageError) else f"{type(error).__name__}: {error}"
            on_failure()

    def _show(self) -> None:
        self._shown_at = time.monotonic()
        readings = self._operator.readings
        seen = self._operator.sight.picture
        view = {
            "picture": picture_of(self._pixels),
            "seen": None if seen is None else picture_of(seen.repeat(3 // seen.shape[2], axis=2)),
            "values": [[name, _spelt(value), readings.problems.get(name, "")] for name, value in readings.seen.items()],
            "earned": self._earned if math.isfinite(self._earned) else None,
            "hasEnded": readings.holds(self._file.ending),
        }
        self._page.publish(VIEW, view)

    def _publish_draft(self) -> None:
        draft = self._draft
        name = f"{draft.name.kind}:{draft.name.path}"
        content = {
            "title": draft.name.path.name,
            "size": self._window.size,
            "fields": {field: draft.text_of(field) for field in FIELDS},
            "picture": self._file.picture and {"box": self._file.picture.box, "grey": self._file.picture.grey},
            "readings": [_described(key, each, self._file) for key, each in draft.readings.items()],
            "keyNames": _KEY_NAMES,
            "runsJavaScript": self._file.runs_javascript,
            "isOnDesktop": self._is_on_desktop,
            "isFrozen": self._is_frozen,
            "isSaved": draft.is_saved,
            "next": f"rollcage check {quoted(name)}",
            "problem": "\n".join(filter(None, (self._failure, self._problem))),
        }
        self._page.publish("draft", content)


def _described(name: str, typed: dict[str, Any], file: GameFile) -> Json:
    parsed = file.readings.get(name)
    kind = next((each for each in (*_BOX_KINDS, "js", "function") if each in typed), "")
    return {
        "name": name,
        "kind": kind,
        "box": parsed and parsed.box,
        "colour": parsed and "colour" in typed and as_hex(np.array(parsed.colour)),
        "samples": list(parsed.samples) if parsed else [],
        "options": {
            option: typed[option] if option == "rises" else str(typed[option]) for option in _OPTIONS if option in typed
        },
    }


def _typed(value: str | bool) -> Any:
    """A number, if it is one. Otherwise the draft's problem will say so."""
    with contextlib.suppress(ValueError):
        if math.isfinite(number := float(value)):
            return int(number) if number.is_integer() else number
    return value


def _spelt(value: float | np.ndarray) -> str:
    if isinstance(value, np.ndarray):
        return f"{value.size} numbers"
    return "unreadable" if math.isnan(value) else f"{value:.10g}" if value.is_integer() else f"{value:.2f}"
