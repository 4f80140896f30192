"""The local web server. It runs in a thread of its own, and the game's loop never waits for it."""

import asyncio
import contextlib
import errno
import json
import math
import os
import queue
import re
import secrets
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Awaitable, Callable, Iterator
from importlib import resources
from pathlib import PurePath
from typing import Any

from aiohttp import WSMsgType, web

from rollcage.console.messages import say
from rollcage.errors import InputError

Message = dict[str, Any]

VIEW = "view"  # the topic that changes with every frame
LEFT = "left"  # the message that stands for a closed page
_LOOPBACK = "127.0.0.1"
_USUAL_PORTS = range(8640, 8650)  # a browser keeps changed keys by port, so it should stay the same
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?")  # on any port: a tunnel's end may have another
_VIEWS_IN_FLIGHT = 3  # enough to fill a tunnel, and too few to queue up behind a slow page
_SILENT_SECONDS = 3.0  # a visible page speaks every second
_CLOSE_SECONDS = 1.0
_LONGEST_MESSAGE = 2**16
_MOST_UNREAD = 256
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _Tab:
    """One connection. It is sent only the newest message of each topic, when it is ready for one."""

    def __init__(self, connection: web.WebSocketResponse, page: "Page") -> None:
        self.connection = connection
        self.page = page
        self.sent: dict[str, str] = {}
        self.views_in_flight = 0
        self.has_updates = asyncio.Event()
        self._loop = asyncio.get_running_loop()

    def wake(self) -> None:
        """Any thread may call it."""
        with contextlib.suppress(RuntimeError):  # the server has closed
            self._loop.call_soon_threadsafe(self.has_updates.set)


class Page:
    """The game's side of a page, in any number of tabs: `publish` what it shows, and `receive` what the person does."""

    address: str  # of one that `open_page` has opened

    def __init__(self) -> None:
        self.latest: dict[str, str] = {}  # by topic
        self.tabs: frozenset[_Tab] = frozenset()  # replaced and never changed, as two threads read it
        self.seen_at = -math.inf
        self.has_lost_a_tab = False
        self._inbox: queue.Queue[Message] = queue.Queue(_MOST_UNREAD)

    @property
    def seconds_unseen(self) -> float:
        return time.monotonic() - self.seen_at

    @property
    def is_watched(self) -> bool:
        """Some tab is open, visible and running."""
        return bool(self.tabs) and self.seconds_unseen < _SILENT_SECONDS

    def publish(self, topic: str, content: Any) -> None:
        text = json.dumps([topic, content], allow_nan=False)
        if text != self.latest.get(topic):
            self.latest[topic] = text
            for tab in self.tabs:
                tab.wake()

    def receive(self, seconds: float) -> Message | None:
        try:
            return self._inbox.get(timeout=max(0.0, seconds))
        except queue.Empty:
            return None

    def enqueue(self, message: Message) -> None:
        with contextlib.suppress(queue.Full):  # the game is launching, or stuck
            self._inbox.put_nowait(message)


class Server:
    """Serves the page `name` in `static/`, and joins each new tab to the `Page` that `page_for_tab` gives."""

    def __init__(self, name: str, listener: socket.socket, page_for_tab: Callable[[], Page]) -> None:
        self._token = secrets.token_urlsafe(16)
        self.address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/{self._token}/"
        self._listener = listener
        self._files = _read_files(name)
        self._page_for_tab = page_for_tab
        self._tabs: set[_Tab] = set()
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=lambda: self._loop.run_until_complete(self._serve()), daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()
        self._loop.close()

    async def _serve(self) -> None:
        app = web.Application(middlewares=[self._guard])
        app.router.add_get("/{token}/link", self._serve_socket)
        app.router.add_get("/{token}/{file:[^/]*}", self._send_file)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.SockSite(runner, self._listener).start()
        await self._closing.wait()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*map(self._close_tab, self._tabs)), timeout=_CLOSE_SECONDS)
        await runner.cleanup()

    @web.middleware
    async def _guard(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        host = request.headers.get("Host", "")
        if not _OWN_HOST.fullmatch(host):  # another site's name may have been pointed at this machine
            raise web.HTTPForbidden(text="This page answers only as 127.0.0.1 or localhost.")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise web.HTTPForbidden(text="Other sites can't use this page.")
        token = request.raw_path.partition("/")[2].partition("/")[0]
        if not secrets.compare_digest(token.encode(errors="replace"), self._token.encode()):
            raise web.HTTPForbidden(text="Open the whole address that the command printed.")
        if request.raw_path == f"/{token}":
            raise web.HTTPFound(f"/{token}/")
        return await handler(request)

    async def _send_file(self, request: web.Request) -> web.Response:
        name = request.match_info["file"] or "index.html"
        if name not in self._files:
            raise web.HTTPNotFound
        kind = _TYPES[PurePath(name).suffix]
        return web.Response(body=self._files[name], content_type=kind, charset="utf-8", headers=_HEADERS)

    async def _serve_socket(self, request: web.Request) -> web.WebSocketResponse:
        connection = web.WebSocketResponse(compress=False, max_msg_size=_LONGEST_MESSAGE)
        await connection.prepare(request)
        page = self._page_for_tab()
        tab = _Tab(connection, page)
        self._tabs.add(tab)
        page.tabs |= {tab}
        sending = asyncio.create_task(self._keep_sending(tab))
        try:
            async for frame in connection:
                if frame.type == WSMsgType.TEXT:
                    self._take_message(tab, frame.data)
        finally:
            self._tabs.remove(tab)
            page.tabs -= {tab}
            page.has_lost_a_tab = True
            sending.cancel()
            page.enqueue({"do": LEFT})
        return connection

    def _take_message(self, tab: _Tab, text: str) -> None:
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            return
        if not isinstance(message, dict) or not isinstance(message.get("do"), str):
            return
        if message["do"] == "shown":
            tab.views_in_flight = max(0, tab.views_in_flight - 1)
            tab.has_updates.set()
        else:
            tab.page.seen_at = time.monotonic()
            tab.page.enqueue(message)

    async def _keep_sending(self, tab: _Tab) -> None:
        while True:
            await self._send_updates(tab)
            await tab.has_updates.wait()
            tab.has_updates.clear()

    async def _send_updates(self, tab: _Tab) -> None:
        for topic in list(tab.page.latest):
            text = tab.page.latest[topic]
            if tab.sent.get(topic) is text or (topic == VIEW and tab.views_in_flight >= _VIEWS_IN_FLIGHT):
                continue
            tab.sent[topic] = text
            if topic == VIEW:
                tab.views_in_flight += 1
            with contextlib.suppress(ConnectionError):  # `_serve_socket` will find out too
                await tab.connection.send_str(text)

    async def _close_tab(self, tab: _Tab) -> None:
        """Once it has drawn the last view. A connection that closes while the page is speaking may lose that."""
        while tab in self._tabs:
            await self._send_updates(tab)
            if not tab.views_in_flight:
                break
            await asyncio.sleep(0.01)
        await tab.connection.close()


@contextlib.contextmanager
def open_page(name: str, port: int | None, in_browser: bool) -> Iterator[Page]:
    """One page, which all of its tabs share."""
    page = Page()
    with serving(name, port, lambda: page) as page.address:
        announce(page.address, in_browser)
        yield page


@contextlib.contextmanager
def serving(name: str, port: int | None, page_for_tab: Callable[[], Page]) -> Iterator[str]:
    """Yields the address."""
    with _listen(port) as listener, contextlib.closing(Server(name, listener, page_for_tab)) as server:
        yield server.address


def announce(address: str, in_browser: bool) -> None:
    say(f"Page: {address}")
    if in_browser and has_browser():
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()


def has_browser() -> bool:
    """Without a desktop, a text browser would take the terminal."""
    return has_desktop() or bool(os.environ.get("BROWSER"))


def _listen(port: int | None) -> socket.socket:
    if port is None:
        for usual in _USUAL_PORTS:
            with contextlib.suppress(OSError):
                return socket.create_server((_LOOPBACK, usual))
    try:
        return socket.create_server((_LOOPBACK, port or 0))
    except OSError as error:
        reason = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise InputError(f"Can't listen on port {port}: {reason}.\n  Choose another, or leave --port out.") from None


def has_desktop() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def _read_files(page: str) -> dict[str, bytes]:
    """All that is ever served. No request names a path on disk."""
    static = resources.files(__package__).joinpath("static")
    files = {file.name: file.read_bytes() for file in static.iterdir() if PurePath(file.name).suffix in _TYPES}
    files["index.html"] = files[f"{page}.html"]
    files["report.css"] = resources.files("rollcage.report").joinpath("style.css").read_bytes()
    return files
