"""Multi-agent policies, and which agents they play."""

import ast
from collections.abc import Mapping
from typing import Any

from rollcage.errors import brief
from rollcage.settings.foreign import MAPPED, NOT_NEEDED, REFUSED
from rollcage.settings.rllib.experiment import Experiment, KeyEntry, is_godot

_LONGEST_LAMBDA = 500


def read_policies(experiment: Experiment, game: str) -> None:
    listed = experiment.find("config.policies")
    mapping = experiment.find("config.policy_mapping_fn")
    trained = experiment.find("config.policies_to_train")
    kinds = _kinds(listed) if listed else {}
    if listed and listed.outcome == REFUSED:
        for entry in filter(None, (mapping, trained)):
            entry.mark(NOT_NEEDED, f"it depends on {listed.written}")
        return

    if mapping:
        seats = _seats(mapping.value, list(kinds))
        if seats is None:
            remedy = "Write it as agent names or patterns to policy names, such as {'cat_*': cat, mouse: mouse}."
            mapping.mark(REFUSED, f"no code in a file is run. {remedy}")
        else:
            experiment.put(mapping, "lineup", [{"seats": seats}])
            kinds = dict.fromkeys(seats.values(), "learning") | kinds
    elif kinds and not is_godot(game):  # a Godot game names each agent's policy itself
        experiment.settings["lineup"] = [{"seats": _seats_by_name(list(kinds))}]

    if trained:
        kinds |= dict.fromkeys(_read_untrained(trained, list(kinds)), "random")
    if kinds:
        experiment.settings["policies"] = {name: {"kind": kind} for name, kind in kinds.items()}
    if listed:
        note = f"policies {', '.join(kinds)}"
        if not mapping and "lineup" in experiment.settings:
            [seating] = experiment.settings["lineup"]
            note += f"; lineup = {brief(seating['seats'])}"
        listed.mark(MAPPED, note)


def _read_untrained(trained: KeyEntry, policies: list[str]) -> list[str]:
    """The policies that `policies_to_train` leaves out."""
    learners = set(map(str, trained.value)) if isinstance(trained.value, list) else None
    if learners is None or not learners.issubset(policies):
        named = ", ".join(policies) or "none is named"
        trained.mark(REFUSED, f"it is {brief(trained.value)}. List some of the policies: {named}.")
        return []
    untrained = [name for name in policies if name not in learners]
    if untrained:
        trained.mark(MAPPED, f"policies; never trained, so random: {', '.join(untrained)}")
    else:
        trained.mark(MAPPED, "policies; all learn")
    return untrained


def _kinds(entry: KeyEntry) -> dict[str, str]:
    """Each policy's kind. Policies are names, or names to specs."""
    if not isinstance(entry.value, Mapping | list | set):
        entry.mark(REFUSED, f"it is {brief(entry.value)}. List the policies' names.")
        return {}
    names = sorted(entry.value, key=str) if isinstance(entry.value, set) else entry.value
    kinds = {}
    for name in names:
        spec = _by_key(entry.value[name]) if isinstance(entry.value, Mapping) else {}
        is_random = str(spec.get("policy_class")).endswith("RandomPolicy")
        kinds[str(name)] = "random" if is_random else "learning"
        understood = ["observation_space", "action_space"]
        if is_random:
            understood.append("policy_class")
        if own := [str(key) for key, value in spec.items() if value and key not in understood]:
            remedy = "All policies share one set of settings: move it up, or remove it."
            entry.mark(REFUSED, f"'{name}' has its own {own[0]}. {remedy}")
    return kinds


def _by_key(spec: Any) -> Mapping[Any, Any]:
    """A policy's spec is a class, two spaces and a config, as a list or by key, or else the class alone."""
    if isinstance(spec, list):
        return dict(zip(("policy_class", "observation_space", "action_space", "config"), spec, strict=False))
    return spec if isinstance(spec, Mapping) else {"policy_class": spec}


def _seats(mapping: Any, policies: list[str]) -> dict[str, str] | None:
    """From a table, or from the two lambdas that need no running: a fixed name, and the agent's own."""
    if isinstance(mapping, Mapping) and "type" not in mapping:
        is_plain = all(isinstance(policy, str | int) for policy in mapping.values())
        return {str(agent): str(policy) for agent, policy in mapping.items()} if is_plain else None
    try:
        function = ast.parse(str(mapping).strip()[:_LONGEST_LAMBDA], mode="eval").body
    except (SyntaxError, ValueError, RecursionError):
        return None
    match function:
        case ast.Lambda(body=ast.Constant(value=str(policy))):
            return {"*": policy}
        case ast.Lambda(args=ast.arguments(args=[agent, *_]), body=ast.Name(id=used)) if used == agent.arg and policies:
            return {name: name for name in policies}
    return None


def _seats_by_name(policies: list[str]) -> dict[str, str]:
    return {"*": policies[0]} if len(policies) == 1 else {name: name for name in policies}
