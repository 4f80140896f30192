"""From a trainer file to settings, with the outcome of every key."""

import difflib
from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import Any

from rollcage.errors import brief
from rollcage.settings.foreign import NOT_NEEDED, REFUSED, UNSUPPORTED, Translation, as_float
from rollcage.settings.mlagents import keys, learning
from rollcage.settings.mlagents.file import TrainerFile, TrainerKey
from rollcage.settings.mlagents.parameters import read_parameters

_TELLING_KEYS = {"behaviors", "default_settings", "environment_parameters", "env_settings", "engine_settings"}
_EDITOR = "unity"
_SCHEDULES = [f"{key}_schedule" for key in keys.SCHEDULED]
_OF_REPLAY = ("buffer_init_steps", "steps_per_update")
_OF_ANOTHER_TRAINER = {
    f"behavior.hyperparameters.{key}"
    for group in (keys.ON_POLICY, keys.OFF_POLICY, keys.SCHEDULED, _SCHEDULES, _OF_REPLAY)
    for key in group
}


def is_trainer_file(data: Mapping[Any, Any]) -> bool:
    return bool(_TELLING_KEYS & data.keys())


def translate(data: Mapping[Any, Any], origin: str, changes: Mapping[str, Any]) -> Translation:
    """`changes` will be laid over the result. Another algorithm or length alters what some keys mean."""
    file = TrainerFile(data, origin)
    learning.read_algorithm(file, changes.get("algo"))
    learning.read_network(file)
    learning.read_signals(file)
    steps = learning.read_steps(file, learning.read_self_play(file))
    chosen_steps = as_float(changes.get("steps"))
    read_parameters(file, int(chosen_steps) if chosen_steps.is_integer() else steps)
    _read_game(file, changes.get("env"))
    for name, setting in keys.SAME.items():
        if entry := file.find(name):
            file.put(entry, setting, entry.value)
    for entry in file.entries:
        if not entry.outcome:
            _mark_unread(entry, file)
    return file.translation()


def _read_game(file: TrainerFile, chosen: Any) -> None:
    file.settings["env"] = _EDITOR
    if (path := file.find("env_settings.env_path")) and chosen:
        path.mark(NOT_NEEDED, "the command line names the game")
    elif path:
        file.put(path, "env", f"unity:{path.value}")
    if (copies := file.find("env_settings.num_envs")) and (chosen or file.settings["env"]) == _EDITOR:
        copies.mark(NOT_NEEDED, "the editor runs one copy")
    elif copies:
        file.put(copies, "envs", copies.value)
    if (seed := file.number("env_settings.seed", least=-1)) and seed.value >= 0:
        file.put(seed, "seed", seed.value)
    elif seed:
        seed.mark(NOT_NEEDED, "the seed is 0, unless --seed gives another")
    if (headless := file.find("engine_settings.no_graphics")) and headless.value is True:
        file.put(headless, "env_args.no_graphics", True)


def _mark_unread(entry: TrainerKey, file: TrainerFile) -> None:
    rule = next((rule for pattern, rule in keys.RULES.items() if fnmatchcase(entry.name, pattern)), None)
    is_known = rule or entry.name in {*file.known, *keys.SECTIONS, *_OF_ANOTHER_TRAINER}
    if not entry.is_set and (is_known or entry.name.startswith("parameter.")):
        entry.mark(NOT_NEEDED, "it is empty")
    elif rule:
        entry.mark(*rule)
    elif entry.name in keys.SECTIONS:
        entry.mark(REFUSED, f"it is {brief(entry.value)}. Indent its keys below it.")
    elif entry.name in file.known:
        entry.mark(NOT_NEEDED, "each behaviour has its own")
    elif is_known:
        entry.mark(UNSUPPORTED, "it is for another trainer_type")
    else:
        names = [name for name in {*file.known, *keys.SECTIONS, *keys.RULES} if "*" not in name]
        close = difflib.get_close_matches(entry.name, sorted(names), n=1, cutoff=0.6)
        hint = f"Did you mean '{close[0].removeprefix('behavior.')}'?" if close else "Remove it."
        entry.mark(REFUSED, f"this isn't a key of ML-Agents. {hint} Rollcage's settings go in --set KEY=VALUE.")
