"""The YAML file that describes a game. Paths in it start from its own folder."""

import keyword
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from PIL import ImageColor
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from rollcage.envs.builds.options import split_command
from rollcage.envs.loading.imports import Named
from rollcage.envs.loading.names import GameFileName, anchored, split_file_name
from rollcage.envs.unmodified.formulas import Formula
from rollcage.envs.unmodified.keys import KEYS, chord_named, key_named
from rollcage.errors import InputError, brief, suggestion
from rollcage.settings.base import (
    Count,
    Fraction,
    Positive,
    Real,
    Section,
    Whole,
    as_list_or_empty,
    as_sentence,
)
from rollcage.settings.loading import merge
from rollcage.settings.yaml_io import read_yaml

FORMAT = 1
PICTURE = "picture"  # its key in an observation that has readings too
_SPELLINGS = {"color": "colour", "gray": "grey"}
_BOX_KEYS = {"box", "digits", "bar", "count", "patch"}
_MOST_PROBLEMS = 10

Pixel = Annotated[Whole, Field(ge=0, le=16_384)]
Side = Annotated[Whole, Field(ge=1, le=16_384)]


class Box(NamedTuple):
    """In pixels, from the top left of the window's content or of the canvas."""

    x: Pixel
    y: Pixel
    width: Side
    height: Side


def _colour(value: Any) -> Any:
    if value is None:
        raise ValueError('it is empty. Put quotes around a colour such as "#ffff00", or YAML takes it for a comment')
    return ImageColor.getrgb(value)[:3] if isinstance(value, str) else value


def _is_function(value: Any) -> bool:
    return isinstance(value, str) and split_file_name(value) is not None


def _function(value: Any, info: ValidationInfo) -> Named:
    if not _is_function(value):
        raise ValueError("it should name a function, as file.py:name")
    return Named(anchored(value, (info.context or {})["folder"]))


def _formula(value: Any) -> Formula:
    if not isinstance(value, str | int | float):
        raise ValueError("it should be a formula, such as gain(score) or lives == 0")
    return Formula(str(value))


def _rule(value: Any, info: ValidationInfo) -> Formula | Named:
    return _function(value, info) if _is_function(value) else _formula(value)


def _command(value: Any, info: ValidationInfo) -> list[str] | Named:
    if _is_function(value) and not value.endswith(".py"):
        return _function(value, info)
    words = split_command(value) if isinstance(value, str) else value
    if not isinstance(words, list) or not words:
        raise ValueError("it should be a program with its arguments")
    return list(map(str, words))


def _key_groups(value: Any) -> Any:
    """A plain list is one group."""
    keys = as_list_or_empty(value)
    is_nested = any(isinstance(each, list) for each in keys)
    return [as_list_or_empty(each) for each in keys] if is_nested else [keys] if keys else []


def _reading_name(name: str) -> str:
    if not re.fullmatch(r"[a-z_][a-z0-9_]*", name) or keyword.iskeyword(name) or name == PICTURE:
        raise ValueError("a reading's name has only letters, digits and _, and is no word such as 'or' or 'picture'")
    return name


def _or_empty(value: Any) -> Any:
    return {} if value is None else value


def _picture(value: Any) -> Any:
    if value is False or (isinstance(value, str) and value.lower() == "none"):
        return None
    return {"function": value} if _is_function(value) else _or_empty(value)


Byte = Annotated[Whole, Field(ge=0, le=255)]
Colour = Annotated[tuple[Byte, Byte, Byte], BeforeValidator(_colour)]
Function = Annotated[Named, PlainValidator(_function)]
Condition = Annotated[Formula, PlainValidator(_formula)]
Rule = Annotated[Formula | Named, PlainValidator(_rule)]
KeyName = Annotated[str, PlainValidator(key_named)]
Chord = Annotated[frozenset[str], PlainValidator(chord_named)]
ReadingName = Annotated[str, BeforeValidator(lambda name: str(name).lower()), AfterValidator(_reading_name)]
Seconds = Annotated[Real, Field(gt=0, le=86_400)]


def spelt_keys(data: Mapping[Any, Any]) -> dict[str, Any]:
    lowered = ((str(key).lower().replace("-", "_"), value) for key, value in data.items())
    return {_SPELLINGS.get(key, key): value for key, value in lowered}


class Part(Section):
    """A mapping in the file, whose keys may be in any letter case."""

    @model_validator(mode="before")
    @classmethod
    def _spell_keys(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        spelt = spelt_keys(data)
        if len(spelt) < len(data):
            raise ValueError("it has a key twice")
        for key in spelt.keys() - cls.model_fields.keys():
            hint = suggestion(key, cls.model_fields) or f" There are {', '.join(cls.model_fields)}."
            raise ValueError(f"there is no key {brief(key)}.{hint.removesuffix('.')}")
        return spelt

    def _one_of(self, *keys: str) -> str:
        given = [key for key in keys if getattr(self, key) is not None]
        if len(given) != 1:
            raise ValueError(f"it needs just one of {', '.join(keys)}")
        return given[0]


class Picture(Part):
    """What the policy sees."""

    box: Box | None = None
    size: tuple[Annotated[Side, Field(le=1024)], Annotated[Side, Field(le=1024)]] | None = None  # width and height
    grey: bool = False
    function: Function | None = None


class Mouse(Part):
    """The pointer's place, as two choices. With `reach`, its movement."""

    grid: tuple[Annotated[Count, Field(le=256)], Annotated[Count, Field(le=256)]] = (11, 11)
    box: Box | None = None
    reach: Side | None = None


class Reading(Part):
    """One value that is read from the game."""

    digits: Box | None = None
    bar: Box | None = None
    count: Box | None = None
    patch: Box | None = None
    js: str | None = None
    function: Function | None = None
    colour: Colour = (255, 255, 255)
    tolerance: Fraction | None = None
    samples: Annotated[dict[Annotated[str, BeforeValidator(str)], str], BeforeValidator(_or_empty)] = Field(
        default={}, max_length=64
    )
    like: str | None = None
    smallest: Count = 4
    unless: Condition | None = None
    most_change: Positive | None = None
    rises: bool = False

    @model_validator(mode="after")
    def _has_one_kind(self) -> Self:
        if self.kind in ("bar", "count", "patch") and not {"colour", "like"} & self.model_fields_set:
            raise ValueError(f"a {self.kind} needs a colour")
        return self

    @property
    def kind(self) -> str:
        return self._one_of("digits", "bar", "count", "patch", "js", "function")

    @property
    def box(self) -> Box | None:
        return self.digits or self.bar or self.count or self.patch


class Step(Part):
    """One line of a script. With `until`, it is repeated until that holds."""

    press: Chord | None = None
    click: tuple[Pixel, Pixel] | None = None
    wait: Seconds | None = None
    js: str | None = None
    function: Function | None = None
    sends: Annotated[list[KeyName], BeforeValidator(as_list_or_empty)] = []  # the keys that the function may
    until: Condition | None = None
    hold: Seconds = 0.1
    timeout: Seconds = 20.0

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if not self.until or self.model_fields_set - {"until", "timeout"}:
            self._one_of("press", "click", "wait", "js", "function")
        return self


Script = Annotated[list[Step], BeforeValidator(as_list_or_empty), Field(max_length=200)]


class GameFile(Part):
    """What both kinds of file have."""

    runs_javascript: ClassVar[bool] = False

    version: Literal[1] = 1
    picture: Annotated[Picture | None, BeforeValidator(_picture)] = Picture()
    observe: Annotated[list[ReadingName], BeforeValidator(as_list_or_empty)] = []
    keys: Annotated[list[Annotated[list[Chord], Field(min_length=1, max_length=64)]], BeforeValidator(_key_groups)] = (
        Field(default=[], max_length=32)
    )
    taps: Annotated[dict[KeyName, Seconds], BeforeValidator(_or_empty)] = {}
    mouse: Mouse | None = None
    readings: Annotated[dict[ReadingName, Reading], BeforeValidator(_or_empty)] = Field(default={}, max_length=64)
    reward: Rule | None = None
    ending: Rule | None = None
    start: Script = []
    restart: Script = []
    longest_still: Seconds = 15.0
    longest_unchanged: Seconds = 120.0

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        parts: list[Reading | Step] = [*self.readings.values(), *self.start, *self.restart]
        if not self.runs_javascript and any(part.js for part in parts):
            raise ValueError("js is for a browser game. Read this one's picture, or use a function")
        rules = [
            self.reward,
            self.ending,
            *(part.unless if isinstance(part, Reading) else part.until for part in parts),
        ]
        named = {name for rule in rules if isinstance(rule, Formula) for name in rule.names} | set(self.observe)
        for name in sorted(named - self.readings.keys()):
            raise ValueError(f"there is no reading '{name}'.{suggestion(name, self.readings)} Add it to readings")
        return self

    @property
    def sent_keys(self) -> frozenset[str]:
        """The only ones that are ever sent."""
        steps = [*self.start, *self.restart]
        chords: list[Iterable[str]] = [
            *(chord for group in self.keys for chord in group),
            *(step.press or () for step in steps),
            self.taps,
        ]
        chords += [step.sends for step in steps]
        return frozenset().union(*chords, ["mouse_left"] if any(step.click for step in steps) else [])

    def boxes(self) -> Iterator[tuple[str, Box]]:
        """With where each stands in the file."""
        places = {"picture.box": self.picture and self.picture.box, "mouse.box": self.mouse and self.mouse.box}
        places |= {f"readings.{name}.{each.kind}": each.box for name, each in self.readings.items()}
        for script in ("start", "restart"):
            clicks = [(number, step.click) for number, step in enumerate(getattr(self, script), 1) if step.click]
            places |= {f"{script}.{number}.click": Box(x, y, 1, 1) for number, (x, y) in clicks}
        return ((place, box) for place, box in places.items() if box)

    def functions(self) -> Iterator[Named]:
        for part in (self, self.picture, *self.readings.values(), *self.start, *self.restart):
            yield from (value for _, value in part or () if isinstance(value, Named))


class ScreenFile(GameFile):
    """A desktop game."""

    command: Annotated[list[str] | Named, PlainValidator(_command)] | None = None
    window: Annotated[str, BeforeValidator(str), Field(min_length=1)] | None = None
    environment: Annotated[dict[str, Annotated[str, BeforeValidator(str)]], BeforeValidator(_or_empty)] = {}
    display: Literal["private", "desktop"] | None = None
    display_size: tuple[Side, Side] = (1280, 800)
    real_time: Annotated[Real, Field(ge=0.1, le=1000)] = 10.0
    panic: KeyName = "f12"
    capture: Function | None = None
    send: Function | None = None

    @model_validator(mode="after")
    def _names_a_game(self) -> Self:
        if not (self.command or self.window):
            raise ValueError("it names no game. Give its command, or part of the title of its open window")
        if self.display == "private" and not self.command:
            raise ValueError("a private display needs the game's command")
        if self.panic in self.sent_keys or self.panic not in KEYS:
            raise ValueError(f"the panic key can't be {self.panic}. Choose a key that the game isn't sent")
        return self


class BrowserFile(GameFile):
    """A web game."""

    runs_javascript: ClassVar[bool] = True

    page: str
    canvas: str | None = None
    frames: Annotated[Count, Field(le=600)] = 4
    viewport: tuple[Side, Side] = (800, 600)
    allow: Annotated[list[Annotated[str, Field(pattern=r"^[\w.-]+$")]], BeforeValidator(as_list_or_empty)] = []
    chromium: str | None = None

    @property
    def is_served(self) -> bool:
        """Its page is an address, and no file."""
        return self.page.lower().startswith(("http://", "https://"))


_KINDS: dict[str, type[GameFile]] = {"screen": ScreenFile, "browser": BrowserFile}


def read_game_file(name: GameFileName, changes: Mapping[str, Any] = {}) -> GameFile:
    """`changes` are the game's `env_args`."""
    if not name.path.is_file():
        remedy = f"Check the path, or write one with `rollcage setup {name.kind}:{name.path.name}`."
        raise InputError(f"There is no file {name.path}.\n  {remedy}")
    data = spelt_keys(read_yaml(name.path))
    if changes:
        data = merge({"env_args": data}, {"env_args": changes})["env_args"]
    return parse_game_file(name, data)


def parse_game_file(name: GameFileName, data: Mapping[str, Any]) -> GameFile:
    if isinstance(version := data.get("version"), int) and version > FORMAT:
        raise InputError(f"{name.path} is in format {version}, which is newer.\n  Upgrade Rollcage.")
    try:
        return _KINDS[name.kind].model_validate(data, context={"folder": name.path.parent})
    except ValidationError as error:
        problems = (_explain(each, name.path) for each in error.errors()[:_MOST_PROBLEMS])
        raise InputError("\n".join(dict.fromkeys(problems))) from None


def _explain(error: Any, path: Path) -> str:
    place = ".".join(str(each + 1 if isinstance(each, int) else each) for each in error["loc"] if each != "[key]")
    reason = error["msg"].replace("Input should", "it should")
    if _BOX_KEYS.intersection(error["loc"][-2:]) and error["type"].startswith(
        ("missing", "too_", "tuple", "arguments", "unexpected")
    ):
        reason = "a box is [x, y, width, height]"
    elif error["type"] == "missing":
        reason = "it is missing"
    elif error["type"] == "model_type":
        reason = "it should be keys with values, such as {press: enter}"
    where = f"'{place}' in {path.name}" if place else path.name
    return f"Can't use {where}.\n  {as_sentence(reason).replace('?.', '?')}"
