"""Merge settings from files, `--set` and keywords, and refuse anything that would be ignored."""

import re
from collections.abc import Iterable, Iterator, Mapping
from operator import attrgetter
from typing import Any, TypeGuard, get_args

import numpy as np
from pydantic import BaseModel, ValidationError

from rollcage.errors import InputError, brief, suggestion
from rollcage.settings.algorithms import ALGORITHMS, readers_of
from rollcage.settings.base import UNSAVED, as_sentence
from rollcage.settings.hints import hint_for
from rollcage.settings.limits import MAX_DEPTH, check_size, too_deep
from rollcage.settings.migrations import upgraded
from rollcage.settings.secrets import quoted_setting
from rollcage.settings.tree import EvalSettings, RecordSettings, Settings
from rollcage.settings.yaml_io import parse_yaml

# Their values are replaced whole, and their keys may hold dots.
_WHOLE = ("lineup", "encoders", "seats", "wrappers", "curriculum", "log_to")
_ORIGIN = "The configuration"
_MOST_PROBLEMS = 20
# YAML would read text that starts with one of these as a mapping.
_PLACEHOLDER = re.compile(r"\s*\{(port|copy\s*(\+\s*\d+\s*)?)\}")


def build_settings(*layers: Mapping[str, Any]) -> Settings:
    """Later layers win. A key may be dotted, as in `{"ppo.lr": 1e-3}`."""
    data = merge(*layers)
    try:
        settings = Settings.model_validate(data)
    except ValidationError as error:
        algo = str(data.get("algo")).lower()
        problems = list(dict.fromkeys(_explain(each, algo) for each in error.errors()[:_MOST_PROBLEMS]))
        if error.error_count() > _MOST_PROBLEMS:
            problems.append(f"There are {error.error_count() - _MOST_PROBLEMS:,} more problems.")
        raise InputError("\n".join(problems)) from None
    _refuse_ignored(settings)
    return settings


def merge(*layers: Mapping[str, Any]) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for layer in layers:
        check_size(layer, _ORIGIN)
        for key, value in upgraded(layer).items():
            _put(merged, _split(key), value, Settings)
    check_size(merged, _ORIGIN)  # dots have become levels
    return merged


def parse_assignments(assignments: Iterable[str]) -> dict[str, Any]:
    """Read `--set KEY=VALUE` arguments; each value is YAML."""
    parsed = {}
    for assignment in assignments:
        key, equals, text = assignment.partition("=")
        if not equals or not key.strip():
            raise InputError(f"--set {assignment} has no value.\n  Write KEY=VALUE, such as --set ppo.lr=1e-3.")
        if _PLACEHOLDER.match(text):
            parsed[key.strip()] = text.strip()
        else:
            parsed[key.strip()] = parse_yaml(text, f"--set {key}")
    return parsed


def to_config(settings: Settings) -> dict[str, Any]:
    """Every setting that this run's algorithm reads, as plain data."""
    data = settings.model_dump()
    for key in ALGORITHMS[settings.algo].ignores:
        section, name = key.split(".")
        del data[section][name]
    return _plain({key: value for key, value in data.items() if settings.algo in readers_of(key)})


def flatten(data: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested settings as dotted keys."""
    flat: dict[str, Any] = {}
    for key, value in data.items():
        if _is_group(value) and value:
            flat |= flatten(value, f"{prefix}{key}.")
        else:
            flat[f"{prefix}{key}"] = value
    return flat


def section_of(annotation: Any) -> type[BaseModel] | None:
    """The section class inside an annotation such as `dict[str, PolicySettings]`."""
    if is_section(annotation):
        return annotation
    return next(filter(None, map(section_of, get_args(annotation))), None)


def is_section(annotation: Any) -> TypeGuard[type[BaseModel]]:
    return isinstance(annotation, type) and issubclass(annotation, BaseModel)


def _is_group(value: Any) -> bool:
    """Whether it holds more settings. A schedule is one value, even as a mapping."""
    return isinstance(value, Mapping) and value.keys() != {"start", "end"}


def _put(target: dict[str, Any], path: list[str], value: Any, section: type[BaseModel] | None) -> None:
    """Merge a value into `target`, which holds `section`'s settings, or free-form data if that is None."""
    key, *rest = path
    field = section.model_fields.get(key) if section else None
    child = field.annotation if field and is_section(field.annotation) else None
    is_replaced_whole = field is not None and key in _WHOLE
    is_heading = field is not None and (child is not None or key in ("env_args", "policies"))

    if not rest:
        if section is Settings and key == "record" and isinstance(value, bool):
            rest = ["enabled"]
        elif is_heading and value is None:  # its lines are all commented out
            value = {}
        elif is_replaced_whole or not _is_group(value):
            target[key] = _own_copy(value)
            return

    if not isinstance(target.get(key), dict):
        target[key] = {}
    if not rest:
        for name, part in value.items():
            _put(target[key], _split(name) if child else [name], part, child)
    elif is_replaced_whole:
        _put(target[key], [".".join(rest)], value, child)
    else:
        _put(target[key], rest, value, child)


def _split(key: Any) -> list[str]:
    path = str(key).split(".")
    if len(path) > MAX_DEPTH:
        raise too_deep(f"Setting {brief(key, 40)}")
    return path


def _own_copy(value: Any) -> Any:
    """A later layer may write into a dict, and must not change the caller's."""
    return {key: _own_copy(part) for key, part in value.items()} if isinstance(value, dict) else value


def _keys(section: type[BaseModel], prefix: str = "") -> Iterator[str]:
    for name, field in section.model_fields.items():
        yield prefix + name
        if is_section(field.annotation):
            yield from _keys(field.annotation, f"{prefix}{name}.")


def _explain(error: Any, algo: str) -> str:
    key = ".".join(map(str, error["loc"]))
    if error["type"] == "missing":
        return f"Setting '{key}' is missing.\n  Add it."
    if error["type"] == "extra_forbidden":
        return _explain_unknown(error, key, algo)
    if error["type"] == "model_type":
        reason = "it should be a group of settings"
    else:
        reason = error["msg"].replace("Input should", "it should")
    return f"Setting '{key}' can't be {quoted_setting(key, error['input'])}.\n  {as_sentence(reason)}"


def _explain_unknown(error: Any, key: str, algo: str) -> str:
    top = error["loc"][0]
    last = str(error["loc"][-1])
    prefix = key.removesuffix(last)
    if isinstance(error["input"], dict) and error["input"]:
        key = next(iter(flatten(error["input"], f"{key}.")))
    if top in ("policies", "lineup", "curriculum") and (section := section_of(Settings.model_fields[top].annotation)):
        hint = (
            suggestion(last, section.model_fields) or f" Those in {prefix[:-1]} are {', '.join(section.model_fields)}."
        )
    else:
        hint = hint_for(key, last, top if top in ALGORITHMS else algo, list(_keys(Settings)))
    return f"There is no setting '{key}'.{hint}\n  `rollcage settings WORD` searches them."


def _refuse_ignored(settings: Settings) -> None:
    defaults = Settings()
    for key in (*Settings.model_fields, *ALGORITHMS[settings.algo].ignores):
        readers = readers_of(key)
        if settings.algo not in readers and attrgetter(key)(settings) != attrgetter(key)(defaults):
            problem = f"Setting '{key}' has no effect with algo '{settings.algo}'."
            raise InputError(f"{problem}\n  Remove it, or use --algo {readers[0]}.")
    if misfit := _missing_partner(settings):
        raise InputError(f"The settings don't fit together: {misfit}.\n  Set both, or neither.")


def _missing_partner(settings: Settings) -> str | None:
    """A setting that has no effect without another."""
    if not settings.record.enabled and settings.record != RecordSettings():
        return "record.every and record.max_mb need --record"
    if not settings.eval.every and settings.eval != EvalSettings():
        return "eval.episodes and eval.function need eval.every"
    if not settings.shaping.key and settings.shaping.weight != 1:
        return "shaping.weight needs shaping.key"
    waits_for_evaluation = any(name.startswith("eval/") for stage in settings.curriculum for name in stage.until)
    if waits_for_evaluation and not settings.eval.every:
        return "a stage that waits for an eval/ metric needs eval.every"
    if settings.ray and settings.workers == 0:
        return "ray needs at least one worker"
    return None


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {UNSAVED if callable(key) else key: _plain(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(part) for part in value]
    if isinstance(value, np.generic):
        return value.item()
    if hasattr(value, "__fspath__"):
        return str(value)
    return value if type(value) in (str, int, float, bool, type(None)) else UNSAVED
