"""The report in Chromium, as a person reads it."""

import os
import re

import pytest
from playwright.sync_api import expect
from report.rig import ending_at, made_up, seeds, swept
from watching.accessibility import assert_accessible
from watching.browser import chromium, shows, tab, tab_to

from rollcage.diagnosis.state import finding
from rollcage.report import write_report
from rollcage.runs.diagnosis import Diagnosis, write_diagnosis
from rollcage.settings.loading import build_settings, to_config

pytestmark = pytest.mark.slow

NASTY = "</title></svg><script>document.title='ran'</script><img src=x onerror=\"document.title='ran'\">&amp;"
CONTRASTS = """(selector) => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((part) => part / 255)
    .map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4))
    .reduce((sum, part, index) => sum + part * [0.2126, 0.7152, 0.0722][index], 0.05);
  const paper = light(getComputedStyle(document.body).backgroundColor);
  return [...document.querySelectorAll(selector)].map(getComputedStyle).map(({ stroke, opacity, strokeOpacity }) =>
    opacity * strokeOpacity < 1 ? 0 : Math.max(light(stroke) / paper, paper / light(stroke)));
}"""


@pytest.fixture(scope="module")
def shared_tab():
    with chromium() as browser, tab(browser, "about:blank") as page:
        yield page


@pytest.fixture
def visit(shared_tab):
    def visit(path, width=1280):
        shared_tab.set_viewport_size({"width": width, "height": 800})
        shared_tab.goto(path.as_uri())
        return shared_tab

    return visit


def rows(page, table="Ranking"):
    found = page.get_by_role("group", name=table).locator("tbody tr").all()
    return [row.locator("th, td").all_inner_texts() for row in found]


def chart(page, title):
    return page.locator("figure", has=page.get_by_text(title, exact=True))


def test_a_game_and_its_fix_are_two_lines_with_their_success_rates(tmp_path, report, visit):
    made_up(tmp_path / "first", [-9, -3, -1.65], {"info/is_success": [0.18, 0.1, 0.02]}, code="faulty")
    made_up(tmp_path / "fixed", [-1, 0, 0.96], {"info/is_success": [0.18, 0.6, 1]}, code="mended", seed=1)
    page = visit(report().path)
    assert [row[:4] for row in rows(page)] == [["1. fixed", "0.96", "1", "100%"], ["2. first", "-1.65", "1", "2%"]]
    shows(page, ".answer", "The game's code differs")
    expect(chart(page, "Return by steps").locator(".mean")).to_have_count(2)
    expect(chart(page, "Success rate").get_by_role("img", name="first goes from 0.18 to 0.02")).to_be_visible()


@pytest.mark.parametrize(
    ("trials", "options", "winner"),
    [
        ({"steady": ending_at(130, 131, 132, 133), "wild": ending_at(20, 150, 152, 155)}, "", "steady"),
        (
            {
                name: [{"returns": [0, 0, cost], "columns": {"cost": cost}}]
                for name, cost in (("dear", 9), ("cheap", 1))
            },
            "metric: cost, goal: min",
            "cheap",
        ),
    ],
)
def test_the_page_opens_with_the_winner_that_the_console_named(tmp_path, report, visit, trials, options, winner):
    result = swept(tmp_path, trials, options)
    console = str(result).splitlines()
    assert winner in console[1] and winner in result.best.name
    for path in (tmp_path / "sweep" / "report.html", report(tmp_path / "sweep").path):
        page = visit(path)
        headline = page.get_by_role("heading", level=2).first
        expect(headline).to_be_in_viewport()
        assert headline.inner_text() == console[3] and re.match(
            f"env_args.x={winner} came first, by .* luck", console[3]
        )
        for line, (setting, score, *_) in zip(console[1:3], rows(page), strict=True):
            place, shown, *_, label = line.split()
            assert (setting, score) == (f"{place} {label}", shown)


def test_failed_and_unfinished_trials_are_marked_and_not_ranked(tmp_path, report, visit):
    trials = {
        "sound": ending_at(1, 2),
        "crashes": [{"returns": [0, 500], "error": "The game fell over."}, {"error": "It wouldn't start."}],
        "stopped": [{"returns": [900]}, {"returns": [900]}],
    }
    swept(tmp_path, trials)
    state = tmp_path / "sweep" / "sweep.json"
    state.write_text('"running"'.join(state.read_text().rsplit('"done"', 2)))  # as a kill leaves it
    page = visit(report(tmp_path / "sweep").path)
    assert [row[:3] for row in rows(page)] == [
        ["1. env_args.x=sound", "1.5", "2"],
        ["env_args.x=crashes 2 failed", "not ranked", "0 of 2"],
        ["env_args.x=stopped 2 unfinished", "not ranked", "0 of 2"],
    ]
    for text in ("The game fell over.", "It wouldn't start.", "It stopped at step 100 of 300."):
        expect(page.get_by_text(text)).to_be_visible()
    expect(page.get_by_text("No game crashed")).to_have_count(0)
    expect(chart(page, "Return by steps").locator("polyline.unfinished")).to_have_count(3)
    assert_accessible(page, "report-failed")


def test_an_interval_is_given_only_for_enough_seeds(tmp_path, report, visit):
    few = seeds(tmp_path, "few", [1, 2, 3], ppo={"lr": 1})
    page = visit(report(*few).path)
    expect(page.get_by_text("95% interval")).to_have_text(["A 95% interval needs 6 finished seeds."])
    seeds(tmp_path, "many", [14, 0, 50, 100, 60, 72], ppo={"lr": 2})
    assert [row[3:5] for row in rows(visit(report().path))] == [["0 to 100", "55 (0 to 100)"], ["1 to 3", "–"]]


def test_self_play_shows_its_evaluations_and_no_flat_return(tmp_path, report, visit):
    seats = {"return/agent/x": [0.3, 0.1, 0.0], "return/agent/o": [-0.3, -0.1, 0.0]}
    write_diagnosis(bare := made_up(tmp_path / "bare", [0, 0, 0], seats), Diagnosis(random_return=0.0))
    page = visit(report(bare).path)
    shows(page, ".answer h2", "can't show whether self-play improved")
    expect(page.locator("figcaption")).to_have_text(["return/agent/x", "return/agent/o"])
    expect(page.locator(".baseline")).to_have_count(0)

    scores = {"eval/wins": [0.4, None, 0.9], "eval/draws": 0.1}
    judged = made_up(tmp_path / "judged", [0, 0, 0], seats | scores, eval={"function": "judge.py:play"})
    page = visit(report(judged).path)
    shows(page, ".answer h2", "eval/wins of 0.9")
    expect(chart(page, "eval/wins by steps").get_by_role("img", name="from 0.4 to 0.9")).to_be_visible()
    expect(chart(page, "eval/draws")).to_be_visible()


def test_algorithms_are_compared_by_the_settings_that_they_share(tmp_path, report, visit):
    for algo, envs in (("ppo", 8), ("dqn", 4), ("sac", 4)):
        made_up(tmp_path / f"run-{algo}", **to_config(build_settings({"algo": algo, "envs": envs, "steps": 300})))
    assert rows(visit(report().path), "Settings that differ") == [
        ["algo=dqn, envs=4", "dqn", "4"],
        ["algo=ppo, envs=8", "ppo", "8"],
        ["algo=sac, envs=4", "sac", "4"],
    ]


def test_a_curriculums_stage_is_shown_with_the_return(tmp_path, report, visit):
    stages = [{"set": {"size": size}} for size in (1, 2, 3)]
    made_up(tmp_path / "far", [9, 2, 1], {"curriculum/stage": [0, 1, 2]}, curriculum=stages, ppo={"lr": 1})
    made_up(tmp_path / "near", [7, 8, 9], {"curriculum/stage": 0}, curriculum=stages, ppo={"lr": 2})
    page = visit(report().path)
    shows(page, ".answer h2", "ppo.lr=1 came first, by getting further through the curriculum")
    assert [(row[1], row[3]) for row in rows(page)] == [("1", "2"), ("9", "0")]
    above, below = (chart(page, title).bounding_box() for title in ("Return by steps", "Curriculum stage"))
    assert (below["x"], below["y"], below["width"]) == (above["x"], above["y"] + above["height"], above["width"])


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    """Eight settings of two seeds, with a finding in each, and nine crashes."""
    folder = tmp_path_factory.mktemp("crowded")
    crashes = [
        {
            "event": "fault",
            "steps": 30 * n,
            "message": f"<Door at 0x7f{n}{'abcdef'[n % 6]}0> stuck",
            "traceback": "x" * 300,
        }
        for n in range(9)
    ]
    times = {"time/game": 0.5, "time/acting": 0.1, "time/learning": 0.3, "time/total": 1}
    for index in range(8):
        arguments = {"env_args": {"a_long_name_for_one_argument" * 2: index}, "events": [] if index else crashes}
        for run in seeds(
            folder, f"setting{index}-seed", [1000 * index, 1000 * index + 700], columns=times, **arguments
        ):
            stuck = finding("warning", "reward", "stuck", "It is stuck.", f"{run.name} never moved.", "Pay for moving.")
            write_diagnosis(run, Diagnosis([stuck], random_return=-300))
    made_up(folder / "other", env="Another")
    return write_report([folder], folder / "report.html").path


def test_faults_and_findings_are_given_once_and_open_by_keyboard_and_by_mouse(crowded, visit):
    page = visit(crowded)
    link = page.get_by_role("link", name="Maze")
    tab_to(page, link)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Maze")).to_be_in_viewport()
    found = page.locator(".findings li")
    expect(found.locator("b, p")).to_have_text(
        ["It is stuck.", re.compile(r"Seen in \S+: .* moved."), "Try: Pay for moving."]
    )
    tab_to(page, found.get_by_text("In 16 runs"))
    page.keyboard.press("Space")
    assert len(set(re.findall(r"setting\d-seed\d", found.locator("small").inner_text()))) == 16
    expect(page.locator(".message > summary")).to_have_text([re.compile("18 faults <Door")])
    page.get_by_text("18 faults").click()
    expect(page.locator(".trace")).to_be_visible()


def test_it_can_be_read_on_a_phone_and_in_the_dark(crowded, visit):
    page = visit(crowded, width=390)
    page.get_by_text("18 faults").click()
    edges = page.locator("td, svg text").evaluate_all("(all) => all.map((each) => each.getBoundingClientRect())")
    assert all(edge["left"] >= 0 and edge["right"] <= 390 for edge in edges)
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        contrasts = page.evaluate(CONTRASTS, ".band, .mean")
        assert len(contrasts) > 32 and min(contrasts) >= 3
    assert_accessible(page, "report-crowded")


def test_a_browser_runs_nothing_from_the_page(tmp_path, report, visit):
    events = [{"event": "fault", "steps": 1, "message": NASTY, "traceback": NASTY}]
    name = "a&lt;b" if os.name == "nt" else "<img src=x onerror=alert(1)>"
    made_up(tmp_path / name, events=events, env=NASTY)
    page = visit(report().path)
    page.get_by_text("1 fault").click()
    expect(page.locator(".trace")).to_have_text(NASTY)
    assert page.title().startswith(NASTY) and not page.locator("img, script").count()
