"""Learning curves and the fault timeline, as inline SVG. Colours come from the page's style sheet."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rollcage.report.history import History, MetricCurve
from rollcage.report.markup import Markup, tag
from rollcage.report.statistics import combine

_WIDTH = 520
_LEFT = 52
_RIGHT = 16
_TOP = 10
_BOTTOM = 38
_MOST_POINTS = 400  # in one line
_MOST_THIN_LINES = 60
# The events that the timeline marks, with the class of each one's mark.
MARKED_EVENTS = {"fault": "fault", "discarded update": "discarded", "resume": "resume"}


@dataclass(frozen=True)
class Series:
    """The curves of one group of runs, drawn in one colour."""

    label: str
    colour: str  # a class
    curves: list[MetricCurve]  # one per run, none empty


class Tick(NamedTuple):
    """A labelled place on an axis."""

    pixel: float
    label: str


class Axis:
    """Takes values to pixels."""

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

    def ticks(self) -> list[Tick]:
        """At round values."""
        rough = (self.high - self.low) / 6
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * factor for factor in (1, 2, 2.5, 5, 10) if unit * factor >= rough)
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
    """Each series is its interquartile mean, its interval, and a thin line for each run. `baseline` is random play."""
    curves = [curve for each in series for curve in each.curves]
    low = min(curve.y.min() for curve in curves)
    high = max(curve.y.max() for curve in curves)
    if baseline is not None:
        low = min(low, baseline)
        high = max(high, baseline)
    margin = (high - low) / 25
    across = Axis(0, max(curve.x.max() for curve in curves) or 1, _LEFT, _WIDTH - _RIGHT)
    up = Axis(low - margin, high + margin, height - _BOTTOM, _TOP)

    def points(x: np.ndarray, y: np.ndarray) -> str:
        count = max(2, min(len(x), _MOST_POINTS))
        kept = np.linspace(0, len(x) - 1, count).round().astype(int)
        return " ".join(f"{a:.1f},{b:.1f}" for a, b in zip(across(x[kept]), up(y[kept]), strict=True))

    grid = []
    for tick in up.ticks():
        grid.append(tag("line", x1=_LEFT, x2=_WIDTH - _RIGHT, y1=tick.pixel, y2=tick.pixel))
        grid.append(tag("text", tick.label, x=_LEFT - 6, y=tick.pixel + 4, class_="y"))
    if baseline is not None:
        y = float(up(baseline))
        grid.append(tag("line", x1=_LEFT, x2=_WIDTH - _RIGHT, y1=y, y2=y, class_="baseline"))
        label_y = y - 5 if y > _TOP + 20 else y + 14
        grid.append(tag("text", "random play", x=_WIDTH - _RIGHT, y=label_y, class_="y"))
    with_runs = len(curves) <= _MOST_THIN_LINES
    drawn = [_draw(each, points, with_runs) for each in reversed(series)]  # the best on top
    labels = _x_labels(across, height, x_title)
    picture = tag("svg", grid, labels, drawn, viewBox=f"0 0 {_WIDTH} {height}", role="img", aria_label=title)
    return tag("figure", tag("figcaption", title), picture)


def timeline(runs: Sequence[History]) -> Markup:
    """A row for each run, with a mark at the step of each fault, discarded update and resume."""
    width = 2 * _WIDTH
    left = 270
    row_height = 22
    ends = [max([run.steps, *(event["steps"] for event in run.events)]) for run in runs]
    across = Axis(0, max(ends) or 1, left, width - _RIGHT)
    height = len(runs) * row_height + _BOTTOM
    rows = []
    for index, (run, end) in enumerate(zip(runs, ends, strict=True)):
        y = index * row_height + 12
        name = run.name if len(run.name) <= 36 else f"{run.name[:26]}…{run.name[-9:]}"
        rows.append(tag("text", name, tag("title", run.name), x=left - 10, y=y + 4, class_="y"))
        rows.append(tag("line", x1=left, x2=float(across(end)), y1=y, y2=y, class_="span"))
        rows += _marks(run, across, y)
    labels = _x_labels(across, height, "steps")
    return tag("svg", rows, labels, viewBox=f"0 0 {width} {height}", role="img", aria_label="Faults by step")


def _marks(run: History, across: Axis, y: int) -> list[Markup]:
    marks = []
    for name, kind in MARKED_EVENTS.items():
        # One mark of a kind per pixel, however many faults there were.
        by_pixel = {int(across(event["steps"])): event for event in run.named(name)}
        for x, event in by_pixel.items():
            text = str(event.get("message") or event["event"])
            hover = tag("title", f"Step {event['steps']:,}: {text[:200]}")
            marks.append(tag("rect", hover, x=x - 1, y=y - 7, width=3, height=14, class_=kind))
    return marks


def _draw(series: Series, points: Callable[[np.ndarray, np.ndarray], str], with_runs: bool) -> Markup:
    def line(curve: MetricCurve, kind: str) -> Markup:
        return tag("polyline", points=points(curve.x, curve.y), class_=kind)

    if len(series.curves) == 1:
        parts = [line(series.curves[0], "mean")]
    elif combined := combine(series.curves):
        x, estimate = combined
        outline = points(np.r_[x, x[::-1]], np.r_[estimate.low, estimate.high[::-1]])
        parts = [tag("polygon", points=outline, class_="band")]
        if with_runs:
            parts += [line(curve, "run") for curve in series.curves]
        parts.append(line(MetricCurve(x, estimate.middle), "mean"))
    else:
        parts = [line(curve, "run") for curve in series.curves]
    return tag("g", tag("title", series.label), parts, class_=series.colour)


def _x_labels(axis: Axis, height: int, title: str) -> list[Markup]:
    labels = [tag("text", tick.label, x=tick.pixel, y=height - _BOTTOM + 16, class_="x") for tick in axis.ticks()]
    return [*labels, tag("text", title, x=(axis.start + axis.end) / 2, y=height - 4, class_="x")]
