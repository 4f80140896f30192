"""Import a Godot 4 project as its editor would. Until then it has no assets, and its list of classes may be stale."""

import contextlib
import hashlib
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

import filelock

from rollcage.console.messages import say
from rollcage.envs.builds.output import plain_text
from rollcage.errors import InputError, shortened
from rollcage.processes import describe_exit

_SCRIPTS = (".gd", ".cs", ".gdextension", ".godot")  # the last is the project file, which lists autoloads
_MOST_ERRORS = 4
_BLENDER = "Install Blender and set its path in the editor's settings, or save the .blend files as glTF."


def import_if_changed(command: list[str], project: Path) -> None:
    """`command` starts the engine on the project."""
    cache = project / ".godot"
    stamp = cache / "rollcage-imported"
    with contextlib.suppress(OSError):  # in a read-only folder, the launch itself will show what is missing
        cache.mkdir(exist_ok=True)
        with filelock.FileLock(cache / "rollcage.lock"):
            fingerprint = _fingerprint(project)
            has_classes = (cache / "global_script_class_cache.cfg").exists()
            if has_classes and stamp.exists() and stamp.read_bytes() == fingerprint:
                return
            reason = "again, as its scripts have changed" if stamp.exists() else "as the editor would"
            say(f"Importing {project} {reason}.")
            stamp.unlink(missing_ok=True)
            _import(command, project)
            stamp.write_bytes(fingerprint)


def _import(command: list[str], project: Path) -> None:
    """The engine exits with 0 whatever happens, and logs errors in a good import too. So look at what it made."""
    # Engines that predate --import pass over it, and still scan the project.
    words = [*command, "--headless", "--editor", "--quit", "--import"]
    done = subprocess.run(words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assets = dict(_assets(project))
    missing = [name for name, is_imported in assets.items() if not is_imported]
    lines = plain_text(done.stdout).splitlines()
    errors = [line for line in lines if line.startswith("ERROR") and "Failed to load script" not in line]
    if missing:
        problem = f"The engine couldn't import these files in {project}: {shortened(', '.join(missing), 300)}."
    elif done.returncode:
        problem = f"The engine {describe_exit(done.returncode)} while it imported {project}."
    else:
        return
    needs_blender = any(name.endswith(".blend") for name in missing)
    remedy = _BLENDER if needs_blender else "Open the project in the editor, and fix what that reports."
    quoted = [f"| {line}" for line in list(dict.fromkeys(errors))[:_MOST_ERRORS] or lines[-_MOST_ERRORS:]]
    if errors and missing and len(missing) == len(assets):
        problem = f"Importing {project} failed: none of its assets were imported, so its scenes can't load."
        raise InputError("\n  ".join([problem, *quoted, remedy]))
    say("\n  ".join([f"Warning: {problem}", *quoted, remedy]))  # the game may not need what is missing


def _assets(project: Path) -> Iterator[tuple[str, bool]]:
    """Each file that has import settings beside it, and whether the engine has imported it."""
    for settings in _files(project, (".import",)):
        asset = settings.with_suffix("")
        text = settings.read_text("utf-8", errors="replace")
        made = re.findall(r'"res://(\.godot/imported/[^"]+)"', text)
        is_invalid = "\nvalid=false" in text
        if asset.exists() and (made or is_invalid):
            is_imported = not is_invalid and any((project / path).exists() for path in made)
            yield asset.relative_to(project).as_posix(), is_imported


def _fingerprint(project: Path) -> bytes:
    digest = hashlib.sha256()
    for script in _files(project, _SCRIPTS):
        digest.update(os.fsencode(script.relative_to(project)))
        digest.update(script.read_bytes())
    return digest.hexdigest().encode()


def _files(project: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    """In a fixed order, from the folders that the editor scans."""
    for folder, folders, names in os.walk(project, followlinks=True):
        if ".gdignore" in names:
            folders.clear()
            continue
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (Path(folder, name) for name in sorted(names) if name.endswith(suffixes))
        yield from filter(Path.is_file, paths)
