"""The loop behind a page: handle its messages as they come, and step at the speed that it asks for."""

import time
from collections.abc import Sequence
from typing import Protocol

from rollcage.watching.server import Message, Page

_POLL_SECONDS = 0.1


class Paced(Protocol):
    """What a pacer drives."""

    def handle(self, message: Message) -> None: ...

    def can_step(self) -> bool: ...

    def step(self) -> None: ...


class Pacer:
    """It knows when the next step is due."""

    def __init__(self, page: Page, speeds: Sequence[float]) -> None:
        self.speeds = speeds
        self.speed = 1.0
        self.due = 0.0
        self._page = page
        self._step_began = 0.0

    def poll(self, paced: Paced) -> None:
        """Handle one message, or take one step. It returns soon even if neither is due."""
        seconds = min(self.due - time.monotonic(), _POLL_SECONDS) if paced.can_step() else _POLL_SECONDS
        if message := self._page.receive(seconds):
            if message["do"] == "speed" and message.get("speed") in self.speeds:
                self.speed = message["speed"]
                self.restart()
            paced.handle(message)
        elif paced.can_step() and (now := time.monotonic()) >= self.due:
            self._step_began = now
            paced.step()

    def restart(self) -> None:
        """A step is due now."""
        self.due = time.monotonic()

    def hold(self, seconds: float) -> None:
        """Give this step so long, at normal speed. A slow one isn't made up for."""
        self.due = max(self.due + seconds / self.speed, self._step_began)

    def retry(self) -> None:
        """The step had nothing to show yet."""
        self.due = time.monotonic() + _POLL_SECONDS
