"""Numbers, times and paths as people read them."""

import re
import shlex
import sys
from pathlib import Path


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    if seconds < 5400:
        return f"{seconds / 60:.0f} min"
    return f"{seconds / 3600:.1f} h" if seconds < 48 * 3600 else f"{seconds / 86400:.0f} days"


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def quoted(path: Path | str) -> str:
    """A path that can be pasted into this system's shell."""
    text = str(path)
    if sys.platform != "win32":
        return shlex.quote(text)
    # cmd and PowerShell both give a meaning to more than spaces, and no Windows path holds a double quote.
    return text if re.fullmatch(r"[\w.:\\=-]+", text) else f'"{text}"'


def printable(text: str) -> str:
    """Games write parts of our messages, and must not be able to steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)


def in_natural_order(name: str) -> list[tuple[int, str]]:
    """A key that sorts "level 9" before "level 10"."""
    return [(len(part) if part.isdigit() else 0, part) for part in re.split(r"(\d+)", name)]


def counted(count: int, noun: str, plural: str = "") -> str:
    """Such as "1 copy" or "8 copies"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
