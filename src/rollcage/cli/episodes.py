"""`episodes`: summarise, list, prune or export a recording."""

import re
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from rollcage.cli.common import AsJson, command
from rollcage.console.tables import table
from rollcage.console.text import counted, number, printable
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
    as_list: Annotated[bool, Option("--list", help="A line for each episode, with its id.")] = False,
    remove: Annotated[str | None, Option(metavar="IDS", help="Delete these episodes for good, as in 3,7-9.")] = None,
    as_json: AsJson = False,
) -> None:
    """Summarise recorded episodes, or list, remove or export them."""
    with command(as_json) as output:
        if bool(export) != bool(to):
            raise InputError("--export and --to go together.\n  Give both, as in --export jsonl --to episodes.jsonl.")
        if remove is not None and (export or as_list or agent or policy):
            raise InputError("--remove goes by ids alone.\n  Find them with --list, and then give only --remove.")
        if as_list and export:
            raise InputError("--list and --export don't go together.\n  Give one at a time.")
        from rollcage.data.episodes import editing, exports, reading, summary

        recording = reading.Recording(path, agent, policy)
        if remove is not None:
            removed = editing.remove_episodes(recording.path, _read_ids(remove))
            output.text(f"Removed {counted(len(removed), 'episode')} from {path}")
            output.json({"removed": removed})
        elif as_list:
            listed = summary.list_episodes(recording)
            output.text(_episodes_table(listed))
            output.json({"episodes": listed})
        elif export and to:
            export = export.lower()
            count = exports.export(recording, export, Path(to))
            output.text(f"Wrote {count:,} episodes to {to}")
            output.json({"episodes": count, "export": export, "to": to})
        else:
            found = summary.summarise(recording)
            output.text(_describe(found))
            output.json(found)


def _read_ids(text: str) -> list[range]:
    spans = []
    for part in text.split(","):
        found = re.fullmatch(r"\s*([0-9]{1,18})(?:-([0-9]{1,18}))?\s*", part)
        if not found or not (span := range(int(found[1]), int(found[2] or found[1]) + 1)):
            raise InputError(f"Can't read --remove {text}.\n  Give ids from --list, as in --remove 3,7-9.")
        spans.append(span)
    return spans


def _episodes_table(listed: list[dict[str, Any]]) -> str:
    keys = ("id", "match", "agent", "policy", "return", "steps", "ending")
    rows = [[number(each[key]) if key == "return" else printable(str(each[key])) for key in keys] for each in listed]
    return table([keys, *rows], right=(0, 1, 4, 5))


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
