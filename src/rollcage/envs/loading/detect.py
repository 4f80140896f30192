"""Choose the adapter for an environment from the methods that it has."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from rollcage.envs.game import method_of
from rollcage.envs.lists import ListGame
from rollcage.envs.loading.introspection import Introspection
from rollcage.envs.loading.late_spaces import SpaceCheckingResetter
from rollcage.envs.multi import LISTS_OF_AGENTS, DictGame, MultiAgentGame, TurnGame, split_reset
from rollcage.envs.single import SingleAgentGame
from rollcage.envs.timestep import TimeStepGame
from rollcage.errors import Mismatch, brief
from rollcage.spaces.compile import class_names

PythonGame = SingleAgentGame | TimeStepGame | DictGame | TurnGame | ListGame


def adapt(env: Any) -> PythonGame:
    if missing := [name for name in ("reset", "step") if not callable(getattr(env, name, None))]:
        problem = f"{brief(env)} isn't an environment: it has no {missing[0]}()."
        raise Mismatch(problem, "Name a class with reset() and step(), or a function that returns one.")
    introspection = Introspection(env)
    try:
        make_adapter = _choose(env, introspection)
        game = make_adapter()
    except Exception as error:  # its spaces are left to the first reset: absent, None, empty or not yet computable
        if introspection.has_reset:
            raise
        try:
            introspection.reset_once()
        except Exception:
            raise error from None
        return _choose(env, introspection)()
    if isinstance(game, MultiAgentGame):
        game.ids_are_declared = game.lists_its_agents or not introspection.has_reset
    if not introspection.has_reset:
        game.seeded_reset = SpaceCheckingResetter(env, game.spec, lambda: make_adapter().spec)
    return game


def _choose(env: Any, introspection: Introspection) -> Callable[[], PythonGame]:
    bases = class_names(env)
    if callable(getattr(env, "observation_spec", None)) and callable(getattr(env, "action_spec", None)):
        return partial(TimeStepGame, env)
    if callable(getattr(env, "last", None)) and hasattr(env, "observe"):
        return partial(TurnGame, env, _agent_ids(env, introspection))
    if "MultiAgentEnv" in bases:
        return partial(DictGame, env, _agent_ids(env, introspection), is_pettingzoo=False)
    if "ParallelEnv" in bases or getattr(env, "possible_agents", None) is not None:
        by_method = callable(getattr(env, "observation_space", None))
        return partial(DictGame, env, _agent_ids(env, introspection), is_pettingzoo="ParallelEnv" in bases or by_method)
    has_list_of_spaces = isinstance(getattr(env, "observation_spaces", None), list | tuple)
    if not has_list_of_spaces and (hasattr(env, "observation_spaces") or _answers_by_agent(env, introspection)):
        return partial(DictGame, env, _agent_ids(env, introspection), is_pettingzoo=False)
    if spaces := introspection.spaces_by_agent():
        return partial(ListGame, env, spaces)
    for name in ("observation_space", "action_space"):
        space = getattr(env, name, None)
        if space is None or callable(space):
            problem = f"{type(env).__name__} has no {name} attribute."
            raise Mismatch(problem, f"Set self.{name} in __init__, to a gymnasium.spaces.Box for example.")
    return partial(SingleAgentGame, env)


def _agent_ids(env: Any, introspection: Introspection) -> list[Any]:
    ids = _declared_agents(env)
    if not ids:
        obs, _ = split_reset(introspection.reset_once())
        ids = obs or _declared_agents(env) or ()  # a turn-based reset returns nothing
    return sorted(ids, key=str) if isinstance(ids, set | frozenset) else list(ids)


def _declared_agents(env: Any) -> Any:
    for name in (*LISTS_OF_AGENTS, "agents"):
        if ids := getattr(env, name, None):
            return ids
    getter = method_of(env, "get_agent_ids")
    return getter() if getter else None


def _answers_by_agent(env: Any, introspection: Introspection) -> bool:
    """Whether a class that could be either kind gives one observation per agent. Only a reset can tell."""
    space = getattr(env, "observation_space", None)
    named = getattr(env, "_agent_ids", None) or getattr(env, "agents", None)
    parts = getattr(space, "spaces", space)
    agent_names = set(map(str, named)) if isinstance(named, list | tuple | set) else None
    if isinstance(parts, Mapping) and agent_names == set(map(str, parts)):
        return True
    if space is None or (not named and "Env" in class_names(env)):
        return False
    obs, _ = split_reset(introspection.reset_once())
    if not isinstance(obs, Mapping) or not obs:
        return False
    return not (isinstance(parts, Mapping) and obs.keys() & parts.keys())
