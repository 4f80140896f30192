"""From a path to the program of a built game, on any system."""

import contextlib
import os
import plistlib
from pathlib import Path

from rollcage.errors import InputError

_SUFFIXES = {"win32": (".exe",), "darwin": (".app",), "linux": (".x86_64", ".arm64", ".x86_32", ".arm32")}


def find_build(path: Path, platform: str) -> Path | None:
    """One command line serves every system: a missing suffix is added, and another system's is replaced."""
    suffixes = _suffixes_on(platform)
    is_foreign = path.suffix not in suffixes and any(path.suffix in each for each in _SUFFIXES.values())
    stem = path.with_suffix("") if is_foreign else path
    candidates = [] if is_foreign else [path]
    candidates += [Path(f"{stem}{suffix}") for suffix in suffixes]
    for candidate in candidates:
        if candidate.is_file() or is_mac_bundle(candidate):
            return candidate
    if is_foreign and path.exists():
        raise InputError(f"{path} was exported for another system.\n  Export it as {stem.name}{suffixes[0]} too.")
    return None


def builds_in(folder: Path, platform: str) -> list[Path]:
    return sorted(each for suffix in _suffixes_on(platform) for each in folder.glob(f"*{suffix}"))


def is_mac_bundle(path: Path) -> bool:
    return path.suffix == ".app" and path.is_dir()


def executable(path: Path) -> str:
    if is_mac_bundle(path):
        name = path.stem
        with contextlib.suppress(OSError, ValueError, KeyError):  # a bundle can be renamed, but its program isn't
            name = plistlib.loads((path / "Contents" / "Info.plist").read_bytes())["CFBundleExecutable"]
        path = path / "Contents" / "MacOS" / name
    if not path.is_file():
        raise InputError(f"There is no program at {path}.\n  Export the game again.")
    if not os.access(path, os.X_OK):
        raise InputError(f'{path} isn\'t executable.\n  Run: chmod +x "{path}"')
    return str(path)


def _suffixes_on(platform: str) -> tuple[str, ...]:
    return _SUFFIXES.get(platform, _SUFFIXES["linux"])
