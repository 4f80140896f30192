"""From the game's `env_info` to a spec."""

import math
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Discrete

from rollcage.errors import Mismatch, RunError, brief
from rollcage.spaces.compile import MAX_VALUES, compile_role
from rollcage.spaces.game import GameSpec, Role

MAX_AGENTS = 4096
DEFAULT_POLICY = "shared_policy"
FIXED_AGENTS = "The plugin lists its agents once, at startup. Hide and reuse an agent instead of freeing or adding one."
_MOST_CHANNELS = 4
_MOST_AXES = 8


def is_image(key: str) -> bool:
    """The plugin's rule."""
    return "2d" in key


def read_spec(info: Mapping[str, Any]) -> GameSpec:
    count: Any = info.get("n_agents")
    if not _is_count(count) or count > MAX_AGENTS:
        remedy = f"Put 1 to {MAX_AGENTS} AIControllers in the scene, with their control mode set to training."
        raise Mismatch(f"The game has {brief(count)} training agents.", remedy)
    if "observation_space" not in info:
        raise Mismatch("The game declares no observation_space.", "Update its Godot RL Agents plugin.")
    agents = [f"agent_{index}" for index in range(int(count))]
    observations = _each(info, "observation_space", len(agents))
    actions = _each(info, "action_space", len(agents))
    names = _each(info, "agent_policy_names", len(agents))
    compiled: dict[str, Role] = {}
    roles = {}
    for agent, observation, action in zip(agents, observations, actions, strict=True):
        declared = repr((observation, action))
        if declared not in compiled:
            compiled[declared] = compile_role(
                _space(agent, observation, "get_obs_space", _observation),
                _space(agent, action, "get_action_space", _action),
            )
        roles[agent] = compiled[declared]
    return GameSpec.of(
        "Godot",
        roles,
        endless=True,
        seeded_at_launch=True,
        policy_names=tuple(str(name or DEFAULT_POLICY) for name in names),
    )


def _each(info: Mapping[str, Any], key: str, count: int) -> list[Any]:
    """Current plugins send one entry per agent, and older ones one for all."""
    value = info.get(key)
    if not isinstance(value, list):
        return [value] * count
    if len(value) != count:
        raise Mismatch(f"The game has {count} agents but lists {len(value)} in '{key}'.", "Give one for each agent.")
    return value


def _space(
    agent: str, declared: Any, method: str, read: Callable[[str, Mapping[str, Any]], Box | Discrete]
) -> dict[str, Box | Discrete]:
    """From what the agent's `method` returned. It is a plain dict, as Gymnasium's would sort the keys."""
    if not declared:  # what GDScript returns from a function that failed
        raise RunError(f"Agent '{agent}': {method}() returned nothing, which usually means a script error.")
    if not isinstance(declared, dict):
        raise Mismatch(f"Agent '{agent}': {method}() returned {brief(declared)}.", "Return a Dictionary.")
    space = {}
    for key, entry in declared.items():
        try:
            space[key] = read(key, entry if isinstance(entry, dict) else {})
        except ValueError as error:
            problem = f"Agent '{agent}': {method}() declares '{key}' as {brief(entry)}."
            raise Mismatch(problem, str(error)) from None
    return space


def _observation(key: str, entry: Mapping[str, Any]) -> Box | Discrete:
    if entry.get("space") == "discrete":
        return Discrete(_count(entry.get("size")))
    if entry.get("space") != "box":
        raise ValueError('Set "space" to "box" or "discrete". Pad a list of varying length into a box.')
    shape = _shape(entry.get("size"))
    if is_image(key):
        # A camera declares [channels, height, width], but its bytes come pixel by pixel.
        if len(shape) == 3 and shape[0] <= _MOST_CHANNELS:
            channels, height, width = shape
            shape = (height, width, channels)
        return Box(0, 255, shape, np.uint8)
    try:
        low = _bound(entry.get("low", -1), shape)
        high = _bound(entry.get("high", 1), shape)
        return Box(low, high, shape, np.float32)
    except (TypeError, ValueError, IndexError, OverflowError):
        raise ValueError('Give "low" and "high" as numbers, or as one number per value, with low below high.') from None


def _bound(declared: Any, shape: tuple[int, ...]) -> np.ndarray:
    with np.errstate(over="ignore"):
        bound = np.array(declared, np.float32)
    return bound.reshape(shape) if bound.size > 1 else np.full(shape, bound.flat[0])


def _action(_: str, entry: Mapping[str, Any]) -> Box | Discrete:
    if entry.get("action_type") == "discrete":
        return Discrete(_count(entry.get("size")))
    if entry.get("action_type") == "continuous":
        return Box(-1, 1, (_count(entry.get("size")),), np.float32)
    raise ValueError('Set "action_type" to "continuous" or "discrete".')


def _shape(size: Any) -> tuple[int, ...]:
    sides = size if isinstance(size, list) and size else [size]
    if len(sides) > _MOST_AXES or not all(map(_is_count, sides)) or math.prod(sides) > MAX_VALUES:
        raise ValueError(f'Give "size" as whole numbers above 0, for at most {MAX_VALUES:,} values in all.')
    return tuple(map(int, sides))


def _count(size: Any) -> int:
    shape = _shape(size)
    if len(shape) > 1:
        raise ValueError('Give "size" as one number, and each part of an action its own key.')
    return shape[0]


def _is_count(value: Any) -> bool:
    """Godot may write a whole number as 36.0."""
    return type(value) in (int, float) and 1 <= value < math.inf and value == int(value)
