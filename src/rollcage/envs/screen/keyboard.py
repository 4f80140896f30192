"""Send keys to one window and no other, and let go of them whenever anything is amiss."""

import contextlib
import threading
import time
from collections.abc import Callable

from rollcage.envs.screen.desktop import Desktop
from rollcage.envs.screen.releaser import Releaser
from rollcage.envs.unmodified.file import Box, ScreenFile
from rollcage.envs.unmodified.keys import BUTTONS
from rollcage.envs.unmodified.window import Pointer

_SHARED_POLL = 0.01  # seconds; a tap lasts several
_PRIVATE_POLL = 0.25
_GRACE = 1.0  # seconds past the time that they were meant for, after which keys are released


class Keyboard:
    """With the mouse. A thread watches the focus, the panic key, and whether anyone is still playing.

    `is_shared` is for a desktop that a person uses too. `lock` guards the desktop.
    """

    def __init__(self, desktop: Desktop, file: ScreenFile, is_shared: bool) -> None:
        self.lock = threading.RLock()
        self.window: int | None = None
        self.has_panicked = False
        self.has_lost_focus = False
        self._desktop = desktop
        self._file = file
        self._listed = file.sent_keys
        self._is_shared = is_shared
        self._releaser = Releaser() if is_shared and not file.send else None
        self._set_key: Callable[[str, bool], object] = file.send or desktop.set_key
        self._held = frozenset[str]()
        self._held_until = 0.0
        self._tapped = set[str]()
        self._is_closed = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def send(self, keys: frozenset[str], pointer: Pointer | None) -> None:
        with self.lock:
            if not (keys or pointer) or not self._may_send():
                self._hold(frozenset())
                return
            if pointer or not keys.isdisjoint(BUTTONS):
                self._point(pointer)
            self.keep_for(0)
            self._hold(keys)

    def keep_for(self, seconds: float) -> None:
        self._held_until = time.monotonic() + seconds + _GRACE

    def take_taps(self) -> set[str]:
        """The listed keys that have been down since the last call, while the game had the focus."""
        with self.lock:
            tapped = self._tapped
            self._tapped = set()
        return tapped

    def close(self) -> None:
        self._is_closed.set()
        self._thread.join()
        with contextlib.suppress(Exception):  # its display may be gone; if not, the releaser tries too
            self._hold(frozenset())
        if self._releaser:
            self._releaser.close()

    def _may_send(self) -> bool:
        if self.window is None or self.has_panicked:
            return False
        if self._desktop.has_focus(self.window):
            return True
        if not self._is_shared:  # with no window manager, nobody else would give it back
            self._desktop.focus(self.window)
            return True
        self.has_lost_focus = True
        return False

    def _hold(self, keys: frozenset[str]) -> None:
        if keys == self._held:
            return
        if self._releaser:
            self._releaser.note(self._held | keys)
        for key in self._held - keys:
            self._set_key(key, False)
        for key in sorted(keys - self._held, key=lambda key: key not in ("shift", "ctrl", "alt")):
            self._set_key(key, True)
        self._held = keys
        if self._releaser:
            self._releaser.note(keys)

    def _point(self, pointer: Pointer | None) -> None:
        """It is kept inside the window, where no click can reach another."""
        desktop = self._desktop
        if self.window is None or not (place := desktop.place_of(self.window)):
            return
        if pointer and pointer.is_relative:
            desktop.move_pointer(pointer.x, pointer.y, is_relative=True)
        elif pointer:
            desktop.move_pointer(place.x + pointer.x, place.y + pointer.y, is_relative=False)
        if not _is_inside(place, *desktop.pointer()):
            desktop.move_pointer(place.x + place.width // 2, place.y + place.height // 2, is_relative=False)

    def _watch(self) -> None:
        with contextlib.suppress(Exception):  # the display is gone, which the next step will find
            while not self._is_closed.wait(_SHARED_POLL if self._is_shared else _PRIVATE_POLL):
                with self.lock:
                    if self._is_shared:
                        self._watch_person()
                    if time.monotonic() > self._held_until:
                        self._hold(frozenset())

    def _watch_person(self) -> None:
        down = self._desktop.keys_down([self._file.panic, *self._listed])
        self.has_panicked = self.has_panicked or self._file.panic in down
        if self._may_send():
            self._tapped |= down
        else:
            self._hold(frozenset())


def _is_inside(place: Box, x: int, y: int) -> bool:
    return 0 <= x - place.x < place.width and 0 <= y - place.y < place.height
