"""The text that names a user's class or function: `path/file.py:name` or `package.module:name`."""

import re
import sys
from pathlib import Path
from typing import Any, NamedTuple


class FileName(NamedTuple):
    """The two halves of `file.py:Name`."""

    path: Path
    attribute: str  # empty if only the file was named


def split_file_name(name: str) -> FileName | None:
    """None for a name of any other form."""
    found = re.fullmatch(r"(?P<path>.+\.py)(?::(?P<attribute>[^:\\/]*))?", name)
    if found is None:
        return None
    return FileName(Path(found["path"]).expanduser(), found["attribute"] or "")


def anchored(name: str, folder: Path | None = None) -> str:
    """The name with its file made absolute, so that it means the same from any working directory."""
    file = split_file_name(name)
    if file is None:
        return name
    path = (folder or Path()) / file.path
    return f"{path.resolve()}:{file.attribute}"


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
