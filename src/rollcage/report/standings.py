"""The parts of the page that show a ranking: its answer, its table, and the runs that it leaves out."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean, median
from typing import Any

from rollcage.console.text import counted, duration, number
from rollcage.report.answer import Conclusion
from rollcage.report.groups import Group
from rollcage.report.history import SUCCESS
from rollcage.report.markup import ABSENT, Markup, colour_key, run_list, section, table, tag
from rollcage.report.outcomes import Outcome
from rollcage.report.ranking import Ranking
from rollcage.report.statistics import FEWEST_FOR_INTERVAL, median_interval
from rollcage.runs.stages import STAGE
from rollcage.runs.stored_sweep import DONE, FAILED

_INTERVAL = "Median (95% interval)"


def standings(ranking: Ranking, conclusion: Conclusion, colours: Mapping[Group, str]) -> Markup:
    content = [tag("h2", conclusion.headline), tag("ul", [tag("li", sentence) for sentence in conclusion.details])]
    cells = [_group_cells(ranking, group, colours[group]) for group in ranking.groups]
    content.append(_table_of("Ranking", cells))
    if any(1 < len(group.scores) < FEWEST_FOR_INTERVAL for group in ranking.ranked):
        content.append(tag("p", f"A 95% interval needs {FEWEST_FOR_INTERVAL} finished seeds.", class_="note"))
    return tag("section", content, class_="answer")


def _group_cells(ranking: Ranking, group: Group, colour: str) -> dict[str, Any]:
    is_ranked = group in ranking.ranked
    scores = list(group.scores.values()) if is_ranked else []
    place = f"{ranking.ranked.index(group) + 1}. " if is_ranked else ""
    interval = median_interval(scores)
    success, stage, steps, seconds = map(group.mean, (SUCCESS, STAGE, "steps", "seconds"))
    finished = sum(run.status == DONE for run in group.runs)
    return {
        "Setting": [colour_key(place + group.label, colour), [_mark(mark) for mark in group.marks]],
        f"Mean final {ranking.measure.title}": tag("b", number(fmean(scores))) if scores else "not ranked",
        "Seeds": finished if finished == len(group.runs) else f"{finished} of {len(group.runs)}",
        "Lowest to highest": _span(min(scores), max(scores)) if len(scores) > 1 else None,
        _INTERVAL: f"{number(median(scores))} ({_span(*interval)})" if interval else None,
        "Success": None if success is None else f"{success:.0%}",
        "Stage": None if stage is None else number(stage),
        "Steps": None if steps is None else f"{steps:,.0f}",
        "Time": None if seconds is None else duration(seconds),
    }


def left_out_section(runs: Sequence[Outcome]) -> Markup | None:
    names = defaultdict(list)
    for run in runs:
        if run.status != DONE:
            names[run.status, run.reason].append(run.name)
    items = [
        tag("li", tag("b", f"{counted(len(each), 'run')} {status}"), tag("p", reason), run_list(each), class_=status)
        for (status, reason), each in names.items()
    ]
    return section("Not ranked", tag("ul", items, class_="findings")) if items else None


def runs_section(ranking: Ranking, colours: Mapping[Group, str]) -> Markup:
    cells = [_run_cells(group, run, colours[group]) for group in ranking.groups for run in group.runs]
    return section("Runs", _table_of("Runs", cells))


def _run_cells(group: Group, run: Outcome, colour: str) -> dict[str, Any]:
    history = run.history
    score = group.scores.get(run)
    return {
        "Run": [colour_key(run.name, colour), None if run.status == DONE else _mark(run.status)],
        f"Final {group.measure.title}": None if score is None else number(score),
        "Seed": history.settings.get("seed", run.sweep and run.sweep.seed),
        "Stage": run.stage(group.measure.metric) if STAGE in history.columns else None,
        "Steps": f"{history.steps:,.0f}",
        "Episodes": f"{history.last('episodes') or 0:,.0f}",
        "Time": duration(history.seconds),
        "Faults": _faults(run),
    }


def _faults(run: Outcome) -> int | str | None:
    """A run that left no record has no count."""
    if run.history.settings:
        return run.history.faults
    return "failed to start" if run.status == FAILED else None


def _table_of(label: str, rows: Sequence[Mapping[str, Any]]) -> Markup:
    """Without the columns that no row has a value for."""
    titles = [title for title in rows[0] if any(row[title] is not None for row in rows)]
    return table(titles, [[ABSENT if row[title] is None else row[title] for title in titles] for row in rows], label)


def _mark(text: str) -> list[Any]:
    return [" ", tag("em", text, class_="mark")]


def _span(low: float, high: float) -> str:
    return f"{number(low)} to {number(high)}"
