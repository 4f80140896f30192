"""The page, section by section."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from importlib import resources
from statistics import fmean
from typing import Any

from rollcage import __version__
from rollcage.console.text import counted, duration, number
from rollcage.report.charts import MARKED_EVENTS, Series, line_chart, timeline
from rollcage.report.groups import ABSENT, Group
from rollcage.report.history import RETURN, History, MetricCurve, time_shares
from rollcage.report.markup import Markup, colour_key, section, table, tag
from rollcage.runs.diagnosis import read_diagnosis
from rollcage.spaces.spec import name_some

GENERATOR = "Rollcage report"
COLOURS = 8  # and so the most groups in a chart
_MOST_MESSAGES = 30
_LONGEST_TEXT = 4000
_MOST_DETAILS = 9
_NARROWEST_LABELLED = 0.06  # of a bar
_DETAILS = (
    "curriculum/stage",
    "eval/mean_return",
    "eval/score",
    "return/policy/*",
    "mean_length",
    "*/entropy",
    "*/explained_variance",
    "*/validation_loss",
)
_TIME_NAMES = {
    "game": "the game",
    "acting": "choosing actions",
    "learning": "learning",
    "other": "starting, saving, the rest",
}
_METHOD = (
    "Returns are means over the last 100 matches. Over seeds, the thick line is their interquartile mean (the plain "
    "mean, below four seeds), the band its 95% bootstrap interval, and each thin line one seed. With under five seeds "
    "the interval is too narrow."
)


def page(groups: Sequence[Group], findings: Mapping[str, list[str]], metrics: Sequence[str]) -> str:
    runs = [run for group in groups for run in group.runs]
    by_game = defaultdict(list)
    for group in groups:
        by_game[group.game].append(group)
    colours = {group: f"c{min(place, COLOURS)}" for ranked in by_game.values() for place, group in enumerate(ranked)}
    title = name_some(by_game, 3)
    steps = sum(run.steps for run in runs)
    totals = [counted(len(runs), "run"), counted(len(groups), "setting"), f"{steps:,.0f} steps"]
    body = [
        tag("header", tag("h1", title), tag("p", " · ".join(totals))),
        _findings(findings),
        [_learning(game if len(by_game) > 1 else "", each, colours, metrics) for game, each in by_game.items()],
        _settings(groups, colours),
        _time(groups, colours),
        faults_section(runs),
        _runs(groups, colours),
    ]
    return Markup("<!doctype html>\n") + tag("html", _head(title), tag("body", body), lang="en")


def _head(title: str) -> Markup:
    style = resources.files(__package__).joinpath("style.css").read_text("utf-8")
    return tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="generator", content=f"{GENERATOR} {__version__}"),
        tag("meta", http_equiv="Content-Security-Policy", content="default-src 'none'; style-src 'unsafe-inline'"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"{title}: {GENERATOR}"),
        tag("style", Markup(style)),
    )


def _findings(findings: Mapping[str, list[str]]) -> Markup | None:
    items = [tag("li", text, tag("small", name_some(names))) for text, names in findings.items()]
    return section("Findings", tag("ul", items, class_="findings")) if items else None


def _learning(game: str, groups: list[Group], colours: Mapping[Group, str], metrics: Sequence[str]) -> Markup:
    by_steps = _chart(groups, colours, RETURN, "Return by steps")
    by_time = _chart(groups, colours, RETURN, "Return by time", by="seconds")
    rows = [_scores_row(group, colours[group]) for group in groups]
    details = [_chart(groups, colours, name, name, height=260) for name in _detail_metrics(groups, metrics)]
    note = _METHOD
    if len(groups) > COLOURS:
        note += f" The charts show the best {COLOURS} settings."
    return section(
        f"Learning: {game}" if game else "Learning",
        tag("div", by_steps, by_time, class_="pair"),
        table(["Settings", "Seeds", "Final return", "95% interval", "Steps", "Time"], rows),
        tag("p", note, class_="note"),
        tag("div", details, class_="details"),
    )


def _chart(
    groups: list[Group], colours: Mapping[Group, str], metric: str, title: str, by: str = "steps", height: int = 300
) -> Markup | None:
    unit = 1
    x_title = by
    if by == "seconds":
        longest = max(run.seconds for group in groups for run in group.runs)
        unit, x_title = _time_unit(longest)
    series = []
    for group in groups[:COLOURS]:
        curves = [run.curve(metric, by) for run in group.runs]
        scaled = [MetricCurve(curve.x / unit, curve.y) for curve in curves if len(curve.x)]
        if scaled:
            series.append(Series(group.label, colours[group], scaled))
    baseline = _random_return(groups) if metric == RETURN else None
    return line_chart(series, title, x_title, height, baseline) if series else None


def _random_return(groups: list[Group]) -> float | None:
    diagnoses = [read_diagnosis(run.path) for group in groups for run in group.runs]
    known = [each.random_return for each in diagnoses if each and each.random_return is not None]
    return fmean(known) if known else None


def _scores_row(group: Group, colour: str) -> list[Any]:
    interval = " to ".join(map(number, group.interval)) if group.interval else ABSENT
    steps = fmean(run.steps for run in group.runs)
    seconds = fmean(run.seconds for run in group.runs)
    score = tag("b", _score(group.final_return))
    return [colour_key(group.label, colour), len(group.runs), score, interval, f"{steps:,.0f}", duration(seconds)]


def _detail_metrics(groups: list[Group], asked_for: Sequence[str]) -> list[str]:
    """What gets a small chart: the metrics that were asked for, then the usual ones that vary."""
    usual = usual_metrics([run for group in groups for run in group.runs])
    return [name for name in dict.fromkeys([*asked_for, *usual]) if name != RETURN]


def usual_metrics(runs: Sequence[History]) -> list[str]:
    known = dict.fromkeys(name for run in runs for name in run.columns)
    usual = [name for pattern in _DETAILS for name in known if fnmatchcase(name, pattern)]
    varying = [name for name in usual if len({value for run in runs for value in run.curve(name).y}) > 1]
    return varying[:_MOST_DETAILS]


def _settings(groups: Sequence[Group], colours: Mapping[Group, str]) -> Markup | None:
    keys = list(groups[0].differences)
    if not keys:
        return None
    labels = [colour_key(group.label, colours[group]) for group in groups]
    cells = [[tag("code", group.differences[key][:200]) for key in keys] for group in groups]
    if len(keys) > len(groups):  # the longer side runs down the page
        titles = ["", *labels]
        rows = [[key, *row] for key, *row in zip(keys, *cells, strict=True)]
    else:
        titles = ["", *keys]
        rows = [[label, *row] for label, row in zip(labels, cells, strict=True)]
    return section("Settings that differ", tag("div", table(titles, rows), class_="narrow"))


def _time(groups: Sequence[Group], colours: Mapping[Group, str]) -> Markup | None:
    rows = []
    for group in groups:
        if shares := time_shares(group.runs):
            steps = sum(run.steps for run in group.runs)
            seconds = sum(run.seconds for run in group.runs)
            speed = number(steps / seconds) if seconds else ABSENT
            rows.append([colour_key(group.label, colours[group]), _time_bar(shares), speed])
    legend = tag("p", [colour_key(text, part) for part, text in _TIME_NAMES.items()], class_="legend")
    return section("Where the time went", table(["", legend, "Steps a second"], rows)) if rows else None


def _time_bar(shares: Mapping[str, float]) -> Markup:
    spans = []
    for part, share in shares.items():
        label = f"{share:.0%}" if share > _NARROWEST_LABELLED else ""
        spans.append(tag("span", label, class_=part, style=f"width:{share:.2%}", title=f"{share:.1%}"))
    return tag("div", spans, class_="bar")


def faults_section(runs: Sequence[History]) -> Markup:
    content = []
    if not any(run.named("fault") for run in runs):
        content.append(tag("p", "No game crashed or hung."))
    if eventful := [run for run in runs if any(map(run.named, MARKED_EVENTS))]:
        keys = [
            colour_key("fault", "fault"),
            colour_key("discarded update", "discarded"),
            colour_key("resumed", "resume"),
        ]
        content.append(tag("p", keys, class_="legend"))
        content.append(timeline(eventful))
    messages = _messages(runs, "fault") + _messages(runs, "warning")
    content += messages[:_MOST_MESSAGES]
    hidden = len(messages) - _MOST_MESSAGES
    if hidden > 0:
        content.append(tag("p", f"{hidden:,} more messages are in events.jsonl.", class_="note"))
    return section("Faults", content)


def _messages(runs: Sequence[History], kind: str) -> list[Markup]:
    """Each different message of one kind of event, the most frequent first."""
    occurrences = defaultdict(list)
    for run in runs:
        for event in run.named(kind):
            message = str(event.get("message"))[:_LONGEST_TEXT]
            occurrences[message].append((run, event))
    ranked = sorted(occurrences, key=lambda message: -len(occurrences[message]))
    return [_message(kind, message, occurrences[message]) for message in ranked]


def _message(kind: str, message: str, occurrences: list[tuple[History, dict[str, Any]]]) -> Markup:
    first_run, first = occurrences[0]
    names = dict.fromkeys(run.name for run, _ in occurrences)
    place = f"{first_run.name}, step {first['steps']:,}"
    if where := first.get("where"):
        place += f", {where}"
    parts = [
        tag("summary", tag("b", counted(len(occurrences), kind)), " ", message),
        tag("p", f"In {name_some(names)}. First: {place}."),
    ]
    if trace := first.get("traceback"):
        parts.append(tag("pre", str(trace)[-_LONGEST_TEXT:]))
    return tag("details", parts)


def _runs(groups: Sequence[Group], colours: Mapping[Group, str]) -> Markup:
    rows = [_run_row(run, colours[group]) for group in groups for run in group.runs]
    return section("Runs", table(["Run", "Seed", "Final return", "Steps", "Episodes", "Time", "Faults"], rows))


def _run_row(run: History, colour: str) -> list[Any]:
    return [
        colour_key(run.name, colour),
        str(run.settings.get("seed", ABSENT)),
        _score(run.last(RETURN)),
        f"{run.steps:,.0f}",
        f"{run.last('episodes') or 0:,.0f}",
        duration(run.seconds),
        run.faults,
    ]


def _score(value: float | None) -> str:
    return ABSENT if value is None else number(value)


def _time_unit(longest: float) -> tuple[int, str]:
    """The seconds in a unit that suits this many, and its name."""
    if longest > 3 * 3600:
        return 3600, "hours"
    if longest > 3 * 60:
        return 60, "minutes"
    return 1, "seconds"
