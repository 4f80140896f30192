"""The watch page in Chromium, with real clicks and key presses."""

import json

import pytest
from playwright.sync_api import expect
from watching.browser import shows, tab
from watching.rig import stored_run, watching
from watching.watched_games import MARKUP

from rollcage.runs.diagnosis import Diagnosis, Finding, write_diagnosis

pytestmark = pytest.mark.slow


def test_a_run_is_paused_stepped_and_browsed(browser, tmp_path):
    run = stored_run("agents", tmp_path)
    write_diagnosis(run, Diagnosis([Finding("warning", "reward", MARKUP)], random_return=0.2))
    with (run / "events.jsonl").open("a") as events:
        print(json.dumps({"event": "fault", "steps": 64, "message": MARKUP}), file=events)
    with watching(run) as address, tab(browser, address) as page:
        shows(page, "#actions", "%")
        shows(page, ".findings", MARKUP)
        shows(page, "#faults", MARKUP)
        assert page.locator("img").count() == 0
        page.keyboard.press("Space")
        shows(page, "#pause", "Play")
        place = int(page.input_value("#place"))
        for key, by in (("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1)):
            page.keyboard.press(key)
            expect(page.locator("#place")).to_have_value(str(place + by))
        for name in ("Sampled", "Best", "Episodes"):
            page.get_by_role("button", name=name).click()
            expect(page.get_by_role("button", name=name)).to_have_attribute("aria-pressed", "true")
        row = page.locator("#episodes tr").nth(3)
        row.click()
        expect(row).to_have_class("chosen")
        shows(page, "#banner", "The episode ended")
        expect(page.locator("#total")).to_have_text(row.locator("td").nth(3).text_content())
