"""One Chromium for all the copies in a process."""

import contextlib
import shutil
import threading
from collections.abc import Iterator, Sequence
from typing import Any

from rollcage.errors import InputError, import_extra

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
_FLAGS = ("--mute-audio", "--disable-accelerated-2d-canvas", "--disable-quic")  # a canvas is read at every step


class _Shared(threading.local):
    """Playwright's objects belong to the thread that made them."""

    def __init__(self) -> None:
        self.users = 0
        self.playwright: Any = None
        self.browsers: dict[object, Any] = {}


_shared = _Shared()


@contextlib.contextmanager
def browser_context(program: str | None, flags: Sequence[str], is_shown: bool, **options: Any) -> Iterator[Any]:
    """It has its own storage, and its own process for pages."""
    api = import_extra("playwright.sync_api", "browser")
    if not _shared.users:
        _shared.playwright = api.sync_playwright().start()
    _shared.users += 1
    try:
        key = program, tuple(flags), is_shown
        if key not in _shared.browsers or not _shared.browsers[key].is_connected():
            _shared.browsers[key] = _launch(api, program, flags, is_shown)
        context = _shared.browsers[key].new_context(**options)
        try:
            yield context
        finally:
            with contextlib.suppress(api.Error):
                context.close()
    finally:
        _shared.users -= 1
        if not _shared.users:
            _shared.browsers.clear()
            _shared.playwright.stop()


def _launch(api: Any, program: str | None, flags: Sequence[str], is_shown: bool) -> Any:
    path = program or next(filter(None, map(shutil.which, _PROGRAMS)), None)  # None is for Playwright's own
    signals = dict.fromkeys(("handle_sigint", "handle_sigterm", "handle_sighup"), False)  # the trainer saves first
    try:
        return _shared.playwright.chromium.launch(
            executable_path=path, headless=not is_shown, args=[*_FLAGS, *flags], **signals
        )
    except api.Error as error:
        remedy = "Run `playwright install chromium`, or give Chrome's or Edge's path as `chromium` in the game's file."
        raise InputError(f"Can't start Chromium: {error.message.splitlines()[0]}\n  {remedy}") from None
