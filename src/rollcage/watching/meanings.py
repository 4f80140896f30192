"""Names that a game declares for its actions, other than by `get_action_meanings()`. They are read in its worker."""

import re
from collections.abc import Iterator, Mapping
from enum import EnumType
from typing import Any

import gymnasium

from rollcage.envs.game import Adapter
from rollcage.envs.layers import layers_of
from rollcage.envs.simulation import Simulation

_ATTRIBUTES = ("action_names", "action_meanings", "actions", "Actions", "ACTION_NAMES", "ACTIONS")
# As Gymnasium documents a game: "- 0: Move left" under the heading "Action Space".
_SECTION = re.compile(r"^\s*#+ Action Space\s*$(.*?)(?=^\s*#|\Z)", re.MULTILINE | re.DOTALL)
_ITEM = re.compile(r"^\s*[-*] (\d+): (.+)$", re.MULTILINE)


def in_worker(actions: range, simulation: Simulation) -> list[str]:
    game = simulation.instance.game
    return declared_names(game.env, actions) if isinstance(game, Adapter) else []


def declared_names(env: Any, actions: range) -> list[str]:
    """One for each of the `actions` that the game is sent, or none."""
    for layer in layers_of(env):
        for names in _declarations(layer.env, actions):
            if all(isinstance(names.get(action), str) for action in actions):
                return [names[action] for action in actions]
        if isinstance(layer.env, gymnasium.ActionWrapper):  # the names inside it are of other actions
            break
    return []


def _declarations(env: Any, actions: range) -> Iterator[Mapping[Any, Any]]:
    for attribute in _ATTRIBUTES:
        # A wrapper may pass the read inwards, and warn about it.
        found = getattr(env, attribute, None) if attribute in dir(env) else None
        if isinstance(found, EnumType):
            yield {member.value: member.name for member in found if isinstance(member.value, int)}  # type: ignore[var-annotated]
        elif isinstance(found, Mapping):
            yield found
        elif isinstance(found, list | tuple) and len(found) == len(actions):
            yield dict(zip(actions, found, strict=True))
    if section := _SECTION.search(type(env).__doc__ or ""):
        items = _ITEM.findall(section[1])
        if len(items) == len(actions):
            yield {int(action): name.strip() for action, name in items}
