"""Turn Ctrl-C and SIGTERM into a request to save and stop."""

import contextlib
import signal
import threading
import time
from collections.abc import Callable, Iterator

_ECHO_SECONDS = 1.0  # one key press can arrive twice: from the terminal, and from a launcher that passes it on


class StopRequest:
    def __init__(self) -> None:
        self.made_at: float | None = None
        self.on_request: Callable[[], None] | None = None

    def __bool__(self) -> bool:
        return self.made_at is not None

    @contextlib.contextmanager
    def listening(self) -> Iterator[None]:
        """A second Ctrl-C raises as usual, for someone who can't wait for the save."""
        numbers = [
            getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)
        ]
        # Only the main thread may listen, and `nohup` asks us not to.
        is_main = threading.current_thread() is threading.main_thread()
        numbers = [
            each for each in numbers if is_main and (each.name != "SIGHUP" or signal.getsignal(each) != signal.SIG_IGN)
        ]
        before = {number: signal.signal(number, self._handle) for number in numbers}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, signal.SIG_DFL if handler is None else handler)

    def _handle(self, number: int, _: object) -> None:
        if self.made_at is None:
            self.made_at = time.monotonic()
            if self.on_request:
                self.on_request()
        elif number == signal.SIGINT and time.monotonic() - self.made_at > _ECHO_SECONDS:
            raise KeyboardInterrupt
