"""Choose the adapter for an environment from the methods that it has."""

from collections.abc import Mapping
from typing import Any

from rollcage.envs.game import Game, method_of
from rollcage.envs.lists import ListGame
from rollcage.envs.loading.introspection import Introspection
from rollcage.envs.multi import LISTS_OF_AGENTS, DictGame, MultiAgentGame, TurnGame, split_reset
from rollcage.envs.single import SingleAgentGame
from rollcage.envs.timestep import TimeStepGame
from rollcage.errors import Mismatch, brief
from rollcage.spaces.compile import class_names
from rollcage.spaces.spec import GameSpec, Space


def adapt(env: Any) -> Game:
    if missing := [name for name in ("reset", "step") if not callable(getattr(env, name, None))]:
        problem = f"{brief(env)} isn't an environment: it has no {missing[0]}()."
        raise Mismatch(problem, "Name a class with reset() and step(), or a function that returns one.")
    probe = Introspection(env)
    try:
        game = _choose(env, probe)
    except Exception as error:  # such as a space that is None, or a property that can't be worked out yet
        if probe.has_reset:
            raise
        try:
            probe.reset_once()
        except Exception:
            raise error from None
        return _choose(env, probe)
    if isinstance(game, MultiAgentGame):
        game.ids_are_declared = game.lists_its_agents or not probe.has_reset
    if probe.has_reset or not probe.may_set_spaces_in_reset():
        return game
    probe.reset_once()
    after_reset = _choose(env, probe)
    return game if _has_room_for(game.spec, after_reset.spec) else after_reset


def _choose(env: Any, probe: Introspection) -> Game:
    bases = class_names(env)
    if callable(getattr(env, "observation_spec", None)) and callable(getattr(env, "action_spec", None)):
        return TimeStepGame(env)
    listed = getattr(env, "possible_agents", None)
    if callable(getattr(env, "last", None)) and hasattr(env, "observe"):
        return TurnGame(env, _agent_ids(env, probe))
    if "MultiAgentEnv" in bases:
        return DictGame(env, _agent_ids(env, probe), is_pettingzoo=False)
    if "ParallelEnv" in bases or listed is not None:
        by_method = callable(getattr(env, "observation_space", None))
        return DictGame(env, _agent_ids(env, probe), is_pettingzoo="ParallelEnv" in bases or by_method)
    has_list_of_spaces = isinstance(getattr(env, "observation_spaces", None), list | tuple)
    if not has_list_of_spaces and (hasattr(env, "observation_spaces") or _answers_by_agent(env, probe)):
        return DictGame(env, _agent_ids(env, probe), is_pettingzoo=False)
    if spaces := probe.spaces_by_agent():
        return ListGame(env, spaces)
    for name in ("observation_space", "action_space"):
        space = getattr(env, name, None)
        if space is None or callable(space):
            problem = f"{type(env).__name__} has no {name} attribute."
            raise Mismatch(problem, f"Set self.{name} in __init__, to a gymnasium.spaces.Box for example.")
    return SingleAgentGame(env)


def _has_room_for(declared: GameSpec, found: GameSpec) -> bool:
    """Whether the spaces from before a reset are real ones, which a level may narrow, and not placeholders."""
    if declared.agents != found.agents:
        return False
    for index, found_index in zip(declared.role_of, found.role_of, strict=True):
        before = declared.roles[index]
        after = found.roles[found_index]
        if not _space_has_room(before.observation, after.observation):
            return False
        if not _space_has_room(before.action, after.action):
            return False
    return True


def _space_has_room(declared: Space, found: Space) -> bool:
    if len(declared.leaves) != len(found.leaves):
        return False
    for before, after in zip(declared.leaves, found.leaves, strict=True):
        if before.name != after.name or before.shape != after.shape or before.kind != after.kind:
            return False
        if before.kind != "box" and (before.counts < after.counts).any():
            return False
    return True


def _agent_ids(env: Any, probe: Introspection) -> list[Any]:
    ids = _declared_agents(env)
    if not ids:
        obs, _ = split_reset(probe.reset())
        ids = obs or _declared_agents(env) or ()  # a turn-based reset returns nothing
    return sorted(ids, key=str) if isinstance(ids, set | frozenset) else list(ids)


def _declared_agents(env: Any) -> Any:
    for name in (*LISTS_OF_AGENTS, "agents"):
        if ids := getattr(env, name, None):
            return ids
    getter = method_of(env, "get_agent_ids")
    return getter() if getter else None


def _answers_by_agent(env: Any, probe: Introspection) -> bool:
    """Whether a class that could be either kind gives one observation per agent. Only a reset can tell."""
    space = getattr(env, "observation_space", None)
    named = getattr(env, "_agent_ids", None) or getattr(env, "agents", None)
    parts = getattr(space, "spaces", space)
    agent_names = set(map(str, named)) if isinstance(named, list | tuple | set) else None
    if isinstance(parts, Mapping) and agent_names == set(map(str, parts)):
        return True
    if space is None or (not named and "Env" in class_names(env)):
        return False
    obs, _ = split_reset(probe.reset_once())
    if not isinstance(obs, Mapping) or not obs:
        return False
    return not (isinstance(parts, Mapping) and obs.keys() & parts.keys())
