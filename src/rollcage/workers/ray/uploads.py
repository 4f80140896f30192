"""Upload the user's own code to nodes that don't have it.

Pickling a message notes the folders that it needs. A node lays its copies of them out under one root, as they lie on
the trainer's machine, so that relative paths between them hold. Names of files find their way there when unpickled.
"""

import contextlib
import importlib.util
import inspect
import os
import pickle
import site
import sys
import sysconfig
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path
from typing import IO, Any, NamedTuple

from rollcage.console.messages import say
from rollcage.envs.loading.engines import engine_game
from rollcage.envs.loading.imports import Named
from rollcage.envs.loading.names import path_in, split_file_name, split_game_file, with_path
from rollcage.envs.loading.source import Source
from rollcage.errors import InputError, shortened
from rollcage.workers.pickling import Pickler
from rollcage.workers.process import pickled
from rollcage.workers.ray.selection import FileSelection, module_files

MOST_BYTES = 100_000_000  # in one folder
MOST_FILES = 10_000
ROOT_VARIABLE = "ROLLCAGE_UPLOADS"

# The folders that a pickle needs, each with the paths in it that are named.
NeededFiles = dict[Path, set[Path]]


@dataclass(frozen=True)
class TrainerPath:
    """A path on the trainer's machine, in a form that any system can read."""

    path: str
    parts: tuple[str, ...]

    @classmethod
    def of(cls, path: Path) -> "TrainerPath":
        return cls(str(path), path.parts[1:])

    def under(self, root: str) -> Path:
        return Path(root, *self.parts)

    def here(self, root: str) -> str:
        """Its uploaded copy if there is one, or else the same path."""
        return str(self.under(root)) if self.under(root).exists() else self.path


class _UploadedFile(NamedTuple):
    """What is sent of one file."""

    content: bytes
    mode: int


@dataclass
class Upload:
    """The files of one folder. One that is over the limit holds only the code that is needed, to compare."""

    folder: TrainerPath
    files: dict[TrainerPath, _UploadedFile]
    is_whole: bool
    withheld: list[str]  # as secret, or ignored by git

    @classmethod
    def of(cls, folder: Path, named: Collection[Path]) -> "Upload":
        selection = FileSelection(folder, named)
        paths = _within_limit(selection.files())
        files = {}
        for path in paths or selection.needed:
            with contextlib.suppress(OSError):  # what we can't read, the game can't need
                files[TrainerPath.of(path)] = _UploadedFile(path.read_bytes(), path.stat().st_mode & 0o777)
        withheld = [path.relative_to(folder).as_posix() for path in selection.withheld]
        return cls(TrainerPath.of(folder), files, paths is not None, withheld)

    def unpack(self, root: str) -> bool:
        """Write it under `root`, unless this machine has the very same files in the same place. True if written."""
        with contextlib.suppress(OSError):
            if all(Path(name.path).read_bytes() == file.content for name, file in self.files.items()):
                return False
        if not self.is_whole:
            limit = f"{MOST_BYTES // 10**6} MB or {MOST_FILES:,} files"
            raise InputError(
                f"{self.folder.path} is too large to send to Ray's nodes: it holds more than {limit}.\n"
                "  Move your code to a folder of its own, or put this folder at the same path on every node."
            )
        for name, file in self.files.items():
            path = name.under(root)
            if path.exists():  # from an earlier upload, and perhaps in use
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(file.content)
            path.chmod(file.mode | 0o600)
        return True


class Uploads:
    """A run's uploads, each as `store` gives it back. A folder is read once, so every worker gets the same files."""

    def __init__(self, store: Callable[[Upload], Any]) -> None:
        self._store = store
        self._named: NeededFiles = {}
        self._uploads: dict[Path, Upload] = {}
        self._stored: dict[Path, Any] = {}

    def covering(self, *needs: NeededFiles) -> list[Any]:
        for folder, named in (item for each in needs for item in each.items()):
            if not named <= self._named.setdefault(folder, set()):
                self._named[folder] |= named
                self._add(folder, Upload.of(folder, self._named[folder]))
        return list({folder: self._stored[folder] for each in needs for folder in each}.values())

    def _add(self, folder: Path, upload: Upload) -> None:
        """A function policy that arrives later may need a file that was withheld."""
        if earlier := self._uploads.get(folder):
            if upload.files.keys() <= earlier.files.keys():
                return
            upload.files |= earlier.files
        elif upload.withheld:
            names = shortened(", ".join(upload.withheld), 400)
            say(
                f"Not sent to Ray's nodes from {folder}, as secret or ignored by git: {names}.\n"
                "  If the game needs one, give its relative path in env_args."
            )
        self._uploads[folder] = upload
        self._stored[folder] = self._store(upload)


class Packed(NamedTuple):
    """A pickle for a worker on any node."""

    data: bytes
    needs: NeededFiles


def pack(value: Any) -> Packed:
    needs: NeededFiles = {}
    arguments: list[Path] = []
    if isinstance(value, Source):
        arguments += _paths_in([value.args, *(wrapper.args for wrapper in value.wrappers)], value.folder)
        value = _source_on_node(needs, value)
    data = pickled(value, lambda file: _NotingPickler(file, needs))
    for folder, named in needs.items():
        named.update(path for path in arguments if path.is_relative_to(folder))
    if needs:
        folders = [TrainerPath.of(folder) for folder in needs]
        data = pickle.dumps(_WithImportPath(folders, data))
    return Packed(data, needs)


class _NotingPickler(Pickler):
    """Notes the folder of each module, class and function that it pickles."""

    def __init__(self, file: IO[bytes], needs: NeededFiles) -> None:
        super().__init__(file)
        self._needs = needs

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Named):
            _note_name(self._needs, value.name, str(Path.cwd()))
            return Named, (_name_on_node(value.name),)
        if inspect.ismodule(value) or inspect.isclass(value) or inspect.isfunction(value):
            module = value if inspect.ismodule(value) else sys.modules.get(value.__module__)
            # What the running script defines is pickled by value, and only what that refers to is needed.
            if module and module.__name__ != "__main__":
                _note_file(self._needs, getattr(module, "__file__", None), module.__name__)
        return super().reducer_override(value)


@dataclass
class _NodePath:
    """Unpickles as a string: the path where it has arrived, inside the name if there is one."""

    path: TrainerPath
    name: str | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return _path_on_node, (self.path, self.name)


@dataclass
class _WithImportPath:
    """Unpickles as its content, once the folders can be imported from."""

    folders: list[TrainerPath]
    content: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_on_node, (self.folders, self.content)


def _path_on_node(path: TrainerPath, name: str | None) -> str:
    here = path.here(os.environ[ROOT_VARIABLE])
    return with_path(name, here) if name else here


def _load_on_node(folders: list[TrainerPath], content: bytes) -> Any:
    found = [folder.here(os.environ[ROOT_VARIABLE]) for folder in folders]
    sys.path[:0] = [folder for folder in found if folder not in sys.path]
    importlib.invalidate_caches()
    return pickle.loads(content)


def _source_on_node(needs: NeededFiles, source: Source) -> Source:
    for name in (source.name, getattr(source.target, "entry_point", None)):
        if game_file := split_game_file(name):
            from rollcage.envs.unmodified.opening import files_of

            for file in files_of(game_file, source.args):
                needs.setdefault(file.resolve().parent, set()).add(file.resolve())
        elif isinstance(name, str) and not engine_game(name):
            _note_name(needs, name, source.folder)
    folder: Any = _NodePath(TrainerPath.of(Path(source.folder)))
    return replace(source, name=_name_on_node(source.name), folder=folder)


def _paths_in(arguments: Any, folder: str) -> Iterator[Path]:
    """The files and folders that they name by a relative path."""
    if isinstance(arguments, Mapping | list | tuple):
        for part in arguments.values() if isinstance(arguments, Mapping) else arguments:
            yield from _paths_in(part, folder)
    elif isinstance(arguments, str | Path) and not Path(arguments).is_absolute():
        path = os.path.normpath(Path(folder, arguments))
        if os.path.exists(path):  # noqa: PTH110 (`exists` can raise)
            yield Path(path)


def _name_on_node(name: str | None) -> Any:
    """A name with a file will point at the node's copy of that; any other stays as it is."""
    path = path_in(name or "")
    return _NodePath(TrainerPath.of(path.resolve()), name) if path else name


def _note_name(needs: NeededFiles, name: str, folder: str) -> None:
    """Imports nothing: the user's code runs only in workers."""
    if parts := split_file_name(name):
        file, _ = parts
        _note_named_file(needs, file.resolve())
    elif ":" in name:
        module = name.partition(":")[0]
        package = module.partition(".")[0]
        with contextlib.suppress(ImportError, ValueError):
            spec = importlib.util.find_spec(package) or PathFinder.find_spec(package, [folder])
            locations = (spec.submodule_search_locations or filter(None, [spec.origin])) if spec else []
            for root in (Path(each).resolve().parent for each in locations):
                if files := {file for file in module_files(root, module) if not _is_installed(str(file))}:
                    needs.setdefault(root, set()).update(files)


def _note_named_file(needs: NeededFiles, file: Path) -> None:
    root = file.parent
    while (root / "__init__.py").is_file() and root != root.parent:
        root = root.parent
    if file.is_file():  # or else the worker says that it is missing
        needs.setdefault(root, set()).add(file)


def _note_file(needs: NeededFiles, file: str | None, module: str) -> None:
    if not file or _is_installed(file):
        return
    path = Path(file).resolve()
    if not path.is_file():
        return
    depth = module.count(".")
    if path.stem == "__init__":
        depth += 1
    root = path.parents[min(depth, len(path.parents) - 1)]
    needs.setdefault(root, set()).add(path)


@cache
def _is_installed(file: str) -> bool:
    """Packages are the node's own business, and so is Rollcage."""
    homes = [
        sysconfig.get_path("stdlib"),
        *site.getsitepackages(),
        site.getusersitepackages(),
        str(Path(__file__).parents[2]),
    ]
    path = Path(file).resolve()
    return "site-packages" in path.parts or any(path.is_relative_to(Path(home).resolve()) for home in homes)


def _within_limit(files: Iterable[Path]) -> list[Path] | None:
    """None if there is too much to send."""
    paths = []
    size = 0
    for path in files:
        paths.append(path)
        size += path.stat().st_size
        if size > MOST_BYTES or len(paths) > MOST_FILES:
            return None
    return paths
