"""Many copies of a JAX game, as one compiled step that also begins the next match wherever one has ended."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from rollcage.envs.access import ObjectAccess
from rollcage.envs.batched.game import Autoreset, BatchedGame, BatchStep
from rollcage.envs.batched.jax_lookahead import JaxLookahead
from rollcage.envs.batched.jax_rules import Array, GymnaxRules, Position, Rules, StepOutcome
from rollcage.envs.batched.seats import BatchView, Infos
from rollcage.errors import InputError
from rollcage.spaces.game import BatchTraits, GameSpec
from rollcage.spaces.search import Way
from rollcage.spaces.spec import Arrays

_RESET_GROUPS = 32


class Copies(NamedTuple):
    """Every copy between two steps. Each array has a row per copy."""

    position: Position
    steps: Array  # of the game, in this match
    decisions: Array


class Transition(NamedTuple):
    """What one decision brought, with a row per copy."""

    result: StepOutcome
    final_obs: Any  # before any reset


class Simulator:
    """Pure functions over a batch, for `jax.jit`. Each takes a key for every copy."""

    def __init__(self, rules: Rules, action_repeat: int, time_limit: int | None) -> None:
        self._rules = rules
        self._repeat = action_repeat
        self._time_limit = time_limit

    def reset(self, keys: Array) -> Copies:
        """With the types that a step gives, which a compiled loop needs, and many games don't keep to."""
        position = jax.vmap(self._rules.reset)(keys)
        space = self._rules.spec.roles[0].action
        actions = space.nest(space.zeros(len(keys)))
        stepped, _ = jax.eval_shape(jax.vmap(self._rules.step), keys, position.state, actions)
        position = jax.tree.map(lambda new, like: jnp.reshape(new, like.shape).astype(like.dtype), position, stepped)
        return Copies(position, *jnp.zeros((2, len(keys)), jnp.int32))

    def reset_some(self, copies: Copies, flags: Array, keys: Array) -> Copies:
        """A few copies at a time, since few end together, and generating a level can cost a hundred steps."""
        at_once = math.ceil(len(flags) / _RESET_GROUPS)

        def reset_group(so_far: tuple[Copies, Array]) -> tuple[Copies, Array]:
            copies, waiting = so_far
            rows = jnp.flatnonzero(waiting, size=at_once, fill_value=len(flags))  # a row past the end is dropped
            fresh = self.reset(keys[rows]), jnp.zeros(at_once, bool)
            return jax.tree.map(lambda old, new: old.at[rows].set(new, mode="drop"), (copies, waiting), fresh)

        return jax.lax.while_loop(lambda so_far: so_far[1].any(), reset_group, (copies, flags))[0]

    def step(self, copies: Copies, actions: Any, keys: Array, reset_keys: Array) -> tuple[Copies, Transition]:
        copies, result = self._decide(copies, actions, keys)
        transition = Transition(result, copies.position.obs)
        return self.reset_some(copies, result.terminated | result.truncated, reset_keys), transition

    def _decide(self, copies: Copies, actions: Any, keys: Array) -> tuple[Copies, StepOutcome]:
        """An action is repeated while its match lasts, and the same agent has the same legal moves."""
        before = copies.position
        step = jax.vmap(self._step_once)
        copies, result = step(copies, actions, keys)

        def repeat(index: Array, so_far: tuple[Copies, StepOutcome]) -> tuple[Copies, StepOutcome]:
            copies, result = so_far
            goes_on = ~(result.terminated | result.truncated)
            for now, then in ((copies.position.mask, before.mask), (copies.position.mover, before.mover)):
                goes_on &= now is None or (now == then).reshape(len(keys), -1).all(axis=1)
            further, more = step(copies, actions, jax.vmap(jax.random.fold_in, (0, None))(keys, index))
            more = more._replace(rewards=result.rewards + more.rewards)
            return jax.tree.map(partial(where_rows, goes_on), (further, more), so_far)

        if self._repeat > 1:
            copies, result = jax.lax.fori_loop(1, self._repeat, repeat, (copies, result))
        if self._time_limit:
            copies = copies._replace(decisions=copies.decisions + 1)
            result = result._replace(truncated=result.truncated | (copies.decisions >= self._time_limit))
        return copies, result

    def _step_once(self, copy: Copies, action: Any, key: Array) -> tuple[Copies, StepOutcome]:
        position, result = self._rules.step(key, copy.position.state, action)
        position = jax.tree.map(lambda new, like: jnp.asarray(new, like.dtype), position, copy.position)
        steps = copy.steps + 1
        truncated = jnp.asarray(result.truncated, bool).reshape(())
        if self._rules.longest_episode:
            truncated |= steps >= self._rules.longest_episode
        rewards = jnp.asarray(result.rewards, jnp.float32).reshape(len(self._rules.spec.agents))
        terminated = jnp.asarray(result.terminated, bool).reshape(())
        return Copies(position, steps, copy.decisions), StepOutcome(rewards, terminated, truncated, result.info)


class CompiledAccess(ObjectAccess):
    """To a JAX game's methods, and to gymnax's parameters. `recompile` is called when one of those changes."""

    def __init__(self, rules: Rules, recompile: Callable[[], None]) -> None:
        super().__init__(rules.env)
        self._gymnax = rules if isinstance(rules, GymnaxRules) else None
        self._parameters = list(getattr(self._gymnax and self._gymnax.params, "__dataclass_fields__", ()))
        self._recompile = recompile

    def has(self, name: str) -> bool:
        return name in self._parameters or super().has(name)

    def names(self) -> list[str]:
        return [*self._parameters, *super().names()]

    def call(self, name: str, args: Sequence[Any], copies: Sequence[int]) -> list[Any]:
        if self._gymnax and name in self._parameters:
            return [getattr(self._gymnax.params, name)] * len(copies)
        return super().call(name, args, copies)

    def check_settable(self, name: str, each_episode: bool) -> None:
        if name not in self._parameters:
            problem = f"'{name}' can't change while a JAX game plays, because its step is compiled."
            remedy = "Only gymnax's parameters can. Otherwise train in stages: `rollcage resume` takes new env_args."
            raise InputError(f"{problem}\n  {remedy}")
        if each_episode:
            problem = f"'{name}' is compiled into a JAX game's step, so it can't be drawn for each episode."
            raise InputError(f"{problem}\n  Draw it in the game's own reset, between two parameters.")

    def assign(self, name: str, values: Mapping[int, Any]) -> None:
        assert self._gymnax
        value = next(iter(values.values()))
        if not np.array_equal(getattr(self._gymnax.params, name), value):
            value = jnp.asarray(value) if isinstance(value, list) else value
            self._gymnax.params = replace(self._gymnax.params, **{name: value})
            self._recompile()


class JaxBatch(BatchedGame):
    """A JAX game that a collector steps, one tick at a time."""

    autoreset = Autoreset.SAME_STEP
    can_reset_some = True

    def __init__(self, rules: Rules, copies: int, action_repeat: int, time_limit: int | None) -> None:
        traits = BatchTraits(copies, is_resizable=True, is_threaded=True, is_jax=True)
        super().__init__(rules, replace(rules.spec, batch=traits), action_repeat=1)
        self._compile(rules, action_repeat, time_limit)
        self.access = CompiledAccess(rules, partial(self._compile, rules, action_repeat, time_limit))
        self._rng = np.random.default_rng(0)

    def lookahead(self, spec: GameSpec, way: Way) -> JaxLookahead:
        return self._lookahead

    def reset_all(self, seed: int) -> BatchView:
        self._rng = np.random.default_rng(seed)
        self._copies = self._reset(self._keys())
        self._step(self._copies, self.seats.actions(), self._keys(), self._keys())  # it compiles within the launch
        return self._view()

    def reset_some(self, flags: np.ndarray) -> BatchView:
        self._copies = self._reset_some(self._copies, flags, self._keys())
        return self._view()

    def advance(self, actions: Any) -> BatchStep:
        self._copies, self._last = self._step(self._copies, actions, self._keys(), self._keys())
        result = self._last.result
        self._info = jax.device_get(result.info)
        is_over = np.asarray(result.terminated) | np.asarray(result.truncated)
        infos = (lambda copy: {} if is_over[copy] else self._info_of(copy)) if self._info else None
        return BatchStep(self._view(infos), result.rewards, result.terminated, result.truncated)

    def last_seen(self, copies: np.ndarray) -> tuple[Arrays | None, Infos]:
        infos = self._info_of if self._info else None
        if self.spec.turn_based:  # the final observation is of one agent only
            return None, infos
        final = self.reader.read_batch(jax.tree.map(np.asarray, self._last.final_obs), self.copies)
        return {name: array[copies] for name, array in final.items()}, infos

    def _compile(self, rules: Rules, action_repeat: int, time_limit: int | None) -> None:
        """With a new simulator, because JAX would reuse what it had traced of the old one."""
        self.simulator = Simulator(rules, action_repeat, time_limit)
        self._lookahead = JaxLookahead(rules, lambda: self._copies.position)
        self._reset = jax.jit(self.simulator.reset)
        self._reset_some = jax.jit(self.simulator.reset_some)
        self._step = jax.jit(self.simulator.step)

    def _keys(self) -> np.ndarray:
        return draw_keys(self._rng, self.copies)

    def _view(self, infos: Infos = None) -> BatchView:
        position = self._copies.position
        obs, mask, movers = jax.tree.map(np.asarray, (position.obs, position.mask, position.mover))
        return BatchView(obs, infos, mask, movers)

    def _info_of(self, copy: int) -> dict[str, float]:
        return {key: float(values[copy]) for key, values in self._info.items()}


def draw_keys(rng: np.random.Generator, *axes: int) -> np.ndarray:
    """JAX's random keys, made in NumPy, where that is many times quicker than splitting them."""
    return rng.bit_generator.random_raw((*axes, 1)).view(np.uint32)


def where_rows(flags: Array, chosen: Array, other: Array) -> Array:
    if other.shape[:1] != (len(flags),):  # as with MuJoCo Warp's contacts, which copies share and each step rewrites
        return other
    return jnp.where(flags.reshape(-1, *[1] * (other.ndim - 1)), chosen, other)
