"""The part of the page that charts a ranking's runs."""

from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from statistics import fmean

from rollcage.report.charts import Series, line_chart
from rollcage.report.groups import CODE, Group
from rollcage.report.history import RETURN, SUCCESS, History, MetricCurve
from rollcage.report.markup import Markup, colour_key, section, tag
from rollcage.report.outcomes import OUTDATED
from rollcage.report.ranking import RETURNS, Ranking, skill_metric
from rollcage.runs.stages import STAGE
from rollcage.runs.stats import RATING_METRIC
from rollcage.runs.stored_game import GAME_SETTINGS
from rollcage.runs.stored_sweep import DONE

COLOURS = 8  # and so the most groups in a chart
_LARGE = 280  # pixels high
_SMALL = 170
_STAGES = 120
_MOST_DETAILS = 12
_SCORES = ("info/*success*", "eval/*")  # that one of these never changes is worth seeing too
_DETAILS = (
    STAGE,
    RATING_METRIC,
    *_SCORES,
    "return/policy/*",
    "mean_length",
    "*/entropy",
    "*/explained_variance",
    "*/validation_loss",
    "*/value",
    "*/epsilon",
)
_TITLES = {RETURN: "Return", RATING_METRIC: "Rating", SUCCESS: "Success rate", STAGE: "Curriculum stage"}
_X_AXES = ("steps", "seconds")


def learning_section(ranking: Ranking, colours: Mapping[Group, str], asked_for: Sequence[str]) -> Markup | None:
    groups = [group for group in ranking.groups if group.runs[0].status != OUTDATED and _has_metrics(group)]
    charted = {group: colours[group] for group in groups[:COLOURS]}
    runs = [run.history for group in charted for run in group.runs]
    main = _main_metric(ranking)
    large = []
    if main:
        title = _TITLES.get(main, main)
        baseline = _random_return(list(charted)) if main == RETURN else None
        by_steps = _chart(charted, main, f"{title} by steps", _LARGE, baseline)
        stages = _chart(charted, STAGE, _TITLES[STAGE], _STAGES)
        large = [
            by_steps and tag("div", by_steps, stages),
            _chart(charted, SUCCESS, _TITLES[SUCCESS], _LARGE) if main != SUCCESS else None,
            _chart(charted, main, f"{title} by time", _LARGE, baseline, by="seconds"),
        ]
    usual = [RETURN, *usual_metrics(runs)]
    if ranking.is_self_play:  # how the seats fare against each other can still be known
        seats = [name for run in runs for name in run.columns if name.startswith("return/agent/")]
        usual = [name for name in (*seats[:_MOST_DETAILS], *usual) if name not in RETURNS]
    shown = (main, STAGE, SUCCESS, *_X_AXES) if main else _X_AXES
    names = [name for name in dict.fromkeys([*asked_for, *usual]) if name not in shown]
    small = [_chart(charted, name, _TITLES.get(name, name), _SMALL) for name in names]
    if not any(large) and not any(small):
        return None
    return section(
        "Learning",
        tag("p", [colour_key(group.label, colour) for group, colour in charted.items()], class_="legend"),
        tag("div", large, class_="pair"),
        tag("div", small, class_="details"),
        tag("p", _method(groups), class_="note"),
    )


def usual_metrics(runs: Sequence[History]) -> list[str]:
    """Those that get a small chart."""
    known = dict.fromkeys(name for run in runs for name in run.columns)
    usual = {name: pattern for pattern in _DETAILS for name in known if fnmatchcase(name, pattern)}

    def varies(name: str) -> bool:
        return len({value for run in runs for value in run.curve(name).y}) > 1

    return [name for name, pattern in usual.items() if pattern in _SCORES or varies(name)][:_MOST_DETAILS]


def _has_metrics(group: Group) -> bool:
    return any(run.history.columns for run in group.runs)


def _main_metric(ranking: Ranking) -> str | None:
    metric = RETURN if ranking.measure.metric in (*_X_AXES, STAGE) else ranking.measure.metric
    if not (ranking.is_self_play and metric in RETURNS):
        return metric
    is_rated = any(RATING_METRIC in run.history.columns for run in ranking.runs)
    return skill_metric(ranking.runs) or (RATING_METRIC if is_rated else None)


def _chart(
    groups: Mapping[Group, str], metric: str, title: str, height: int, baseline: float | None = None, by: str = "steps"
) -> Markup | None:
    unit = 1
    x_title = by
    if by == "seconds":
        unit, x_title = _time_unit(max((run.history.seconds for group in groups for run in group.runs), default=0))
    series = []
    for group, colour in groups.items():
        each = Series(group.label, colour, [])
        for run in group.runs:
            if len((curve := run.history.curve(metric, by)).x):
                (each.curves if run.status == DONE else each.unfinished).append(MetricCurve(curve.x / unit, curve.y))
        if each.curves or each.unfinished:
            series.append(each)
    return line_chart(series, title, x_title, height, baseline) if series else None


def _random_return(groups: Sequence[Group]) -> float | None:
    """None unless one game was played throughout."""
    runs = [run for group in groups for run in group.runs]
    differing = {key.partition(".")[0] for group in groups for key in group.differences}
    has_stages = any(STAGE in run.history.columns for run in runs)
    may_differ = len(groups) > 1 and any(run.code is None for run in runs if run.status == DONE)
    if has_stages or may_differ or differing & {"env", "lineup", "policies", CODE, *GAME_SETTINGS}:
        return None
    known = [run.diagnosis.random_return for run in runs if run.diagnosis.random_return is not None]
    return fmean(known) if known else None


def _method(groups: Sequence[Group]) -> str:
    sentences = ["A return is the mean of training's last 100 matches."]
    if any(len(group.scores) > 1 for group in groups):
        sentences.append("A thick line is the mean of the seeds, and its band goes from the lowest to the highest.")
    if any(run.status != DONE and run.history.columns for group in groups for run in group.runs):
        sentences.append("A dashed line is a run that isn't ranked.")
    if len(groups) > COLOURS:
        sentences.append(f"The charts show the first {COLOURS} settings.")
    return " ".join(sentences)


def _time_unit(longest: float) -> tuple[int, str]:
    """The seconds in a unit that suits this many, and its name."""
    if longest > 3 * 3600:
        return 3600, "hours"
    if longest > 3 * 60:
        return 60, "minutes"
    return 1, "seconds"
