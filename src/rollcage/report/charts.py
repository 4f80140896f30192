"""Learning curves and the fault timeline, as inline SVG. Colours come from the page's style sheet.

Places across a chart are percentages, and only its lines are stretched to fit, so text keeps its size at any width.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from rollcage.console.text import number
from rollcage.report.history import History, MetricCurve
from rollcage.report.markup import Markup, tag
from rollcage.report.statistics import combine

_UNITS = 1000  # across a chart's lines
_TOP = 10
_BOTTOM = 38
_MOST_POINTS = 400  # in one line
_MOST_THIN_LINES = 60
_PIXELS_PER_Y_TICK = 32
# The events that the timeline marks, with the class of each one's mark.
MARKED_EVENTS = {"fault": "fault", "discarded update": "discarded", "resume": "resume"}


@dataclass(frozen=True)
class Series:
    """The curves of one group of runs, drawn in one colour. There is one for each run, and none is empty."""

    label: str
    colour: str  # a class
    curves: list[MetricCurve]
    unfinished: list[MetricCurve] = field(default_factory=list)  # dashed, and no part of the mean


class Tick(NamedTuple):
    """A labelled place on an axis."""

    place: float
    label: str


class Axis:
    """Takes values to places on a chart."""

    def __init__(self, low: float, high: float, start: float, end: float) -> None:
        if high - low <= 1e-9 * max(abs(low), abs(high), 1e-100):
            margin = abs(low) / 10 or 1
            low -= margin
            high += margin
        self.low = low
        self.high = high
        self.start = start
        self.end = end

    def __call__(self, value: np.ndarray | float) -> np.ndarray:
        return self.start + (np.asarray(value) - self.low) / (self.high - self.low) * (self.end - self.start)

    def ticks(self, gaps: int = 6, whole: bool = False) -> list[Tick]:
        """At round values, with at most this many gaps between them."""
        rough = max((self.high - self.low) / gaps, whole)
        unit = 10.0 ** math.floor(math.log10(rough))
        factors = (1, 2, 5, 10) if whole and unit == 1 else (1, 2, 2.5, 5, 10)
        step = next(unit * factor for factor in factors if unit * factor >= rough)
        first = math.ceil(self.low / step)
        last = math.floor(self.high / step)
        values = [index * step for index in range(first, last + 1)]
        return [Tick(float(self(value)), _tick_label(value, step)) for value in values]


def _tick_label(value: float, step: float) -> str:
    if not value:
        return "0"
    for scale, suffix in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if step >= scale:
            return f"{value / scale:.10g}{suffix}"
    return f"{value:.10g}"


def line_chart(
    series: Sequence[Series], title: str, x_title: str, height: int = 300, baseline: float | None = None
) -> Markup:
    """Each series is its mean, a band from its lowest run to its highest, and a thin line for each run.

    `height` is in pixels, and `baseline` is random play.
    """
    curves = [curve for each in series for curve in (*each.curves, *each.unfinished)]
    values = np.concatenate([*(curve.y for curve in curves), [] if baseline is None else [baseline]])
    margin = np.ptp(values) / 25
    across = Axis(0, max(curve.x.max() for curve in curves) or 1, 0, _UNITS)
    up = Axis(values.min() - margin, values.max() + margin, height - _BOTTOM, _TOP)

    def points(x: np.ndarray, y: np.ndarray) -> str:
        count = max(2, min(len(x), _MOST_POINTS))
        kept = np.linspace(0, len(x) - 1, count).round().astype(int)
        return " ".join(f"{a:.0f},{b:.1f}" for a, b in zip(across(x[kept]), up(y[kept]), strict=True))

    grid = []
    gaps = max(4, (height - _BOTTOM) // _PIXELS_PER_Y_TICK)
    for tick in up.ticks(gaps, whole=bool((values == values.round()).all())):
        grid.append(tag("line", x2="100%", y1=tick.place, y2=tick.place))
        grid.append(tag("text", tick.label, x=-6, y=tick.place + 4, class_="y"))
    if baseline is not None:
        y = float(up(baseline))
        grid.append(tag("line", x2="100%", y1=y, y2=y, class_="baseline"))
        grid.append(tag("text", "random play", x="100%", y=y - 5 if y > _TOP + 20 else y + 14, class_="y"))
    with_runs = len(curves) <= _MOST_THIN_LINES
    drawn = [_draw(each, points, with_runs) for each in reversed(series)]  # the best on top
    lines = tag("svg", drawn, viewBox=f"0 0 {_UNITS} {height}", preserveAspectRatio="none")
    labels = _x_labels(across, height, x_title, gaps=min(5, gaps))  # a low chart is narrow too
    picture = tag("svg", grid, labels, lines, height=height, role="img", aria_label=_in_words(title, series))
    return tag("figure", tag("figcaption", title), picture, class_="chart")


def timeline(runs: Sequence[History]) -> Markup:
    """A row for each run, with a mark at the step of each fault, discarded update and resume."""
    ends = [max([run.steps, *(event["steps"] for event in run.events)]) for run in runs]
    across = Axis(0, max(ends) or 1, 0, _UNITS)
    rows = []
    for run, end in zip(runs, ends, strict=True):
        span = tag("line", x2=_percent(across(end)), y1=8, y2=8, class_="span")
        counts = ", ".join(f"{name}: {len(events)}" for name in MARKED_EVENTS if (events := run.named(name)))
        rows += [tag("span", run.name), tag("svg", span, _marks(run, across), height=16, role="img", aria_label=counts)]
    axis = tag("svg", _x_labels(across, _BOTTOM, "steps", gaps=4), height=_BOTTOM, aria_hidden="true")
    return tag("div", rows, tag("span"), axis, class_="timeline")


def _marks(run: History, across: Axis) -> list[Markup]:
    marks = []
    for name, kind in MARKED_EVENTS.items():
        # One mark of a kind in each place, however many faults there were.
        by_place = {int(across(event["steps"])): event for event in run.named(name)}
        for place, event in by_place.items():
            text = str(event.get("message") or event["event"])
            hover = tag("title", f"Step {event['steps']:,}: {text[:200]}")
            marks.append(tag("rect", hover, x=_percent(place), y=1, width=3, height=14, class_=kind))
    return marks


def _draw(series: Series, points: Callable[[np.ndarray, np.ndarray], str], with_runs: bool) -> Markup:
    def line(curve: MetricCurve, kind: str) -> Markup:
        is_one_point = curve.x[0] == curve.x[-1]
        return tag("polyline", points=points(curve.x, curve.y), class_=f"{kind} point" if is_one_point else kind)

    parts = [line(curve, "unfinished") for curve in series.unfinished]
    if len(series.curves) == 1:
        parts.append(line(series.curves[0], "mean"))
    elif combined := combine(series.curves):
        x = combined.x
        outline = points(np.r_[x, x[::-1]], np.r_[combined.lowest, combined.highest[::-1]])
        parts.append(tag("polygon", points=outline, class_="band"))
        if with_runs:
            parts += [line(curve, "run") for curve in series.curves]
        parts.append(line(MetricCurve(x, combined.mean), "mean"))
    else:
        parts += [line(curve, "run") for curve in series.curves]
    return tag("g", tag("title", series.label), parts, class_=series.colour)


def _in_words(title: str, series: Sequence[Series]) -> str:
    """For a screen reader."""
    sentences = [title]
    for each in series:
        first, last = np.mean([curve.y[[0, -1]] for curve in each.curves or each.unfinished], axis=0)
        sentences.append(f"{each.label} goes from {number(first)} to {number(last)}")
    return ". ".join(sentences)


def _x_labels(axis: Axis, height: int, title: str, gaps: int) -> list[Markup]:
    y = height - _BOTTOM + 16
    labels = [tag("text", tick.label, x=_percent(tick.place), y=y, class_="x") for tick in axis.ticks(gaps)]
    return [*labels, tag("text", title, x="50%", y=height - 4, class_="x")]


def _percent(place: np.ndarray | float) -> str:
    return f"{place / _UNITS:.1%}"
