"""What the training loop drives. There are two kinds: learning by playing, and cloning."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

import numpy as np

from rollcage.console.messages import Console
from rollcage.envs.loading.source import Source
from rollcage.envs.statistics import Statistic
from rollcage.policies.saved import SavedPolicy
from rollcage.runs.checkpoints import Checkpoint
from rollcage.runs.events import EventLog
from rollcage.runs.matches import EpisodeSummary, Match
from rollcage.runs.state import RunState
from rollcage.runs.stats import RunStats
from rollcage.settings.tree import Settings
from rollcage.signals import StopRequest
from rollcage.spaces.game import GameSpec
from rollcage.spaces.spec import Arrays


@dataclass(frozen=True)
class Setup:
    """What a run has before anything is launched or compiled."""

    path: Path
    source: Source | None  # None for a clone that has only its data
    settings: Settings  # as the user gave them
    checkpoint: Checkpoint | None  # to resume from
    stats: RunStats
    events: EventLog
    console: Console
    stop: StopRequest

    @property
    def saved(self) -> RunState:
        """The checkpoint's state, or that of a run which has yet to begin."""
        return self.checkpoint.state if self.checkpoint else RunState()


@dataclass(frozen=True)
class StepResult:
    """What one turn of the loop brought."""

    steps: int
    metrics: dict[str, float]
    episodes: list[EpisodeSummary] = field(default_factory=list)
    matches: Sequence[Match] = ()
    seconds: dict[str, float] = field(default_factory=dict)  # by what they were spent on
    longest_match: int = 0  # in ticks
    statistics: Sequence[tuple[str, Statistic]] = ()  # the game's own


class Trainable(Protocol):
    """Learners, with their source of experience. It reads the run's `RunStats`, and the loop writes them."""

    settings: Settings  # with every default filled in
    spec: GameSpec
    trained: list[str]
    can_save: bool  # False in the middle of an update

    @property
    def total_steps(self) -> int:
        """Where it will end at the latest, at its pace so far."""

    @property
    def faults(self) -> int:
        """Over the whole run."""

    def step(self, show_progress: Callable[[int], None]) -> StepResult:
        """Learn some more. A long step passes the count of its steps so far to `show_progress`."""

    def assess(self) -> tuple[dict[str, float], bool]:
        """After each step, once that is in the statistics. Returns more metrics, and whether to report at once."""

    def stop_reason(self) -> str | None:
        """A value for `Run.stopped_by`, once it is done."""

    def progress_facts(self, steps_per_second: float) -> list[str]:
        """For the progress line."""

    def policies(self) -> dict[str, SavedPolicy]: ...

    def save(self, state: RunState) -> dict[str, Arrays]:
        """Fill in what a resume needs, and return each policy's arrays for it. Its own files are then durable."""

    def take_best(self) -> Checkpoint | None:
        """The best policies, if there are new ones since it was last asked."""

    def pictures(self) -> dict[str, np.ndarray]: ...

    def finish(self, may_play: bool) -> bool:
        """No more steps will come. Unless it failed or was interrupted, it `may_play` a little.

        True if that has changed its state.
        """

    def verdict(self) -> list[str]:
        """Sentences on how the run went, once it has stopped."""


@runtime_checkable
class PlaysGame(Protocol):
    """A `Trainable` that has a game."""

    def set_attr(self, name: str, value: Any) -> None: ...

    def call(self, name: str, args: Sequence[Any]) -> list[Any]: ...

    def review(self, metrics: Callable[[], Mapping[str, float]]) -> bool:
        """After the callbacks. True if the game is about to change, so that what came before is reported first."""
