"""The copy of a run's game that one tab plays."""

import contextlib

from rollcage.evaluation.evaluator import GameToOpen, game_of_run, game_without_run
from rollcage.runs.events import EventLog
from rollcage.signals import StopRequest
from rollcage.watching.live import LiveGame, open_live
from rollcage.watching.watch.runs import WatchedRun

_SETTINGS = {"workers": 1}  # so that a crash ends only the match


class TabGame:
    """It stays open from view to view, until its run changes or it is released."""

    def __init__(self, env: str | None, tab_number: int) -> None:
        self.live: LiveGame | None = None
        self._env = env
        self._tab_number = tab_number
        self._opened_for: object = None
        self._opened = contextlib.ExitStack()
        self._stop = StopRequest()

    @property
    def is_released(self) -> bool:
        return bool(self._stop)

    def release(self) -> None:
        """Ask for it to be closed, even in mid-launch. Any thread may call it."""
        self._stop.make()

    def close(self) -> None:
        self.live = None
        self._stop = StopRequest()
        self._opened.close()

    def is_open_for(self, run: WatchedRun) -> bool:
        return self.live is not None and self._opened_for == (run, run.identity)

    def find(self, run: WatchedRun) -> GameToOpen | None:
        """None where nothing names it."""
        if checkpoint := run.checkpoint("latest"):
            game = game_of_run(run.path, self._env, 0, False, _SETTINGS, EventLog(), checkpoint)
        elif self._env:
            game = game_without_run(self._env, 0, False, _SETTINGS)
        else:
            return None
        in_training = (game.settings.envs or 1) if run.is_live else 0
        return game.with_source(first_index=in_training + self._tab_number)  # it may take a port by its number

    def open(self, run: WatchedRun, game: GameToOpen) -> None:
        if self.live:
            self.close()
        self._opened_for = run, run.identity
        self.live = self._opened.enter_context(open_live(game, self._stop))
