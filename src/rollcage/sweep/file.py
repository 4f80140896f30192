"""A sweep file: any settings file in which some values are choices, with an optional `sweep` section."""

import copy
import hashlib
import itertools
import json
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, ValidationError

from rollcage.console.messages import say
from rollcage.errors import InputError, brief, suggestion
from rollcage.runs.config import from_file
from rollcage.runs.stored_sweep import Goal
from rollcage.settings import rllib
from rollcage.settings.base import Count, Section, Whole
from rollcage.settings.choices import GRID, Choice, check_values, find_choices
from rollcage.settings.limits import MAX_FLATTENED, MAX_SWEEP_VALUES, check_size
from rollcage.settings.nested import map_values
from rollcage.settings.secrets import quoted_setting
from rollcage.settings.tree import Settings
from rollcage.settings.yaml_io import read_yaml

MAX_TRIALS = 2000
_SEARCH_TRIALS = 20

# One number for each choice: a position in its list, or a value from its range.
Point = tuple[float, ...]


class SweepOptions(Section):
    """The `sweep` section."""

    seeds: Count | Annotated[list[Annotated[Whole, Field(ge=0, lt=2**32)]], Field(min_length=1)] = 1
    trials: Count | None = None
    prune: bool = True
    metric: str = "mean_return"
    goal: Goal = "max"
    parallel: Count | None = None


class SweepFile:
    """The points of a sweep, and the settings at each."""

    def __init__(self, path: Path, changes: Mapping[str, Any]) -> None:
        """Refuses, before anything runs, a file that gives any trial bad settings."""
        self.path = path
        self._changes = changes
        data = read_yaml(path)
        section = data.pop("sweep", None)
        self._data = rllib.experiment_in(data, str(path)) or data
        section = self._data.pop("sweep", section)
        samples = self._data.pop("num_samples", None)
        self.choices = [_checked(choice) for choice in find_choices(self._data)]
        self.options = _read_options(section, samples, self.choices)
        self.is_search = _has_ranges(self.choices) or self.options.trials is not None
        self._refuse_idle_options()
        self.size = self._count_points()
        self._refuse_too_many_trials()
        # Without the lists of values, which would otherwise be copied for every point.
        self._template = _with_values(self._data, self.choices, [None] * len(self.choices))
        self._refuse_oversized()

        points = self._corners() if self.is_search else self._combinations()
        self.examples = [self.settings(points[0], explain=True)]  # the others would only repeat it
        self.examples += [self.settings(point) for point in points[1:]]
        self.grid: list[Point] = []
        if not self.is_search:
            self.grid = self._distinct(points)
            self.size = len(self.grid)

    @property
    def seeds_each(self) -> int:
        return len(self.seeds(self.examples[0]))

    @property
    def trial_count(self) -> int:
        return self.size * self.seeds_each

    def seeds(self, settings: Settings) -> list[int]:
        seeds = self.options.seeds
        if isinstance(seeds, int):
            return [(settings.seed + offset) % 2**32 for offset in range(seeds)]
        return list(dict.fromkeys(seeds))

    def values(self, point: Point) -> dict[str, Any]:
        """By the dotted key that the file gives each."""
        values = {}
        for choice, coordinate in zip(self.choices, point, strict=True):
            values[choice.key] = choice.values[int(coordinate)] if choice.is_listed else coordinate
        return values

    def settings(self, point: Point, explain: bool = False) -> Settings:
        return from_file(self._filled_in(point), self.path, self._changes, explain)

    def fingerprint(self, point: Point | None = None) -> str:
        """Of what the user wrote for one point, or for all. Unlike settings, it holds no path that a move changes."""
        data = self._data if point is None else self._filled_in(point)
        text = json.dumps(_ordered([data, self._changes]), default=str)
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def _filled_in(self, point: Point) -> dict[str, Any]:
        return _with_values(self._template, self.choices, list(self.values(point).values()))

    def _count_points(self) -> int:
        if self.is_search:
            return self.options.trials or _SEARCH_TRIALS
        return math.prod(len(choice.values) for choice in self.choices)

    def _refuse_idle_options(self) -> None:
        if self.is_search and not self.choices:
            raise InputError(
                "sweep.trials has nothing to search.\n  Give a range, such as lr: {loguniform: [1e-4, 1e-2]}."
            )
        if "prune" in self.options.model_fields_set and not self.is_search:
            raise InputError("sweep.prune has no effect on a grid.\n  Remove it, or set sweep.trials to search.")

    def _refuse_too_many_trials(self) -> None:
        seeds = self.options.seeds
        seeds_each = seeds if isinstance(seeds, int) else len(seeds)
        trials = self.size * seeds_each
        if trials > MAX_TRIALS:
            made = f"{trials:,}" if trials <= 10**15 else "too many"
            problem = f"{self.path} makes {made} trials; the limit is {MAX_TRIALS:,}."
            raise InputError(f"{problem}\n  Use fewer values or seeds.")

    def _refuse_oversized(self) -> None:
        origin = str(self.path)
        points = self.size
        if self.is_search:
            points = max(points, sum(len(_ends(each)) for each in self.choices))
        shared = check_size(self._template, origin)
        changed = check_size(self._changes, origin)
        values = shared.values + changed.values
        characters = shared.flattened + changed.flattened
        for choice in (each for each in self.choices if each.is_listed):
            sizes = [check_size({choice.key: value}, origin) for value in choice.values]
            values += max(size.values for size in sizes)
            characters += max(size.flattened for size in sizes)
        for unit, each, limit in (("values", values, MAX_SWEEP_VALUES), ("characters", characters, MAX_FLATTENED)):
            if points * each > limit:
                problem = f"{origin} makes {points:,} points of up to {each:,} {unit}; the limit is {limit:,} in all."
                raise InputError(f"{problem}\n  Use fewer points, or pass bulk data as a file's path.")

    def _combinations(self) -> list[Point]:
        positions = [range(len(choice.values)) for choice in self.choices]
        return list(itertools.product(*positions))

    def _corners(self) -> list[Point]:
        """Every listed value and each end of every range, tried one choice at a time."""
        ends = [_ends(each) for each in self.choices]
        first = [values[0] for values in ends]
        corners = []
        for index, coordinates in enumerate(ends):
            for coordinate in coordinates:
                corner = list(first)
                corner[index] = coordinate
                corners.append(tuple(corner))
        return corners

    def _distinct(self, points: Sequence[Point]) -> list[Point]:
        found: dict[str, Point] = {}
        for point, settings in zip(points, self.examples, strict=True):
            found.setdefault(repr(settings), point)
        if repeats := len(points) - len(found):
            say(f"Warning: {repeats} of the grid's {len(points)} points have the same settings as another; skipped.")
        return list(found.values())


def _has_ranges(choices: Sequence[Choice]) -> bool:
    return any(choice.kind != GRID for choice in choices)


def _ends(choice: Choice) -> Sequence[float]:
    """Every position in a list, or both ends of a range."""
    if choice.is_listed:
        return range(len(choice.values))
    low, high = choice.values
    return (low, high - 1) if choice.kind == "randint" else (low, high)


def _with_values(data: dict[str, Any], choices: Sequence[Choice], values: Sequence[Any]) -> dict[str, Any]:
    """A copy with a value in the place of each choice."""
    data = map_values(data, lambda value: value)  # YAML aliases become separate values
    for choice, value in zip(choices, values, strict=True):
        parent = data
        for step in choice.path[:-1]:
            parent = parent[step]
        parent[choice.path[-1]] = copy.deepcopy(value)
    return data


def _checked(choice: Choice) -> Choice:
    what = f"{choice.kind} for '{choice.key}' is {quoted_setting(choice.key, choice.values)}"
    try:
        check_values(choice.kind, choice.values)
    except ValueError as error:
        raise InputError(f"{what}.\n  {error}.") from None
    if any(find_choices(choice.values)):
        raise InputError(f"{what}, which holds another choice.\n  List every combination in one.")
    return choice


def _read_options(section: Any, samples: Any, choices: Sequence[Choice]) -> SweepOptions:
    """From the `sweep` section, and from Tune's `num_samples`."""
    if not isinstance(section, dict | None):
        raise InputError(f"The sweep section is {brief(section)}.\n  Indent its keys below it, such as 'seeds: 3'.")
    given: dict[Any, Any] = {}
    if samples is not None:  # Tune repeats a grid that many times, and draws that many times from ranges
        given["trials" if _has_ranges(choices) else "seeds"] = samples
    given.update(section or {})
    try:
        return SweepOptions.model_validate(given)
    except ValidationError as error:
        first = error.errors()[0]
        key = str(first["loc"][0])
        if key not in SweepOptions.model_fields:
            problem = f"There is no option 'sweep.{key}'.{suggestion(key, SweepOptions.model_fields)}"
            raise InputError(f"{problem}\n  The options are: {', '.join(SweepOptions.model_fields)}.") from None
        reason = "Give a count, or a list of seeds" if key == "seeds" else first["msg"].replace("Input", "It")
        raise InputError(f"sweep.{key} can't be {brief(given[key])}.\n  {reason}.") from None


def _ordered(data: Any) -> Any:
    if isinstance(data, Mapping):
        return {str(key): _ordered(data[key]) for key in sorted(data, key=str)}
    return [_ordered(value) for value in data] if isinstance(data, list) else data
