"""What passes between a trainer and a watcher, with random play for training."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from watching.rig import watched

from rollcage.evaluation.api import game_without_run, open_evaluator
from rollcage.probing.random_play import random_job
from rollcage.runs.checkpoints import Checkpoint
from rollcage.runs.events import EventLog
from rollcage.runs.feed import announced, is_training
from rollcage.runs.folder import FEED
from rollcage.training.hooks.feed import ClipRecorder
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
