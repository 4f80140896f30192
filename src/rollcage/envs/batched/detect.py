"""Recognise a batched game from its classes and attributes, so that no library is imported to ask."""

from typing import Any

from rollcage.envs.batched.game import BatchedGame
from rollcage.envs.batched.vectors import EnvPoolBatch, GymnasiumBatch, PufferBatch, VecEnvBatch
from rollcage.spaces.compile import class_names

_BY_BASE = {"EnvPoolMixin": EnvPoolBatch, "VectorEnv": GymnasiumBatch, "VecEnv": VecEnvBatch}


def adapt_batch(
    env: Any, copies: int, action_repeat: int, time_limit: int | None, as_built: bool
) -> BatchedGame | None:
    """None for a game with one copy. A JAX game is a set of functions, which serves any number of `copies`."""
    for base, adapter in _BY_BASE.items():
        if base in class_names(env):
            return adapter(env, action_repeat, as_built)
    if _has(env, "recv", "num_agents", "single_observation_space"):
        return PufferBatch(env, action_repeat, as_built)
    if library := jax_library_of(env):
        from rollcage.envs.batched.jax_batch import JaxBatch
        from rollcage.envs.batched.jax_rules import RULES

        return JaxBatch(RULES[library](env), copies, action_repeat, time_limit)
    return None


def is_gymnax_pair(env: Any) -> bool:
    """A game and its parameters, as `gymnax.make` gives them."""
    return isinstance(env, tuple) and len(env) == 2 and jax_library_of(env[0]) == "gymnax"


def jax_library_of(env: Any) -> str | None:
    if is_gymnax_pair(env) or _has(env, "step_env", "default_params"):
        return "gymnax"
    if _has(env, "init", "step", "num_players") and not _has(env, "reset"):
        return "pgx"
    # Gym's wrappers pass attributes on, and many a plain game has these two.
    is_brax = any(base.__module__.startswith(("brax.", "mujoco_playground.")) for base in type(env).__mro__)
    return "brax" if is_brax and _has(env, "observation_size", "action_size") else None


def _has(env: Any, *names: str) -> bool:
    """The class is asked first, because a property may take long to work out."""
    return all(hasattr(type(env), name) or hasattr(env, name) for name in names)
