"""The Python objects of runs that this process has trained, which a run's folder can't hold.

A game from a notebook's cell has no name to be found by, so `evaluate` and `resume` look for it here.
"""

from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel

from rollcage.envs.loading.source import Source
from rollcage.settings.base import UNSAVED
from rollcage.settings.loading import to_config
from rollcage.settings.tree import Settings

_MAY_HOLD_OBJECTS = ("env_args", "wrappers", "eval", "policies")


class _Objects(NamedTuple):
    game: Any  # None if it has a name
    settings: Settings


_by_run: dict[Path, _Objects] = {}


def remember(run: Path, source: Source | None, settings: Settings) -> None:
    game = source.target if source and source.name is None else None
    config = to_config(settings)
    if game is not None or any(_lacks_objects(config.get(key)) for key in _MAY_HOLD_OBJECTS):
        _by_run[run.resolve()] = _Objects(game, settings)
    else:
        _by_run.pop(run.resolve(), None)


def recall(run: Path, env: Any, settings: Settings) -> tuple[Any, Settings]:
    """The game and the settings, with the objects that they lack. Whatever is given anew stays."""
    objects = _by_run.get(run.resolve())
    if objects is None:
        return env, settings
    whole = {key: _restored(getattr(settings, key), getattr(objects.settings, key)) for key in _MAY_HOLD_OBJECTS}
    return objects.game if env is None and settings.env is None else env, settings.model_copy(update=whole)


def _lacks_objects(stored: Any) -> bool:
    if isinstance(stored, dict):
        stored = [*stored, *stored.values()]
    return any(map(_lacks_objects, stored)) if isinstance(stored, list | tuple) else stored == UNSAVED


def _restored(stored: Any, live: Any) -> Any:
    if isinstance(stored, str) and stored == UNSAVED:
        return live
    if isinstance(stored, BaseModel) and type(live) is type(stored):
        return stored.model_copy(update=_restored(dict(stored), dict(live)))
    if isinstance(stored, dict) and isinstance(live, dict):
        if UNSAVED in stored:  # a wrapper's class, with its arguments
            return live
        return {key: _restored(value, live.get(key, value)) for key, value in stored.items()}
    if isinstance(stored, list) and isinstance(live, list | tuple) and len(stored) == len(live):
        return list(map(_restored, stored, live))
    return stored
