"""The keys that a game's file can name, and what each system calls them.

A character stands for its place on a US keyboard, so W, A, S and D lie together on every layout.
"""

from typing import Any, NamedTuple

from rollcage.errors import brief, suggestion


class Key(NamedTuple):
    """A character has a scan code, and any other key an X11 keysym."""

    key: str  # `key` and `code` of a browser's event
    code: str
    virtual_key: int  # on Windows, and a browser's `keyCode`
    mac: int | None
    keysym: str = ""
    scan_code: int = 0


BUTTONS = ("mouse_left", "mouse_middle", "mouse_right")  # in a browser's order

_ROWS = {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./"}  # by their first scan code
_MAC_ORDER = "asdfhgzxcv bqweryt123465=97-80]ou[ip lj'k;\\,/nm.  `"
_SIGNS = {
    "-": ("Minus", 189),
    "=": ("Equal", 187),
    "[": ("BracketLeft", 219),
    "]": ("BracketRight", 221),
    ";": ("Semicolon", 186),
    "'": ("Quote", 222),
    "`": ("Backquote", 192),
    "\\": ("Backslash", 220),
    ",": ("Comma", 188),
    ".": ("Period", 190),
    "/": ("Slash", 191),
}
_MAC_FUNCTION_KEYS = (0x7A, 0x78, 0x63, 0x76, 0x60, 0x61, 0x62, 0x64, 0x65, 0x6D, 0x67, 0x6F)
_MAC_NUMPAD = (0x52, 0x53, 0x54, 0x55, 0x56, 0x57, 0x58, 0x59, 0x5B, 0x5C)


def _character(letter: str, scan_code: int) -> Key:
    usual = f"Digit{letter}" if letter.isdigit() else f"Key{letter.upper()}", ord(letter.upper())
    return Key(letter, *_SIGNS.get(letter, usual), _MAC_ORDER.index(letter), scan_code=scan_code)


KEYS = {
    "left": Key("ArrowLeft", "ArrowLeft", 37, 0x7B, "Left"),
    "up": Key("ArrowUp", "ArrowUp", 38, 0x7E, "Up"),
    "right": Key("ArrowRight", "ArrowRight", 39, 0x7C, "Right"),
    "down": Key("ArrowDown", "ArrowDown", 40, 0x7D, "Down"),
    "space": Key(" ", "Space", 32, 0x31, "space"),
    "enter": Key("Enter", "Enter", 13, 0x24, "Return"),
    "escape": Key("Escape", "Escape", 27, 0x35, "Escape"),
    "tab": Key("Tab", "Tab", 9, 0x30, "Tab"),
    "backspace": Key("Backspace", "Backspace", 8, 0x33, "BackSpace"),
    "shift": Key("Shift", "ShiftLeft", 16, 0x38, "Shift_L"),
    "ctrl": Key("Control", "ControlLeft", 17, 0x3B, "Control_L"),
    "alt": Key("Alt", "AltLeft", 18, 0x3A, "Alt_L"),
    "insert": Key("Insert", "Insert", 45, 0x72, "Insert"),
    "delete": Key("Delete", "Delete", 46, 0x75, "Delete"),
    "home": Key("Home", "Home", 36, 0x73, "Home"),
    "end": Key("End", "End", 35, 0x77, "End"),
    "pageup": Key("PageUp", "PageUp", 33, 0x74, "Prior"),
    "pagedown": Key("PageDown", "PageDown", 34, 0x79, "Next"),
    **{f"f{n}": Key(f"F{n}", f"F{n}", 111 + n, mac, f"F{n}") for n, mac in enumerate(_MAC_FUNCTION_KEYS, 1)},
    **{f"numpad{n}": Key(str(n), f"Numpad{n}", 96 + n, mac, f"KP_{n}") for n, mac in enumerate(_MAC_NUMPAD)},
    **{letter: _character(letter, code) for first, row in _ROWS.items() for code, letter in enumerate(row, first)},
}
_OTHER_NAMES = {each.code.lower(): name for name, each in KEYS.items()}
_OTHER_NAMES |= {"return": "enter", "esc": "escape", "control": "ctrl", "spacebar": "space", "del": "delete"}
_OTHER_NAMES |= {f"{way}arrow": way for way in ("up", "down", "left", "right")}
_OTHER_NAMES |= {"click": "mouse_left"} | {name.replace("_", ""): name for name in BUTTONS}


def key_named(value: Any) -> str:
    """Its name in `KEYS` or `BUTTONS`. Raises ValueError."""
    typed = str(value).lower().replace(" ", "") if isinstance(value, str | int) else ""
    name = _OTHER_NAMES.get(typed, typed)
    if name not in KEYS and name not in BUTTONS:
        named = ", ".join(each for each in KEYS if len(each) > 1 and not each[-1].isdigit())
        problem = f"there is no key {brief(value)}.{suggestion(typed, [*KEYS, *BUTTONS])}"
        raise ValueError(f"{problem} There are characters, {named}, f1 to f12, numpad0 to 9, {', '.join(BUTTONS)}")
    return name


def chord_named(value: Any) -> frozenset[str]:
    """Keys that are held together, as in `left+space`."""
    return frozenset(map(key_named, value.split("+") if isinstance(value, str) else [value]))
