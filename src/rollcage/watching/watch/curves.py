"""How the runs are going, drawn with the report's own charts."""

from collections.abc import Sequence

from rollcage.console.text import duration, number
from rollcage.report.charts import Series, line_chart
from rollcage.report.history import RETURN, History
from rollcage.report.learning import COLOURS, usual_metrics
from rollcage.report.markup import Markup, colour_key, tag
from rollcage.report.page import faults_section
from rollcage.runs.diagnosis import Diagnosis, Finding, read_diagnosis


def progress(runs: Sequence[History], shown: History) -> dict[str, Markup]:
    """Each element, by its id. The charts compare the runs of one game, and the rest is about the one `shown`."""
    diagnosis = read_diagnosis(shown.path) or Diagnosis()
    others = [run for run in runs if run is not shown and run.settings.get("env") == shown.settings.get("env")]
    del others[COLOURS - 1 :]
    colours = {run: f"c{place}" for place, run in enumerate(run for run in runs if run is shown or run in others)}
    drawn = {run: colours[run] for run in (shown, *others)}
    legend = (
        tag("p", [colour_key(run.name, colour) for run, colour in colours.items()], class_="legend") if others else None
    )
    curve = _chart(drawn, RETURN, "Return", diagnosis.random_return)
    return {
        "standing": tag(
            "div",
            _figures(shown, diagnosis),
            curve or tag("p", "No episode has ended yet.", class_="note"),
            legend,
            _findings(diagnosis.findings),
        ),
        "details": tag(
            "div", [_chart(drawn, name, name, height=260) for name in usual_metrics(list(drawn))], class_="details"
        ),
        "faults": faults_section([shown]),
    }


def _figures(run: History, diagnosis: Diagnosis) -> Markup:
    score = run.last(RETURN)
    total = run.settings.get("steps")
    steps = f"{run.last('steps') or 0:,.0f}"
    figures = [
        ("Return", "–" if score is None else number(score), _random_return(diagnosis)),
        ("Steps", steps, f"of {total:,}" if isinstance(total, int) else ""),
        ("Time", duration(run.last("seconds") or 0), f"{number(run.last('steps_per_second') or 0)} steps/s"),
    ]
    if diagnosis.stage is not None:
        figures.append(("Stage", str(diagnosis.stage), f"of 0 to {diagnosis.stages - 1}"))
    if faults := run.faults:
        figures.append(("Faults", f"{faults:,}", "survived"))
    tiles = [tag("div", tag("small", name), tag("b", value), tag("small", more)) for name, value, more in figures]
    return tag("div", tiles, class_="figures")


def _random_return(diagnosis: Diagnosis) -> str:
    return "" if diagnosis.random_return is None else f"random play: {number(diagnosis.random_return)}"


def _chart(
    runs: dict[History, str], metric: str, title: str, baseline: float | None = None, height: int = 300
) -> Markup | None:
    series = [Series(run.name, colour, [curve]) for run, colour in runs.items() if len((curve := run.curve(metric)).x)]
    return line_chart(series, title, "steps" if metric == RETURN else "", height, baseline) if series else None


def _findings(findings: Sequence[Finding]) -> Markup | None:
    items = []
    for finding in findings:
        headline, *rest = finding.message.split("\n")
        items.append(tag("li", headline, [tag("small", line.strip()) for line in rest], class_=finding.level))
    return tag("ul", items, class_="findings") if items else None
