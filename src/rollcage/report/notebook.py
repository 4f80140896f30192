"""A run as a notebook's cell shows it."""

from pathlib import Path

from rollcage.console.text import number
from rollcage.errors import InputError
from rollcage.report.charts import Series, line_chart
from rollcage.report.history import RETURN, read_history
from rollcage.report.markup import Markup, tag
from rollcage.runs.diagnosis import Diagnosis, read_diagnosis

# The report's style sheet would restyle the whole notebook.
_STYLE = Markup("""
.rollcage figure { margin: 8px 0; max-width: 560px; }
.rollcage figure > svg { display: block; width: calc(100% - 68px); margin-left: 52px; font-size: 12px; }
.rollcage svg { overflow: visible; }
.rollcage svg text { fill: currentColor; }
.rollcage svg .x { text-anchor: middle; }
.rollcage svg .y { text-anchor: end; }
.rollcage svg line { stroke: #8884; }
.rollcage svg .baseline { stroke: #888; stroke-dasharray: 5 4; }
.rollcage polyline { fill: none; stroke: #0072b2; stroke-width: 2.5; stroke-linecap: round; stroke-linejoin: round; }
.rollcage polyline { vector-effect: non-scaling-stroke; }
""")


def run_in_a_cell(path: Path) -> Markup:
    try:
        history = read_history(path, path.name)
    except InputError as error:  # the folder has gone since
        return tag("pre", str(error))
    diagnosis = read_diagnosis(path) or Diagnosis()
    facts = [f"{history.steps:,.0f} steps"]
    if (score := history.last(RETURN)) is not None:
        facts.append(f"mean return {number(score)}")
    if diagnosis.stage is not None:
        facts.append(f"stage {diagnosis.stage} of 0 to {diagnosis.stages - 1}")
    losses = [name for name in history.columns if name.endswith("loss")]  # a clone has no return
    metric = RETURN if score is not None or not losses else losses[-1]
    chart = None
    if len((curve := history.curve(metric)).x):
        baseline = diagnosis.random_return if metric == RETURN else None
        chart = line_chart([Series(history.name, "", [curve])], metric, "steps", 260, baseline)
    warnings = [tag("pre", f"Warning: {each.message}") for each in diagnosis.findings if each.level == "warning"]
    heading = tag("div", tag("b", str(path)), f": {', '.join(facts)}")
    return tag("div", tag("style", _STYLE), heading, chart, warnings, class_="rollcage")
