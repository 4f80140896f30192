"""The stages of a curriculum, and the ranges that a stage can draw a value from."""

import difflib
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, ValidationError

from rollcage.settings.base import Real, Section, as_list_or_empty, as_listed
from rollcage.settings.choices import DRAWS, check_values

MAX_STAGES = 1000
# What `until` counts from the start of its stage.
COUNTERS = ("steps", "episodes", "updates", "seconds")

_OTHER_DRAWS = ("normal", "gaussian", "randn", "range", "random")
_OTHER_METRICS = {
    **dict.fromkeys(("return", "reward", "mean_reward", "ep_rew_mean", "episode_reward_mean"), "mean_return"),
    "timesteps": "steps",
}


@dataclass(frozen=True)
class Draw:
    """A range that each episode takes a value from, in a sweep's notation."""

    kind: str
    values: Sequence[Any]

    @classmethod
    def in_value(cls, value: Any) -> "Draw | None":
        """None for a value that is meant as it stands. Raises ValueError for a range that is written wrongly."""
        if not isinstance(value, Mapping) or len(value) != 1:
            return None
        [(word, values)] = value.items()
        kind = as_listed(word, DRAWS)
        if kind in DRAWS:
            check_values(kind, values)
            return cls(kind, values)
        is_near = word in _OTHER_DRAWS or difflib.get_close_matches(str(word), DRAWS, cutoff=0.8)
        if is_near and isinstance(values, list | tuple):
            raise ValueError(f"a range is one of {', '.join(DRAWS)}, and not {word}")
        return None

    def sample(self, rng: np.random.Generator) -> Any:
        if self.kind == "choice":
            return self.values[int(rng.integers(len(self.values)))]
        low, high = self.values
        if self.kind == "randint":
            return int(rng.integers(low, high))
        if self.kind == "loguniform":
            return math.exp(rng.uniform(math.log(low), math.log(high)))
        return float(rng.uniform(low, high))


def with_draws(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: Draw.in_value(value) or value for name, value in values.items()}


def _checked_value(value: Any) -> Any:
    value = _as_data(value)
    Draw.in_value(value)
    return value


def _as_data(value: Any) -> Any:
    """As `config.yaml` will give it back, so that a resume sets what the run did."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return {key: _as_data(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_as_data(part) for part in value]
    if type(value) not in (str, int, float, bool, type(None)):
        raise ValueError("a stage sets numbers, text, lists and dicts. Pass objects with run.set_attr in a callback")
    return value


def _threshold(value: Any) -> Any:
    is_ceiling = isinstance(value, dict) and value.keys() == {"below"}
    try:
        number = TypeAdapter(Real).validate_python(value["below"] if is_ceiling else value)
    except ValidationError:
        number = math.nan
    if not math.isfinite(number):
        raise ValueError("it must be a number to reach, or {below: NUMBER}")
    return {"below": number} if is_ceiling else number


def _checked_conditions(until: dict[str, Any]) -> dict[str, Any]:
    """Any other name may be a metric that the game or a callback invents."""
    known = (*COUNTERS, "mean_return", "mean_length")
    for name, threshold in until.items():
        near = (
            [_OTHER_METRICS[name]] if name in _OTHER_METRICS else difflib.get_close_matches(name.lower(), known, 1, 0.8)
        )
        if near and name not in known and "/" not in name:
            raise ValueError(f"there is no metric '{name}'. Write '{near[0]}'")
        if name in COUNTERS and isinstance(threshold, dict):
            raise ValueError(f"{name} only rises, so give a number to reach")
    return until


def _or_empty(value: Any) -> Any:
    """A heading whose lines are all commented out."""
    return {} if value is None else value


class StageSettings(Section):
    """One stage of a curriculum."""

    set: Annotated[dict[str, Annotated[Any, AfterValidator(_checked_value)]], BeforeValidator(_or_empty)] = {}
    """Attributes of the game, which keep these values in later stages too. `{uniform: [a, b]}`, `loguniform`,
    `randint` and `choice` draw a value for each episode (domain randomisation)."""
    until: Annotated[
        dict[str, Annotated[Any, BeforeValidator(_threshold)]],
        BeforeValidator(_or_empty),
        AfterValidator(_checked_conditions),
    ] = {}
    """Move on when any of these metrics reaches its number, or falls to `{below: NUMBER}`. `steps`, `episodes`,
    `updates` and `seconds` count from the start of the stage."""


def _checked_stages(stages: list[StageSettings]) -> list[StageSettings]:
    for index, stage in enumerate(stages[:-1]):
        if not stage.until:
            raise ValueError(f"stage {index} has no 'until', so the later ones would never be reached")
    if stages and stages[-1].until:
        raise ValueError("the last stage lasts to the end of the run. Remove its 'until'; stop.mean_return ends a run")
    return stages


def values_at(sets: Sequence[Mapping[str, Any]], stage: int) -> dict[str, Any]:
    """All that the stages have set by then, so that a copy which is built late is like the others."""
    return {name: value for values in sets[: stage + 1] for name, value in values.items()}


Stages = Annotated[
    list[StageSettings],
    Field(max_length=MAX_STAGES),
    BeforeValidator(as_list_or_empty),
    AfterValidator(_checked_stages),
]
