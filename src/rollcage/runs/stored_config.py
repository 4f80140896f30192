"""A run's settings on disk. `config.yaml` holds them whole; checkpoints, which people hand on, lack its secrets."""

import contextlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rollcage.errors import InputError
from rollcage.settings.secrets import NOT_STORED, VARIABLE, redacted
from rollcage.settings.variables import WITH_ARGUMENTS, lacks_secret

CONFIG = "config.yaml"


def read_config(run: Path) -> dict[str, Any]:
    from rollcage.settings.yaml_io import read_yaml  # loading a policy seldom needs it

    return read_yaml(run / CONFIG)


def without_secrets(config: Mapping[str, Any]) -> dict[str, Any]:
    """Only arguments can be secret. Elsewhere, a name such as `token` is that of an observation or an agent."""
    arguments = {key: value for key, value in config.items() if key in WITH_ARGUMENTS}
    return {**config, **redacted(arguments, lambda _: NOT_STORED)}


def with_secrets(stored: dict[str, Any], run: Path) -> dict[str, Any]:
    """A checkpoint's config, with the secrets that the run's `config.yaml` has for it."""
    if lacks_secret(stored):
        with contextlib.suppress(InputError):  # a game that is opened without one says so
            config = read_config(run)
            return _restored(stored, config, without_secrets(config))
    return stored


def _restored(stored: Any, whole: Any, masked: Any) -> Any:
    """`masked` is `whole` without its secrets. A value that has been edited in any other way isn't the same one."""
    if isinstance(stored, dict) and isinstance(whole, dict):
        keys = {str(key): key for key in whole}  # as JSON spells them
        return stored | {
            name: _restored(stored[name], whole[key], masked[key]) for name, key in keys.items() if name in stored
        }
    if isinstance(stored, list) and isinstance(whole, list):
        return [*map(_restored, stored, whole, masked), *stored[len(whole) :]]
    if isinstance(stored, str) and isinstance(masked, str) and NOT_STORED in stored:
        # A variable may since have taken the secret's place.
        return whole if VARIABLE.sub(NOT_STORED, stored) == VARIABLE.sub(NOT_STORED, masked) else stored
    return stored
