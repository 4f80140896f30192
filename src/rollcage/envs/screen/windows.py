"""The Windows desktop, through pywin32 and pydirectinput, which sends scan codes. Many games ignore any others."""

import contextlib
from collections.abc import Collection

import pydirectinput
import pywintypes
import win32api
import win32con
import win32gui
import win32process
import win32security

from rollcage.envs.screen.desktop import WindowInfo
from rollcage.envs.unmodified.file import Box
from rollcage.envs.unmodified.keys import KEYS
from rollcage.errors import InputError

_BUTTONS = {"mouse_left": win32con.VK_LBUTTON, "mouse_middle": win32con.VK_MBUTTON, "mouse_right": win32con.VK_RBUTTON}
_FROM_SCAN_CODE = 1
_IS_DOWN = 0x8000


class WindowsDesktop:
    """Its places are in true pixels once `mss` has made the process aware of the screen's scale."""

    def __init__(self) -> None:
        pydirectinput.FAILSAFE = False  # it would refuse even to release keys while the pointer is in a corner
        pydirectinput.PAUSE = None

    def windows(self) -> list[WindowInfo]:
        ids: list[int] = []
        win32gui.EnumWindows(lambda window, _: ids.append(window), None)
        found = []
        for window in filter(win32gui.IsWindowVisible, ids):
            if (place := self.place_of(window)) and (place.width or win32gui.IsIconic(window)):
                _, pid = win32process.GetWindowThreadProcessId(window)
                found.append(WindowInfo(window, win32gui.GetWindowText(window), pid, place.width * place.height))
        return found

    def place_of(self, window: int) -> Box | None:
        try:
            _, _, width, height = win32gui.GetClientRect(window)
            x, y = win32gui.ClientToScreen(window, (0, 0))
            return Box(x, y, width, height)
        except pywintypes.error:
            return None

    def has_focus(self, window: int) -> bool:
        return win32gui.GetForegroundWindow() == window and not win32gui.IsIconic(window)

    def focus(self, window: int) -> None:
        _, pid = win32process.GetWindowThreadProcessId(window)
        if _is_elevated(pid) and not _is_elevated(win32api.GetCurrentProcessId()):
            problem = "The game runs as administrator, so Windows would drop the keys that it is sent."
            raise InputError(f"{problem}\n  Start it as yourself, or run Rollcage as administrator too.")
        with contextlib.suppress(pywintypes.error):
            if win32gui.IsIconic(window):
                win32gui.ShowWindow(window, win32con.SW_RESTORE)
            win32gui.SetForegroundWindow(window)

    def set_key(self, name: str, is_down: bool) -> None:
        if name in _BUTTONS:
            (pydirectinput.mouseDown if is_down else pydirectinput.mouseUp)(button=name.removeprefix("mouse_"))
        else:
            (pydirectinput.keyDown if is_down else pydirectinput.keyUp)(name)

    def keys_down(self, names: Collection[str]) -> set[str]:
        return {name for name in names if win32api.GetAsyncKeyState(_virtual_key(name)) & _IS_DOWN}

    def pointer(self) -> tuple[int, int]:
        return win32api.GetCursorPos()

    def move_pointer(self, x: int, y: int, is_relative: bool) -> None:
        if is_relative:
            pydirectinput.moveRel(x, y, relative=True)
        else:
            pydirectinput.moveTo(x, y, virtual=True)

    def close(self) -> None:
        """It holds nothing."""


def _virtual_key(name: str) -> int:
    if name in _BUTTONS:
        return _BUTTONS[name]
    key = KEYS[name]
    return win32api.MapVirtualKey(key.scan_code, _FROM_SCAN_CODE) if key.scan_code else key.virtual_key


def _is_elevated(pid: int) -> bool:
    try:
        process = win32api.OpenProcess(win32con.PROCESS_QUERY_LIMITED_INFORMATION, False, pid)
        token = win32security.OpenProcessToken(process, win32con.TOKEN_QUERY)
    except pywintypes.error:  # only a process above us refuses
        return True
    return bool(win32security.GetTokenInformation(token, win32security.TokenElevation))
