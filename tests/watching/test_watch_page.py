"""The watch page in Chromium, with real clicks and key presses."""

import contextlib
import json
import os
import shutil
import threading
import time

import pytest
from helpers import wait_until
from playwright.sync_api import expect
from watching.accessibility import assert_accessible
from watching.browser import press_on_layout, set_hidden, shows, tab, tab_to
from watching.built_runs import StandInTrainer, built_run, large_recording, leave_as_killed, record
from watching.rig import stored_run, watched, watching
from watching.watched_games import MARKUP

import rollcage
from rollcage.runs.checkpoints import Checkpoints
from rollcage.runs.diagnosis import Diagnosis, Finding, write_diagnosis
from rollcage.runs.feed import hold
from rollcage.runs.folder import FEED
from rollcage.signals import StopRequest
from rollcage.watching.watch import process, session
from rollcage.watching.watch.api import serving_runs

pytestmark = pytest.mark.slow

LIT_LAMP = """() => {
  const { data } = document.querySelector("#picture canvas").getContext("2d").getImageData(0, 0, 90, 1);
  return [0, 1, 2].findIndex((lamp) => data[4 * 30 * lamp] > 200);
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def odds_are(page, *percents):
    expect(page.locator("#actions .meter span span")).to_have_text([f"{each}%" for each in percents])


def pause(page):
    """On a frame that has a decision."""
    shows(page, "#actions", "%")
    page.click("#pause")
    shows(page, "#pause", "Play")
    if page.locator("#banner").is_visible():
        step(page, -1)


def step(page, by):
    place = int(page.input_value("#place"))
    page.keyboard.press("ArrowRight" if by > 0 else "ArrowLeft")
    expect(page.locator("#place")).to_have_value(str(place + by))


def frame_of(page):
    return [page.text_content(each) for each in ("#step", "#observation", "#actions", "#total", "#caption")]


def test_a_run_that_takes_a_deleted_ones_place_is_played_beside_its_own_curve(browser, tmp_path):
    run = built_run(tmp_path / "run", action=0)
    with watching(run) as address, tab(browser, address) as page:
        pause(page)
        odds_are(page, 80, 10, 10)
        shows(page, "#chip", "Finished")
        shutil.rmtree(run)
        shows(page, "#chip", "No run")
        built_run(run, action=2)
        odds_are(page, 10, 10, 80)
        shows(page, ".figures b", "3")


def test_each_tab_has_its_own_pause_and_checkpoint_and_a_frames_numbers_follow_that(browser, tmp_path):
    run = built_run(tmp_path, action=0, best=1)
    with watching(run) as address, tab(browser, address) as page, tab(browser, address) as other:
        pause(page)
        shown = page.text_content("#step")
        button(page, "Best").click()
        shows(
            page,
            "#caption",
            "Played by the policy from step 1,000. The odds and value are those of the policy from step 7.",
        )
        odds_are(page, 10, 80, 10)
        shows(page, "#actions .taken", "red")
        assert page.text_content("#step") == shown

        odds_are(other, 80, 10, 10)
        expect(button(other, "Latest")).to_have_attribute("aria-pressed", "true")
        expect(other.locator("#place")).not_to_have_value(other.input_value("#place"))
        assert other.text_content("#pause") == "Pause"


def test_a_paused_frame_outlasts_the_trainer_and_a_hidden_tab_and_the_page_goes_on_after_resume(
    browser, tmp_path, monkeypatch
):
    monkeypatch.setattr(session, "_IDLE_SECONDS", 1.5)
    log = tmp_path / "log"
    run = built_run(tmp_path / "run", at=500, env_args={"log": str(log)})
    with watching(run) as address, tab(browser, address) as page:
        shows(page, "#state", "stopped before its end")
        with StandInTrainer(run, steps=600):
            shows(page, "#chip", "Live")
            button(page, "Training copy").click()
            shows(page, "#note", "training copy")
            pause(page)
            paused = frame_of(page)
        leave_as_killed(run)
        shows(page, "#chip", "Dead")
        shows(page, "#state", f"To carry on: rollcage resume {run}")
        assert frame_of(page) == paused

        page.click("#pause")
        shows(page, "#caption", "Played by the policy from step 500.")
        pause(page)
        paused = frame_of(page)
        log.write_text("")
        set_hidden(page, True)
        wait_until(lambda: "closed" in log.read_text())
        set_hidden(page, False)
        shows(page, "#note", "This view has ended")
        assert frame_of(page) == paused

        with StandInTrainer(run) as trainer:
            trainer.learn(700, action=2)
            shows(page, "#chip", "Live")
            expect(page.locator("#state")).to_be_hidden()
            assert frame_of(page) == paused
            page.click("#pause")
            shows(page, "#caption", "step 700")
            odds_are(page, 10, 10, 80)


def test_a_run_on_another_machine_is_live_only_while_its_heart_beats(browser, tmp_path):
    run = stored_run("ppo", tmp_path)
    shutil.rmtree(run / "checkpoints")
    leave_as_killed(run, machine="another")
    os.utime(run / FEED / "started", (time.time() - 600,) * 2)
    with watching(run) as address, tab(browser, address) as page:
        shows(page, "#chip", "Dead")
        shows(page, "#state", "It has no checkpoint to carry on from. To start again: rollcage resume")
        (run / FEED / "started").touch()
        shows(page, "#chip", "Live")


def test_a_training_copy_that_is_joined_in_mid_episode_runs_out_of_time_at_the_limit(browser, tmp_path):
    run = built_run(tmp_path, watched("Timed"))
    with StandInTrainer(run) as trainer:
        trainer.has_stepped.wait()
        with watching(run) as address, tab(browser, address) as page:
            ending = """() => document.querySelector("#banner").textContent === "Out of time" &&
                ["#step", "#total"].map((id) => document.querySelector(id).textContent)"""
            assert page.wait_for_function(ending).json_value() == ["step 40", "40"]


def test_training_waits_until_the_untrained_policy_has_been_seen_which_can_be_seen_again(
    browser, tmp_path, monkeypatch
):
    monkeypatch.setattr(session, "_UNTRAINED_SECONDS", 1.0)
    run = built_run(tmp_path)
    stop = StopRequest()
    trainer = StandInTrainer(run, steps=0)
    trainer.learn(0, action=None)
    monkeypatch.setattr("rollcage.runs.feed.announcement_listeners", [lambda run: hold(run, expects_browser=True)])
    with trainer, serving_runs([str(run)], None, 0) as (address, tabs):
        server = threading.Thread(target=process.serve_while_used, args=(tabs, stop))
        server.start()
        try:
            with tab(browser, address) as page:
                shows(page, "#caption", "Played by the untrained policy.")
                odds_are(page, 33, 33, 33)
                trainer.has_stepped.wait()
                trainer.learn(900, action=1)
                odds_are(page, 10, 80, 10)
                button(page, "Untrained").click()
                odds_are(page, 33, 33, 33)
        finally:
            stop.make()
            server.join()


def test_any_of_many_episodes_is_reached_by_sorting_and_paging_and_a_damaged_file_costs_only_its_own(browser, tmp_path):
    large_recording(tmp_path / "demos", episodes=6000)
    with watching(tmp_path / "demos") as address, tab(browser, address) as page:
        first = "#episodes tbody button"
        shows(page, "#listed", "6,000 episodes")
        shows(page, "#note", "--env")
        button(page, "Return").click()
        expect(page.locator(first).first).to_have_text("3")
        page.locator("#episodes tbody td").nth(1).click()
        shows(page, "#total", "12,000")
        button(page, "Next page").click()
        shows(page, first, "5985")
        page.fill("#page", "9999")
        page.keyboard.press("Enter")
        expect(page.locator(first).last).to_have_text("0")

        newest = tmp_path / "demos" / "000004.parquet"
        intact = newest.read_bytes()
        newest.write_bytes(intact[:100])
        shows(page, "#unreadable", "000004.parquet")
        shows(page, "#listed", "4,500 episodes")
        button(page, "2").click()
        expect(page.locator("#total")).to_have_text("2")
        newest.write_bytes(intact)
        shows(page, "#listed", "6,000 episodes")
        expect(page.locator("#unreadable")).to_be_hidden()


def test_the_keyboard_alone_reaches_an_episode_with_its_actions_names_and_its_pictures(browser, tmp_path):
    run = built_run(tmp_path / "a", best=1)
    built_run(tmp_path / "b", action=2)
    episode = min(record(run, episodes=3), key=lambda each: each.id)
    with watching(tmp_path) as address, tab(browser, address) as page:
        shows(page, "#actions", "%")
        press_on_layout(page, "Space", "\u00a0")  # as some French layouts have it
        shows(page, "#pause", "Play")
        tab_to(page, page.locator("#runs"))
        for key, odds in (("ArrowDown", (10, 10, 80)), ("ArrowUp", (80, 10, 10))):
            page.keyboard.press(key)
            odds_are(page, *odds)
        for name, key in (("Episodes", "Space"), ("Episode ↓", "Enter")):
            tab_to(page, button(page, name))
            page.keyboard.press(key)
        expect(button(page, "Episode ↑")).to_be_focused()
        tab_to(page, button(page, str(episode.id)))
        page.keyboard.press("Enter")
        shows(page, "#episodes [aria-current] button", str(episode.id))
        shows(page, "#banner", "The episode ended")
        for place in reversed(range(5)):
            step(page, -1)
            assert page.evaluate(LIT_LAMP) == episode.observations[place].argmax()
            shows(page, "#actions .taken", ("red", "green", "blue")[episode.actions[place]])
        assert_accessible(page, "watch-episodes")


def test_a_new_run_in_the_folder_joins_the_menu_and_the_chart_and_its_long_name_fits(browser, tmp_path):
    built_run(tmp_path / "first")
    name = "lr=0.0003," * 12
    with watching(tmp_path) as address, tab(browser, address) as page:
        shows(page, "#title", "first")
        built_run(tmp_path / name, action=1)
        shows(page, "#standing .legend", name)
        page.select_option("#runs", label=name)
        odds_are(page, 10, 80, 10)
        page.set_viewport_size({"width": 390, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_each_error_stands_where_its_view_would_be_and_goes_with_its_cause(browser, tmp_path):
    game = tmp_path / "game.py"
    game.write_text("from watching.watched_games import Named\n")
    run = built_run(tmp_path / "run", f"{game}:Named", best=1)
    game.rename(tmp_path / "away.py")
    with watching(run) as address, tab(browser, address) as page:
        shows(page, "#banner", "game.py")
        (tmp_path / "away.py").rename(game)
        odds_are(page, 80, 10, 10)

        @contextlib.contextmanager
        def damaged(path, selector, text):
            intact = path.read_bytes()
            path.write_bytes(b"{[")
            shows(page, selector, text)
            yield
            path.write_bytes(intact)
            expect(page.locator(selector)).not_to_contain_text(text)

        with damaged(run / "config.yaml", "#standing", "config.yaml"):
            odds_are(page, 80, 10, 10)
        with damaged(run / "metrics.jsonl", "#standing", "metrics.jsonl"):
            odds_are(page, 80, 10, 10)
        [latest], [best] = Checkpoints(run).paths(), Checkpoints(run).paths(best=True)
        with damaged(latest / "policies.safetensors", "#problem", "is damaged"):
            shows(page, "#caption", "step 7.")
        button(page, "Best").click()
        with damaged(best / "manifest.json", "#banner", "is damaged"):
            expect(page.locator("#standing figure")).to_be_visible()
        odds_are(page, 10, 80, 10)


def test_a_run_with_findings_and_faults_keeps_their_text_as_text_and_is_accessible(browser, tmp_path):
    run = stored_run("agents", tmp_path)
    write_diagnosis(run, Diagnosis([Finding("warning", "reward", MARKUP)], random_return=0.2))
    with (run / "events.jsonl").open("a") as events:
        print(json.dumps({"event": "fault", "steps": 64, "message": MARKUP}), file=events)
    leave_as_killed(run)
    with watching(run) as address, tab(browser, address) as page:
        pause(page)
        shows(page, ".findings", MARKUP)
        shows(page, "#faults", MARKUP)
        assert page.locator("img").count() == 0
        for by in (1, 1, -1):
            step(page, by)
        assert_accessible(page, "watch-agents")


def test_an_observed_string_is_shown_as_text(browser, tmp_path):
    rollcage.train(watched("Spoken"), steps=64, out=tmp_path, workers=0, quiet=True)
    with watching(tmp_path) as address, tab(browser, address) as page:
        shows(page, "#observation", MARKUP)
        assert page.locator("img").count() == 0


def test_a_link_that_drops_is_made_again(browser, tmp_path):
    large_recording(tmp_path / "demos", episodes=8)
    spy = "WebSocket = class extends WebSocket { constructor(address) { window.link = super(address); } };"
    with watching(tmp_path / "demos") as address, tab(browser, address, spy) as page:
        shows(page, "#chip", "Recording")
        page.evaluate("link.close()")
        shows(page, "#chip", "Not connected")
        shows(page, "#chip", "Recording")
        button(page, "2").click()
        expect(page.locator("#total")).to_have_text("2")


def test_dqn_has_curves_of_its_own(browser, tmp_path):
    run = stored_run("dqn", tmp_path)
    with watching(run) as address, tab(browser, address) as page:
        for name in ("dqn/loss", "dqn/value"):
            shows(page, "#details", name)
