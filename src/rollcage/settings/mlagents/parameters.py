"""Environment parameters: fixed ones become `env_args`, and lessons become the stages of one curriculum."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from rollcage.errors import brief, suggestion
from rollcage.settings.foreign import MAPPED, REFUSED, as_float
from rollcage.settings.mlagents.file import TrainerFile
from rollcage.settings.samplers import sampler_numbers

_LESSON_KEYS = ("name", "value", "completion_criteria")
_CRITERIA_KEYS = ("behavior", "measure", "threshold", "min_lesson_length", "signal_smoothing", "require_reset")
_PROGRESS = "progress"


class _Lesson(NamedTuple):
    value: Any
    metric: str = ""  # ours, or _PROGRESS; the last lesson has none
    threshold: float = 0.0


def read_parameters(file: TrainerFile, steps: int) -> None:
    """`steps` is the run's length, of which progress is a share."""
    fixed = {}
    courses = {}
    entries = []
    for entry in (each for each in file.section("parameter") if each.is_set):
        name = entry.name.removeprefix("parameter.")
        try:
            lessons = _lessons(entry.value, file)
        except ValueError as error:
            entry.mark(REFUSED, str(error))
            continue
        if len(lessons) == 1:
            fixed[name] = lessons[0].value
            entry.mark(MAPPED, f"env_args.parameters.{name} = {brief(lessons[0].value)}")
        else:
            courses[name] = lessons
            entries.append(entry)
    if fixed:
        file.settings["env_args.parameters"] = fixed
    metrics = {lesson.metric for lessons in courses.values() for lesson in lessons[:-1]}
    if len(courses) > 1 and len(metrics) > 1:
        for entry in entries:
            entry.mark(REFUSED, "all parameters share their stages. Give their lessons one measure and behavior.")
    elif courses:
        file.settings["curriculum"] = stages = _stages(courses, steps)
        for entry in entries:
            entry.mark(MAPPED, f"curriculum, of {len(stages)} stages; each is judged on 20 or more of its own episodes")


def _stages(courses: Mapping[str, list[_Lesson]], steps: int) -> list[dict[str, Any]]:
    """All wait for one measure, which reaches the lowest threshold first."""
    left = {name: list(lessons) for name, lessons in courses.items()}
    stages: list[dict[str, Any]] = [{"set": {name: lessons[0].value for name, lessons in left.items()}}]
    progress = 0.0
    while waiting := {name: lessons[0] for name, lessons in left.items() if len(lessons) > 1}:
        _, metric, threshold = min(waiting.values(), key=lambda lesson: lesson.threshold)
        if metric == _PROGRESS:
            stages[-1]["until"] = {"steps": max(1, round((threshold - progress) * steps))}
            progress = max(progress, threshold)
        else:
            stages[-1]["until"] = {metric: threshold}
        passed = [name for name, lesson in waiting.items() if lesson.threshold == threshold]
        for name in passed:
            del left[name][0]
        stages.append({"set": {name: left[name][0].value for name in passed}})
    return stages


def _lessons(given: Any, file: TrainerFile) -> list[_Lesson]:
    """Raises ValueError, with the remedy."""
    if not (isinstance(given, Mapping) and "curriculum" in given):
        return [_Lesson(_value(given))]
    listed = _keys_of(given, ("curriculum",), "a parameter")["curriculum"]
    if not (listed and isinstance(listed, list)):
        raise ValueError("write its curriculum as a list of lessons.")
    *earlier, last = (_keys_of(each, _LESSON_KEYS, "a lesson") for each in listed)
    lessons = []
    for lesson in earlier:
        criteria = _keys_of(lesson.get("completion_criteria"), _CRITERIA_KEYS, "each lesson's completion_criteria")
        measure = str(criteria.get("measure", "reward")).lower()
        threshold = as_float(criteria.get("threshold", 0.0))
        if measure not in ("reward", _PROGRESS) or not math.isfinite(threshold):
            raise ValueError("give each lesson a number as its threshold, and reward or progress as its measure.")
        has_several = criteria.get("behavior") and (len(file.behaviours) > 1 or "policies" in file.settings)
        reward = f"return/policy/{criteria['behavior']}" if has_several else "mean_return"
        lessons.append(_Lesson(_value(lesson.get("value")), reward if measure == "reward" else _PROGRESS, threshold))
    return [*lessons, _Lesson(_value(last.get("value")))]


def _value(given: Any) -> Any:
    if isinstance(given, Mapping) and str(given.get("sampler_type")).lower() == "constant":
        given = _keys_of(given.get("sampler_parameters"), ("value", "seed"), "a constant").get("value", 0.0)
    if math.isfinite(number := as_float(given)):
        return number
    sampler_numbers(given)
    return given


def _keys_of(given: Any, known: tuple[str, ...], what: str) -> Mapping[str, Any]:
    if not isinstance(given, Mapping):
        raise ValueError(f"{what} needs keys: {', '.join(known)}.")
    for key in given.keys() - set(known):
        raise ValueError(f"{what} has no key '{key}'.{suggestion(str(key), known)}")
    return given
