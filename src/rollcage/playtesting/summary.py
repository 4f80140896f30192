"""A playtest in words, for the console and the report."""

from pathlib import Path

from rollcage.console.tables import table
from rollcage.console.text import counted, quoted
from rollcage.playtesting.results import Bug, Playtest

_NAMES = {
    "crash": "Crash",
    "hang": "Hang",
    "bad_value": "Bad value",
    "not_repeatable": "Play that doesn't repeat",
    "soft_lock": "Soft lock",
    "unwinnable": "No way to win",
    "reward_loop": "Reward loop",
}
_MOST_LEVELS = 20


def headline(results: Playtest) -> str:
    if not results.bugs:
        return "No bug was found"
    new = f", {sum(bool(bug.is_new) for bug in results.bugs)} of them new" if results.changes else ""
    return f"{counted(len(results.bugs), 'bug')}{new}"


def title_of(bug: Bug) -> str:
    where = "" if bug.level is None else f" in level {bug.level}"
    return f"{_NAMES[bug.kind]}{where}{' (new)' if bug.is_new else ''}"


def describe(results: Playtest) -> str:
    lines = [f"{headline(results)} in {results.steps:,} steps."]
    for bug in results.bugs:
        lines += ["", f"{title_of(bug)}: {bug.message}"]
        if bug.replay:
            path = quoted(Path(results.report).parent / bug.replay)
            lines.append(f"  To see it, in {counted(bug.steps or 0, 'step')}: rollcage replay {path}")
    if changes := results.changes:
        lines += ["", *(f"Mended: {title_of(bug)}" for bug in changes.mended)]
        lines += [f"Not found again, nor shown to be mended: {title_of(bug)}" for bug in changes.untried]
        lines += [f"Level {name}: {change}" for name, change in list(changes.levels.items())[:_MOST_LEVELS]]
    judged = {name: level for name, level in results.levels.items() if level.difficulty is not None}
    if len(judged) > _MOST_LEVELS:
        lines += ["", f"{sum(level.won for level in judged.values())} of {len(judged)} levels were won."]
    elif judged:
        rows = [["Level", "Shortest win", "Difficulty"]]
        rows += [
            [name, f"{each.shortest_win:,}", f"{each.difficulty:,.0f}"] if each.won else [name, "not won", ""]
            for name, each in judged.items()
        ]
        lines += ["", table(rows, right=range(1, 3))]
    return "\n".join([*lines, "", *(f"Note: {note}" for note in results.notes), f"Report: {results.report}"])
