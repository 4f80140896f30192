"""The matches that people have played, and their recording."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

from rollcage.files import writing
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.matches import EpisodeSummary
from rollcage.watching.views import Json, number

if TYPE_CHECKING:
    from rollcage.data.episodes import Recorder

_MOST_LISTED = 200


@dataclass
class PlayedMatch:
    """One match, which may have been cut short."""

    steps: int = 0
    episodes: list[EpisodeSummary] = field(default_factory=list)  # that ended
    has_ended: bool = False
    is_whole: bool = False  # it was played to its end
    is_discarded: bool = False
    files: list[Path] = field(default_factory=list)

    def discard(self) -> None:
        self.is_discarded = True
        for path in reversed(self.files):
            with writing(path):
                path.unlink(missing_ok=True)

    def describe(self, policies: Collection[str]) -> Json:
        returns = [episode.total_reward for episode in self.episodes if episode.policy in policies]
        total = number(fmean(returns)) if returns else None
        return {"total": total, "steps": self.steps, "whole": self.is_whole, "discarded": self.is_discarded}


class MatchLog:
    """Each match is on disk as soon as it ends, in files of its own, so discarding one only removes those."""

    def __init__(self, recorder: "Recorder | None", folder: Path | None) -> None:
        self.ended: list[PlayedMatch] = []
        self.current = PlayedMatch()
        self._recorder = recorder
        self._folder = folder
        self._files_before = 0

    @property
    def kept(self) -> list[PlayedMatch]:
        return [match for match in self.ended if match.is_whole and not match.is_discarded]

    def add(self, rollout: Rollout) -> None:
        self.current.steps += 1
        self.current.episodes += rollout.episodes
        if self._recorder:
            self._recorder.write(rollout.chunks)

    def end(self, is_whole: bool) -> None:
        match = self.current
        if match.has_ended or not match.steps:
            return
        match.has_ended = True
        match.is_whole = is_whole
        self.ended.append(match)
        if self._recorder and self._folder:
            from rollcage.data.episodes.columns import files_in

            self._recorder.cut_open_episodes()
            files = self._recorder.seal()["files"]
            match.files = [path for serial, path in files_in(self._folder) if serial > self._files_before]
            self._files_before = files

    def begin(self) -> None:
        """A match that is still under way is dropped."""
        if self.current.steps and not self.current.has_ended:
            self.end(is_whole=False)
            self.ended.pop().discard()
        self.current = PlayedMatch()

    def describe(self, policies: Collection[str]) -> Json:
        """With the returns of these policies."""
        listed = list(enumerate(self.ended))[-_MOST_LISTED:]
        return {
            "rows": [{"index": index} | match.describe(policies) for index, match in listed],
            "kept": len(self.kept),
        }
