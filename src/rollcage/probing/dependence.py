"""What random play shows of cause and effect: whether actions matter, and whether the past does."""

from typing import NamedTuple

import numpy as np

from rollcage.data.chunks import Chunk
from rollcage.probing.statistics import standardised, strongest_link, unexplained, z_by_chance
from rollcage.spaces.actions import ActionCodec
from rollcage.spaces.game import Role
from rollcage.spaces.spec import Leaf

_MOST_ROWS = 8192
_MOST_SEATS = 32
_MOST_FEATURES = 64
_MOST_READ = 512  # numbers of a large leaf, which are summed into its features
_MOST_OPTIONS = 32
_FEWEST_ROWS = 200
_LAGS = 8
# A link to the past must be beyond doubt, while any to the present must be weak enough to be chance.
_SURE_LINK = 7.0
_WEAK_LINK = 4.5
_MOST_FITTED = 12  # features, whose products are fitted too
_ROWS_PER_INPUT = 10


class _Rows(NamedTuple):
    """Decisions, each seat's one after another."""

    obs: np.ndarray  # [row, feature]
    action: np.ndarray  # [row, option or real], less what random play takes on average
    reward: np.ndarray
    first: np.ndarray
    last: np.ndarray


class Dependence(NamedTuple):
    """Of one role."""

    actions_matter: bool = False  # else no sign was found
    cue_lag: int = 0  # the reward depends on what was seen this many steps ago, and not on what is seen now
    hides_motion: bool = False  # the last change predicts the next far better than the observation does


class RoleSample:
    """Some of one role's random decisions, as a few numbers each."""

    def __init__(self, role: Role) -> None:
        self._role = role
        self._codec = ActionCodec(role.action)
        self._by_seat: dict[int, list[_Rows]] = {}
        self._count = 0

    def add(self, chunk: Chunk, is_random: np.ndarray) -> None:
        if self._count >= _MOST_ROWS:
            return
        seats, times = np.nonzero(is_random[:, :_MOST_SEATS].T)
        if not len(seats):
            return
        at = times, seats
        features = [_features(leaf, chunk.obs[leaf.name][at]) for leaf in self._role.observation.leaves]
        rows = _Rows(
            _some_columns(np.concatenate(features, axis=1), _MOST_FEATURES),
            self._centred(chunk.action[at], chunk.mask[at]),
            chunk.reward[at],
            chunk.first[at],
            chunk.ending[at] != 0,
        )
        self._count += len(seats)
        edges = np.searchsorted(seats, np.arange(seats[-1] + 2))
        for seat in range(seats[-1] + 1):
            own = slice(edges[seat], edges[seat + 1])
            self._by_seat.setdefault(seat, []).append(_Rows(*(array[own] for array in rows)))

    def analyse(self) -> Dependence:
        if self._count < _FEWEST_ROWS:
            return Dependence()
        parts = [part for seat in self._by_seat.values() for part in seat]
        rows = _Rows(*map(np.concatenate, zip(*parts, strict=True)))
        obs = standardised(rows.obs)
        rows = rows._replace(obs=obs[:, obs.any(axis=0)], reward=standardised(rows.reward[:, None]))
        index = np.arange(len(obs))
        age = index - np.maximum.accumulate(np.where(rows.first, index, 0))
        return Dependence(_actions_matter(rows), _cue_lag(rows, age), _hides_motion(rows, age))

    def _centred(self, actions: np.ndarray, mask: np.ndarray) -> np.ndarray:
        parts = []
        start = 0
        for choice, count in enumerate(self._codec.counts):
            legal = mask[:, start : start + count]
            is_taken = actions[:, choice, None] == np.arange(count)
            parts.append(is_taken - legal / np.maximum(legal.sum(axis=1, keepdims=True), 1))
            start += count
        parts.append(actions[:, len(self._codec.counts) :])
        return _some_columns(np.concatenate(parts, axis=1), _MOST_OPTIONS).astype(np.float32)


def _features(leaf: Leaf, values: np.ndarray) -> np.ndarray:
    flat = values.reshape(len(values), -1)
    if leaf.kind == "discrete" and not leaf.has_slots and leaf.counts[0] <= _MOST_OPTIONS:
        return (flat - leaf.low == np.arange(leaf.counts[0])).astype(np.float64)
    flat = _some_columns(flat, _MOST_READ).astype(np.float64)
    if flat.shape[1] <= _MOST_FEATURES:
        return flat
    return np.add.reduceat(flat, np.arange(_MOST_FEATURES) * flat.shape[1] // _MOST_FEATURES, axis=1)


def _some_columns(array: np.ndarray, most: int) -> np.ndarray:
    width = array.shape[1]
    return array if width <= most else array[:, np.linspace(0, width - 1, most).astype(np.int64)]


def _later(array: np.ndarray, first: np.ndarray) -> np.ndarray:
    """The next row's, or 0 where that is of another episode."""
    later = np.zeros_like(array)
    later[:-1] = array[1:] * ~first[1:, None]
    return later


def _change(rows: _Rows) -> np.ndarray:
    """From each observation to the next of its episode."""
    return _later(rows.obs - np.roll(rows.obs, 1, axis=0), rows.first)


def _actions_matter(rows: _Rows) -> bool:
    change = _change(rows)
    at_once = np.concatenate([change, rows.reward], axis=1)
    others = [rows.last[:, None], np.abs(change), rows.reward * rows.obs]
    outcomes = np.concatenate([at_once, _later(at_once, rows.first), *others], axis=1, dtype=np.float32)
    outcomes -= outcomes.mean(axis=0)
    return strongest_link(rows.action, outcomes) > z_by_chance(rows.action.shape[1] * outcomes.shape[1], chance=0.002)


def _cue_lag(rows: _Rows, age: np.ndarray) -> int:
    paid = rows.action * rows.reward
    if strongest_link(paid, np.concatenate([rows.obs, np.ones_like(rows.reward)], axis=1)) > _WEAK_LINK:
        return 0
    index = np.arange(len(age))
    links = {lag: strongest_link(paid[age >= lag], rows.obs[index[age >= lag] - lag]) for lag in range(1, _LAGS + 1)}
    is_late = age > _LAGS
    links[max(int(age.max()), _LAGS + 1)] = strongest_link(paid[is_late], rows.obs[(index - age)[is_late]])
    lag = max(links, key=links.__getitem__)
    return lag if links[lag] > _SURE_LINK else 0


def _hides_motion(rows: _Rows, age: np.ndarray) -> bool:
    """Products are fitted too, or the past would help wherever the game isn't linear."""
    width = rows.obs.shape[1]
    at = np.flatnonzero((age[:-1] > 0) & (age[1:] > 0))
    if not 0 < width <= _MOST_FITTED or not len(at):
        return False
    obs = rows.obs[at]
    action = _some_columns(rows.action, 4)
    left, right = np.triu_indices(width)
    by_action = (obs[:, :, None] * action[at, None, :]).reshape(len(at), -1)
    present = np.concatenate([obs, action[at], obs[:, left] * obs[:, right], by_action], axis=1)
    if len(at) < _ROWS_PER_INPUT * present.shape[1]:
        return False
    change = _change(rows)
    without_past = unexplained(present, change[at])
    if not (without_past > 0.25).any():
        return False
    with_past = unexplained(np.concatenate([present, change[at - 1], action[at - 1]], axis=1), change[at])
    return bool(((without_past > 0.25) & (with_past < 0.1 * without_past)).any())
