"""What is done to a chunk's rewards and endings before a learner sees them. Reported returns leave all of it out."""

import itertools
from dataclasses import asdict, replace
from typing import NamedTuple

import numpy as np
from pydantic import TypeAdapter

from rollcage.algos.common.outliers import RewardLimiter
from rollcage.data.chunks import Chunk
from rollcage.diagnosis.truncations import LossDetector, TruncationState
from rollcage.runs.events import EventLog
from rollcage.runs.state import LearnersState
from rollcage.settings.base import ScheduleValue, value_at
from rollcage.settings.tree import ShapingSettings
from rollcage.spaces.game import GameSpec
from rollcage.spaces.spec import Arrays
from rollcage.training.curiosity import Curiosity

_TRUNCATIONS = TypeAdapter(TruncationState)
_SHAPING_PATIENCE = 20_000  # steps with no shaping reward, after which its key may well be misspelt


class RunProgress(NamedTuple):
    """Where schedules stand."""

    steps: int  # of the run, before this rollout
    total: int  # where it should end


class RewardTransform:
    """One of a list, each of which takes the chunk that the one before it gave."""

    def apply(self, chunk: Chunk, progress: RunProgress, metrics: dict[str, float]) -> Chunk:
        """It may add to the metrics, but changes no array of the chunk that it is given."""
        raise NotImplementedError

    def save(self, state: LearnersState, arrays: dict[str, Arrays]) -> None:
        """`arrays` are by policy."""


class LossesAsTerminations(RewardTransform):
    """A loss that the game calls a truncation would be bootstrapped, and so cost nothing."""

    def __init__(self, spec: GameSpec, saved: LearnersState) -> None:
        states = itertools.chain(saved.truncations, itertools.repeat({}))  # a game may gain roles
        self._detectors = [
            LossDetector(role, _TRUNCATIONS.validate_python(state))
            for role, state in zip(spec.roles, states, strict=False)
        ]

    def apply(self, chunk: Chunk, progress: RunProgress, metrics: dict[str, float]) -> Chunk:
        return self._detectors[chunk.role].with_losses_terminated(chunk)

    def save(self, state: LearnersState, arrays: dict[str, Arrays]) -> None:
        state.truncations = [asdict(each.state) for each in self._detectors]


class Shaping(RewardTransform):
    """Adds the bonus that the game gives in `info`."""

    def __init__(self, settings: ShapingSettings, events: EventLog) -> None:
        self._settings = settings
        self._events = events
        self._unshaped_steps = 0
        self._has_been_paid = False

    def apply(self, chunk: Chunk, progress: RunProgress, metrics: dict[str, float]) -> Chunk:
        assert chunk.bonus is not None
        if not self._has_been_paid:
            self._has_been_paid = bool(chunk.bonus.any())
            self._unshaped_steps += int(np.count_nonzero(chunk.valid))
        if not self._has_been_paid and self._unshaped_steps >= min(_SHAPING_PATIENCE, progress.total):
            self._events.warn(f"info['{self._settings.key}'] has given no shaping reward so far. Check shaping.key.")
        metrics["shaping_weight"] = weight = value_at(self._settings.weight, *progress)
        return replace(chunk, reward=chunk.reward + weight * chunk.bonus)


class OutlierLimit(RewardTransform):
    """For one policy."""

    def __init__(self, name: str, saved: LearnersState, events: EventLog) -> None:
        self._name = name
        self._limiter = RewardLimiter(saved.largest_rewards.get(name))
        self._events = events

    def apply(self, chunk: Chunk, progress: RunProgress, metrics: dict[str, float]) -> Chunk:
        rewards = chunk.reward[chunk.valid]
        if not len(rewards):
            return chunk
        metrics["reward_min"] = float(rewards.min())
        metrics["reward_max"] = float(rewards.max())
        limited = self._limiter.limit(rewards, int(np.count_nonzero(chunk.pieces.ending)))
        if limited is rewards:
            return chunk
        self._events.warn(
            f"Policy '{self._name}' got a reward over 1,000 times the usual size (see reward_min and reward_max). "
            "It is learned from as a smaller one, until such rewards are common. Look for a glitch in the game."
        )
        chunk = replace(chunk, reward=chunk.reward.copy())
        chunk.reward[chunk.valid] = limited
        return chunk

    def save(self, state: LearnersState, arrays: dict[str, Arrays]) -> None:
        state.largest_rewards[self._name] = self._limiter.largest


class CuriosityBonus(RewardTransform):
    """For one policy."""

    def __init__(self, name: str, curiosity: Curiosity, weight: ScheduleValue) -> None:
        self._name = name
        self._curiosity = curiosity
        self._weight = weight

    def apply(self, chunk: Chunk, progress: RunProgress, metrics: dict[str, float]) -> Chunk:
        if not (rows := int(np.count_nonzero(chunk.valid))):
            return chunk
        bonus = value_at(self._weight, *progress) * self._curiosity.visit(chunk)
        metrics["curiosity_bonus"] = float(bonus.sum()) / rows
        metrics["curiosity_cells"] = self._curiosity.cells
        return replace(chunk, reward=chunk.reward + bonus)

    def save(self, state: LearnersState, arrays: dict[str, Arrays]) -> None:
        arrays[self._name] = arrays[self._name] | self._curiosity.arrays()
