"""What a game's page may load: the files in its own folder, and the hosts that its file allows."""

import mimetypes
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from rollcage.envs.unmodified.file import BrowserFile
from rollcage.errors import InputError

_HOST = "game.localhost"  # a secure context, as a real site would be. No socket is behind it.
# Windows' registry may have others.
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm", ".css": "text/css"}
_MOST_REFUSED = 10


class Site:
    """Answers all of a page's requests."""

    def __init__(self, file: BrowserFile, folder: Path) -> None:
        self.hosts = {host.lower() for host in file.allow}
        self.refused: set[str] = set()  # hosts
        self._root: Path | None = None
        if file.is_served:
            self.address = file.page
            self.hosts.add(urlsplit(file.page).hostname or "")
            return
        name, mark, query = file.page.partition("?")
        page = (folder / Path(name).expanduser()).resolve()
        page = page / "index.html" if page.is_dir() else page
        if not page.is_file():
            raise InputError(f"There is no page {page}.\n  Give its path from the game's file, or an http:// address.")
        self._root = page.parent
        self.address = f"http://{_HOST}/{quote(page.name)}{mark}{query}"

    @property
    def flags(self) -> tuple[str, ...]:
        """For Chromium. They also stop what no route sees: sockets, redirects and WebRTC."""
        rules = ", ".join(["MAP * ~NOTFOUND", *(f"EXCLUDE {host}" for host in sorted(self.hosts))])
        return (
            f"--host-resolver-rules={rules}",
            "--no-proxy-server",
            "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
            "--webrtc-ip-handling-policy=disable_non_proxied_udp",
        )

    def files(self) -> Iterator[Path]:
        for folder, inner, names in os.walk(self._root) if self._root else ():
            inner[:] = [name for name in inner if not name.startswith(".")]
            yield from (Path(folder, name) for name in names if not name.startswith("."))

    def answer(self, route: Any) -> None:
        address = urlsplit(route.request.url)
        if address.hostname in self.hosts:
            route.continue_()
        elif address.hostname != _HOST:
            if len(self.refused) < _MOST_REFUSED:
                self.refused.add(address.hostname or address.scheme)
            route.abort("blockedbyclient")
        elif path := self._file_at(address.path):
            kind = _TYPES.get(path.suffix.lower()) or mimetypes.guess_type(path)[0] or "application/octet-stream"
            route.fulfill(body=path.read_bytes(), content_type=kind)
        else:
            route.fulfill(status=404)

    def _file_at(self, address: str) -> Path | None:
        """Nothing outside the page's folder, nor anything hidden, such as .git or .env."""
        if not self._root or "\0" in (name := unquote(address).lstrip("/")):
            return None
        path = (self._root / name).resolve()
        is_shown = path.is_relative_to(self._root) and not any(part.startswith(".") for part in Path(name).parts)
        return path if is_shown and path.is_file() else None
