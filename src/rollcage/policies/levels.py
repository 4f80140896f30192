"""Play below full strength, and vary a match's opening.

A weaker level now and then overlooks the best move and takes the next best, its real actions are unsteady, and it
searches less. None of that depends on the scale of a policy's outputs, and no move is drawn blindly.
"""

from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from rollcage.errors import InputError, brief
from rollcage.nets.distribution import ILLEGAL, Distribution
from rollcage.nets.layers import Array, Namespace, join_columns
from rollcage.policies.actor import Actor, Decision, TrainedActor, WrappingActor
from rollcage.policies.scripted import RandomActor
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Arrays

MOST_SLIPS = 0.5  # at level 0, as a share of how often random play would miss the best move


def checked_level(level: Any) -> float:
    if isinstance(level, bool) or not isinstance(level, Real) or not 0 <= float(level) <= 1:
        raise InputError(f"The level is {brief(level)}.\n  Give a number from 0, a beginner, to 1, full strength.")
    return float(level)


def simulations_at(level: float, most: int) -> int:
    """Strength grows with the logarithm of the search. Level 0 has none."""
    return int((most + 1) ** level + 0.5) - 1


def slip_width(distribution: Distribution) -> int:
    """How many uniform numbers `with_slips` takes."""
    return distribution.choices + distribution.reals


def with_slips(
    xp: Namespace,
    distribution: Distribution,
    decision: Decision,
    mask: Array | None,
    noise: Array | None,
    level: Array,
    uniform: Array,
) -> Array:
    """The decision's rows at a level, which is a number or [batch, 1]. `noise` is what the decision was given."""
    rows = xp.astype(decision.rows, np.float32)
    weakness = 1 - level
    options = distribution.options
    choices = distribution.choices
    parts = []
    if options:
        logits = decision.outputs[:, :options]
        logits = logits if noise is None else logits + noise[:, :options]
        is_legal = logits * 0 + 1 if mask is None else xp.astype(mask, np.float32)
        others = xp.where(is_legal - distribution.one_hot(xp, rows) > 0, logits, ILLEGAL)
        for group in distribution.groups:
            chance = MOST_SLIPS * weakness * weakness * (1 - 1 / group.select(is_legal).sum(2))
            next_best = xp.astype(group.select(others).argmax(2), np.float32)
            parts.append(xp.where(uniform[:, group.choice_columns] < chance, next_best, rows[:, group.choice_columns]))
    if distribution.reals:
        parts.append(rows[:, choices:] + weakness * (2 * uniform[:, choices:] - 1))
    return join_columns(xp, parts)


class LevelActor(WrappingActor):
    """It needs noise for its slips, so it is told whether the actor within it plays greedily."""

    inner: TrainedActor | WrappingActor

    def __init__(self, inner: TrainedActor | WrappingActor, level: float, is_greedy: bool) -> None:
        super().__init__(inner, own_noise=slip_width(inner.distribution))
        self._level = level
        self._is_greedy = is_greedy

    def decide(
        self,
        xp: Namespace,
        obs: Mapping[str, Array],
        mask: Array | None,
        state: Mapping[str, Array],
        noise: Array | None,
    ) -> Decision:
        assert noise is not None
        drawn, uniform = _split(noise, self.inner)
        theirs = None if self._is_greedy else drawn
        decision = self.inner.decide(np, obs, mask, state, theirs)
        rows = with_slips(np, self.distribution, decision, mask, theirs, self._level, uniform)
        return decision._replace(rows=rows, state=self.inner.after_action(np, decision.state, rows))


class OpeningActor:
    """Its first move in each episode is random. Players that never sample would otherwise repeat one match."""

    extras: Mapping[str, int] = {}

    def __init__(self, inner: Actor, role: Role, is_greedy: bool) -> None:
        self.inputs = inner.inputs
        self.extra_noise = inner.extra_noise
        self.load = inner.load
        self._inner = inner
        self._random = RandomActor(role)
        self._is_greedy = is_greedy

    def initial_state(self, batch: int) -> Arrays:
        return self._inner.initial_state(batch) | {"has_moved": np.zeros((batch, 1), bool)}

    def step(
        self, obs: Arrays, mask: np.ndarray | None, state: Arrays, noise: np.ndarray | None
    ) -> tuple[np.ndarray, Arrays, Arrays]:
        own = {name: array for name, array in state.items() if name != "has_moved"}
        rows, _, after = self._inner.step(obs, mask, own, None if self._is_greedy else noise)
        rows = np.where(state["has_moved"], rows, self._random.step(obs, mask, {}, noise)[0])
        return rows, {}, after | {"has_moved": np.ones_like(state["has_moved"])}


def _split(noise: np.ndarray, inner: TrainedActor | WrappingActor) -> tuple[np.ndarray, np.ndarray]:
    """Into the inner actor's, and uniform numbers from the Gumbel samples that follow."""
    distribution = inner.distribution
    start = distribution.width + inner.extra_noise
    return noise[:, :start], np.exp(-np.exp(-noise[:, start : start + slip_width(distribution)]))
