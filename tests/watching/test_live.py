"""Watching a run while it trains, and the values that each algorithm's critic shows."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import pairwise

import numpy as np
import pytest
from helpers import game, wait_until
from playwright.sync_api import expect
from watching.browser import chromium, shows, tab
from watching.link import Link
from watching.rig import Command, ending_page, watched, watching

import rollcage
from rollcage.runs.checkpoints import Checkpoints
from rollcage.runs.folder import FEED
from rollcage.watching.watch.runs import WatchedRun

pytestmark = pytest.mark.slow

SMALL = {"envs": 2, "workers": 0, "net": {"hidden": [16]}, "ppo": {"rollout": 16}, "quiet": True}


class Paced(rollcage.Callback):
    """Lets the run make a few updates a second, until it is told to stop."""

    def __init__(self):
        self.has_begun = threading.Event()
        self.is_over = threading.Event()

    def on_update(self, run, metrics):
        self.has_begun.set()
        if self.is_over.wait(0.1):
            run.stop()


@contextmanager
def training(env, out, *callbacks, **settings):
    paced = Paced()
    with ThreadPoolExecutor(1) as threads:
        future = threads.submit(
            rollcage.train, env, steps=10**8, out=out, callbacks=[*callbacks, paced], **SMALL | settings
        )
        try:
            wait_until(lambda: paced.has_begun.is_set() or future.done())
            yield paced
        finally:
            paced.is_over.set()
            future.result()


def test_a_live_run_shows_ever_newer_weights_and_then_its_checkpoint(tmp_path):
    with training(watched("Lamps"), tmp_path) as paced, watching(tmp_path) as address, Link(address) as link:
        assert link.next("view")["picture"]["image"].startswith("data:image/png")
        status = link.until("status", lambda status: "training" in status["offered"])
        assert (status["state"], status["offered"]) == ("training", ["policy", "training"])
        first = link.latest["view"]["policyStep"]
        link.next("view", lambda later: later["policyStep"] > first)
        assert link.next("view", lambda view: view["actions"])["value"] is not None
        paced.is_over.set()
        link.next("status", lambda status: status["state"] != "training")
        link.next("view", lambda view: view["policyStep"] == Checkpoints(tmp_path).load().steps)
    assert not (tmp_path / FEED).exists()


def test_the_pages_copy_has_the_runs_wrappers_and_encoder_and_follows_its_curriculum(tmp_path):
    class Promotion(rollcage.Callback):
        is_due = False

        def on_update(self, run, metrics):
            run.log("promoted", float(self.is_due))

    promotion = Promotion()
    settings = {
        "wrappers": [watched("Mirrored")],
        "net": {"encoders": {"obs": game("Gated", "core/encoders.py")}},
        "curriculum": [{"set": {"wage": 3}, "until": {"promoted": 1}}, {"set": {"wage": 7}}],
    }
    live = training(watched("Wages"), tmp_path, promotion, **settings)
    with live, watching(tmp_path) as address, Link(address) as link:
        view = link.next("view", lambda view: view["actions"] and view["step"])
        assert view["picture"] and view["value"] is not None
        assert view["scores"][0]["reward"] == 3 and sum(view["observation"][0]["raw"]) == 2
        promotion.is_due = True
        link.next("view", lambda view: view["scores"][0]["reward"] == 7)
        link.until("view", lambda view: view["stage"] == 1)
        link.until("progress", lambda parts: "<small>Stage</small><b>1</b>" in parts["standing"])
        link.until("progress", lambda parts: "random play: 35" in parts["standing"])


@pytest.mark.parametrize("name", ["CountedBlind", "OnlyOnce"])
def test_a_game_that_cannot_draw_or_exists_once_is_shown_by_a_training_copy(name, tmp_path):
    log = tmp_path / "log"
    settings = {"env_args": {"log": str(log)}}
    if name == "OnlyOnce":
        with socket.create_server(("127.0.0.1", 0)) as free:
            settings["env_args"]["port"] = free.getsockname()[1]
        settings["envs"] = 1
    with training(watched(name), tmp_path / "run", **settings):
        built = log.read_text()
        with watching(tmp_path / "run") as address, Link(address) as link:
            views = [link.next("view", lambda view: view["actions"]) for _ in range(12)]
            assert link.until("status", lambda status: not status["message"])["offered"] == ["training"]
        assert log.read_text() == built
    steps = [(view, after) for view, after in pairwise(views) if after["step"] == view["step"] + 1]
    assert steps
    for view, after in steps:
        lamp = np.argmax(view["observation"][0]["values"])
        is_right = view["actions"][0]["options"][lamp]["taken"]
        assert after["scores"][0]["reward"] in (None, pytest.approx(0.2 * is_right))  # None after a skip


def test_a_watched_run_learns_the_very_same_weights_and_outlives_its_page(tmp_path):
    class Watcher(rollcage.Callback):
        """Holds each update back a little, until the page has had two sets of weights. Then the page stalls."""

        def __init__(self, run):
            self.run = run
            self.steps = set()

        def on_update(self, run, metrics):
            if not self.steps:
                self.command = Command("watch", self.run, "--port", 0)
                self.link = Link(self.command.address)
                self.steps.add(None)
            if len(self.steps) < 3:
                self.link.send("show", what="training")
                self.link.read_for(0.3)
                self.steps.add((self.link.latest.get("view") or {}).get("policyStep"))
            elif run.steps > 4000:
                self.command.process.kill()

    watcher = Watcher(tmp_path / "watched")
    for name, callbacks in (("alone", []), ("watched", [watcher])):
        rollcage.train(watched("Lamps"), steps=6000, out=tmp_path / name, callbacks=callbacks, **SMALL)
    with watcher.command, watcher.link:
        assert len(watcher.steps) == 3
    alone, seen = (Checkpoints(tmp_path / name).load().policies["main"].arrays for name in ("alone", "watched"))
    assert all(np.array_equal(alone[name], seen[name]) for name in alone)


def test_a_clone_is_live_while_it_learns_and_has_curves_of_its_own(tmp_path):
    statuses = []

    class Looker(rollcage.Callback):
        def on_update(self, run, metrics):
            statuses.append(WatchedRun(run.path, "clone").status)

    lamps = np.eye(3, dtype=np.float32)
    episodes = [rollcage.Episode(lamps, np.arange(3))] * 10
    settings = {"net": {"hidden": [4]}, "bc": {"epochs": 3}, "workers": 0, "quiet": True}
    rollcage.train(watched("Lamps"), "bc", data=episodes, out=tmp_path, callbacks=[Looker()], **settings)
    assert set(statuses) == {"training"}
    with watching(tmp_path) as address, Link(address) as link:
        parts = link.until("progress")
        assert link.until("status")["state"] == "finished"
    assert "bc/accuracy" in parts["details"] and "No episode" not in parts["standing"]


def test_train_watch_shows_the_untrained_agent_outlives_a_kill_and_goes_on_after_resume(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = "--watch", "--no-open", "--port", port, "--workers", 0, "--json"
    settings = "--steps", 10**8, "--out", tmp_path, "--set", "checkpoint.every_seconds=1"
    train = Command("train", watched("Lamps"), *settings, *flags)
    with ending_page(tmp_path), train, chromium() as browser, tab(browser, train.address) as page:
        assert f"\nPage: http://127.0.0.1:{port}/" in train.stderr
        shows(page, "#caption", "Played by the untrained policy.")
        shows(page, "#caption", "Played by the policy from step")
        wait_until(Checkpoints(tmp_path).paths)
        train.process.kill()
        train.wait()
        shows(page, "#chip", "Dead")
        with Command("resume", tmp_path, *flags) as resume:
            assert resume.address == train.address
            shows(page, "#chip", "Live")
            expect(page.get_by_role("button", name="Training copy")).to_be_visible()
            status, stdout = resume.interrupt()
            assert status == 130 and stdout.startswith("{") and "Traceback" not in resume.stderr
        shows(page, "#chip", "Stopped")
        shows(page, "#caption", f"step {Checkpoints(tmp_path).load().steps:,}.")
        page.get_by_role("button", name="Untrained").click()
        shows(page, "#caption", "Played by the untrained policy.")


@pytest.mark.parametrize(
    ("algo", "name", "steps"),
    [("ppo", "Countdown", 30_000), ("dqn", "Countdown", 6000), ("sac", "RealCountdown", 6000)],
)
def test_values_are_in_the_games_own_rewards(algo, name, steps, tmp_path):
    """Played perfectly, each step pays 20. The observation is the turn, so the value is known at each."""
    settings = {algo: {"gamma": 0.5}, "net": {"hidden": [32]}, "workers": 0, "quiet": True}
    run = rollcage.train(watched(name), algo, steps=steps, out=tmp_path, **settings)
    values = {}
    with watching(run.path) as address, Link(address) as link:
        while len(values) < 3:
            view = link.next("view", lambda view: view["actions"])
            values[view["step"]] = view["value"]
    assert [values[step] for step in range(3)] == pytest.approx([35, 30, 20], rel=0.15)
