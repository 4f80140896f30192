"""From an experiment to settings, with the outcome of every key."""

import difflib
from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import Any

from rollcage.errors import InputError, brief
from rollcage.settings.foreign import NOT_NEEDED, REFUSED, Translation
from rollcage.settings.rllib import agents, keys, learning, running
from rollcage.settings.rllib.experiment import Experiment, KeyEntry
from rollcage.settings.secrets import quoted_setting
from rollcage.settings.tree import Settings

_TELLING_KEYS = {"config", "param_space", "run", "algorithm"}  # no Rollcage setting has these names
_PLACES = {"experiment": "to the top", "config": "under config", "model": "under config.model", "stop": "under stop"}


def experiment_in(data: Mapping[Any, Any], origin: str) -> dict[Any, Any] | None:
    """The RLlib experiment that a file holds, bare or under a name. None if the file is one of ours."""
    if _TELLING_KEYS & data.keys():
        return dict(data)
    named = {
        name: value
        for name, value in data.items()
        if name not in Settings.model_fields and isinstance(value, dict) and _TELLING_KEYS & value.keys()
    }
    if len(named) > 1:
        problem = f"{origin} holds {len(named)} experiments: {', '.join(map(str, named))}."
        raise InputError(f"{problem}\n  Put each in a file of its own.")
    if named and len(data) > 1:
        stray = next(key for key in data if key not in named)
        raise InputError(f"In {origin}, '{stray}' stands outside the experiment.\n  Indent it, or remove it.")
    return next(iter(named.values()), None)


def translate(data: Mapping[Any, Any], origin: str, changes: Mapping[str, Any]) -> Translation:
    """`changes` will be laid over the result; another game or number of copies alters what some keys mean."""
    experiment = Experiment(data, origin)
    if problem := learning.other_algorithm(experiment):
        raise InputError(f"{origin} {problem}")

    game = running.read_game(experiment, changes)
    iteration = running.read_batch(experiment, game, changes)
    running.read_stops(experiment, iteration)
    running.read_evaluation(experiment, iteration)
    learning.read_loss(experiment)
    learning.read_network(experiment, game)
    agents.read_policies(experiment, game)
    if (output := experiment.find("config.output")) and output.value:
        experiment.put(output, "record.enabled", True, "episodes go to the run's own folder")

    for entry in experiment.entries:
        if not entry.outcome:
            _mark_unread(entry, experiment)
    return experiment.translation()


def _mark_unread(entry: KeyEntry, experiment: Experiment) -> None:
    """Say what becomes of a key that gave no setting."""
    matching = (rule for pattern, rule in keys.RULES.items() if fnmatchcase(entry.name, pattern))
    rule = keys.RULES.get(entry.name) or next(matching, None)
    if not (rule or entry.name in experiment.known or entry.name in keys.SECTIONS):
        entry.mark(REFUSED, _unknown(entry, experiment))
    elif not entry.is_set:
        entry.mark(NOT_NEEDED, "it is empty")
    elif entry.name in keys.SECTIONS:
        entry.mark(REFUSED, f"it is {quoted_setting(entry.name, entry.value)}. Indent its keys below it.")
    elif rule and not entry.is_one_of(rule.ours):
        entry.mark(rule.outcome, rule.note.format(brief(entry.value)))
    else:
        entry.mark(NOT_NEEDED, "it is always so")


def _unknown(entry: KeyEntry, experiment: Experiment) -> str:
    section, _, key = entry.name.partition(".")
    every = (*experiment.known, *keys.SECTIONS, *keys.RENAMED, *keys.RULES)
    names = sorted(name.split(".", 1) for name in every if "*" not in name)
    if homes := [_PLACES[home] for home, known in names if known == key and home in _PLACES]:
        return f"it is in the wrong place. Move it {homes[0]}."
    close = difflib.get_close_matches(key, [known for home, known in names if home == section], n=1, cutoff=0.75)
    hint = f" Did you mean '{close[0]}'?" if close else ""
    if section == "stop":
        return f"a run can't stop on that.{hint} It stops on steps, iterations, seconds or the mean return."
    return f"this isn't a known key of RLlib's PPO.{hint or ' Remove it; Rollcage settings go in --set KEY=VALUE.'}"
