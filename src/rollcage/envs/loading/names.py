"""The text that names a user's class or function, `path/file.py:name` or `package.module:name`, or a game's file."""

import re
import sys
from pathlib import Path
from typing import Any, NamedTuple


class FileName(NamedTuple):
    """The two halves of `file.py:Name`."""

    path: Path
    attribute: str  # empty if only the file was named


class GameFileName(NamedTuple):
    """The two halves of `screen:FILE.yaml` or `browser:FILE.yaml`."""

    kind: str
    path: Path


def split_game_file(name: object) -> GameFileName | None:
    found = (
        re.fullmatch(r"(screen|browser):(.+\.ya?ml)", name.strip(), re.IGNORECASE) if isinstance(name, str) else None
    )
    return GameFileName(found[1].lower(), Path(found[2].strip()).expanduser()) if found else None


def path_in(name: str) -> Path | None:
    """Of a name of either kind that has a file."""
    parts = split_game_file(name) or split_file_name(name)
    return parts.path if parts else None


def with_path(name: str, path: str | Path) -> str:
    """The same name, for its file in another place."""
    if game := split_game_file(name):
        return f"{game.kind}:{path}"
    file = split_file_name(name)
    return f"{path}:{file.attribute}" if file else name


def split_file_name(name: str) -> FileName | None:
    """None for a name of any other form."""
    # Only an id with a namespace has a slash after the colon.
    found = re.fullmatch(r"(?P<path>.+\.py)(?::(?P<attribute>[^:\\/]*|[\w-]+/[\w.-]+))?", name)
    if found is None:
        return None
    return FileName(Path(found["path"]).expanduser(), found["attribute"] or "")


def anchored(name: str, folder: Path | None = None) -> str:
    """The name with its file made absolute, so that it means the same from any working directory."""
    path = path_in(name)
    return with_path(name, ((folder or Path()) / path).resolve()) if path else name


def name_of(target: Any) -> str | None:
    """A name by which `imports.find` can reach this class or function from another process, if there is one."""
    module = sys.modules.get(getattr(target, "__module__", ""))
    qualified = getattr(target, "__qualname__", "<")
    # Importing `__main__` again would run the user's script again.
    if module is None or module.__name__ == "__main__" or getattr(module, qualified, None) is not target:
        return None
    file = getattr(module, "__file__", None)
    if file and not module.__package__:
        return f"{Path(file).resolve()}:{qualified}"
    return f"{module.__name__}:{qualified}"
