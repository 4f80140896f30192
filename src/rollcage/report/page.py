"""The page, section by section."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from importlib import resources
from typing import Any

from rollcage import __version__
from rollcage.console.text import counted, number
from rollcage.report.answer import Conclusion
from rollcage.report.charts import MARKED_EVENTS, timeline
from rollcage.report.findings import gather_findings
from rollcage.report.groups import Group
from rollcage.report.history import History, time_shares
from rollcage.report.learning import COLOURS, learning_section
from rollcage.report.markup import ABSENT, Markup, colour_key, run_list, section, table, tag
from rollcage.report.ranking import Ranking
from rollcage.report.standings import left_out_section, runs_section, standings
from rollcage.runs.diagnosis import Finding
from rollcage.runs.stored_sweep import FAILED
from rollcage.spaces.spec import name_some

GENERATOR = "Rollcage report"
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_MOST_COLUMNS = 4
_MOST_MESSAGES = 30
_LONGEST_TEXT = 4000
_TIME_NAMES = {
    "game": "The game",
    "acting": "Choosing actions",
    "learning": "Learning",
    "other": "The rest",
}


def page(rankings: Mapping[Ranking, Conclusion], metrics: Sequence[str]) -> str:
    title = name_some(dict.fromkeys(ranking.title for ranking in rankings), 3)
    overview = None
    if len(rankings) > 1:
        links = [
            tag("li", tag("a", ranking.title, href=f"#part-{index}"), f": {conclusion.headline}")
            for index, (ranking, conclusion) in enumerate(rankings.items())
        ]
        overview = tag("nav", tag("ul", links))
    parts = [
        tag("article", _sections(ranking, conclusion, metrics), id=f"part-{index}")
        for index, (ranking, conclusion) in enumerate(rankings.items())
    ]
    return document(title, overview, tag("main", parts))


def document(title: str, *body: Any) -> Markup:
    """One that loads nothing, and runs nothing."""
    return Markup("<!doctype html>\n") + tag("html", _head(title), tag("body", body), lang="en")


def _sections(ranking: Ranking, conclusion: Conclusion, metrics: Sequence[str]) -> list[Markup | None]:
    groups = ranking.groups
    histories = [run.history for run in ranking.runs]
    colours = {group: f"c{min(place, COLOURS)}" for place, group in enumerate(groups)}
    failures = sum(run.status == FAILED for run in ranking.runs)
    steps = sum(run.steps for run in histories)
    totals = [counted(len(histories), "run"), counted(len(groups), "setting"), f"{steps:,.0f} steps"]
    return [
        tag("header", tag("h1", ranking.title), tag("p", " · ".join(totals))),
        standings(ranking, conclusion, colours),
        left_out_section(ranking.runs),
        _findings(gather_findings(ranking.runs)),
        learning_section(ranking, colours, metrics),
        _settings(groups, colours),
        _time(groups, colours),
        faults_section(histories, failures) if failures or any(run.settings for run in histories) else None,
        runs_section(ranking, colours),
    ]


def _head(title: str) -> Markup:
    style = resources.files(__package__).joinpath("style.css").read_text("utf-8")
    return tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="generator", content=f"{GENERATOR} {__version__}"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"{title}: {GENERATOR}"),
        tag("style", Markup(style)),
    )


def _findings(findings: Mapping[Finding, list[str]]) -> Markup | None:
    items = []
    for finding, names in findings.items():
        problem, *rest = (line.strip() for line in finding.message.split("\n"))
        if finding.name and len(rest) == 2:
            seen = f"Seen in {names[0]}: " if len(names) > 1 else "Seen: "
            lines = [tag("p", tag("span", seen), rest[0]), tag("p", tag("span", "Try: "), rest[1])]
        else:
            lines = [tag("p", line) for line in rest]
        items.append(tag("li", tag("b", problem), lines, run_list(names), class_=f"level-{finding.level}"))
    return section("Findings", tag("ul", items, class_="findings")) if items else None


def _settings(groups: Sequence[Group], colours: Mapping[Group, str]) -> Markup | None:
    groups = [group for group in groups if any(run.history.settings for run in group.runs)]
    if not groups or not (keys := list(groups[0].differences)):
        return None
    cells = [[tag("code", group.differences[key][:200]) for key in keys] for group in groups]
    if len(keys) > max(len(groups), _MOST_COLUMNS):  # the longer side runs down the page
        titles = ["Name", *(group.label for group in groups)]
        rows = [[key, *row] for key, *row in zip(keys, *cells, strict=True)]
    else:
        titles = ["Setting", *keys]
        rows = [[colour_key(group.label, colours[group]), *row] for group, row in zip(groups, cells, strict=True)]
    return section("Settings that differ", tag("div", table(titles, rows, "Settings that differ"), class_="narrow"))


def _time(groups: Sequence[Group], colours: Mapping[Group, str]) -> Markup | None:
    rows = []
    for group in groups:
        histories = [run.history for run in group.runs]
        if shares := time_shares(histories):
            seconds = sum(run.seconds for run in histories)
            speed = number(sum(run.steps for run in histories) / seconds) if seconds else ABSENT
            rows.append(
                [colour_key(group.label, colours[group]), *(f"{shares[part]:.0%}" for part in _TIME_NAMES), speed]
            )
    titles = ["Setting", *_TIME_NAMES.values(), "Steps a second"]
    return section("Where the time went", table(titles, rows, "Where the time went")) if rows else None


def faults_section(runs: Sequence[History], failures: int = 0) -> Markup:
    """`failures` is how many of the runs ended in an error."""
    content = []
    if failures:
        content.append(tag("p", f"{counted(failures, 'run')} failed. The errors are under “Not ranked”."))
    elif not any(run.faults for run in runs):
        content.append(tag("p", "No game crashed or hung."))
    if eventful := [run for run in runs if any(map(run.named, MARKED_EVENTS))]:
        keys = [colour_key(name, kind) for name, kind in MARKED_EVENTS.items()]
        content.append(tag("p", keys, class_="legend"))
        content.append(timeline(eventful))
    messages = _messages(runs, "fault") + _messages(runs, "warning")
    content += messages[:_MOST_MESSAGES]
    hidden = len(messages) - _MOST_MESSAGES
    if hidden > 0:
        content.append(tag("p", f"{hidden:,} more messages are in events.jsonl.", class_="note"))
    return section("Faults", content)


def _messages(runs: Sequence[History], kind: str) -> list[Markup]:
    """Those of one kind of event, the most frequent first. Ones that differ only in numbers or addresses are one."""
    occurrences = defaultdict(list)
    for run in runs:
        for event in run.named(kind):
            message = str(event.get("message"))[:_LONGEST_TEXT]
            occurrences[re.sub(r"0x[\da-fA-F]+|-?\d[\d.,]*", "", message)].append((run, event))
    return [_message(kind, each) for each in sorted(occurrences.values(), key=len, reverse=True)]


def _message(kind: str, occurrences: list[tuple[History, dict[str, Any]]]) -> Markup:
    first_run, first = occurrences[0]
    place = f"{first_run.name}, step {first['steps']:,}"
    if where := first.get("where"):
        place += f", {where}"
    parts = [
        tag("summary", tag("b", counted(len(occurrences), kind)), " ", str(first.get("message"))[:_LONGEST_TEXT]),
        tag("p", f"First: {place}."),
        run_list(list(dict.fromkeys(run.name for run, _ in occurrences))),
    ]
    if trace := first.get("traceback"):
        parts.append(tag("pre", str(trace)[-_LONGEST_TEXT:], class_="trace"))
    return tag("details", parts, class_="message")
