"""The command."""

import contextlib
from collections.abc import Sequence

from rollcage.signals import StopRequest
from rollcage.watching.server import open_page
from rollcage.watching.watch.runs import find_watched
from rollcage.watching.watch.session import WatchSession


def watch(
    names: Sequence[str], env: str | None, port: int | None, in_browser: bool, stop: StopRequest | None = None
) -> None:
    """Until Ctrl-C, or until `stop` is made."""
    runs = find_watched(names)
    stop = StopRequest() if stop is None else stop
    with (
        stop.listening(),
        open_page("watch", port, in_browser) as page,
        contextlib.closing(WatchSession(page, runs, env)) as session,
    ):
        session.run(stop)
