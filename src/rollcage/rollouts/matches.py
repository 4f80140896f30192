"""Gather each match's episodes, which may end in different rollouts."""

from collections.abc import Iterator, Sequence

import numpy as np

from rollcage.data.chunks import Chunk
from rollcage.rollouts.chunker import MatchEnd
from rollcage.runs.matches import EpisodeSummary, Match, MatchSeed
from rollcage.workers.messages import Job
from rollcage.workers.tape import COPIES, Tape


class MatchTracker:
    """Keeps the episodes that have ended in matches which haven't."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._under_way: dict[int, dict[str, EpisodeSummary]] = {}  # by match and agent
        self._seeds: dict[int, MatchSeed] = {}  # of those

    def read(
        self, tape: Tape, chunks: Sequence[Chunk], episodes: list[EpisodeSummary], ends: list[MatchEnd]
    ) -> list[Match]:
        for chunk in chunks:
            self._seeds |= chunk.seeds
        seeds = self._seeds
        matches = []
        for episode in episodes:
            ended = self._under_way.setdefault(episode.match, {})
            if episode.agent in ended:
                matches.append(
                    Match(episode.match, episode.copy, [*ended.values()], seeds.get(episode.match), is_over=False)
                )
                ended.clear()
            ended[episode.agent] = episode
        for episode in self._unmoved(tape, ends) if tape.unmoved else ():
            self._under_way.setdefault(episode.match, {}).setdefault(episode.agent, episode)
        cut = self._cut(tape, episodes, ends)
        for copy, match in ends:
            ended = self._under_way.pop(match, {})
            matches.append(Match(match, copy, [*ended.values()], seeds.get(match), is_cut=match in cut))
        # A copy has one match at a time. Its earlier ones were cut by a fault.
        newest = {next(iter(ended.values())).copy: match for match, ended in sorted(self._under_way.items())}
        self._under_way = {match: self._under_way[match] for match in newest.values()}
        self._seeds = {match: seeds[match] for match in self._under_way if match in seeds}
        return matches

    def _unmoved(self, tape: Tape, ends: list[MatchEnd]) -> Iterator[EpisodeSummary]:
        """They have nothing to learn from, but a match's returns would be biased without theirs."""
        spec = self._job.spec
        match_at = dict(zip(map(tuple, np.argwhere(tape.fields[COPIES]["over"]).tolist()), ends, strict=False))
        for (role, tick, column), (reward, player) in tape.unmoved.items():
            copy, seat = divmod(column, len(spec.seats(role)))
            if end := match_at.get((tick, copy)):
                names = spec.agents[spec.seats(role)[seat]], self._job.players[player].name
                yield EpisodeSummary(*names, copy, end[1], reward, 0, True, {}, reward, player)

    def _cut(self, tape: Tape, episodes: list[EpisodeSummary], ends: list[MatchEnd]) -> set[int]:
        marks = tape.fields[COPIES]
        if not self._job.longest_match or not marks["cut"].any():
            return set()
        if self._job.spec.endless:
            return {each.match for each in episodes if not each.terminated and marks["cut"][:, each.copy].any()}
        return {match for (_, match), is_cut in zip(ends, marks["cut"][marks["over"]], strict=True) if is_cut}
