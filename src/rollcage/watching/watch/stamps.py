"""Tell when files have changed, so that they are read only then."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

Stamp = tuple[int, int, int] | None
_Value = TypeVar("_Value")


def stamp(path: Path) -> Stamp:
    """It changes when the file does."""
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_ino, stat.st_mtime_ns, stat.st_size


def is_filled(path: Path) -> bool:
    found = stamp(path)
    return found is not None and found[-1] > 0


class Stamped(Generic[_Value]):
    """A value that was read from files. It stays the same object until their stamps change."""

    def __init__(self) -> None:
        self._kept: tuple[object, _Value] | None = None

    def get(self, stamps: object, read: Callable[[], _Value]) -> _Value:
        kept = self._kept
        if kept is None or kept[0] != stamps:
            self._kept = kept = stamps, read()
        return kept[1]
