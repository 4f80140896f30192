"""`rollcage setup` in a real browser, from no file to one that trains."""

import contextlib
import re
import shlex
import subprocess

import pytest
from export.rig import program
from helpers import command, invoke
from playwright.sync_api import expect
from real_time.rig import SMALL, browser_file, game_command
from real_time.window_game import OVER_BOX, SCORE_BOX, SIZE
from watching.accessibility import assert_accessible
from watching.browser import chromium, shows, tab

import rollcage

pytestmark = pytest.mark.integration


@contextlib.contextmanager
def setup_page(*arguments):
    with subprocess.Popen(command("setup", *arguments, "--no-open"), stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(line.split()[1] for line in process.stderr if line.startswith("Page:"))
            with chromium() as browser, tab(browser, address, viewport={"width": 1280, "height": 1000}) as page:
                expect(page.locator("#picture")).to_have_attribute("src", re.compile("^data:"))
                yield page
                page.get_by_role("button", name="Finish").click()
                assert process.wait(60) == 0
        finally:
            process.kill()


def drag(page, tool, box):
    page.get_by_role("button", name=tool, exact=True).click()
    frame = page.locator("#game").bounding_box()
    scale = frame["width"] / SIZE[0]
    x, y, width, height = box
    page.mouse.move(frame["x"] + (x + 0.5) * scale, frame["y"] + (y + 0.5) * scale)
    page.mouse.down()
    page.mouse.move(frame["x"] + (x + width - 0.5) * scale, frame["y"] + (y + height - 0.5) * scale)
    page.mouse.up()


def fill(page, **fields):
    for field, text in fields.items():
        page.locator(f"[data-field={field}]").fill(text)
        page.locator(f"[data-field={field}]").blur()


def test_a_person_describes_a_desktop_game_and_the_file_trains(tmp_path):
    program("Xvfb")
    name = f"screen:{tmp_path / 'lamps.yaml'}"
    with setup_page(name, "--command", shlex.join(game_command(tmp_path))) as page:
        drag(page, "Digits", SCORE_BOX)
        expect(page.get_by_label("Value of score")).to_have_text("unreadable")
        page.get_by_label("What score shows").fill("0")
        page.keyboard.press("Enter")
        expect(page.get_by_label("Value of score")).to_have_text("0")
        shows(page, ".reading", "Still to label: 1 2")
        page.get_by_label("What score shows").fill("7")
        page.keyboard.press("Enter")
        shows(page, "#problem", "That label wasn't kept")
        page.get_by_role("button", name="Unfreeze").click()

        drag(page, "Patch", OVER_BOX)
        drag(page, "Crop", (0, 60, 160, 60))
        fill(page, keys="left, rihgt")
        shows(page, "#problem", "Did you mean 'right'?")
        fill(page, keys="left, right", reward="gain(score) + 0.1", ending="over", start="press: enter, until: not over")
        expect(page.locator("#ended")).to_have_text("yes")
        page.get_by_role("button", name="Record restart").click()
        expect(page.locator("#game")).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.locator("#ended")).to_have_text("no")
        assert_accessible(page)
        page.get_by_role("button", name="Save").click()
        expect(page.locator("#chip")).to_have_text("Saved")
    text = (tmp_path / "lamps.yaml").read_text()
    assert "digits: [0, 0, 160, 30]" in text and "- {press: enter}" in text
    run = rollcage.train(name, steps=32, out=tmp_path / "run", envs=1, ppo={"rollout": 16}, **SMALL)
    assert run.mean_return > 0 and not run.faults


def test_a_web_game_gets_an_expression_and_what_is_not_saved_is_set_aside(tmp_path):
    name = browser_file(tmp_path)
    before = (tmp_path / "game.yaml").read_text()
    with setup_page(name) as page:
        page.get_by_label("Name of the next reading").fill("Width")
        page.get_by_label("JavaScript", exact=True).fill("canvas.width + '<b>'.length")
        page.keyboard.press("Enter")
        expect(page.get_by_label("Value of width")).to_have_text("163")
    assert (tmp_path / "game.yaml").read_text() == before
    assert "canvas.width" in (tmp_path / "game-unsaved-1.yaml").read_text()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["screen:new.yaml"], "--command or --window"),
        (["CartPole-v1"], "screen:GAME"),
        (["browser:a.yaml", "--window", "x"], "--page"),
    ],
)
def test_it_says_what_it_needs(arguments, said, tmp_path):
    assert said in invoke("setup", *arguments, status=2, cwd=tmp_path).stderr
