"""The play page in Chromium, with real key presses."""

import re

import pytest
from playwright.sync_api import expect
from watching.browser import key_delays, shows, tab
from watching.rig import CONNECT_FOUR, playing, watched
from watching.watched_games import MARKUP

import rollcage

pytestmark = pytest.mark.slow

# Chromium can't be sent a gamepad's input, so its list of them is replaced.
GAMEPAD = """
window.pad = { axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) };
navigator.getGamepads = () => [window.pad];
"""
LIT_LAMP = """() => {
  const { data } = document.querySelector("#picture canvas").getContext("2d").getImageData(0, 0, 90, 1);
  return [0, 1, 2].findIndex((lamp) => data[4 * 30 * lamp] > 200);
}"""


def echoes(page, action):
    expect(page.locator("#observation .meter span span")).to_have_text(str(action))


def test_a_clone_learns_from_scripted_key_presses(browser, tmp_path):
    with playing(watched("Cards"), record=tmp_path / "demos") as played, tab(browser, played.address) as page:
        for episode in range(9):
            is_bad = episode == 2
            for step in range(5):
                shows(page, "#step", f"step {step}")
                page.keyboard.press(("ArrowLeft", "ArrowDown", "ArrowRight")[page.evaluate(LIT_LAMP) - is_bad])
            shows(page, "#banner", "Return 0" if is_bad else "Return 1")
            page.keyboard.press("Backspace" if is_bad else "Enter")
        shows(page, "#kept", "8 kept")
    assert played.result.returns == pytest.approx([1] * 8)
    clone = rollcage.train(watched("Cards"), "bc", data=tmp_path / "demos", out=tmp_path / "clone", quiet=True)
    assert rollcage.evaluate(clone, episodes=20, workers=0).mean_return == pytest.approx(1)


def test_a_games_own_keys_are_held_combined_changed_and_remembered(browser):
    with playing(watched("Echo")) as played, tab(browser, played.address) as page:
        shows(page, "#banner", "Ready")
        expect(page.locator(".cap")).to_have_text(["J", "K"])
        for act, key, action in (("down", "j", 1), ("down", "k", 2), ("up", "k", 1), ("up", "j", 0)):
            getattr(page.keyboard, act)(key)
            echoes(page, action)

        page.get_by_role("button", name="J", exact=True).click()
        page.keyboard.press("ArrowUp")
        page.reload()
        expect(page.locator(".cap")).to_have_text(["↑", "K"])
        shows(page, "#banner", "Paused")
        page.keyboard.down("ArrowUp")
        echoes(page, 1)
        page.keyboard.press("Escape")
        shows(page, "#banner", "Paused")


def test_nothing_is_queued_between_a_key_and_its_frame(browser):
    """Slowed down, so that a busy machine doesn't count. The benchmarks measure it at 30 frames a second."""
    with playing(watched("Echo"), {"workers": 1}) as played, tab(browser, played.address) as page:
        page.select_option("#speed", label="0.1× · 3/s")
        page.keyboard.press("Enter")
        shows(page, "#chip", "Playing")
        assert max(key_delays(page, 3)) <= 3


def test_a_stick_gives_real_actions_by_how_far_it_is_pushed(browser):
    with playing(watched("Throttle")) as played, tab(browser, played.address, GAMEPAD) as page:
        shows(page, "#keys", "pad: left")
        for tilt, action in ((-1, -2), (0.625, 1), (0.2, 0)):  # the first quarter is dead
            page.evaluate(f"pad.axes[0] = {tilt}")
            echoes(page, action)


def test_connect_four_is_won_with_digits_clicks_arrows_and_a_gamepad(browser):
    def push(button):
        for is_down in ("true", "false"):
            page.evaluate(f"pad.buttons[{button}] = {{ pressed: {is_down}, value: Number({is_down}) }}")
            page.evaluate("new Promise((resolve) => setTimeout(resolve, 30))")  # after the page's next look

    def turn(step):
        shows(page, "#step", f"step {step}")
        shows(page, "#chip", "Your move")

    seats = {"player_0": "human", "player_1": watched("first_free_column")}
    with playing(CONNECT_FOUR, seats=seats) as played, tab(browser, played.address, GAMEPAD) as page:
        for step in (0, 2, 4):
            turn(step)
            page.keyboard.press("0")
        turn(6)
        expect(page.locator("#moves button").first).to_be_disabled()  # that column is full
        page.keyboard.press("4")
        turn(8)
        page.locator("#columns button").nth(4).click()
        turn(10)
        page.keyboard.press("ArrowRight")  # the cursor begins in the middle of the legal moves
        page.keyboard.press("Enter")
        turn(12)
        push(15)
        push(0)
        shows(page, "#banner", "You won")
        page.get_by_role("button", name="Finish").click()
        played.has_ended = True
        shows(page, "#banner", "Finished")
    assert played.result.returns == [1]


def test_a_games_text_stays_text(browser):
    seats = {"one *": "human", "two *": watched("always_two")}
    with playing(watched("Rude"), seats=seats) as played, tab(browser, played.address) as page:
        for selector in ("#picture", "#scores", "#moves", "#keys"):
            shows(page, selector, MARKUP)
        page.get_by_role("button", name=re.compile("^fail")).click()
        shows(page, "#note", MARKUP)
        assert page.locator("img").count() == page.locator("b:text-is('bold')").count() == 0


def test_the_page_fits_a_phone(browser):
    with playing(CONNECT_FOUR) as played, tab(browser, played.address, viewport={"width": 360, "height": 740}) as page:
        expect(page.locator("#picture canvas")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
