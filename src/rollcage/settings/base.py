"""Building blocks of the settings tree."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo, field_validator

# Stands in `config.yaml` for a Python object that can't be written down.
UNSAVED = "<python object>"


class Section(BaseModel):
    """A group of settings."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @field_validator("*", mode="before")
    @classmethod
    def _ignore_letter_case(cls, value: Any, info: ValidationInfo) -> Any:
        """For each setting that is one of a fixed set of words, or a dict of them."""
        if not isinstance(value, str | dict):
            return value
        words = words_of(cls.model_fields[str(info.field_name)].annotation)
        if words and isinstance(value, dict):
            return {key: as_listed(part, words) for key, part in value.items()}
        return as_listed(value, words)


S = TypeVar("S", bound=Section)


def filled(kind: type[S], section: Section, defaults: Mapping[str, Any]) -> S:
    """With these values for the settings that were left unset. A `kind` of its own can say that none is None."""
    values = dict(section)
    return kind.model_construct(**values | {key: value for key, value in defaults.items() if values[key] is None})


def as_listed(value: Any, words: tuple[str, ...]) -> Any:
    """The word that `value` spells in any letter case, or else `value` as it was typed."""
    if not isinstance(value, str):
        return value
    return next((word for word in words if word.lower() == value.lower()), value)


def words_of(annotation: Any) -> tuple[str, ...]:
    """The fixed words in an annotation such as `dict[str, Literal["mlp", "image"]]`."""
    literals = (part for part in parts_of(annotation) if get_origin(part) is Literal)
    return tuple(word for literal in literals for word in get_args(literal) if isinstance(word, str))


def parts_of(annotation: Any) -> Iterator[Any]:
    yield annotation
    for argument in get_args(annotation):
        yield from parts_of(argument)


def as_list(value: Any) -> Any:
    """For a setting that takes one value or several."""
    return value if isinstance(value, list | tuple) else [value]


def as_list_or_empty(value: Any) -> Any:
    """None is a heading whose lines are all commented out."""
    return [] if value is None else as_list(value)


def as_sentence(reason: str) -> str:
    """Pydantic's reason for refusing a value, as a line of our message."""
    reason = reason.removeprefix("Value error, ")
    return f"{reason[0].upper()}{reason[1:]}."


def _number(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("it must be a number")
    if isinstance(value, str):
        try:
            return float(value)
        except ValueError:  # pydantic would go on to read 0-99 as -99
            raise ValueError("it must be a number") from None
    return value.item() if isinstance(value, np.generic) else value


Real = Annotated[float, BeforeValidator(_number)]
Whole = Annotated[int, BeforeValidator(_number)]  # 1e6 is a whole number too
Count = Annotated[Whole, Field(ge=1)]
Positive = Annotated[Real, Field(gt=0)]
NonNegative = Annotated[Real, Field(ge=0)]
Fraction = Annotated[Real, Field(ge=0, le=1)]
Width = Annotated[Whole, Field(ge=1, le=16_384)]
FilePath = Annotated[str, BeforeValidator(lambda value: str(value) if hasattr(value, "__fspath__") else value)]

_SCHEDULE_FORMS = (
    "a schedule is a number, {start: A, end: B}, {start: A, 10%: B, end: C}, or [[step, value], ...] with rising "
    "steps; none negative"
)


def _read_schedule(value: Any) -> Any:
    try:
        if isinstance(value, dict) and value.keys() >= {"start", "end"}:
            return {key: float(_number(value[key])) for key in sorted(value, key=_share_of_run)}
        if isinstance(value, list | tuple):
            return [(float(_number(step)), float(_number(part))) for step, part in value]
        return float(_number(value))
    except (TypeError, ValueError, OverflowError):
        raise ValueError(_SCHEDULE_FORMS) from None


def _share_of_run(key: Any) -> float:
    if key in ("start", "end"):
        return float(key == "end")
    if not (isinstance(key, str) and key.endswith("%") and 0 < float(key[:-1]) < 100):
        raise ValueError(key)
    return float(key[:-1]) / 100


def _check_schedule(value: Any) -> Any:
    steps, values = _points(value, 1)
    are_values_valid = bool(values) and all(0 <= part < np.inf for part in values)
    are_steps_rising = sorted(set(steps)) == steps
    if not (are_values_valid and are_steps_rising):
        raise ValueError(_SCHEDULE_FORMS)
    return value


def _points(schedule: Any, total: int) -> tuple[list[float], list[float]]:
    """The steps of a schedule's points, and their values."""
    if isinstance(schedule, dict):
        return [total * _share_of_run(key) for key in schedule], list(schedule.values())
    if isinstance(schedule, list):
        return [step for step, _ in schedule], [value for _, value in schedule]
    return [0], [schedule]


ScheduleValue = float | dict[str, float] | list[tuple[float, float]]
Schedule = Annotated[ScheduleValue, BeforeValidator(lambda value: _check_schedule(_read_schedule(value)))]


def stretchable(points: list[tuple[float, float]], total: int) -> ScheduleValue:
    """The same schedule in shares of a run of `total` steps, for one whose length only the clock will tell."""
    shares = {f"{100 * step / total:.4g}%": value for step, value in points if 0 < step < 0.999 * total}
    return {"start": points[0][1], **shares, "end": points[-1][1]}


def value_at(schedule: ScheduleValue, steps: int, total: int) -> float:
    """A schedule's value after `steps` of a run of `total`: straight lines between points, flat beyond them."""
    if isinstance(schedule, float):
        return schedule
    point_steps, point_values = _points(schedule, total)
    return float(np.interp(steps, point_steps, point_values))
