"""The algorithm, its network, its rewards and its opponents."""

import glob
from collections.abc import Sequence
from typing import Any

from rollcage.errors import brief
from rollcage.settings.algorithms import ALGORITHMS
from rollcage.settings.foreign import MAPPED, NOT_NEEDED, REFUSED, UNSUPPORTED
from rollcage.settings.mlagents.file import TrainerFile
from rollcage.settings.mlagents.keys import OFF_POLICY, ON_POLICY, SCHEDULED

_HYPER = "behavior.hyperparameters"
_NETWORK = "behavior.network_settings"
_SIGNALS = "behavior.reward_signals"
_SELF_PLAY = "behavior.self_play"
_TRAINERS = {"ppo": "ppo", "poca": "ppo", "sac": "sac"}
_MOST_LAYERS = 16
_MOST_SNAPSHOTS = 100
# ML-Agents' defaults, for a key whose partner is given.
_MAX_STEPS = 500_000
_HIDDEN_UNITS = 128
_LAYERS = 2
_MEMORY_SIZE = 128
_SELF_PLAY_DEFAULTS = {"save_steps": 20_000, "window": 10, "play_against_latest_model_ratio": 0.5}


def read_algorithm(file: TrainerFile, chosen: Any) -> None:
    """`chosen` is the command line's, if any."""
    entry = file.find("behavior.trainer_type")
    trainer = str(entry.value).lower() if entry else "ppo"
    own = _TRAINERS.get(trainer, "ppo")
    file.algo = str(chosen).lower() if str(chosen).lower() in ALGORITHMS else own
    if entry and trainer not in _TRAINERS:
        entry.mark(REFUSED, f"it is {brief(entry.value)}. Write ppo, sac or poca.")
    elif entry and chosen:
        entry.mark(NOT_NEEDED, "the command line names the algorithm")
    elif entry:
        remark = "agents that have left get their group's reward too" if trainer == "poca" else ""
        file.put(entry, "algo", own, remark)

    if own == file.algo == "ppo":
        _read_hyperparameters(file, ON_POLICY, list(SCHEDULED), "linear")
    elif own == "sac" and file.algo in ("sac", "dqn"):
        _read_hyperparameters(file, OFF_POLICY, ["learning_rate"], "constant")
        if first := file.number(f"{_HYPER}.buffer_init_steps", least=0):
            file.put(first, f"{file.algo}.start_steps", max(1000, first.value), "and at least 1,000")
        if (steps := file.number(f"{_HYPER}.steps_per_update")) and steps.value > 0:
            file.put(steps, f"{file.algo}.updates_per_step", 1 / steps.value)
        elif steps:
            steps.mark(REFUSED, "write a number above 0.")
    else:
        for each in file.section(_HYPER):
            each.mark(UNSUPPORTED, f"it is for {trainer}")
    if gamma := file.find(f"{_SIGNALS}.extrinsic.gamma"):
        file.put(gamma, f"{file.algo if file.algo in ('sac', 'dqn') else 'ppo'}.gamma", gamma.value)


def read_network(file: TrainerFile) -> None:
    units = file.number(f"{_NETWORK}.hidden_units", least=1)
    layers = file.number(f"{_NETWORK}.num_layers", least=0)
    count = layers.value if layers else _LAYERS
    for entry in filter(None, (units, layers)):
        if count <= _MOST_LAYERS:
            file.put(entry, "net.hidden", [units.value if units else _HIDDEN_UNITS] * count)
        else:
            entry.mark(REFUSED, f"a network has at most {_MOST_LAYERS} layers.")

    if not (memory := file.under(f"{_NETWORK}.memory")):
        return
    size = file.number(f"{_NETWORK}.memory.memory_size", least=2)
    length = file.number(f"{_NETWORK}.memory.sequence_length", least=1)
    if file.algo not in ("ppo", "sac", "dqn"):
        for entry in memory:
            entry.mark(REFUSED, f"{file.algo} can't take this memory. Remove it, or use trainer_type: ppo.")
        return
    file.settings["net.memory"] = "lstm"
    width = (size.value if size else _MEMORY_SIZE) // 2
    if size or memory[0].value == {}:
        file.put(size or memory[0], "net.memory_size", width, "an LSTM, whose state is twice as wide")
    if length:
        file.put(length, f"{file.algo}.sequence", length.value)


def read_signals(file: TrainerFile) -> None:
    for entry in [*file.under(f"{_SIGNALS}.curiosity"), *file.under(f"{_SIGNALS}.rnd")][:1]:
        file.put(entry, "curiosity", True)
    names = ("behavior.behavioral_cloning.demo_path", f"{_SIGNALS}.gail.demo_path")
    paths = list(filter(None, map(file.find, names)))
    for entry in paths:
        if entry.value == paths[0].value:
            file.put(entry, "data", entry.value)
        else:
            entry.mark(REFUSED, f"{paths[0].written} names others. Put all the files in one folder, and name that.")


def read_self_play(file: TrainerFile) -> float:
    """Returns the share of the steps that past selves play."""
    entries = file.under(_SELF_PLAY)
    names = list(dict.fromkeys(entry.behaviour for entry in entries))
    if None in names and file.behaviours:
        names = list(file.behaviours)
    policies: dict[str, Any] = {}
    seats = {}
    share = 0.0
    for name in sorted(names, key=lambda each: -len(each or "")):  # one name may end with another
        past = f"past_{name}" if name else "past"
        values = dict(_SELF_PLAY_DEFAULTS)
        for key, default in _SELF_PLAY_DEFAULTS.items():
            entry = file.of_behaviour(name, f"{_SELF_PLAY}.{key}")
            if entry and file.as_number(entry, least=1 if isinstance(default, int) else None):
                values[key] = entry.value
                entry.mark(MAPPED, f"policies.{past}, which is seated in the lineup")
        keep = min(values["window"], _MOST_SNAPSHOTS)
        policies[past] = {"kind": "past", "policy": name, "every": values["save_steps"], "keep": keep}
        seats[f"*{glob.escape(name)}_[0-9]*" if name else "*"] = past
        # Each agent draws for itself, so with over half of them past selves, most play would teach nothing.
        share = max(share, min(0.5, 1 - values["play_against_latest_model_ratio"]))
    for entry in (each for each in entries if each.value == {}):
        entry.mark(MAPPED, "past selves are seated in the lineup")
    if share:
        lineup = [{"seats": {}, "odds": 1 - share}, {"seats": seats, "odds": share}]
        file.settings |= {"policies": policies, "lineup": lineup}
    return share


def read_steps(file: TrainerFile, past_share: float) -> int:
    """Each behaviour has its own count there, which leaves out past selves. Ours is of all agents."""
    names: Sequence[str | None] = file.behaviours
    given = [file.of_behaviour(name, "behavior.max_steps") for name in names or [None]]
    entries = [entry and file.as_number(entry, least=1) for entry in given]
    steps = round(sum(entry.value if entry else _MAX_STEPS for entry in entries) / (1 - past_share))
    remark = "of all behaviours together" if len(entries) > 1 else "past selves' too" if past_share else ""
    for entry in filter(None, entries):
        file.put(entry, "steps", steps, remark)
    return steps


def _read_hyperparameters(file: TrainerFile, same: dict[str, str], scheduled: list[str], way: str) -> None:
    """`way` is the learning rate's usual schedule, which the others follow unless they have their own."""
    for key, setting in same.items():
        if entry := file.find(f"{_HYPER}.{key}"):
            file.put(entry, f"{file.algo}.{setting}", entry.value)
    for key in scheduled:
        setting, end = SCHEDULED[key]
        schedule = file.find(f"{_HYPER}.{key}_schedule")
        own_way = str(schedule.value).lower() if schedule else way
        way = own_way if key == "learning_rate" else way
        entry = file.number(f"{_HYPER}.{key}")
        if schedule and own_way not in ("linear", "constant"):
            schedule.mark(REFUSED, f"it is {brief(schedule.value)}. Write linear or constant.")
        elif entry:
            value = {"start": entry.value, "end": min(end, entry.value)} if own_way == "linear" else entry.value
            for each in filter(None, (entry, schedule)):
                file.put(each, f"{file.algo}.{setting}", value)
        elif schedule:
            schedule.mark(NOT_NEEDED, f"without {key}, Rollcage's schedule is used")
