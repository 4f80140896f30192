"""From a path to the command that starts the game."""

import os
import re
import shutil
import sys
from pathlib import Path

from rollcage.envs.builds.finding import builds_in, executable, find_build, is_mac_bundle
from rollcage.envs.godot.importing import import_if_changed
from rollcage.errors import InputError, suggestion

PROJECT_FILE = "project.godot"
_ENGINES = {3: ("godot3-server", "godot3", "godot"), 4: ("godot4", "godot", "godot-mono")}
_MAC_ENGINE = Path("/Applications/Godot.app")


def prepare_command(path: Path, platform: str = sys.platform) -> list[str]:
    """For an exported game, a pack, or a project, which is imported first if its scripts are new."""
    project = path.parent if path.name == PROJECT_FILE else path
    if (project / PROJECT_FILE).is_file():
        version = _major_version(project)
        command = [find_engine(version), "--path", str(project)]
        if version > 3:
            import_if_changed(command, project)
        return command
    if path.suffix == ".pck" and path.is_file():
        return [find_engine(4), "--main-pack", str(path)]
    if build := find_build(path, platform):
        return [executable(build)]
    inside = path.is_dir()
    folder = path if inside else path.parent
    games = [*builds_in(folder, platform), *sorted(each.parent for each in folder.glob(f"*/{PROJECT_FILE}"))]
    problem = f"{path} has no {PROJECT_FILE}." if inside else f"There is no Godot game at {path}."
    hint = suggestion(str(path), map(str, games))
    raise InputError(f"{problem}{hint}\n  Give an exported game, or a project's folder.")


def find_engine(version: int) -> str:
    if named := os.environ.get("GODOT"):
        path = Path(shutil.which(named) or named).expanduser().absolute()
        if not (path.is_file() or is_mac_bundle(path)):
            raise InputError(f"GODOT is set to {named}, which isn't a program.\n  Set it to the engine's executable.")
        return executable(path)
    for name in _ENGINES[version]:
        if found := shutil.which(name):
            return found
    if sys.platform == "darwin" and _MAC_ENGINE.is_dir():
        return executable(_MAC_ENGINE)
    raise InputError(
        f"This needs the Godot {version} engine, and none of {', '.join(_ENGINES[version])} is on the PATH.\n"
        "  Set the GODOT environment variable to the engine's executable, or give an exported game."
    )


def _major_version(project: Path) -> int:
    text = (project / PROJECT_FILE).read_text(encoding="utf-8-sig", errors="replace")
    found = re.search(r"^config_version\s*=\s*(\d)\b", text, re.MULTILINE)
    return 3 if found and int(found[1]) < 5 else 4
