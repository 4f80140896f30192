"""An X11 desktop, through python-xlib and the XTEST extension."""

import contextlib
import os
from collections.abc import Collection, Iterator
from typing import Any

from Xlib import XK, X, display, error
from Xlib.ext import xtest
from Xlib.protocol import event

from rollcage.envs.screen.desktop import WindowInfo
from rollcage.envs.unmodified.file import Box
from rollcage.envs.unmodified.keys import BUTTONS, KEYS
from rollcage.errors import InputError

_FIRST_KEYCODE = 8  # X11 adds it to a scan code
_SMALLEST_SIDE = 16  # toolkits keep tiny windows for their own use
_FROM_A_PAGER = 2  # so that a window manager takes a request for focus as the person's own


class X11Desktop:
    """With a window manager or without."""

    def __init__(self) -> None:
        try:
            self._display = display.Display()
        except (error.DisplayError, OSError):
            problem = f"Can't reach the X11 display {os.environ.get('DISPLAY', '')!r}."
            raise InputError(
                f"{problem}\n  Give the game's command instead, which runs it on a private display."
            ) from None
        self._display.set_error_handler(lambda *_: None)  # a window may close at any time
        self._root = self._display.screen().root

    def windows(self) -> list[WindowInfo]:
        managed = self._property(self._root, "_NET_CLIENT_LIST")
        found = []
        for window in self._root.query_tree().children if managed is None else map(self._window, managed):
            with contextlib.suppress(error.XError):
                size = window.get_geometry()
                if window.get_attributes().map_state == X.IsViewable and min(size.width, size.height) >= _SMALLEST_SIDE:
                    title = self._property(window, "_NET_WM_NAME") or self._property(window, "WM_NAME") or b""
                    [pid, *_] = self._property(window, "_NET_WM_PID") or [None]
                    found.append(
                        WindowInfo(window.id, bytes(title).decode(errors="replace"), pid, size.width * size.height)
                    )
        return found

    def place_of(self, window: int) -> Box | None:
        try:
            size = self._window(window).get_geometry()
            corner = self._root.translate_coords(window, 0, 0)
        except error.XError:
            return None
        return Box(corner.x, corner.y, size.width, size.height)

    def has_focus(self, window: int) -> bool:
        with contextlib.suppress(error.XError):
            return any(each.id == window for each in self._with_parents(self._display.get_input_focus().focus))
        return False

    def focus(self, window: int) -> None:
        target = self._window(window)
        if self._property(self._root, "_NET_CLIENT_LIST") is None:
            target.configure(stack_mode=X.Above)
            target.set_input_focus(X.RevertToParent, X.CurrentTime)
        else:
            kind = self._display.get_atom("_NET_ACTIVE_WINDOW")
            request = event.ClientMessage(window=target, client_type=kind, data=(32, [_FROM_A_PAGER, 0, 0, 0, 0]))
            self._root.send_event(request, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        self._display.sync()

    def set_key(self, name: str, is_down: bool) -> None:
        if name in BUTTONS:
            xtest.fake_input(self._display, X.ButtonPress if is_down else X.ButtonRelease, BUTTONS.index(name) + 1)
        else:
            xtest.fake_input(self._display, X.KeyPress if is_down else X.KeyRelease, self._keycode(name))
        self._display.sync()

    def keys_down(self, names: Collection[str]) -> set[str]:
        keys = int.from_bytes(bytes(self._display.query_keymap()), "little")
        down = {name for name in names if name in KEYS and keys >> self._keycode(name) & 1}
        if buttons := [name for name in names if name in BUTTONS]:
            mask = self._root.query_pointer().mask
            down |= {name for name in buttons if mask & (X.Button1Mask << BUTTONS.index(name))}
        return down

    def pointer(self) -> tuple[int, int]:
        pointer = self._root.query_pointer()
        return pointer.root_x, pointer.root_y

    def move_pointer(self, x: int, y: int, is_relative: bool) -> None:
        xtest.fake_input(self._display, X.MotionNotify, int(is_relative), x=x, y=y)
        self._display.sync()

    def close(self) -> None:
        with contextlib.suppress(error.ConnectionClosedError):
            self._display.close()

    def _keycode(self, name: str) -> int:
        key = KEYS[name]
        if key.scan_code:
            return key.scan_code + _FIRST_KEYCODE
        return self._display.keysym_to_keycode(XK.string_to_keysym(key.keysym))

    def _window(self, window: int) -> Any:
        return self._display.create_resource_object("window", window)

    def _property(self, window: Any, name: str) -> Any:
        found = window.get_full_property(self._display.get_atom(name), X.AnyPropertyType)
        return found and found.value

    def _with_parents(self, window: Any) -> Iterator[Any]:
        while not isinstance(window, int) and window.id != self._root.id:  # a number stands for no window
            yield window
            window = window.query_tree().parent
