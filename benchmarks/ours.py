"""Rollcage's side of a race; or it trains `until` a mean return. Everything that a user's run does is on."""

import json
import sys
import tempfile
from collections import deque
from statistics import fmean

from steady import Stopwatch

import rollcage
from rollcage.runs.feed import ask_for_feed


class Timed(rollcage.Callback):
    def __init__(self) -> None:
        self.stopwatch = Stopwatch()

    def on_update(self, run: rollcage.Control, metrics: object) -> None:
        if self.stopwatch.mark(run.steps):
            run.stop()


class AsksForFeed(rollcage.Callback):
    """As an open page does, though after every update."""

    def on_update(self, run: rollcage.Control, metrics: object) -> None:
        ask_for_feed(run.path)


class Until(rollcage.Callback):
    """Stops when the last ten episodes average the target."""

    def __init__(self, target: float) -> None:
        self.target = target
        self.returns: deque[float] = deque(maxlen=10)

    def on_episode(self, run: rollcage.Control, episode: rollcage.EpisodeSummary) -> None:
        self.returns.append(episode.total_reward)
        if len(self.returns) == self.returns.maxlen and fmean(self.returns) >= self.target:
            run.stop()


if __name__ == "__main__":
    request = json.loads(sys.argv[1])
    callbacks = [Until(request["until"]) if "until" in request else Timed()]
    if request.get("watched"):
        callbacks.append(AsksForFeed())
    settings = {"steps": 10**9} | request["settings"]
    with tempfile.TemporaryDirectory() as folder:
        rollcage.train(request["env"], out=folder, callbacks=callbacks, quiet=True, **settings)
