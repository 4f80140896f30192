"""Hindsight relabelling (Andrychowicz et al., 2017): replay a step as if its goal were what came later."""

import contextlib
from collections.abc import Callable
from typing import Any, Protocol, TypedDict

import numpy as np

from rollcage.data.replay.transitions import TransitionBatch, TransitionSampler
from rollcage.errors import InputError, RunError, brief
from rollcage.nets.inputs import Inputs
from rollcage.spaces.spec import Arrays

ACHIEVED = "achieved_goal"
DESIRED = "desired_goal"
_REWARD = "compute_reward"
_TERMINATED = "compute_terminated"
_FARTHEST = 100  # steps to a new goal
_GLITCH = 1e3  # times the largest reward that the game is known to pay
_ROUNDING = 1e-4


class GameMethods(Protocol):
    """Reaches the methods of a game that is being played."""

    def has(self, name: str) -> bool: ...

    def call_one(self, name: str, *args: Any) -> Any: ...


class Successes(TypedDict):
    """How many replayed steps met their real goal, by whether the episode then ended."""

    ended: int
    went_on: int


def has_goals(inputs: Inputs) -> bool:
    """Whether a network reads both goal keys, and one could stand for the other."""
    shapes = {item.name: item.shape for item in inputs.items}
    return ACHIEVED in shapes and shapes[ACHIEVED] == shapes.get(DESIRED)


class GoalMethod:
    """One of the game's methods of a batch of achieved and desired goals."""

    def __init__(self, game: GameMethods, name: str) -> None:
        self._game = game
        self._name = name
        self._has_worked = False

    def ask(self, *pairs: tuple[np.ndarray, np.ndarray]) -> np.ndarray:
        """[pair, row] answers. Raises RunError if it fails now, or InputError if it has never worked."""
        achieved, desired = map(np.concatenate, zip(*pairs, strict=True))
        try:
            answers = self._answers(achieved, desired)
        except RunError as error:
            if self._has_worked:
                raise
            remedy = (
                "It gets a row for each goal, and empty infos. Return a finite number for each row, as "
                "np.linalg.norm(achieved - desired, axis=-1) does, or set the algorithm's hindsight to 0."
            )
            raise InputError(f"Hindsight can't use {self._name}. {error}\n  {remedy}") from None
        self._has_worked = True
        return answers.reshape(len(pairs), -1)

    def _answers(self, achieved: np.ndarray, desired: np.ndarray) -> np.ndarray:
        answer = self._game.call_one(self._name, achieved, desired, np.full(len(achieved), {}))
        with contextlib.suppress(TypeError, ValueError):
            values = np.asarray(answer, np.float32).reshape(len(achieved))
            if np.isfinite(values).any():
                return values
        raise RunError(
            f"{self._name} returned {brief(answer)} for {len(achieved):,} goals of shape {achieved.shape[1:]}."
        )


def can_relabel(game: GameMethods, warn: Callable[[str], None]) -> bool:
    if game.has(_REWARD):
        return True
    warn(f"The game has goal keys but no {_REWARD}(achieved, desired, info), so goals aren't relabelled.")
    return False


def try_goal_methods(game: GameMethods, achieved: np.ndarray, desired: np.ndarray) -> None:
    """Raise InputError if hindsight couldn't use the game's methods on these [row, ...] goals."""
    for name in (_REWARD, _TERMINATED) if game.has(_REWARD) else ():
        if game.has(name):
            GoalMethod(game, name).ask((achieved, desired), (desired, desired))


class Hindsight:
    """Gives transitions new goals. The game says how that changes the reward, and the rest of the reward stays.

    Where success ends an episode, a relabelled success must end one too. A game says so with `compute_terminated`.
    Otherwise it counts as success to earn what a goal pays when it is met exactly, and real successes show the rule.
    """

    def __init__(self, game: GameMethods, frames: int, successes: Successes, warn: Callable[[str], None]) -> None:
        """It counts in `successes`."""
        self._reward = GoalMethod(game, _REWARD)
        self._terminated = GoalMethod(game, _TERMINATED) if game.has(_TERMINATED) else None
        self._is_stacked = frames > 1
        self._successes = successes
        self._warn = warn

    def relabelled(
        self, rng: np.random.Generator, transitions: TransitionSampler, starts: np.ndarray
    ) -> TransitionBatch:
        """One step each: the actions that followed were chosen for another goal.

        A step whose new reward can't be known is given as it was played.
        """
        batch = transitions.read(starts, steps=1)
        goal = transitions.leaf(ACHIEVED, transitions.later(rng, starts, _FARTHEST))
        try:
            return self._with_new_goals(batch, goal.astype(batch.obs[DESIRED].dtype), transitions.gamma)
        except RunError as error:
            self._warn(f"Some steps are replayed with their real goals. {error}")
            return batch

    def _with_new_goals(self, batch: TransitionBatch, goal: np.ndarray, gamma: float) -> TransitionBatch:
        achieved = self._newest(batch.next_obs[ACHIEVED])
        desired = self._newest(batch.next_obs[DESIRED])
        answers = self._reward.ask((achieved, goal), (goal, goal), (achieved, desired), (desired, desired))
        usual = max(1.0, np.abs(batch.reward).max(), np.median(np.abs(np.nan_to_num(answers[1]))))
        is_known = (np.abs(answers) <= _GLITCH * usual).all(axis=0)
        new, best, real, real_best = np.where(is_known, answers, 0)
        succeeds = new >= best
        succeeded = is_known & (real >= real_best)

        terminated = batch.discount == 0
        if self._terminated:
            ended_by_goal, ends = self._terminated.ask((achieved, desired), (achieved, goal)) != 0
        else:
            self._successes["ended"] += int((succeeded & terminated).sum())
            self._successes["went_on"] += int((succeeded & ~terminated).sum())
            success_ends = self._successes["ended"] > self._successes["went_on"]
            ended_by_goal = succeeded & success_ends
            ends = succeeds & success_ends
        goes_on = ~(ends | (terminated & ~ended_by_goal))

        weight = _weight_in(batch.reward[is_known], real[is_known])
        has_rest = ~np.isclose(batch.reward, weight * real, rtol=_ROUNDING, atol=_ROUNDING * usual)
        rest = has_rest * (batch.reward - weight * real)
        is_known &= ~(has_rest & succeeded & ~succeeds)  # the rest may be a bonus for the real goal
        return batch._replace(
            obs=self._with_goal(batch.obs, goal, is_known),
            next_obs=self._with_goal(batch.next_obs, goal, is_known),
            reward=np.where(is_known, weight * new + rest, batch.reward),
            discount=np.where(is_known, np.float32(gamma) * goes_on, batch.discount),
        )

    def _newest(self, values: np.ndarray) -> np.ndarray:
        return values[:, -1] if self._is_stacked else values

    def _with_goal(self, obs: Arrays, goal: np.ndarray, rows: np.ndarray) -> Arrays:
        if self._is_stacked:  # frames from before the episode began stay blank
            is_shown = np.any([array.reshape(*array.shape[:2], -1).any(axis=2) for array in obs.values()], axis=0)
            is_shown[:, -1] = True
            goal = goal[:, None] * is_shown.reshape(*is_shown.shape, *[1] * (goal.ndim - 1))
        return obs | {DESIRED: np.where(rows.reshape(-1, *[1] * (goal.ndim - 1)), goal, obs[DESIRED])}


def _weight_in(paid: np.ndarray, computed: np.ndarray) -> float:
    """How many times a step's reward holds the computed one: not once, if a wrapper scales it or actions repeat.

    It is the median slope between pairs of steps, so other costs barely move it. Successes and failures alone can't
    tell a weight from a cost, and need none: a success still pays more.
    """
    _, counts = np.unique(computed, return_counts=True)
    if 2 * counts.max(initial=0) >= len(computed):
        return 1.0
    changes = np.diff(computed)
    differs = changes != 0
    slope = float(np.median(np.diff(paid)[differs] / changes[differs]))
    return slope if slope > 0 and abs(slope - 1) > _ROUNDING else 1.0
