"""Train on a fixed number of generated levels, and most on those that teach most (Jiang et al., 2021).

A level teaches while the policy's return on it varies: it is neither always won nor always lost (Rutherford et al.,
2024). That needs no critic, so it suits every algorithm.
"""

from dataclasses import replace

import numpy as np

from rollcage.rollouts.rollouts import Rollout
from rollcage.spaces.spec import Arrays
from rollcage.training.hooks.hook import Hook, Training
from rollcage.workers.messages import RolloutRequest

_OWNER = "#levels"  # of its arrays in a checkpoint; no policy can have this name
_RATE = 0.3  # of each level's moving averages
_UNIFORM_SHARE = 0.3  # so that a level which has been given up is tried again
_DRAWS = 256  # for each rollout


class LevelOdds:
    """By seed: moving averages of the return, and of its distance from the first. NaN stands for too few matches."""

    def __init__(self, count: int, saved: Arrays) -> None:
        self.returns, self.spreads = np.full((2, count), np.nan)
        for name, array in saved.items():  # a resumed run may have more levels, or fewer
            getattr(self, name)[: len(array)] = array[:count]

    def add(self, seed: int, total_reward: float) -> None:
        if np.isnan(self.returns[seed]):
            self.returns[seed] = total_reward
            return
        error = total_reward - self.returns[seed]
        spread = abs(error) if np.isnan(self.spreads[seed]) else self.spreads[seed]
        self.returns[seed] += _RATE * error
        self.spreads[seed] = spread + _RATE * (abs(error) - spread)

    def odds(self) -> np.ndarray:
        """A level that is still unknown counts as the best that is known."""
        is_known = ~np.isnan(self.spreads)
        scores = np.where(is_known, self.spreads, self.spreads[is_known].max(initial=0) or 1)
        scores = scores if scores.any() else np.ones_like(scores)
        return (1 - _UNIFORM_SHARE) * scores / scores.sum() + _UNIFORM_SHARE / len(scores)


class LevelReplay(Hook):
    """It does nothing without `level_seeds`."""

    def __init__(self, training: Training) -> None:
        checkpoint = training.setup.checkpoint
        self._count = training.settings.level_seeds or 0
        self._levels = LevelOdds(self._count, checkpoint.training.get(_OWNER, {}) if checkpoint else {})
        self._seed = training.settings.seed
        self._stats = training.setup.stats
        self._trained = training.learners.trained

    def steer(self, request: RolloutRequest) -> RolloutRequest:
        if not self._count:
            return request
        rng = np.random.default_rng([self._seed, self._stats.steps])
        return replace(request, favoured_seeds=rng.choice(self._count, _DRAWS, p=self._levels.odds()).tolist())

    def after_update(self, rollout: Rollout, metrics: dict[str, float]) -> None:
        """Favoured levels are the hard ones, so the run is judged by a sample of matches that has all levels alike."""
        if not self._count:
            return
        odds = self._levels.odds()
        draws = np.random.default_rng([self._seed, self._stats.steps, 1]).random(len(rollout.matches))
        counted = []
        for match, draw in zip(rollout.matches, draws, strict=True):
            if not match.seed:  # nobody moved in it
                continue
            if draw * odds[match.seed.seed] < odds.min():
                counted.append(match)
            if own := [each.total_reward for each in match.episodes if each.policy in self._trained]:
                self._levels.add(match.seed.seed, own[0])
        left_out = {match.id for match in rollout.matches} - {match.id for match in counted}
        rollout.matches = counted
        rollout.episodes = [each for each in rollout.episodes if each.match not in left_out]
        metrics["levels_in_play"] = float(1 / (odds**2).sum())

    def on_new_game(self) -> None:
        self._levels = LevelOdds(self._count, {})

    def arrays(self) -> dict[str, Arrays]:
        return {_OWNER: {name: array.copy() for name, array in vars(self._levels).items()}} if self._count else {}
