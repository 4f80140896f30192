"""Prints the shares of a PPO run that go to the game, to acting, to the compiled update and to checks.

Checks in a worker aren't timed. It also prints the core's matrix rate.
"""

import json
import sys
import tempfile
import time
import timeit
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

import jax
from steady import WARM_UP_UPDATES

import rollcage
from rollcage.algos.ppo.learner import PPOLearner
from rollcage.diagnosis.monitor import Monitor
from rollcage.envs.buffers import SeatBuffers
from rollcage.rollouts.bounds import BoundsWatch
from rollcage.training.rewards import LossesAsTerminations, OutlierLimit

SECONDS = 6  # that are timed, at least
UPDATES = 24  # in the whole run, at least
_SIDE = 1024  # of the matrices
CHECKS = (
    (SeatBuffers, "bad_outcomes"),
    (SeatBuffers, "bad_turns"),
    (BoundsWatch, "check"),
    (LossesAsTerminations, "apply"),
    (OutlierLimit, "apply"),
    (Monitor, "watch"),
)
spent = Counter[str]()


def time_updates() -> None:
    build = PPOLearner.__init__

    def build_timed(learner: PPOLearner, context: Any) -> None:
        build(learner, context)
        update = learner._update
        learner._update = _timed("update", lambda *args: jax.block_until_ready(update(*args)))

    PPOLearner.__init__ = build_timed


def time_checks() -> None:
    for owner, name in CHECKS:
        setattr(owner, name, _timed("checks", getattr(owner, name)))


def _timed(stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
    def call(*args: Any) -> Any:
        began = time.perf_counter()
        result = function(*args)
        spent[stage] += time.perf_counter() - began
        return result

    return call


class Stages(rollcage.Callback):
    """From one report to a later one. A scanned game's time includes acting."""

    def __init__(self, is_scanned: bool) -> None:
        self._is_scanned = is_scanned
        self._first: Counter[str] | None = None
        self._stop_at = 0.0
        self.totals = Counter[str]()

    def on_report(self, run: rollcage.Control, metrics: Mapping[str, float]) -> None:
        spent.update(acting=metrics["time/acting"], scan=metrics["time/game"], total=metrics["time/total"])
        if self._first is None and metrics["updates"] > WARM_UP_UPDATES:
            self._first = self._so_far(run)
            self._stop_at = time.perf_counter() + SECONDS
        elif self._first and not self.totals and time.perf_counter() > self._stop_at and metrics["updates"] > UPDATES:
            self.totals = self._so_far(run) - self._first
            run.stop()

    def _so_far(self, run: rollcage.Control) -> Counter[str]:
        game = spent["scan"] if self._is_scanned else run.call("seconds")[0][0]
        return spent + Counter(game=game, steps=run.steps)


def matrix_rate() -> float:
    """In FLOPs a second."""
    matrix = jax.numpy.ones((_SIDE, _SIDE))
    square = jax.jit(lambda x: x @ x)
    return 2 * _SIDE**3 / min(timeit.repeat(lambda: square(matrix).block_until_ready(), number=1, repeat=30))


if __name__ == "__main__":
    request = json.loads(sys.argv[1])
    time_updates()
    time_checks()
    stages = Stages(is_scanned=request["env"] == "gymnax:make")
    with tempfile.TemporaryDirectory() as folder:
        rollcage.train(request["env"], steps=10**9, out=folder, callbacks=[stages], quiet=True, **request["settings"])
    print(json.dumps(dict(stages.totals) | {"matrix_rate": matrix_rate()}))
