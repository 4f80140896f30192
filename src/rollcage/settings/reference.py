"""The settings reference, generated from the types: `python -m rollcage.settings.reference`."""

import json
from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from rollcage.settings.loading import section_of
from rollcage.settings.tree import Settings
from rollcage.settings.yaml_io import MAX_BYTES, MAX_DEPTH, MAX_VALUES

_SEPARATORS: dict[Any, str] = {dict: ".NAME.", list: "[]."}
_INTRO = f"""# Settings

Generated from the types by `make docs`. The same names serve a YAML file, `--set ppo.lr=1e-3` and Python keywords
(`ppo={{"lr": 1e-3}}`). Flags win over `--set`, and `--set` over the file. An unknown key is refused, and so is one that
the chosen algorithm wouldn't read. A file may hold {MAX_BYTES:,} bytes and {MAX_VALUES:,} values, nested \
{MAX_DEPTH} deep.

A **schedule** is a number, `{{start: A, end: B}}` (a straight line over the whole run, redrawn if `resume` raises the
total), or `[[step, value], ...]` (straight lines between points).
"""


def rows(section: type[BaseModel], prefix: str = "") -> Iterator[tuple[str, str, str]]:
    """Name, default and meaning of each setting directly in a section."""
    for name, field in section.model_fields.items():
        if field.annotation is section_of(field.annotation):
            continue
        meaning = " ".join((field.description or "").split())
        if (options := _options(field.annotation)) and len(options) > 1:
            meaning += f" One of {', '.join(f'`{option}`' for option in options)}."
        if any(
            get_origin(part) is list and get_args(part) == (tuple[float, float],) for part in _parts(field.annotation)
        ):
            meaning += " A schedule."
        yield prefix + name, "required" if field.is_required() else json.dumps(field.default), meaning


def sections() -> Iterator[tuple[str, type[BaseModel]]]:
    yield "", Settings
    for name, field in Settings.model_fields.items():
        if section := section_of(field.annotation):
            yield name + _SEPARATORS.get(get_origin(field.annotation), "."), section


def markdown() -> str:
    lines = [_INTRO]
    for prefix, section in sections():
        lines += [f"## {prefix.split('.')[0].removesuffix('[]') or 'General'}\n", f"{section.__doc__}\n"]
        lines += ["| Setting | Default | Meaning |", "|---|---|---|"]
        lines += [f"| `{name}` | `{default}` | {meaning} |" for name, default, meaning in rows(section, prefix)]
        lines.append("")
    return "\n".join(lines)


def _parts(annotation: Any) -> Iterator[Any]:
    yield annotation
    for argument in get_args(annotation):
        yield from _parts(argument)


def _options(annotation: Any) -> tuple[Any, ...]:
    return next((get_args(part) for part in _parts(annotation) if get_origin(part) is Literal), ())


if __name__ == "__main__":
    print(markdown(), end="")
