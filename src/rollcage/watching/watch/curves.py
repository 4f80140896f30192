"""How the runs are going, drawn with the report's own charts."""

from collections.abc import Sequence

from rollcage.console.text import duration, number
from rollcage.report.charts import Series, line_chart
from rollcage.report.history import RETURN, History
from rollcage.report.learning import usual_metrics
from rollcage.report.markup import Markup, colour_key, tag
from rollcage.report.outcomes import is_self_play
from rollcage.report.page import faults_section
from rollcage.runs.diagnosis import DIAGNOSIS, Diagnosis, Finding, read_diagnosis
from rollcage.runs.folder import METRICS
from rollcage.runs.stats import RATING_METRIC
from rollcage.settings.algorithms import ALGORITHMS
from rollcage.watching.watch.stamps import is_filled

_SELF_PLAY = "In self-play the opponent learns too, so the return stays level while both improve."
_RATED = "It is rated against its own past, with random play at 0. A lead of 200 takes three quarters of the points."
_SMALL = 150
_LARGE = 240  # pixels high


def progress(runs: Sequence[History], shown: History) -> dict[str, Markup]:
    """Each element, by its id. The charts compare the runs, and the rest is about the one `shown`."""
    diagnosis = read_diagnosis(shown.path) or Diagnosis()
    others = [run for run in runs if run is not shown]
    colours = {run: f"c{place}" for place, run in enumerate(runs)}
    drawn = {run: colours[run] for run in (shown, *others)}
    legend = (
        tag("p", [colour_key(run.name, colour) for run, colour in colours.items()], class_="legend") if others else None
    )
    is_flat = is_self_play(shown, checkpoint=None)
    is_rated = is_flat and RATING_METRIC in shown.columns
    curve = (
        _chart(drawn, RATING_METRIC, "Rating", 0)
        if is_rated
        else _chart(drawn, RETURN, "Return", diagnosis.random_return)
    )
    small = [name for name in _small_charts(list(drawn)) if not (is_rated and name == RATING_METRIC)]
    return {
        "standing": tag(
            "div",
            _figures(shown, diagnosis),
            _damage(shown) or curve or _why_no_curve(shown),
            legend,
            tag("p", _RATED if is_rated else _SELF_PLAY, class_="note") if is_flat else None,
            _findings(diagnosis.findings) if read_diagnosis(shown.path) else _unreadable_findings(shown),
        ),
        "details": tag("div", [_chart(drawn, name, name, is_small=True) for name in small], class_="details"),
        "faults": faults_section([shown]),
    }


def problem_in_place(problem: str) -> dict[str, Markup]:
    """Where the curves can't be read."""
    return {"standing": _problem(f"There are no curves. {problem}")}


def _problem(text: str) -> Markup:
    return tag("p", text, class_="problem")


def _damage(run: History) -> Markup | None:
    path = run.path / METRICS
    if run.columns or not is_filled(path):
        return None
    return _problem(f"There is no curve, because no report in {path} can be read.")


def _unreadable_findings(run: History) -> Markup | None:
    path = run.path / DIAGNOSIS
    return _problem(f"There are no findings, because {path} can't be read.") if path.exists() else None


def _why_no_curve(run: History) -> Markup | None:
    traits = ALGORITHMS.get(str(run.settings.get("algo")))
    return None if traits and not traits.plays else tag("p", "No episode has ended yet.", class_="note")


def _figures(run: History, diagnosis: Diagnosis) -> Markup:
    score = run.last(RETURN)
    total = run.settings.get("steps")
    speed = run.steps / run.seconds if run.seconds else 0
    figures = [
        ("Return in training", "–" if score is None else number(score), _random_return(diagnosis)),
        ("Steps", f"{run.steps:,.0f}", f"of {total:,}" if isinstance(total, int) else ""),
        ("Time", duration(run.seconds), f"{number(speed)} steps/s"),
    ]
    if (rating := run.last(RATING_METRIC)) is not None:
        figures.insert(0, ("Rating", f"{rating:z.0f}", "random play: 0"))
    if diagnosis.stage is not None:
        figures.append(("Stage", str(diagnosis.stage), f"of 0 to {diagnosis.stages - 1}"))
    if faults := run.faults:
        figures.append(("Faults", f"{faults:,}", "survived"))
    tiles = [tag("div", tag("small", name), tag("b", value), tag("small", more)) for name, value, more in figures]
    return tag("div", tiles, class_="figures")


def _random_return(diagnosis: Diagnosis) -> str:
    return "" if diagnosis.random_return is None else f"random play: {number(diagnosis.random_return)}"


def _chart(
    runs: dict[History, str], metric: str, title: str, baseline: float | None = None, is_small: bool = False
) -> Markup | None:
    series = [Series(run.name, colour, [curve]) for run, colour in runs.items() if len((curve := run.curve(metric)).x)]
    axis, height = ("", _SMALL) if is_small else ("steps", _LARGE)
    return line_chart(series, title, axis, height, baseline) if series else None


def _small_charts(runs: list[History]) -> list[str]:
    """The report's, and what an algorithm with a single loss has to show of its learning."""
    own = [name for run in runs for name in run.columns if name.endswith(("/loss", "/accuracy"))]
    return list(dict.fromkeys([*usual_metrics(runs), *own]))


def _findings(findings: Sequence[Finding]) -> Markup | None:
    items = []
    for finding in findings:
        headline, *rest = finding.message.split("\n")
        items.append(
            tag("li", headline, [tag("small", line.strip()) for line in rest], class_=f"level-{finding.level}")
        )
    return tag("ul", items, class_="findings") if items else None
