"""Hooks into a training run."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol

from rollcage.policies.policy import Policy
from rollcage.runs.matches import EpisodeSummary


class Control(Protocol):
    """What a callback can see and do."""

    @property
    def path(self) -> Path:
        """The run's folder."""

    @property
    def steps(self) -> int: ...

    @property
    def mean_return(self) -> float | None:
        """Of the last 100 matches."""

    def log(self, name: str, value: float) -> None:
        """Add a metric. The next report gives the mean of what was logged since the last one."""

    def stop(self) -> None:
        """Save and stop after this update."""

    def policy(self, name: str | None = None) -> Policy:
        """A policy as it is now. Name one where several are learning."""

    def set_attr(self, name: str, value: Any) -> None:
        """Assign an attribute of each copy of the game before its next episode, as a curriculum's `set` does."""

    def call(self, name: str, *args: Any) -> list[Any]:
        """Call a method of each copy now, or read an attribute. A copy that is down after a fault answers None."""


class Callback:
    """Override any of these. They run in the trainer's process. If one raises, the run is saved first."""

    def on_episode(self, run: Control, episode: EpisodeSummary) -> None:
        """An agent's episode has ended."""

    def on_update(self, run: Control, metrics: Mapping[str, float]) -> None:
        """The learners have taken a rollout. `metrics` are all that a report would hold now."""

    def on_report(self, run: Control, metrics: Mapping[str, float]) -> None:
        """These metrics have been written to `metrics.jsonl`."""

    def on_checkpoint(self, run: Control, path: Path) -> None:
        """A checkpoint has been written to `path`."""
