"""The running statistics behind an encoder's scaling."""

import math
import warnings
from collections.abc import Callable
from typing import Protocol

import numpy as np

from rollcage.algos.common.moments import RunningMoments
from rollcage.algos.common.outliers import RARE_FACTOR, ScaleWatch, find_outliers
from rollcage.nets.inputs import Input, Inputs
from rollcage.nets.scaling import ColumnMoments, InputScaling, Rule
from rollcage.spaces.spec import Arrays

_RANGE = ("lowest", "highest")
_USUAL_SHARE = 0.9  # of a first batch. What the rest alone holds may be a glitch.
_FEW_COLUMNS = 16
_MOST_SAMPLES = 2**20  # of an image's or a list's values per batch; more would change nothing


class ScaledEncoder(Protocol):
    """Any algorithm's encoder."""

    inputs: Inputs
    scaling: InputScaling


class Normaliser:
    """Sums are kept in float64: readings such as 5000 ± 0.01 would lose their variance in float32."""

    def __init__(
        self,
        encoder: ScaledEncoder,
        saved: Arrays | None = None,
        warn: Callable[[str], None] = warnings.warn,
    ) -> None:
        self._scaling = encoder.scaling
        self._inputs = encoder.inputs
        self._keys = encoder.scaling.keys
        self._warn = warn
        self._has_warned: set[str] = set()
        self._watches = {name: ScaleWatch() for name in self._keys}
        self._stats = encoder.scaling.init()
        self._moments: Arrays = {}
        for item, rule in self._scaling.rules:
            for name, unseen in ColumnMoments()._asdict().items():
                if rule.needs_range or name not in _RANGE:
                    shape = () if name == "count" else item.columns
                    self._moments[f"{self._keys[item.name]}.{name}"] = np.full(shape, unseen)
        if saved:
            self._stats = {key: saved[key] for key in self._stats}
            self._moments = {key: saved[key] for key in self._moments}
        self.stats = self._scaling.in_use(self._stats)

    def arrays(self) -> Arrays:
        """What a policy keeps: the statistics that it uses, and the moments to carry on from."""
        return self._stats | self._moments

    def update(self, obs: Arrays, rows: np.ndarray | None = None) -> None:
        """Take in [row, *shape] observations: those that `rows` flags, or all."""
        for item, rule in self._scaling.rules:
            chosen = {each.name: obs[each.name] for each in self._inputs.items if each.key == item.key}
            if not item.is_vector:
                given = chosen[item.name]
                numbers = np.arange(len(given)) if rows is None else np.flatnonzero(rows)
                stride = 1 + len(numbers) * math.prod(given.shape[1:]) // _MOST_SAMPLES
                chosen = {name: array[numbers[::stride]] for name, array in chosen.items()}
            elif rows is not None:
                chosen = {name: array.compress(rows, axis=0) for name, array in chosen.items()}
            if len(x := self._inputs.columns_of(item, chosen)):
                self._add(item, rule, x)
        self.stats = self._scaling.in_use(self._stats)

    def _add(self, item: Input, rule: Rule, x: np.ndarray) -> None:
        key = self._keys[item.name]
        moments = self._moments
        if not item.is_pixels:  # they are many, and their range is all that is used
            x = self._add_to_variance(item.name, x)
        if rule.needs_range:
            x = np.asfortranarray(x) if x.shape[1] <= _FEW_COLUMNS else x
            moments[f"{key}.lowest"] = np.minimum(moments[f"{key}.lowest"], x.min(axis=0))
            moments[f"{key}.highest"] = np.maximum(moments[f"{key}.highest"], x.max(axis=0))
        seen = ColumnMoments(*(moments.get(f"{key}.{name}") for name in ColumnMoments._fields))
        mean, scale = rule.fit(seen)
        self._stats[f"{key}.mean"] = mean.astype(np.float32)
        self._stats[f"{key}.scale"] = scale.astype(np.float32)

    def _add_to_variance(self, name: str, x: np.ndarray) -> np.ndarray:
        """Returns the values with any outliers replaced."""
        key = self._keys[name]
        count = self._moments[f"{key}.count"]
        centre = self._moments[f"{key}.centre"]
        variance = self._moments[f"{key}.variance"]
        mean, squares = _mean_and_squares(x)
        farthest = np.sqrt(squares) + np.abs(mean - centre)  # no value lies further from the centre
        if (farthest > RARE_FACTOR / 2 * np.sqrt(np.maximum(variance, 1))).any():
            if count.any():  # after a transfer, each column has its own
                x = self._without_outliers(name, x, centre, np.sqrt(variance))
            else:
                median = np.quantile(x, 0.5, axis=0, method="lower").astype(np.float64)
                usual = np.quantile(np.abs(x - median), _USUAL_SHARE, axis=0, method="lower")
                x = self._without_outliers(name, x, median, usual)
            mean, squares = _mean_and_squares(x)
        else:
            self._watches[name].reset()

        merged = RunningMoments(count, centre, variance).merged(RunningMoments(len(x), mean, squares / len(x)))
        self._moments[f"{key}.count"] = np.asarray(merged.samples)
        self._moments[f"{key}.centre"] = merged.mean
        self._moments[f"{key}.variance"] = merged.variance
        return x

    def _without_outliers(self, name: str, x: np.ndarray, centre: np.ndarray, deviation: np.ndarray) -> np.ndarray:
        outliers = find_outliers(np.abs(x.astype(np.float64) - centre), deviation)
        if self._watches[name].has_shifted(outliers):
            return x
        if outliers.any() and name not in self._has_warned:
            self._has_warned.add(name)
            self._warn(
                f"Observation '{name}' held {x[outliers][0]:.3g}, far beyond its usual values. Such outliers are "
                "clipped, and left out of its running statistics. Look for a glitch in the game."
            )
        return np.where(outliers, centre, x)


def _mean_and_squares(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each column's mean, and its sum of squared deviations."""
    # NumPy is slow along a short last axis, so a few columns are laid out one after another.
    x = x.astype(np.float64, order="F" if x.shape[1] <= _FEW_COLUMNS else "C")
    mean = np.ones(len(x)).dot(x) / len(x)  # a product is several times quicker than `mean` down columns
    x -= mean
    return mean, np.einsum("ij,ij->j", x, x)
