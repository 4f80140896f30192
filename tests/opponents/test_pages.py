"""A policy that searches, in the pages of `watch` and `play`."""

import pytest
from helpers import game
from opponents.turn_games import train
from playwright.sync_api import expect
from watching.accessibility import assert_accessible
from watching.browser import shows, tab
from watching.conftest import browser  # noqa: F401
from watching.rig import playing, watching

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return train(game("Nim", "opponents/turn_games.py"), 4000, tmp_path_factory.mktemp("nim")).path


def test_watch_shows_its_rating_its_moves_and_its_value(browser, run):  # noqa: F811
    with watching(run) as address, tab(browser, address) as page:
        shows(page, ".figures", "Rating")
        shows(page, "#actions", "%")
        expect(page.locator(".figures div").first).to_contain_text("random play: 0")
        assert_accessible(page, "rated")


def test_it_beats_a_person_who_slips_and_undo_takes_back_its_reply(browser, run):  # noqa: F811
    with playing(run) as played, tab(browser, played.address) as page:

        def take_three(step):
            expect(page.locator("#step")).to_have_text(f"step {step}")
            shows(page, "#chip", "Your move")
            page.get_by_role("button", name="three").first.click()

        take_three(0)
        expect(page.locator("#step")).to_have_text("step 2")
        page.keyboard.press("Control+z")
        for step in (0, 2, 4):
            take_three(step)
        shows(page, "#banner", "You lost")
