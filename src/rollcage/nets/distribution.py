"""The action distribution: a categorical for each choice and a normal for each real number, all independent."""

import functools
import itertools
import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from rollcage.nets.layers import Array, Namespace, stop_gradient
from rollcage.spaces.actions import NO_BOUND, ActionCodec

ILLEGAL = -1e9  # a logit: finite, so that probability × log-probability stays zero
_FEW_OPTIONS = 6
_HALF_LOG_TAU = 0.5 * math.log(2 * math.pi)


class ChoiceGroup(NamedTuple):
    """Neighbouring choices with the same number of options, which are handled together."""

    choice_columns: slice  # of an action row
    logit_columns: slice
    choices: int
    options: int  # of each choice

    def select(self, logits: Array) -> Array:
        """Its part of [batch, logit], as [batch, choice, option]."""
        return logits[:, self.logit_columns].reshape(-1, self.choices, self.options)


def group_choices(counts: Iterable[int], first_logit: int = 0) -> list[ChoiceGroup]:
    """`counts` has the number of options of each choice."""
    groups = []
    first_choice = 0
    for options, run in itertools.groupby(counts):
        choices = len(list(run))
        choice_columns = slice(first_choice, first_choice + choices)
        logit_columns = slice(first_logit, first_logit + choices * options)
        groups.append(ChoiceGroup(choice_columns, logit_columns, choices, options))
        first_choice = choice_columns.stop
        first_logit = logit_columns.stop
    return groups


class Distribution:
    """Works on `outputs`, [batch, width]: the logits of every choice, then the mean of every real."""

    def __init__(self, codec: ActionCodec) -> None:
        self.choices = len(codec.counts)
        self.options = codec.mask_width
        self.reals = codec.reals
        self.width = self.options + self.reals
        self.groups = group_choices(codec.counts)
        bounds = (leaf.flat_bounds for leaf in codec.real_leaves)
        # Whether each real has two bounds.
        self.is_bounded = np.array(
            [flag for low, high in bounds for flag in (low > -NO_BOUND) & (high < NO_BOUND)], bool
        )
        # For each option: the choice that it belongs to, and its place there.
        self._choice = np.repeat(np.arange(self.choices), codec.counts)
        self._option = np.array([option for count in codec.counts for option in range(count)], np.float32)

    def one_hot(self, xp: Namespace, rows: Array) -> Array:
        """The choices of float32 action rows, as [batch, option]."""
        return xp.astype(xp.equal(xp.take(rows, self._choice, axis=1), self._option), np.float32)

    def draw_noise(self, rng: np.random.Generator, *axes: int, extra: int = 0) -> np.ndarray:
        """Noise for `pick`, drawn ahead for a whole rollout: Gumbel for logits, normal for reals.

        `extra` Gumbel samples follow, for an actor's own use.
        """
        parts = [_gumbel(rng, *axes, self.options), rng.standard_normal((*axes, self.reals))]
        if extra:
            parts.append(_gumbel(rng, *axes, extra))
        return np.concatenate(parts, axis=-1, dtype=np.float32)

    def pick(self, xp: Namespace, outputs: Array, std: Array, mask: Array | None, noise: Array | None) -> Array:
        """Action rows: a sample, or with no noise the likeliest."""
        parts = []
        if self.options:
            logits = outputs[:, : self.options] if self.reals else outputs
            if noise is not None:
                logits = logits + (noise[:, : self.options] if noise.shape[1] > self.options else noise)
            if mask is not None:
                logits = xp.where(mask, logits, ILLEGAL)
            if self.choices == 1:
                parts.append(logits.argmax(1)[:, None])
            else:
                parts += [group.select(logits).argmax(2) for group in self.groups]
        if self.reals:
            mean = outputs[:, self.options :]
            parts.append(mean if noise is None else mean + std * noise[:, self.options : self.width])
        if len(parts) == 1:
            return parts[0]
        return xp.concatenate([xp.astype(part, np.float32) for part in parts], axis=1)

    def score(
        self, xp: Namespace, outputs: Array, log_std: Array, mask: Array | None, actions: Array
    ) -> tuple[Array, Array]:
        """The log-probability of each action row, and the entropy. Both [batch]."""
        log_prob = entropy = 0.0 * outputs[:, 0]
        logits = outputs[:, : self.options]
        if mask is not None:
            logits = xp.where(mask, logits, ILLEGAL)
        for group in self.groups:
            taken = actions[:, group.choice_columns]
            score = _score_option_by_option if group.options <= _FEW_OPTIONS else _score_options
            group_log_prob, group_entropy = score(xp, group.select(logits), taken)
            log_prob = log_prob + group_log_prob.sum(1)
            entropy = entropy + group_entropy.sum(1)
        if self.reals:
            distance = (actions[:, self.choices :] - outputs[:, self.options :]) * xp.exp(-log_std)
            log_prob = log_prob - (0.5 * distance**2 + log_std + _HALF_LOG_TAU).sum(1)
            entropy = entropy + (log_std + 0.5 + _HALF_LOG_TAU).sum(-1)
        return log_prob, entropy


def _gumbel(rng: np.random.Generator, *shape: int) -> np.ndarray:
    """Three times as quick as `rng.gumbel`, which takes its logarithms one at a time."""
    return -np.log(-np.log(1 - rng.random(shape)))


def _score_options(xp: Namespace, logits: Array, taken: Array) -> tuple[Array, Array]:
    """logits: [batch, choice, option]. Returns the log-probability of those taken, and the entropy, by choice."""
    shifted = logits - stop_gradient(xp, logits.max(2, keepdims=True))
    log_probs = shifted - xp.log(xp.exp(shifted).sum(2, keepdims=True))
    is_taken = taken[:, :, None] == np.arange(logits.shape[2], dtype=np.float32)
    return xp.where(is_taken, log_probs, 0.0).sum(2), -(xp.exp(log_probs) * log_probs).sum(2)


def _score_option_by_option(xp: Namespace, logits: Array, taken: Array) -> tuple[Array, Array]:
    """The same with no sum along a short last axis, which would leave a CPU's vector units idle."""
    options = [logits[:, :, option] for option in range(logits.shape[2])]
    largest = stop_gradient(xp, functools.reduce(xp.maximum, options))
    shifted = [logit - largest for logit in options]
    odds = [xp.exp(logit) for logit in shifted]
    total = sum(odds)
    log_total = xp.log(total)
    chosen = sum(xp.where(taken == option, logit, 0.0) for option, logit in enumerate(shifted))
    expected = sum(each * logit for each, logit in zip(odds, shifted, strict=True)) / total
    return chosen - log_total, log_total - expected
