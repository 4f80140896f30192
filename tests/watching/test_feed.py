"""What passes between a trainer and a watcher, with random play for training."""

import os
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace
from unittest import mock

import filelock
import numpy as np
import pytest
from helpers import cli, wait_until
from watching.built_runs import StandInTrainer, built_run, leave_as_killed
from watching.rig import stored_run, watched

from rollcage.evaluation.evaluator import game_of_run, game_without_run, open_evaluator
from rollcage.probing.random_play import random_job
from rollcage.runs import feed
from rollcage.runs.checkpoints import Checkpoint
from rollcage.runs.events import EventLog
from rollcage.runs.feed import TrainerStatus, announced, ask_for_feed, is_training
from rollcage.runs.folder import FEED
from rollcage.runs.stats import RunStats
from rollcage.signals import StopRequest
from rollcage.training.hooks.feed import ClipRecorder, FeedHook
from rollcage.watching.frames import AgentFrame, Frame, PlayerName
from rollcage.watching.inspector import LineupInspector
from rollcage.watching.views import Viewer
from rollcage.watching.watch import process
from rollcage.watching.watch.api import serving_runs
from rollcage.watching.watch.runs import WatchedRun
from rollcage.watching.watch.sources import FeedSource

TRAINER = """
import pathlib, sys
from rollcage.runs.feed import announced
with announced(pathlib.Path(sys.argv[1])):
    print(flush=True)
    input()
"""


def test_a_run_is_live_only_while_it_is_announced_and_asking_leaves_no_file(tmp_path):
    with announced(tmp_path):
        assert is_training(tmp_path) and is_training(tmp_path)
    assert not is_training(tmp_path)
    assert not any(tmp_path.iterdir())


def test_a_killed_trainers_run_is_live_to_no_watcher_until_it_is_resumed(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", TRAINER, tmp_path], **pipes) as trainer:
        trainer.stdout.readline()
        assert is_training(tmp_path)
        trainer.kill()
    assert TrainerStatus(tmp_path).check() == "dead"
    with ThreadPoolExecutor(3) as watchers:
        assert not any(watchers.map(is_training, [tmp_path] * 60))
    with announced(tmp_path):
        assert is_training(tmp_path)


def test_a_trainer_that_ends_as_it_is_asked_leaves_no_folder(tmp_path):
    trainer = announced(tmp_path)
    trainer.__enter__()
    real_lock = filelock.FileLock

    def late_lock(*arguments, **options):
        trainer.__exit__(None, None, None)
        return real_lock(*arguments, **options)

    with mock.patch("filelock.FileLock", late_lock):
        assert not is_training(tmp_path)
    assert not any(tmp_path.iterdir())


def test_a_trainer_keeps_up_a_heartbeat(tmp_path, monkeypatch):
    monkeypatch.setattr(feed, "_HEARTBEAT_SECONDS", 0.01)
    with announced(tmp_path):
        os.utime(tmp_path / FEED / "started", (0, 0))
        wait_until(lambda: (tmp_path / FEED / "started").stat().st_mtime)


@pytest.mark.parametrize("skew", [-50, 0, 3600])
def test_another_machines_trainer_is_dead_after_half_a_silent_minute_even_if_its_lock_stays(
    skew, tmp_path, monkeypatch
):
    clock = SimpleNamespace(now=0, time=lambda: 10**9 + clock.now, monotonic=lambda: clock.now)
    monkeypatch.setattr(feed, "time", clock)
    leave_as_killed(tmp_path, machine="another")
    status = TrainerStatus(tmp_path)
    found = []
    with filelock.FileLock(tmp_path / FEED / "trainer.lock"):
        for clock.now, beat_at in ((0, 0), (20, 18), (49, 18), (51, 18), (60, 59)):
            os.utime(tmp_path / FEED / "started", (10**9 + beat_at + skew,) * 2)
            found.append(status.check())
    assert found == ["live", "live", "live", "dead", "live"]


def test_a_clone_is_live_and_is_shown_by_its_checkpoints(tmp_path):
    run = WatchedRun(stored_run("ppo", tmp_path), "clone")
    with announced(run.path, has_feed=False):
        assert (run.status, run.is_fed, run.checkpoint("latest").steps) == ("training", False, 128)


def test_a_page_that_nobody_opens_keeps_the_untrained_policy_lets_the_run_go_and_ends_after_it(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "_UNUSED_SECONDS", 0.3)
    monkeypatch.setattr(process, "_CHECK_SECONDS", 0)
    monkeypatch.setattr("rollcage.training.hooks.feed._LONGEST_HOLD", 600)
    monkeypatch.setattr(feed, "announcement_listeners", [lambda run: feed.hold(run, expects_browser=False)])
    with serving_runs([str(built_run(tmp_path))], None, 0) as (_, tabs):
        page = threading.Thread(target=process.serve_while_used, args=(tabs, StopRequest()))
        with StandInTrainer(tmp_path, steps=0) as trainer:
            page.start()
            wait_until(trainer.has_stepped.is_set)
            time.sleep(0.4)
            assert page.is_alive()
        wait_until(lambda: not page.is_alive())
        assert tabs.runs.runs[0].checkpoint("untrained").steps == 0


@pytest.mark.slow
def test_train_refuses_the_pages_flags_without_watch_and_a_port_in_use_and_leaves_no_run(tmp_path):
    arguments = "train", watched("Lamps"), "--out", tmp_path / "run"
    assert "Add --watch" in cli(*arguments, "--no-open", status=2).stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "it is in use" in cli(*arguments, "--watch", "--port", taken.getsockname()[1], status=2).stderr
    assert not any(tmp_path.iterdir())


def test_the_view_of_a_policy_that_sees_its_last_actions_has_only_the_games_observations(tmp_path):
    checkpoint = game_of_run(built_run(tmp_path, last_actions=2), None, 0, False, {}, EventLog()).checkpoint
    obs = {name: array[0] for name, array in checkpoint.game.as_declared().roles[0].observation.zeros(1).items()}
    seen = AgentFrame(PlayerName("main"), obs, mask=None, action=np.zeros(1, np.float32))
    frame = Frame(0, {0: seen}, {})
    output = LineupInspector().inspect(frame, checkpoint)[0]
    assert [each["name"] for each in Viewer(checkpoint.game).view(frame, 0, seen, output)["observation"]] == list(obs)


@pytest.mark.parametrize("net", [{}, {"memory": "gru"}])
def test_a_policy_with_memory_has_no_odds_for_an_episode_that_is_joined_late(net, tmp_path):
    """A match has five steps, and the clip begins at its fourth."""
    playable = game_of_run(built_run(tmp_path, net=net), None, 0, False, {"workers": 0}, EventLog())
    with open_evaluator(playable, 1, EventLog()) as evaluator:
        stored = evaluator.lineup({})
        job = replace(evaluator.job(stored, None), ticks=3)
        rollouts = evaluator.game.rollouts(job, 1, 0, (0,))
        recorder = ClipRecorder(job)
        for is_wanted in (False, True):
            recorder.add(rollouts.next(evaluator.request(job, stored)).tape, is_wanted)
    checkpoint = recorder.take().added_to(playable.checkpoint, can_open_another=False)
    source = FeedSource(SimpleNamespace(feed=lambda: checkpoint), checkpoint)
    inspector = LineupInspector()
    outputs = [inspector.inspect(frame, checkpoint)[0] for frame in iter(source.next, None) if not frame.ending]
    assert [output.logits is None for output in outputs] == [bool(net), bool(net), False]


def test_the_hook_writes_policies_critics_and_a_clip_only_once_it_is_asked(tmp_path):
    run = WatchedRun(stored_run("ppo", tmp_path), "ppo")
    stored = run.checkpoint("latest")
    playable = game_of_run(run.path, None, 0, False, {}, EventLog())
    with announced(run.path), open_evaluator(playable, 1, EventLog()) as evaluator:
        job, request = random_job(evaluator.game.spec, ticks=3)
        rollouts = evaluator.game.rollouts(job, 2, 0, (0,))
        training = mock.Mock(game=evaluator.game, settings=playable.settings)
        training.configure_mock(**{"setup.path": run.path, "setup.stats": RunStats(999), "copies.job": job})
        training.learners = SimpleNamespace(
            spec=stored.game, trained=["main"], policies=lambda: stored.policies, critics=lambda: stored.training
        )
        hook = FeedHook(training, SimpleNamespace(stage=SimpleNamespace(state=lambda: stored.state.stage)))

        def update():
            hook.after_update(rollouts.next(request), {})
            hook.close()
            return run.feed()

        assert update() is None
        ask_for_feed(run.path)
        wait_until(update)
        fed = run.checkpoint("latest")
    assert fed.steps == 999 and "critic.1.w" in fed.training["main"]
    assert FeedSource(run, fed).next().step == fed.state.feed.first_tick % 5


@pytest.mark.parametrize("unwatched", [0, 1, 2, 4, 257])
def test_a_clip_that_begins_in_mid_match_counts_from_the_matchs_start(unwatched):
    """A match has five steps, and each pays 2. A tape has three."""
    playable = game_without_run(watched("Wages"), 0, False, {"workers": 0})
    with open_evaluator(playable, 1, EventLog()) as evaluator:
        game = evaluator.game
        game.set_attributes({"wage": 2})
        job, request = random_job(game.spec, ticks=3)
        rollouts = game.rollouts(job, 2, 0, (0,))
        recorder = ClipRecorder(job)
        for tape in range(unwatched + 2):
            recorder.add(rollouts.next(request).tape, is_wanted=tape >= unwatched)
    checkpoint = recorder.take().added_to(Checkpoint(0, game.spec, {}, {}, []), can_open_another=False)
    source = FeedSource(SimpleNamespace(feed=lambda: checkpoint), checkpoint)
    frames = [frame for frame in iter(source.next, None) if not frame.ending]
    steps = [tick % 5 for tick in range(3 * unwatched, 3 * unwatched + 6)]
    assert [frame.step for frame in frames] == steps
    assert [frame.scores[0].total for frame in frames] == pytest.approx([2 * step for step in steps])
