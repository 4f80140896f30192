"""Files that a trainer shares with one worker. The trainer owns them, so a worker's death loses nothing written."""

import contextlib
import mmap
import os
import pickle
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from rollcage.collect.tape import Entry, Layout, lay_out
from rollcage.spaces.spec import Arrays


class SharedFile:
    """On Linux it has no name and lives in memory, so nothing can outlive its users. Elsewhere it is in `scratch`."""

    def __init__(self, scratch: Callable[[], str], size: int = 0) -> None:
        if hasattr(os, "memfd_create") and Path("/proc/self/fd").is_dir():
            descriptor = os.memfd_create("rollcage")
            self.path = f"{Path('/proc/self').resolve()}/fd/{descriptor}"
        else:
            descriptor, self.path = tempfile.mkstemp(dir=scratch())
        self.file = os.fdopen(descriptor, "r+b", buffering=0)
        self.file.truncate(size)

    def map(self) -> mmap.mmap:
        return mmap.mmap(self.file.fileno(), 0)

    def take(self) -> bytes:
        """Read it all, and empty it."""
        self.file.seek(0)
        data = self.file.readall()
        if data:
            self.file.truncate(0)
        return data

    def close(self) -> None:
        self.file.close()
        if not self.path.startswith("/proc/"):
            with contextlib.suppress(OSError):  # Windows refuses while it is mapped; the guardian gets it later
                Path(self.path).unlink()


def map_path(path: str) -> mmap.mmap:
    with Path(path).open("r+b") as file:
        return mmap.mmap(file.fileno(), 0)


@dataclass
class SharedBuffers:
    """What a worker needs to open its tape."""

    layout: Layout
    tape_path: str
    journal_path: str

    def open(self) -> tuple[dict[int, Arrays], Callable[[Entry], None]]:
        journal = Path(self.journal_path).open("ab", buffering=0)  # noqa: SIM115 (it lives as long as `note`)

        def note(entry: Entry) -> None:
            data = pickle.dumps(tuple(entry), pickle.HIGHEST_PROTOCOL)
            journal.write(len(data).to_bytes(8, "little") + data)

        return lay_out(self.layout, map_path(self.tape_path)), note


def read_journal(data: bytes) -> list[Entry]:
    """Every whole entry; a worker may have died while writing the last."""
    entries, start, view = [], 0, memoryview(data)
    while (end := start + 8 + int.from_bytes(view[start : start + 8], "little")) <= len(data):
        entries.append(Entry(*pickle.loads(view[start + 8 : end])))
        start = end
    return entries
