"""Values that stand for several, in Tune's notation: `{grid_search: [4, 8]}`, `{loguniform: [1e-4, 1e-2]}`."""

from collections.abc import Iterator
from typing import Any, NamedTuple

GRID = "grid_search"
DRAWS = ("uniform", "loguniform", "randint", "choice")
KINDS = (GRID, *DRAWS)
_LISTS = (GRID, "choice")
_LARGEST = 2**62


class Choice(NamedTuple):
    """A place in the settings that lists values, or a range of them, for a sweep to try."""

    path: tuple[Any, ...]  # keys and list positions
    kind: str
    values: Any

    @property
    def key(self) -> str:
        return ".".join(map(str, self.path)).removeprefix("config.")

    @property
    def is_listed(self) -> bool:
        return self.kind in _LISTS


def check_values(kind: str, values: Any) -> None:
    """Raises ValueError, with the remedy, unless they are what that kind takes."""
    if not isinstance(values, list | tuple) or not values:
        raise ValueError(f"{kind} takes a list of at least one value, as in {{{kind}: [1, 5]}}")
    if kind in _LISTS:
        return
    types = (int,) if kind == "randint" else (int, float)
    are_numbers = all(isinstance(end, types) and not isinstance(end, bool) and abs(end) < _LARGEST for end in values)
    is_range = len(values) == 2 and are_numbers and values[0] < values[1]
    if not is_range or (kind == "loguniform" and values[0] <= 0):
        numbers = {"randint": "whole numbers", "loguniform": "positive numbers"}.get(kind, "numbers")
        raise ValueError(f"{kind} takes two {numbers}, the lower first")


def find_choices(data: Any, path: tuple[Any, ...] = ()) -> Iterator[Choice]:
    if isinstance(data, list):
        for index, child in enumerate(data):
            yield from find_choices(child, (*path, index))
    elif isinstance(data, dict):
        if path and len(data) == 1 and next(iter(data)) in KINDS:
            [(kind, values)] = data.items()
            # A game may have an argument of its own called `choice` or `uniform`.
            could_be_argument = path[-1] in ("env_args", "env_config")
            is_drawn_each_episode = path[0] == "curriculum" and path[-2:-1] == ("set",)
            if kind == GRID or (isinstance(values, list) and not could_be_argument and not is_drawn_each_episode):
                yield Choice(path, kind, values)
        else:
            for key, child in data.items():
                yield from find_choices(child, (*path, key))
