"""From what the user gave, to the settings of a new run or of a resumed one."""

import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from rollcage.console.messages import say
from rollcage.console.text import quoted
from rollcage.envs.loading.engines import engine_game
from rollcage.envs.loading.imports import find
from rollcage.envs.loading.names import anchored, name_of, path_in, split_game_file
from rollcage.errors import InputError
from rollcage.files import write_atomically
from rollcage.nets.inputs import Inputs
from rollcage.runs.checkpoints import Checkpoint
from rollcage.runs.folder import CONFIG, RunFolder
from rollcage.runs.stored_config import without_secrets
from rollcage.settings import mlagents, rllib
from rollcage.settings.algorithms import ALGORITHMS
from rollcage.settings.base import UNSAVED, as_list
from rollcage.settings.choices import find_choices
from rollcage.settings.entries import renamed_entry
from rollcage.settings.limits import MAX_BYTES, check_size, too_much_text
from rollcage.settings.loading import build_settings, flatten, merge, to_config
from rollcage.settings.net import CustomEncoderSetting
from rollcage.settings.tree import Settings
from rollcage.settings.variables import lacks_secret
from rollcage.settings.yaml_io import read_yaml, to_yaml


def is_config_file(env: Any) -> bool:
    is_yaml = isinstance(env, str | os.PathLike) and Path(env).suffix.lower() in (".yaml", ".yml")
    return is_yaml and not split_game_file(env)


def for_new_run(env: Any, changes: Mapping[str, Any]) -> tuple[Any, Settings]:
    """The game and the settings, where `env` is a game or a YAML file that names one."""
    is_named = isinstance(env, str | os.PathLike | None)
    if is_config_file(env):
        path = Path(env)
        data = read_yaml(path)
        _refuse_sweep(data, path)
        _refuse_game_file(data, path)
        settings = from_file(data, path, changes, explain=True)
    elif is_named:
        settings = _naming_a_game(_build({} if env is None else {"env": os.fspath(env)}, changes))
    else:
        settings = _build({}, changes)
    _refuse_oversized(settings)
    _refuse_lost_encoders(settings)
    return settings.env if is_named else env, settings


def from_file(data: Mapping[str, Any], path: Path, changes: Mapping[str, Any], explain: bool) -> Settings:
    """The settings in a file's data, ours or another trainer's. To `explain` is to say what became of its keys."""
    translation = None
    if mlagents.is_trainer_file(data):
        translation = mlagents.translate(data, str(path), changes)
    elif (experiment := rllib.experiment_in(data, str(path))) is not None:
        translation = rllib.translate(experiment, str(path), changes)
    if translation:
        if explain:
            say(str(translation))
        data = translation.settings
    return _naming_a_game(_build(_anchor_paths(merge(data), path.parent), changes))


def for_resume(run: Path, checkpoint: Checkpoint | None, changes: Mapping[str, Any]) -> Settings:
    """`config.yaml`, with any edits, under the changes. The checkpoint has its own copy."""
    folder = RunFolder(run)
    base = folder.config() if folder.has_started or checkpoint is None else checkpoint.config
    settings = _build(base, changes, is_new=False)
    if changes.keys() - {"steps"}:  # a run as it stands can always go on
        _refuse_oversized(settings)
    if checkpoint is None:
        _refuse_lost_encoders(settings)
        return settings
    if checkpoint.config:
        _refuse_fixed_changes(checkpoint, settings)
    return _with_stored_encoders(settings, checkpoint)


def write_config(run: Path, settings: Settings) -> None:
    config = to_config(settings)
    secrets = [key for key, value in flatten(without_secrets(config)).items() if lacks_secret(value)]
    if secrets and not RunFolder(run).has_started:
        say(
            f"Warning: {run / CONFIG} holds what looks like a secret, in {', '.join(secrets)}.\n"
            "  Checkpoints and exports leave it out. Before you share that file, write ${NAME} in its place, and set "
            "that environment variable."
        )
    write_atomically(run / CONFIG, to_yaml(config).encode())


def _build(base: Mapping[str, Any], changes: Mapping[str, Any], is_new: bool = True) -> Settings:
    changes = _anchor_paths(merge(changes), Path())
    settings = build_settings(base, changes)
    if is_new and (game_file := split_game_file(settings.env)):
        from rollcage.envs.unmodified.opening import implied_settings

        settings = build_settings(implied_settings(game_file, settings), base, changes)
    named = {key: each.name for key, each in settings.net.custom_encoders.items() if each.name != UNSAVED}
    return _with_encoders(
        settings, {key: CustomEncoderSetting(name, partial(find, name)) for key, name in named.items()}
    )


def _with_stored_encoders(settings: Settings, checkpoint: Checkpoint) -> Settings:
    """Custom encoders go on as their graphs, so their code may have changed, or be gone."""
    stored = {key: CustomEncoderSetting(encoder.name) for key, encoder in settings.net.custom_encoders.items()}
    for name in checkpoint.trained if stored else ():
        policy = checkpoint.policies[name]
        for item in Inputs.from_json(policy.net_spec["inputs"], policy.role.observation).items:
            if item.graph and item.key in stored:
                stored[item.key].graphs[item.graph.input_shape] = item.graph
    return _with_encoders(settings, stored)


def _with_encoders(settings: Settings, encoders: dict[str, CustomEncoderSetting]) -> Settings:
    net = settings.net.model_copy(update={"encoders": settings.net.encoders | encoders})
    return settings.model_copy(update={"net": net}) if encoders else settings


def _refuse_lost_encoders(settings: Settings) -> None:
    for key, encoder in settings.net.custom_encoders.items():
        if not encoder.load:
            problem = f"net.encoders.{key} was a Python object, which a config can't hold."
            raise InputError(f"{problem}\n  Pass it again, or name it as file.py:Name.")


def _refuse_fixed_changes(checkpoint: Checkpoint, settings: Settings) -> None:
    fixed = ("algo", *ALGORITHMS[settings.algo].fixed)
    before, now = (flatten(to_config(each)) for each in (build_settings(checkpoint.config), settings))
    implied = dict(ALGORITHMS[settings.algo].implied)
    # The default depends on each role's observations.
    activations = {checkpoint.policies[name].net_spec.get("activation") for name in checkpoint.trained}
    implied["net.activation"] = activations.pop() if len(activations) == 1 else None
    for key, value in implied.items():
        for side in (before, now):
            side[key] = side.get(key) or value
    for key in dict.fromkeys([*before, *now]):
        if key.startswith(fixed) and before.get(key) != now.get(key):
            sides = f"it is {before.get(key)!r} in the checkpoint, not {now.get(key)!r}"
            problem = f"Setting '{key}' can't change on resume: {sides}."
            raise InputError(f"{problem}\n  Leave it as it was, or train a new run.")


def _naming_a_game(settings: Settings) -> Settings:
    if settings.env is None and ALGORITHMS[settings.algo].plays:
        raise InputError("No game is named.\n  Give one, such as CartPole-v1 or game.py:MyEnv; in a file, as 'env: …'.")
    return settings


def _refuse_oversized(settings: Settings) -> None:
    """A run can't resume if its `config.yaml` is too large to read."""
    config = to_config(settings)
    origin = f"The run's {CONFIG}"
    # Measuring is quick, and keeps what is far too large from being written out.
    if check_size(config, origin).text > MAX_BYTES or len(to_yaml(config).encode()) > MAX_BYTES:
        raise too_much_text(origin)


def _refuse_sweep(data: Mapping[str, Any], path: Path) -> None:
    experiment = data if "sweep" in data else rllib.experiment_in(data, str(path)) or data
    signs = [f"{choice.kind} for {choice.path[-1]}" for choice in find_choices(experiment)]
    if "sweep" in experiment:
        signs.append("a sweep section")
    if experiment.get("num_samples", 1) != 1:
        signs.append("num_samples")
    if signs:
        raise InputError(f"{path} describes several runs: it has {signs[0]}.\n  Run: rollcage sweep {quoted(path)}")


def _refuse_game_file(data: Mapping[str, Any], path: Path) -> None:
    keys = {str(key).lower() for key in data}
    if "env" not in keys and keys & {"command", "window", "page"}:
        name = f"{'browser' if 'page' in keys else 'screen'}:{path}"
        raise InputError(f"{path} describes a game, and holds no settings.\n  Name it as {quoted(name)}.")


def _anchor_paths(data: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Make paths absolute and name functions, so that `config.yaml` means the same from anywhere.

    A path in a file is looked for beside that file first, then from the working directory.
    """

    def place(path: str | Path) -> Path:
        return folder if (folder / Path(path).expanduser()).exists() else Path()

    def anchored_code(value: Any) -> Any:
        if not isinstance(value, str):
            return name_of(value) or value
        path = path_in(value)
        return anchored(value, place(path)) if path else value

    def anchor(group: Any, *keys: str) -> None:
        if not isinstance(group, dict):  # validation will say so
            return
        for key in keys:
            value = group.get(key)
            if key == "function" and callable(value):
                group[key] = anchored_code(value)
            elif key in ("env", "function") and isinstance(value, str):
                if path_in(value):
                    group[key] = anchored_code(value)
                elif (game := engine_game(value)) and game.path:
                    group[key] = f"{game.engine}:{place(game.path) / game.path}"
            elif isinstance(value, str | os.PathLike):
                group[key] = str((place(os.fspath(value)) / Path(value).expanduser()).resolve())

    anchor(data, "env", "start_from", "data")
    anchor(data.get("eval"), "function")
    if data.get("wrappers"):
        data["wrappers"] = [renamed_entry(entry, anchored_code) for entry in as_list(data["wrappers"])]
    if isinstance(data.get("net"), dict) and isinstance(encoders := data["net"].get("encoders"), dict):
        encoders.update({key: anchored_code(value) for key, value in encoders.items()})
    if isinstance(data.get("policies"), dict):
        for policy in data["policies"].values():
            anchor(policy, "run", "function")
    return data
