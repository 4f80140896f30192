"""The macOS desktop, through PyObjC's Quartz. Places are in points, as `mss` takes them."""

from collections.abc import Collection
from typing import Any

import AppKit
import Quartz

from rollcage.envs.screen.desktop import WindowInfo
from rollcage.envs.unmodified.file import Box
from rollcage.envs.unmodified.keys import KEYS
from rollcage.errors import InputError

_BUTTONS = {  # each one's number, and its events: down, up, and a movement while it is held
    "mouse_left": (0, Quartz.kCGEventLeftMouseDown, Quartz.kCGEventLeftMouseUp, Quartz.kCGEventLeftMouseDragged),
    "mouse_right": (1, Quartz.kCGEventRightMouseDown, Quartz.kCGEventRightMouseUp, Quartz.kCGEventRightMouseDragged),
    "mouse_middle": (2, Quartz.kCGEventOtherMouseDown, Quartz.kCGEventOtherMouseUp, Quartz.kCGEventOtherMouseDragged),
}
_SHOWN = Quartz.kCGWindowListOptionOnScreenOnly | Quartz.kCGWindowListExcludeDesktopElements
_STATE = Quartz.kCGEventSourceStateCombinedSessionState


class MacDesktop:
    """A window's place includes its title bar. Without its permissions, macOS would fail in silence."""

    def __init__(self) -> None:
        permissions = {
            "Screen Recording": (Quartz.CGPreflightScreenCaptureAccess, Quartz.CGRequestScreenCaptureAccess),
            "Accessibility": (Quartz.CGPreflightPostEventAccess, Quartz.CGRequestPostEventAccess),
        }
        for name, (is_granted, request) in permissions.items():
            if not is_granted() and not request():
                remedy = f"Allow your terminal in System Settings, Privacy & Security, {name}. Then start it again."
                raise InputError(f"macOS hasn't given this program the {name} permission.\n  {remedy}")

    def windows(self) -> list[WindowInfo]:
        return [
            WindowInfo(
                each["kCGWindowNumber"], each.get("kCGWindowName", ""), each["kCGWindowOwnerPID"], width * height
            )
            for each in _usual_windows()
            for _, _, width, height in [_place(each)]
        ]

    def place_of(self, window: int) -> Box | None:
        found = _described(window)
        return _place(found) if found else None

    def has_focus(self, window: int) -> bool:
        """The list begins at the front."""
        return [each["kCGWindowNumber"] for each in _usual_windows()[:1]] == [window]

    def focus(self, window: int) -> None:
        if found := _described(window):
            program = AppKit.NSRunningApplication.runningApplicationWithProcessIdentifier_(found["kCGWindowOwnerPID"])
            program.activateWithOptions_(AppKit.NSApplicationActivateIgnoringOtherApps)

    def set_key(self, name: str, is_down: bool) -> None:
        if name in _BUTTONS:
            number, down, up, _ = _BUTTONS[name]
            event = Quartz.CGEventCreateMouseEvent(None, down if is_down else up, self.pointer(), number)
        else:
            event = Quartz.CGEventCreateKeyboardEvent(None, KEYS[name].mac, is_down)
        Quartz.CGEventPost(Quartz.kCGHIDEventTap, event)

    def keys_down(self, names: Collection[str]) -> set[str]:
        keys = {name for name in names if name in KEYS and Quartz.CGEventSourceKeyState(_STATE, KEYS[name].mac)}
        buttons = (name for name in names if name in _BUTTONS)
        return keys | {name for name in buttons if Quartz.CGEventSourceButtonState(_STATE, _BUTTONS[name][0])}

    def pointer(self) -> tuple[int, int]:
        place = Quartz.CGEventGetLocation(Quartz.CGEventCreate(None))
        return round(place.x), round(place.y)

    def move_pointer(self, x: int, y: int, is_relative: bool) -> None:
        now = self.pointer()
        target = (now[0] + x, now[1] + y) if is_relative else (x, y)
        held = [_BUTTONS[name] for name in self.keys_down(_BUTTONS)]
        number, kind = (held[0][0], held[0][3]) if held else (0, Quartz.kCGEventMouseMoved)
        event = Quartz.CGEventCreateMouseEvent(None, kind, target, number)
        Quartz.CGEventSetIntegerValueField(event, Quartz.kCGMouseEventDeltaX, target[0] - now[0])
        Quartz.CGEventSetIntegerValueField(event, Quartz.kCGMouseEventDeltaY, target[1] - now[1])
        Quartz.CGEventPost(Quartz.kCGHIDEventTap, event)

    def close(self) -> None:
        """It holds nothing."""


def _usual_windows() -> list[Any]:
    """Menus and the Dock lie in other layers."""
    return [
        each for each in Quartz.CGWindowListCopyWindowInfo(_SHOWN, Quartz.kCGNullWindowID) if not each["kCGWindowLayer"]
    ]


def _described(window: int) -> Any:
    return next(iter(Quartz.CGWindowListCopyWindowInfo(Quartz.kCGWindowListOptionIncludingWindow, window) or ()), None)


def _place(window: Any) -> Box:
    bounds = window["kCGWindowBounds"]
    return Box(*(int(bounds[side]) for side in ("X", "Y", "Width", "Height")))
