"""Find a saved run's game again."""

import contextlib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rollcage.envs.loading.engines import engine_game
from rollcage.envs.loading.names import path_in, split_file_name, with_path
from rollcage.envs.loading.source import Source, source_for
from rollcage.envs.openspiel import PREFIX as OPENSPIEL
from rollcage.errors import InputError, shortened
from rollcage.runs.checkpoints import Checkpoint
from rollcage.runs.state import SourceState
from rollcage.settings.base import UNSAVED
from rollcage.settings.entries import renamed_entry, split_entry
from rollcage.settings.loading import flatten
from rollcage.settings.secrets import numbered, redacted
from rollcage.settings.tree import Settings

GAME_SETTINGS = ("env_args", "wrappers", "batched", "time_limit", "action_repeat", "real_time")


def source_state(source: Source, run: Path, code: str | None = None) -> SourceState:
    wrappers = {each.label: path for each in source.wrappers if (path := _from_run(each.label, run))}
    from_run = _from_run(source.name or "", run) or ""
    return SourceState(source.folder, from_run, wrappers, source.as_built, code)


def _from_run(name: str, run: Path) -> str | None:
    """The way from the run to the file in a name."""
    if path := path_in(name):
        with contextlib.suppress(ValueError):  # on another Windows drive
            return Path(os.path.relpath(path, run.resolve())).as_posix()
    return None


def with_moved_wrappers(run: Path, settings: Settings, checkpoint: Checkpoint | None) -> Settings:
    """Those whose files have moved with the run get their new names."""
    ways = checkpoint.state.source.wrappers_from_run if checkpoint else {}

    def found(name: Any) -> Any:
        named = split_file_name(name) if name in ways else None
        if named and not named.path.is_file() and (moved := run / ways[name]).is_file():
            return f"{moved.resolve()}:{named.attribute}"
        return name

    return settings.model_copy(update={"wrappers": [renamed_entry(entry, found) for entry in settings.wrappers]})


def game_changes(before: Mapping[str, Any], now: Mapping[str, Any]) -> list[str]:
    """How two configs of one run differ in the game that they play, so that their scores can't be compared."""
    mask = numbered()
    old = _game_settings(redacted(before, mask))
    new = _game_settings(redacted(now, mask))
    return [
        f"{key} was {shortened(old.get(key, 'unset'), 80)} and is {shortened(new.get(key, 'unset'), 80)}"
        for key in dict.fromkeys([*old, *new])
        if old.get(key) != new.get(key)
    ]


def _game_settings(config: Mapping[str, Any]) -> dict[str, str]:
    """Each as JSON text, which is the same whether the config is in memory or was read from a manifest."""
    stored = json.loads(json.dumps({key: config[key] for key in GAME_SETTINGS if config.get(key)}))
    if "wrappers" in stored:
        stored["wrappers"] = [renamed_entry(entry, _without_folder) for entry in stored["wrappers"]]
    return {key: json.dumps(value) for key, value in flatten(stored).items()}


def _without_folder(name: str) -> str:
    """A move leaves it the same wrapper."""
    named = split_file_name(name)
    return f"{named.path.name}:{named.attribute}" if named else name


def code_named_by(source: Source | None, settings: Settings) -> list[str]:
    """The files, modules and programs that playing a stored run will run. A run may come from someone else."""
    functions = [settings.eval.function, *(policy.function for policy in settings.policies.values())]
    functions += (encoder.name for encoder in settings.net.custom_encoders.values() if encoder.load)
    functions += (split_entry(entry)[0] for entry in settings.wrappers)
    names = [name for name in functions if isinstance(name, str) and name != UNSAVED]
    is_built_in = source and source.name and source.name.startswith(OPENSPIEL)
    if source and source.name and (":" in source.name or split_file_name(source.name)) and not is_built_in:
        is_module = not path_in(source.name) and not engine_game(source.name)
        names.insert(0, f"{source.name} (looked for in {source.folder} too)" if is_module else source.name)
    return list(dict.fromkeys(names))


def source_of_run(run: Path, settings: Settings, checkpoint: Checkpoint | None, env: object = None) -> Source:
    source = _find_source(run, settings, checkpoint.state.source if checkpoint else SourceState(), env)
    source.as_built = bool(checkpoint and checkpoint.state.source.as_built)
    source.known = checkpoint.game if checkpoint and checkpoint.game.can_grow else None
    source.reads_text = not checkpoint or checkpoint.game.has_text
    if checkpoint and settings.max_items is None:
        source.max_items = checkpoint.game.capacity
    return source


def _find_source(run: Path, settings: Settings, saved: SourceState, env: object) -> Source:
    for key, value in flatten(settings.env_args, "env_args.").items():
        if isinstance(value, str) and value == UNSAVED:
            raise InputError(f"{key} was a Python object, which a run can't store.\n  Pass it again as a setting.")
    if env is not None:
        return source_for(env, settings)
    name = settings.env
    remedy = "Name the game with --env (in Python, env=)."
    if name is None:
        raise InputError(f"{run} doesn't name its game: it had a Python object, or only data.\n  {remedy}")
    folder = saved.folder
    if (path := path_in(name)) and not path.is_file():
        moved = run / saved.from_run
        if not moved.is_file():
            raise InputError(f"The game's file is no longer at {path}.\n  {remedy}")
        name = with_path(name, moved)
        folder = folder if Path(folder).is_dir() else str(moved.resolve().parent)
    source = source_for(name, settings)
    if folder and Path(folder).is_dir():
        source.folder = folder
    return source
