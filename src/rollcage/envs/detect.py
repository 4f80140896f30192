"""Choose the adapter for an environment from the methods that it has."""

from collections.abc import Mapping
from typing import Any

from rollcage.envs.game import Game, method_of
from rollcage.envs.multi import DictGame, TurnGame, split_reset
from rollcage.envs.single import SingleAgentGame
from rollcage.envs.timestep import TimeStepGame
from rollcage.errors import Mismatch, brief


def adapt(env: Any) -> Game:
    bases = {base.__name__ for base in type(env).__mro__}
    if missing := [name for name in ("reset", "step") if not callable(getattr(env, name, None))]:
        problem = f"{brief(env)} isn't an environment: it has no {missing[0]}()."
        raise Mismatch(problem, "Name a class with reset() and step(), or a function that returns one.")
    if bases & {"VectorEnv", "VecEnv"}:
        raise Mismatch("This is a vector of environments.", "Pass a single one, and set --envs for copies.")
    if callable(getattr(env, "observation_spec", None)) and callable(getattr(env, "action_spec", None)):
        return TimeStepGame(env)
    listed = getattr(env, "possible_agents", None)
    if callable(getattr(env, "last", None)) and hasattr(env, "observe"):
        return TurnGame(env, _agent_ids(env))
    if "MultiAgentEnv" in bases:
        return DictGame(env, _agent_ids(env), is_pettingzoo=False)
    if "ParallelEnv" in bases or listed is not None:
        by_method = callable(getattr(env, "observation_space", None))
        return DictGame(env, _agent_ids(env), is_pettingzoo="ParallelEnv" in bases or by_method)
    if hasattr(env, "observation_spaces") or _answers_by_agent(env):
        return DictGame(env, _agent_ids(env), is_pettingzoo=False)
    for name in ("observation_space", "action_space"):
        space = getattr(env, name, None)
        if space is None or callable(space):
            problem = f"{type(env).__name__} has no {name} attribute."
            raise Mismatch(problem, f"Set self.{name} in __init__, to a gymnasium.spaces.Box for example.")
    return SingleAgentGame(env)


def _agent_ids(env: Any) -> list[Any]:
    getter = method_of(env, "get_agent_ids")
    candidates = (
        getattr(env, name, None) for name in ("possible_agents", "observation_spaces", "_agent_ids", "agents")
    )
    ids = next(filter(None, candidates), None) or (getter and getter()) or split_reset(env.reset())[0]
    return sorted(ids, key=str) if isinstance(ids, set | frozenset) else list(ids)


def _answers_by_agent(env: Any) -> bool:
    """Whether a class that could be either kind gives one observation per agent. Only a reset can tell."""
    space = getattr(env, "observation_space", None)
    named = getattr(env, "_agent_ids", None) or getattr(env, "agents", None)
    keys = getattr(space, "spaces", space)
    if (
        isinstance(keys, Mapping)
        and isinstance(named, list | tuple | set)
        and set(map(str, named)) == set(map(str, keys))
    ):
        return True
    if space is None or (not named and any(base.__name__ == "Env" for base in type(env).__mro__)):
        return False
    obs, _ = split_reset(env.reset())
    return isinstance(obs, Mapping) and bool(obs) and not (isinstance(keys, Mapping) and obs.keys() & keys.keys())
