"""gymnax, pgx and Brax, each as the same two pure functions over one copy."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple, Protocol

import gymnasium
import jax
import jax.numpy as jnp
import numpy as np
from jax.flatten_util import ravel_pytree

from rollcage.envs.layers import layers_of
from rollcage.envs.single import AGENT
from rollcage.errors import Mismatch
from rollcage.spaces.compile import class_names, compile_role
from rollcage.spaces.game import GameSpec

Array = Any
_BRAX_EPISODE = 1000  # steps, as in `brax.envs.create`; a bare game has no limit
# These lose the final observation, and replay each copy's first start for ever. We do their work ourselves.
_BRAX_TRAINING_WRAPPERS = {"AutoResetWrapper", "BraxAutoResetWrapper", "EpisodeWrapper", "EvalWrapper", "VmapWrapper"}
_GYMNAX_BASES = {"gymnax.environments.environment", "craftax.environment_base.environment_bases"}
_NOT_INFO = {"discount", "terminated", "truncated", "final_observation"}


class Position(NamedTuple):
    """One copy between two steps."""

    state: Any  # the library's own
    obs: Any  # for the mover
    mask: Array | None = None
    mover: Array | None = None  # None with one agent


class StepOutcome(NamedTuple):
    """Of one step of one copy."""

    rewards: Array  # [agent]
    terminated: Array
    truncated: Array
    info: dict[str, Array]  # single numbers


class Rules(Protocol):
    """A JAX game."""

    env: Any  # the library's own object
    spec: GameSpec
    longest_episode: int | None  # in steps, where the game leaves its limit to whoever plays it

    def reset(self, key: Array) -> Position: ...

    def step(self, key: Array, state: Any, action: Any) -> tuple[Position, StepOutcome]:
        """The position is the final one if the match has ended."""


class GymnaxRules:
    """An environment, alone or with its parameters as `gymnax.make` gives them."""

    longest_episode: int | None = None

    def __init__(self, game: Any) -> None:
        self.env, self.params = game if isinstance(game, tuple) else (game, game.default_params)
        role = compile_role(self.env.observation_space(self.params), self.env.action_space(self.params))
        self.spec = GameSpec.of("gymnax", {AGENT: role})
        # Its own `step` also works out a reset every time. A wrapper can't be bypassed, though.
        steps = [base for base in type(self.env).__mro__ if "step" in vars(base)]
        self._is_bare = len(steps) == 1 and steps[0].__module__ in _GYMNAX_BASES
        if not self._is_bare:
            self._check_wrappers(role.action.nest(role.action.zeros()))

    def reset(self, key: Array) -> Position:
        obs, state = self.env.reset(key, self.params)
        return Position(state, obs)

    def step(self, key: Array, state: Any, action: Any) -> tuple[Position, StepOutcome]:
        env = self.env
        params = self.params
        if not self._is_bare:
            obs, state, reward, terminated, truncated, info = env.step(key, state, action, params)
            obs = jax.tree.map(partial(jnp.where, terminated | truncated), info["final_observation"], obs)
        else:
            obs, state, reward, terminated, info = env.step_env(key, state, action, params)
            if hasattr(env, "is_truncated"):
                truncated = env.is_truncated(state, params)
            else:  # there is one flag for both
                truncated = _is_out_of_time(state, params)
                terminated = terminated & ~truncated
        return Position(state, obs), StepOutcome(reward, terminated, truncated, _numbers(info))

    def _check_wrappers(self, action: Any) -> None:
        """Their `step` resets the game, so the final observation must come through `info`, in the same form."""
        key = jax.random.PRNGKey(0)
        result = self.env.step(key, self.reset(key).state, action, self.params)
        if len(result) == 5:
            problem = "This wrapped gymnax game doesn't tell a time limit from a real ending."
            raise Mismatch(problem, "Use gymnax 1.0 or later, or pass the game without its wrappers.")
        obs, _, _, terminated, truncated, info = result
        seen, final = (ravel_pytree(each)[0] for each in (obs, info["final_observation"]))
        if seen.shape != final.shape or not (terminated or truncated or np.allclose(seen, final, equal_nan=True)):
            problem = "A wrapper changes the observation, but not info['final_observation']."
            raise Mismatch(problem, "Change both alike in its step(), or episodes would end on the wrong one.")


def _is_out_of_time(state: Any, params: Any) -> Array:
    """In Craftax, or in gymnax before 1.0."""
    if hasattr(params, "max_timesteps"):
        return state.timestep >= params.max_timesteps
    return state.time >= params.max_steps_in_episode


class PgxRules:
    """Its rewards are by player id, which isn't the order of the turns."""

    longest_episode: int | None = None

    def __init__(self, env: Any) -> None:
        self.env = env
        first = jax.eval_shape(env.init, jax.random.key(0))
        obs = first.observation
        observation = gymnasium.spaces.Box(*_range_of(obs.dtype), obs.shape, obs.dtype)
        action: Any = gymnasium.spaces.Discrete(len(first.legal_action_mask))
        action.dtype = np.dtype(np.int32)  # JAX's own
        role = compile_role(observation, action)
        self._has_turns = env.num_players > 1
        agents = [f"player_{index}" for index in range(env.num_players)] if self._has_turns else [AGENT]
        self.spec = GameSpec.of("pgx", dict.fromkeys(agents, role), turn_based=self._has_turns)

    def reset(self, key: Array) -> Position:
        return self._position(self.env.init(key))

    def step(self, key: Array, state: Any, action: Any) -> tuple[Position, StepOutcome]:
        state = self.env.step(state, action, key)
        return self._position(state), StepOutcome(state.rewards, state.terminated, state.truncated, {})

    def _position(self, state: Any) -> Position:
        mover = state.current_player if self._has_turns else None
        return Position(state, state.observation, state.legal_action_mask, mover)


class BraxRules:
    """Brax's games, and MuJoCo Playground's."""

    def __init__(self, env: Any) -> None:
        self.longest_episode: int | None = getattr(getattr(env, "_config", None), "episode_length", _BRAX_EPISODE)
        while type(env).__name__ in _BRAX_TRAINING_WRAPPERS:
            if "EpisodeWrapper" in class_names(env):
                if env.action_repeat > 1:
                    remedy = "Leave it out of env_args, and --set action_repeat instead."
                    raise Mismatch("This Brax game has an action_repeat of its own.", remedy)
                self.longest_episode = env.episode_length
            env = env.env
        if buried := _BRAX_TRAINING_WRAPPERS.intersection(layer.name for layer in layers_of(env)):
            problem = f"Brax's {min(buried)} lies under a wrapper of your own, where it can't be taken off."
            raise Mismatch(problem, "Wrap brax.envs.get_environment(NAME) instead, and --set time_limit.")
        self.env = env
        shapes = _first_observation(env)
        observation = jax.tree.map(lambda obs: gymnasium.spaces.Box(-np.inf, np.inf, obs.shape, obs.dtype), shapes)
        action = gymnasium.spaces.Box(-1, 1, (env.action_size,), np.float32)
        self.spec = GameSpec.of("Brax", {AGENT: compile_role(observation, action)})

    def reset(self, key: Array) -> Position:
        state = self.env.reset(key)
        return Position(state, state.obs)

    def step(self, key: Array, state: Any, action: Any) -> tuple[Position, StepOutcome]:
        state = self.env.step(state, action)
        return Position(state, state.obs), StepOutcome(state.reward, state.done > 0, False, _numbers(state.metrics))


RULES: dict[str, type[GymnaxRules | PgxRules | BraxRules]] = {"gymnax": GymnaxRules, "pgx": PgxRules, "brax": BraxRules}


def _first_observation(env: Any) -> Any:
    """Its shapes alone."""
    try:
        return jax.eval_shape(env.reset, jax.random.PRNGKey(0)).obs
    except AttributeError as error:
        if type(error.obj).__name__ != "MjModel":
            raise
        problem = f"This game reads MjModel.{error.name}, which the installed MuJoCo lacks."
        raise Mismatch(problem, 'Brax 0.14 needs MuJoCo 3: pip install "mujoco<4" "mujoco-mjx<4".') from None


def _range_of(dtype: np.dtype) -> tuple[float, float]:
    if dtype.kind == "f":
        return -np.inf, np.inf
    return (0, 1) if dtype.kind == "b" else (np.iinfo(dtype).min, np.iinfo(dtype).max)


def _numbers(info: Mapping[str, Any]) -> dict[str, Array]:
    kept = {key: value for key, value in info.items() if key not in _NOT_INFO and getattr(value, "shape", None) == ()}
    return {key: jnp.asarray(value, jnp.float32) for key, value in kept.items()}
