"""A headless Chromium that can reach only this machine."""

import contextlib

from export.rig import program
from playwright.sync_api import expect, sync_playwright
from watching.link import PATIENCE

FLAGS = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]

# For `Echo`. Resolves to the frames from a key's press or release to the first picture that shows its action.
FRAMES_UNTIL_SHOWN = """([event, red]) => {
  const step = () => Number(document.getElementById("step").textContent.replace(/\\D/g, ""));
  const shown = () => document.querySelector("#picture canvas").getContext("2d").getImageData(9, 9, 1, 1).data[0];
  window.delay = new Promise((resolve) =>
    document.addEventListener(event, () => {
      const pressedAt = step();
      const look = () => (Math.abs(shown() - red) < 20 ? resolve(step() - pressedAt) : requestAnimationFrame(look));
      requestAnimationFrame(look);
    }, { once: true, capture: true }),
  );
}"""


@contextlib.contextmanager
def chromium():
    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=FLAGS)


@contextlib.contextmanager
def tab(browser, address, script="", **options):
    """It fails on any error of the page, a breach of its content policy included."""
    errors = []
    with browser.new_context(**options) as context:
        context.set_default_timeout(1000 * PATIENCE)
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.add_init_script(script)
        page.goto(address)
        yield page
    assert not errors, errors


def shows(page, selector, text):
    expect(page.locator(selector).first).to_contain_text(text)


def press_on_layout(page, code, key):
    """Press the key at the place `code`, on a keyboard where that types `key`. Playwright's own is American."""
    session = page.context.new_cdp_session(page)
    session.send("Input.dispatchKeyEvent", {"type": "keyDown", "code": code, "key": key, "text": key})
    session.send("Input.dispatchKeyEvent", {"type": "keyUp", "code": code, "key": key})
    session.detach()


def set_hidden(page, is_hidden):
    """A headless tab is always visible, so the page is told otherwise."""
    script = """(value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(script, is_hidden)


def tab_to(page, locator, most_presses=60):
    """Reach a control with the Tab key alone."""
    expect(locator).to_be_visible()
    for _ in range(most_presses):
        page.keyboard.press("Tab")
        if locator.evaluate("(control) => control === document.activeElement"):
            return
    raise AssertionError(f"Tab doesn't reach {locator}")


def key_delays(page, presses):
    """In frames of a running `Echo`, for each press and each release."""
    delays = []
    for press in range(presses):
        for event, red, act in (("keydown", 100, page.keyboard.down), ("keyup", 0, page.keyboard.up)):
            page.wait_for_timeout(40 + 7 * press % 33)  # at any point of a frame
            page.evaluate(FRAMES_UNTIL_SHOWN, [event, red])
            act("j")
            delays.append(page.evaluate("window.delay"))
    return delays
