"""Import a user's class or function by its name."""

import contextlib
import hashlib
import importlib
import importlib.util
import inspect
import sys
import traceback
from dataclasses import dataclass
from functools import cached_property
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from rollcage.envs.loading.import_watch import GUARD_REMEDY, watching_import
from rollcage.envs.loading.names import split_file_name
from rollcage.errors import InputError, suggestion

_PACKAGE = str(Path(__file__).parents[2])


def find(name: str) -> Any:
    """Import what `name` names."""
    if file := split_file_name(name):
        module = import_file(file.path)
        attribute = file.attribute
    else:
        module_name, _, attribute = name.partition(":")
        module = import_module(module_name)
    target: Any = module
    for part in attribute.split("."):
        if not hasattr(target, part):
            raise _not_defined(name, module, attribute)
        target = getattr(target, part)
    return target


def _not_defined(name: str, module: ModuleType, attribute: str) -> InputError:
    own = [key for key, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__]
    where = name.rpartition(":")[0] or name
    if hasattr(module, "__path__") and module_file(inner := f"{module.__name__}.{attribute}"):
        return InputError(f"{name} is a module.\n  Name the game in it too. In PettingZoo that is {inner}:env.")
    own = list(getattr(module, "__all__", own))  # a package may only gather what others define
    problem = f"{where} has no '{attribute}'.{suggestion(attribute, own)}" if attribute else f"Which part of {where}?"
    return InputError(f"{problem}\n  Write {where}:NAME. It defines: {', '.join(own[:12]) or 'nothing'}.")


def naming_part_of(module: ModuleType) -> str:
    """How to name a game, for someone who has named only its module."""
    part = "env" if hasattr(module, "env") else "NAME"
    return f"Name the class or function in it: {module.__name__}:{part}."


def module_file(name: str, *folders: str) -> Path | None:
    """Where the module of this name is, found without importing anything."""
    places: list[str] = [*sys.path, *folders]
    spec = None
    for part in name.split("."):
        spec = PathFinder.find_spec(part, places) if part.isidentifier() else None
        if spec is None:
            return None
        places = list(spec.submodule_search_locations or ())
    return Path(spec.origin) if spec and spec.origin else None


def add_to_path(folder: str) -> None:
    if folder not in sys.path:
        sys.path.append(folder)


def import_module(name: str) -> ModuleType:
    try:
        with watching_import():
            return importlib.import_module(name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{name}.".startswith(f"{error.name}."):
            remedy = "Install its package, run from its folder, or name a file as path/game.py:Name."
            raise InputError(f"There is no module '{name}'.\n  {remedy}") from None
        raise _failed(name, error) from None


def _failed(name: str | Path, error: BaseException) -> BaseException:
    if isinstance(error, InputError):
        return error
    remedy = f"\n  {GUARD_REMEDY}" if isinstance(error, SystemExit | EOFError) else ""
    return InputError(f"Importing {name} failed:\n{users_traceback(error)}{remedy}")


def users_traceback(error: BaseException) -> str:
    """The traceback without the frames that are ours."""
    summary = traceback.TracebackException.from_exception(error)
    theirs = [frame for frame in summary.stack if not frame.filename.startswith((_PACKAGE, "<frozen"))]
    if theirs or isinstance(error, SyntaxError):
        summary.stack = traceback.StackSummary.from_list(theirs)
    return "".join(summary.format()).rstrip()


@dataclass
class Named:
    """A function that is imported on first use, in whichever process uses it."""

    name: str

    @cached_property
    def target(self) -> Any:
        return find(self.name)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.target(*args, **kwargs)

    def __reduce__(self) -> tuple[Any, ...]:
        return Named, (self.name,)


def import_file(path: Path) -> ModuleType:
    path = path.resolve()
    if not path.is_file():
        nearby = suggestion(path.name, (file.name for file in path.parent.glob("*.py")))
        raise InputError(f"There is no file {path}.{nearby}\n  Give the path from the folder that you are in.")
    # Another file may already be loaded under its plain name.
    unique_name = f"{path.stem}_{hashlib.sha256(bytes(path)).hexdigest()[:8]}"
    for name in (path.stem, unique_name):
        loaded = sys.modules.get(name)
        if loaded is None:
            break
        with contextlib.suppress(TypeError, OSError):
            if Path(inspect.getfile(loaded)).resolve() == path:
                return loaded

    root = path.parent
    while (root / "__init__.py").is_file() and root != root.parent:
        root = root.parent
    sys.path[:0] = [folder for folder in dict.fromkeys(map(str, (root, path.parent))) if folder not in sys.path]
    if root != path.parent:  # inside a package, where relative imports must work
        return import_module(".".join(path.relative_to(root).with_suffix("").parts))
    return _run_file(path, name)


def _run_file(path: Path, name: str) -> ModuleType:
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    sys.modules[name] = module
    try:
        with watching_import():
            spec.loader.exec_module(module)
    except BaseException as error:
        del sys.modules[name]
        if isinstance(error, Exception | SystemExit):
            raise _failed(path, error) from None
        raise
    return module
