"""The expert-demo files of the Godot RL Agents plugin: `[[observations, actions], ...]`, a pair per episode."""

import json
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from rollcage.data.episodes.episode import Episode
from rollcage.errors import InputError
from rollcage.spaces.game import Role

MAX_BYTES = 2**30  # a file is one JSON value, which is parsed whole
_RECORDED_KEY = "obs"


class _Widths(NamedTuple):
    """How many values a step has."""

    observation: int
    action: int


def read_demos(path: Path, roles: Sequence[Role], skipped: Collection[str]) -> Iterator[Episode]:
    """The files hold no spaces, so each episode takes the first role that it fits. `skipped` leaves may be absent."""
    for number, (observations, actions) in enumerate(_pairs(path), 1):
        if not actions:
            continue
        try:
            obs = np.array(observations, np.float64)
            flat = np.array(actions, np.float64)
            obs = obs.reshape(len(obs), -1)
            flat = flat.reshape(len(flat), -1)
        except (ValueError, TypeError, OverflowError):
            problem = f"Episode {number} of {path} has rows that aren't numbers, or that differ in length."
            raise InputError(f"{problem}\n  Check get_obs() and get_action(), and record it again.") from None
        found = _Widths(observation=obs.shape[1], action=flat.shape[1])
        role = next((role for role in roles if _widths(role) == found), None)
        if role is None:
            wanted = " or ".join(f"{widths.observation} and {widths.action}" for widths in map(_widths, roles))
            has = f"{found.observation} values per observation and {found.action} per action"
            problem = f"Episode {number} of {path} has {has}, but the game has {wanted}."
            remedy = "Record with this version of the game; get_action() returns every action, in declared order."
            raise InputError(f"{problem}\n  {remedy}")
        yield Episode(_observations(role, obs, skipped), _actions(role, flat), terminated=True)


def _pairs(path: Path) -> list[Any]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is larger than 1 GiB.\n  Split it into several files in one folder.")
        pairs = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.\n  Check its permissions.") from None
    except (json.JSONDecodeError, UnicodeDecodeError, RecursionError) as error:
        remedy = "The plugin writes a demo file as the game exits, and a NaN or an infinity in it spoils it."
        raise InputError(f"{path} isn't valid JSON: {error}.\n  {remedy}") from None
    if not isinstance(pairs, list) or not all(map(_is_pair, pairs)):
        raise InputError(f"{path} isn't a Godot demo file.\n  Those hold [[observations, actions], ...].")
    return pairs


def _is_pair(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 2 and all(isinstance(rows, list) for rows in value)


def _recorded_leaf(role: Role) -> str:
    leaves = role.observation.by_name
    if _RECORDED_KEY not in leaves and len(leaves) > 1:
        problem = f"Godot demo files hold only the observation '{_RECORDED_KEY}', which this game doesn't have."
        raise InputError(f"{problem}\n  Its keys are: {', '.join(leaves)}.")
    return _RECORDED_KEY if _RECORDED_KEY in leaves else next(iter(leaves))


def _widths(role: Role) -> _Widths:
    recorded = role.observation.by_name[_recorded_leaf(role)]
    return _Widths(observation=recorded.size, action=sum(leaf.size for leaf in role.action.leaves))


def _observations(role: Role, rows: np.ndarray, skipped: Collection[str]) -> Any:
    arrays = {}
    recorded = _recorded_leaf(role)
    for leaf in role.observation.leaves:
        if leaf.name == recorded:
            arrays[leaf.name] = rows.reshape(len(rows), *leaf.shape)
        elif (key := leaf.list_name or leaf.name) in skipped:
            arrays[leaf.name] = np.broadcast_to(np.ones((), leaf.dtype), (len(rows), *leaf.shape))
        else:
            problem = f"Godot demo files hold only the observation '{recorded}', but the game also has '{key}'."
            raise InputError(f"{problem}\n  Clone without it: --set net.encoders.{key}=skip")
    return role.observation.nest(arrays)


def _actions(role: Role, rows: np.ndarray) -> Any:
    leaves = role.action.leaves
    parts = np.split(rows, np.cumsum([leaf.size for leaf in leaves])[:-1], axis=1)
    return role.action.nest(
        {leaf.name: part.reshape(len(rows), *leaf.shape) for leaf, part in zip(leaves, parts, strict=True)}
    )
