"""The `Lookahead` of a JAX game, whose states are values and need no restoring."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any, Self

import jax
import numpy as np

from rollcage.envs.batched import jax_rules
from rollcage.envs.positions import Outcome, Position
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.values import Reader


class JaxLookahead:
    """`positions` gives those of a batch's copies, as they are now."""

    def __init__(self, rules: jax_rules.Rules, positions: Callable[[], jax_rules.Position]) -> None:
        self.rules = rules
        self.positions = positions
        self.before_step: Callable[[], None] | None = None
        self._reader = Reader(rules.spec.roles[0].observation)
        self._options = ActionCodec(rules.spec.roles[0].action).mask_width
        self.compiled: dict[object, Any] = {}  # what searches have made of these rules, which outlasts their jobs
        self._reset = jax.jit(rules.reset)
        self._step = jax.jit(self._traced_step)

    @classmethod
    def of_one_copy(cls, rules: jax_rules.Rules, state: Callable[[], Any]) -> Self:
        return cls(
            rules, lambda: jax_rules.Position(jax.tree.map(lambda array: np.asarray(array)[None], state()), None)
        )

    def note_reset(self, seed: int | None) -> None:
        """It never replays."""

    def note_move(self, action: Any) -> None:
        """Likewise."""

    @contextlib.contextmanager
    def trying(self, copy: int, mover: int) -> Iterator[Any]:
        yield jax.tree.map(lambda array: np.asarray(array)[copy], self.positions().state)

    def begin(self, seed: int) -> Position:
        return self._read(self._reset(_key(seed)))

    def step(self, position: Position, option: int, dice: int | None) -> Outcome:
        if self.before_step:
            self.before_step()
        after, result = self._step(_key(dice or 0), position.state, np.int32(option))
        rewards = np.asarray(result.rewards, np.float64).ravel().tolist()
        is_terminated = np.asarray(result.terminated).item()
        if is_terminated or np.asarray(result.truncated).item():
            return Outcome(rewards, None, is_truncated=not is_terminated)
        return Outcome(rewards, self._read(after))

    def _traced_step(self, key: Any, state: Any, option: Any) -> tuple[jax_rules.Position, jax_rules.StepOutcome]:
        position, result = self.rules.step(key, state, option)
        return position, result._replace(info={})

    def _read(self, position: jax_rules.Position) -> Position:
        obs = self._reader.read(jax.tree.map(np.asarray, position.obs))
        mask = np.ones(self._options, bool) if position.mask is None else np.asarray(position.mask, bool)
        return Position(position.state, 0 if position.mover is None else np.asarray(position.mover).item(), obs, mask)


def _key(seed: int) -> np.ndarray:
    return np.array([0, seed], np.uint32)
