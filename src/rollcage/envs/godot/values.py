"""Observations from the game's JSON, and actions into it. This runs every step, so all agents go at once."""

import json
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from rollcage.envs.godot.spaces import is_image
from rollcage.errors import BadValue, Mismatch, RunError, brief
from rollcage.spaces.game import GameSpec
from rollcage.spaces.spec import Leaf
from rollcage.spaces.values import FINITE_REMEDY, LARGEST, first_bad, squeezed


class ObservationReader:
    """Checks and converts the observations of all of a scene's agents."""

    def __init__(self, spec: GameSpec) -> None:
        self._agents = spec.agents
        self._groups = [(spec.seats(index), role.observation.leaves) for index, role in enumerate(spec.roles)]

    def read(self, sent: Sequence[Any]) -> Sequence[dict[str, Any]]:
        """Replace each agent's lists and strings with arrays of the declared shape and type."""
        for agents, leaves in self._groups:
            for leaf in leaves:
                key = leaf.name
                rows = _read_together(leaf, sent, agents)
                if rows is None:
                    rows = [_read_one(leaf, sent[agent], f"Agent '{self._agents[agent]}'") for agent in agents]
                for agent, row in zip(agents, rows, strict=True):
                    sent[agent][key] = row
        return sent


def _read_together(leaf: Leaf, sent: Sequence[Any], agents: list[int]) -> Any:
    """The usual case: regular lists of finite numbers. None leaves anything else to `_read_one`."""
    if leaf.dtype.kind != "f":
        return None
    try:
        rows = np.array([sent[agent][leaf.name] for agent in agents], np.float64)
    except (TypeError, ValueError, KeyError, OverflowError):
        return None
    if rows.shape[1:] == leaf.shape and np.abs(rows).max() < LARGEST:
        return rows.astype(np.float32)
    return None


def _read_one(leaf: Leaf, obs: Any, who: str) -> np.ndarray:
    if obs is None or obs == {}:  # what GDScript returns from a function that failed
        raise RunError(f"{who}: get_obs() returned nothing, which usually means a script error.")
    if not isinstance(obs, dict) or leaf.name not in obs:
        found = f"only {brief(list(obs))}" if isinstance(obs, dict) else brief(obs)
        problem = f"{who}: get_obs() returned {found}, but get_obs_space() declares the key '{leaf.name}'."
        raise Mismatch(problem, "Return a Dictionary with every declared key.")
    value = obs[leaf.name]
    what = f"{who}: observation '{leaf.name}'"
    if leaf.kind == "box" and is_image(leaf.name):
        return _read_image(leaf, value, what)
    return _read_numbers(leaf, value, what)


def _read_numbers(leaf: Leaf, value: Any, what: str) -> np.ndarray:
    try:
        array = np.array(value, np.float64)  # null becomes NaN
    except (TypeError, ValueError, OverflowError):
        remedy = "Return a flat Array of numbers. A Vector arrives as text: append its x, y and z one by one."
        odd = value
        if type(value) is list:
            odd = next((item for item in value if not isinstance(item, int | float)), value)
        raise Mismatch(f"{what} holds {brief(odd)}, which isn't a number.", remedy) from None
    good = np.abs(array) < LARGEST
    if not good.all():
        index, place = first_bad(good)
        raise BadValue(f"{what} is {spelled(array[index])}{place}.", FINITE_REMEDY)
    if array.size != leaf.size or (array.ndim > 1 and squeezed(array.shape) != squeezed(leaf.shape)):
        raise Mismatch(
            f"{what} has shape {array.shape}, but get_obs_space() declares {leaf.shape}.",
            "Return the same number of values every time; the plugin measures them once, at startup.",
        )
    if leaf.kind == "discrete" and not (array.flat[0].is_integer() and 0 <= array.flat[0] <= leaf.high):
        raise Mismatch(f"{what} is {brief(value)}, outside {leaf}.", f"Return a whole number from 0 to {leaf.high:g}.")
    return array.reshape(leaf.shape).astype(leaf.dtype)


def _read_image(leaf: Leaf, value: Any, what: str) -> np.ndarray:
    if not value:
        remedy = (
            "A camera draws nothing without a window: use --set env_args.show_window=true (on a server, under Xvfb)."
        )
        raise Mismatch(f"{what} is {'null' if value is None else 'empty'}.", remedy)
    try:
        data = np.frombuffer(bytes.fromhex(value), np.uint8)
    except (TypeError, ValueError):
        remedy = "A key with '2d' in it is an image: send get_data().hex_encode(), or rename the key."
        raise Mismatch(f"{what} is {brief(value)}, which isn't hexadecimal.", remedy) from None
    if data.size == leaf.size:
        return data.reshape(leaf.shape)
    if data.size == 2 * leaf.size:  # plugins of 2022 send half floats from 0 to 1
        brightness = np.nan_to_num(data.view(np.float16)).clip(0, 1)
        return np.rint(brightness * 255).astype(np.uint8).reshape(leaf.shape)
    if leaf.shape[-1] == 3 and 3 * data.size == 4 * leaf.size:  # a viewport with an alpha channel that wasn't declared
        return data.reshape(*leaf.shape[:-1], 4)[..., :3]
    raise Mismatch(
        f"{what} has {data.size:,} bytes, but its declared size takes {leaf.size:,}.",
        "Declare the camera's own get_camera_shape() in get_obs_space().",
    )


def spelled(number: float | None) -> str:
    """Current engines write NaN as null, so the two can't be told apart."""
    return "NaN or null" if number is None or number != number else str(number)


class ActionWriter:
    """The message has the same shape every step, so it is a template with a slot for each number."""

    def __init__(self, spec: GameSpec) -> None:
        self._agents = spec.agents
        self._leaves = [spec.roles[role].action.leaves for role in spec.role_of]
        entries = ("{" + ",".join(map(_slots, leaves)) + "}" for leaves in self._leaves)
        self._template = '{"type":"action","action":[' + ",".join(entries) + "]}"

    def write(self, actions: Sequence[Any]) -> str:
        numbers: list[float] = []
        for leaves, action in zip(self._leaves, actions, strict=True):
            for leaf in leaves:
                if leaf.shape:
                    numbers += action[leaf.name].tolist()
                else:
                    numbers.append(action[leaf.name])
        if not math.isfinite(sum(numbers)):  # NaN isn't JSON, and freezes the plugin for good
            agent, key = next(
                (agent, leaf.name)
                for agent, leaves, action in zip(self._agents, self._leaves, actions, strict=True)
                for leaf in leaves
                if not np.isfinite(action[leaf.name]).all()
            )
            problem = f"Agent '{agent}': the policy chose NaN for action '{key}'. It was not sent."
            raise BadValue(problem, "If training has diverged, resume with a lower learning rate.")
        return self._template % tuple(numbers)


def _slots(leaf: Leaf) -> str:
    slots = f"[{','.join(['%.9g'] * leaf.size)}]" if leaf.shape else "%d"  # nine digits carry a float32 exactly
    return f"{json.dumps(leaf.name).replace('%', '%%')}:{slots}"
