"""Building blocks of the settings tree."""

from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True, defer_build=True
    )


def _number(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("it must be a number")
    if isinstance(value, str):
        try:
            return float(value)
        except ValueError:
            return value
    return value.item() if isinstance(value, np.generic) else value


Real = Annotated[float, BeforeValidator(_number)]
Whole = Annotated[int, BeforeValidator(_number)]  # 1e6 is a whole number too
Count = Annotated[Whole, Field(ge=1)]
Positive = Annotated[Real, Field(gt=0)]
NonNegative = Annotated[Real, Field(ge=0)]
Fraction = Annotated[Real, Field(ge=0, le=1)]
Width = Annotated[Whole, Field(ge=1, le=16_384)]
FilePath = Annotated[str, BeforeValidator(lambda value: str(value) if hasattr(value, "__fspath__") else value)]

_SCHEDULE_FORMS = "a schedule is a number, {start: A, end: B}, or [[step, value], ...] with rising steps; none negative"


def _read_schedule(value: Any) -> Any:
    try:
        if isinstance(value, dict) and value.keys() == {"start", "end"}:
            return {key: float(_number(part)) for key, part in value.items()}
        if isinstance(value, list | tuple):
            return [(float(_number(step)), float(_number(part))) for step, part in value]
        return float(_number(value))
    except (TypeError, ValueError):
        raise ValueError(_SCHEDULE_FORMS) from None


def _check_schedule(value: Any) -> Any:
    steps, values = _points(value, 1)
    if not values or not all(0 <= part < np.inf for part in values) or sorted(set(steps)) != steps:
        raise ValueError(_SCHEDULE_FORMS)
    return value


def _points(schedule: Any, total: int) -> tuple[list[float], list[float]]:
    if isinstance(schedule, dict):
        return [0, total], [schedule["start"], schedule["end"]]
    if isinstance(schedule, list):
        return [step for step, _ in schedule], [value for _, value in schedule]
    return [0], [schedule]


ScheduleValue = float | dict[str, float] | list[tuple[float, float]]
Schedule = Annotated[ScheduleValue, BeforeValidator(lambda value: _check_schedule(_read_schedule(value)))]


def value_at(schedule: ScheduleValue, steps: int, total: int) -> float:
    """A schedule's value after `steps` of a run of `total`: straight lines between points, flat beyond them."""
    return schedule if isinstance(schedule, float) else float(np.interp(steps, *_points(schedule, total)))
