"""How soon a page and a key press show in Chromium, and what an open page costs the trainer."""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, median

import numpy as np
from cases.ppo import GAME, OURS
from harness import HERE, Row, Side, as_flags, ours, race

sys.path.append(str(HERE.parent / "tests"))

from helpers import lines, wait_until
from watching.browser import chromium, key_delays, set_hidden, tab
from watching.built_runs import large_recording
from watching.rig import Command, ending_page, stored_run, watched

TESTS = HERE.parent / "tests"
PAINTS = 3
TURNS = 6  # of each kind
TURN_SECONDS = 8.0
SETTLING_SECONDS = 7.0  # the trainer feeds a page for up to six more once it is hidden


def key_press() -> Row:
    with (
        Command("play", watched("Echo"), cwd=TESTS) as command,
        chromium() as browser,
        tab(browser, command.address) as page,
    ):
        page.locator("#go", has_text="Start").click()
        delays = key_delays(page, presses=50)
    measured = f"mean {fmean(delays):.2f} of {len(delays)}"
    return Row(
        "From a key to its picture, 600×400 at 30 a second: the longest", measured, max(delays), " frames", at_most=3
    )


def feed() -> Row:
    request = json.dumps({"env": GAME, "settings": OURS, "watched": True})
    plain, asked = race(ours(1, GAME, **OURS), Side([sys.executable, "ours.py", request], 1), seconds=2.0)
    measured = f"{asked:,.0f} against {plain:,.0f} steps/s"
    return Row("One core, 8 × 128, speed lost to feeding an open page", measured, 100 * (1 - asked / plain), "%")


def first_paint(case: str, folder: Path, selector: str) -> Row:
    """From asking for the page until that element is there. Each try has a new server, which has read nothing."""
    seconds = []
    with chromium() as browser:
        for _ in range(PAINTS):
            with Command("watch", folder, "--port", 0, cwd=TESTS) as command, tab(browser, command.address) as page:
                found = page.wait_for_function(
                    "(each) => document.querySelector(each) && performance.now()", arg=selector
                )
                seconds.append(found.json_value() / 1000)
                command.interrupt()
    return Row(f"The watch page's first paint, {case}", f"median of {PAINTS}", median(seconds), " s", at_most=1)


def many_runs(folder: Path) -> Row:
    first = stored_run("ppo", folder / "0")
    [report, *_] = lines(first / "metrics.jsonl")
    reports = (json.dumps(report | {"steps": steps}) + "\n" for steps in range(1, 201))
    (first / "metrics.jsonl").write_text("".join(reports))
    for number in range(1, 100):
        shutil.copytree(first, folder / str(number))
    return first_paint("100 runs: the menu and the curves", folder, "#standing .legend")


def many_episodes(folder: Path) -> Row:
    large_recording(folder / "episodes", episodes=100_000, length=50)
    return first_paint("100,000 episodes of 50 steps: the list", folder / "episodes", "#episodes tbody button")


def open_page(run: Path) -> Row:
    """One run, whose page is in sight and hidden by turns. The browser shares its machine."""

    def progress() -> np.ndarray:
        report = lines(run / "metrics.jsonl")[-1]
        return np.array([report["steps"], report["seconds"]])

    arguments = GAME, "--out", run, "--watch", "--no-open", "--port", 0, *as_flags(OURS | {"steps": 10**9})
    totals = {False: np.zeros(2), True: np.zeros(2)}
    with (
        ending_page(run),
        Command("train", *arguments, cwd=HERE) as command,
        chromium() as browser,
        tab(browser, command.address) as page,
    ):
        wait_until(lambda: lines(run / "metrics.jsonl"))
        for is_hidden in (False, True) * TURNS:
            set_hidden(page, is_hidden)
            page.wait_for_timeout(1000 * SETTLING_SECONDS)
            before = progress()
            page.wait_for_timeout(1000 * TURN_SECONDS)
            totals[is_hidden] += progress() - before
        command.interrupt()
    seen, unseen = (steps / seconds for steps, seconds in totals.values())
    measured = f"{seen:,.0f} against {unseen:,.0f} steps/s"
    return Row("Speed lost to an open page and its browser", measured, 100 * (1 - seen / unseen), "%", at_most=5)


def run() -> Iterator[Row]:
    yield key_press()
    yield feed()
    for case in (many_runs, many_episodes, open_page):
        with tempfile.TemporaryDirectory() as folder:
            yield case(Path(folder))
