"""The names that a game gives its actions."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from enum import EnumType
from typing import Any, cast

from rollcage.envs.game import Adapter
from rollcage.envs.instance import Instance, OneCopy
from rollcage.envs.layers import layers_of
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.compile import class_names
from rollcage.spaces.spec import encodable

_METHOD = "get_action_meanings"
_LONGEST_NAME = 60
_ATTRIBUTES = ("action_names", "action_meanings", "actions", "Actions", "ACTION_NAMES", "ACTIONS")
# As Gymnasium documents a game: "- 0: Move left" under the heading "Action Space".
_SECTION = re.compile(r"^\s*#+ Action Space\s*$(.*?)(?=^\s*#|\Z)", re.MULTILINE | re.DOTALL)
_ITEM = re.compile(r"^\s*[-*] (\d+): (.+)$", re.MULTILINE)


def action_names(instance: Instance) -> tuple[str, ...]:
    """Of a Python game's options, if its first agent has one choice."""
    codec = ActionCodec(instance.spec.roles[0].action)
    names: Any = []
    # No run needs them. ale-py, for one, refuses for continuous actions.
    with contextlib.suppress(Exception):
        if instance.access.has(_METHOD):
            [names] = instance.access.call(_METHOD, (), [0])
    with contextlib.suppress(Exception):
        if not (isinstance(names, list | tuple) and names) and isinstance(instance, OneCopy) and len(codec.counts) == 1:
            start = int(codec.choice_leaves[0].flat_bounds[0][0])
            names = declared_names(cast(Adapter, instance.game).env, range(start, start + codec.counts[0]))
    return tuple(encodable(str(name)[:_LONGEST_NAME]) for name in names) if isinstance(names, list | tuple) else ()


def declared_names(env: Any, actions: range) -> list[str]:
    """One for each of the `actions` that the game is sent, or none."""
    for layer in layers_of(env):
        for names in _declarations(layer.env, actions):
            if all(isinstance(names.get(action), str) for action in actions):
                return [names[action] for action in actions]
        if "ActionWrapper" in class_names(layer.env):  # the names inside it are of other actions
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
