"""`episodes`: summarise a recording, or export it."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from rollcage.cli.common import AsJson, command
from rollcage.console.tables import table
from rollcage.console.text import counted, number
from rollcage.errors import InputError

_MOST_ROWS = 32  # of agents, or of policies


def episodes(
    path: Annotated[str, Argument(metavar="PATH", help="A recorded run, or the folder of `eval --record`.")],
    export: Annotated[str | None, Option(metavar="minari|jsonl", help="Write the episodes in this format.")] = None,
    to: Annotated[str | None, Option(metavar="DEST", help="The new folder (minari) or file (jsonl).")] = None,
    agent: Annotated[list[str] | None, Option(metavar="NAME", help="Only this agent or pattern; repeatable.")] = None,
    policy: Annotated[
        list[str] | None, Option(metavar="NAME", help="Only what this policy played; repeatable.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Summarise recorded episodes, or export them."""
    with command(as_json) as output:
        if bool(export) != bool(to):
            raise InputError("--export and --to go together.\n  Give both, as in --export jsonl --to episodes.jsonl.")
        from rollcage.data.episodes import exports, reading, summary

        recording = reading.Recording(path, agent, policy)
        if export and to:
            export = export.lower()
            count = exports.export(recording, export, Path(to))
            output.text(f"Wrote {count:,} episodes to {to}")
            output.json({"episodes": count, "export": export, "to": to})
        else:
            found = summary.summarise(recording)
            output.text(_describe(found))
            output.json(found)


def _describe(found: dict[str, Any]) -> str:
    endings = ", ".join(f"{count:,} {ending}" for ending, count in found["endings"].items())
    size = f"{found['bytes'] / 1e6:,.2f} MB in {counted(found['files'], 'file')}"
    rows = _scores_table(found)
    scores = table(rows, right=range(1, len(rows[0])))
    return "\n".join([scores, "", f"Endings: {endings}", f"Spaces: {found['spaces']}", f"Size: {size}"])


def _scores_table(found: dict[str, Any]) -> list[list[str]]:
    rows = {"all": found}
    for kind in ("agent", "policy"):
        groups = found[f"by_{kind}"]
        if 1 < len(groups) <= _MOST_ROWS:
            rows |= {f"{kind} {name}": scores for name, scores in groups.items()}
    keys = ("episodes", "steps", "mean_return", "min_return", "max_return", "mean_length")
    header = ["", *(key.replace("_", " ") for key in keys)]
    return [header, *([name, *(_cell(scores[key]) for key in keys)] for name, scores in rows.items())]


def _cell(value: float | None) -> str:
    return "-" if value is None else number(value)
