"""Play a failing game without a learner, and watch processes come and go."""

import contextlib
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import psutil
import pytest
from core.support import opened
from helpers import command, game, lines

from rollcage.evaluation.matches import play_matches
from rollcage.probing.random_play import random_job
from rollcage.rollouts.game import TRAINING, OpenGame
from rollcage.rollouts.rollouts import Rollouts
from rollcage.runs.events import EventLog
from rollcage.workers.messages import RolloutRequest
from rollcage.workers.supervisor import WaitOptions

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def failing(name):
    return game(name, "faults/failing.py")


@dataclass
class Rig:
    game: OpenGame
    rollouts: Rollouts
    request: RolloutRequest
    said: list[str]

    def next(self):
        return self.rollouts.next(self.request)

    def restart(self, workers=1, **first_player):
        """Begin the job again, as periodic evaluation does, perhaps with changes to its first player."""
        job = self.rollouts.job
        job = replace(job, players=(replace(job.players[0], **first_player), *job.players[1:]))
        self.rollouts = self.game.rollouts(job, self.rollouts.copies, workers, (TRAINING, 1))

    def matches(self, count):
        played = play_matches(self.rollouts, self.request, count, self.game.events, WaitOptions())
        return [match.episodes for match in played.matches]

    def events(self, kind="fault"):
        return [event for event in lines(self.game.events.path) if event["event"] == kind]


@contextlib.contextmanager
def playing(folder, name, args, copies=1, workers=1, ticks=16, **faults):
    """Random play, as tolerant of faults as training is."""
    said = []
    events = EventLog(folder / "events.jsonl", say=said.append)
    with opened(failing(name), events, env_args=args, workers=workers, faults=faults) as game:
        job, request = random_job(game.spec, ticks)
        yield Rig(game, game.rollouts(job, copies, workers, (TRAINING, 0)), request, said)


@contextlib.contextmanager
def started(*args, **options):
    """A command in the background, in a process group of its own as in a terminal."""
    with subprocess.Popen(command(*args), start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def logged_steps(run):
    return [line["steps"] for line in lines(Path(run) / "metrics.jsonl")]


def alive(pids):
    found = []
    for pid in pids:
        with contextlib.suppress(psutil.NoSuchProcess):
            found += [pid] * (psutil.Process(pid).status() != psutil.STATUS_ZOMBIE)
    return found


def logged_pids(log):
    return [pid for line in lines(log) for pid in line.get("pids", ())]


def unshare(*flags):
    """The start of a command that runs in new namespaces; or skip the test."""
    prefix = ["unshare", "--user", "--map-root-user", *flags]
    try:
        subprocess.run([*prefix, "true"], check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"can't make namespaces here: {' '.join(prefix)}")
    return prefix
