"""What passes between a trainer and a watcher, with random play for training."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest import mock

import filelock
import pytest
from helpers import wait_until
from watching.rig import stored_run, watched

from rollcage.evaluation.evaluator import game_of_run, game_without_run, open_evaluator
from rollcage.probing.random_play import random_job
from rollcage.runs.checkpoints import Checkpoint
from rollcage.runs.events import EventLog
from rollcage.runs.feed import announced, ask_for_feed, is_training
from rollcage.runs.folder import FEED
from rollcage.training.hooks.feed import ClipRecorder, FeedHook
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
    assert (tmp_path / FEED).exists()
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


def test_the_hook_writes_policies_critics_and_a_clip_only_once_it_is_asked(tmp_path):
    run = WatchedRun(stored_run("ppo", tmp_path), "ppo")
    stored = run.checkpoint(best=False)
    playable = game_of_run(run.path, None, 0, False, {}, EventLog())
    with announced(run.path), open_evaluator(playable, 1, EventLog()) as evaluator:
        job, request = random_job(evaluator.game.spec, ticks=3)
        rollouts = evaluator.game.rollouts(job, 2, 0, (0,))
        training = mock.Mock(game=evaluator.game, settings=playable.settings)
        training.configure_mock(**{"setup.path": run.path, "setup.stats.steps": 999, "copies.job": job})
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
        feed = run.checkpoint(best=False)
    assert feed.steps == 999 and "critic.1.w" in feed.training["main"]
    assert FeedSource(run, feed).next().step == feed.state.feed.first_tick % 5


@pytest.mark.parametrize("unwatched", [0, 1, 2, 4])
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
    assert [frame.scores[0].total for frame in frames] == pytest.approx([2 * (step + 1) for step in steps])
