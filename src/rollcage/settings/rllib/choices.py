"""Values that stand for several, in Tune's notation: `{grid_search: [4, 8]}`, `{loguniform: [1e-4, 1e-2]}`."""

from collections.abc import Iterator
from typing import Any, NamedTuple

GRID = "grid_search"
KINDS = (GRID, "choice", "uniform", "loguniform", "randint")


class Choice(NamedTuple):
    path: tuple[Any, ...]  # keys and list positions
    kind: str
    values: Any


def find_choices(data: Any, path: tuple[Any, ...] = ()) -> Iterator[Choice]:
    if isinstance(data, dict) and len(data) == 1 and (kind := next(iter(data))) in KINDS and path:
        # A game may have an argument of its own called `choice` or `uniform`.
        if kind == GRID or (isinstance(data[kind], list) and path[-1] not in ("env_args", "env_config")):
            yield Choice(path, kind, data[kind])
    elif isinstance(data, dict | list):
        for key, child in data.items() if isinstance(data, dict) else enumerate(data):
            yield from find_choices(child, (*path, key))
