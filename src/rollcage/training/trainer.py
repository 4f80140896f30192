"""The one training loop: step, count, call back, report, save. It doesn't know one algorithm from another."""

import contextlib
import math
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rollcage.console.progress import Progress
from rollcage.console.text import number, quoted
from rollcage.errors import InputError
from rollcage.files import DiskError
from rollcage.policies.policy import Policy
from rollcage.runs.checkpoints import Checkpoint, Checkpoints
from rollcage.runs.metrics import MetricsLog
from rollcage.runs.policy import pick_policy
from rollcage.runs.stages import Stage
from rollcage.runs.state import RunState, SourceState
from rollcage.runs.stored_game import game_changes, source_state
from rollcage.settings.loading import to_config
from rollcage.training.callbacks import Callback
from rollcage.training.result import Run, run_result
from rollcage.training.trainable import PlaysGame, Setup, Trainable
from rollcage.workers.supervisor import Interrupted

_REPORTS = 200  # at least, over a whole run that has that many updates
_PICTURE_SECONDS = 60.0


class Trainer:
    """Drives a `Trainable` until it is done. It is also the `Control` that callbacks are given."""

    def __init__(self, setup: Setup, trainable: Trainable, callbacks: Sequence[Callback], code: str | None) -> None:
        """`code` is the fingerprint of the game's."""
        self.path = setup.path
        self._setup = setup
        self._code = code
        self._trainable = trainable
        self._game = trainable if isinstance(trainable, PlaysGame) else None
        self._callbacks = callbacks
        self._stats = setup.stats
        self._checkpoints = Checkpoints(setup.path)
        self._is_asked_to_stop = False
        self._saved = setup.saved
        self._saved_steps = self.steps if setup.checkpoint else None
        self._saved_at = time.perf_counter()
        self._pictured_at = -math.inf
        self._reported_steps = self.steps
        self._reported_at = time.perf_counter()
        self._seconds = Counter[str]()  # since the last report, by what they were spent on

    @property
    def steps(self) -> int:
        return self._stats.steps

    @property
    def mean_return(self) -> float | None:
        return self._stats.mean_return

    def log(self, name: str, value: float) -> None:
        self._stats.log(str(name), float(value))

    def stop(self) -> None:
        self._is_asked_to_stop = True

    def policy(self, name: str | None = None) -> Policy:
        return Policy(pick_policy(self._policies(), name, self.path))

    def set_attr(self, name: str, value: Any) -> None:
        self._playing().set_attr(name, value)

    def call(self, name: str, *args: Any) -> list[Any]:
        return self._playing().call(name, args)

    def run(self) -> Run:
        self._stats.start_clock()
        self._metrics = MetricsLog(self.path, self.steps)
        self._progress = Progress(self._setup.console)
        with contextlib.closing(self._metrics), self._progress:
            try:
                with contextlib.suppress(Interrupted):
                    while not self._stop_reason():
                        self._step()
            except DiskError:
                raise  # what is on disk is whole, and saving would fail again
            except Exception as error:
                if self._trainable.can_save:
                    self._callbacks = ()
                    self._finish(may_play=False)
                    error.add_note(f"Saved at step {self.steps:,}.\nNext: rollcage resume {quoted(self.path)}")
                raise
            steps_per_second = self._stats.steps_per_second()
            stopped_by = self._stop_reason() or "steps"
            self._finish(may_play=stopped_by != "interrupt")
        return run_result(self.path, self._policies(), self._saved, steps_per_second, stopped_by)

    def _step(self) -> None:
        result = self._trainable.step(self._show_progress)
        self._stats.add_update(result.steps, len(result.episodes), result.metrics)
        self._stats.add_matches(result.matches, self._trainable.trained)
        for name, statistic in result.statistics:
            self._stats.add_statistic(f"game/{name}", statistic)
        self._stats.longest_match = max(self._stats.longest_match, result.longest_match)
        self._seconds.update(result.seconds)
        for callback in self._callbacks:
            for episode in result.episodes:
                callback.on_episode(self, episode)

        assessed, is_news = self._trainable.assess()
        for name, value in assessed.items():
            self.log(name, value)

        def metrics() -> dict[str, float]:
            return _numbers(self._stats.report() | self._speed_and_faults()) | result.metrics

        for callback in self._callbacks:
            callback.on_update(self, metrics())
        will_change = self._game is not None and self._game.review(metrics)

        if (will_change or is_news or self._is_report_due()) and not self._stop_reason():
            self._tell_callbacks(self._write(self._take_report()))
        self._show_progress()
        is_save_due = time.perf_counter() - self._saved_at >= self._trainable.settings.checkpoint.every_seconds
        if is_save_due and not self._stop_reason():
            self._save()

    def _playing(self) -> PlaysGame:
        if self._game is None:
            raise InputError("Cloning plays no game, so there is no copy to reach.\n  Leave out set_attr and call.")
        return self._game

    def _stop_reason(self) -> str | None:
        if self._setup.stop:
            return "interrupt"
        if self._is_asked_to_stop:
            return "callback"
        return self._trainable.stop_reason()

    def _finish(self, may_play: bool) -> None:
        report = self._take_report()
        self._stats.stop_clock()
        has_changed = False
        try:
            has_changed = self._trainable.finish(may_play)
        finally:  # a failure in its last play must not cost the training
            report = self._write(report and report | self._stats.take_logged())  # such as a last rating
            if has_changed or self.steps != self._saved_steps:
                self._pictured_at = -math.inf
                self._save()
        self._tell_callbacks(report)  # only now, in case one raises

    def _show_progress(self, uncounted_steps: int = 0) -> None:
        if self._progress.is_due:
            speed = self._stats.steps_per_second(uncounted_steps)
            facts = [f"{number(speed)}/s", *self._trainable.progress_facts(speed)]
            self._progress.show(self.steps + uncounted_steps, self._trainable.total_steps, facts)

    def _is_report_due(self) -> bool:
        interval = min(30.0, max(1.0, self._stats.seconds / 100))
        has_stepped_enough = self.steps - self._reported_steps >= self._trainable.total_steps / _REPORTS
        return has_stepped_enough or time.perf_counter() - self._reported_at >= interval

    def _take_report(self) -> dict[str, Any] | None:
        if self.steps == self._reported_steps:
            return None
        report = self._stats.take_report() | self._speed_and_faults()
        self._reported_at = time.perf_counter()
        self._reported_steps = self.steps
        self._seconds.clear()
        return report

    def _write(self, report: dict[str, Any] | None) -> dict[str, Any] | None:
        return report and self._metrics.write(report)

    def _speed_and_faults(self) -> dict[str, float]:
        """Since the last report."""
        elapsed = max(time.perf_counter() - self._reported_at, 1e-9)
        metrics = {"steps_per_second": (self.steps - self._reported_steps) / elapsed}
        if self._seconds:  # a game is being played
            metrics["faults"] = self._trainable.faults
            metrics |= {f"time/{name}": seconds for name, seconds in self._seconds.items()}
            metrics["time/total"] = elapsed
        return metrics

    def _tell_callbacks(self, report: dict[str, Any] | None) -> None:
        if report:
            for callback in self._callbacks:
                callback.on_report(self, _numbers(report))

    def _policies(self) -> Checkpoint:
        """The policies alone. The rest is added when one is written."""
        trainable = self._trainable
        return Checkpoint(self.steps, trainable.spec, {}, trainable.policies(), trainable.trained)

    def _save(self) -> None:
        settings = self._trainable.settings
        config = to_config(settings)
        self._saved = state = RunState(self._stats.state(), self._trainable.faults, self._source_state())
        state.stopped_by = self._stop_reason()
        arrays = self._trainable.save(state)
        latest = replace(self._policies(), config=config, state=state, training=arrays)
        # The best goes first, so that no checkpoint claims a score whose weights a kill has lost. But not in a new
        # run, because a best one alone can't be resumed.
        if self._checkpoints.paths():
            self._save_best(config)
        path = self._checkpoints.save(latest, settings.checkpoint.keep)
        self._save_best(config)
        self._saved_at = time.perf_counter()
        self._saved_steps = self.steps
        if self._saved_at - self._pictured_at >= _PICTURE_SECONDS:
            self._save_pictures()
        for callback in self._callbacks:
            callback.on_checkpoint(self, path)

    def _save_best(self, config: dict[str, Any]) -> None:
        if not (best := self._trainable.take_best()):
            return
        best = replace(best, config=config, state=replace(best.state, source=self._source_state()))
        earlier = self._checkpoints.best()
        if earlier and _is_unbeaten(earlier, best):
            self._checkpoints.set_best_aside()
        self._checkpoints.save(best, best=True)

    def _source_state(self) -> SourceState:
        setup = self._setup
        return source_state(setup.source, self.path, self._code) if setup.source else setup.saved.source

    def _save_pictures(self) -> None:
        self._pictured_at = time.perf_counter()
        for name, pixels in self._trainable.pictures().items():
            self._metrics.write_picture(self.steps, name, pixels)


def _numbers(report: dict[str, Any]) -> dict[str, float]:
    """Without the means of no episode."""
    return {name: value for name, value in report.items() if value is not None}


def _is_unbeaten(earlier: Checkpoint, best: Checkpoint) -> bool:
    """Its score is of another game, or was ranked in another way."""
    if game_changes(earlier.config, best.config):
        return True
    before = Stage.of(earlier.config, earlier.state.stage)
    now = Stage.of(best.config, best.state.stage)
    if not before.is_same_game(now):  # any score on a later stage beats it
        return (before.number or 0) >= (now.number or 0)
    old, new = earlier.state.best_score, best.state.best_score
    return old is not None and (new is None or old > new)
