"""The matches that people have played, who won them, and their recording."""

import copy
import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Literal, NamedTuple

from rollcage.console import text
from rollcage.data.chunks import Chunk
from rollcage.files import writing
from rollcage.rollouts.rollouts import Rollout
from rollcage.runs.matches import EpisodeSummary
from rollcage.spaces.game import GameSpec
from rollcage.spaces.spec import name_some
from rollcage.watching.views import Json

if TYPE_CHECKING:
    from rollcage.data.episodes import Recorder

_MOST_LISTED = 200

Ending = Literal["whole", "stopped", "fault"]


class Progress(NamedTuple):
    """How far a match has come."""

    steps: int
    episodes: int  # that have ended


@dataclass
class PlayedMatch:
    """One match, which may have been cut short."""

    steps: int = 0
    episodes: list[EpisodeSummary] = field(default_factory=list)  # that ended
    ending: Ending | None = None
    result: str = ""  # in words, if it was played to its end
    is_discarded: bool = False
    files: list[Path] = field(default_factory=list)
    ids: range = range(0)  # of its episodes in the recording

    def remove_files(self) -> None:
        for path in reversed(self.files):
            with writing(path):
                path.unlink(missing_ok=True)
        self.files = []

    def discard(self) -> None:
        self.remove_files()
        self.is_discarded = True


class MatchLog:
    """Each match is on disk as soon as it ends, in files of its own, so discarding one only removes those.

    `policies` are the people's. Where moves `can_be_undone`, none reaches the recorder before its match has ended.
    """

    def __init__(
        self,
        spec: GameSpec,
        policies: Collection[str],
        recorder: "Recorder | None",
        folder: Path | None,
        can_be_undone: bool,
    ) -> None:
        self.ended: list[PlayedMatch] = []
        self.current = PlayedMatch()
        self._spec = spec
        self._policies = policies
        self._recorder = recorder
        self._folder = folder
        self._can_be_undone = can_be_undone
        self._held: list[list[Chunk]] = []  # by step
        self._sealed = recorder.seal() if recorder else {}

    @property
    def kept(self) -> list[PlayedMatch]:
        return [match for match in self.ended if match.ending == "whole" and not match.is_discarded]

    @property
    def progress(self) -> Progress:
        return Progress(self.current.steps, len(self.current.episodes))

    def add(self, rollout: Rollout) -> None:
        self.current.steps += 1
        self.current.episodes += rollout.episodes
        if self._recorder and self._can_be_undone:
            self._held.append(copy.deepcopy(rollout.chunks))  # they may lie on a tape that is used again
        elif self._recorder:
            self._recorder.write(rollout.chunks)

    def go_back(self, progress: Progress) -> None:
        """If the match has ended, it is under way again."""
        if self.current.ending:
            self.ended.pop().remove_files()
        self.current = PlayedMatch(progress.steps, self.current.episodes[: progress.episodes])
        del self._held[progress.steps :]

    def end(self, ending: Ending) -> None:
        match = self.current
        if match.ending or not match.steps:
            return
        match.ending = ending
        if ending == "whole":
            match.result = result_of(self._spec, match.episodes, self._policies)
        self.ended.append(match)
        if self._recorder and self._folder:
            from rollcage.data.episodes.columns import files_in

            for chunks in self._held:
                self._recorder.write(chunks)
            self._recorder.cut_open_episodes("fault" if ending == "fault" else "stopped")
            before = self._sealed
            self._sealed = self._recorder.seal()
            match.files = [path for serial, path in files_in(self._folder) if serial > before["files"]]
            match.ids = range(before["episodes"], self._sealed["episodes"])

    def begin(self) -> None:
        """A match that is still under way is dropped."""
        self._held.clear()
        if self.current.steps and not self.current.ending:
            self.end("stopped")
            self.ended.pop().discard()
        self.current = PlayedMatch()

    def describe(self) -> Json:
        words = {"stopped": "Cut short", "fault": "The game failed"}
        rows = [
            {
                "index": index,
                "ids": _span(match.ids),
                "result": match.result or words[str(match.ending)],
                "steps": match.steps,
            }
            for index, match in enumerate(self.ended)
            if not match.is_discarded
        ]
        return {"rows": rows[-_MOST_LISTED:], "kept": len(self.kept)}


def _span(ids: range) -> str:
    """As `episodes --remove` takes it."""
    return f"{ids[0]}-{ids[-1]}" if len(ids) > 1 else "".join(map(str, ids))


def result_of(spec: GameSpec, episodes: Sequence[EpisodeSummary], policies: Collection[str]) -> str:
    """Who won, where the returns leave no doubt that the agents play against each other. Else the people's returns."""
    people = _returns(spec, [each for each in episodes if each.policy in policies] or episodes)
    returns = _returns(spec, episodes)
    if len(returns) > 1 and not spec.endless:
        lowest, highest = min(returns.values()), max(returns.values())
        is_zero_sum = math.isclose(sum(returns.values()), 0, abs_tol=1e-6 * abs(highest))
        if lowest <= 0 < highest and (is_zero_sum or spec.turn_based):
            winners = [agent for agent, total in returns.items() if total == highest]
            if len(people) == 1:
                return "You won" if people.keys() <= set(winners) else "You lost"
            return f"{name_some(winners)} won"
        if spec.turn_based and lowest == highest == 0 and all(each.terminated for each in episodes):
            return "A draw"
    if len(set(people.values())) > 1:
        return " · ".join(f"{agent} {text.number(total)}" for agent, total in people.items())
    return f"Return {text.number(fmean(people.values()) if people else 0.0)}"


def _returns(spec: GameSpec, episodes: Sequence[EpisodeSummary]) -> dict[str, float]:
    """By agent, in the game's order. One that respawns has several episodes."""
    totals: dict[str, float] = {}
    for episode in episodes:
        totals[episode.agent] = totals.get(episode.agent, 0.0) + episode.total_reward
    return {agent: totals[agent] for agent in spec.agents if agent in totals}
