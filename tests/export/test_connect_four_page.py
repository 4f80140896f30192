"""examples/connect_four/index.html, opened as a file in a headless Chromium."""

import random
from pathlib import Path

import pytest
from playwright.sync_api import expect
from watching.accessibility import assert_accessible
from watching.browser import shows, tab, tab_to
from watching.conftest import browser  # noqa: F401

PAGE = Path(__file__).parents[2] / "examples" / "connect_four" / "index.html"

# The first level's share of the points, over all two-move openings from both seats.
POINTS = """(levels) => {
  const player = new Policy(1);
  let total = 0;
  for (let match = 0; match < 98; match++) {
    const board = new ConnectFour();
    const seat = match % 2;
    board.play(match % 7);
    board.play(Math.floor(match / 14));
    while (board.mover() >= 0) {
      board.play(new Search(player, board, { level: levels[board.mover() === seat ? 0 : 1] }).action());
    }
    total += (board.scores()[seat] + 1) / 2;
  }
  return total / 98;
}"""

pytestmark = pytest.mark.integration


@pytest.fixture
def page(browser):  # noqa: F811
    """The page logs an error, which fails a test, if its rules differ from the recorded matches."""
    with tab(browser, PAGE.as_uri()) as page:
        yield page


def play_out(page, rng):
    """At random, with real clicks. Returns the result."""
    status = page.locator("#status")
    while True:
        expect(status).not_to_have_text("It is thinking.")
        if status.text_content() != "Your move.":
            return status.text_content()
        page.locator("#board button").nth(rng.randrange(7)).click()


@pytest.mark.parametrize("level", ["Beginner", "Club player", "Full strength"])
def test_a_person_can_play_a_match_at_each_level(page, level):
    page.get_by_label("Level").select_option(label=level)
    result = play_out(page, random.Random(0))
    assert result in (["It wins."] if level == "Full strength" else ["It wins.", "You win.", "A draw."])
    assert page.locator("#board .rival").count() >= 3

    page.get_by_role("button", name="New game").click()
    expect(page.locator("#board .rival, #board .you")).to_have_count(0)


def test_it_can_move_first_and_be_answered_by_keyboard(page):
    page.get_by_label("It moves first").check()
    expect(page.locator("#board .rival")).to_have_count(1)
    tab_to(page, page.locator("#board button").nth(1))
    page.keyboard.press("Enter")
    expect(page.locator("#board .rival")).to_have_count(2)
    shows(page, "#status", "Your move.")
    assert "you" in page.locator("#board button").nth(1).get_attribute("aria-label")
    assert_accessible(page, "connect-four")


def test_each_level_beats_the_one_below(page):
    levels = page.locator("#level option").evaluate_all("(options) => options.map(({ value }) => Number(value))")
    assert page.evaluate(POINTS, [levels[1], levels[0]]) >= 0.6
    assert page.evaluate(POINTS, [levels[2], levels[1]]) >= 0.6
