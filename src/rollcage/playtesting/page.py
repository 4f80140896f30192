"""A playtest's report for people: the bugs first, then the levels, the seats and the actions."""

import base64
import io
import itertools
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from rollcage.console.text import counted, duration, quoted
from rollcage.playtesting.archive import Level
from rollcage.playtesting.pictures import Picture
from rollcage.playtesting.results import WHOLE_GAME, Bug, Changes, Estimate, Playtest
from rollcage.playtesting.summary import headline, title_of
from rollcage.report.markup import ABSENT, Markup, colour_key, section, table, tag
from rollcage.report.page import document

_MOST_MAPS = 48
_MOST_ACTIONS = 40  # from each end of the list
_MAP_SIDE = 120  # squares
_SQUARE = 5  # pixels, of which the middle ones mark deaths
_LARGEST_PICTURE = 640
_LONGEST_TEXT = 8000
_NEVER, _SELDOM, _OFTEN, _DEATH = (201, 206, 212), (150, 195, 245), (8, 48, 120), (209, 36, 47)


def playtest_page(
    results: Playtest, pictures: Sequence[Picture], levels: Mapping[str | None, Level], folder: Path
) -> str:
    """`pictures` are of the first bugs."""
    facts = [f"{results.steps:,} steps", duration(results.seconds), counted(len(results.levels), "level")]
    bugs = [_bug(bug, picture, folder) for bug, picture in itertools.zip_longest(results.bugs, pictures)]
    notes = [tag("li", tag("p", note), class_="level-note") for note in results.notes]
    main = [
        tag("header", tag("h1", f"Playtest of {results.game}"), tag("p", " · ".join(facts))),
        tag("section", tag("h2", headline(results)), bugs and tag("ul", bugs, class_="findings"), class_="answer"),
        results.changes and _changes(results.changes),
        section("Not settled", tag("ul", notes, class_="findings")) if notes else None,
        _levels(results),
        _maps(results, levels),
        _seats(results),
        _actions(results),
    ]
    return document(f"Playtest of {results.game}", tag("main", main))


def _bug(bug: Bug, picture: Picture, folder: Path) -> Markup:
    parts = [tag("b", title_of(bug)), tag("p", bug.message)]
    if bug.replay:
        command = tag("code", f"rollcage replay {quoted(folder / bug.replay)}")
        parts.append(tag("p", tag("span", f"To see it, in {counted(bug.steps or 0, 'step')}: "), command))
    if isinstance(picture, str):
        parts.append(tag("pre", picture[:_LONGEST_TEXT], tabindex=0))
    elif picture is not None:
        parts.append(tag("img", src=_png(picture), alt="The game, as the bug shows", class_="moment"))
    if bug.trace:
        parts.append(tag("details", tag("summary", "Traceback"), tag("pre", bug.trace, class_="trace")))
    return tag("li", parts, class_="level-error")


def _changes(changes: Changes) -> Markup:
    lines = [f"Mended: {title_of(bug)}. {bug.message}" for bug in changes.mended]
    lines += [f"Not found again, nor shown to be mended: {title_of(bug)}. {bug.message}" for bug in changes.untried]
    lines += [f"Level {name}: {change}." for name, change in changes.levels.items()]
    content = (
        tag("ul", [tag("li", line) for line in lines])
        if lines
        else tag("p", "No bug was mended, and no level changed.")
    )
    return section("Since the earlier playtest", content)


def _levels(results: Playtest) -> Markup:
    levels = results.levels.values()
    columns = {
        "Won": ["yes" if each.won else "no" if each.difficulty is not None else ABSENT for each in levels],
        "Shortest win": [f"{each.shortest_win:,}" if each.won else ABSENT for each in levels],
        "Difficulty": [f"{each.difficulty:,.0f}" if each.won else ABSENT for each in levels],
        "Won at random": [_share(each.random_wins) for each in levels],
        "Won by the agent": [_share(each.agent_wins) for each in levels],
        "States": [f"{each.cells:,}" for each in levels],
        "Steps": [f"{each.steps:,}" for each in levels],
    }
    columns = {title: cells for title, cells in columns.items() if set(cells) != {ABSENT}}
    method = (
        "Difficulty is the steps that a win takes someone who knows the shortest way, slips on one move in ten, and "
        "starts again after a loss. It ranks levels, and is no person's pass rate. Brackets hold 95% intervals."
    )
    rows = zip(results.levels, *columns.values(), strict=True)
    note = tag("p", method, class_="note") if "Difficulty" in columns else None
    return section("Levels", table(["Level", *columns], rows, "Levels"), note)


def _maps(results: Playtest, levels: Mapping[str | None, Level]) -> Markup | None:
    """Those of levels with bugs come first, and then the hardest."""
    with_bugs = {bug.level for bug in results.bugs}

    def urgency(level: Level) -> tuple[bool, float]:
        return level.name in with_bugs, results.levels[level.name or WHOLE_GAME].difficulty or 0

    mapped = sorted((level for level in levels.values() if level.visits), key=urgency, reverse=True)[:_MOST_MAPS]
    if not mapped:
        return None
    figures = [
        tag("figure", tag("figcaption", name), tag("img", src=_png(_map(level)), alt=f"Map of {name}", class_="map"))
        for level in mapped
        for name in [level.name or WHOLE_GAME]
    ]
    keys = [
        colour_key("Visited; darker is more often", "visited"),
        colour_key("Deaths", "fault"),
        colour_key("Never reached", "never"),
    ]
    note = tag(
        "p",
        "A position's first number runs rightwards, and the next downwards. Of three, the two widest are drawn.",
        class_="note",
    )
    return section("Maps", tag("p", keys, class_="legend"), tag("div", figures, class_="details"), note)


def _map(level: Level) -> np.ndarray:
    size = min(map(len, [*level.visits, *level.deaths]))
    places = np.array([place[:size] for place in [*level.visits, *level.deaths]], np.float64)
    places = places[:, np.sort(np.argsort(-np.ptp(places, axis=0), kind="stable")[:2])]
    places -= places.min(axis=0)
    columns, rows = (places // np.ceil((places.max() + 1) / _MAP_SIDE)).astype(np.int64).T
    known = len(level.visits)
    visits = np.zeros((rows.max() + 1, columns.max() + 1))
    np.add.at(visits, (rows[:known], columns[:known]), list(level.visits.values()))
    depth = (np.log1p(visits) / np.log1p(visits.max()))[..., None]
    colours = np.where(depth > 0, (1 - depth) * _SELDOM + depth * _OFTEN, _NEVER).astype(np.uint8)
    squares = np.tile(colours[:, None, :, None], (1, _SQUARE, 1, _SQUARE, 1))
    squares[rows[known:], 1:-1, columns[known:], 1:-1] = _DEATH
    return squares.reshape(len(colours) * _SQUARE, -1, 3)


def _seats(results: Playtest) -> Markup | None:
    columns = {"In random play": results.seats, "Played by the agent": results.agent_seats}
    if not (columns := {title: leads for title, leads in columns.items() if leads}):
        return None
    rows = [[agent, *(_estimate(leads[agent]) for leads in columns.values())] for agent in next(iter(columns.values()))]
    note = tag("p", "Each seat's lead in return over the others. It is fair if the interval holds 0.", class_="note")
    return section("Seats", table(["Seat", *columns], rows, "Seats"), note)


def _actions(results: Playtest) -> Markup | None:
    actions = results.actions
    if not actions:
        return None
    shown = actions if len(actions) <= 2 * _MOST_ACTIONS else actions[:_MOST_ACTIONS] + actions[-_MOST_ACTIONS:]
    rows = [[each.name, _estimate(each.effect), each.verdict or ABSENT, f"{each.taken:,}"] for each in shown]
    method = (
        "In random play: what taking an action adds to the return from then on, against the other legal ones. "
        "“Always” and “never” also held wherever one part of the observation was high, and wherever it was low."
    )
    return section(
        "Actions", table(["Action", "Effect", "Verdict", "Taken"], rows, "Actions"), tag("p", method, class_="note")
    )


def _share(share: Estimate | None) -> str:
    return f"{share.mean:.0%} ({share.low:.0%} to {share.high:.0%})" if share else ABSENT


def _estimate(estimate: Estimate | None) -> str:
    return f"{estimate.mean:+.3g} ({estimate.low:.3g} to {estimate.high:.3g})" if estimate else ABSENT


def _png(pixels: np.ndarray) -> str:
    image = Image.fromarray(pixels)
    image.thumbnail((_LARGEST_PICTURE, _LARGEST_PICTURE))
    file = io.BytesIO()
    image.save(file, "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
