"""Files and memory that a trainer shares with one worker. The trainer owns them, so they outlive a crash."""

import contextlib
import mmap
import os
import pickle
import sys
import tempfile
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from rollcage.spaces.spec import Arrays
from rollcage.workers.tape import JournalEntry, TapeLayout, lay_out, size_of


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

    def size(self) -> int:
        return os.fstat(self.file.fileno()).st_size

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
            with contextlib.suppress(OSError):  # Windows refuses while it is open elsewhere; the guardian gets it later
                Path(self.path).unlink()


class SharedMemory:
    """A `buffer` that a worker maps by its `name`."""

    def __init__(self, scratch: Callable[[], str], size: int) -> None:
        self._file: SharedFile | None = None
        if sys.platform == "win32":  # where a file couldn't be deleted while any array still viewed it
            self.name = f"rollcage-{uuid.uuid4().hex}"
        else:
            self._file = SharedFile(scratch, size)
            self.name = self._file.path
        self.buffer = map_memory(self.name, size)

    def close(self) -> None:
        """The buffer lasts for as long as anything views it."""
        if self._file:
            self._file.close()


def map_memory(name: str, size: int) -> mmap.mmap:
    if sys.platform == "win32":
        return mmap.mmap(-1, size, tagname=name)
    with Path(name).open("r+b") as file:
        return mmap.mmap(file.fileno(), size)


@dataclass
class SharedTape:
    """What a worker needs to open its tape."""

    layout: TapeLayout
    tape_name: str
    journal_path: str

    def open(self) -> tuple[dict[int, Arrays], Callable[[JournalEntry], None]]:
        journal = Path(self.journal_path).open("ab", buffering=0)  # noqa: SIM115 (it lives as long as the function below)

        def add_to_journal(entry: JournalEntry) -> None:
            data = pickle.dumps(tuple(entry), pickle.HIGHEST_PROTOCOL)
            journal.write(len(data).to_bytes(8, "little") + data)

        return lay_out(self.layout, map_memory(self.tape_name, size_of(self.layout))), add_to_journal


def read_journal(data: bytes) -> list[JournalEntry]:
    """Every whole entry; a worker may have died while writing the last."""
    entries = []
    view = memoryview(data)
    start = 0
    while (end := start + 8 + int.from_bytes(view[start : start + 8], "little")) <= len(data):
        entries.append(JournalEntry(*pickle.loads(view[start + 8 : end])))
        start = end
    return entries
