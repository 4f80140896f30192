"""What each action and each seat is worth, from whole matches.

Uniform random play is a randomised experiment: where an option is legal, chance alone decides whether it is taken.
Decisions are also counted by situation. The first is all of them; then come those where a feature is high, or is low.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rollcage.envs.routes import JointActions
from rollcage.playtesting.kit import Kit
from rollcage.playtesting.moments import Moment
from rollcage.playtesting.results import ActionResult, Estimate
from rollcage.runs.shares import ERRORS_95
from rollcage.spaces.game import GameSpec

_SURE = 4.0  # standard errors, since a game has many options
_FEWEST_MATCHES = 30
_FEWEST_TRIES = 200
_MOST_SPLITS = 32  # features
_MOST_SUMS = 4096  # situations × options


class Sample(NamedTuple):
    """One match. `options` has a [quantity, situation, option] array for each role."""

    returns: np.ndarray  # by agent
    options: list[np.ndarray]


class _Sums(NamedTuple):
    """Over one match, by situation and option. An option's surprise is whether it was taken, less its chance."""

    surprise_by_return: np.ndarray
    surprise: np.ndarray
    variance: np.ndarray
    legal: np.ndarray
    taken: np.ndarray
    changed: np.ndarray  # what is seen or paid, when it was taken


def sample_of(kit: Kit, actions: np.ndarray, moments: Sequence[Moment], records: np.ndarray) -> Sample:
    driver = kit.driver
    rewards = np.array([each.rewards for each in moments[1:]])
    digests = np.array([each.digest for each in moments])
    has_changed = (digests[1:] != digests[:-1]) | (rewards > 0).any(axis=1)
    returns = np.zeros(len(driver.spec.agents))
    features = kit.sights.features(records)[:-1]
    options = []
    column = place = 0
    for role, (codec, columns) in enumerate(zip(driver.joint.codecs, driver.joint.columns, strict=True)):
        agents = driver.spec.seats(role)
        seats = slice(0, len(agents))  # of the first copy
        to_come = np.cumsum(rewards[::-1, column : column + len(agents)], axis=0)[::-1]
        returns[agents] = to_come[0]
        rows = actions[:, place : place + columns * codec.width].reshape(len(actions), columns, -1)[:, seats]
        deciding = kit.sights.deciding(records, role)[:-1, seats]
        legal = kit.sights.masks(records, role)[:-1, seats][deciding]
        chance = np.zeros(legal.shape)
        taken = np.zeros(legal.shape, bool)
        for choice, (count, end) in enumerate(zip(codec.counts, np.cumsum(codec.counts), strict=True)):
            own = slice(end - count, end)
            chance[:, own] = legal[:, own] / legal[:, own].sum(axis=1, keepdims=True)
            taken[:, own] = rows[deciding][:, [choice]] == np.arange(count)
        surprise = taken - chance
        ticks = deciding.nonzero()[0]
        terms = _Sums(
            to_come[deciding, None] * surprise,
            surprise,
            chance * (1 - chance),
            legal,
            taken,
            has_changed[ticks, None] * taken,
        )
        options.append(_situations(features[ticks], kit.cells.middles, codec.mask_width) @ np.array(terms))
        column += columns
        place += columns * codec.width
    return Sample(returns, options)


def _situations(features: np.ndarray, middles: np.ndarray, options: int) -> np.ndarray:
    """[situation, decision] flags, as numbers."""
    varied = np.flatnonzero(~np.isnan(middles))
    count = min(len(varied), _MOST_SPLITS, _MOST_SUMS // (2 * max(1, options)))
    chosen = varied[np.linspace(0, len(varied) - 1, count).astype(np.int64)]
    is_high = middles[chosen, None] < features[:, chosen].T
    return np.concatenate([np.ones((1, len(features))), is_high, ~is_high])


class Balance:
    """The sums of many samples."""

    def __init__(self, spec: GameSpec) -> None:
        self.matches = 0
        self._spec = spec
        self._codecs = JointActions(spec).codecs
        self._returns = np.zeros(len(spec.agents))
        self._leads = np.zeros((2, len(spec.agents)))  # over the others' mean, and their squares
        self._sums = [np.zeros(()) for _ in self._codecs]
        self._products = [np.zeros((3, 3, codec.mask_width)) for codec in self._codecs]  # of the first three sums

    def add(self, sample: Sample) -> None:
        self.matches += 1
        self._returns += sample.returns
        if (others := len(sample.returns) - 1) > 0:
            lead = sample.returns - (sample.returns.sum() - sample.returns) / others
            self._leads += lead, lead**2
        for role, options in enumerate(sample.options):
            self._sums[role] = self._sums[role] + options
            self._products[role] += options[:3, None, 0] * options[None, :3, 0]

    def seats(self) -> dict[str, Estimate]:
        """Each one's lead in return over the others. Empty where all earn the same."""
        if self.matches < _FEWEST_MATCHES or self._leads[1].max() < 1e-12:
            return {}
        means, squares = self._leads / self.matches
        reaches = ERRORS_95 * np.sqrt(np.maximum(squares - means**2, 0) / (self.matches - 1))
        rows = zip(self._spec.agents, means.tolist(), reaches.tolist(), strict=True)
        return {agent: Estimate(mean, mean - reach, mean + reach) for agent, mean, reach in rows}

    def actions(self) -> list[ActionResult]:
        """The best first."""
        if self.matches < _FEWEST_MATCHES:
            return []
        results = [
            self._action(role, option, name)
            for role in range(len(self._codecs))
            for option, name in enumerate(self._names(role))
        ]
        return sorted(results, key=lambda each: -each.effect.mean if each.effect else math.inf)

    def _action(self, role: int, option: int, name: str) -> ActionResult:
        sums = _Sums(*self._sums[role][:, 0, option].tolist())
        if not sums.legal:
            return ActionResult(name, 0, None, "never legal")
        if not sums.variance or sums.taken < _FEWEST_MATCHES:
            return ActionResult(name, int(sums.taken), None, "")
        usual = self._returns[self._spec.seats(role)].mean() / self.matches
        effects = _effects(_Sums(*self._sums[role]), usual)
        effect = float(effects[0, option])
        weights = np.array([1, -usual, -effect])  # of a match's three sums, in its residual
        error = math.sqrt(max(0.0, weights @ self._products[role][..., option] @ weights)) / float(sums.variance)
        verdict = _verdict(effects, option, self._codecs[role].counts) if abs(effect) > _SURE * error + 1e-9 else ""
        if not sums.changed and sums.taken >= _FEWEST_TRIES:
            verdict = "changes nothing"
        reach = ERRORS_95 * error
        return ActionResult(name, int(sums.taken), Estimate(effect, effect - reach, effect + reach), verdict)

    def _names(self, role: int) -> list[str]:
        codec = self._codecs[role]
        if role == 0 and len(self._spec.action_names) == codec.mask_width:
            return list(self._spec.action_names)
        owner = f"{self._spec.agents[self._spec.seats(role)[0]]}: " if len(self._codecs) > 1 else ""
        return [
            f"{owner}{leaf.name}{f'[{index}]' if leaf.size > 1 else ''} = {leaf.flat_bounds[0][index] + option:g}"
            for leaf in codec.choice_leaves
            for index, count in enumerate(leaf.counts)
            for option in range(int(count))
        ]


def _effects(sums: _Sums, usual_return: float) -> np.ndarray:
    """[situation, option]. NaN where it was tried too seldom."""
    is_known = (sums.taken >= _FEWEST_MATCHES) & (sums.variance > 0)
    return (sums.surprise_by_return - usual_return * sums.surprise) / np.where(is_known, sums.variance, np.nan)


def _verdict(effects: np.ndarray, option: int, counts: Sequence[int]) -> str:
    """Of an option that surely differs from the rest. "Always" and "never" must hold in every situation."""
    ends = np.cumsum(counts)
    choice = int(np.searchsorted(ends, option, side="right"))
    known = effects[~np.isnan(effects[:, option])]
    own = known[:, option]
    if own[0] < 0:
        return "never worth taking" if (own < 0).all() else "worse than the rest"
    best = np.nanmax(known[:, ends[choice] - counts[choice] : ends[choice]], axis=1)
    return "always worth taking" if (own == best).all() else "better than the rest"
