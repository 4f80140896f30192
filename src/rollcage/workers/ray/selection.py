"""Which files of a folder go to Ray's nodes."""

import ast
import contextlib
import os
import re
from collections.abc import Collection, Iterator
from importlib.machinery import all_suffixes
from pathlib import Path
from typing import Any, NamedTuple

from rollcage.errors import import_extra

_LITTER = {"__pycache__", "node_modules"}
_SECRET = re.compile(
    r"""\.env(\..*)? | .*\.(env|pem|key|p8|p12|pfx|jks|keystore|ppk|kdbx|ovpn|tfstate|tfvars)
    | id_(rsa|dsa|ecdsa|ed25519)[\w-]* | [._]netrc | credentials
    | (.*[_.-])?(credentials?|secrets?|token|password|api[_-]?keys?|service[_-]?account)\.(json|ya?ml|toml|ini|cfg|txt)
    | client_secret.*\.json""",
    re.VERBOSE | re.IGNORECASE,
)
_COMPILED = re.compile(r".*\.(so(\.\d+)*|dll|dylib|pyd)")  # git ignores these, and a game may load one by its path


class _IgnoreFile(NamedTuple):
    """The patterns of the `.gitignore` in a folder."""

    folder: Path
    patterns: Any


class FileSelection:
    """What is `named` and the code that it imports, and then whatever is neither secret nor ignored by git."""

    def __init__(self, folder: Path, named: Collection[Path]) -> None:
        self._folder = folder
        self._named = named
        self.needed = _with_imports(folder, [path for path in named if path.is_file()])
        self.withheld: list[Path] = []  # of what `files` has passed so far

    def files(self) -> Iterator[Path]:
        yield from self.needed
        outer = [each for parent in _parents_in_repository(self._folder) for each in _ignore_file(parent)]
        yield from self._walk(self._folder, outer)

    def _walk(self, folder: Path, outer: list[_IgnoreFile], is_ignored: bool = False) -> Iterator[Path]:
        rules = [*_ignore_file(folder), *outer]
        _, folders, files = next(os.walk(folder), ("", [], []))
        for path in (folder / name for name in sorted(files)):
            if path in self.needed or not os.path.isfile(path):  # noqa: PTH113 (`is_file` can raise)
                continue
            if _SECRET.fullmatch(path.name):
                self.withheld.append(path)
            elif path.name.startswith("."):
                continue
            elif (is_ignored or _is_ignored(path, rules)) and not _COMPILED.fullmatch(path.name):
                self.withheld.append(path)
            else:
                yield path
        for path in filter(_is_wanted, (folder / name for name in sorted(folders))):
            if not (is_ignored or _is_ignored(path, rules)):
                yield from self._walk(path, rules)
            elif path in self._named:
                yield from self._walk(path, [])
            elif any(each.is_relative_to(path) for each in (*self._named, *self.needed)):
                yield from self._walk(path, rules, is_ignored=True)
            else:
                self.withheld.append(path)


def module_files(folder: Path, module: str) -> Iterator[Path]:
    """Those that importing `module` from `folder` would run."""
    for part in module.split("."):
        folder /= part
        candidates = [folder / "__init__.py", *(Path(f"{folder}{suffix}") for suffix in all_suffixes())]
        yield from filter(os.path.isfile, candidates)


def _with_imports(root: Path, files: list[Path]) -> set[Path]:
    """Found by reading: the user's code runs only in workers."""
    found: set[Path] = set()
    while files:
        file = files.pop()
        if file not in found and file.is_relative_to(root):
            found.add(file)
            files += _imported_by(file, root)
    return found


def _imported_by(file: Path, root: Path) -> Iterator[Path]:
    if file.suffix != ".py":
        return
    try:
        tree = ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError):  # the worker will say so
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            level = getattr(node, "level", 0)
            folders = file.parents[level - 1 : level] if level else (root, file.parent)
            for alias in node.names:
                module = ".".join(filter(None, (getattr(node, "module", None), alias.name)))
                yield from (each for folder in folders for each in module_files(folder, module))


def _parents_in_repository(folder: Path) -> list[Path]:
    """The nearest first."""
    for depth, top in enumerate([folder, *folder.parents]):
        if os.path.exists(top / ".git"):  # noqa: PTH110 (`exists` can raise)
            return list(folder.parents[:depth])
    return []


def _ignore_file(folder: Path) -> list[_IgnoreFile]:
    """One, or none."""
    try:
        lines = (folder / ".gitignore").read_text("utf-8-sig", "surrogateescape").splitlines()
    except OSError:
        return []
    spec = import_extra("pathspec", "ray").GitIgnoreSpec
    patterns = []
    for line in lines:
        with contextlib.suppress(ValueError, re.error):  # git passes over a malformed line too
            patterns += spec.from_lines([line]).patterns
    return [_IgnoreFile(folder, spec(patterns))]


def _is_ignored(path: Path, rules: list[_IgnoreFile]) -> bool:
    """The nearest file with a matching pattern decides."""
    ending = "/" if path.is_dir() else ""
    for folder, patterns in rules:
        if (verdict := patterns.check_file(path.relative_to(folder).as_posix() + ending).include) is not None:
            return verdict
    return False


def _is_wanted(folder: Path) -> bool:
    """All but hidden folders, caches, virtual environments and runs."""

    def has(name: str) -> bool:
        return os.path.exists(folder / name)  # noqa: PTH110 (`exists` can raise)

    is_run = has("config.yaml") and (has("metrics.jsonl") or has(".lock"))
    is_sweep = has("sweep.json") and has("logs")
    is_environment = has("pyvenv.cfg") or has("conda-meta")
    is_loop = folder.is_symlink() and folder.parent.resolve().is_relative_to(os.path.realpath(folder))
    is_litter = folder.name.startswith(".") or folder.name in _LITTER
    return not (is_litter or is_run or is_sweep or is_environment or is_loop)
