"""Find a saved run's game again."""

import contextlib
import os
from pathlib import Path
from typing import Any

from rollcage.envs.imports import split_file_name
from rollcage.envs.source import Source
from rollcage.errors import InputError
from rollcage.play.opening import source_for
from rollcage.settings.loading import UNSAVED, flatten
from rollcage.settings.tree import Settings


def whereabouts(source: Source, run: Path) -> dict[str, Any]:
    """What a checkpoint keeps so that the game is found from another working directory, or after a move."""
    found: dict[str, Any] = {"folder": source.folder}
    if parts := split_file_name(source.name or ""):
        with contextlib.suppress(ValueError):  # on another Windows drive
            found["from_run"] = Path(os.path.relpath(parts[0], run.resolve())).as_posix()
    return found


def source_of_run(run: Path, settings: Settings, saved: dict[str, Any], env: object = None) -> Source:
    for key, value in flatten(settings.env_args, "env_args.").items():
        if isinstance(value, str) and value == UNSAVED:
            raise InputError(f"{key} was a Python object, which a run can't store.\n  Pass it again as a setting.")
    if env is not None:
        return source_for(env, settings)
    name, remedy = settings.env, "Name the game with --env (in Python, env=)."
    if name is None:
        raise InputError(f"{run} doesn't name its game: it had a Python object, or only data.\n  {remedy}")
    folder = saved.get("folder", "")
    if (parts := split_file_name(name)) and not parts[0].is_file():
        moved = run / saved.get("from_run", "")
        if not moved.is_file():
            raise InputError(f"The game's file is no longer at {parts[0]}.\n  {remedy}")
        name = f"{moved}:{parts[1]}"
        folder = folder if Path(folder).is_dir() else str(moved.resolve().parent)
    source = source_for(name, settings)
    if folder and Path(folder).is_dir():
        source.folder = folder
    return source
