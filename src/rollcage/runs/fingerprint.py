"""A digest of a game's code, by which a report tells whether two runs played the same game. It imports none of it."""

import ast
import hashlib
import importlib.util
import os
import sys
import sysconfig
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import cloudpickle

from rollcage.envs.loading.engines import engine_game
from rollcage.envs.loading.import_watch import PACKAGE_FOLDERS
from rollcage.envs.loading.imports import Named, module_file
from rollcage.envs.loading.names import name_of, split_file_name, split_game_file
from rollcage.envs.loading.source import Source
from rollcage.runs.checkpoints import Checkpoint
from rollcage.settings.loading import flatten
from rollcage.settings.tree import Settings

_GAME_FILE_CODE = {".py", ".js", ".mjs", ".wasm"}  # a report may be written beside a page, so no HTML
# Of a game that Gymnasium itself holds. Its id has a version, which changes whenever its rules do.
GYMNASIUM = "gymnasium"


class _Unknown(Exception):
    """Some of the code can't be read."""


def run_fingerprint(source: Source, settings: Settings, checkpoint: Checkpoint | None) -> str | None:
    """Of a run that is about to start. One whose code changed before a resume is like neither the old nor the new."""
    functions = [settings.eval.function, *(policy.function for policy in settings.policies.values())]
    code = code_fingerprint(source, [function for function in functions if function is not None])
    if checkpoint is None or (earlier := checkpoint.state.source.code) == code:
        return code
    if earlier is None or code is None:
        return None
    return hashlib.sha256(f"{earlier} {checkpoint.steps} {code}".encode()).hexdigest()[:16]


def code_fingerprint(source: Source, functions: Iterable[Any] = ()) -> str | None:
    """Of the game, its wrappers and any Python objects among their arguments. None where that can't be known."""
    arguments = [value for args in (source.args, *(each.args for each in source.wrappers)) for value in _objects(args)]
    parts = [*(wrapper.factory for wrapper in source.wrappers), *arguments, *functions]
    if not parts and source.target is None and is_gymnasium_id(source.name):
        return GYMNASIUM
    if source.is_instance or source.is_launched_by_hand:
        return None
    try:
        digests = [_game_digests(source), *(_object_digests(part, source.folder) for part in parts)]
    except (_Unknown, OSError, RecursionError):
        return None
    return hashlib.sha256(repr(digests).encode()).hexdigest()[:16]


def is_gymnasium_id(name: Any) -> bool:
    if not isinstance(name, str) or ":" in name:
        return False
    from gymnasium import registry

    return name in registry and str(registry[name].entry_point).startswith("gymnasium.")


def _objects(args: dict[str, Any]) -> Iterator[Any]:
    """The values that a config can't hold."""
    for value in flatten(args).values():
        for item in value if isinstance(value, list | tuple) else [value]:
            if not isinstance(item, str | int | float | Path | None):
                yield item


def _game_digests(source: Source) -> list[str]:
    if game := engine_game(source.name):
        return _digests(_engine_files(Path(str(game.path)), game.module.CODE_SUFFIXES))
    if game_file := split_game_file(source.name):
        from rollcage.envs.unmodified.opening import files_of

        return _digests(
            path
            for path in files_of(game_file, source.args)
            if path.suffix.lower() in _GAME_FILE_CODE or path == game_file.path
        )
    if entry_point := getattr(source.target, "entry_point", None):  # an id that the user's script registered
        registration = (source.target.kwargs, source.target.max_episode_steps)
        return [*_object_digests(entry_point, source.folder), _pickled(registration)]
    if is_gymnasium_id(source.name):
        return [GYMNASIUM]
    return _object_digests(source.name or source.target, source.folder)


def _object_digests(target: Any, folder: str) -> list[str]:
    """Of a class, a function, the name of one, or any other value."""
    name = target.name if isinstance(target, Named) else target if isinstance(target, str) else name_of(target)
    if name:
        file = split_file_name(name)
        module = name.partition(":")[0]
        path = file.path if file else _loaded_file(module) or module_file(module, folder)
        if path is None:
            raise _Unknown
        return _digests(_python_files(path.resolve(), folder))
    # A pickle holds a notebook's class, or what a lambda has closed over, but only names what those import.
    digests = [_pickled(target)]
    if (path := _loaded_file(getattr(target, "__module__", ""))) and not _installed_in(path):
        digests += _digests(_python_files(path, folder))
    return digests


def _loaded_file(module: str) -> Path | None:
    file = getattr(sys.modules.get(module), "__file__", None)
    return Path(file).resolve() if file else None


def _pickled(value: Any) -> str:
    try:
        return hashlib.sha256(cloudpickle.dumps(value)).hexdigest()
    except Exception:  # a user's object may raise anything
        raise _Unknown from None


def _engine_files(path: Path, suffixes: set[str]) -> Iterator[Path]:
    """Of a project's folder, or of an exported game, which may be named without its suffix."""
    if path.suffix == ".godot":
        path = path.parent
    if path.is_file():
        yield path
    yield from (file for file in path.parent.iterdir() if file.stem == path.stem and file.suffix in suffixes)
    beside = [*path.parent.glob("data_*"), path.with_name(f"{path.stem}_Data")]  # Godot's C#, and Unity's
    for top in (path, path.with_suffix(".app"), *beside):
        for folder, inner, names in os.walk(top):
            inner[:] = [name for name in inner if not name.startswith(".")]
            yield from (Path(folder, name) for name in names if Path(name).suffix in suffixes)


def _python_files(first: Path, folder: str) -> set[Path]:
    """An installed game's whole package. Otherwise the file, and those of the user's that it imports, at any depth."""
    if root := _installed_in(first):
        return {first, *(root / first.relative_to(root).parts[0]).rglob("*.py")}
    found = {first}
    unread = [first]
    while unread:
        for path in set(_imported_by(unread.pop(), folder)) - found:
            if not _installed_in(path):
                found.add(path)
                unread.append(path)
    return found


def _imported_by(path: Path, folder: str) -> Iterator[Path]:
    root = path.parent
    while (root / "__init__.py").is_file() and root != root.parent:
        root = root.parent
    packages = path.parent.relative_to(root).parts
    package = ".".join(packages)
    names = {package}
    for node in ast.walk(_parsed(path) or ast.Pass()):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.level <= len(packages):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            names |= {module, *(f"{module}.{alias.name}" for alias in node.names)}
        elif isinstance(node, ast.keyword) and node.arg == "entry_point" and isinstance(node.value, ast.Constant):
            names.add(str(node.value.value).partition(":")[0])  # of an id that it registers
    for name in names:
        is_ours = name.partition(".")[0] == "rollcage"
        if not is_ours and (file := module_file(name, str(root), str(path.parent), folder)):
            yield file.resolve()


def _installed_in(path: Path) -> Path | None:
    """The folder of installed packages, or of the standard library, that holds the file."""
    library = Path(sysconfig.get_path("stdlib")).resolve()
    return next((each for each in path.parents if each.name in PACKAGE_FOLDERS or each == library), None)


def _parsed(path: Path) -> ast.AST | None:
    """None for a compiled module, or one with a mistake in it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(path.read_bytes())
    except (SyntaxError, ValueError):
        return None


def _digests(files: Iterable[Path]) -> list[str]:
    """They don't depend on where the files are, nor on the comments and layout of the user's Python."""
    digests = []
    for path in set(files):
        tree = _parsed(path) if path.suffix == ".py" and not _installed_in(path) else None
        with path.open("rb") as file:
            digest = hashlib.sha256(ast.dump(tree).encode()) if tree else hashlib.file_digest(file, "sha256")
        digests.append(digest.hexdigest())
    if not digests:
        raise _Unknown
    return sorted(digests)
