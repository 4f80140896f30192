"""Which keys make which action: the game's own `get_keys_to_action`, or else a guess from its action space.

Keys have the names that a browser gives them, in lower case. A character stands for its place on a US keyboard.
"""

import math
import re
import string
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from typing import Any

import numpy as np

from rollcage.errors import InputError, Mismatch, brief
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.values import Reader
from rollcage.watching.views import column_names, option_names

LEFT, RIGHT, UP, DOWN, SPACE = "arrowleft", "arrowright", "arrowup", "arrowdown", " "
UNSET = "unset"  # begins the name of a key that is on no keyboard
MOST_BINDINGS = 256

_PAIRS = ((LEFT, RIGHT), (DOWN, UP), ("a", "d"), ("s", "w"), ("j", "l"), ("k", "i"), ("q", "e"), ("u", "o"))
_BUTTONS = (SPACE, *"zxcvbnmfghrtyp", *string.digits)
_OTHER_SIDE = {LEFT: "a", RIGHT: "d", UP: "w", DOWN: "s", "a": LEFT, "d": RIGHT, "w": UP, "s": DOWN}
_IDLE_WORDS = {"noop", "none", "nothing", "idle", "stay", "wait"}
_KEY_OF_WORD = {
    **dict.fromkeys(("left", "west"), LEFT),
    **dict.fromkeys(("right", "east"), RIGHT),
    **dict.fromkeys(("up", "north", "forward"), UP),
    **dict.fromkeys(("down", "south", "back"), DOWN),
    **dict.fromkeys(("space", "fire", "jump", "interact", "use", "shoot"), SPACE),
}
# pygame's key codes: SDL 1's, which older games write out, and then SDL 2's.
_KEY_OF_CODE = {273: UP, 274: DOWN, 275: RIGHT, 276: LEFT, 303: "shift", 304: "shift", 305: "control", 306: "control"}
_KEY_OF_CODE |= {2**30 + 82: UP, 2**30 + 81: DOWN, 2**30 + 79: RIGHT, 2**30 + 80: LEFT}
_KEY_OF_CODE |= {2**30 + 225: "shift", 2**30 + 229: "shift", 2**30 + 224: "control", 2**30 + 228: "control"}
_KEY_OF_CODE |= {8: "backspace", 9: "tab", 10: "enter", 13: "enter", 27: "escape", 127: "delete"}
_KEY_OF_CODE |= {2**30 + 226: "alt", 2**30 + 230: "alt", 2**30 + 88: "enter"}
_KEY_OF_CODE |= dict(enumerate(("insert", "home", "pageup", "delete", "end", "pagedown"), start=2**30 + 73))
_KEY_OF_CODE |= dict(enumerate((f"f{number}" for number in range(1, 13)), start=2**30 + 58))
_KEY_OF_CODE |= dict(enumerate("1234567890", start=2**30 + 89))  # the keypad
# pyglet's, which are X11's.
_KEY_OF_CODE |= dict(enumerate(("home", LEFT, UP, RIGHT, DOWN, "pageup", "pagedown", "end"), start=0xFF50))
_KEY_OF_CODE |= {0xFF08: "backspace", 0xFF09: "tab", 0xFF0D: "enter", 0xFF1B: "escape"}
_KEY_OF_CODE |= dict(enumerate(("shift", "shift", "control", "control"), start=0xFFE1))
# As a browser, `pygame.key.name` and pyglet spell them, without spaces.
_KEY_OF_NAME = {name: name for name in _KEY_OF_CODE.values()} | _KEY_OF_WORD | {"return": "enter", "esc": "escape"}
_KEY_OF_NAME |= {
    side + name: key
    for side in ("", "l", "r", "left", "right")
    for name, key in (("shift", "shift"), ("ctrl", "control"), ("alt", "alt"))
}
_NO_KEY = (None, "", -1)


@dataclass
class Binding:
    """While all of these keys are held, these columns of the action's row take these values."""

    label: str
    keys: list[str]
    sets: dict[int, float]


@dataclass
class Controls:
    """One person's keys."""

    rest: list[float] | None  # the row when no key is held; None if no action is known to do nothing
    bindings: list[Binding] = field(default_factory=list)

    @property
    def keys(self) -> set[str]:
        return {key for binding in self.bindings for key in binding.keys}

    def avoid(self, taken: set[str]) -> None:
        """Move off the keys of someone else at the same keyboard. When the spare ones run out, a key is left unset."""
        used = taken | self.keys
        for key in sorted(self.keys & taken):
            spare = [_OTHER_SIDE.get(key, key), *"fgqe", *string.ascii_lowercase, *string.digits]
            other = next((each for each in spare if each not in used), f"{UNSET} {key}")
            used.add(other)
            for binding in self.bindings:
                binding.keys = [other if each == key else each for each in binding.keys]


def from_game(mapping: Any, codec: ActionCodec, meanings: Sequence[str]) -> Controls:
    """`mapping` is what `get_keys_to_action` returned: Gymnasium's form, from keys or tuples of them to actions."""
    if not isinstance(mapping, Mapping) or len(mapping) > MOST_BINDINGS:
        remedy = f"Return a dict of up to {MOST_BINDINGS} entries, such as {{('a',): 0, ('d',): 1, (): 2}}."
        raise InputError(f"get_keys_to_action() returned {brief(mapping)}.\n  {remedy}")
    reader = Reader(codec.space, "action")
    options = option_names(codec, meanings)
    is_one_choice = codec.width == len(options) == 1
    controls = Controls(_idle_row(options[0]) if is_one_choice else [*[0.0] * len(options), *_reals_at_rest(codec)])
    for keys, action in mapping.items():
        if action is None:  # these keys do nothing
            continue
        try:
            row = codec.encode({name: np.asarray(value)[None] for name, value in reader.read(action).items()})[0]
        except Mismatch as mismatch:
            problem = f"get_keys_to_action() gives {brief(keys)} an action that can't be played. {mismatch.problem}"
            raise InputError(f"{problem}\n  {mismatch.remedy}") from None
        if names := _key_names(keys):
            label = options[0][int(row[0])] if is_one_choice else brief(np.ravel(action).tolist())
            controls.bindings.append(Binding(label, names, dict(enumerate(row.tolist()))))
        else:
            controls.rest = row.tolist()
    return controls


def guess(codec: ActionCodec, meanings: Sequence[str], is_turn_based: bool) -> Controls:
    options = option_names(codec, meanings)
    if codec.width == len(options) == 1:
        if codec.counts == (len(meanings),) and any(_word(name) in _KEY_OF_WORD for name in meanings):
            return _by_meaning(meanings)
        return _one_choice(options[0], is_turn_based)
    return _by_column(codec, options)


def _idle_row(names: Sequence[str]) -> list[float] | None:
    return next(([float(option)] for option, name in enumerate(names) if _word(name) in _IDLE_WORDS), None)


def _by_meaning(meanings: Sequence[str]) -> Controls:
    controls = Controls(_idle_row(meanings))
    for option, name in enumerate(meanings):
        taken = controls.keys
        spare = (key for key in _BUTTONS[1:] if key not in taken)
        key = _KEY_OF_WORD.get(_word(name))
        if key := next(spare, None) if key is None or key in taken else key:
            controls.bindings.append(Binding(name, [key], {0: option}))
    return controls


def _one_choice(names: list[str], is_turn_based: bool) -> Controls:
    """The arrows follow Gymnasium's best-known game of each size."""
    keys: Sequence[str]
    if is_turn_based or len(names) > 4:
        digits = [name[-1:] for name in names]  # so that "Column 3" is on 3
        are_digits = set(digits) <= set(string.digits) and len(set(digits)) == len(digits)
        keys = digits if are_digits else string.digits + string.ascii_lowercase
    else:
        keys = (LEFT, RIGHT) if len(names) <= 2 else (LEFT, DOWN, RIGHT, UP)
    pairs = enumerate(zip(names, keys, strict=False))
    return Controls(_idle_row(names), [Binding(name, [key], {0: option}) for option, (name, key) in pairs])


def _by_column(codec: ActionCodec, options: list[list[str]]) -> Controls:
    """A pair of keys for each real number or three-way choice, and a button for each other option but the first."""
    rest = [*(1 if count == 3 else 0 for count in codec.counts), *_reals_at_rest(codec)]
    controls = Controls(rest)
    buttons = iter(_BUTTONS)
    pairs: Iterator[Sequence[str]] = iter(_PAIRS)
    for column, name in enumerate(column_names(codec)):
        settings: list[tuple[str, float]]
        if column >= len(options):
            settings = [(f"{name} −", -1.0), (f"{name} +", 1.0)]
            if rest[column] == -1:  # a throttle
                del settings[0]
        else:
            labels = enumerate(options[column])
            settings = [(f"{name} = {label}", option) for option, label in labels if option != rest[column]]
        keys = iter(next(pairs, ())) if len(settings) == 2 else iter(())
        for label, value in settings:
            if key := next(keys, None) or next(buttons, None):
                controls.bindings.append(Binding(label, [key], {column: value}))
    return controls


def _reals_at_rest(codec: ActionCodec) -> list[float]:
    """Zero in the game's units where its bounds allow that, and else their middle."""
    rest = []
    for leaf in codec.real_leaves:
        for centre, scale, low, high in zip(*codec.scaling[leaf.name], *leaf.flat_bounds, strict=True):
            rest.append(float(-centre / scale) + 0.0 if scale and low <= 0 <= high else 0.0)
    return rest


def read_row(values: Any, codec: ActionCodec) -> np.ndarray | None:
    """An action from the page, or None if it isn't one."""
    if not isinstance(values, list) or len(values) != codec.width:
        return None
    if not all(type(value) in (int, float) and abs(value) < 2**24 and math.isfinite(value) for value in values):
        return None
    if not all(value == int(value) and 0 <= value < count for value, count in zip(values, codec.counts, strict=False)):
        return None
    return np.array(values, np.float32)


def _word(name: str) -> str:
    words = re.findall(r"[a-z]+", name.lower().replace("no-op", "noop"))
    return words[-1] if words else ""  # as in "move left"


def _key_names(keys: Any) -> list[str]:
    """Text is one key's name, or else a key for each character."""
    if isinstance(keys, str) and (len(_spelling(keys)) < 2 or _spelling(keys) not in _KEY_OF_NAME):
        keys = () if keys.lower() in ("noop", "none") else tuple(keys)
    held = keys if isinstance(keys, tuple | list | frozenset) else [keys]
    return [_key_name(key) for key in held if key not in _NO_KEY]


def _spelling(name: str) -> str:
    return re.sub(r"[ _]", "", name.lower())


def _key_name(key: Any) -> str:
    if isinstance(key, str) and len(key) > 1:
        return _KEY_OF_NAME.get(_spelling(key), key.lower())
    code = ord(key) if isinstance(key, str) else key
    if isinstance(code, Integral) and 32 <= int(code) < 127:
        return chr(int(code)).lower()
    if isinstance(key, str):
        return _KEY_OF_CODE.get(code, key.lower()) if code < 128 else key.lower()
    if code in _KEY_OF_CODE:
        return _KEY_OF_CODE[code]
    remedy = "Use a character, a name such as 'left' or 'space', or pygame's code for one of those."
    raise InputError(f"get_keys_to_action() names the key {brief(key)}, which the page doesn't know.\n  {remedy}")
