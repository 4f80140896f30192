"""The settings reference, generated from the types: `python -m rollcage.settings.reference`."""

import ast
import inspect
import itertools
import json
from collections.abc import Iterator
from typing import Any, NamedTuple, get_args, get_origin

from pydantic import BaseModel

from rollcage.settings import limits
from rollcage.settings.base import parts_of, words_of
from rollcage.settings.hints import ours_for
from rollcage.settings.loading import is_section, section_of
from rollcage.settings.tree import Settings

_SEPARATORS: dict[Any, str] = {dict: ".NAME.", list: "[]."}
_INTRO = """# Settings

The same names serve a YAML file, `--set ppo.lr=1e-3` and Python keywords (`ppo={"lr": 1e-3}`). Flags win over `--set`,
and `--set` over the file. An unknown key is refused, and so is one that the chosen algorithm wouldn't read. A default
of `null` is often chosen for your game. `make docs` generates this page from the source.

## Schedules

| Schedule | Meaning |
|---|---|
| `0.5` | Constant |
| `{start: 1, end: 0}` | A straight line over the whole run |
| `{start: 1, 10%: 0.2, end: 0}` | The same, with points between |
| `[[0, 1], [1_000_000, 0]]` | Straight lines between `[step, value]` points, and flat beyond them |

The whole run ends at `steps` or at `stop.seconds`, whichever comes first. Resuming for longer redraws the line.
"""
_LIMITS = f"""## Limits

A file is UTF-8, or UTF-16 with a byte order mark.

Settings may come to {limits.MAX_BYTES:,} bytes and {limits.MAX_VALUES:,} values, nested {limits.MAX_DEPTH} deep, \
as a file and as the run's `config.yaml`.
An alias or a merge key counts in full each time it is used, and each dot in a setting's name is a level. With every
value under its whole dotted name, they may come to {limits.MAX_FLATTENED:,} characters. A number may have \
{limits.MAX_DIGITS:,} digits, and an
RLlib or ML-Agents file {limits.MAX_FOREIGN_KEYS:,} keys. A sweep's largest point, times its number of points, \
may come to \
{limits.MAX_SWEEP_VALUES:,} values and
{limits.MAX_FLATTENED:,} characters.
"""


class SettingRow(NamedTuple):
    """One setting, as the reference lists it."""

    name: str
    default: str
    meaning: str


def rows(section: type[BaseModel], prefix: str = "") -> Iterator[SettingRow]:
    """The settings that are directly in a section."""
    meanings = _meanings(section)
    for name, field in section.model_fields.items():
        if is_section(field.annotation):
            continue
        meaning = meanings.get(name, "")
        if options := words_of(field.annotation):
            meaning += f" One of {', '.join(f'`{option}`' for option in options)}."
        if _is_schedule(field.annotation):
            meaning += " A schedule."
        default = "required" if field.is_required() else json.dumps(field.default)
        yield SettingRow(prefix + name, default, meaning)


def _meanings(section: type[BaseModel]) -> dict[str, str]:
    """The docstring under each field. Pydantic could read them, but would do so at the start of every command."""
    meanings = {}
    for kind in reversed(section.__mro__[: section.__mro__.index(BaseModel)]):
        [definition] = ast.parse(inspect.getsource(kind)).body
        assert isinstance(definition, ast.ClassDef)
        for statements in itertools.pairwise(definition.body):
            match statements:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    meanings[name] = " ".join(text.split())
    return meanings


def _is_schedule(annotation: Any) -> bool:
    return any(get_origin(part) is list and get_args(part) == (tuple[float, float],) for part in parts_of(annotation))


def sections() -> Iterator[tuple[str, type[BaseModel]]]:
    """Each section, with the prefix of its settings' names."""
    yield "", Settings
    for name, field in Settings.model_fields.items():
        if section := section_of(field.annotation):
            yield name + _SEPARATORS.get(get_origin(field.annotation), "."), section


def search(words: str) -> list[SettingRow]:
    """Those that another library calls so; then those with the words in their name; then in their meaning."""
    every = {row.name: row for prefix, section in sections() for row in rows(section, prefix)}
    wanted = _spelled_alike(words).split()

    def holds(text: str) -> bool:
        return all(word in _spelled_alike(text) for word in wanted)

    names = ours_for(words.strip(), every)
    names += [name for name in every if holds(name)]
    names += [name for name, row in every.items() if holds(f"{name} {row.meaning}")]
    return [every[name] for name in dict.fromkeys(names)]


def _spelled_alike(text: str) -> str:
    return text.lower().replace("iz", "is")


def markdown() -> str:
    lines = [_INTRO]
    for prefix, section in sections():
        title = prefix.split(".")[0].removesuffix("[]") or "General"
        lines += [f"## {title}\n", f"{section.__doc__}\n"]
        lines += ["| Setting | Default | Meaning |", "|---|---|---|"]
        lines += [f"| `{row.name}` | `{row.default}` | {row.meaning} |" for row in rows(section, prefix)]
        lines.append("")
    return "\n".join([*lines, _LIMITS])


if __name__ == "__main__":
    print(markdown(), end="")
