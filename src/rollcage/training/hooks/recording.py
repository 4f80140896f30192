"""Save training's episodes."""

from typing import TYPE_CHECKING

from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.folder import EPISODES
from rollcage.runs.state import RunState
from rollcage.training.hooks.hook import Hook, Training

if TYPE_CHECKING:
    from rollcage.data.episodes import Recorder


class RecordingHook(Hook):
    """A run that has stopped recording still keeps its place, in case it is resumed with recording on."""

    def __init__(self, training: Training) -> None:
        self._training = training
        self._recorder: Recorder | None = None

    def before_rollout(self) -> None:
        training = self._training
        if not training.settings.record.enabled or self._recorder:
            return
        from rollcage.data.episodes import Recorder  # it brings in Arrow

        job = training.copies.job
        players = [player.name for player in job.players]
        folder = training.setup.path / EPISODES
        saved = training.setup.saved.recording
        settings = training.settings.record
        warn = training.setup.events.warn
        self._recorder = Recorder(folder, job.spec, players, training.copies.count, settings, saved, warn=warn)

    def after_update(self, rollout: Rollout, metrics: dict[str, float]) -> None:
        if self._recorder:
            self._recorder.write(rollout.chunks)

    def on_cut(self) -> None:
        if self._recorder:
            self._recorder.cut_open_episodes()

    def save(self, state: RunState) -> None:
        state.recording = self._recorder.seal() if self._recorder else self._training.setup.saved.recording

    def finish(self, may_play: bool) -> bool:
        self.on_cut()
        return self._recorder is not None
